package kernel

import (
	"math"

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

// Disc is an agent as a search sees it. One with no layers is found by nobody.
type Disc struct {
	X, Y, Radius          float32
	Bottom, Top           float32
	LowLayers, HighLayers int32
}

// Leaf holds the discs of one batch.
type Leaf [Lanes]Disc

// Search finds each lane's nearest neighbours. A lane's own disc must be offered with the lane's
// number as its tag.
type Search struct {
	Position, Heading   Vecs
	Radius, Bottom, Top Floats
	LowSeen, HighSeen   Ints            // The layers that it does not ignore.
	Keys                [Neighbors]Ints // Rising. They start as the key of the range.
	Behind              float32         // The factor on the gap to those behind.
}

func reached(s *Search, node *space.Node) (boxes uint32) {
	for lane := range Lanes {
		worst := Gap(s.Keys[Neighbors-1][lane])
		if worst == 0 {
			continue
		}
		for b := range node {
			if node[b].Within(s.Position.At(lane), worst+s.Radius[lane]) {
				boxes |= 1 << b
			}
		}
	}
	return boxes
}

func scan(s *Search, leaf *Leaf, firstTag int32) {
	for lane := range Lanes {
		for d := range leaf {
			disc, tag := &leaf[d], firstTag+int32(d)
			seen := disc.LowLayers&s.LowSeen[lane] | disc.HighLayers&s.HighSeen[lane]
			if tag == int32(lane) || seen == 0 || disc.Bottom >= s.Top[lane] || s.Bottom[lane] >= disc.Top {
				continue
			}
			offset := plane.Vec{X: disc.X, Y: disc.Y}.Sub(s.Position.At(lane))
			gap := plane.Max(offset.Len()-(disc.Radius+s.Radius[lane]), 0)
			if offset.Dot(s.Heading.At(lane)) < 0 {
				gap *= s.Behind
			}
			s.insert(lane, Key(gap)|tag)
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
