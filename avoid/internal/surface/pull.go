package surface

// A way through gates is pulled taut by the funnel algorithm, in the simple form of Mikko Mononen. Links, and
// gates where the cost changes, cut it into stretches that are pulled one by one.

import (
	"slices"

	"seeway/avoid/internal/plane"
)

// Corner is a point of a path. A path lists them from its end back, so that those which are passed drop off.
type Corner struct {
	Point
	Rest float32 // The length of the path from here on, seen from above but for links.
	Room float32 // How far it may be given a berth. Above zero the path turns left round it, and at zero it is no wall's.
	Link bool    // The way to the next corner is a link.
}

// RestBy is what its Rest would be, with that corner as the next.
func (c *Corner) RestBy(next *Corner) float32 {
	if c.Link {
		return next.Rest + next.Distance(c.Point)
	}
	return next.Rest + next.Sub(c.Vec).Len()
}

// step is a gate or a bridge of a way.
type step struct {
	left, right Point
	cost        float32 // After it.
	link        bool    // It leads from left to right.
	cuts        bool
	crossing    Point // If it cuts a stretch, and is no link.
}

func (n *node) step(cost float32, backward bool) step {
	if n.bridge != nil {
		return step{left: n.bridge.from.Point, right: n.bridge.to.Point, cost: cost, link: true}
	}
	left, right := Point{n.edge.to, n.edge.toUp}, Point{n.edge.from, n.edge.fromUp}
	if backward {
		left, right = right, left
	}
	return step{left: left, right: right, cost: cost}
}

func (s *step) gate() gate { return gate{s.left.Vec, s.right.Vec} }

type puller struct {
	steps   []step
	forward []Corner
	cuts    []int // For each step that cuts, the index in forward of where the stretch before it ends.
}

// relaxations is how often the crossings between costs are moved. Each time makes the path cheaper.
const relaxations = 6

func (p *puller) pull(corners []Corner, from Spot, to Point) []Corner {
	cost, bends := from.Face.cost, false
	for i := range p.steps {
		s := &p.steps[i]
		if s.cuts = s.link || s.cost != cost; s.cuts && !s.link {
			s.crossing, bends = s.right.Toward(s.left, s.gate().nearest(to.Vec)), true
		}
		cost = s.cost
	}
	p.pullStretches(from.Point, to)
	for i := 0; bends && i < relaxations; i++ {
		p.relax(from.Face.cost)
		p.pullStretches(from.Point, to)
	}

	path := tidy(p.forward)[1:]
	for i := len(path) - 2; i >= 0; i-- {
		path[i].Rest = path[i].RestBy(&path[i+1])
	}
	slices.Reverse(path)
	return append(corners, path...)
}

// tidy leaves out the corners at which the path goes straight on, or that lie on the next.
// It gives no berth to one that the path bends away from.
func tidy(path []Corner) []Corner {
	kept := path[:1]
	for i := 1; i < len(path); i++ {
		c, last := path[i], kept[len(kept)-1]
		if i+1 < len(path) && !c.Link && !last.Link {
			onward := path[i+1].Sub(c.Vec)
			if onward.Len() <= Tolerance(c.Vec) {
				if i+2 < len(path) && !path[i+1].Link && path[i+1].Room == 0 {
					path[i+1].Room = c.Room
				}
				continue
			}
			in := c.Sub(last.Vec)
			if plane.Abs(in.Cross(onward)) < float32(straight*in.Dot(onward)) {
				continue
			}
			if float32(c.Room*in.Cross(onward)) < 0 && in.Dot(onward) > 0 {
				c.Room = 0
			}
		}
		kept = append(kept, c)
	}
	return kept
}

func (p *puller) pullStretches(from, to Point) {
	p.forward, p.cuts = append(p.forward[:0], Corner{Point: from}), p.cuts[:0]
	first := 0
	for i := range p.steps {
		switch s := &p.steps[i]; {
		case !s.cuts:
			continue
		case s.link:
			p.pullStretch(p.steps[first:i], Corner{Point: s.left, Link: true})
			p.forward = append(p.forward, Corner{Point: s.right})
		default:
			end := Corner{Point: s.crossing}
			if width := s.left.Sub(s.right.Vec).Len(); s.crossing == s.left {
				end.Room = width / 2
			} else if s.crossing == s.right {
				end.Room = -width / 2
			}
			p.pullStretch(p.steps[first:i], end)
			p.cuts = append(p.cuts, len(p.forward)-1)
		}
		first = i + 1
	}
	p.pullStretch(p.steps[first:], Corner{Point: to})
}

func (p *puller) relax(cost float32) {
	cuts := p.cuts
	for i := range p.steps {
		s := &p.steps[i]
		if s.cuts && !s.link {
			at := cuts[0]
			s.crossing = s.right.Toward(s.left, s.gate().refract(p.forward[at-1].Vec, p.forward[at+1].Vec, cost, s.cost))
			p.forward[at].Point, cuts = s.crossing, cuts[1:]
		}
		cost = s.cost
	}
}

// pullStretch goes on from the last corner.
func (p *puller) pullStretch(steps []step, end Corner) {
	apex := p.forward[len(p.forward)-1].Vec
	tolerance := Tolerance(apex)
	for {
		// A gate that the apex is on, or beyond, would look as if it were closed.
		for len(steps) > 0 && steps[0].isPassed(apex, tolerance) {
			steps = steps[1:]
		}
		at, left := bend(steps, apex, end.Vec)
		if at == none {
			break
		}
		corner := Corner{Point: steps[at].right, Room: -steps[at].left.Sub(steps[at].right.Vec).Len() / 2}
		if left {
			corner = Corner{Point: steps[at].left, Room: -corner.Room}
		}
		if apex, steps = corner.Vec, steps[at+1:]; apex.Sub(end.Vec).Len() > tolerance {
			p.forward = append(p.forward, corner)
		}
	}
	p.forward = append(p.forward, end)
}

func (s *step) isPassed(p plane.Vec, tolerance float32) bool {
	along, from := s.left.Sub(s.right.Vec), p.Sub(s.right.Vec)
	margin, ahead := float32(tolerance*along.Len()), from.Dot(along)
	return along.Cross(from) < margin && ahead > -margin && ahead < along.Dot(along)+margin
}

// bend returns the step at whose left or right end the way from an apex first bends, or none.
func bend(steps []step, apex, end plane.Vec) (at int, left bool) {
	if len(steps) == 0 {
		return none, false
	}
	leftAt, rightAt, leftRay, rightRay := 0, 0, steps[0].left.Sub(apex), steps[0].right.Sub(apex)
	// A gate that is seen edge on, along a wall, is entered round its nearer end.
	if flat := rightRay.Cross(leftRay) <= float32(straight*leftRay.Dot(rightRay)); flat && leftRay.Dot(rightRay) > 0 {
		return 0, leftRay.Dot(leftRay) < rightRay.Dot(rightRay)
	}
	for i := 1; i <= len(steps); i++ {
		toLeft, toRight := end.Sub(apex), end.Sub(apex)
		if i < len(steps) {
			toLeft, toRight = steps[i].left.Sub(apex), steps[i].right.Sub(apex)
		}
		leftIn, rightIn := leftRay.Cross(toLeft) <= 0, rightRay.Cross(toRight) >= 0
		switch {
		case !leftIn && leftRay.Cross(toRight) >= 0:
			return leftAt, true
		case !rightIn && rightRay.Cross(toLeft) <= 0:
			return rightAt, false
		}
		if leftIn {
			leftAt, leftRay = i, toLeft
		}
		if rightIn {
			rightAt, rightRay = i, toRight
		}
	}
	return none, false
}
