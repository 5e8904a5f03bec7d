package kernel

import "seeway/avoid/internal/plane"

// Moves is each lane's velocity before contacts.
type Moves struct {
	MaxChange Floats // Of its velocity, in this step.
	Easing    Floats // The share of the way to the best velocity that it goes in this step.

	Next     Vecs
	Travel   Floats // How far that takes it.
	Contacts Ints   // The set of its neighbours whose gap is less than twice that.
}

func move(b *Batch) {
	b.Touching, b.Outnumbered, b.Walled = 0, 0, 0
	for lane := range Lanes {
		next, current, topSpeed := b.Best.At(lane), b.Own.Velocity.At(lane), b.TopSpeed[lane]
		change := next.Sub(current)
		size := plane.Max(change.Len(), tiny)
		most := plane.Min(float32(plane.Max(topSpeed*b.Tuning.LeastEasing, size)*b.Easing[lane]), b.MaxChange[lane])
		if most < size {
			next = limit(current.Add(change.Scale(most/size)), topSpeed)
		}
		travel := float32(next.Len() * b.Dt)

		// Each looks twice as far as it goes, so that at least the faster of a pair lists it.
		reach, contacts := travel+travel, int32(0)
		for rank := range b.RankCount {
			n := &b.Neighbors[rank]
			gap := n.Distance[lane] - n.Radii[lane]
			n.Limit[lane], n.Slack[lane] = b.Limits(gap, n.Radii[lane], travel)
			if gap < reach {
				contacts |= 1 << rank
			}
		}
		b.Next.Set(lane, next)
		b.Travel[lane], b.Contacts[lane] = travel, contacts&b.Present[lane]
		if b.Contacts[lane] != 0 {
			b.Touching |= 1 << lane
		}
		if b.WallGap[lane] < travel {
			b.Walled |= 1 << lane
		}
		if b.Unlisted[lane] < reach {
			b.Outnumbered |= 1 << lane
		}
	}
}

// limit shortens v to a length that is above zero.
func limit(v plane.Vec, length float32) plane.Vec { return v.Scale(plane.Min(length/v.Len(), 1)) }
