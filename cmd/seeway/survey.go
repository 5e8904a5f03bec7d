package main

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
	"seeway/tools/floors"
	"seeway/tools/model"
)

const (
	placesInABatch = 2048

	defaultSpacing = 0.5     // In metres. It doubles until the grid has
	ampleCells     = 100_000 // no more cells than this.
)

// survey is the level's floors, and the exposure of each spot that has room.
type survey struct {
	grid      floors.Grid
	spots     []floors.Spot
	exposures []core.Exposure // An exposure's place is the index of its spot.
	cuts      []float64
	backend   core.Backend
}

// area is a rectangle on the map. Until something is added, low lies beyond high.
type area struct{ low, high mgl64.Vec2 }

var emptyArea = area{mgl64.Vec2{math.MaxFloat32, math.MaxFloat32}, mgl64.Vec2{-math.MaxFloat32, -math.MaxFloat32}}

func (a *area) add(at mgl64.Vec2, margin float64) {
	for i := range at {
		a.low[i], a.high[i] = min(a.low[i], at[i]-margin), max(a.high[i], at[i]+margin)
	}
}

func (c *exposureCommand) layGrid(world *scene) (floors.Grid, error) {
	g := floors.Grid{Axes: systems[c.Axes], Spacing: float64(cmp.Or(c.Spacing, defaultSpacing*c.UnitsPerMeter))}
	bounds, reach := emptyArea, emptyArea
	low, high := model.Bounds(world.level)
	bounds.add(floors.OnMap(g.Axes, low).Vec2(), 0)
	bounds.add(floors.OnMap(g.Axes, high).Vec2(), 0)
	for _, guard := range c.Guard {
		reach.add(floors.OnMap(g.Axes, guard.eye).Vec2(), float64(c.MaxRange))
	}
	for i := 0; i < 2 && c.MaxRange > 0 && len(c.Guard) > 0; i++ {
		bounds.low[i], bounds.high[i] = max(bounds.low[i], reach.low[i]), min(bounds.high[i], reach.high[i])
	}
	for {
		var cells mgl64.Vec2
		for i := range cells {
			g.Origin[i] = math.Floor(bounds.low[i]/g.Spacing) * g.Spacing
			cells[i] = max(math.Ceil((bounds.high[i]-g.Origin[i])/g.Spacing), 1)
		}
		switch count := cells[0] * cells[1]; {
		case c.Spacing == 0 && count > ampleCells:
			g.Spacing *= 2
		case count > floors.MaxSpots:
			return g, fmt.Errorf("--spacing %g makes %.0f x %.0f cells; the limit is %d, so raise it or give --max-range",
				c.Spacing, cells[0], cells[1], floors.MaxSpots)
		default:
			g.Cells = image.Pt(int(cells[0]), int(cells[1]))
			return g, nil
		}
	}
}

func (c *exposureCommand) findFloors(world *scene) (*survey, error) {
	grid, err := c.layGrid(world)
	if err != nil {
		return nil, err
	}
	person := c.capsule(mgl32.Vec3{})
	search := floors.Search{
		Ground: world.level, Radius: float64(person.radius), Height: float64(person.height),
		BothSides: slices.ContainsFunc(c.Guard, func(g guard) bool { return grid.FacesDownBelow(world.level, g.eye) }),
	}
	for _, part := range world.props {
		if part.Mask == nil { // A person can stand among leaves.
			search.Obstacles = append(search.Obstacles, part)
		}
	}
	spots, err := grid.Spots(&search)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; raise --spacing", c.Level, err)
	}
	spots = slices.DeleteFunc(spots, func(s floors.Spot) bool {
		return c.Above != nil && number(s.Height) < *c.Above || c.Below != nil && number(s.Height) > *c.Below
	})
	if !slices.ContainsFunc(spots, func(s floors.Spot) bool { return !s.Cramped }) {
		return nil, fmt.Errorf("%s: no floor has room for a person %g high; check --axes, --units-per-meter, --max-range, --above and --below", c.Level, person.height)
	}
	return &survey{grid: grid, spots: spots, cuts: floors.Storeys(spots, search.Height)}, nil
}

func (c *exposureCommand) expose(world *scene, s *survey, bar *progress) error {
	var places []core.Place
	for i, spot := range s.spots {
		if person := c.capsule(s.grid.Position(spot)); !spot.Cramped {
			places = append(places, core.Place{ID: uint64(i), Position: person.feet, Radius: person.radius, Height: person.height})
		}
	}
	batch := c.batch(c.observers()...)
	// This keeps a batch well within its limit of samples, and the progress bar moving.
	const ampleRays = 1 << 26
	count := min(max(ampleRays/c.Rays/(len(c.Guard)+1)/(len(batch.Lights)+1), 1), placesInABatch)
	for batch.Places = range slices.Chunk(places, count) {
		bar.show("looking", float64(len(s.exposures))/float64(len(places)))
		results, _, err := look(world.Context, batch)
		if err != nil {
			return err
		}
		s.exposures, s.backend = append(s.exposures, results.Exposures...), results.Backend
	}
	return nil
}

func (s *survey) storey(height float64) int { return sort.SearchFloat64s(s.cuts, height) }

// storeySummary counts a storey's places.
type storeySummary struct {
	places, seen int
	low, high    float64
}

func (s *survey) summaries() []storeySummary {
	all := slices.Repeat([]storeySummary{{low: math.Inf(1), high: math.Inf(-1)}}, len(s.cuts)+1)
	for _, e := range s.exposures {
		height := s.spots[e.Place].Height
		to := &all[s.storey(height)]
		to.places, to.seen = to.places+1, to.seen+min(int(e.Observers), 1)
		to.low, to.high = min(to.low, height), max(to.high, height)
	}
	return all
}

func (s *storeySummary) heights() string {
	text := func(height float64) string { return strconv.FormatFloat(math.Round(height*10)/10+0, 'f', -1, 64) }
	if text(s.low) == text(s.high) {
		return "height " + text(s.low)
	}
	return "height " + text(s.low) + " to " + text(s.high)
}
