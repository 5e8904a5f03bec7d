package core

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/internal/fault"
	"seeway/internal/memory"
	"seeway/internal/shape"
)

// MeshSource is triangles. They block sight from both sides.
type MeshSource struct {
	Positions []mgl32.Vec3
	Indices   []uint32 // Three to a triangle; none takes the positions in order.
	// For leaves and fences: sight passes where the nearest texel of Mask, which goes row by row, is
	// below 128. UVs has one for each position; they repeat, and (0, 0) is the first texel.
	UVs       []mgl32.Vec2
	Mask      []uint8
	MaskWidth int
	// For a skinned mesh, four joints and weights for each position. The weights are scaled to a sum
	// of 1, and a position that has none stays where it is.
	Joints  [][4]uint16
	Weights [][4]float32
}

// Mesh is triangles that instances share. It lives as long as something uses it.
type Mesh struct {
	context   *Context
	mesh      *scene.Mesh
	positions int
}

// NewMesh builds a mesh, which holds up no other call.
func (c *Context) NewMesh(source MeshSource) (*Mesh, error) {
	if err := c.locked(func() error { return nil }); err != nil {
		return nil, err
	}
	if err := fault.CheckCount("the count of positions", len(source.Positions), MaxPositions); err != nil {
		return nil, err
	}
	copies, building := source.bytes()
	loan, err := c.account.Borrow("building the mesh", copies+building)
	if err != nil {
		return nil, err
	}
	defer loan.Return()
	indices, err := source.triangles()
	if err != nil {
		return nil, err
	}
	if err := checkPositions(source.Positions); err != nil {
		return nil, err
	}
	skin, err := source.skin()
	if err != nil {
		return nil, err
	}
	cutout, err := source.cutout()
	if err != nil {
		return nil, err
	}
	mesh := scene.NewMesh(clonePositions(source.Positions), indices, skin, cutout)
	mesh.ChargeTo(c.account, copies)
	return &Mesh{c, mesh, len(source.Positions)}, nil
}

// Release says that the caller is done with the mesh, so that its memory goes back to the system soon after nothing
// uses it. Without it, that waits for Go's next collection.
func (m *Mesh) Release() { memory.Drop(m.mesh.Bytes()) }

// NewCapsule builds an upright capsule that stands on its origin. height includes both caps.
func (c *Context) NewCapsule(radius, height float32) (*Mesh, error) {
	if err := checkCapsule(radius, height); err != nil {
		return nil, err
	}
	positions, indices := shape.Capsule(radius, height, c.options.Axes)
	return c.NewMesh(MeshSource{Positions: positions, Indices: indices})
}

func checkCapsule(radius, height float32) error {
	const rounding = 1 - 1e-6
	switch err := cmp.Or(checkBounds("radius", radius), checkBounds("height", height)); {
	case err != nil:
		return err
	case radius <= 0:
		return fault.Argument("radius is %g; it must be above zero", radius)
	case height < 2*radius*rounding:
		return fault.Argument("height is %g; it includes both caps, so it must be at least twice the radius of %g", height, radius)
	}
	return nil
}

// Deform gives the same triangles new positions, in every instance. A pose starts from these.
func (m *Mesh) Deform(positions []mgl32.Vec3) error {
	if len(positions) != m.positions {
		return fault.Argument("positions has %d rows; the mesh has %d", len(positions), m.positions)
	}
	if err := checkPositions(positions); err != nil {
		return err
	}
	if err := m.context.account.Check("the mesh's new positions", 12*len(positions)); err != nil {
		return err
	}
	positions = clonePositions(positions)
	return m.context.locked(func() error {
		m.context.scene.Deform(m.mesh, positions)
		return nil
	})
}

func clonePositions(positions []mgl32.Vec3) []mgl32.Vec3 {
	return append(bvh.NewPositions(len(positions))[:0], positions...)
}

func checkPositions(positions []mgl32.Vec3) error {
	for i := range positions {
		if !inBounds(positions[i][:]) {
			return outOfBounds(fmt.Sprintf("positions[%d]", i), positions[i][:]...)
		}
	}
	return nil
}

// triangles returns the mesh's own copy of its indices.
func (s *MeshSource) triangles() ([]uint32, error) {
	if len(s.Indices) == 0 {
		if len(s.Positions)%3 != 0 {
			return nil, fault.Argument("positions has %d rows and there are no indices; it needs three for each triangle", len(s.Positions))
		}
		indices := make([]uint32, len(s.Positions))
		for i := range indices {
			indices[i] = uint32(i)
		}
		return indices, nil
	}
	if err := fault.CheckCount("the count of indices", len(s.Indices), 3*MaxTriangles); err != nil {
		return nil, err
	}
	if len(s.Indices)%3 != 0 {
		return nil, fault.Argument("indices has %d rows; it needs three for each triangle", len(s.Indices))
	}
	for i, index := range s.Indices {
		if int(index) >= len(s.Positions) {
			return nil, fault.Argument("indices[%d] is %d, and there are %d positions", i, index, len(s.Positions))
		}
	}
	return slices.Clone(s.Indices), nil
}

// skin returns the mesh's own copy of its skin.
func (s *MeshSource) skin() (skin scene.Skin, err error) {
	if len(s.Joints) == 0 && len(s.Weights) == 0 {
		return skin, nil
	}
	if len(s.Joints) != len(s.Positions) || len(s.Weights) != len(s.Positions) {
		return skin, fault.Argument("joints has %d rows and weights has %d; each needs one for each of the %d positions",
			len(s.Joints), len(s.Weights), len(s.Positions))
	}
	skin = scene.Skin{Joints: make([][4]uint16, len(s.Joints)), Weights: make([][4]float32, len(s.Weights)), JointCount: 1}
	for i := range s.Weights {
		w := s.Weights[i][:]
		if !fault.Finite(w...) || slices.Min(w) < 0 {
			return skin, fault.Argument("weights[%d] is %v; each must be finite and not negative", i, w)
		}
		sum := float64(w[0]) + float64(w[1]) + float64(w[2]) + float64(w[3])
		order := [4]int{0, 1, 2, 3}
		slices.SortStableFunc(order[:], func(a, b int) int { return cmp.Compare(w[b], w[a]) })
		for to, k := range order {
			if w[k] > 0 {
				skin.Joints[i][to], skin.Weights[i][to] = s.Joints[i][k], float32(float64(w[k])/sum)
				skin.JointCount = max(skin.JointCount, int(s.Joints[i][k])+1)
			}
		}
	}
	return skin, nil
}

// cutout returns the mesh's own copy of its mask, or nil if it has none.
func (s *MeshSource) cutout() (*bvh.Cutout, error) {
	switch {
	case len(s.Mask) > MaxMaskTexels:
		return nil, fault.CheckCount("the count of mask", len(s.Mask), MaxMaskTexels)
	case len(s.Mask) == 0 && s.MaskWidth != 0:
		return nil, fault.Argument("mask_width is %d, and there is no mask", s.MaskWidth)
	case len(s.Mask) != 0 && (s.MaskWidth <= 0 || len(s.Mask)%s.MaskWidth != 0):
		return nil, fault.Argument("mask_width is %d; it must cut the mask's %d texels into whole rows", s.MaskWidth, len(s.Mask))
	case len(s.UVs)+len(s.Mask) != 0 && len(s.UVs) != len(s.Positions):
		return nil, fault.Argument("uvs has %d rows; it needs one for each of the %d positions", len(s.UVs), len(s.Positions))
	}
	for i := range s.UVs {
		if !inBounds(s.UVs[i][:]) {
			return nil, outOfBounds(fmt.Sprintf("uvs[%d]", i), s.UVs[i][:]...)
		}
	}
	if len(s.Mask) == 0 {
		return nil, nil
	}
	return bvh.NewCutout(slices.Clone(s.UVs), s.Mask, s.MaskWidth), nil
}
