package steer

import (
	"math/bits"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// Two discs cannot touch during a step if they close along the line between them by no more than
// their gap, and the same holds for a disc and a wall.

// contacts holds the contacts of a step.
type contacts struct {
	all   []kernel.Contact   // contactRoom for each body, so that no step allocates.
	found [][]kernel.Contact // The part of all that each turn filled.
	// nobody is the other side of a contact where that will not change its velocity. Its own is zero.
	nobody int32
}

func (c *contacts) reset(bodies, turns int) {
	c.all = space.Resize(c.all, bodies*contactRoom+turns*mostContacts+kernel.Lanes)
	c.found, c.nobody = space.Resize(c.found, turns), int32(bodies)
}

// room returns an empty list with the capacity for one turn's bodies.
func (c *contacts) room(first, end int) []kernel.Contact {
	start := first*contactRoom + first/turnSize*mostContacts
	return c.all[start : start : start+(end-first)*contactRoom+mostContacts]
}

// join returns all the turns' contacts, in whole blocks.
func (c *contacts) join() []kernel.Contact {
	list := c.all[:0]
	for _, found := range c.found {
		list = append(list, found...)
	}
	for len(list)%kernel.Lanes != 0 {
		list = append(list, kernel.Contact{A: c.nobody, B: c.nobody})
	}
	return list
}

// findContacts appends a batch's contacts, and leaves room for those of the agents that follow.
func (b *batch) findContacts(found []kernel.Contact, following int) []kernel.Contact {
	s := b.lanes
	b.admit(s.Outnumbered | s.Walled)
	for lanes := s.Touching &^ b.admitted; lanes != 0; lanes &= lanes - 1 {
		lane := bits.TrailingZeros32(lanes) & (kernel.Lanes - 1)
		for ranks := uint32(s.Contacts[lane]); ranks != 0; ranks &= ranks - 1 {
			found = found[:len(found)+1] // Filled in place, since a copy would wait for its parts.
			c, n := &found[len(found)-1], &s.Neighbors[bits.TrailingZeros32(ranks)&(kernel.Neighbors-1)]
			c.A, c.B, c.Limit, c.Slack = int32(b.first+lane), n.Index[lane], n.Limit[lane], n.Slack[lane]
			c.Toward.X, c.Toward.Y = n.Toward.X[lane], n.Toward.Y[lane]
		}
	}
	following += bits.OnesCount32(b.admitted)
	for lane := range each(b.admitted) {
		following--
		found = b.findContactsOf(&b.agents[lane], found, following)
	}
	return found
}

// findContactsOf appends an agent's contacts. Where more is in reach than there is room for, the
// agent slows until the rest is out of reach.
func (b *batch) findContactsOf(a *agent, found []kernel.Contact, following int) []kernel.Contact {
	velocity, travel, perStep := &b.velocities[a.index], b.lanes.Travel[a.lane()], 1/b.dt
	if a.role == fixed {
		*velocity = a.Velocity
		return found
	}
	if travel == 0 {
		return found
	}
	room := min(cap(found)-len(found)-following*leastContactRoom, mostContacts)
	touched := b.wallsOf(a, travel)
	safe := a.wallBound
	for i := range touched {
		wall := &touched[i]
		if wall.gap >= travel || room == kernel.Neighbors {
			safe, touched = wall.gap, touched[:i]
			break
		}
		slack := plane.Max(wall.gap+float32(wallSlack*wall.clearance), float32(grazing*travel))
		found = append(found, kernel.Contact{
			A: int32(a.index), B: b.contacts.nobody, Toward: wall.toward, Limit: plane.Max(wall.gap, 0) * perStep, Slack: slack * perStep,
		})
		room--
	}

	if b.lanes.Outnumbered&(1<<a.lane()) == 0 || a.piled || a.Seen == 0 {
		for rank := range each(uint32(b.lanes.Contacts[a.lane()])) {
			var n neighbor
			b.readNeighbor(&n, a, rank)
			found = b.appendPair(found, a, &n, travel)
		}
	} else {
		b.searchWidely(a, room, 2*travel)
		safe = plane.Min(safe, b.nearest.bound/2)
		for _, c := range b.nearest.kept {
			n := neighbor{Body: &b.bodies[c.index], index: c.index, offset: b.bodies[c.index].Position.Sub(a.Position)}
			n.measure(a.Body)
			found = b.appendPair(found, a, &n, travel)
		}
	}
	if safe < travel {
		*velocity = velocity.Scale(plane.Max(safe, 0) / travel)
	}
	*velocity = deflect(*velocity, touched, perStep)
	return found
}

// deflect turns a velocity out of the walls that rounding has carried an agent into.
func deflect(v plane.Vec, walls []nearWall, perStep float32) plane.Vec {
	for i := 0; i < len(walls) && walls[i].gap < 0; i++ {
		wall, speed := &walls[i], v.Len()
		if excess := v.Dot(wall.toward) - plane.Max(float32(wall.gap*perStep), float32(-wallDeflection*speed)); excess > 0 {
			v = v.Sub(wall.toward.Scale(excess)).Limit(speed)
		}
	}
	return v
}

// searchWidely leaves in b.nearest the agents within reach, for when they outnumber the neighbours.
func (b *batch) searchWidely(a *agent, most int, reach float32) {
	found, leavesLeft := &b.nearest, kernel.MaxLeaves
	found.reset(most, reach)
	scan := func(leaf int) float32 {
		for i := leaf * kernel.LeafSize; i < min((leaf+1)*kernel.LeafSize, len(b.bodies)); i++ {
			other := &b.bodies[i]
			radii := a.Radius + other.Radius
			gap := other.Position.Sub(a.Position).Len() - radii
			if gap < found.bound && i != a.index && a.avoids(other) && a.Span.Meets(other.Span) && !merged(gap, radii) {
				found.offer(candidate{other.ID, int32(i), gap})
			}
		}
		if leavesLeft--; leavesLeft <= 0 {
			return 0
		}
		return plane.Max(found.bound+a.Radius, 0)
	}
	own := a.index / kernel.LeafSize
	reach = scan(own)
	b.tree.Visit(a.Position, a.Span, reach, func(leaf int) float32 {
		if leaf != own {
			reach = scan(leaf)
		}
		return reach
	})
}

func (b *batch) appendPair(found []kernel.Contact, a *agent, n *neighbor, travel float32) []kernel.Contact {
	other := n.Body
	radii := a.Radius + other.Radius
	if merged(n.gap, radii) || n.gap >= 2*travel || a.scattersWith(other) {
		return found
	}
	c := kernel.Contact{A: int32(a.index), B: n.index, Toward: n.toward}
	c.Limit, c.Slack = b.lanes.Limits(n.gap, radii, travel)
	if !other.avoids(a.Body) {
		c.B = b.contacts.nobody
		if other.Driven { // Its velocity is known, so it may be followed closely.
			away := other.Velocity.Dot(n.toward)
			c.Limit, c.Slack = plane.Max(c.Limit+away, 0), plane.Max(c.Slack+away, float32(grazing*travel)/b.dt)
		}
	}
	return append(found, c)
}
