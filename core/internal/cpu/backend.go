// Package cpu answers a plan on the processor.
package cpu

import (
	"context"
	"slices"
	"sync"

	"seeway/core/internal/plan"
	"seeway/internal/vector"
	"seeway/internal/workers"
)

// A thread takes this many samples at a time: fewer share the work more evenly, at more cost.
const chunkSamples = 1024

// Backend serves one plan at a time.
type Backend struct {
	tracers []tracer // One for each thread.
	loop    workers.Loop
}

// New returns a backend that computes on at most so many threads.
func New(threads int, path vector.Path) *Backend {
	b := &Backend{tracers: make([]tracer, threads)}
	for i := range b.tracers {
		b.tracers[i].kernels = kernelsByPath[path]
	}
	return b
}

// Count returns the tallies of a whole plan.
func (b *Backend) Count(ctx context.Context, p *plan.Plan) ([]plan.Tally, error) {
	tallies := make([]plan.Tally, len(p.Patches)+len(p.DepthPairs))
	for i := range p.Patches {
		tallies[i].Unfinished = 1
	}
	err := b.loop.Run(len(b.tracers), len(p.DepthPairs), func(_, pair int) {
		tallies[len(p.Patches)+pair] = countDepths(p.DepthPairs[pair])
	})
	if err != nil {
		return nil, err
	}
	return tallies, b.Finish(ctx, p, tallies)
}

// Finish traces the patches whose tallies are unfinished.
func (b *Backend) Finish(ctx context.Context, p *plan.Plan, tallies []plan.Tally) error {
	var patches []int
	for i := range p.Patches {
		if tallies[i].Unfinished != 0 {
			patches, tallies[i] = append(patches, i), plan.Tally{}
		}
	}
	starts := plan.Starts(len(patches), chunkSamples, func(i int) uint32 { return p.Patches[patches[i]].Samples() })
	var merging sync.Mutex
	return b.run(ctx, int(starts[len(patches)]), func(t *tracer, chunk int) {
		next, _ := slices.BinarySearch(starts, uint32(chunk)+1)
		patch := patches[next-1]
		t.open(p, patch)
		tally := t.count((uint32(chunk) - starts[next-1]) * chunkSamples)
		merging.Lock()
		tallies[patch].Add(tally)
		merging.Unlock()
	})
}

// run shares turns among the tracers, and skips those that are left when ctx ends.
func (b *Backend) run(ctx context.Context, turns int, body func(t *tracer, turn int)) error {
	err := b.loop.Run(len(b.tracers), turns, func(thread, turn int) {
		if ctx.Err() == nil {
			body(&b.tracers[thread], turn)
		}
	})
	for i := range b.tracers {
		t := &b.tracers[i]
		t.plan, t.view, t.patch = nil, nil, nil // An idle backend keeps no old scene alive.
	}
	if err != nil {
		return err
	}
	return ctx.Err()
}

// count traces one chunk of the open patch.
func (t *tracer) count(first uint32) (tally plan.Tally) {
	column, row := t.patch.Pixel(first)
	for sample, end := first, min(first+chunkSamples, t.patch.Samples()); sample < end; sample++ {
		_, onBody, visible := t.sample(column, row)
		if onBody {
			tally.Silhouette++
		}
		if visible {
			tally.See(sample, column, row)
		}
		if row++; row == t.patch.Bottom {
			column, row = column+1, t.patch.Top
		}
	}
	return tally
}

func countDepths(pair plan.DepthPair) (tally plan.Tally) {
	for i, target := range pair.Target {
		if target < plan.EmptyDepth {
			continue
		}
		tally.Silhouette++
		if environment := pair.Environment[i]; environment < plan.EmptyDepth || environment >= target {
			tally.Visible++
		}
	}
	return tally
}
