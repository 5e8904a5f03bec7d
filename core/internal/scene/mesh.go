package scene

import (
	"math"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
	"seeway/core/internal/standin"
	"seeway/internal/memory"
)

// Mesh is triangles that instances share.
type Mesh struct {
	serial    uint64 // Later meshes have higher ones.
	skin      Skin
	cutout    *bvh.Cutout
	created   *Form
	profile   mgl64.Vec3 // Roughly the area that it shows along each axis, as it was made.
	triangles int
	facet     float32 // The mean area of a triangle, as it was made.
	account   *memory.Account
	bytes     int

	// The rest is the Stage's.
	current   *Form // As it was last deformed.
	instances []*Placed
	standIns  map[string]*standin.Model // For it alone, and with older meshes; by their serials.
}

var meshSerials atomic.Uint64

// NewMesh builds a mesh, and keeps the slices. positions come from bvh.NewPositions. cutout may be nil.
func NewMesh(positions []mgl32.Vec3, indices []uint32, skin Skin, cutout *bvh.Cutout) *Mesh {
	m := &Mesh{serial: meshSerials.Add(1), skin: skin, cutout: cutout, triangles: len(indices) / 3}
	surface := bvh.NewSurface(positions, indices, cutout)
	m.created = &Form{recipe: recipe{mesh: m, positions: positions}, box: surface.Box}
	m.created.surface.Store(surface)
	m.current = m.created
	m.measure(positions, indices)
	return m
}

// measure adds up the triangles that face one way along each axis, which is the exact profile of a
// convex solid and of a sheet.
func (m *Mesh) measure(positions []mgl32.Vec3, indices []uint32) {
	var signed mgl64.Vec3
	var area float64
	for i := indices; len(i) > 0; i = i[3:] {
		corner := Widen(positions[i[0]])
		normal := Widen(positions[i[1]]).Sub(corner).Cross(Widen(positions[i[2]]).Sub(corner))
		for axis, part := range normal {
			m.profile[axis], signed[axis] = m.profile[axis]+math.Abs(part), signed[axis]+part
		}
		area += normal.Len() / 2
	}
	for axis := range m.profile {
		m.profile[axis] = (m.profile[axis] + math.Abs(signed[axis])) / 4
	}
	m.facet = float32(area / float64(max(m.triangles, 1)))
}

// Joints is how many transforms a pose must have, or 0 if the mesh is not skinned.
func (m *Mesh) Joints() int { return m.skin.JointCount }

// AsMade returns its triangles before any pose or deformation.
func (m *Mesh) AsMade() *bvh.Surface { return m.created.Surface() }

// Cutout is nil if the triangles are solid.
func (m *Mesh) Cutout() *bvh.Cutout { return m.cutout }

func (s *Stage) deform(m *Mesh, positions []mgl32.Vec3) {
	f := &Form{recipe: recipe{mesh: m, positions: positions, path: s.path}}
	f.refitFrom(m.current, s.released())
	if m.triangles > 0 {
		f.box = bvh.NoBox()
		for _, index := range m.created.Surface().Indices {
			f.box.AddPoint(&positions[index])
		}
	}
	m.current = f
}
