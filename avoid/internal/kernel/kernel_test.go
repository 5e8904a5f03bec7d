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
	b := NewBatch(Tuning{
		Behind: 1.5, Crushed: 0.04, PerFlowSpread: 0.3, Oncoming: 0.1, KeepRight: 0.8, EasyLag: 0.1, Room: 2, PerLag: 2, MaxPerArrival: 3, PerWallHorizon: 1.4, OnBorder: 0.2,
		Berth: 1.02, Cushion: 0.1, Graze: 1.2, Current: 0.4, Right: 0.1, Threat: 2.5, HalfThreat: 1.2, Lean: 0.4,
		EasingSeconds: 0.08, LeastEasing: 0.01, Overlap: 0.03, Grazing: 1e-5,
	})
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
		b.PerTopSpeed[lane], b.LeastPerHorizon[lane], b.MaxSamples[lane] = 1/b.TopSpeed[lane], d.number(0.1, 1), max(d.Int32N(14)-2, 0)
	}
	return b, leaves
}

// walls offers each lane some of them.
func (d dice) walls(b *Batch) []Wall {
	walls := make([]Wall, 12)
	for i := range walls {
		walls[i] = Wall{From: d.vec(4), To: d.vec(4), Lead: d.number(0, 1), OneWay: float32(d.IntN(2)), Clearance: d.number(0.02, 1), Velocity: d.vec(1)}
	}
	b.NearRows = d.IntN(len(walls))
	for lane := range Lanes {
		b.NearCount[lane] = d.Int32N(int32(b.NearRows + 1))
		for row, wall := range d.Perm(len(walls)) {
			b.Near[row][lane] = int32(wall)
		}
	}
	return walls
}

// search offers the last leaf only to some lanes.
func search(set Set, b *Batch, leaves []Leaf, lanes uint32) {
	set.Open(b, (*OwnLeaves)(leaves))
	for l, leaf := range []int{0, 1, 3, 2} {
		b.FirstOfLeaf[l] = int32(leaf * LeafSize)
		set.Scan(b, &leaves[leaf], int32(l*LeafSize), []uint32{AllLanes, lanes}[l/3])
	}
}

func TestADiscAndAWallAreAsTheGeneratorTakesThem(t *testing.T) {
	if disc, discs := unsafe.Sizeof(Disc{}), unsafe.Sizeof(Discs{}); disc != 64 || unsafe.Sizeof(Wall{}) != disc || discs != Lanes*disc {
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
		walls := d.walls(b)
		set.PickWalls(b, walls)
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
		set.CastWalls(b, walls)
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
				gap := max(math.Hypot(x, y)-float64(own.Radius+other.Radius+max((other.Reach-other.Radius)-(own.Reach-own.Radius), 0)), 0)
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

func TestTheBoundOnAWallsGapHoldsHoweverFarItsEndsAre(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(5, 5))}
	for range 5000 {
		b, _ := d.crowd()
		middle, along := d.vec(3), d.vec(1).Scale(float32(math.Pow(10, float64(d.IntN(6)))))
		wall := Wall{From: middle.Sub(along), To: middle.Add(along), Clearance: 1}
		b.Own.Radius[0], b.NearCount[0] = 0.3, 1
		pickWalls(b, []Wall{wall})
		x, y, dx, dy := float64(wall.From.X), float64(wall.From.Y), float64(wall.To.X)-float64(wall.From.X), float64(wall.To.Y)-float64(wall.From.Y)
		share := min(max(-(x*dx+y*dy)/max(dx*dx+dy*dy, 1e-30), 0), 1)
		gap := math.Hypot(x+share*dx, y+share*dy) - 0.3
		if got := float64(b.WallGap[0]); got > gap+1e-7 || got < gap-1e-5*(1+math.Hypot(dx, dy)) {
			t.Fatalf("%+v is %g away, and the bound is %g", wall, gap, got)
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
