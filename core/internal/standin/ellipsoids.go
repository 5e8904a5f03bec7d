package standin

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/vector"
)

// MaxEllipsoids is the most that a model has.
const MaxEllipsoids = 24

// Fade is how much of its square an ellipsoid's radius grows or shrinks by while its outline goes from
// half opaque to clear or to opaque. Its outline is only about right, so a hard one would hide what
// shows through a gap in the real body.
const Fade = 0.4

// Ellipsoids is a group of them. Each is Center + Axes * v for each v of at most unit length.
// Those with no axes are not there.
type Ellipsoids struct {
	Axes   [3]Vectors
	Center Vectors
}

// Blocker is all the ellipsoids of a model.
type Blocker [MaxEllipsoids / Lanes]Ellipsoids

// binding is the joint that moves an ellipsoid.
type binding struct{ part, joint int32 }

// blockerPose is the input of a kernel.
type blockerPose struct {
	joints    [MaxEllipsoids]mgl32.Mat3x4
	matrix    [12]Row //nolint:unused // The assembly spills to it.
	transform mgl32.Mat3x4
}

var blockerPosePool = sync.Pool{New: func() any { return new(blockerPose) }}

// PoseBlocker moves the ellipsoids by the pose of each part, which may be nil, and then by a transform.
// Any thread may call it.
func (m *Model) PoseBlocker(path vector.Path, to *Blocker, pose func(part int) []mgl32.Mat3x4, transform mgl32.Mat3x4) {
	p := blockerPosePool.Get().(*blockerPose)
	defer blockerPosePool.Put(p)
	p.transform = transform
	var joints []mgl32.Mat3x4
	for i, binding := range &m.bindings {
		if i == 0 || binding.part != m.bindings[i-1].part {
			joints = pose(int(binding.part))
		}
		if joints != nil && binding.joint != noJoint {
			p.joints[i] = joints[binding.joint]
		} else {
			p.joints[i] = mgl32.Mat3x4{0: 1, 4: 1, 8: 1}
		}
	}
	kernelsByPath.For(path).poseBlocker(p, to, &m.blocker)
}

func poseBlockerScalar(p *blockerPose, to, from *Blocker) {
	apply := func(t *mgl32.Mat3x4, v mgl32.Vec3, isPoint bool) mgl32.Vec3 {
		x, y, z, origin := t.Cols()
		if v = combine(x, y, z, v); isPoint {
			return v.Add(origin)
		}
		return v
	}
	for i := range p.joints {
		to, from, lane := &to[i/Lanes], &from[i/Lanes], i%Lanes
		for k := range from.Axes {
			to.Axes[k].Set(lane, apply(&p.transform, apply(&p.joints[i], from.Axes[k].At(lane), false), false))
		}
		to.Center.Set(lane, apply(&p.transform, apply(&p.joints[i], from.Center.At(lane), true), true))
	}
}

// Spread is an ellipsoid seen from afar: the sums over its axes of the products of their x and y.
type Spread struct{ XX, XY, YY float32 }

// Outline is the points whose offset (x, y) from its middle has (A*x)² + (B*x + C*y)² <= 1.
type Outline struct{ A, B, C float32 }

// Outline is false if the ellipsoid shows no area.
func (s Spread) Outline() (o Outline, ok bool) {
	slope := s.XY / s.XX
	rest := s.YY - float32(slope*s.XY)
	o.A, o.C = 1/sqrt(s.XX), 1/sqrt(rest)
	o.B = -float32(slope * o.C)
	return o, rest > s.YY*1e-6
}

// Opacity is from 0 to 1, at an offset from the middle. Those of several ellipsoids add up.
func (o *Outline) Opacity(x, y float32) float32 {
	u, v := o.A*x, float32(o.B*x)+float32(o.C*y)
	return min(max(float32((1+Fade-(float32(u*u)+float32(v*v)))*(0.5/Fade)), 0), 1)
}
