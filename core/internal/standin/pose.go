package standin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

// Poser moves lines by their joints, and keeps a box around all that it has moved.
type Poser struct {
	low, high Vectors
	matrices  [2][12]Row //nolint:unused // The assembly spills to it.

	Transform mgl32.Mat3x4 // Applied after the joints.
}

// kernels is one instruction set's arithmetic. The scalar one is the specification, and its conversions
// to float32 keep the compiler from fusing a multiplication with an addition.
type kernels struct {
	pose        func(p *Poser, to []Lines, from []RestLines, pose []mgl32.Mat3x4)
	poseBlocker func(p *blockerPose, to, from *Blocker)
}

var kernelsByPath = vector.Kernels[kernels]{vector.Scalar: {poseScalar, poseBlockerScalar}}

// Reset empties the box.
func (p *Poser) Reset() {
	none := bvh.NoBox()
	for lane := range Lanes {
		p.low.Set(lane, none.Min)
		p.high.Set(lane, none.Max)
	}
}

// Pose moves some groups. pose has each joint that their mesh uses, or is nil at rest.
func (p *Poser) Pose(path vector.Path, to []Lines, from []RestLines, pose []mgl32.Mat3x4) {
	kernelsByPath.For(path).pose(p, to[:len(from)], from, pose)
}

// Box holds every line since the last Reset.
func (p *Poser) Box() bvh.Box {
	box := bvh.NoBox()
	for lane := range Lanes {
		box.Add(&bvh.Box{Min: p.low.At(lane), Max: p.high.At(lane)})
	}
	return box
}

func poseScalar(p *Poser, to []Lines, from []RestLines, pose []mgl32.Mat3x4) {
	for g := range to {
		for lane := range Lanes {
			m := p.matrixOf(&from[g], lane, pose)
			x, y, z, origin := m.Cols()
			start, end := combine(x, y, z, from[g].Start.At(lane)).Add(origin), combine(x, y, z, from[g].End.At(lane)).Add(origin)
			to[g].Start.Set(lane, start)
			to[g].End.Set(lane, end)
			// An area moves by the cofactors, and turns over in a mirror.
			yz := cross(y, z)
			area := combine(yz, cross(z, x), cross(x, y), from[g].Area.At(lane))
			mirrored := math.Float32bits(fusedDot(x, yz)) & (1 << 31)
			for axis := range 3 {
				to[g].Area[axis][lane] = math.Float32frombits(math.Float32bits(area[axis]) ^ mirrored)
				p.low[axis][lane], p.high[axis][lane] = min(p.low[axis][lane], start[axis], end[axis]), max(p.high[axis][lane], start[axis], end[axis])
			}
		}
	}
}

// matrixOf blends a line's joints, and then applies the transform.
func (p *Poser) matrixOf(g *RestLines, lane int, pose []mgl32.Mat3x4) mgl32.Mat3x4 {
	if len(pose) == 0 {
		return p.Transform
	}
	var blend mgl32.Mat3x4
	for i := range blend {
		blend[i] = pose[g.joints[0][lane]][i] * g.weights[0][lane]
		for k := 1; k < len(g.joints); k++ {
			blend[i] = vector.MulAdd(pose[g.joints[k][lane]][i], g.weights[k][lane], blend[i])
		}
		if i%4 == 0 {
			blend[i] += g.loose[lane]
		}
	}
	x, y, z, origin := p.Transform.Cols()
	column := func(i int) mgl32.Vec3 { return combine(x, y, z, blend.Col(i)) }
	return mgl32.Mat3x4FromCols(column(0), column(1), column(2), column(3).Add(origin))
}

func combine(x, y, z, by mgl32.Vec3) (sum mgl32.Vec3) {
	for axis := range 3 {
		sum[axis] = fusedDot(mgl32.Vec3{x[axis], y[axis], z[axis]}, by)
	}
	return sum
}

func fusedDot(a, b mgl32.Vec3) float32 {
	return vector.MulAdd(a[2], b[2], vector.MulAdd(a[1], b[1], float32(a[0]*b[0])))
}

func cross(a, b mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(a[1]*b[2]) - float32(a[2]*b[1]), float32(a[2]*b[0]) - float32(a[0]*b[2]), float32(a[0]*b[1]) - float32(a[1]*b[0])}
}
