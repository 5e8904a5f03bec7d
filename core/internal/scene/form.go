package scene

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/internal/memory"
	"seeway/internal/vector"
)

// Form is a mesh in one position: as it was made, deformed, posed or flattened. Its box is known at
// once, but it is skinned and refitted only when a ray first needs its triangles.
type Form struct {
	recipe
	box bvh.Box

	surface atomic.Pointer[bvh.Surface]
	making  sync.Mutex

	joints   *jointBounds // These two are the Stage's, and made when they are first needed.
	squashes *[everyAxis + 1]*Form
}

// recipe is what a surface is made from.
type recipe struct {
	mesh      *Mesh
	positions []mgl32.Vec3
	pose      []mgl32.Mat3x4 // Nil at rest.
	flatten   *mgl32.Mat3    // Applied last, unless it is nil.

	path     vector.Path
	topology *bvh.Surface // The tree to refit.
	recycle  bool         // Nobody traces the topology any more, so its memory is used again.
}

var positionPool = sync.Pool{New: func() any { return new([]mgl32.Vec3) }}

// Surface returns the triangles. Any thread may call it.
func (f *Form) Surface() *bvh.Surface {
	if s := f.surface.Load(); s != nil {
		return s
	}
	return f.make()
}

// IsMade reports whether Surface has been called, or has nothing to do.
func (f *Form) IsMade() bool { return f.surface.Load() != nil }

// SurfaceSource is what a backend needs to make a form's surface for itself.
type SurfaceSource struct {
	Positions []mgl32.Vec3
	Skin      *Skin
	Pose      []mgl32.Mat3x4 // Nil at rest.
	Topology  *bvh.Surface   // Its tree is the one to refit. Its boxes and its leaves may be any pose's.
}

// SurfaceSource is false for a form that only Surface can make.
func (f *Form) SurfaceSource() (SurfaceSource, bool) {
	topology := f.topology
	if made := f.surface.Load(); made != nil {
		topology = made
	}
	return SurfaceSource{f.positions, &f.mesh.skin, f.pose, topology}, f.flatten == nil && f.mesh.triangles > 0
}

func (f *Form) make() *bvh.Surface {
	f.making.Lock()
	defer f.making.Unlock()
	if s := f.surface.Load(); s != nil {
		return s
	}
	loan := f.mesh.mustBorrow("the triangles of a posed instance", f.makingCost())
	defer loan.Return()
	room := positionPool.Get().(*[]mgl32.Vec3)
	defer positionPool.Put(room)
	positions := f.positions
	if f.pose != nil || f.flatten != nil {
		*room = slices.Grow((*room)[:0], len(positions)+1)
		positions = (*room)[:len(positions)]
	}
	if f.pose != nil {
		f.mesh.skin.apply(f.path, positions, f.positions, f.pose)
	} else if f.flatten != nil {
		copy(positions, f.positions)
	}
	for i := 0; i < len(positions) && f.flatten != nil; i++ {
		positions[i] = f.flatten.Mul3x1(positions[i])
	}
	s := f.topology.Refitted(f.path, positions, f.recycle)
	if &s.Nodes[0] != &f.topology.Nodes[0] {
		memory.HoldUntilCollected(f.mesh.account, &s.Nodes[0], bytesOf(s))
	}
	f.surface.Store(s)
	return s
}

// refitFrom makes a form refit the tree of an earlier one of the same mesh, which may be nil. With
// released, nobody traces that any more.
func (r *recipe) refitFrom(earlier *Form, released bool) {
	first := r.mesh.created.Surface()
	r.topology = first
	if earlier != nil {
		r.topology = earlier.surface.Load()
		if r.topology == nil {
			r.topology = earlier.topology
		}
	}
	r.recycle = released && r.topology != first
}

// poseIn turns to into a pose of this form at rest. It may be the earlier form itself, if that is released.
func (f *Form) poseIn(to *Form, pose []mgl32.Mat3x4, earlier *Form, s *Stage) {
	if f.joints == nil {
		f.joints = f.mesh.skin.bounds(f.positions)
	}
	r := recipe{mesh: f.mesh, positions: f.positions, pose: pose, path: s.path}
	r.refitFrom(earlier, s.released())
	if to.recipe, to.box = r, f.box; f.mesh.triangles > 0 {
		to.box = f.joints.posed(&s.kernels, pose)
	}
	to.surface.Store(nil)
	to.joints, to.squashes = f.joints, nil
}

// axisSet has a bit for each of x, y and z.
type axisSet uint8

const everyAxis axisSet = 7

// squashed returns the form with no extent along some axes.
func (f *Form) squashed(axes axisSet, path vector.Path) *Form {
	if f.squashes == nil {
		f.squashes = new([everyAxis + 1]*Form)
	}
	if f.squashes[axes] == nil {
		f.squashes[axes] = f.flattened(mgl32.Diag3(mgl32.Vec3{float32(^axes & 1), float32(^axes >> 1 & 1), float32(^axes >> 2 & 1)}), path)
	}
	return f.squashes[axes]
}

func (f *Form) flattened(by mgl32.Mat3, path vector.Path) *Form {
	flat := &Form{recipe: recipe{mesh: f.mesh, positions: f.positions, pose: f.pose, flatten: &by, path: path}}
	flat.refitFrom(nil, false)
	x, y, z := by.Cols()
	transform := mgl32.Mat3x4FromCols(x, y, z, mgl32.Vec3{})
	flat.box = MovedBox(&transform, &f.box)
	return flat
}
