package kernel

import "seeway/avoid/internal/plane"

// Most neighbours are peers: walkers of one priority who see each other, and of whom neither is held
// up or pushed. The kernels do all that there is to do about those, and leave the special ones to
// the caller's rules.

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
	Neighbors        [Neighbors]Neighbor // Nearest first.
	Present, Special Ints
	Oncoming         Ints   // Those ahead of it who head the other way.
	Unlisted         Floats // No agent that is missing from its neighbours has a smaller gap.
}

func meet(b *Batch, leaves []Leaf) {
	b.Present, b.Special, b.Oncoming = Ints{}, Ints{}, Ints{}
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

	// One who heads and moves as the lane does will also speed up as it does, and is no threat.
	heading := own.Heading.At(lane)
	turning, drifting := other.Heading.Sub(heading), other.Velocity.Sub(own.Velocity.At(lane)).Scale(b.PerTopSpeed[lane])
	n.Mirror[lane], n.Weight[lane], n.Ceiling[lane] = 1, plane.Min(float32((turning.Dot(turning)+drifting.Dot(drifting))*b.Tuning.PerFlowSpread), 1), 0
	if key >= own.Range[lane] {
		return
	}
	b.Present[lane] |= bit
	n.Ceiling[lane] = NoCeiling

	seen := other.LowSeen&own.LowLayers[lane] | other.HighSeen&own.HighLayers[lane]
	if other.Rank != own.Rank[lane] || seen == 0 || gap+float32(radii*b.Tuning.Crushed) < 0 {
		b.Special[lane] |= bit
	}
	if b.Tuning.Oncoming < plane.Min(toward.Dot(heading), 0-other.Heading.Dot(heading)) {
		b.Oncoming[lane] |= bit
	}
}
