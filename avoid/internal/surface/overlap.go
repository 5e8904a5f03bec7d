package surface

// Recast's detail meshes now and then have a triangle that lies on top of others. It would be an island
// in open ground, or take the place of a true neighbour, so it is left out.

import (
	"slices"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// sameSheet is the share of the weld height within which one triangle lies on another. More would take a low step for the floor.
const sameSheet = 0.2

// probes are the points of a triangle that others must cover, as shares of its second and third corners.
var probes = [...][2]float32{
	{0.33, 0.34}, {0.02, 0.02}, {0.96, 0.02}, {0.02, 0.96}, {0.49, 0.02}, {0.02, 0.49}, {0.49, 0.49}, {0.17, 0.17}, {0.66, 0.17}, {0.17, 0.66},
}

// withoutCovered returns the region's triangles but for those on top of others, or nil if there are none such.
func (r *Region) withoutCovered() (rest [][3]Point) {
	dropped := map[*triangle]bool{}
	for i, s := range r.open {
		for k := 0; k < len(s.face.triangles) && (i == 0 || s.face != r.open[i-1].face); k++ {
			t := &s.face.triangles[k]
			if !slices.ContainsFunc(probes[:], func(shares [2]float32) bool { return !r.covers(t.at(shares), s.face, dropped) }) {
				dropped[t] = true
			}
		}
	}
	for i := 0; i < len(r.faces) && len(dropped) > 0; i++ {
		for k := range r.faces[i].triangles {
			if t := &r.faces[i].triangles[k]; !dropped[t] {
				rest = append(rest, t.corners)
			}
		}
	}
	return rest
}

// covers reports whether a point lies on a triangle of some other face.
func (r *Region) covers(p Point, own *Face, dropped map[*triangle]bool) (found bool) {
	height := float32(sameSheet * r.weldHeight)
	r.faceTree.Overlapping(space.Bounds{Box: plane.Around(p.Vec, 0), Span: p.within(height)}, func(leaf int) {
		f := &r.faces[leaf]
		for k := 0; k < len(f.triangles) && f != own && !found; k++ {
			t := &f.triangles[k]
			found = t.depth(p.Vec) >= 0 && plane.Abs(t.height(p.Vec)-p.Up) <= height && !dropped[t]
		}
	})
	return found
}

func (t *triangle) at(shares [2]float32) Point {
	return t.corners[0].Toward(t.corners[1], shares[0]/(1-shares[1])).Toward(t.corners[2], shares[1])
}
