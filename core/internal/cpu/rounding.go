package cpu

// What rays do about rounding in the scene itself; see plan.Rounding.

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// A ray that grazes the wall of its source meets it up to this many times the slack away.
const grazing = 1024

// source is the eye or the lamp of the rays.
type source struct {
	position vec
	atEnd    bool     // Rays run to a lamp.
	size     float32  // Of the numbers where the rays start.
	segment  *segment // If there is only that one, each of its ends counts as a source.
}

// slackAt is how far an instance may be from where it was meant to be, relative to a point whose numbers have a size.
func slackAt(p *scene.Placed, offset vec, size float32) float32 {
	return plan.Rounding * (vec{size, p.OriginSize, 0}.largest() + 2*offset.largest())
}

func (t *tracer) worldSpace(s *space) {
	slack := 4 * plan.Rounding * t.source.size
	s.inverse, s.shift = mgl32.Mat3{0: 1, 4: 1, 8: 1}, t.eye
	vec{slack, slack, slack}.put(&s.slack)
}

// spaceOf returns the slack, which is zero unless the instance is widened.
func (t *tracer) spaceOf(s *space, p *scene.Placed, widened bool) (slack float32) {
	shift := vecOf(&t.eye).minus(vecOf(&p.Origin))
	if widened {
		slack = slackAt(p, shift, t.source.size)
	}
	s.inverse = p.Inverse
	shift.put(&s.shift)
	vecOf(&p.InverseScale).times(slack).put(&s.slack)
	return slack
}

// clearOfSource drops a ray's hits on the triangles that its source lies on.
func (t *tracer) clearOfSource(p *scene.Placed, leaf *bvh.Leaf, hits uint32, lane int) uint32 {
	for rest := hits; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest) % bvh.Width
		at, gap := t.source.position, t.surface.distance[i]
		if t.source.atEnd {
			gap = t.far[lane] - gap
		} else if t.source.segment != nil {
			at, gap = nearerEnd(t.source.segment, gap)
		}
		offset := at.minus(vecOf(&p.Origin))
		slack := 2 * slackAt(p, offset, at.largest())
		if gap < grazing*slack && liesOn(leaf, i, transform(&p.Inverse, offset.array()), p.InverseScale.Mul(slack)) {
			hits &^= 1 << i
		}
	}
	return hits
}

// liesOn reports whether a point is within a slack along each axis of a triangle's plane.
func liesOn(leaf *bvh.Leaf, i int, point, slack mgl32.Vec3) bool {
	var corners [3]mgl32.Vec3
	for axis := range 3 {
		for c := range corners {
			corners[c][axis] = leaf[c][axis][i] - point[axis]
		}
		slack[axis] += cornerSlack * max(abs(corners[0][axis]), abs(corners[1][axis]), abs(corners[2][axis]))
	}
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	return abs(normal.Dot(corners[0])) <= abs(normal[0])*slack[0]+abs(normal[1])*slack[1]+abs(normal[2])*slack[2]
}
