package core

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
	"seeway/internal/shape"
)

// OutlineOpen is the flag of an outline whose last point is not joined to its first.
const OutlineOpen = 1

// Outline is a polygon or a line of a 2D game, in the layout of seeway_outline. With a radius, one point is
// a circle and two are a capsule.
type Outline struct {
	FirstPoint, PointCount uint32
	Radius                 float32 // The outline keeps this far from its edges.
	Flags                  uint32
}

// NewOutlines makes a mesh of walls along 2D outlines, which lie in the plane through the origin that is across up.
// The walls are as tall as a person, with that plane half way up. An edge that closed outlines share is left out.
func (c *Context) NewOutlines(points []mgl32.Vec2, outlines []Outline) (*Mesh, error) {
	err := cmp.Or(fault.CheckCount("the count of points", len(points), MaxOutlinePoints), fault.CheckCount("the count of outlines", len(outlines), MaxOutlinePoints))
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(points, func(p mgl32.Vec2) bool { return !inBounds(p[:]) }); i >= 0 {
		return nil, fault.InRow("source.points", i, checkBounds("point", points[i][:]...))
	}
	count := 0
	for i, o := range outlines {
		count += shape.CountEdges(int(o.PointCount), o.Radius)
		if err := cmp.Or(o.check(len(points)), fault.CheckCount("point_count, as edges and with those before it,", count, MaxOutlinePoints)); err != nil {
			return nil, fault.InRow("source.outlines", i, err)
		}
	}
	loan, err := c.account.Borrow("the outlines", count*edgeBuilding)
	if err != nil {
		return nil, err
	}
	defer loan.Return()
	var edges shape.Edges
	for _, o := range outlines {
		edges.Add(points[o.FirstPoint:][:o.PointCount], o.Radius, o.Flags&OutlineOpen != 0)
	}
	positions, indices := edges.Walls(personHeight/2*c.options.UnitsPerMeter, c.options.Axes)
	return c.NewMesh(MeshSource{Positions: positions, Indices: indices})
}

func (o Outline) check(points int) error {
	switch {
	case o.Flags&^OutlineOpen != 0:
		return fault.Argument("flags is %#x; the known flags are %#x", o.Flags, OutlineOpen)
	case int(o.FirstPoint) > points:
		return fault.Argument("first_point is %d; there are %d points", o.FirstPoint, points)
	case int(o.FirstPoint)+int(o.PointCount) > points:
		return fault.Argument("point_count is %d, from first_point %d; there are %d points", o.PointCount, o.FirstPoint, points)
	}
	return checkAmount("radius", o.Radius)
}
