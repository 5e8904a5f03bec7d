// Package cpu answers a plan on the processor.
package cpu

import (
	"context"
	"maps"
	"slices"
	"sync"

	"seeway/core/internal/plan"
	"seeway/internal/vector"
	"seeway/internal/workers"
)

// Backend serves one plan at a time.
type Backend struct {
	samplers []sampler // One for each thread.
	loop     workers.Loop
}

// New returns a backend that computes on at most so many threads.
func New(threads int, path vector.Path) *Backend {
	b := &Backend{samplers: make([]sampler, threads)}
	for i := range b.samplers {
		b.samplers[i].kernels = kernelsByPath[path]
	}
	return b
}

// Begin returns the tallies of a plan's depth pairs, with those of its patches unfinished.
func (b *Backend) Begin(p *plan.Plan) ([]plan.Tally, error) {
	tallies := make([]plan.Tally, len(p.Patches)+len(p.DepthPairs))
	for i := range p.Patches {
		tallies[i].Unfinished = 1
	}
	return tallies, b.loop.Run(len(b.samplers), len(p.DepthPairs), func(_, pair int) {
		tallies[len(p.Patches)+pair] = countDepths(p.DepthPairs[pair])
	})
}

// Finish traces the patches whose tallies are unfinished, and those that are explained, whose
// samples it returns.
func (b *Backend) Finish(ctx context.Context, p *plan.Plan, tallies []plan.Tally) ([]Sample, error) {
	var patches []int
	for i := range p.Patches {
		if tallies[i].Unfinished != 0 || p.Explains(&p.Patches[i]) {
			patches, tallies[i] = append(patches, i), plan.Tally{}
		}
	}
	starts := plan.Starts(len(patches), 1, func(i int) uint32 { return tiles(p.Patches[patches[i]].Rect) })
	var merging sync.Mutex
	explained := map[int][]Sample{} // By chunk.
	err := b.run(ctx, int(starts[len(patches)]), func(s *sampler, chunk int) {
		next, _ := slices.BinarySearch(starts, uint32(chunk)+1)
		patch := patches[next-1]
		s.open(p, patch)
		tally, samples := s.count(tileOf(s.patch.Rect, uint32(chunk)-starts[next-1]), p.Explains(s.patch))
		for i := range samples {
			samples[i].Patch = patch
		}
		merging.Lock()
		defer merging.Unlock()
		if tallies[patch].Add(&tally); samples != nil {
			explained[chunk] = samples
		}
	})
	var samples []Sample
	for _, chunk := range slices.Sorted(maps.Keys(explained)) {
		samples = append(samples, explained[chunk]...)
	}
	return samples, err
}

// run shares turns among the samplers, and skips those that are left when ctx ends.
func (b *Backend) run(ctx context.Context, turns int, body func(s *sampler, turn int)) error {
	err := b.loop.Run(len(b.samplers), turns, func(thread, turn int) {
		if ctx.Err() == nil {
			body(&b.samplers[thread], turn)
		}
	})
	for i := range b.samplers {
		b.samplers[i].forget()
	}
	if err != nil {
		return err
	}
	return ctx.Err()
}
