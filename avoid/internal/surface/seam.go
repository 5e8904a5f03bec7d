package surface

// Two open sides are welded where they run against each other, close along the ground and in height.
// What is left of an open side is a wall.

import (
	"cmp"
	"slices"

	"seeway/avoid/internal/plane"
)

// seam is a stretch of an open side, by shares of its length.
type seam struct {
	first, last float32
	beyond      *Face
}

// join says that a part of a region leads to a part of another, or of the same.
type join struct {
	from, to int32
	region   *Region
}

// overlap returns the stretch of a side along which another runs against it.
func overlap(s, other *side, distance, height float32) (first, last float32, joins bool) {
	along := s.to.Sub(s.from.Vec)
	length := along.Len()
	// Since it runs against the side, the other's end comes first.
	begin, end := other.to.Sub(s.from.Vec), other.from.Sub(s.from.Vec)
	perLength := 1 / along.Dot(along)
	low, high := float32(begin.Dot(along)*perLength), float32(end.Dot(along)*perLength)
	first, last = max(low, 0), min(high, 1)
	if first >= last {
		return 0, 0, false
	}
	var rises [2]float32
	for i, share := range [...]float32{first, last} {
		there := other.to.Toward(other.from, (share-low)/(high-low))
		if plane.Abs(along.Cross(there.Sub(s.from.Vec))) > float32(distance*length) {
			return 0, 0, false
		}
		rises[i] = there.Up - s.from.Toward(s.to, share).Up
	}
	if min(rises[0], rises[1]) > height || max(rises[0], rises[1]) < -height {
		return 0, 0, false
	}
	// Beside a ramp, only the low end is joined.
	if perRise := (last - first) / (rises[1] - rises[0]); rises[0] != rises[1] {
		first += float32((plane.Clamp(rises[0], -height, height) - rises[0]) * perRise)
		last += float32((plane.Clamp(rises[1], -height, height) - rises[1]) * perRise)
	}
	// Sides that only touch at their ends may overlap a little, by rounding.
	return first, last, float32((last-first)*length) > min(distance, length/2, other.to.Sub(other.from.Vec).Len()/2)
}

// weld lays out a face's edges.
func (m *Mesh) weld(f *Face) {
	edges := m.edgeRoom[:0]
	for i := range f.sides {
		if s := &f.sides[i]; s.twin != nil {
			edges = append(edges, newEdge(s.from, s.to, s.normal(), s.twin))
		} else {
			edges = m.appendOpen(edges, f, s)
		}
	}
	gates := 0
	for i := range edges {
		if edges[i].beyond != nil {
			gates++
		}
	}
	f.edges, f.deadEnd, m.edgeRoom = append(f.edges[:0], edges...), gates <= 1, edges
}

func (m *Mesh) appendOpen(edges []edge, f *Face, s *side) []edge {
	own, seams := f.region, m.seamRoom[:0]
	bounds, slack := own.around(s), own.weldAt(s)
	m.eachRegionIn(bounds, func(r *Region) {
		distance := max(own.weldAt(s), r.weldDistance)
		r.openTree.Overlapping(bounds, func(leaf int) {
			if first, last, joins := overlap(s, r.open[leaf].side, distance, max(own.weldHeight, r.weldHeight)); joins && r.open[leaf].face != f {
				seams, slack = append(seams, seam{first, last, r.open[leaf].face}), max(slack, distance)
			}
		})
	})
	slices.SortFunc(seams, func(a, b seam) int {
		return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.last, b.last), compareFaces(a.beyond, b.beyond))
	})
	m.seamRoom = seams

	// A wall that would be shorter than the weld is a crack between two seams, and goes to one of them.
	crack, normal, covered := slack/s.to.Sub(s.from.Vec).Len(), s.normal(), float32(0)
	add := func(first, last float32, beyond *Face) {
		edges = append(edges, newEdge(s.from.Toward(s.to, first), s.from.Toward(s.to, last), normal, beyond))
	}
	for i, seam := range seams {
		if seam.first-covered > crack {
			add(covered, seam.first, nil)
		} else {
			seam.first = min(seam.first, covered)
		}
		if i == len(seams)-1 && 1-seam.last <= crack {
			seam.last = 1
		}
		add(seam.first, seam.last, seam.beyond)
		covered = max(covered, seam.last)
	}
	if covered < 1 {
		add(covered, 1, nil)
	}
	return edges
}

func compareFaces(a, b *Face) int {
	return cmp.Or(cmp.Compare(a.region.id, b.region.id), cmp.Compare(a.index, b.index))
}

// findJoins follows any weld of the region's faces.
func (r *Region) findJoins() {
	r.joins = r.joins[:0]
	for i, s := range r.open {
		for k := 0; k < len(s.face.edges) && (i == 0 || s.face != r.open[i-1].face); k++ {
			if beyond := s.face.edges[k].beyond; beyond != nil && (beyond.region != r || beyond.part != s.face.part) {
				r.joins = append(r.joins, join{s.face.part, beyond.part, beyond.region})
			}
		}
	}
	slices.SortFunc(r.joins, func(a, b join) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.region.id, b.region.id), cmp.Compare(a.to, b.to))
	})
	r.joins = slices.Compact(r.joins)
}
