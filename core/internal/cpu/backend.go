// Package cpu answers a plan on the processor.
package cpu

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"seeway/core/internal/plan"
	"seeway/internal/clock"
	"seeway/internal/vector"
	"seeway/internal/workers"
)

// A thread takes this many patches at a time to find their points, and this many figures.
const pointsInTurn, figuresInTurn = 64, 16

// Backend serves one plan at a time.
type Backend struct {
	kernels  kernels
	samplers []*sampler // One for each thread, made when it is first needed.
	loop     workers.Loop

	tiles         []tileOf
	figures       []figureOf
	occluderCache occluderCache
	lights        []figureLight
	revealed      revealed

	// Spent is the time that the last Finish took on all its threads.
	Spent time.Duration
}

type tileOf struct{ patch, tile uint32 }

type figureOf struct {
	patch  uint32
	cached *occluders
}

// New returns a backend that computes on at most so many threads.
func New(threads int, path vector.Path) *Backend {
	return &Backend{kernels: kernelsByPath.For(path), samplers: make([]*sampler, threads)}
}

// Finish answers what is unfinished, and traces the patches that are explained, whose samples it
// returns. It also finds a point for each patch of which something shows. distances returns those of a
// small patch that is finished, or nil if they were not kept. It may be nil itself.
func (b *Backend) Finish(ctx context.Context, p *plan.Plan, a *plan.Answers, distances func(patch int) []float32) ([]Sample, error) {
	b.Spent = 0
	samples, err := b.trace(ctx, p, a)
	if err == nil {
		err = b.finishCasts(ctx, p, a)
	}
	if err != nil {
		return nil, err
	}
	lacksPoint := func(i int) bool {
		return a.Tallies[i].Visible > 0 && a.Points[i] == (plan.Point{}) && p.Patches[i].Kind != plan.AroundPlace
	}
	first := 0
	for first < len(p.Patches) && !lacksPoint(first) {
		first++
	}
	return samples, b.run(ctx, (len(p.Patches)-first+pointsInTurn-1)/pointsInTurn, func(s *sampler, turn int) {
		for i := first + turn*pointsInTurn; i < min(first+(turn+1)*pointsInTurn, len(p.Patches)) && !s.cancelled(); i++ {
			if !lacksPoint(i) {
				continue
			}
			if s.open(p, i); distances != nil && distances(i) != nil {
				a.Points[i] = s.pointOfDistances(&a.Tallies[i], distances(i))
			} else {
				a.Points[i] = s.pointOfProbes(&a.Tallies[i])
			}
		}
	})
}

// listWork notes the tiles and the figures that are to be answered, and clears their tallies.
func (b *Backend) listWork(p *plan.Plan, a *plan.Answers) {
	b.tiles, b.figures = b.tiles[:0], b.figures[:0]
	b.occluderCache.begin(len(a.Estimates))
	for i := range p.Patches {
		patch := &p.Patches[i]
		if a.Tallies[i].Unfinished == 0 && !p.Explains(patch) {
			continue
		}
		if a.Tallies[i] = (plan.Tally{}); patch.Kind == plan.OnFigure {
			b.figures = append(b.figures, figureOf{uint32(i), b.occluderCache.claim(&p.Views[patch.View], patch.Body)})
			a.Estimates[i] = plan.Estimate{}
			a.Points[i] = plan.Point{}
			continue
		}
		tiles := newTiling(p, patch)
		for tile := range tiles.count() {
			b.tiles = append(b.tiles, tileOf{uint32(i), tile})
		}
	}
	// A posed body has its own triangles, which then stay in the cache from one view to the next.
	if !p.Plain {
		slices.SortStableFunc(b.tiles, func(x, y tileOf) int { return cmp.Compare(p.Patches[x.patch].Body, p.Patches[y.patch].Body) })
	}
	b.lights = slices.Grow(b.lights[:0], len(p.Figures))[:len(p.Figures)]
	for i := range b.lights {
		b.lights[i].finding = sync.Once{}
	}
}

// trace also finds the point of a patch that is one tile, while its samples are at hand.
func (b *Backend) trace(ctx context.Context, p *plan.Plan, a *plan.Answers) ([]Sample, error) {
	b.listWork(p, a)
	var merging sync.Mutex
	explained := map[tileOf][]Sample{}
	keep := func(at tileOf, samples []Sample) {
		for i := range samples {
			samples[i].Patch = int(at.patch)
		}
		merging.Lock()
		defer merging.Unlock()
		explained[at] = samples
	}
	figureTurns := (len(b.figures) + figuresInTurn - 1) / figuresInTurn
	err := b.run(ctx, len(b.tiles)+figureTurns+len(p.DepthPairs), func(s *sampler, turn int) {
		switch figures := turn - len(b.tiles); {
		case figures < 0:
			at := b.tiles[turn]
			tally, samples := s.countTile(p, at, a)
			if samples != nil {
				keep(at, samples)
			}
			merging.Lock()
			defer merging.Unlock()
			a.Tallies[at.patch].Add(&tally)
		case figures < figureTurns:
			for _, f := range b.figures[figures*figuresInTurn : min((figures+1)*figuresInTurn, len(b.figures))] {
				i := f.patch
				s.open(p, int(i))
				s.estimate(&b.lights[s.patch.Figure.Number], f.cached, &a.Estimates[i], &a.Points[i])
				if p.Explains(s.patch) && a.Estimates[i].Visible > 0 {
					keep(tileOf{patch: i}, s.explainLines())
				}
			}
		default:
			if pair := figures - figureTurns; a.Tallies[len(p.Patches)+pair].Unfinished != 0 {
				a.Tallies[len(p.Patches)+pair] = s.countDepths(p.DepthPairs[pair])
			}
		}
	})
	var samples []Sample
	for _, at := range slices.SortedFunc(maps.Keys(explained), func(a, b tileOf) int { return slices.Compare([]uint32{a.patch, a.tile}, []uint32{b.patch, b.tile}) }) {
		samples = append(samples, explained[at]...)
	}
	return samples, err
}

func (s *sampler) countTile(p *plan.Plan, at tileOf, a *plan.Answers) (plan.Tally, []Sample) {
	m := quickly
	if s.open(p, int(at.patch)); p.Explains(s.patch) {
		m = explaining
	}
	tiles := newTiling(p, s.patch)
	tally, samples := s.count(tiles.tile(at.tile), m)
	if tally.Visible > 0 && p.IsSmall(s.patch) {
		a.Points[at.patch] = s.pointOfCount(&tally)
	}
	return tally, samples
}

// run shares turns among the samplers, and skips those that are left when ctx ends.
func (b *Backend) run(ctx context.Context, turns int, body func(s *sampler, turn int)) error {
	if turns == 0 {
		return ctx.Err()
	}
	start := clock.Now()
	err := b.loop.Run(len(b.samplers), turns, func(thread, turn int) {
		if b.samplers[thread] == nil {
			b.samplers[thread] = newSampler(b.kernels)
		}
		if s := b.samplers[thread]; ctx.Err() == nil {
			if s.ctx == nil {
				s.ctx, s.began = ctx, clock.Since(start)
			}
			body(s, turn)
			s.ended = clock.Since(start)
		}
	})
	for _, s := range b.samplers {
		if s != nil && s.ctx != nil {
			b.Spent += s.ended - s.began
			s.forget()
		}
	}
	if err != nil {
		clear(b.samplers) // One of them was left half way.
		return err
	}
	return ctx.Err()
}
