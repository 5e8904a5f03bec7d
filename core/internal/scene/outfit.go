package scene

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/standin"
	"seeway/internal/memory"
)

// IsSkinned reports whether its mesh has joints.
func (p *Placed) IsSkinned() bool { return p.Mesh.Joints() > 0 }

// Deformed returns its mesh's positions, or nil if they are as it was made.
func (p *Placed) Deformed() []mgl32.Vec3 {
	if p.Mesh.current == p.Mesh.created {
		return nil
	}
	return p.Mesh.current.positions
}

// SharesSkeleton reports whether two skinned parts of a body can share a stand-in, as a character and its
// clothes do. Their meshes must have been made in one space, which shows in a joint that both have.
func (p *Placed) SharesSkeleton(other *Placed) bool {
	if !p.IsSkinned() || !other.IsSkinned() || p.Layers != other.Layers || p.Dimming != other.Dimming || p.Passes != other.Passes ||
		!alike(&p.Transform, &other.Transform) {
		return false
	}
	if p.posed == nil || other.posed == nil {
		return p.posed == other.posed
	}
	const mostTried = 256 // Joints of each, which bounds the search.
	pose, others := p.posed.pose, other.posed.pose
	for i := range pose[:min(len(pose), mostTried)] {
		for k := range others[:min(len(others), mostTried)] {
			if alike(&pose[i], &others[k]) {
				return true
			}
		}
	}
	return false
}

func alike(a, b *mgl32.Mat3x4) bool {
	const rounding = 1e-4
	size := abs(a[0]) + abs(a[1]) + abs(a[2])
	for i := range a {
		if abs(a[i]-b[i]) > rounding*(size+abs(a[i])) {
			return false
		}
	}
	return true
}

// StandIn returns the model of some parts that are worn together, and puts them in its order.
// The first call for a set of meshes surveys them. It is for the Stage's thread.
func StandIn(parts []*Placed) *standin.Model {
	slices.SortStableFunc(parts, func(p, q *Placed) int { return cmp.Compare(p.Mesh.serial, q.Mesh.serial) })
	// The newest mesh keeps it, so that a body which outlives its clothes does not collect their models.
	keeper, key := parts[len(parts)-1].Mesh, make([]byte, 0, 64)
	for _, p := range parts[:len(parts)-1] {
		key = binary.AppendUvarint(key, p.Mesh.serial)
	}
	if model := keeper.standIns[string(key)]; model != nil {
		return model
	}
	sources, triangles := make([]standin.Source, len(parts)), 0
	for i, p := range parts {
		m := p.Mesh
		triangles += m.triangles
		sources[i] = standin.Source{Positions: m.created.positions, Surface: m.created.Surface(), Joints: m.skin.Joints, Weights: m.skin.Weights}
	}
	if keeper.standIns == nil {
		keeper.standIns = map[string]*standin.Model{}
	}
	loan := keeper.mustBorrow("the stand-in of a body", surveying*triangles)
	defer loan.Return()
	model := standin.New(sources)
	memory.HoldUntilCollected(keeper.account, model, standInKept*len(parts))
	keeper.standIns[string(key)] = model
	return model
}

// Scale is about how many times as long as on its mesh a length is in the world, near a joint.
// A joint below zero is none.
func (p *Placed) Scale(joint int) float32 {
	squares := func(t *mgl32.Mat3x4) (mean float64) {
		for _, x := range t[:9] {
			mean += float64(x) * float64(x) / 3
		}
		return mean
	}
	scale := squares(&p.Transform)
	if p.posed != nil && joint >= 0 {
		scale *= squares(&p.posed.pose[joint])
	}
	return float32(math.Sqrt(scale))
}
