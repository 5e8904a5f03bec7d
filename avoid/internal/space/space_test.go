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

func inOrder(sites []Site, indices []int32) (result []Site) {
	for _, i := range indices {
		result = append(result, sites[i])
	}
	return result
}

func sorted(t *testing.T, order *Order, sites []Site) []Site {
	indices, err := order.SortOn(2, sites)
	if err != nil {
		t.Fatal(err)
	}
	return inOrder(sites, indices)
}

func TestTheOrderDoesNotDependOnTheOrderOfTheSitesOrOnThreads(t *testing.T) {
	random, order := rand.New(rand.NewPCG(1, 1)), &Order{}
	for _, count := range []int{0, 1, 17, chunkSize, chunkSize + 1, 5000, 70_000} {
		sites := scatter(random, count)
		want := inOrder(sites, order.Sort(sites))
		random.Shuffle(count, func(i, j int) { sites[i], sites[j] = sites[j], sites[i] })
		if got := sorted(t, order, sites); len(got) != count || !slices.Equal(got, want) {
			t.Errorf("%d sites came in another order once shuffled", count)
		}
	}
}

func TestSitesOnOnePointAreInTheOrderOfTheirIDs(t *testing.T) {
	sites := make([]Site, 3*chunkSize)
	for i, id := range rand.New(rand.NewPCG(4, 4)).Perm(len(sites)) {
		sites[i] = Site{plane.Vec{X: 3, Y: 4}, uint64(id)}
	}
	for i, site := range sorted(t, &Order{}, sites) {
		if site.ID != uint64(i) {
			t.Fatalf("site %d has the id %d", i, site.ID)
		}
	}
}

func TestAnOutlierLeavesTheRestInSpatialOrder(t *testing.T) {
	sites := sorted(t, &Order{}, scatter(rand.New(rand.NewPCG(2, 2)), 10_000))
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
			tree.SetLeaf(leaf, Bounds{plane.Around(site.At, 0), plane.Span{Bottom: float32(leaf % 3), Top: float32(leaf%3 + 1)}})
		}
		tree.Join()
		for _, query := range scatter(random, 30) {
			const reach = 25
			var got, want []int
			tree.Visit(query.At, plane.Span{Bottom: 1, Top: 9}, reach, func(leaf int) float32 {
				got = append(got, leaf)
				return reach
			})
			for leaf, site := range sites {
				if site.At.Sub(query.At).Len() < reach && leaf%3 > 0 {
					want = append(want, leaf)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("of %d leaves, those near %v are %v, want %v", count, query.At, got, want)
			}
		}
	}
}
