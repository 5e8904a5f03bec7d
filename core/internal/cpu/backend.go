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

// A thread finds this many points at a time.
const chunkPoints = 64

// Backend serves one plan at a time.
type Backend struct {
	samplers []sampler // One for each thread.
	loop     workers.Loop
}

// New returns a backend that computes on at most so many threads.
func New(threads int, path vector.Path) *Backend {
	b := &Backend{samplers: make([]sampler, threads)}
	for i := range b.samplers {
		b.samplers[i].kernels = kernelsFor(path)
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
// samples it returns. It also finds a point for each patch of which something shows.
func (b *Backend) Finish(ctx context.Context, p *plan.Plan, tallies []plan.Tally) ([]Point, []Sample, error) {
	points := make([]Point, len(p.Patches))
	samples, err := b.trace(ctx, p, tallies, points)
	if err != nil {
		return nil, nil, err
	}
	return points, samples, b.run(ctx, (len(points)+chunkPoints-1)/chunkPoints, func(s *sampler, chunk int) {
		for i := chunk * chunkPoints; i < min((chunk+1)*chunkPoints, len(points)); i++ {
			if tallies[i].Visible > 0 && points[i] == (Point{}) {
				s.open(p, i)
				points[i] = s.point(&tallies[i])
			}
		}
	})
}

// trace also finds the point of a patch that is one tile, while its shortcuts are at hand.
func (b *Backend) trace(ctx context.Context, p *plan.Plan, tallies []plan.Tally, points []Point) ([]Sample, error) {
	type chunk struct{ patch, tile uint32 }
	var chunks []chunk
	for i := range p.Patches {
		if patch := &p.Patches[i]; tallies[i].Unfinished != 0 || p.Explains(patch) {
			chunks, tallies[i] = slices.Grow(chunks, len(p.Patches)-i), plan.Tally{}
			for tile := range tiles(patch.Rect) {
				chunks = append(chunks, chunk{uint32(i), tile})
			}
		}
	}
	var merging sync.Mutex
	explained := map[int][]Sample{} // By chunk.
	err := b.run(ctx, len(chunks), func(s *sampler, turn int) {
		patch, m := int(chunks[turn].patch), quickly
		if s.open(p, patch); p.Explains(s.patch) {
			m = explaining
		}
		tile := tileOf(s.patch.Rect, chunks[turn].tile)
		tally, samples := s.count(tile, m)
		if tile == s.patch.Rect {
			points[patch] = s.point(&tally)
		}
		for i := range samples {
			samples[i].Patch = patch
		}
		merging.Lock()
		defer merging.Unlock()
		if tallies[patch].Add(&tally); samples != nil {
			explained[turn] = samples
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
