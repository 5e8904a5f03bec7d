package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
)

// Rays are carried into an instance's own space, unless its transform is too flat to invert in
// float32. Then its positions are carried out instead, so that a flattened box still blocks.
const (
	minVolume = 1e-3 // Of the axes, over the product of their lengths.
	minScale  = 1e-6
)

// Placed is an instance that is ready to be traced.
type Placed struct {
	*Instance
	Surface *bvh.Surface
	// A point p of the world is Inverse * (p - Origin) on the surface.
	Inverse mgl32.Mat3
	Origin  mgl32.Vec3
	Bounds

	stillIndex int          // Its place among the still instances, or -1.
	movedAt    uint64       // The snapshot in which it replaced another; 0 if it is the first of its id.
	retiredAt  uint64       // The first snapshot without it.
	bentFrom   *bvh.Surface // Not nil if Surface is its own pose of this one.
}

// place readies an instance. earlier, which may be nil, is what it replaces. With reuse, a new pose
// is written over the last.
func place(instance *Instance, earlier *Placed, reuse bool) *Placed {
	p := &Placed{Instance: instance, Origin: instance.Transform.Col(3), stillIndex: -1, retiredAt: math.MaxUint64}
	linear, squashed := instance.linear()
	inverse, invertible := invert(linear)

	mesh := instance.Mesh
	switch {
	case !invertible:
		p.Surface = mesh.surface.Moved(flatten(instance))
		linear, inverse = mgl64.Ident3(), mgl64.Ident3()
	case squashed == everyAxis || squashed != 0 && instance.pose == nil:
		p.Surface = mesh.squashed(squashed)
	case squashed != 0:
		p.Surface = mesh.surface.Moved(squash(mesh.posed(*instance.pose), squashed))
	case instance.pose == nil:
		p.Surface = mesh.surface
	case earlier != nil && earlier.pose == instance.pose && earlier.bentFrom == mesh.surface:
		p.Surface, p.bentFrom = earlier.Surface, mesh.surface
	default:
		var spare *bvh.Surface
		if reuse && earlier != nil && earlier.bentFrom != nil {
			spare = earlier.Surface
		}
		p.Surface, p.bentFrom = mesh.surface.MovedOver(mesh.posed(*instance.pose), spare), mesh.surface
	}
	for i := range inverse {
		p.Inverse[i] = float32(inverse[i])
	}
	p.Bounds = NewBounds(p.Surface.Box, mesh.profile, linear, p.Origin)
	return p
}

// linear returns an instance's axes, with a unit vector for each that is zero. The mesh is squashed
// along those instead, once for all its instances, since games hide many things with a zero scale.
func (i *Instance) linear() (linear mgl64.Mat3, squashed axisSet) {
	for k := range linear {
		linear[k] = float64(i.Transform[k])
	}
	for axis := range 3 {
		if linear.Col(axis) != (mgl64.Vec3{}) {
			continue
		}
		normal := linear.Col((axis + 1) % 3).Cross(linear.Col((axis + 2) % 3))
		if normal == (mgl64.Vec3{}) {
			return mgl64.Ident3(), everyAxis // No triangle has any area left.
		}
		linear.SetCol(axis, normal.Normalize())
		return linear, 1 << axis
	}
	return linear, 0
}

// ownTriangles is the size of the copy of its mesh that place makes for an instance, if any.
func (i *Instance) ownTriangles() int {
	if i == nil {
		return 0
	}
	linear, squashed := i.linear()
	if _, invertible := invert(linear); squashed == everyAxis || invertible && i.pose == nil {
		return 0
	}
	return i.Mesh.triangles
}

func invert(m mgl64.Mat3) (inverse mgl64.Mat3, ok bool) {
	x, y, z := m.Cols()
	volume := x.Dot(y.Cross(z))
	if min(x.Len(), y.Len(), z.Len()) < minScale || math.Abs(volume) < minVolume*x.Len()*y.Len()*z.Len() {
		return inverse, false
	}
	// Mat3.Inv takes the determinant of a small scale for zero.
	return mgl64.Mat3FromRows(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(1 / volume), true
}

// flatten returns an instance's positions along the world's axes, measured from its origin.
func flatten(instance *Instance) []mgl32.Vec3 {
	own := instance.Mesh.positions
	if instance.pose != nil {
		own = instance.Mesh.posed(*instance.pose)
	}
	positions := make([]mgl32.Vec3, len(own))
	for i, p := range own {
		positions[i] = instance.Transform.Mul4x1(p.Vec4(0))
	}
	return positions
}

// Widen converts a vector to double precision.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow converts a vector to single precision.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
