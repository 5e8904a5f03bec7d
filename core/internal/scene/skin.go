package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

// A kernel takes this many positions in a call, since Go cannot preempt it.
const bendRun = 8192

// Skin ties each position to four joints. Its weights are not negative, and sum to 1 or to 0.
// The heaviest stands first, and a joint without weight is joint 0.
type Skin struct {
	Joints     [][4]uint16
	Weights    [][4]float32
	JointCount int // How many a pose must have.
}

// skinKernels is one instruction set's arithmetic. The scalar one is the specification.
type skinKernels struct {
	skin      func(to, from []mgl32.Vec3, joints [][4]uint16, weights [][4]float32, pose []mgl32.Mat3x4)
	boundPose func(box *[2][4]float32, joints []jointBox, pose []mgl32.Mat3x4)
}

var skinByPath = vector.Kernels[skinKernels]{vector.Scalar: {skinScalar, boundPoseScalar}}

// apply blends each position's joints. Both lists of positions come from bvh.NewPositions.
func (s *Skin) apply(path vector.Path, to, from []mgl32.Vec3, pose []mgl32.Mat3x4) {
	_, _, _ = to[:len(from)+1], from[:len(from)+1], pose[s.JointCount-1]
	for first := 0; first < len(from); first += bendRun {
		skinByPath.For(path).skin(to[first:min(first+bendRun, len(from))], from[first:], s.Joints[first:], s.Weights[first:], pose)
	}
}

// skinScalar leaves a position without weights where it is.
func skinScalar(to, from []mgl32.Vec3, joints [][4]uint16, weights [][4]float32, pose []mgl32.Mat3x4) {
	for i := range to {
		w, j, p := &weights[i], &joints[i], &from[i]
		if w[0] <= 0 {
			to[i] = *p
			continue
		}
		a, b, c, d := &pose[j[0]], &pose[j[1]], &pose[j[2]], &pose[j[3]]
		blend := func(k int) float32 {
			return vector.MulAdd(d[k], w[3], vector.MulAdd(c[k], w[2], vector.MulAdd(b[k], w[1], float32(a[k]*w[0]))))
		}
		for axis := range 3 {
			to[i][axis] = vector.MulAdd(blend(6+axis), p[2], vector.MulAdd(blend(3+axis), p[1], vector.MulAdd(blend(axis), p[0], blend(9+axis))))
		}
	}
}

// jointBounds has a box around the positions that each joint moves. A blend of joints lies between
// what each alone makes of a position, so these bound a pose without skinning it.
type jointBounds struct {
	joints []jointBox
	loose  bvh.Box       // Around the positions without weights.
	grown  [2][4]float32 // The kernel's.
}

type jointBox struct {
	joint        int
	center, half mgl32.Vec3
}

func (s *Skin) bounds(positions []mgl32.Vec3) *jointBounds {
	b, boxes := &jointBounds{loose: bvh.NoBox()}, make([]bvh.Box, s.JointCount)
	for joint := range boxes {
		boxes[joint] = bvh.NoBox()
	}
	for i := range positions {
		if s.Weights[i][0] == 0 {
			b.loose.AddPoint(&positions[i])
		}
		for k := 0; k < 4 && s.Weights[i][k] > 0; k++ {
			boxes[s.Joints[i][k]].AddPoint(&positions[i])
		}
	}
	for joint := range boxes {
		if box := &boxes[joint]; *box != bvh.NoBox() {
			own := jointBox{joint, box.Center(), box.Half()}
			for axis := range 3 {
				own.half[axis] += boxSlack * (abs(own.center[axis]) + own.half[axis])
			}
			b.joints = append(b.joints, own)
		}
	}
	return b
}

func (b *jointBounds) posed(k *skinKernels, pose []mgl32.Mat3x4) bvh.Box {
	low, high := &b.loose.Min, &b.loose.Max
	b.grown = [2][4]float32{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}
	k.boundPose(&b.grown, b.joints, pose)
	return bvh.Box{Min: mgl32.Vec3(b.grown[0][:]), Max: mgl32.Vec3(b.grown[1][:])}
}

// boundPoseScalar grows a box to hold each joint's, with room for rounding.
func boundPoseScalar(box *[2][4]float32, joints []jointBox, pose []mgl32.Mat3x4) {
	for i := range joints {
		own := &joints[i]
		for axis, t := 0, &pose[own.joint]; axis < 3; axis++ {
			x, y, z, origin := t[axis], t[3+axis], t[6+axis], t[9+axis]
			at := float32(x*own.center[0]) + float32(y*own.center[1]) + float32(z*own.center[2]) + origin
			reach := float32(abs(x)*own.half[0]) + float32(abs(y)*own.half[1]) + float32(abs(z)*own.half[2]) + float32(abs(origin)*boxSlack)
			box[0][axis], box[1][axis] = min(box[0][axis], at-reach), max(box[1][axis], at+reach)
		}
	}
}
