package surface

import "seeway/avoid/internal/plane"

// Farthest is the most that a coordinate of a region or a link may be, in metres. Other points are cut to a few times that.
const Farthest = 1e6

// filter says which faces count.
type filter struct {
	seen  uint64
	reach *Reach // Or nil.
}

// Nearest returns the nearest spot on the layers that are seen, in a straight line. There may be none.
func (m *Mesh) Nearest(p Point, seen uint64) (Spot, bool) { return m.nearest(p, filter{seen: seen}) }

// NearestIn returns the nearest spot within a reach.
func (m *Mesh) NearestIn(p Point, reach *Reach) Spot {
	spot, _ := m.nearest(p, filter{reach.Seen, reach})
	return spot
}

// nearest looks ever farther, since the trees are searched in no order, and most points are on a face.
func (m *Mesh) nearest(p Point, among filter) (spot Spot, found bool) {
	for reach := float32(1.0 / 16); !found && reach < 256*Farthest && m.layers&among.seen != 0; reach *= 8 {
		spot, found = m.nearestWithin(p, reach, among)
	}
	return spot, found
}

func (p Point) within(reach float32) plane.Span {
	reach += Tolerance(plane.Vec{X: p.Up})
	return plane.Span{Bottom: p.Up - reach, Top: p.Up + reach}
}

func (m *Mesh) nearestWithin(p Point, reach float32, among filter) (best Spot, found bool) {
	least, span, margin := float32(reach*reach), p.within(reach), Tolerance(p.Vec)
	// Every face that ties with the best has to be met, so that the order of meeting does not matter.
	bound := func() float32 { return float32(1.001*plane.Sqrt(least)) + margin }
	m.index.Visit(p.Vec, span, bound(), func(index int32) float32 {
		r := m.regions[index]
		if r.layers&among.seen == 0 {
			return bound()
		}
		r.faceTree.Visit(p.Vec, span, bound(), func(leaf int) float32 {
			if f := &r.faces[leaf]; among.reach == nil || among.reach.has(f) {
				at := f.nearest(p)
				if squared := at.squaredDistance(p); squared < least || squared == least && (best.Face == nil || compareFaces(f, best.Face) < 0) {
					best, least = Spot{at, f}, squared
				}
			}
			return bound()
		})
		return bound()
	})
	return best, best.Face != nil
}

func (f *Face) nearest(p Point) Point {
	if f.even {
		if foot := f.triangles[0].foot(p); f.holds(foot.Vec) {
			return foot
		}
		best := f.sides[0].from
		for i := range f.sides {
			best = nearer(p, best, nearestOnLine(p, f.sides[i].from, f.sides[i].to))
		}
		return best
	}
	best := f.sides[0].from
	for i := range f.triangles {
		t := &f.triangles[i]
		if foot := t.foot(p); t.depth(foot.Vec) >= 0 {
			best = nearer(p, best, foot)
			continue
		}
		for k, corner := range t.corners {
			best = nearer(p, best, nearestOnLine(p, corner, t.corners[(k+1)%3]))
		}
	}
	return best
}

func (f *Face) holds(p plane.Vec) bool {
	for i := range f.sides {
		if s := &f.sides[i]; s.to.Sub(s.from.Vec).Cross(p.Sub(s.from.Vec)) < 0 {
			return false
		}
	}
	return true
}

// foot is the nearest point of the triangle's plane.
func (t *triangle) foot(p Point) Point {
	at := p.Add(t.slope.Scale((p.Up - t.height(p.Vec)) / (1 + t.slope.Dot(t.slope))))
	return Point{at, t.height(at)}
}

func nearer(p, a, b Point) Point {
	if p.squaredDistance(b) < p.squaredDistance(a) {
		return b
	}
	return a
}

func nearestOnLine(p, from, to Point) Point {
	ahead := p.Sub(from.Vec).Dot(to.Sub(from.Vec)) + float32((p.Up-from.Up)*(to.Up-from.Up))
	return from.Toward(to, plane.Clamp(ahead/from.squaredDistance(to), 0, 1))
}
