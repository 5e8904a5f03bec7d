package plan

// Which lights and which smoke can matter to a target.

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
)

func (p *planner) surveyLighting() {
	p.lightTree.Reset()
	for i := range p.Lights {
		if l := &p.Lights[i]; l.Intensity > 0 {
			lit := newBall(l.Position, l.Range)
			if l.Sun != 0 {
				lit = newBall(mgl32.Vec3{}, Farthest)
			}
			p.lightTree.Add(i, &lit.box)
		}
	}
	p.lightTree.Build()
	p.smokeTree.Reset()
	for i := range p.Smoke {
		if s := &p.Smoke[i]; s.Density > 0 {
			ball := newBall(s.Center, s.Radius)
			p.smokeTree.Add(i, &ball.box)
		}
	}
	p.smokeTree.Build()
}

// light finds the lights of a target that has so much of its own.
func (p *planner) light(t *Target, own float32) {
	if t.Brightest = max(own, Nearest); len(p.Lights) == 0 {
		return
	}
	p.found = p.found[:0]
	p.lightTree.Walk(func(box bvh.Box) bool { return box.Touches(&t.Box) }, func(leaf int) {
		if p.Lights[leaf].mayReach(&t.Box) {
			p.found = append(p.found, uint32(leaf))
		}
	})
	if slices.Sort(p.found); !slices.Equal(p.found, p.lastLights) {
		p.lastLights = p.lightLists.keep(p.found)
	}
	t.Lights = p.lastLights
	for _, i := range t.Lights {
		t.Brightest += p.Lights[i].Intensity * p.Lights[i].Most()
	}
}

func (l *Light) mayReach(box *bvh.Box) bool {
	if l.Sun != 0 {
		return true
	}
	if reach := l.Range * (1 + ballSlack); box.SquaredGap(&l.Position) > reach*reach {
		return false
	}
	// The ball around the box is beyond a cone by more than its radius.
	center := box.Center()
	way, ball := center.Sub(l.Position), newBall(center, box.Half().Len())
	along, aside := way.Dot(l.Direction), way.Cross(l.Direction).Len()
	return l.Cone <= -1 || !(aside*l.Cone-along*sqrt(1-l.Cone*l.Cone) > ball.radius+coneSlack*way.Len())
}

// The cosine of a cone tells its angle only to about this, in radians.
const coneSlack = 1e-3

// SmokeOn appends the balls that may lie between a patch's target and its eye or its lights, rising.
func (p *Plan) SmokeOn(patch *Patch, found []uint32) []uint32 {
	first := len(found)
	tidy := func() {
		slices.Sort(found[first:])
		found = found[:first+len(slices.Compact(found[first:]))]
	}
	add := func(ball int) {
		if found = append(found, uint32(ball)); len(found)-first > 2*len(p.Smoke) {
			tidy()
		}
	}
	p.WalkToEye(patch, &p.smokeTree.Tree, add)
	p.WalkToLights(patch.Target, &p.smokeTree.Tree, add)
	tidy()
	return found
}
