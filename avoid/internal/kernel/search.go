package kernel

import (
	"math"
	"math/bits"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// Neighbors is the most that an agent keeps.
const Neighbors = 8

// A key is the bits of a gap that is not negative, with a tag in place of the lowest ones. Keys
// compare as integers, so that one minimum and one maximum move a gap together with its owner.
const (
	TagBits = 11
	TagMask = 1<<TagBits - 1
)

// Key returns the key of a gap, with a tag of 0.
func Key(gap float32) int32 { return int32(math.Float32bits(gap)) &^ TagMask }

// Gap returns the gap of a key, which is rounded down.
func Gap(key int32) float32 { return math.Float32frombits(uint32(key &^ TagMask)) }

// MaxLeaves is as many as one search has tags for.
const MaxLeaves = (TagMask + 1) / LeafSize

// Disc is an agent as the kernels see it, in one cache line. One with no layers is found by nobody.
type Disc struct {
	Position, Velocity plane.Vec
	Radius             float32
	Rank               float32 // Equal among peers, and NaN for one who has none.
	LowSeen, HighSeen  int32   // The layers that it does not ignore.

	Reach                 float32 // Its radius in the others' searches, less what theirs is over their own, so that equals stay in order.
	Bottom, Top           float32
	Range                 int32 // The key of the gap within which it looks for neighbours.
	LowLayers, HighLayers int32
	Heading               plane.Vec
}

// Discs is a Disc in each lane. Their fields are in the same order.
type Discs struct {
	Position, Velocity    Vecs
	Radius, Rank          Floats
	LowSeen, HighSeen     Ints
	Reach, Bottom, Top    Floats
	Range                 Ints
	LowLayers, HighLayers Ints
	Heading               Vecs
}

// LeafSize is the number of discs that are scanned together. More would scan more in vain.
const LeafSize = 8

// Leaf holds discs that lie near each other.
type Leaf [LeafSize]Disc

// OwnLeaves holds the discs of one batch.
type OwnLeaves [Lanes / LeafSize]Leaf

// Search finds each lane's nearest neighbours. The batch's own leaves must be scanned first.
type Search struct {
	Keys [Neighbors]Ints // Rising. They start as the range.

	ownTag Ints
	spare  [Neighbors]Ints // For the vector code.
}

func open(b *Batch, leaves *OwnLeaves) {
	own := &b.Own
	for lane := range Lanes {
		d := &leaves[lane/LeafSize][lane%LeafSize]
		own.Position.Set(lane, d.Position)
		own.Velocity.Set(lane, d.Velocity)
		own.Heading.Set(lane, d.Heading)
		own.Radius[lane], own.Rank[lane], own.LowSeen[lane], own.HighSeen[lane] = d.Radius, d.Rank, d.LowSeen, d.HighSeen
		own.Reach[lane], own.Bottom[lane], own.Top[lane], own.Range[lane] = d.Reach, d.Bottom, d.Top, d.Range
		own.LowLayers[lane], own.HighLayers[lane] = d.LowLayers, d.HighLayers
	}
	for rank := range b.Keys {
		b.Keys[rank] = own.Range
	}
}

func reached(b *Batch, node *space.Node) (boxes uint32) {
	clear(b.Reaching[:])
	for lane := range Lanes {
		worst := Gap(b.Keys[Neighbors-1][lane])
		if worst == 0 {
			continue
		}
		for box := range node {
			if node[box].Within(b.Own.Position.At(lane), worst+b.Own.Radius[lane]) {
				b.Reaching[box] |= 1 << lane
				boxes |= 1 << box
			}
		}
	}
	return boxes
}

func scan(b *Batch, leaf *Leaf, firstTag int32, lanes uint32) {
	for own := &b.Own; lanes != 0; lanes &= lanes - 1 {
		lane := bits.TrailingZeros32(lanes)
		for d := range leaf {
			disc, tag := &leaf[d], firstTag+int32(d)
			seen := disc.LowLayers&own.LowSeen[lane] | disc.HighLayers&own.HighSeen[lane]
			if tag == int32(lane) || seen == 0 || disc.Bottom >= own.Top[lane] || own.Bottom[lane] >= disc.Top {
				continue
			}
			offset := disc.Position.Sub(own.Position.At(lane))
			reach := plane.Max(disc.Reach-(own.Reach[lane]-own.Radius[lane]), disc.Radius)
			gap := plane.Max(offset.Len()-(reach+own.Radius[lane]), 0)
			if offset.Dot(own.Heading.At(lane)) < 0 {
				gap *= b.Tuning.Behind
			}
			b.insert(lane, Key(gap)|tag)
		}
	}
}

func (s *Search) insert(lane int, key int32) {
	if key >= s.Keys[Neighbors-1][lane] {
		return
	}
	for rank := range s.Keys {
		held := &s.Keys[rank][lane]
		*held, key = min(*held, key), max(*held, key)
	}
}
