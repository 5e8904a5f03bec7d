package model

// An instance dims sight once, however many of its faces a ray crosses. So glass is cut into panes,
// which become instances of their own. A closed body of glass is one pane. Of any other glass, a pane
// is the triangles that hang together and face along the same axis, so the walls of a booth are four.
// Two such that lie back to back are the two faces of one.

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/internal/disjoint"
)

const (
	thickest       = 0.1 // The two faces of a pane are at most this share of its side apart,
	facesAlike     = 0.1 // and their areas, as vectors, cancel to within this share.
	facesToCompare = 64  // Bounds the search for the other face.
)

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// areaVector is a triangle's normal, as long as its area.
func (s *sheet) areaVector(t []uint32) mgl64.Vec3 {
	a := widen(s.positions[t[0]])
	return widen(s.positions[t[1]]).Sub(a).Cross(widen(s.positions[t[2]]).Sub(a)).Mul(0.5)
}

// panes gives at most so many sheets.
func (s *sheet) panes(most int) []*sheet {
	corners := s.weld()
	bodies := connect(corners, len(s.positions), func(int) int { return 0 })
	open := openBodies(corners, bodies)
	panes := connect(corners, len(s.positions), func(t int) (axis int) {
		if open[bodies.Find(t)] {
			normal := s.areaVector(s.indices[3*t:])
			for i := range normal {
				// The margin keeps rounding from splitting a pane that stands at 45 degrees.
				if math.Abs(normal[i]) > 1.01*math.Abs(normal[axis]) {
					axis = i
				}
			}
		}
		return axis
	})
	s.pairFaces(panes)

	var groups [][]uint32
	numbers := map[int]int{}
	for t := range panes {
		if panes.Find(t) == t {
			if numbers[t] = len(numbers) % most; len(groups) < most {
				groups = append(groups, nil)
			}
		}
		to := &groups[numbers[panes.Find(t)]]
		*to = append(*to, s.indices[3*t:3*t+3]...)
	}
	sheets := make([]*sheet, len(groups))
	for i, indices := range groups {
		sheets[i] = s.subset(indices)
	}
	return sheets
}

// weld gives the indices with one vertex for all that coincide, since files repeat a vertex for each of its normals.
func (s *sheet) weld() []uint32 {
	type point struct {
		position mgl32.Vec3
		object   int32
	}
	first, corners := map[point]uint32{}, make([]uint32, len(s.indices))
	for i, index := range s.indices {
		p := point{s.positions[index], s.paints[index].object}
		if _, known := first[p]; !known {
			first[p] = index
		}
		corners[i] = first[p]
	}
	return corners
}

// connect joins the triangles that share a vertex and are of the same kind, from 0 to 2.
func connect(corners []uint32, vertices int, kindOf func(triangle int) int) disjoint.Sets[int] {
	triangles, users := disjoint.New[int](len(corners)/3), make([][3]int, vertices)
	for t := range triangles {
		kind := kindOf(t)
		for _, vertex := range corners[3*t : 3*t+3] {
			if user := users[vertex][kind]; user > 0 {
				triangles.Unite(t, user-1)
			}
			users[vertex][kind] = t + 1
		}
	}
	return triangles
}

// openBodies finds those with a rim: an edge that an odd number of triangles have. A triangle that
// is repeated for its back counts once.
func openBodies(corners []uint32, bodies disjoint.Sets[int]) map[int]bool {
	rim, seen := map[[2]uint32]int{}, map[[3]uint32]bool{}
	for t := range bodies {
		c := [3]uint32(corners[3*t:])
		if slices.Sort(c[:]); seen[c] || c[0] == c[1] || c[1] == c[2] {
			continue
		}
		seen[c] = true
		for _, edge := range [][2]uint32{{c[0], c[1]}, {c[1], c[2]}, {c[0], c[2]}} {
			if _, met := rim[edge]; met {
				delete(rim, edge)
			} else {
				rim[edge] = t
			}
		}
	}
	open := map[int]bool{}
	for _, t := range rim {
		open[bodies.Find(t)] = true
	}
	return open
}

// pairFaces joins the sets of triangles that lie back to back.
func (s *sheet) pairFaces(panes disjoint.Sets[int]) {
	type face struct {
		first          int
		area           float64
		vector, middle mgl64.Vec3
	}
	var faces []face
	numbers := map[int]int{}
	for t := range panes {
		if panes.Find(t) == t {
			numbers[t], faces = len(faces), append(faces, face{first: t})
		}
		f, vector := &faces[numbers[panes.Find(t)]], s.areaVector(s.indices[3*t:])
		f.area, f.vector = f.area+vector.Len(), f.vector.Add(vector)
		for _, vertex := range s.indices[3*t : 3*t+3] {
			f.middle = f.middle.Add(widen(s.positions[vertex]).Mul(vector.Len() / 3))
		}
	}
	for i := range faces {
		faces[i].middle = faces[i].middle.Mul(1 / max(faces[i].area, math.SmallestNonzeroFloat32))
	}
	// Rows of windows run along the axes, so few of them tie along a slanted line.
	slant := mgl64.Vec3{1, math.Phi, math.E}
	slices.SortStableFunc(faces, func(a, b face) int { return cmp.Compare(a.middle.Dot(slant), b.middle.Dot(slant)) })
	for i, a := range faces {
		for _, b := range faces[i+1 : min(i+1+facesToCompare, len(faces))] {
			if a.vector.Add(b.vector).Len() < facesAlike*a.vector.Len() && a.middle.Sub(b.middle).Len() <= thickest*math.Sqrt(a.area) &&
				s.paints[s.indices[3*a.first]].object == s.paints[s.indices[3*b.first]].object {
				panes.Unite(a.first, b.first)
			}
		}
	}
}
