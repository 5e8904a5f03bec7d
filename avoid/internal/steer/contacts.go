package steer

import (
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// Two discs cannot touch during a step if they close along the line between them by no more than
// their gap, and the same holds for a disc and a wall. Sweeps over these limits first let agents
// slide along each other, and then scale down whoever still breaks one. Neither adds speed, so
// all pairs that could touch are known beforehand.

// contact is a limit on how fast body a may approach body b or a wall.
type contact struct {
	a, b   int32 // b is one of the constants below where the other side will not change its velocity.
	toward plane.Vec
	limit  float32 // The closing speed at which they would just touch.
	slack  float32 // The same for the overlap that is tolerated. It is never negative.
}

const (
	againstWall  = -1
	againstAgent = -2
)

// contacts holds the contacts of a step.
type contacts struct {
	all   []contact   // contactRoom for each body, so that no step allocates.
	found [][]contact // The part of all that each turn filled.
}

func (c *contacts) reset(bodies, turns int) {
	c.all, c.found = space.Resize(c.all, bodies*contactRoom+turns*mostContacts), space.Resize(c.found, turns)
}

// room returns an empty list with the capacity for one turn's bodies.
func (c *contacts) room(first, end int) []contact {
	start := first*contactRoom + first/turnSize*mostContacts
	return c.all[start : start : start+(end-first)*contactRoom+mostContacts]
}

// findContacts appends an agent's contacts, and leaves room for those of the agents that follow.
// Where more is in reach than there is room for, the agent slows until the rest is out of reach.
func (b *batch) findContacts(a *agent, found []contact, following int) []contact {
	velocity, travel, perStep := &b.velocities[a.index], b.lanes.Travel[a.lane()], b.perStep
	if a.role == fixed {
		*velocity = a.Velocity
		return found
	}
	if *velocity = b.lanes.Next.At(a.lane()); travel == 0 {
		return found
	}
	room := min(cap(found)-len(found)-following*leastContactRoom, mostContacts)
	safe := a.wallBound
	for i := range a.walls {
		wall := &a.walls[i]
		if wall.gap >= travel || room == kernel.Neighbors {
			safe = wall.gap
			break
		}
		slack := plane.Max(wall.gap+float32(wallSlack*wall.clearance), float32(grazing*travel))
		found = append(found, contact{int32(a.index), againstWall, wall.toward, wall.gap * perStep, slack * perStep})
		room--
	}

	// Each looks twice as far as it goes, so that at least the faster of a pair lists it.
	if 2*travel <= a.unlisted || a.piled || a.Seen == 0 {
		for set := b.lanes.Contacts[a.lane()]; set != 0; set &= set - 1 {
			var n neighbor
			b.readNeighbor(&n, a, set)
			found = b.appendPair(found, a, &n, travel)
		}
	} else {
		b.searchWidely(a, room, 2*travel)
		safe = plane.Min(safe, a.nearest.bound/2)
		for _, c := range a.nearest.kept {
			n := neighbor{index: c.index, offset: b.bodies[c.index].Position.Sub(a.Position)}
			n.measure(a.Body, &b.bodies[c.index])
			found = b.appendPair(found, a, &n, travel)
		}
	}
	if safe < travel {
		*velocity = velocity.Scale(plane.Max(safe, 0) / travel)
	}
	return found
}

// searchWidely leaves in a.nearest the agents within reach, for when they outnumber the neighbours.
func (b *batch) searchWidely(a *agent, most int, reach float32) {
	found, leavesLeft := &a.nearest, kernel.MaxLeaves
	found.reset(most, reach)
	scan := func(leaf int) float32 {
		for i := leaf * kernel.LeafSize; i < min((leaf+1)*kernel.LeafSize, len(b.bodies)); i++ {
			other := &b.bodies[i]
			radii := a.Radius + other.Radius
			gap := other.Position.Sub(a.Position).Len() - radii
			if gap < found.bound && i != a.index && a.avoids(other) && a.Span.meets(other.Span) && !merged(gap, radii) {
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
	b.tree.Visit(a.Position, reach, func(leaf int) float32 {
		if leaf != own {
			reach = scan(leaf)
		}
		return reach
	})
}

func (b *batch) appendPair(found []contact, a *agent, n *neighbor, travel float32) []contact {
	other := &b.bodies[n.index]
	radii := a.Radius + other.Radius
	if merged(n.gap, radii) || n.gap >= 2*travel || a.scattersWith(other) {
		return found
	}
	perStep := b.perStep
	c := contact{
		a: int32(a.index), b: n.index, toward: n.toward,
		limit: float32(plane.Max(n.gap, 0) * perStep),
		slack: float32(plane.Max(n.gap+float32(contactOverlap*radii), float32(grazing*travel)) * perStep),
	}
	if !other.avoids(a.Body) {
		c.b = againstAgent
		if other.Driven { // Its velocity is known, so it may be followed closely.
			away := other.Velocity.Dot(n.toward)
			c.limit, c.slack = plane.Max(c.limit+away, 0), plane.Max(c.slack+away, float32(grazing*travel)*perStep)
		}
	}
	return append(found, c)
}

// resolve changes the velocities until every contact holds.
func (c *contacts) resolve(bodies []Body, velocities []plane.Vec, dt float32) {
	list := c.gather(velocities)
	for i := range list {
		if k := &list[i]; k.b >= 0 && k.limit > 0 && (bodies[k.a].strides || bodies[k.b].strides) {
			k.tilt(&bodies[k.a], &bodies[k.b], velocities[k.a].Sub(velocities[k.b]), dt)
		}
	}
	for range slidingSweeps {
		if !slide(list, velocities) {
			return
		}
	}
	for sweep := range brakingSweeps {
		if !brake(list, velocities, sweep%2 == 1, false) {
			return
		}
	}
	brake(list, velocities, false, true)
}

// gather joins the turns' lists, without the pairs that are too slow to meet. On the way it
// turns agents out of the walls that rounding has carried them into.
func (c *contacts) gather(velocities []plane.Vec) []contact {
	list := c.all[:0]
	for _, found := range c.found {
		for _, k := range found {
			v := &velocities[k.a]
			if k.b >= 0 {
				own, other := v.Len(), velocities[k.b].Len()
				if own+other <= k.limit {
					continue
				}
			} else if k.limit < 0 {
				speed := v.Len()
				if excess := v.Dot(k.toward) - plane.Max(k.limit, -wallDeflection*speed); excess > 0 {
					*v = v.Sub(k.toward.Scale(excess)).Limit(speed)
				}
				k.limit = 0
			}
			list = append(list, k)
		}
	}
	return list
}

// tilt turns a contact toward where two who are apart will come closest, if it would slow them.
// Any line that parts their discs keeps them apart, and the one square to their centres would
// brake a pair that passes cleanly in one long step.
func (k *contact) tilt(a, b *Body, closing plane.Vec, dt float32) {
	if closing.Dot(k.toward) <= k.limit {
		return
	}
	offset, radii := b.Position.Sub(a.Position), a.Radius+b.Radius
	closest := offset.Sub(closing.Scale(plane.Min(offset.Dot(closing)/closing.Dot(closing), dt)))
	distance := closest.Len()
	if !(distance > radii*coincident) {
		return
	}
	toward := closest.Scale(1 / distance)
	if toward.Dot(offset) < radii { // That line cuts the discs, so take the tangent on its side.
		cosine := plane.Min(radii/offset.Len(), 1)
		across := k.toward.Right().Scale(plane.Sqrt(1 - float32(cosine*cosine)))
		if toward.Dot(across) < 0 {
			across = across.Scale(-1)
		}
		toward = k.toward.Scale(cosine).Add(across)
	}
	gap := plane.Max(toward.Dot(offset)-radii, 0)
	k.toward, k.limit, k.slack = toward, gap/dt, (gap+float32(contactOverlap*radii))/dt
}

// approaches returns how fast each side of the contact moves toward the other.
func (k *contact) approaches(velocities []plane.Vec) (a, b float32) {
	if k.b >= 0 {
		b = -velocities[k.b].Dot(k.toward)
	}
	return velocities[k.a].Dot(k.toward), b
}

// slide takes each contact's excess from whoever walks into the other, along the line between them.
// It reports whether it changed anything.
func slide(list []contact, velocities []plane.Vec) (changed bool) {
	for i := range list {
		k := &list[i]
		a, b := k.approaches(velocities)
		excess := a + b - k.limit
		if excess <= float32(slideTolerance*(k.slack-k.limit)) || excess <= 0 {
			continue
		}
		a, b = plane.Max(a, 0), plane.Max(b, 0)
		share := float32(rebound*excess) / (a + b)
		velocities[k.a] = velocities[k.a].Sub(k.toward.Scale(float32(a * share)))
		if b > 0 {
			velocities[k.b] = velocities[k.b].Add(k.toward.Scale(float32(b * share)))
		}
		changed = true
	}
	return changed
}

// brake scales down whoever would pass a contact's slack, and reports whether it changed anything.
// That can break the contact of one who follows. If final, nobody counts on another moving away,
// so that one sweep leaves all of them holding.
func brake(list []contact, velocities []plane.Vec, backward, final bool) (changed bool) {
	for i := range list {
		if backward {
			i = len(list) - 1 - i
		}
		k := &list[i]
		a, b := k.approaches(velocities)
		if a+b <= k.slack && !final {
			continue
		}
		closing, allowed := plane.Max(a, 0)+plane.Max(b, 0), k.slack
		if !final {
			allowed -= plane.Min(a, 0) + plane.Min(b, 0)
		}
		if closing <= allowed {
			continue
		}
		scale := float32(brakingMargin*allowed) / closing
		if a > 0 {
			velocities[k.a] = velocities[k.a].Scale(scale)
		}
		if b > 0 {
			velocities[k.b] = velocities[k.b].Scale(scale)
		}
		changed = true
	}
	return changed
}
