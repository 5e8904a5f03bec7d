package space

import (
	"math/rand/v2"
	"slices"
	"testing"

	"seeway/avoid/internal/plane"
)

func TestTheCurveVisitsEveryCellByStepsOfOne(t *testing.T) {
	const levels, side = 6, 64
	cells := map[uint32]plane.Vec{}
	for x := range uint32(side) {
		for y := range uint32(side) {
			cells[hilbert(x, y, levels)] = plane.Vec{X: float32(x), Y: float32(y)}
		}
	}
	if len(cells) != side*side {
		t.Fatalf("%d cells have %d places", side*side, len(cells))
	}
	for place := range uint32(side*side - 1) {
		if from, to := cells[place], cells[place+1]; to.Sub(from).Len() != 1 {
			t.Fatalf("place %d is at %v, and the next at %v", place, from, to)
		}
	}
}

// scatter fills a square of side 100, with a tenth of the sites on one point and one far away.
func scatter(random *rand.Rand, count int) []Site {
	sites := make([]Site, count)
	for i := range sites {
		sites[i].ID = uint64(i)
		if i == 1 {
			sites[i].At.X = 1e9
		} else if i%10 != 0 {
			sites[i].At = plane.Vec{X: 100 * random.Float32(), Y: 100 * random.Float32()}
		}
	}
	return sites
}

func sorted(order *Order, sites []Site) (result []Site) {
	for _, i := range order.Sort(sites) {
		result = append(result, sites[i])
	}
	return result
}

func TestTheOrderDoesNotDependOnTheOrderOfTheSites(t *testing.T) {
	random, order := rand.New(rand.NewPCG(1, 1)), &Order{}
	for _, count := range []int{0, 1, 17, 199, 5000} {
		sites := scatter(random, count)
		want := sorted(order, sites)
		random.Shuffle(count, func(i, j int) { sites[i], sites[j] = sites[j], sites[i] })
		if got := sorted(order, sites); len(got) != count || !slices.Equal(got, want) {
			t.Errorf("%d sites came in another order once shuffled", count)
		}
	}
}

func TestAnOutlierLeavesTheRestInSpatialOrder(t *testing.T) {
	sites := sorted(&Order{}, scatter(rand.New(rand.NewPCG(2, 2)), 10_000))
	var tour float32
	for i := 1; i < len(sites); i++ {
		if sites[i].ID != 1 && sites[i-1].ID != 1 {
			tour += sites[i].At.Sub(sites[i-1].At).Len()
		}
	}
	// A good tour of n random points is about the root of n times the area, and a random one 50 times that.
	if tour > 12_000 {
		t.Errorf("the tour is %g long", tour)
	}
}

func TestATreeFindsWhatBruteForceFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var tree Tree
	for _, count := range []int{513, 0, 1, 8, 9, 64, 65} {
		sites := scatter(random, count)
		tree.Reset(count)
		for leaf, site := range sites {
			tree.SetLeaf(leaf, plane.Around(site.At, 0))
		}
		tree.Join()
		for _, query := range scatter(random, 30) {
			const reach = 25
			var got, want []int
			tree.Visit(query.At, reach, func(leaf int) float32 {
				got = append(got, leaf)
				return reach
			})
			for leaf, site := range sites {
				if site.At.Sub(query.At).Len() < reach {
					want = append(want, leaf)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("of %d leaves, those near %v are %v, want %v", count, query.At, got, want)
			}
		}
	}
}
