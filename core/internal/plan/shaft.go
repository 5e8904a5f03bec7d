package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
)

// shaft is the space that a box passes through as t goes from 0 to end. Each plane of another box bounds
// the t at which the two overlap.
type shaft struct {
	planes, inverses [2][3]float64 // At 0, for the other's least and most planes; and of how fast they move.
	end              float64
}

// newShaft moves a box along a way while it shrinks to a point. An endless one keeps its size, and never stops.
func newShaft(box *bvh.Box, way mgl32.Vec3, endless bool) (s shaft) {
	shrink := 1.0
	if s.end = 1; endless {
		s.end, shrink = Farthest, 0
	}
	for axis := range 3 {
		low, high, step := float64(box.Min[axis]), float64(box.Max[axis]), float64(way[axis])
		half := (high - low) / 2
		slack := ballSlack * (half + shrink*math.Abs(step))
		for side, speed := range [2]float64{step - shrink*half, step + shrink*half} {
			if speed == 0 {
				speed = Nearest * Nearest
			}
			s.inverses[side][axis] = 1 / speed
		}
		s.planes[0][axis], s.planes[1][axis] = high+slack, low-slack
	}
	return s
}

func (s *shaft) touches(box bvh.Box) bool {
	enter, leave := 0.0, s.end
	for axis := range 3 {
		if t := (float64(box.Min[axis]) - s.planes[0][axis]) * s.inverses[0][axis]; s.inverses[0][axis] > 0 {
			enter = min(enter, -t)
		} else {
			leave = min(leave, t)
		}
		if t := (float64(box.Max[axis]) - s.planes[1][axis]) * s.inverses[1][axis]; s.inverses[1][axis] < 0 {
			enter = min(enter, -t)
		} else {
			leave = min(leave, t)
		}
		if -enter > leave { // It is negated, since Go's min is cheaper than its max.
			return false
		}
	}
	return true
}

// walk is Tree.Walk with touches, for four children at a time.
func (s *shaft) walk(tree *bvh.Tree, at bvh.Ref, visit func(leaf int)) {
	node, times := &tree.Nodes[at], [2][bvh.Width]float64{1: {s.end, s.end, s.end, s.end}} // Negated entries, and exits.
	for side := range 2 {
		for axis := range 3 {
			from, inverse, to, planes := s.planes[side][axis], s.inverses[side][axis], &times[1], &node.Planes[side][axis]
			if (inverse > 0) == (side == 0) {
				inverse, to = -inverse, &times[0]
			}
			to[0], to[1] = min(to[0], (float64(planes[0])-from)*inverse), min(to[1], (float64(planes[1])-from)*inverse)
			to[2], to[3] = min(to[2], (float64(planes[2])-from)*inverse), min(to[3], (float64(planes[3])-from)*inverse)
		}
	}
	for child, ref := range node.Children {
		switch {
		case -times[0][child] > times[1][child] || ref == bvh.Empty:
		case ref.IsLeaf():
			visit(ref.Index())
		default:
			s.walk(tree, ref, visit)
		}
	}
}

// WalkToEye visits the leaves of a tree that may lie between a patch's target and its eye.
func (p *Plan) WalkToEye(patch *Patch, tree *bvh.Tree, visit func(leaf int)) {
	if patch.Kind != AroundPlace {
		s := newShaft(&patch.Box, p.Views[patch.View].Position.Sub(patch.Box.Center()), false)
		s.walk(tree, bvh.Root, visit)
	}
}

// WalkToLights visits those that may lie between a target and its lights, some of them several times.
func (p *Plan) WalkToLights(t *Target, tree *bvh.Tree, visit func(leaf int)) {
	const mostWalks = 64 // Past that, one walk takes in the ways to all the lamps.
	s, lamps := shaft{}, t.Box
	for _, i := range t.Lights {
		switch l := &p.Lights[i]; {
		case l.Sun != 0:
			s = newShaft(&t.Box, l.Direction.Mul(-1), true)
		case len(t.Lights) <= mostWalks:
			s = newShaft(&t.Box, l.Position.Sub(t.Box.Center()), false)
		default:
			lamps.AddPoint(&l.Position)
			continue
		}
		s.walk(tree, bvh.Root, visit)
	}
	if len(t.Lights) > mostWalks {
		tree.Walk(func(box bvh.Box) bool { return box.Touches(&lamps) }, visit)
	}
}
