// Package navmesh finds the walls along the border of a triangle navmesh.
//
// Every triangle is turned to run the same way, so that two triangles which join have edges that run
// against each other. Edges with the very same ends cancel at once. The ends of the rest are welded,
// and each is then a border wherever it has more edges running with it than against it, unless it lies in open ground.
package navmesh

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/avoid/internal/surface"
	"seeway/internal/axes"
	"seeway/internal/fault"
)

// MaxTriangles is the most in one mesh, which may have three times as many positions.
const MaxTriangles = 1 << 21

// Mesh is a navmesh, whose tiles need not share their vertices. Its triangles may run either way.
type Mesh struct {
	Positions []mgl32.Vec3
	Indices   []uint32     // Three to a triangle; none takes Positions in order.
	FirstID   uint64       // The walls get this id and those that follow it.
	Layers    uint64       // Copied to the walls.
	Links     []avoid.Link // The border is left open within 1 m of where one leads off the mesh.

	WeldDistance float32 // Edges this close along the ground are one; 0 is 0.01 m.
	WeldHeight   float32 // Edges that differ by more than this in height are on different floors; 0 is 0.5 m.
	WallDepth    float32 // How far the walls reach below the mesh, which floats above the floor; 0 is 0.6 m.
	WallHeight   float32 // How far they reach above it, since the floor may bulge; 0 is 1.3 m.

	Axes          avoid.Axes
	UnitsPerMeter float32        // 0 is 1.
	Account       *avoid.Account // Whose budget the work counts toward; nil is none.
}

// The most bytes that a triangle takes, which is if it joins no other.
const triangleWelding = 1900

// A wall spans all the heights between its ends, so a slope is cut up, or the top of a ramp would
// block the floor beneath it.
const (
	mostRise   = 0.25 // m, along one wall.
	mostPieces = 256  // Of one edge.
)

// Walls returns the walls along the mesh's border, all with avoid.WallStopsCenter and avoid.WallOneWay.
// Seen from above, each has the mesh on its left.
func Walls(mesh Mesh) ([]avoid.Wall, error) {
	if err := mesh.check(); err != nil {
		return nil, err
	}
	count := cmp.Or(len(mesh.Indices), len(mesh.Positions)) / 3
	loan, err := mesh.Account.Borrow("finding the navmesh's walls", (count+len(mesh.Links))*triangleWelding)
	if err != nil {
		return nil, err
	}
	defer loan.Return()
	meter := cmp.Or(mesh.UnitsPerMeter, 1)
	w := welder{distance: float64(cmp.Or(mesh.WeldDistance, 0.01*meter)), height: float64(cmp.Or(mesh.WeldHeight, 0.5*meter))}
	triangles := mesh.triangles()
	border, err := w.border(mesh.openEdges(triangles))
	if err != nil {
		return nil, err
	}
	if border, err = w.withoutInland(border, &mesh, triangles); err != nil {
		return nil, err
	}
	if border, err = w.open(border, mesh.crossings(), float64(gateReach*meter)); err != nil {
		return nil, err
	}

	pieces := func(e edge) int {
		return int(min(max(math.Ceil(math.Abs(e.to.up-e.from.up)/float64(mostRise*meter)), 1), mostPieces))
	}
	count = 0
	for _, e := range border {
		count += pieces(e)
	}
	if err := fault.CheckCount("the navmesh's count of walls", count, avoid.MaxWalls); err != nil {
		return nil, err
	}
	if count > 0 && mesh.FirstID > math.MaxUint64-uint64(count-1) {
		return nil, fault.Argument("navmesh.first_id is %d, which leaves too few ids for its %d walls", mesh.FirstID, count)
	}

	if err := mesh.Account.Check("the navmesh's walls", count*int(unsafe.Sizeof(avoid.Wall{}))); err != nil {
		return nil, err
	}
	depth := cmp.Or(mesh.WallDepth, float32(0.6*meter))
	wall := avoid.Wall{ID: mesh.FirstID, Layers: mesh.Layers, Flags: avoid.WallStopsCenter | avoid.WallOneWay}
	wall.Height = depth + cmp.Or(mesh.WallHeight, float32(1.3*meter))
	walls := make([]avoid.Wall, 0, count)
	for _, e := range border {
		wall.To = mesh.position(e.from, depth)
		for piece, of := 1, pieces(e); piece <= of; piece++ {
			wall.From, wall.To = wall.To, mesh.position(e.at(float64(piece)/float64(of)), depth)
			walls = append(walls, wall)
			wall.ID++
		}
	}
	return walls, nil
}

func (m *Mesh) check() error {
	if err := axes.Check(m.Axes, m.UnitsPerMeter); err != nil {
		return err
	}
	for i := range m.Links {
		if err := m.Links[i].Check(m.Axes, cmp.Or(m.UnitsPerMeter, 1)); err != nil {
			return fault.InRow("navmesh.links", i, err)
		}
	}
	return cmp.Or(
		fault.CheckSize("navmesh.weld_distance", m.WeldDistance),
		fault.CheckSize("navmesh.weld_height", m.WeldHeight),
		fault.CheckSize("navmesh.wall_depth", m.WallDepth),
		fault.CheckSize("navmesh.wall_height", m.WallHeight),
		fault.CheckSize("navmesh.wall_depth + wall_height", m.WallDepth+m.WallHeight),
		surface.CheckTriangles("navmesh", m.Positions, m.Indices, MaxTriangles))
}

func (m *Mesh) point(index uint32) point { return m.pointAt(&m.Positions[index]) }

func (m *Mesh) pointAt(p *mgl32.Vec3) point {
	across, sign := axes.Ground(m.Axes)
	return point{float64(p[0]), float64(p[across] * sign), float64(p[axes.UpAxis(m.Axes)])}
}

// position returns the host's position at a depth below a point.
func (m *Mesh) position(p point, depth float32) (position mgl32.Vec3) {
	across, sign := axes.Ground(m.Axes)
	position[0], position[across] = float32(p.x), float32(p.y)*sign
	position[axes.UpAxis(m.Axes)] = max(float32(p.up)-depth, -math.MaxFloat32)
	return position
}
