package core

import (
	"context"
	"errors"
	"slices"

	"seeway/internal/fault"
	"seeway/internal/memory"
)

// Ticket is a batch that has been submitted. It is open until a Poll succeeds or it is cancelled.
type Ticket struct {
	context *Context
	open    context.Context // Done when the ticket ends, which stops its work.
	cancel  context.CancelFunc
	share   memory.Share // Its batch, and then its results. It is under the context's lock.

	done    chan struct{} // Closed once the next two are set.
	results Results
	err     error
}

var errTicketEnded = fault.New(ErrHandle, "the ticket has ended")

// Poll returns the results and ends the ticket, or returns ErrPending. It never waits.
// Any error leaves the ticket open.
func (t *Ticket) Poll() (results Results, err error) {
	err = t.context.locked(func() error {
		if results, err = t.Peek(); err == nil {
			t.end()
		}
		return err
	})
	return results, err
}

// Peek is Poll, but leaves the ticket open. Both return the same slice.
func (t *Ticket) Peek() (Results, error) {
	if t.open.Err() != nil {
		return Results{}, errTicketEnded
	}
	select {
	case <-t.done:
		return t.results, t.err
	default:
		return Results{}, ErrPending
	}
}

// Wait returns nil once Poll will find the batch done, or ctx's error if that comes first.
func (t *Ticket) Wait(ctx context.Context) error {
	select {
	case <-t.done:
	case <-t.open.Done():
	case <-ctx.Done():
	}
	switch _, err := t.Peek(); {
	case errors.Is(err, ErrHandle):
		return err
	case errors.Is(err, ErrPending):
		return ctx.Err()
	}
	return nil
}

// Cancel ends the ticket, and drops as much of its work as it can.
func (t *Ticket) Cancel() error {
	c := t.context
	return c.locked(func() error {
		if t.open.Err() != nil {
			return errTicketEnded
		}
		t.end()
		// A job that has not started leaves the queue, or a host could fill memory with cancelled
		// ones. Its edits pass to whatever comes next.
		i := slices.IndexFunc(c.queue, func(j *job) bool { return j.ticket == t })
		switch {
		case i < 0:
			return nil
		case i == len(c.queue)-1:
			c.scene.PutBack(c.queue[i].edits)
		default:
			c.queue[i+1].edits = c.queue[i].edits.Then(c.queue[i+1].edits)
		}
		c.queue = slices.Delete(c.queue, i, i+1)
		return nil
	})
}

// end needs the context's lock.
func (t *Ticket) end() {
	t.cancel()
	t.share.Set(0)
	delete(t.context.tickets, t)
}

func (t *Ticket) finish(results Results, err error) {
	_ = t.context.locked(func() error { // A context that has ended counts nothing.
		if t.open.Err() == nil {
			t.share.Set(results.bytes())
		}
		return nil
	})
	t.results, t.err = results, err
	close(t.done)
}
