package world

import (
	"context"
	"errors"

	"seeway/core"
)

// batch is a ticket that a world has open, for its eyes, its ears, its cones and fogs, or a query.
type batch struct {
	ticket  *core.Ticket
	refusal error  // In place of a ticket. The poll gives it, so that a batch fails in only one way.
	look    uint64 // The one in which it began.
}

func (b *batch) isOpen() bool { return b.ticket != nil || b.refusal != nil }

// start leaves the batch closed while the game holds all of the context's tickets.
func (w *World) start(b *batch, rows core.Batch) {
	if ticket, err := w.context.Submit(rows); !errors.Is(err, core.ErrBusy) {
		*b = batch{ticket: ticket, refusal: err, look: w.looks}
	}
}

// poll reports that an open batch is done once it has ended, with results or with an error.
func (w *World) poll(b *batch) (results core.Results, done bool, err error) {
	latency := uint64(w.options.Latency)
	if w.looks-b.look < latency {
		return results, false, nil
	}
	if err = b.refusal; err == nil {
		if latency > 0 {
			_ = b.ticket.Wait(context.Background()) // Poll has the same error.
		}
		results, err = b.ticket.Poll()
	}
	switch {
	case errors.Is(err, core.ErrPending):
		return results, false, nil
	case err != nil:
		b.cancel()
	}
	*b = batch{}
	return results, true, err
}

func (b *batch) cancel() {
	if b.ticket != nil {
		_ = b.ticket.Cancel() // It fails only where the context has ended the ticket.
	}
	*b = batch{}
}

// Waiter returns a function that waits until the next look will find every batch that is now open done, or
// returns the error of its ctx. That function may run beside other calls on the world.
func (w *World) Waiter() func(ctx context.Context) error {
	tickets := []*core.Ticket{w.sight.batch.ticket, w.hearing.ticket, w.drawing.ticket}
	for _, q := range w.queries.started() {
		tickets = append(tickets, q.ticket)
	}
	return func(ctx context.Context) error {
		for _, ticket := range tickets {
			if ticket == nil {
				continue
			}
			if err := ticket.Wait(ctx); err != nil && !errors.Is(err, core.ErrHandle) {
				return err
			}
		}
		return nil
	}
}
