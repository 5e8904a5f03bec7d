package plan

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
)

const (
	// Up to this many boxes are judged by one box around all that a batch can meet. More are worth a tree.
	fewBoxes = 256
	// A ball's radius grows by this share of its numbers, for rounding.
	ballSlack = 1e-4
)

// Reach is the space that a batch's rays can pass through: the range of each eye, and the way from
// all that can be seen to each light. It can be set again in the same memory.
type Reach struct {
	seen, all    bvh.Box // Around the eyes' ranges and the places; and with the lamps.
	regions      []region
	suns         []mgl32.Vec3
	targetLayers uint64

	asked int
	tree  bvh.Midpoint
}

// region is what lies in both a ball and a box.
type region struct {
	center mgl32.Vec3
	radius float32
	box    bvh.Box
}

func newBall(center mgl32.Vec3, radius float32) region {
	radius += ballSlack * (radius + max(mgl32.Abs(center[0]), mgl32.Abs(center[1]), mgl32.Abs(center[2])))
	return region{center, radius, bvh.Around(center, radius)}
}

// Set finds the reach of a batch.
func (r *Reach) Set(b *Batch) {
	r.seen, r.regions, r.suns, r.targetLayers, r.asked = bvh.NoBox(), r.regions[:0], r.suns[:0], 0, 0
	for i := range b.Views {
		v := &b.Views[i]
		r.regions, r.targetLayers = append(r.regions, newBall(v.Position, v.MaxRange)), r.targetLayers|v.TargetLayers
		r.seen.Add(&r.regions[i].box)
	}
	for i := 0; i < len(b.Places) && len(b.Lights) > 0; i++ {
		place := newBall(b.Places[i].Feet, b.Places[i].Height)
		r.seen.Add(&place.box)
	}
	r.all = r.seen
	r.addCasts(b)
	for i := range b.Lights {
		l := &b.Lights[i]
		if l.Sun != 0 {
			r.suns = append(r.suns, l.Direction)
		} else if lit := newBall(l.Position, l.Range); lit.box.Touches(&r.seen) {
			for axis, at := range l.Position {
				lit.box.Min[axis] = max(lit.box.Min[axis], min(r.seen.Min[axis], at))
				lit.box.Max[axis] = min(lit.box.Max[axis], max(r.seen.Max[axis], at))
			}
			r.regions = append(r.regions, lit)
			r.all.Add(&lit.box)
		}
	}
}

// addCasts adds what needs no light.
func (r *Reach) addCasts(b *Batch) {
	first := len(r.regions)
	for i := range b.Cones {
		r.regions = append(r.regions, newBall(b.Cones[i].Position, b.Cones[i].MaxRange))
	}
	if len(b.Casts) > 0 {
		r.regions = append(r.regions, region{b.CastBox.Center(), Farthest, b.CastBox})
	}
	for i := first; i < len(r.regions); i++ {
		r.all.Add(&r.regions[i].box)
	}
}

// TargetLayers has every layer that some view reports.
func (r *Reach) TargetLayers() uint64 { return r.targetLayers }

// Touches is false only if no ray of the batch passes through a box.
func (r *Reach) Touches(box *bvh.Box) bool {
	if r.all.Touches(box) && r.inRegion(box) {
		return true
	}
	return len(r.suns) > 0 && slices.ContainsFunc(r.suns, func(direction mgl32.Vec3) bool {
		shadow := newShaft(box, direction, true)
		return r.seen.Min[0] <= r.seen.Max[0] && shadow.touches(r.seen)
	})
}

func (r *Reach) inRegion(box *bvh.Box) (touches bool) {
	if r.asked++; r.asked <= fewBoxes {
		return true
	}
	if r.asked == fewBoxes+1 {
		r.tree.Reset()
		for i := range r.regions {
			r.tree.Add(i, &r.regions[i].box)
		}
		r.tree.Build()
	}
	r.tree.Walk(func(other bvh.Box) bool { return !touches && other.Touches(box) }, func(leaf int) {
		own := &r.regions[leaf]
		touches = box.SquaredGap(&own.center) <= own.radius*own.radius
	})
	return touches
}
