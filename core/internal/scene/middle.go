package scene

// Where a body is said to be. The middle of its bounds will not do: that swings with an arm, and one
// stray part takes it to where nothing is.

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A part is a stray if it is farther from the largest than this many times that one's diagonal.
const strayDiagonals = 3

// MiddleOf is the mean of some parts' middles, by the square of their areas, so that the trunk counts for
// far more than the limbs. It is for the Stage's thread.
func MiddleOf(parts []*Placed) mgl32.Vec3 {
	if len(parts) == 0 {
		return mgl32.Vec3{}
	}
	trunk, most := parts[0], 0.0
	for i := 0; i < len(parts) && len(parts) > 1; i++ {
		if area := parts[i].area(); area > most {
			trunk, most = parts[i], area
		}
	}
	origin := trunk.middle()
	if most == 0 {
		return Narrow(origin)
	}
	var sum mgl64.Vec3
	total, reach := 0.0, 2*strayDiagonals*Widen(trunk.Box.Half()).Len()
	for _, p := range parts {
		if way, share := p.middle().Sub(origin), p.area()/most; way.LenSqr() <= reach*reach {
			sum, total = sum.Add(way.Mul(share*share)), total+share*share
		}
	}
	return Narrow(origin.Add(sum.Mul(1 / total)))
}

// area is about that of its triangles. It does not change as it bends.
func (p *Placed) area() float64 {
	joint := -1
	if p.posed != nil && p.posed.joints != nil && len(p.posed.joints.joints) > 0 {
		joint = p.posed.joints.joints[0].joint
	}
	scale := min(float64(p.Scale(joint)), 1e30)
	return min(float64(p.Mesh.facet), 1e30) * float64(p.Mesh.triangles) * scale * scale
}

// middle is that of its bounds, or in a pose the mean of its joints' boxes, by the same rule.
func (p *Placed) middle() mgl64.Vec3 {
	if p.posed == nil || p.posed.joints == nil {
		return p.Center
	}
	var sum mgl64.Vec3
	total := 0.0
	add := func(at mgl64.Vec3, half mgl32.Vec3) {
		x, y, z := Widen(half).Elem()
		area := x*y + y*z + z*x
		weight := area * area
		sum, total = mgl64.Vec3{sum[0] + at[0]*weight, sum[1] + at[1]*weight, sum[2] + at[2]*weight}, total+weight
	}
	bounds := p.posed.joints
	for i := range bounds.joints {
		own := &bounds.joints[i]
		add(movedPoint(&p.posed.pose[own.joint], Widen(own.center)), own.half)
	}
	if bounds.loose.Min[0] <= bounds.loose.Max[0] {
		add(Widen(bounds.loose.Center()), bounds.loose.Half())
	}
	if total == 0 {
		return p.Center
	}
	return movedPoint(&p.Transform, sum.Mul(1/total))
}

func movedPoint(t *mgl32.Mat3x4, p mgl64.Vec3) (moved mgl64.Vec3) {
	for axis := range moved {
		moved[axis] = float64(t[axis])*p[0] + float64(t[3+axis])*p[1] + float64(t[6+axis])*p[2] + float64(t[9+axis])
	}
	return moved
}
