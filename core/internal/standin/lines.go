package standin

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// Surfels that face opposite ways count as twice this share of a patch's side apart. More keeps a
	// patch flatter, and less rounder.
	turnInSides = 0.5
	// The ends of a line face within this cosine of its patch, so that it stays near the surface.
	flatEnough = 0.75
	// A convex model has no limbs to keep apart, so it is cut more by facing: this is that share of its size.
	convexTurn = 0.15
	// A line spans its patch across the model's length, and at least this share of it along that. Cover is
	// mostly along or across a body, and an edge that is parallel to a line takes all of it at once.
	leastLean = 0.4
	// It is shortened by this share, so many times at most, until it is within this share of the model's size
	// from the surface, and its ends have all but this much of the weights of its middle.
	shortening, shortenings = 0.75, 6
	mostSag                 = 0.008
	mostWeightApart         = 0.15
)

// Lines is a group of lines.
type Lines struct {
	Start, End Vectors
	Area       Vectors // The normal of each line's patch, as long as its area.
}

// RestLines is a group of lines, and the joints that move them.
type RestLines struct {
	Lines
	joints  [4][Lanes]uint32
	weights [4]Row
	loose   Row // The weight that no joint has.
}

type lineSet struct {
	groups  []RestLines
	anchors [][3]anchor // Of each line's start, end and middle.
}

// MostGroups is how many groups the part has enough surfels for.
func (p *Part) MostGroups() int {
	const leastSurfelsForALine = 2
	return min(max(len(p.surfels)/(leastSurfelsForALine*Lanes), min(len(p.surfels), 1)), MaxGroups)
}

// Lines returns from 1 to MostGroups groups. deformed is the mesh's positions, or nil if they are as it was made.
func (p *Part) Lines(groups int, deformed []mgl32.Vec3) []RestLines {
	if p.lines[groups] == nil {
		p.lines[groups] = p.drawLines(groups)
	}
	set := p.lines[groups]
	if deformed == nil {
		return set.groups
	}
	moved := slices.Clone(set.groups)
	for i, at := range set.anchors {
		g, lane := &moved[i/Lanes], i%Lanes
		g.Start.Set(lane, p.point(at[0], deformed))
		g.End.Set(lane, p.point(at[1], deformed))
		// The patch turns and grows as the triangle in its middle does.
		area, before := g.Area.At(lane), p.facet(at[2], p.Positions)
		share := float32(math.Copysign(float64(area.Len()/before.Len()), float64(area.Dot(before))))
		g.Area.Set(lane, area.Add(p.facet(at[2], deformed).Sub(before).Mul(share)))
	}
	return moved
}

// Drift is how far deformed positions have taken the part from where it was made, as a root mean square.
func (p *Part) Drift(deformed []mgl32.Vec3) float32 {
	const enough = 64
	var sum, n float32
	for i := 0; i < len(p.surfels); i, n = i+1+len(p.surfels)/enough, n+1 {
		sum += p.point(p.surfels[i].anchor, deformed).Sub(p.surfels[i].position).LenSqr()
	}
	return sqrt(sum / max(n, 1))
}

// line is the patch of one, and its anchors.
type line struct {
	patch
	start, end, middle anchor
}

func (p *Part) drawLines(groups int) *lineSet {
	count := min(groups*Lanes, len(p.surfels))
	turn := turnInSides * sqrt(p.Area/float32(count))
	if p.convex {
		turn = convexTurn * sqrt(p.Area)
	}
	// Surfels stand for the lines, to put those in an order in which each group lies together.
	lines, order := make([]line, 0, count), make([]surfel, 0, count)
	// A copy is clustered, so that the lines do not depend on which were asked for before.
	cluster(slices.Clone(p.surfels), count, turn, func(surfels []surfel) {
		lines = append(lines, p.lineAcross(surfels, len(lines)))
		order = append(order, surfel{position: lines[len(lines)-1].center, joint: int32(len(order))})
	})
	sortByPlace(order)

	set := &lineSet{groups: make([]RestLines, groups)}
	for i := range groups * Lanes {
		l, g, lane := &lines[order[min(i, count-1)].joint], &set.groups[i/Lanes], i%Lanes
		g.Start.Set(lane, p.point(l.start, p.Positions))
		g.End.Set(lane, p.point(l.end, p.Positions))
		p.bindLine(g, lane, l.middle)
		if i < count { // Lanes that stay unused repeat the last line, with no area.
			g.Area.Set(lane, unit(l.normal).Mul(l.area))
		}
		set.anchors = append(set.anchors, [3]anchor{l.start, l.end, l.middle})
	}
	return set
}

// lineAcross lays a line over a patch.
func (p *Part) lineAcross(surfels []surfel, number int) line {
	whole := newPatch(surfels)
	normal := unit(whole.normal)
	faces := func(s *surfel) bool { return dot(&s.normal, &normal) >= flatEnough }
	if !slices.ContainsFunc(surfels, func(s surfel) bool { return faces(&s) }) {
		normal = surfels[0].normal
	}
	middle := nearest(surfels, whole.center, faces)

	across := normal.Cross(p.long)
	if across.LenSqr() < 0.1 {
		across = normal.Cross(mgl32.Vec3{p.long[2], p.long[0], p.long[1]})
	}
	across = unit(across)
	along := across.Cross(normal)
	var spread [2]float32
	for i := range surfels {
		offset := surfels[i].position.Sub(whole.center)
		x, y := dot(&offset, &across), dot(&offset, &along)
		spread[0], spread[1] = spread[0]+x*x/float32(len(surfels)), spread[1]+y*y/float32(len(surfels))
	}
	// It spans the patch one way, and a part of it the other, which the golden ratio deals out evenly.
	_, share := math.Modf(float64(number) * math.Phi)
	lean := float32(leastLean+share*(1-leastLean)) * float32(1-number%2*2)
	reach := across.Mul(sqrt(3 * spread[0])).Add(along.Mul(lean * sqrt(3*spread[1])))

	var room [12]influence
	own, center := p.influences(room[:0], middle.anchor), whole.center
	for try := range shortenings {
		from, to := center.Sub(reach), center.Add(reach)
		start, end := p.toward(nearest(surfels, from, faces).anchor, from), p.toward(nearest(surfels, to, faces).anchor, to)
		if p.movesWith(own, start) && p.movesWith(own, end) && p.hugs(surfels, p.point(start, p.Positions), p.point(end, p.Positions)) {
			return line{whole, start, end, middle.anchor}
		}
		if reach = reach.Mul(shortening); try == 1 { // The middle of the patch may be in a gap.
			center = middle.position
		}
	}
	return line{whole, middle.anchor, middle.anchor, middle.anchor}
}

// toward moves an anchor as near to a point as its triangle allows, unless a mask may have a hole there.
func (p *Part) toward(at anchor, to mgl32.Vec3) anchor {
	corners := p.corners(at)
	first, way := p.Positions[corners[0]], to.Sub(p.point(at, p.Positions))
	a, b, normal := p.Positions[corners[1]].Sub(first), p.Positions[corners[2]].Sub(first), p.facet(at, p.Positions)
	normal = unit(normal).Mul(1 / normal.Len())
	u, v, share := way.Cross(b).Dot(normal), a.Cross(way).Dot(normal), float32(1)
	for _, side := range [3][2]float32{{at.u, -u}, {at.v, -v}, {1 - at.u - at.v, u + v}} {
		if room, step := max(side[0], 0), side[1]; step > room {
			share = min(share, room/step)
		}
	}
	moved := anchor{at.triangle, at.u + share*u, at.v + share*v}
	if !(abs(moved.u)+abs(moved.v) < 2) || p.Surface.Cutout != nil && !p.Surface.SolidAt(moved.triangle, moved.u, moved.v) {
		return at
	}
	return moved
}

// hugs reports whether the line between two points stays near the surface.
func (p *Part) hugs(surfels []surfel, start, end mgl32.Vec3) bool {
	for _, share := range [...]float32{0.3, 0.5, 0.7} {
		at := start.Add(end.Sub(start).Mul(share))
		s := nearest(surfels, at, func(*surfel) bool { return true })
		offset, spacing := at.Sub(s.position), sqrt(s.area)
		if abs(dot(&offset, &s.normal)) > p.sag || offset.Len() > p.sag+spacing {
			return false
		}
	}
	return true
}

// nearest needs a surfel that is wanted.
func nearest(surfels []surfel, to mgl32.Vec3, wanted func(*surfel) bool) (best *surfel) {
	var least float32
	for i := range surfels {
		s := &surfels[i]
		x, y, z := s.position[0]-to[0], s.position[1]-to[1], s.position[2]-to[2]
		if square := x*x + y*y + z*z; (best == nil || square < least) && wanted(s) {
			best, least = s, square
		}
	}
	return best
}

type influence struct {
	joint  uint16
	weight float32
}

// influences appends the joints that move an anchor, the heaviest first.
func (p *Part) influences(to []influence, at anchor) []influence {
	for c, share := range [3]float32{1 - at.u - at.v, at.u, at.v} {
		index := p.corners(at)[c]
		for k := 0; p.Joints != nil && k < 4 && p.Weights[index][k] > 0; k++ {
			one := influence{p.Joints[index][k], share * p.Weights[index][k]}
			if i := slices.IndexFunc(to, func(other influence) bool { return other.joint == one.joint }); i >= 0 {
				to[i].weight += one.weight
			} else {
				to = append(to, one)
			}
		}
	}
	slices.SortStableFunc(to, func(a, b influence) int { return cmp.Compare(b.weight, a.weight) })
	return to
}

// movesWith reports whether an anchor has about some influences. Two limbs may lie side by side at rest, and part in a pose.
func (p *Part) movesWith(influences []influence, at anchor) bool {
	var room [12]influence
	var apart float32
	for _, one := range p.influences(room[:0], at) {
		if i := slices.IndexFunc(influences, func(other influence) bool { return other.joint == one.joint }); i >= 0 {
			one.weight -= influences[i].weight
		}
		apart += max(one.weight, 0)
	}
	return apart <= mostWeightApart
}

// bindLine gives a line the four joints that move an anchor most.
func (p *Part) bindLine(g *RestLines, lane int, at anchor) {
	var room [12]influence
	var all, kept float32
	influences := p.influences(room[:0], at)
	for k, one := range influences {
		if all += one.weight; k < 4 {
			kept += one.weight
		}
	}
	for k := range 4 {
		g.joints[k][lane] = 0
		g.weights[k][lane] = 0
		if k < len(influences) && kept > 0 {
			g.joints[k][lane] = uint32(influences[k].joint)
			g.weights[k][lane] = influences[k].weight * all / kept
		}
	}
	g.loose[lane] = 1 - all
}
