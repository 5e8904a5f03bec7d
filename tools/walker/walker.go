// Package walker makes a skinned person who can run, for tests, benchmarks and the demo.
// It is 1.8 tall, stands on the origin with y up, and faces +z.
package walker

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

type vec = mgl32.Vec3

// Mesh is the person at rest.
type Mesh struct {
	Positions []mgl32.Vec3
	Indices   []uint32
	Joints    [][4]uint16
	Weights   [][4]float32 // The heaviest stands first.
}

// The joints. Each limb has three, from the trunk outward.
const (
	hips = iota
	waist
	chest
	head
	leftArm
	rightArm = leftArm + 3
	leftLeg  = rightArm + 3
	rightLeg = leftLeg + 3

	// Joints is how many transforms a pose has.
	Joints = rightLeg + 3
)

// bone runs from its start to that of the next one in its limb.
type bone struct {
	joint  uint16
	start  vec
	radius float32
}

// limb is a tube with round ends. Its last bone only says where it ends.
type limb struct {
	bones  []bone
	parent int     // The joint that carries it, or below zero.
	depth  float32 // From front to back, as a share of its width.
}

func limbs() []limb {
	all := []limb{
		{[]bone{{hips, vec{0, 0.84, 0}, 0.17}, {waist, vec{0, 1.08, 0}, 0.145}, {chest, vec{0, 1.3, 0}, 0.19}, {chest, vec{0, 1.56, 0}, 0.2}}, -1, 0.68},
		{[]bone{{head, vec{0, 1.52, 0.01}, 0.085}, {head, vec{0, 1.8, 0.02}, 0.1}}, chest, 1.1},
	}
	for side, x := range [2]float32{1, -1} {
		arm, leg := uint16(leftArm+3*side), uint16(leftLeg+3*side)
		all = append(all,
			limb{[]bone{{arm, vec{0.2 * x, 1.49, 0}, 0.06}, {arm + 1, vec{0.28 * x, 1.16, 0}, 0.045}, {arm + 2, vec{0.32 * x, 0.9, 0.02}, 0.033}, {arm + 2, vec{0.33 * x, 0.73, 0.03}, 0.04}}, chest, 1},
			limb{[]bone{{leg, vec{0.09 * x, 0.98, 0}, 0.095}, {leg + 1, vec{0.11 * x, 0.51, 0.01}, 0.06}, {leg + 2, vec{0.12 * x, 0.1, -0.01}, 0.04}, {leg + 2, vec{0.12 * x, 0, 0.08}, 0.06}}, hips, 1})
	}
	return all
}

// New returns a person of 24 * fineness² triangles. Games use a fineness of about 24.
func New(fineness int) (m Mesh) {
	for _, l := range limbs() {
		first, rings := uint32(len(m.Positions)), 2*fineness
		for ring := range rings + 1 {
			m.addRing(&l, float32(ring)/float32(rings), fineness)
		}
		for i, around := uint32(0), uint32(fineness); i < uint32(rings)*around; i++ {
			this, next := first+i, first+i/around*around+(i+1)%around
			m.Indices = append(m.Indices, this, next, next+around, this, next+around, this+around)
		}
	}
	return m
}

// addRing adds the positions around a limb at a share of its length.
func (m *Mesh) addRing(l *limb, share float32, count int) {
	last := len(l.bones) - 1
	at := min(int(share*float32(last)), last-1)
	from, to, along := l.bones[at], l.bones[at+1], share*float32(last)-float32(at)
	center, radius := from.start.Add(to.start.Sub(from.start).Mul(along)), from.radius+(to.radius-from.radius)*along
	if spare := 1 - min(center.Sub(l.bones[0].start).Len(), center.Sub(l.bones[last].start).Len())/radius; spare > 0 {
		radius *= float32(math.Sqrt(float64(1 - spare*spare)))
	}
	const blended = 0.3 // The share of a bone, at each end, that its neighbour pulls too.
	other, pull := l.bones[max(at-1, 0)].joint, max(blended-along, 0)/blended/2
	if along > 0.5 {
		other, pull = to.joint, max(along-(1-blended), 0)/blended/2
	}
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		m.Positions = append(m.Positions, center.Add(vec{float32(cos), 0, l.depth * float32(sin)}.Mul(radius)))
		m.Joints, m.Weights = append(m.Joints, [4]uint16{from.joint, other}), append(m.Weights, [4]float32{1 - pull, pull})
	}
}

// Pose returns the joints' transforms at a moment of a run. A stride takes 2π.
func Pose(phase float64) []mgl32.Mat3x4 {
	wave := func(lead float64) float32 { return float32(math.Sin(phase + lead)) }
	pitch := [Joints]float32{hips: 0.1, waist: 0.08, chest: 0.05 * wave(1), head: -0.15}
	for side, lead := range [2]float64{0, math.Pi} {
		arm, leg := leftArm+3*side, leftLeg+3*side
		pitch[arm], pitch[arm+1] = -0.7*wave(lead), -0.9-0.4*wave(lead)
		pitch[leg], pitch[leg+1], pitch[leg+2] = 0.6*wave(lead)-0.25, 0.6+0.55*wave(lead-1.2), -0.2*wave(lead)
	}
	var moved [Joints]mgl32.Mat4
	pose := make([]mgl32.Mat3x4, Joints)
	for _, l := range limbs() {
		above := mgl32.HomogRotate3DY(0.12 * wave(0))
		if l.parent >= 0 {
			above = moved[l.parent]
		}
		for _, b := range l.bones[:len(l.bones)-1] {
			above = above.Mul4(mgl32.Translate3D(b.start.Elem())).Mul4(mgl32.HomogRotate3DX(pitch[b.joint])).Mul4(mgl32.Translate3D(b.start.Mul(-1).Elem()))
			moved[b.joint] = above
			pose[b.joint] = mgl32.Mat3x4FromCols(above.Col(0).Vec3(), above.Col(1).Vec3(), above.Col(2).Vec3(), above.Col(3).Vec3())
		}
	}
	return pose
}

// Posed returns the positions in a pose.
func (m *Mesh) Posed(pose []mgl32.Mat3x4) []mgl32.Vec3 {
	positions := make([]vec, len(m.Positions))
	for i, p := range m.Positions {
		for k, weight := range m.Weights[i] {
			positions[i] = positions[i].Add(pose[m.Joints[i][k]].Mul4x1(p.Vec4(1)).Mul(weight))
		}
	}
	return positions
}
