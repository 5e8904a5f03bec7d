package navmesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// point is a place on the ground, and its height. Products are converted, so that none is fused.
type point struct{ x, y, up float64 }

func (p point) sub(q point) point     { return point{p.x - q.x, p.y - q.y, p.up - q.up} }
func (p point) dot(q point) float64   { return float64(p.x*q.x) + float64(p.y*q.y) }
func (p point) cross(q point) float64 { return float64(p.x*q.y) - float64(p.y*q.x) }

// edge has its triangle on its left.
type edge struct{ from, to point }

func (e edge) along() point { return e.to.sub(e.from) }

func (e edge) length() float64 { return math.Sqrt(e.along().dot(e.along())) }

// at returns the point a share of the way along.
func (e edge) at(share float64) point {
	if share == 1 {
		return e.to
	}
	d := e.along()
	return point{e.from.x + float64(share*d.x), e.from.y + float64(share*d.y), e.from.up + float64(share*d.up)}
}

// share is the inverse of at, for the nearest point of the edge's line.
func (e edge) share(p point) float64 {
	d := e.along()
	return p.sub(e.from).dot(d) / d.dot(d)
}

// stretch is the part of an edge between two shares of its length.
type stretch struct{ first, last float64 }

// keep narrows it to where a value, which runs evenly from one end of the edge to the other, is within some bounds.
func (s *stretch) keep(from, to, low, high float64) {
	if from != to {
		a, b := (low-from)/(to-from), (high-from)/(to-from)
		s.first, s.last = max(s.first, min(a, b)), min(s.last, max(a, b))
	} else if from < low || from > high {
		s.last = 0
	}
}

// gapsIn returns what some stretches leave of an edge.
func gapsIn(taken []stretch) (gaps []stretch) {
	slices.SortFunc(taken, func(a, b stretch) int { return cmp.Compare(a.first, b.first) })
	from := 0.0
	for _, s := range append(taken, stretch{1, 1}) {
		if s.first > from {
			gaps = append(gaps, stretch{from, s.first})
		}
		from = max(from, s.last)
	}
	return gaps
}

// openEdges returns the edges that no other runs against from end to end.
func (m *Mesh) openEdges(triangles [][3]uint32) (open []edge) {
	// A key is the lower corner, the higher one, and whether the edge runs from the higher.
	keys := make([]uint64, 0, 3*len(triangles))
	for _, corners := range triangles {
		for i, from := range corners {
			to := corners[(i+1)%3]
			key := uint64(min(from, to))<<32 | uint64(max(from, to))<<1
			if from > to {
				key |= 1
			}
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for i := 0; i < len(keys); {
		key, surplus := keys[i]&^1, 0
		for ; i < len(keys) && keys[i]&^1 == key; i++ {
			surplus += 1 - 2*int(keys[i]&1)
		}
		e := edge{m.point(uint32(key >> 32)), m.point(uint32(key) >> 1)}
		if surplus < 0 {
			e, surplus = edge{e.to, e.from}, -surplus
		}
		for range surplus {
			open = append(open, e)
		}
	}
	return open
}

// triangles returns those that cover some ground, once each and running anticlockwise. Corners in one
// place have one index.
func (m *Mesh) triangles() [][3]uint32 {
	first, firstAt := make([]uint32, len(m.Positions)), map[mgl32.Vec3]uint32{}
	for i, position := range m.Positions {
		index, met := firstAt[position]
		if !met {
			index, firstAt[position] = uint32(i), uint32(i)
		}
		first[i] = index
	}
	corners := first
	if len(m.Indices) > 0 {
		corners = make([]uint32, len(m.Indices))
		for i, index := range m.Indices {
			corners[i] = first[index]
		}
	}

	triangles := make([][3]uint32, 0, len(corners)/3)
	for t := range slices.Chunk(corners, 3) {
		slices.Sort(t)
		origin := m.point(t[0])
		switch area := m.point(t[1]).sub(origin).cross(m.point(t[2]).sub(origin)); {
		case area > 0:
			triangles = append(triangles, [3]uint32{t[0], t[1], t[2]})
		case area < 0:
			triangles = append(triangles, [3]uint32{t[0], t[2], t[1]})
		}
	}
	slices.SortFunc(triangles, func(a, b [3]uint32) int {
		return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]), cmp.Compare(a[2], b[2]))
	})
	return slices.Compact(triangles)
}
