package kernel

import "seeway/avoid/internal/plane"

// Most neighbours are peers: walkers of one rank who see each other and are not merged. The kernels
// do all that there is to do about those, and leave the odd ones to the caller's rules.

// NoCeiling is more urgency than matters, in 1/s.
const NoCeiling = 1e6

// Neighbor is another agent for each lane.
type Neighbor struct {
	Index          Ints // Of its disc.
	Offset, Toward Vecs // From the lane's agent, and the direction of that.
	Velocity       Vecs
	Distance       Floats
	Radii          Floats // Of both, summed.

	// How the lane regards it. Meet sets them for a peer.
	Mirror  Floats // How much of the lane's change of velocity it is expected to return, from 0 to 1.
	Weight  Floats // On the urgency.
	Ceiling Floats // The most urgency that it causes; 0 for nobody.

	Limit, Slack Floats // Move sets them, as for a Contact.
}

// Company is each lane's neighbours. A set of them has a bit for each rank.
type Company struct {
	Neighbors    [Neighbors]Neighbor // Nearest first.
	Present, Odd Ints
	PeersAhead   Ints
	Push         Vecs   // The sum of the recoils from its peers.
	Unlisted     Floats // No agent that is missing from its neighbours has a smaller gap.
}

func meet(b *Batch, leaves []Leaf) {
	b.Present, b.Odd, b.PeersAhead, b.Push = Ints{}, Ints{}, Ints{}, Vecs{}
	for lane, key := range &b.Keys[Neighbors-1] {
		b.Unlisted[lane] = Gap(key) * (1 / b.Tuning.Behind)
	}
	for b.RankCount = 0; b.RankCount < Neighbors && b.anyAt(b.RankCount); b.RankCount++ {
		for lane := range Lanes {
			b.meetOne(lane, b.RankCount, leaves)
		}
	}
}

func (b *Batch) anyAt(rank int) bool {
	for lane, key := range &b.Keys[rank] {
		if key < b.Own.Range[lane] {
			return true
		}
	}
	return false
}

// meetOne measures a disc even for nobody, whose tag of 0 is a real disc's too.
func (b *Batch) meetOne(lane, rank int, leaves []Leaf) {
	own, n, key, bit := &b.Own, &b.Neighbors[rank], b.Keys[rank][lane], int32(1)<<rank
	index := b.FirstOfLeaf[key&TagMask/LeafSize] + key%LeafSize
	other := &leaves[index/LeafSize][index%LeafSize]
	offset, radii := other.Position.Sub(own.Position.At(lane)), own.Radius[lane]+other.Radius
	distance := plane.Max(offset.Len(), tiny)
	toward, gap := offset.Scale(1/distance), distance-radii
	n.Offset.Set(lane, offset)
	n.Toward.Set(lane, toward)
	n.Velocity.Set(lane, other.Velocity)
	n.Index[lane], n.Distance[lane], n.Radii[lane] = index, distance, radii
	n.Mirror[lane], n.Weight[lane], n.Ceiling[lane] = 1, 1, 0
	if key >= own.Range[lane] {
		return
	}
	b.Present[lane] |= bit
	n.Ceiling[lane] = NoCeiling

	seen := other.LowSeen&own.LowLayers[lane] | other.HighSeen&own.HighLayers[lane]
	if other.Rank != b.PeerRank[lane] || seen == 0 || gap+float32(radii*b.Tuning.Merged) < 0 {
		b.Odd[lane] |= bit
		return
	}
	if offset.Dot(own.Heading.At(lane)) > 0 {
		b.PeersAhead[lane] |= bit
	}
	speed := b.Recoil(gap, plane.Min(own.Radius[lane], other.Radius), b.TopSpeed[lane], b.Tuning.Push)
	b.Push.Set(lane, b.Push.At(lane).Sub(toward.Scale(speed)))
}

// Recoil is the speed away from a neighbour who is within personal space, and else 0. It reaches
// strength, a share of the top speed, where they touch, and grows on with the overlap. radius is the
// smaller of theirs.
func (b *Batch) Recoil(gap, radius, topSpeed, strength float32) float32 {
	t := &b.Tuning
	space := float32(radius * t.Space)
	if gap >= space {
		return 0
	}
	depth := 1 - gap/space
	crush := plane.Min(float32(plane.Max(depth-1, 0)*t.Space)*t.Crush, t.MaxCrush)
	share := float32(plane.Min(depth, 1)*strength) + float32(crush)
	// A long step must not carry it far past the edge of that space, or the two would bounce.
	return plane.Min(float32(share*topSpeed), float32((space-gap)*(t.PerStep/b.Dt)))
}
