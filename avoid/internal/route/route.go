// Package route takes agents to their goals over a surface. In each step it
//
//  1. finds each agent's face by walking on from the last (track.go),
//  2. aims it past the next corner of its path (follow.go),
//  3. searches for those that need a new path, as far as a budget allows (planner.go), and
//  4. after steering, holds it to the faces and gives it their height (track.go).
//
// A path is a list of points, so it outlasts changes of the surface and is saved as it is.
package route

import (
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/surface"
)

// Lengths are in the agent's radii, unless they say otherwise.
const (
	berth        = 0.5  // By which it passes a corner. More is a longer way, and less scrapes along walls.
	offMesh      = 0.5  // Beyond this it walks back onto the regions before anything else.
	lookSeconds  = 0.4  // Between looks at whether it can still walk straight to its corner. Less costs more.
	driftShare   = 0.1  // Of what is left. A goal that has moved so far gets a new search. More follows it the wrong way round.
	jumpShare    = 0.5  // The same, for dropping the old path meanwhile.
	teleport     = 2    // m from where it should be, beyond which the game has put it somewhere else.
	surveyShare  = 0.35 // Of its reach for walls, that it may go before it lists them again. More lists more, less often.
	headway      = 3    // That it must make in heldSeconds, or its way counts as blocked.
	heldSeconds  = 3    // Less sends a slow queue away.
	detourFactor = 4    // It goes round a block if that takes at most so many times as long as it has waited.
	barrierWidth = 12   // m to each side. A block with more room than that beside it is left to steering.
	calmSeconds  = 60   // After which it forgets where it was blocked.

	// MostBarriers is how many blocks an agent remembers.
	MostBarriers = 4
)

// Traveller is an agent in this step, in the plane's lengths.
type Traveller struct {
	ID, Seen           uint64
	Position, Goal     surface.Point
	Radius, GoalRadius float32
	Speed              float32 // That it would like.
	WallReach          float32
	Idle               bool // It has no goal.
	Waits              bool // It has settled, or stands behind those who have.
}

// Need is how badly an agent needs a search.
type Need uint8

const (
	noNeed   Need = iota
	better        // Its path will do, but there may be a better one.
	doubtful      // The surface has changed, and nobody has looked whether its path is still open.
	urgent
)

// State is the part of a route that has a fixed size.
type State struct {
	Region, Layers uint64        // Those that it did not ignore.
	Face           int32         // In the region.
	At             surface.Point // Where the last step should have taken it.
	Searched       surface.Point // The goal that the path is for.
	Last           plane.Vec     // Where it was before that step.
	Gain           float32       // How far it has gone its way while it was held.
	Reach          float32       // Its radius and its goal's.
	Surveyed       plane.Vec     // Where it listed its borders.
	Survey         float32       // They hold all the walls within this distance of there.

	Waited, Look, Held, Calm float32 // Seconds: for a search, to the next look, without headway, and since it was blocked.

	Started, OnFace, OnLink bool
	Need                    Need
}

// Route is all that is kept of an agent that navigates. It is zero for a new one.
type Route struct {
	State
	Path     []surface.Corner // Empty while it has none.
	Barriers []surface.Barrier
	Borders  []plane.Segment
	face     *surface.Face // That State names, if OnFace.

	// Of this step.
	Plan
	Traveller
	here surface.Spot // Its position, or the nearest spot if it is off the regions.
}

// Plan is what steering is told.
type Plan struct {
	Velocity, ToGoal plane.Vec
	Rise             float32 // The upward speed on a link.
	Left             float32 // Of its path.
	HasWay           bool    // Without, it waits for a search.
	Crossing         bool    // It is on a link, and not to be steered.
	Partial          bool    // What Misses said, while the path was in the cache.
	isOff            bool
}

// Possible reports whether a step could have left the route.
func (r *Route) Possible() bool {
	good := true
	check := func(least float32, numbers ...float32) {
		for _, x := range numbers {
			good = good && x >= least && x <= 1e30
		}
	}
	place := func(points ...surface.Point) {
		for _, p := range points {
			good = good && max(plane.Abs(p.X), plane.Abs(p.Y), plane.Abs(p.Up)) <= 1e12
		}
	}
	place(r.At, r.Searched, surface.Point{Vec: r.Last}, surface.Point{Vec: r.Surveyed})
	check(0, plane.Abs(r.Gain), r.Survey, r.Reach, r.Waited, r.Look, r.Held, r.Calm)
	for i, c := range r.Path {
		place(c.Point)
		check(0, c.Rest, plane.Abs(c.Room))
		good = good && (i > 0 || !c.Link)
	}
	for _, b := range r.Barriers {
		place(surface.Point{Vec: b.From, Up: b.Up}, surface.Point{Vec: b.To})
		check(0, b.Cost)
	}
	for _, b := range r.Borders {
		place(surface.Point{Vec: b.From}, surface.Point{Vec: b.To})
	}
	return good && len(r.Borders) <= surface.MostBorders && r.Started && r.Need <= urgent && len(r.Barriers) <= MostBarriers && (!r.OnLink || len(r.Path) > 0)
}

// Misses reports whether the path ends too far from the goal to count as reaching it.
func (r *Route) Misses(meter float32) bool {
	return len(r.Path) > 0 && r.Path[0].Distance(r.Searched) > meter+r.Reach
}

// Forget makes it the route of a new agent.
func (r *Route) Forget() { *r = Route{Path: r.Path[:0], Borders: r.Borders[:0]} }

func (r *Route) need(n Need) {
	if n == urgent && r.Need != urgent {
		r.Waited = 0
	}
	r.Need = max(r.Need, n)
}

func (r *Route) dropPath() {
	r.Path, r.Barriers, r.OnLink, r.Held = r.Path[:0], nil, false, 0
	r.need(urgent)
}

func (r *Route) next() *surface.Corner { return &r.Path[len(r.Path)-1] }

func (r *Route) setFace(f *surface.Face) {
	if f == r.face && r.OnFace == (f != nil) {
		return
	}
	if r.face, r.OnFace, r.Region, r.Face = f, f != nil, 0, 0; f != nil {
		r.Region, r.Face = f.Name()
	} else {
		r.Borders, r.Survey = r.Borders[:0], 0
	}
}
