package plan

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
)

// shaft is the space that a box passes through as it moves along a way and shrinks to a point.
type shaft struct {
	center, half, way mgl32.Vec3
	endless           bool // It keeps its size instead, and never stops.
}

func (s *shaft) touches(box bvh.Box) bool {
	enter, leave, shrink := 0.0, 1.0, 1.0
	if s.endless {
		leave, shrink = Farthest, 0
	}
	for axis := range 3 {
		at, step, half := float64(s.center[axis]), float64(s.way[axis]), float64(s.half[axis])
		reach := half + ballSlack*(half+shrink*float64(mgl32.Abs(s.way[axis])))
		// On each side, the two overlap while t * gain <= room.
		for _, side := range [2]struct{ gain, room float64 }{
			{shrink*half + step, float64(box.Max[axis]) - at + reach},
			{shrink*half - step, at + reach - float64(box.Min[axis])},
		} {
			switch {
			case side.gain > 0:
				leave = min(leave, side.room/side.gain)
			case side.gain < 0:
				enter = max(enter, side.room/side.gain)
			case side.room < 0:
				return false
			}
		}
	}
	return enter <= leave
}

// WalkToEye visits the leaves of a tree that may lie between a patch's target and its eye.
func (p *Plan) WalkToEye(patch *Patch, tree *bvh.Tree, visit func(leaf int)) {
	if patch.Kind != AroundPlace {
		s := shaft{center: patch.Box.Center(), half: patch.Box.Half()}
		s.way = p.Views[patch.View].Position.Sub(s.center)
		tree.Walk(s.touches, visit)
	}
}

// WalkToLights visits those that may lie between a target and its lights, some of them several times.
func (p *Plan) WalkToLights(t *Target, tree *bvh.Tree, visit func(leaf int)) {
	const mostWalks = 64 // Past that, one walk takes in the ways to all the lamps.
	s, lamps := shaft{center: t.Box.Center(), half: t.Box.Half()}, t.Box
	for _, i := range t.Lights {
		switch l := &p.Lights[i]; {
		case l.Sun != 0:
			s.way, s.endless = l.Direction.Mul(-1), true
		case len(t.Lights) <= mostWalks:
			s.way, s.endless = l.Position.Sub(s.center), false
		default:
			lamps.AddPoint(&l.Position)
			continue
		}
		tree.Walk(s.touches, visit)
	}
	if len(t.Lights) > mostWalks {
		tree.Walk(func(box bvh.Box) bool { return box.Touches(&lamps) }, visit)
	}
}
