// Package standin makes what adaptive eyes use in place of a body's triangles.
//
// To be seen, a body is a few hundred short lines on its surface, each with the area and the facing of
// the patch around it. Unlike a point, a line goes into cover by degrees, so the reading is steady
// (Jones and Perry, "Antialiasing with Line Samples", 2000). To hide others, it is some ellipsoids.
// Both follow the joints, so a pose costs a microsecond or two and no triangle is touched.
package standin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
)

// Lanes is the number of lines in a group, which are neighbours on the body.
const Lanes = 8

// MaxGroups is the most groups that a body has.
const MaxGroups = 32

// Row has a number for each line of a group.
type Row [Lanes]float32

// Vectors has a vector for each.
type Vectors [3]Row

// At returns one vector.
func (v *Vectors) At(lane int) mgl32.Vec3 { return mgl32.Vec3{v[0][lane], v[1][lane], v[2][lane]} }

// Set sets one vector.
func (v *Vectors) Set(lane int, to mgl32.Vec3) {
	v[0][lane], v[1][lane], v[2][lane] = to[0], to[1], to[2]
}

// Source is a mesh as it was made. Its heaviest weights stand first.
type Source struct {
	Positions []mgl32.Vec3
	Surface   *bvh.Surface
	Joints    [][4]uint16 // Nil if it is not skinned.
	Weights   [][4]float32
}

// Model stands in for some meshes that share a space, such as a character and its clothes.
// One goroutine uses it, but for PoseBlocker.
type Model struct {
	Parts []Part // One for each source.
	// Usable is false if the meshes are too sparse to be surveyed.
	Usable bool
	// Convex is true if they hide so little of themselves that their lines add up to the silhouette from any side.
	Convex bool
	Size   float32 // The root of the area that shows.
	Misfit float32 // How far the outline of the ellipsoids is from the true one, on average.

	blocker  Blocker
	bindings [MaxEllipsoids]binding
}

// Part is what shows of one of a model's meshes.
type Part struct {
	Source
	Area      float32
	MainJoint int // The one that moves the most of it, or below zero.

	surfels []surfel
	long    mgl32.Vec3 // The axis along which the model is longest.
	sag     float32    // How far from the surface a line may be.
	convex  bool
	lines   [MaxGroups + 1]*lineSet // By their number of groups, once they have been asked for.
}

const (
	// A survey aims at two surfels for each three triangles, within these. More place the lines more
	// evenly, and take longer.
	leastSurfels, mostSurfels = 4096, 8192

	// A convex model has at most this share of its silhouette in several layers, and at most this
	// error in its area.
	convexLayers, convexError = 0.1, 0.1
)

// New surveys some meshes. It takes about half of the time that building their trees did.
func New(sources []Source) *Model {
	m := &Model{Parts: make([]Part, len(sources))}
	triangles, box := 0, bvh.NoBox()
	for i := range sources {
		m.Parts[i].Source, triangles = sources[i], triangles+len(sources[i].Surface.Indices)/3
		box.Add(&sources[i].Surface.Box)
	}
	pictures := survey(m.Parts, &box, min(max(2*triangles/3, leastSurfels), mostSurfels))
	surfels, area := 0, float32(0)
	for i := range m.Parts {
		part := &m.Parts[i]
		surfels += len(part.surfels)
		area += part.Area
		part.long[longestAxis(box.Half())], part.MainJoint = 1, part.mainJoint()
	}
	m.Usable = surfels >= leastSurfels/4 && area > 0 && !math.IsInf(float64(area), 0)
	if m.Usable {
		m.Size, m.Convex = sqrt(area), m.isConvex(pictures)
		m.fitEllipsoids(pictures)
		for i := range m.Parts {
			m.Parts[i].sag, m.Parts[i].convex = mostSag*m.Size, m.Convex
		}
	}
	return m
}

func (p *Part) mainJoint() int {
	best, counts := int32(noJoint), map[int32]int{}
	for i := 0; i < len(p.surfels); i += 16 {
		joint := p.surfels[i].joint
		if counts[joint]++; counts[joint] > counts[best] {
			best = joint
		}
	}
	return int(best)
}

// isConvex compares each picture with what the surfels say of it.
func (m *Model) isConvex(pictures []picture) bool {
	var whole, layered, worst float32
	for i := range pictures {
		p, estimate := &pictures[i], float32(0)
		for part := range m.Parts {
			for k := range m.Parts[part].surfels {
				s := &m.Parts[part].surfels[k]
				estimate += s.area * abs(dot(&s.normal, &p.axes[2])) / 2
			}
		}
		whole, layered, worst = whole+p.area, layered+p.layeredArea, max(worst, abs(estimate-p.area))
	}
	return layered <= convexLayers*whole && worst <= convexError*whole/float32(len(pictures))
}

func longestAxis(size mgl32.Vec3) (longest int) {
	for axis := range size {
		if size[axis] > size[longest] {
			longest = axis
		}
	}
	return longest
}

func dot(a, b *mgl32.Vec3) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func abs(x float32) float32        { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func sqrt(x float32) float32       { return float32(math.Sqrt(float64(x))) }

// unit returns zero for zero. It works in double precision, where squares neither overflow nor vanish.
func unit(v mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return v
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}
