package surface

// Going from face to face, which is what keeps an agent on its own floor.

import (
	"slices"

	"seeway/avoid/internal/plane"
)

// Stop is where a straight walk ends.
type Stop struct {
	Face   *Face
	Share  float32   // Of the way; 1 if nothing stopped it.
	Normal plane.Vec // Of the wall that did, pointing out.
	Uneven bool      // It came to another cost.
}

// mostFacesAtAPoint ends a walk that rounding has sent round and round a corner.
const mostFacesAtAPoint = 64

// Walk goes straight from a point on the face, or near it, over the layers that are seen.
func (f *Face) Walk(from, to plane.Vec, seen uint64) Stop {
	stop, tolerance := Stop{Face: f}, Tolerance(from)
	var last *Face
	for stalled := 0; stalled < mostFacesAtAPoint; {
		share, exit := stop.Face.leave(from, to, tolerance)
		if exit == nil {
			stop.Share = 1
			break
		}
		if stalled++; share > stop.Share {
			stop.Share, stalled = share, 0
		}
		next := stop.Face.across(from.Add(to.Sub(from).Scale(share)), to, tolerance, seen, last)
		if stop.Normal = exit.normal; next == nil {
			break
		}
		last, stop.Face, stop.Uneven = stop.Face, next, stop.Uneven || next.cost != f.cost
	}
	return stop
}

// leave returns an edge whose line is the first that the walk crosses outward, or nil if it ends in the face.
func (f *Face) leave(from, to plane.Vec, tolerance float32) (share float32, exit *edge) {
	share = 1
	for i := range f.edges {
		e := &f.edges[i]
		if after := e.outside(to); after > tolerance {
			if before := e.outside(from); before < after && -before < float32(share*(after-before)) {
				share, exit = -before/(after-before), e
			}
		}
	}
	return plane.Clamp(share, 0, 0.999999), exit
}

// across returns the face that a walk goes on in, from where it leaves this one. At a corner that may lie across either side.
func (f *Face) across(at, to plane.Vec, tolerance float32, seen uint64, last *Face) (next *Face) {
	least := 2 * tolerance
	for i := range f.edges {
		if e := &f.edges[i]; e.opensTo(seen) && e.beyond != last && e.outside(to) > 0 {
			if miss := e.aside(at) + plane.Max(-e.outside(at), 0); miss < least {
				next, least = e.beyond, miss
			}
		}
	}
	return next
}

// A walk reaches a point only if it ends within this height of it, in about metres. Else that is on another floor.
const sameFloor = 1

// Sees walks to a point, and reports whether it gets there.
func (f *Face) Sees(from plane.Vec, to Point, seen uint64) (stop Stop, sees bool) {
	stop = f.Walk(from, to.Vec, seen)
	span, rise := stop.Face.span, sameFloor+stop.Face.region.weldHeight
	return stop, stop.Share == 1 && to.Up > span.Bottom-rise && to.Up < span.Top+rise && plane.Abs(stop.Face.Height(to.Vec)-to.Up) < rise
}

// The most that Borders looks at and returns. A step that would pass a wall beyond them is cut short by its Walk.
const (
	mostFacesNear = 48
	MostBorders   = 16
)

// Borders appends the nearest walls within a reach of a point on the face, as far as it is open to there. Each has the ground on its left.
func (f *Face) Borders(borders []plane.Segment, at plane.Vec, reach float32, seen uint64) []plane.Segment {
	var room [mostFacesNear]*Face
	var distances [MostBorders]float32
	faces, first, farthest := append(room[:0], f), len(borders), float32(reach*reach)
	for next := 0; next < len(faces); next++ {
		face := faces[next]
		for i := range face.edges {
			e := &face.edges[i]
			outside := e.outside(at)
			if outside < -reach {
				continue
			}
			aside := e.aside(at)
			switch squared := float32(outside*outside) + float32(aside*aside); {
			case squared >= farthest:
			case e.opensTo(seen):
				if len(faces) < mostFacesNear && !slices.Contains(faces, e.beyond) {
					faces = append(faces, e.beyond)
				}
			case e.beyond != nil && face.opensAt(e.middle().Vec, seen):
			case len(borders)-first < MostBorders:
				distances[len(borders)-first] = squared
				borders = append(borders, plane.Segment{From: e.from, To: e.to})
			default:
				if worst := slices.Index(distances[:], slices.Max(distances[:])); squared < distances[worst] {
					borders[first+worst], distances[worst] = plane.Segment{From: e.from, To: e.to}, squared
				}
			}
		}
	}
	return borders
}

// opensAt is for a seam to a region that is ignored, where another region may lie too.
func (f *Face) opensAt(p plane.Vec, seen uint64) bool {
	for i := range f.edges {
		if e := &f.edges[i]; e.opensTo(seen) && e.aside(p) == 0 && e.outside(p) > -Tolerance(p) {
			return true
		}
	}
	return false
}

// IsNear reports whether a point is within a distance of the face, seen from above.
func (f *Face) IsNear(p plane.Vec, distance float32) bool {
	distance += f.region.weldDistance
	for i := range f.edges {
		if f.edges[i].outside(p) > distance {
			return false
		}
	}
	return true
}
