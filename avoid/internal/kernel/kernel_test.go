package kernel

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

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

func (d dice) search() (s Search, leaves [4]Leaf) {
	s.Behind = 1.5
	for l := range leaves {
		for lane := range Lanes {
			at, bottom := d.vec(3), d.number(0, 3)
			leaves[l][lane] = Disc{at.X, at.Y, d.number(0.1, 0.5), bottom, bottom + 3, d.Int32N(4), d.Int32N(2) << 31}
		}
	}
	for lane, own := range leaves[0] {
		s.Position.Set(lane, plane.Vec{X: own.X, Y: own.Y})
		s.Heading.Set(lane, d.vec(1))
		s.Radius[lane], s.Bottom[lane], s.Top[lane] = own.Radius, own.Bottom, own.Top
		s.LowSeen[lane], s.HighSeen[lane] = d.Int32N(4), -d.Int32N(2)
		none := Key(d.number(0, 5))
		for rank := range s.Keys {
			s.Keys[rank][lane] = none
		}
	}
	return s, leaves
}

func (d dice) sampling() (s Sampling) {
	s.Weights, s.WedgeCount = Weights{2, 0.75, 5, 1.2, 0.1, 1.2}, d.IntN(Neighbors+1)
	for lane := range Lanes {
		for _, v := range []*Vecs{&s.Intent, &s.Current, &s.Favored, &s.Center, &s.Axis} {
			v.Set(lane, d.vec(2))
		}
		s.TopSpeed[lane], s.PerHorizon[lane] = d.number(0.5, 3), d.number(0.3, 3)
		s.PerTopSpeed[lane], s.Budget[lane], s.BestCost[lane] = 1/s.TopSpeed[lane], d.Int32N(14)-2, d.number(2, 20)
		for n := range s.Neighbors {
			other := &s.Neighbors[n]
			other.Offset.Set(lane, d.vec(2).Add(plane.Vec{X: 0.001}))
			other.Velocity.Set(lane, d.vec(2))
			other.Radii[lane], other.Mirror[lane], other.Weight[lane] = d.number(0.2, 1), d.number(0, 1), d.number(0, 1)
			s.Wedges[n].Ceiling[lane] = d.number(0, 9)
		}
	}
	return s
}

func bitsOf(t *testing.T, values ...any) (bits []byte) {
	for _, value := range values {
		var err error
		if bits, err = binary.Append(bits, binary.LittleEndian, value); err != nil {
			t.Fatal(err)
		}
	}
	return bits
}

func TestEveryPathGivesTheBitsOfTheScalarKernels(t *testing.T) {
	run := func(set Set, seed uint64) []byte {
		d := dice{rand.New(rand.NewPCG(seed, 1))}
		search, leaves := d.search()
		for l := range leaves {
			set.Scan(&search, &leaves[l], int32(l*Lanes))
		}
		node := space.Node{plane.Nowhere}
		for b := 1; b < len(node); b++ {
			node[b] = plane.Around(d.vec(9), d.number(0, 1))
		}
		s, pattern := d.sampling(), make([]plane.Vec, d.IntN(MaxPattern+1))
		for i := range pattern {
			pattern[i] = d.vec(1)
		}
		set.Cast(&s, s.WedgeCount)
		set.Score(&s, pattern)
		return bitsOf(t, search.Keys, set.Reached(&search, &node), s.Wedges, s.Best, s.BestCost, s.BestUrgency, s.Budget)
	}
	for _, path := range vector.Available() {
		if _, ok := sets[path]; !ok {
			t.Errorf("%s has no kernels", path)
		}
		for seed := range uint64(1000) {
			if !bytes.Equal(run(For(path), seed), run(For(vector.Scalar), seed)) {
				t.Fatalf("%s differs for seed %d", path, seed)
			}
		}
	}
}

func TestAScanKeepsTheSmallestGapsInOrder(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(2, 2))}
	for range 200 {
		s, leaves := d.search()
		before := s
		for l := range leaves {
			scan(&s, &leaves[l], int32(l*Lanes))
		}
		for lane, own := range leaves[0] {
			want := slices.Repeat([]float64{float64(Gap(before.Keys[0][lane]))}, Neighbors)
			for tag, other := range slices.Concat(leaves[0][:], leaves[1][:], leaves[2][:], leaves[3][:]) {
				x, y := float64(other.X-own.X), float64(other.Y-own.Y)
				gap := max(math.Hypot(x, y)-float64(own.Radius+other.Radius), 0)
				if x*float64(s.Heading.X[lane])+y*float64(s.Heading.Y[lane]) < 0 {
					gap *= 1.5
				}
				seen := other.LowLayers&s.LowSeen[lane] != 0 || other.HighLayers&s.HighSeen[lane] != 0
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
	s := Sampling{Weights: Weights{Graze: 1}, WedgeCount: 1}
	other := &s.Neighbors[0]
	other.Radii[0], other.Weight[0], s.Wedges[0].Ceiling[0] = 1, 1, 1e6
	for range 5000 {
		offset, velocity, v := d.vec(4), d.vec(2), d.vec(2)
		if offset.Len() < 1.1 || v == velocity {
			continue
		}
		other.Offset.Set(0, offset)
		other.Velocity.Set(0, velocity)
		s.PerHorizon[0] = 0
		cast(&s, 1)
		closing := v.Sub(velocity)
		miss := plane.Abs(closing.Cross(offset)) / closing.Len()
		if hits := closing.Dot(offset) > 0 && miss < 1; plane.Abs(miss-1) > 1e-3 && hits != (s.urgency(0, v) > 0) {
			t.Fatalf("%v toward %v has the urgency %g", closing, offset, s.urgency(0, v))
		}

		// Straight at the neighbour, with half a second to go and a horizon of four.
		s.PerHorizon[0] = 0.25
		cast(&s, 1)
		straight := velocity.Add(offset.Scale(2 * (1 - 1/offset.Len())))
		if got := s.urgency(0, straight); plane.Abs(got-1.75) > 1e-3 {
			t.Fatalf("straight at %v, the urgency is %g, want 1.75", offset, got)
		}
	}
}
