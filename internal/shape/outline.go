package shape

// The walls along the outlines of a 2D game.

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/axes"
)

// CircleEdges is how many edges make a circle. Its width is then right within 0.4%.
const CircleEdges = 32

// Edges collects the edges of outlines.
type Edges struct {
	solid []edge // Of closed outlines, which have their insides on their left.
	thin  []edge
}

type edge struct{ from, to mgl32.Vec2 }

// CountEdges is the most edges that Add makes of so many points.
func CountEdges(points int, radius float32) int {
	if radius > 0 {
		return points * (CircleEdges + 2)
	}
	return points
}

// Add takes an outline. With a radius, each of its edges becomes a capsule.
func (e *Edges) Add(points []mgl32.Vec2, radius float32, open bool) {
	count := len(points)
	if count > 1 && (open || count == 2) {
		count--
	}
	clockwise := area(points) < 0
	for i := range count {
		switch from, to := points[i], points[(i+1)%len(points)]; {
		case radius > 0:
			e.addCapsule(from, to, radius)
		case from == to:
		case count < len(points):
			e.thin = append(e.thin, edge{from, to})
		case clockwise:
			e.solid = append(e.solid, edge{to, from})
		default:
			e.solid = append(e.solid, edge{from, to})
		}
	}
}

func area(points []mgl32.Vec2) (twice float64) {
	for i := 2; i < len(points); i++ {
		twice += cross(points[0], points[i-1], points[i])
	}
	return twice
}

func cross(a, b, c mgl32.Vec2) float64 {
	along := func(to mgl32.Vec2, axis int) float64 { return float64(to[axis]) - float64(a[axis]) }
	return float64(along(b, 0)*along(c, 1)) - float64(along(b, 1)*along(c, 0))
}

func (e *Edges) addCapsule(from, to mgl32.Vec2, radius float32) {
	// Its corners lie a little outside the circle, so that its mean width is the circle's.
	reach := float64(radius) * (math.Pi / CircleEdges) / math.Sin(math.Pi/CircleEdges)
	heading := math.Atan2(float64(to[1])-float64(from[1]), float64(to[0])-float64(from[0]))
	var corners []mgl32.Vec2
	for half, center := range [2]mgl32.Vec2{to, from} {
		for i := range CircleEdges/2 + 1 {
			sin, cos := math.Sincos(heading - math.Pi/2 + 2*math.Pi*float64((half*CircleEdges/2+i)%CircleEdges)/CircleEdges)
			corners = append(corners, center.Add(mgl32.Vec2{float32(reach * cos), float32(reach * sin)}))
		}
	}
	for i, corner := range corners {
		if next := corners[(i+1)%len(corners)]; next != corner {
			e.thin = append(e.thin, edge{corner, next})
		}
	}
}

func comparePoints(a, b mgl32.Vec2) int {
	return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]))
}

// dropShared leaves out the edges that have an inside on each side, and keeps one of each that is repeated.
func (e *Edges) dropShared() {
	rising := func(g edge) edge {
		if comparePoints(g.from, g.to) > 0 {
			return edge{g.to, g.from}
		}
		return g
	}
	slices.SortFunc(e.solid, func(a, b edge) int {
		x, y := rising(a), rising(b)
		return cmp.Or(comparePoints(x.from, y.from), comparePoints(x.to, y.to), comparePoints(a.from, b.from))
	})
	all := slices.Compact(e.solid)
	for e.solid = e.solid[:0]; len(all) > 0; all = all[1:] {
		if len(all) > 1 && all[1] == (edge{all[0].to, all[0].from}) {
			all = all[1:]
		} else {
			e.solid = append(e.solid, all[0])
		}
	}
}

// Walls returns the triangles that stand on the edges, and reach so far above and below their plane.
func (e *Edges) Walls(reach float32, system axes.Axes) (positions []mgl32.Vec3, indices []uint32) {
	e.dropShared()
	up, count := axes.UpAxis(system), len(e.solid)+len(e.thin)
	positions, indices = make([]mgl32.Vec3, 0, 4*count), make([]uint32, 0, 6*count)
	for _, edges := range [][]edge{e.solid, e.thin} {
		for _, g := range edges {
			first := uint32(len(positions))
			for corner, at := range [4]mgl32.Vec2{g.from, g.to, g.to, g.from} {
				var position mgl32.Vec3
				position[0], position[3-up], position[up] = at[0], at[1], reach*float32(corner&^1-1)
				positions = append(positions, position)
			}
			indices = append(indices, first, first+1, first+2, first, first+2, first+3)
		}
	}
	return positions, indices
}
