package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/internal/vector"
)

// Rays are carried into an instance's own space, unless its transform is too flat to invert in
// float32. Then its positions are carried out instead, so that a flattened box still blocks.
const (
	minVolume = 1e-3 // Of the axes, over the product of their lengths.
	minScale  = 1e-6
)

// Placed is an instance on a Stage. Those in a snapshot's groups are ready to be traced.
type Placed struct {
	Instance
	*Form
	// A point p of the world is Inverse * (p - Origin) on the surface.
	Inverse, Linear mgl32.Mat3 // Linear undoes Inverse.
	Origin          mgl32.Vec3
	InverseScale    mgl32.Vec3 // The most that a unit of length in the world is along each of the surface's axes.
	OriginSize      float32    // The largest number of Origin, without its sign.
	Facet           float32    // About the mean area of a triangle in the world.
	Bounds

	Owner *Body // Nil for scenery.
	Leaf  int32 // Its index in its group. A mover's holds only for the latest snapshot.

	posed       *Form  // Nil at rest.
	ready       bool   // Whether the exported fields follow from Instance and posed.
	from, until uint64 // The snapshots that hold it.
	listIndices
}

// Pose returns its joints' transforms, or nil at rest.
func (p *Placed) Pose() []mgl32.Mat3x4 {
	if p.posed == nil {
		return nil
	}
	return p.posed.pose
}

// IsFlattened reports whether its transform leaves it no volume.
func (p *Placed) IsFlattened() bool { return p.flatten != nil }

// own is its form before its transform.
func (p *Placed) own() *Form {
	if p.posed != nil {
		return p.posed
	}
	return p.Mesh.current
}

func (p *Placed) makeReady(path vector.Path) {
	if p.ready {
		return
	}
	var linear mgl64.Mat3
	switch flat := p.flatness(&linear); flat {
	case notFlat:
		p.Form = p.own()
	case nearlyFlat:
		p.Form, linear = p.own().flattened(mgl32.Mat3(p.Transform[:9]), path), mgl64.Ident3()
	case flatness(everyAxis):
		p.Form = p.Mesh.created.squashed(everyAxis, path)
	default:
		p.Form = p.own().squashed(axisSet(flat), path)
	}
	volume, stretch := volumeOf(&linear), 0.0
	for row := range 3 {
		normal := crossOfOthers(&linear, row)
		for column, part := range normal {
			p.Inverse[3*column+row], p.Linear[3*column+row] = float32(part/volume), float32(linear[3*column+row])
		}
		square := normal[0]*normal[0] + normal[1]*normal[1] + normal[2]*normal[2]
		p.InverseScale[row] = float32(math.Sqrt(square) / math.Abs(volume))
		stretch += square
	}
	p.Origin, p.Facet, p.ready = mgl32.Vec3(p.Transform[9:]), p.Mesh.facet*float32(math.Sqrt(stretch/3)), true
	p.OriginSize = max(abs(p.Origin[0]), abs(p.Origin[1]), abs(p.Origin[2]))
	p.Place(&p.box, &p.Mesh.profile, &linear, p.Origin)
}

// flatness is the axes along which a transform is zero, or else one of these.
type flatness axisSet

const (
	notFlat    flatness = 0
	nearlyFlat flatness = 8
)

// flatness also gives an instance's axes, with a unit vector for each that is zero. The mesh is squashed
// along those instead, once for all its instances, since games hide many things with a zero scale.
func (i *Instance) flatness(linear *mgl64.Mat3) (flat flatness) {
	var squares [3]float64
	for k := range linear {
		linear[k] = float64(i.Transform[k])
		squares[k/3] += linear[k] * linear[k]
	}
	for axis, square := range squares {
		if square != 0 {
			continue
		}
		normal := crossOfOthers(linear, axis)
		if normal == (mgl64.Vec3{}) {
			*linear = mgl64.Ident3()
			return flatness(everyAxis) // No triangle has any area left.
		}
		linear.SetCol(axis, normal.Normalize())
		flat, squares[axis] = 1<<axis, 1
	}
	volume := volumeOf(linear)
	if min(squares[0], squares[1], squares[2]) < minScale*minScale || volume*volume < minVolume*minVolume*squares[0]*squares[1]*squares[2] {
		return nearlyFlat
	}
	return flat
}

func volumeOf(m *mgl64.Mat3) float64 {
	return m[0]*(m[4]*m[8]-m[5]*m[7]) + m[1]*(m[5]*m[6]-m[3]*m[8]) + m[2]*(m[3]*m[7]-m[4]*m[6])
}
