package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
)

// Skin ties each position to four joints. Weights are not negative, and sum to 1 or to 0.
type Skin struct {
	Joints     [][4]uint16
	Weights    [][4]float32
	JointCount int // How many a pose must have.
}

// Mesh is triangles that instances share. Once it is made, only a Stage touches its positions.
type Mesh struct {
	skin      Skin
	positions []mgl32.Vec3
	lastPosed []mgl32.Vec3
	surface   *bvh.Surface
	profile   mgl64.Vec3 // Roughly the area that it shows along each axis, as it was made.
	triangles int
	squashes  [everyAxis + 1]*bvh.Surface // Each is made when it is first needed.
}

// axisSet has a bit for each of x, y and z.
type axisSet uint8

const everyAxis axisSet = 7

// NewMesh builds a mesh, and keeps the slices. cutout may be nil.
func NewMesh(positions []mgl32.Vec3, indices []uint32, skin Skin, cutout *bvh.Cutout) *Mesh {
	return &Mesh{
		skin: skin, positions: positions, surface: bvh.NewSurface(positions, indices, cutout),
		profile: profile(positions, indices), triangles: len(indices) / 3,
	}
}

// profile adds up the triangles that face one way along each axis, which is exact for a convex
// solid and for a sheet.
func profile(positions []mgl32.Vec3, indices []uint32) (area mgl64.Vec3) {
	var signed mgl64.Vec3
	for i := indices; len(i) > 0; i = i[3:] {
		corner := Widen(positions[i[0]])
		normal := Widen(positions[i[1]]).Sub(corner).Cross(Widen(positions[i[2]]).Sub(corner))
		for axis, part := range normal {
			area[axis], signed[axis] = area[axis]+math.Abs(part), signed[axis]+part
		}
	}
	for axis := range area {
		area[axis] = (area[axis] + math.Abs(signed[axis])) / 4
	}
	return area
}

// Joints is how many transforms a pose must have, or 0 if the mesh is not skinned.
func (m *Mesh) Joints() int { return m.skin.JointCount }

func (m *Mesh) deform(positions []mgl32.Vec3, reuse bool) {
	var spare *bvh.Surface
	if reuse {
		spare = m.surface
	}
	m.positions, m.surface = positions, m.surface.MovedOver(positions, spare)
	clear(m.squashes[:])
}

// squashed returns the surface with no extent along some axes.
func (m *Mesh) squashed(axes axisSet) *bvh.Surface {
	if m.squashes[axes] == nil {
		m.squashes[axes] = m.surface.Moved(squash(slices.Clone(m.positions), axes))
	}
	return m.squashes[axes]
}

func squash(positions []mgl32.Vec3, axes axisSet) []mgl32.Vec3 {
	for axis := range 3 {
		for i := 0; i < len(positions) && axes>>axis&1 != 0; i++ {
			positions[i][axis] = 0
		}
	}
	return positions
}

// posed blends each position's joints. A position without weights stays where it is.
// The next call overwrites the result.
func (m *Mesh) posed(pose []mgl32.Mat3x4) []mgl32.Vec3 {
	if m.lastPosed == nil {
		m.lastPosed = make([]mgl32.Vec3, len(m.positions))
	}
	positions := m.lastPosed
	for i := range positions {
		weights, joints := &m.skin.Weights[i], &m.skin.Joints[i]
		x, y, z := m.positions[i].Elem()
		var toX, toY, toZ float32
		if weights[0]+weights[1]+weights[2]+weights[3] == 0 {
			toX, toY, toZ = x, y, z
		}
		// Spelled out, since mathgl's copies of matrices take four times as long.
		for k, weight := range weights {
			if weight != 0 {
				t := &pose[joints[k]]
				toX += weight * (t[0]*x + t[3]*y + t[6]*z + t[9])
				toY += weight * (t[1]*x + t[4]*y + t[7]*z + t[10])
				toZ += weight * (t[2]*x + t[5]*y + t[8]*z + t[11])
			}
		}
		to := &positions[i]
		to[0], to[1], to[2] = toX, toY, toZ
	}
	return positions
}
