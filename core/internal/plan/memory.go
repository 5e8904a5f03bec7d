package plan

// A plan asks for memory as it grows, and for that of its answers with it. The figures are bytes, a little above
// what was measured.

import (
	"slices"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/internal/fault"
)

const (
	patchBytes  = 550 // With its tally and its sighting.
	tileBytes   = 24  // For so many of a patch's samples:
	tileSamples = TileWidth * TileHeight
	targetBytes = 300
	figureBytes = 1000 // Besides its lines,
	groupBytes  = 300  // of which each group takes this.
	placeBytes  = 700
	sampleBytes = 300 // One that is explained.
	windowBytes = 150
	castBytes   = 40
	coneBytes   = 20 << 10
)

// MostUnused is how many times as much room as its last batch took a plan keeps for the next.
const MostUnused = 4

// afford asks for what the plan takes so far.
func (p *planner) afford() error {
	if p.Afford == nil {
		return nil
	}
	return p.Afford(len(p.Patches)*patchBytes + int(p.Rays/tileSamples)*tileBytes + len(p.targets)*targetBytes + len(p.Figures)*figureBytes + p.groups*groupBytes +
		len(p.Places)*placeBytes + int(p.explained)*sampleBytes + len(p.Windows)*windowBytes + len(p.Casts)*castBytes + p.Cells()*2 + len(p.Cones)*coneBytes)
}

// countPairs refuses a batch with too many, before any of them is planned. It need not look at most batches.
func (p *planner) countPairs() error {
	leaves := len(p.Places)
	for _, group := range p.Scene.Groups {
		leaves += bvh.Width * len(group.Targets.Nodes)
	}
	if p.MaxRays != 0 || leaves*len(p.Views) <= MaxPatches {
		return nil
	}
	pairs := 0
	for view := 0; view < len(p.Views) && p.ctx.Err() == nil; view++ {
		for _, c := range p.gatherUnsorted(&p.Views[view]) {
			p.bodies = append(p.bodies, c.Owner)
		}
		all := len(p.bodies)
		parted := slices.DeleteFunc(p.bodies, func(b *scene.Body) bool { return len(b.Parts()) == 1 })
		slices.SortFunc(parted, byID)
		if pairs += all - len(parted) + len(slices.Compact(parted)) + len(p.places); pairs > MaxPatches {
			return tooManyPairs(view+1, pairs)
		}
	}
	return nil
}

func tooManyPairs(views, pairs int) error {
	return fault.New(fault.ErrLimit, "the first %d observers have %d bodies and places in view; the limit of a batch is %d", views, pairs, MaxPatches)
}
