package steer

import (
	"math/bits"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
)

// Sweeps over the contacts first let agents slide along each other, and then scale down whoever
// still breaks one. Neither adds speed, so all pairs that could touch are known beforehand.
//
// A kernel tests a block of contacts at once. The few that are broken are mended one by one, since
// two of them may have an agent in common. What that breaks in the same block waits for the next sweep.

// resolveContacts changes the velocities until every contact holds.
func (s *Solver) resolveContacts() {
	list := s.contacts.join()
	s.sweep(list, 0, false, (*Solver).tilt)
	for range slidingSweeps {
		if !s.sweep(list, slideTolerance, false, (*Solver).slide) {
			return
		}
	}
	for sweep := range brakingSweeps {
		if !s.sweep(list, 1, sweep%2 == 1, (*Solver).brake) {
			return
		}
	}
	// With nobody counting on another to move away, one sweep leaves all of them holding.
	for i := range list {
		a, b := list[i].Approaches(s.velocities)
		s.slow(&list[i], a, b, list[i].Slack)
	}
}

// sweep mends the contacts that close faster than their Bound for a share, and reports whether there were any.
func (s *Solver) sweep(list []kernel.Contact, share float32, backward bool, mend func(*Solver, *kernel.Contact)) (found bool) {
	for first := 0; first < len(list); first += kernel.Lanes {
		block := (*kernel.Block)(list[first:])
		if backward {
			block = (*kernel.Block)(list[len(list)-kernel.Lanes-first:])
		}
		for lanes := s.kernels.Broken(block, s.velocities, share); lanes != 0; found = true {
			lane := bits.TrailingZeros32(lanes)
			if backward {
				lane = bits.Len32(lanes) - 1
			}
			mend(s, &block[lane%kernel.Lanes])
			lanes &^= 1 << lane
		}
	}
	return found
}

// tilt turns a contact that would slow two who are apart toward where they will come closest.
// Any line that parts their discs keeps them apart, and the one square to their centres would
// brake a pair that passes cleanly in one long step.
func (s *Solver) tilt(k *kernel.Contact) {
	if k.B == s.contacts.nobody || k.Limit == 0 {
		return
	}
	a, b, closing := &s.bodies[k.A], &s.bodies[k.B], s.velocities[k.A].Sub(s.velocities[k.B])
	offset, radii := b.Position.Sub(a.Position), a.Radius+b.Radius
	closest := offset.Sub(closing.Scale(plane.Min(offset.Dot(closing)/closing.Dot(closing), s.dt)))
	distance := closest.Len()
	if !(distance > radii*coincident) {
		return
	}
	toward := closest.Scale(1 / distance)
	if toward.Dot(offset) < radii { // That line cuts the discs, so take the tangent on its side.
		cosine := plane.Min(radii/offset.Len(), 1)
		across := k.Toward.Right().Scale(plane.Sqrt(1 - float32(cosine*cosine)))
		if toward.Dot(across) < 0 {
			across = across.Scale(-1)
		}
		toward = k.Toward.Scale(cosine).Add(across)
	}
	gap := plane.Max(toward.Dot(offset)-radii, 0)
	k.Toward, k.Limit, k.Slack = toward, gap/s.dt, (gap+float32(contactOverlap*radii))/s.dt
}

// slide takes a contact's excess from whoever walks into the other, along the line between them.
func (s *Solver) slide(k *kernel.Contact) {
	a, b := k.Approaches(s.velocities)
	if a+b <= k.Bound(slideTolerance) {
		return
	}
	excess := a + b - k.Limit
	a, b = max(a, 0), max(b, 0)
	share := float32(rebound*excess) / (a + b)
	s.velocities[k.A] = s.velocities[k.A].Sub(k.Toward.Scale(float32(a * share)))
	s.velocities[k.B] = s.velocities[k.B].Add(k.Toward.Scale(float32(b * share)))
}

// brake scales down whoever would pass a contact's slack. That can break the contact of one who follows.
func (s *Solver) brake(k *kernel.Contact) {
	if a, b := k.Approaches(s.velocities); a+b > k.Slack {
		s.slow(k, a, b, k.Slack-(min(a, 0)+min(b, 0)))
	}
}

// slow scales down the sides that approach, at speeds a and b, until their sum is allowed.
func (s *Solver) slow(k *kernel.Contact, a, b, allowed float32) {
	closing := max(a, 0) + max(b, 0)
	if closing <= allowed {
		return
	}
	scale := float32(brakingMargin*allowed) / closing
	if a > 0 {
		s.velocities[k.A] = s.velocities[k.A].Scale(scale)
	}
	if b > 0 {
		s.velocities[k.B] = s.velocities[k.B].Scale(scale)
	}
}
