package navmesh

// Recast's detail meshes now and then have a triangle that lies on top of others. Nothing runs against its edges,
// so they would be walls in open ground, and would trap whoever came in.

import (
	"math"
	"slices"
)

// In weld distances: how much of an edge may have no ground beyond it, as where it ends on the true border.
// An edge under twice as long always stays.
const mostBare = 8

// withoutInland drops the edges that have ground beyond them from end to end.
func (w *welder) withoutInland(border []edge, m *Mesh, triangles [][3]uint32) ([]edge, error) {
	if len(border) == 0 {
		return border, nil
	}
	w.index(border)
	w.workLeft += workForEachEdge * len(triangles)
	covered := map[edge][]stretch{}
	for _, t := range triangles {
		corners := [3]point{m.point(t[0]), m.point(t[1]), m.point(t[2])}
		w.near(diagonal(corners), func(leaf int) {
			if s := w.groundBeyond(w.edges[leaf], corners); s.first < s.last {
				covered[w.edges[leaf]] = append(covered[w.edges[leaf]], s)
				w.workLeft -= workForEachEdge / 16
			}
		})
		if w.workLeft <= 0 {
			return nil, errHeap(len(border))
		}
	}
	return slices.DeleteFunc(border, func(e edge) bool {
		var bare float64
		for _, s := range gapsIn(covered[e]) {
			bare += s.last - s.first
		}
		return bare < 0.5 && float64(bare*e.length()) <= mostBare*w.distance && e.length() > 2*mostBare*w.distance
	}), nil
}

// diagonal is that of the box around some points.
func diagonal(corners [3]point) edge {
	a, b, c := corners[0], corners[1], corners[2]
	return edge{point{min(a.x, b.x, c.x), min(a.y, b.y, c.y), min(a.up, b.up, c.up)}, point{max(a.x, b.x, c.x), max(a.y, b.y, c.y), max(a.up, b.up, c.up)}}
}

// groundBeyond returns the stretch of an edge that has a triangle one weld distance to its right, and on its own floor.
func (w *welder) groundBeyond(e edge, corners [3]point) stretch {
	along, s := e.along(), stretch{0, 1}
	left := point{x: float64(-along.y*w.distance) / e.length(), y: float64(along.x*w.distance) / e.length()}
	from, to := e.from.sub(left), e.to.sub(left)
	area := corners[1].sub(corners[0]).cross(corners[2].sub(corners[0]))
	fromRise, toRise := -from.up, -to.up
	for i, corner := range corners {
		side, across := corners[(i+1)%3].sub(corner), corners[(i+2)%3]
		fromShare, toShare := side.cross(from.sub(corner))/area, side.cross(to.sub(corner))/area
		s.keep(fromShare, toShare, 0, math.Inf(1))
		fromRise, toRise = fromRise+float64(fromShare*across.up), toRise+float64(toShare*across.up)
	}
	s.keep(fromRise, toRise, -w.height, w.height)
	return s
}
