package kernel

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/vector"
)

// dice gives numbers that often tie.
type dice struct{ *rand.Rand }

func (d dice) number(low, high float32) float32 {
	if d.IntN(4) == 0 {
		return low + (high-low)*float32(d.IntN(3))/2
	}
	return low + (high-low)*d.Float32()
}

func (d dice) vec(reach float32) plane.Vec {
	return plane.Vec{X: d.number(-reach, reach), Y: d.number(-reach, reach)}
}

func (d dice) crowd() (*Batch, []Leaf) {
	b := NewBatch(Tuning{1.5, 0.2, 0.35, 0.5, 1, 2, 0.5, 2, 1.5, 0.03, 0.4, 3, 1.02, 0.1, 1.2, 2, 0.75, 0.15, 5, 1.2, 0.4, 0.08, 0.01, 0.03, 1e-5})
	b.Dt = d.number(0.01, 0.5)
	leaves, reach := make([]Leaf, 4), d.number(1, 9)
	for l := range leaves {
		for lane := range LeafSize {
			radius, bottom := d.number(0.1, 0.5), d.number(0, 3)
			leaves[l][lane] = Disc{
				Position: d.vec(reach), Velocity: d.vec(2), Heading: d.vec(1), Radius: radius, Reach: radius + d.number(0, 0.1),
				Rank: []float32{0, 0, 0, 1, float32(math.NaN())}[d.IntN(5)], Bottom: bottom, Top: bottom + 3, Range: Key(d.number(0, 5)),
				LowLayers: d.Int32N(4), HighLayers: d.Int32N(2) << 31, LowSeen: d.Int32N(4), HighSeen: -d.Int32N(2),
			}
		}
	}
	for lane := range Lanes {
		b.Preferred.Set(lane, d.vec(2))
		b.Pace[lane], b.TopSpeed[lane], b.MaxAcceleration[lane] = d.number(0, 2), d.number(0.5, 3), d.number(1, 9)
		b.GoalDistance[lane], b.LastLag[lane], b.UsualLag[lane] = d.number(0, 3), d.number(0, 1), d.number(-1, 1)
		b.PeerRank[lane], b.MaxSamples[lane] = leaves[lane/LeafSize][lane%LeafSize].Rank, max(d.Int32N(14)-2, 0)
	}
	return b, leaves
}

// search offers the last leaf only to some lanes.
func search(set Set, b *Batch, leaves []Leaf, lanes uint32) {
	set.Open(b, (*OwnLeaves)(leaves))
	for l, leaf := range []int{0, 1, 3, 2} {
		b.FirstOfLeaf[l] = int32(leaf * LeafSize)
		set.Scan(b, &leaves[leaf], int32(l*LeafSize), []uint32{AllLanes, lanes}[l/3])
	}
}

func TestADiscIsAsTheGeneratorTakesIt(t *testing.T) {
	if disc, discs := unsafe.Sizeof(Disc{}), unsafe.Sizeof(Discs{}); disc != 64 || discs != Lanes*disc {
		t.Errorf("a disc has %d bytes, and those of a batch %d", disc, discs)
	}
}

func TestEveryPathGivesTheBitsOfTheScalarKernels(t *testing.T) {
	run := func(set Set, seed uint64) ([]byte, uint32) {
		d := dice{rand.New(rand.NewPCG(seed, 1))}
		b, leaves := d.crowd()
		search(set, b, leaves, d.Uint32()&[]uint32{AllLanes, 0xff, 0xff00}[d.IntN(3)])
		node := space.Node{plane.Nowhere}
		for box := 1; box < len(node); box++ {
			node[box] = plane.Around(d.vec(9), d.number(0, 1))
		}
		set.Meet(b, leaves)
		set.Walk(b)
		for range 20 {
			n, lane := &b.Neighbors[d.IntN(Neighbors)], d.IntN(Lanes)
			n.Mirror[lane], n.Weight[lane], n.Ceiling[lane] = d.number(0, 1), d.number(0, 1), d.number(0, 9)
		}
		set.Cast(b)
		clear(b.Budget[d.IntN(Lanes+1):]) // A vector with no budget is skipped.
		pattern := make([]plane.Vec, d.IntN(MaxPattern+1))
		for i := range pattern {
			pattern[i] = d.vec(1)
		}
		b.WedgeCount = b.RankCount
		set.Score(b, &b.Leaning, &b.Forward, pattern)
		set.Score(b, &b.Best, &b.Intent, pattern)
		set.Move(b)
		clear(b.trials[:])
		clear(b.spare[:])
		return unsafe.Slice((*byte)(unsafe.Pointer(b)), unsafe.Sizeof(*b)), set.Reached(b, &node)
	}
	for _, path := range vector.Available() {
		if _, ok := sets[path]; !ok {
			t.Errorf("%s has no kernels", path)
		}
		for seed := range uint64(2000) {
			got, gotBoxes := run(For(path), seed)
			if want, wantBoxes := run(For(vector.Scalar), seed); !bytes.Equal(got, want) || gotBoxes != wantBoxes {
				t.Fatalf("%s differs for seed %d", path, seed)
			}
		}
	}
}

func TestEveryPathFindsTheContactsThatCloseTooFast(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(4, 4))}
	eighths := func(most int) float32 { return float32(d.IntN(2*most+1)-most) / 8 } // Their arithmetic is exact.
	for range 500 {
		velocities := make([]plane.Vec, 9)
		for i := range velocities {
			velocities[i] = plane.Vec{X: eighths(8), Y: eighths(8)}
		}
		var block Block
		var want uint32
		share := float32(d.IntN(5)) / 4
		for lane := range block {
			c := Contact{plane.Vec{X: eighths(8), Y: eighths(8)}, plane.Abs(eighths(3)), plane.Abs(eighths(8)), d.Int32N(8), d.Int32N(8)}
			if block[lane] = c; velocities[c.A].Sub(velocities[c.B]).Dot(c.Toward) > c.Limit+share*(c.Slack-c.Limit) {
				want |= 1 << lane
			}
		}
		for _, path := range vector.Available() {
			if got := For(path).Broken(&block, velocities, share); got != want {
				t.Fatalf("%s finds the lanes %#x, want %#x", path, got, want)
			}
		}
	}
}

func TestAScanKeepsTheSmallestGapsInOrder(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(2, 2))}
	for range 200 {
		s, leaves := d.crowd()
		search(For(vector.Scalar), s, leaves, AllLanes)
		for lane, own := range slices.Concat(leaves[0][:], leaves[1][:]) {
			want := slices.Repeat([]float64{float64(Gap(own.Range))}, Neighbors)
			for tag, other := range slices.Concat(leaves[0][:], leaves[1][:], leaves[2][:], leaves[3][:]) {
				x, y := float64(other.Position.X-own.Position.X), float64(other.Position.Y-own.Position.Y)
				gap := max(math.Hypot(x, y)-float64(own.Radius+other.Reach), 0)
				if x*float64(own.Heading.X)+y*float64(own.Heading.Y) < 0 {
					gap *= 1.5
				}
				seen := other.LowLayers&own.LowSeen != 0 || other.HighLayers&own.HighSeen != 0
				if tag != lane && seen && max(own.Bottom, other.Bottom) < min(own.Top, other.Top) {
					want = append(want, gap)
				}
			}
			slices.Sort(want)
			for rank := range s.Keys {
				if got := float64(Gap(s.Keys[rank][lane])); math.Abs(got-want[rank]) > 0.002 {
					t.Fatalf("gap %d is %g, want %g", rank, got, want[rank])
				}
			}
		}
	}
}

func TestAWedgeHoldsTheVelocitiesThatHit(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(3, 3))}
	s := Batch{Tuning: Tuning{Graze: 1, Berth: 1}, RankCount: 1, WedgeCount: 1}
	other := &s.Neighbors[0]
	other.Radii[0], other.Weight[0], other.Ceiling[0] = 1, 1, 1e6
	for range 5000 {
		offset, velocity, v := d.vec(4), d.vec(2), d.vec(2)
		if offset.Len() < 1.1 || v == velocity {
			continue
		}
		other.Toward.Set(0, offset.Scale(1/offset.Len()))
		other.Distance[0] = offset.Len()
		other.Velocity.Set(0, velocity)
		s.PerHorizon[0] = 0
		cast(&s)
		closing := v.Sub(velocity)
		miss := plane.Abs(closing.Cross(offset)) / closing.Len()
		if hits := closing.Dot(offset) > 0 && miss < 1; plane.Abs(miss-1) > 1e-3 && hits != (s.urgency(0, v) > 0) {
			t.Fatalf("%v toward %v has the urgency %g", closing, offset, s.urgency(0, v))
		}

		// Straight at the neighbour, with half a second to go and a horizon of four.
		s.PerHorizon[0] = 0.25
		cast(&s)
		straight := velocity.Add(offset.Scale(2 * (1 - 1/offset.Len())))
		if got := s.urgency(0, straight); plane.Abs(got-1.75) > 1e-3 {
			t.Fatalf("straight at %v, the urgency is %g, want 1.75", offset, got)
		}
	}
}
