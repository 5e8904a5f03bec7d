package space

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"seeway/avoid/internal/plane"
)

func randomBounds(random *rand.Rand) Bounds {
	at, bottom := plane.Vec{X: 200 * random.Float32(), Y: 200 * random.Float32()}, 3*float32(random.IntN(4))
	if random.IntN(20) == 0 {
		return Bounds{plane.Around(plane.Vec{}, 0), plane.Span{Bottom: float32(math.Inf(-1)), Top: float32(math.Inf(1))}}
	}
	return Bounds{plane.Around(at, 2*random.Float32()), plane.Span{Bottom: bottom, Top: bottom + 2}}
}

func TestAnIndexFindsWhatBruteForceFindsThroughAnyChanges(t *testing.T) {
	random, x, held := rand.New(rand.NewPCG(8, 8)), Index{}, map[int32]Bounds{}
	var handles []int32 // By value.
	for round := range 400 {
		for range []int{1, 3, 20, 700}[random.IntN(4)] * (1 - round/100%2) {
			value := int32(len(handles))
			held[value] = randomBounds(random)
			handles = append(handles, x.Add(value, held[value]))
		}
		for value := range int32(len(handles)) {
			if _, has := held[value]; has && random.IntN(8) == 0 {
				x.Remove(handles[value])
				delete(held, value)
			}
		}
		x.Update()
		query := randomBounds(random)
		var got, want []int32
		x.Visit(query.Min, query.Span, 25, func(value int32) float32 {
			got = append(got, value)
			return 25
		})
		for value, b := range held {
			if b.Within(query.Min, 25) && b.Meets(query.Span) {
				want = append(want, value)
			}
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) || x.Len() != len(held) {
			t.Fatalf("in round %d it finds %v, want %v", round, got, want)
		}
	}
}

func (x *Index) opened(b *Branch, point plane.Vec, span plane.Span) (branches int) {
	for i := range b.count {
		if !b.Leaf && b.Boxes[i].Within(point, 1) && b.Spans[i].Meets(span) {
			branches += x.opened(&x.Branches[b.Values[i]], point, span)
		}
	}
	return branches + 1
}

func TestASearchOpensFewBranchesAmongFloorsAndAfterEverythingHasMoved(t *testing.T) {
	random, x := rand.New(rand.NewPCG(9, 9)), Index{}
	place := func() Bounds {
		bottom := 3 * float32(random.IntN(64))
		return Bounds{plane.Around(plane.Vec{X: 50 * random.Float32(), Y: 50 * random.Float32()}, 1), plane.Span{Bottom: bottom, Top: bottom + 2}}
	}
	handles := make([]int32, 20_000)
	for i := range handles {
		handles[i] = x.Add(0, place())
	}
	for _, most := range []int{20, 40} {
		x.Update()
		sum := 0
		for range 100 {
			query := place()
			sum += x.opened(&x.Branches[0], query.Min, query.Span)
		}
		if sum > 100*most || len(x.Branches) > len(handles)/2 {
			t.Errorf("a search opens %d of %d branches, want at most %d", sum/100, len(x.Branches), most)
		}
		for i := range handles {
			x.Remove(handles[i])
			handles[i] = x.Add(0, place())
			x.Update()
		}
	}
}
