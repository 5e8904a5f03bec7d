package avoid

import (
	"sync/atomic"

	"seeway/avoid/internal/cache"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/route"
	"seeway/avoid/internal/space"
	"seeway/avoid/internal/steer"
	"seeway/internal/fault"
	"seeway/internal/workers"
)

const (
	defaultAcceleration = 8   // For a MaxAcceleration of 0, in m/s².
	rowsInTurn          = 512 // That a thread takes at a time.
)

// floors is the heights at which some agents stand, and how tall they are.
type floors struct {
	feet plane.Span
	space.Storey
}

// rows stands between the host's rows and the solver's bodies, which are the valid agents in
// spatial order.
type rows struct {
	ground
	roster
	planner *route.Planner

	// By row.
	valid   []bool
	bodies  []int32 // The index of its body, if it is valid.
	endings []ending

	sites      []space.Site
	heights    []float32 // Of each site.
	floors     []floors  // Of each turn.
	siteRows   []int32   // The row of each site, where some rows have none.
	order      space.Order
	sorted     []int32           // The row of each body.
	velocities []plane.Vec       // Of each body.
	outcomes   []steer.Outcome   // Of each body.
	borders    [][]plane.Segment // Of each body, if some navigate.

	// What the survey found in some row.
	wrong, invalid, extreme, moved, navigating atomic.Bool

	planned float32 // The step's dt, cut to what steering takes.

	// The host's memory, held only during a step.
	dt      float32
	agents  []Agent
	motions []Motion

	threads               int
	loop                  workers.Loop
	surveyTurn, storeTurn func(thread, turn int) // Bound once, since a closure allocates.
}

func (r *rows) start(threads int) {
	inTurns := func(work func(first, end int)) func(int, int) {
		return func(_, turn int) { work(turn*rowsInTurn, min((turn+1)*rowsInTurn, len(r.agents))) }
	}
	r.threads, r.surveyTurn, r.storeTurn = threads, inTurns(r.surveyRows), inTurns(r.store)
}

func (r *rows) each(turn func(thread, turn int)) error {
	return r.loop.Run(r.threads, (len(r.agents)+rowsInTurn-1)/rowsInTurn, turn)
}

// survey checks the rows.
func (r *rows) survey() error {
	count := len(r.agents)
	r.valid, r.sites = space.Resize(r.valid, count), space.Resize(r.sites, count)
	r.floors = space.Resize(r.floors, (count+rowsInTurn-1)/rowsInTurn)
	r.wrong.Store(false)
	r.invalid.Store(false)
	r.extreme.Store(false)
	r.navigating.Store(false)
	r.moved.Store(count != len(r.ids))
	if err := r.each(r.surveyTurn); err != nil {
		return err
	}
	for row := 0; r.wrong.Load(); row++ {
		if err := r.agents[row].check(); err != nil {
			return fault.InRow("agents", row, err)
		}
	}
	return nil
}

// admit makes the rows that were surveyed the whole crowd. A failure changes nothing.
func (r *rows) admit() error {
	count := len(r.agents)
	if r.moved.Load() { // In most steps of most games, every agent is in the row that it had.
		if err := r.enroll(r.agents); err != nil {
			return err
		}
	}
	r.bodies, r.endings = space.Resize(r.bodies, count), space.Resize(r.endings, count)
	return nil
}

func (r *rows) surveyRows(first, end int) {
	agents := r.agents[first:end]
	valid, sites := r.valid[first:][:len(agents)], r.sites[first:][:len(agents)]
	square := r.ordinarySquare()
	var flags AgentFlags
	var reserved uint32
	found := floors{feet: plane.NoSpan}
	for i := range agents {
		if i%prefetchedAtOnce == 0 {
			cache.Prefetch(r.agents, first+i+rowsAhead, prefetchedAtOnce)
		}
		a := &agents[i]
		valid[i], sites[i].At, sites[i].ID = true, r.flat(&a.Position), a.ID
		flags, reserved = flags|a.Flags, reserved|a.reserved
		if !a.ordinary(square) {
			if valid[i], sites[i].At = a.valid(), clamp(sites[i].At, farthest); !valid[i] {
				workers.Raise(&r.invalid)
				continue
			}
			workers.Raise(&r.extreme)
		}
		found.feet = found.feet.Union(plane.Span{Bottom: a.Position[r.up], Top: a.Position[r.up]})
		found.Add(a.Height)
	}
	r.floors[first/rowsInTurn] = found
	if flags&^knownFlags != 0 || reserved != 0 {
		workers.Raise(&r.wrong)
	}
	if flags&AgentNavigates != 0 {
		workers.Raise(&r.navigating)
	}
	if r.moved.Load() {
		return
	}
	for i, id := range r.ids[first:][:len(sites)] {
		if id != sites[i].ID {
			workers.Raise(&r.moved)
		}
	}
}

// storey returns the height of a storey if the agents stand on several, and else 0.
func (r *rows) storey() float32 {
	all := floors{feet: plane.NoSpan}
	for _, some := range r.floors {
		all.feet = all.feet.Union(some.feet)
		all.Join(some.Storey)
	}
	if all.feet.Top-all.feet.Bottom < all.Height() {
		return 0
	}
	return all.Height()
}

// sort puts the valid rows in spatial order, with each storey's together.
func (r *rows) sort(storey float32) (err error) {
	sites, rows := r.sites, r.siteRows[:0]
	if r.invalid.Load() {
		sites, rows = sites[:0], space.Resize(rows, len(sites))[:0]
		for row, site := range r.sites {
			if r.valid[row] {
				sites, rows = append(sites, site), append(rows, int32(row))
			}
		}
		r.siteRows = rows
	}
	if storey > 0 {
		r.heights = r.heights[:0]
		for row := range r.agents {
			if r.valid[row] {
				r.heights = append(r.heights, float32(r.agents[row].Position[r.up]*r.scale))
			}
		}
		space.Unstack(sites, r.heights, float32(storey*r.scale))
	}
	if r.sorted, err = r.order.SortOn(r.threads, sites); err != nil {
		return err
	}
	for body := range rows {
		r.sorted[body] = rows[r.sorted[body]]
	}
	for body, row := range r.sorted {
		r.bodies[row] = int32(body)
	}
	return nil
}

// Load implements steer.Host.
func (r *rows) Load(first int, bodies []steer.Body) {
	if first%fetchedAtOnce == 0 {
		rows := r.sorted[first:min(first+fetchedAtOnce, len(r.sorted))]
		if r.fetchRows(rows); len(r.routes) > 0 {
			r.fetchPlans(rows)
		}
	}
	agents, memories := r.agents, r.memories[:len(r.agents)]
	for i, row := range r.sorted[first:][:len(bodies)] {
		b := &bodies[i]
		if b.Memory = memories[row]; len(r.routes) > 0 {
			r.borders[first+i] = r.routes[row].Borders
		}
		if r.describe(b, &agents[row]); agents[row].navigates() {
			describePlan(b, &r.routes[row])
		} else if b.HasGoal {
			r.describeGoal(b, &agents[row])
		}
	}
	for i := 0; i < len(bodies) && r.extreme.Load(); i++ {
		tame(&bodies[i])
	}
}

// store writes the motions of some rows, and keeps what is to be remembered of them.
func (r *rows) store(first, end int) {
	agents := r.agents[first:end]
	count := len(agents)
	valid, bodies, memories := r.valid[first:][:count], r.bodies[first:][:count], r.memories[first:][:count]
	motions, endings := r.motions[first:][:count], r.endings[first:][:count]
	if r.dt > 0 && !r.invalid.Load() {
		r.fetchBodies(bodies)
	}
	for i := range agents {
		if i%prefetchedAtOnce == 0 {
			cache.Prefetch(r.agents, first+i+rowsAhead, prefetchedAtOnce)
			cache.Prefetch(r.motions, first+i+rowsAhead, prefetchedAtOnce)
		}
		if len(r.routes) > 0 {
			route.PrefetchForMove(r.routes[:end], first+i)
		}
		switch a := &agents[i]; {
		case !valid[i]:
			memories[i], endings[i] = steer.Memory{}, ending{body: noBody}
			motions[i] = Motion{ID: a.ID, Position: a.Position, Flags: MotionInvalid}
		case r.dt == 0:
			endings[i] = ending{a.Velocity, noBody}
			motions[i] = Motion{ID: a.ID, Velocity: a.Velocity, Position: a.Position, Flags: flagsOf(a, &memories[i])}
			if a.navigates() && len(r.routes) > 0 {
				way := &r.routes[first+i]
				motions[i].Flags = routeFlags(a, way, motions[i].Flags, way.Misses(r.meter), way.OnLink)
			}
		default:
			r.storeSteered(a, first+i, bodies[i], &motions[i], &memories[i], &endings[i])
		}
	}
}

func (r *rows) storeSteered(a *Agent, row int, body int32, m *Motion, memory *steer.Memory, last *ending) {
	outcome := &r.outcomes[body]
	velocity, upward, flags := r.velocities[body], a.PreferredVelocity[r.up], flagsOf(a, &outcome.Memory)
	if a.navigates() {
		way := &r.routes[row]
		velocity, upward = way.Move(velocity, r.planned)
		if upward, flags = float32(upward*r.backX)+0, routeFlags(a, way, flags, way.Partial, way.Crossing); way.Crossing {
			body = noBody
		}
	} else if a.seeks() {
		upward = 0
	}
	x, y, z := r.raise(velocity, upward)
	if a.Flags&AgentDriven != 0 {
		body, x, y, z = noBody, a.Velocity[0], a.Velocity[1], a.Velocity[2]
	}
	*memory = outcome.Memory
	last.velocity[0], last.velocity[1], last.velocity[2], last.body = x, y, z, body
	m.ID, m.Flags, m.Samples = a.ID, flags, outcome.Samples
	m.Velocity[0], m.Velocity[1], m.Velocity[2] = x, y, z
	m.Position[0] = a.Position[0] + float32(x*r.dt)
	m.Position[1] = a.Position[1] + float32(y*r.dt)
	m.Position[2] = a.Position[2] + float32(z*r.dt)
}

func flagsOf(a *Agent, memory *steer.Memory) MotionFlags {
	switch {
	case memory.Blocked():
		return MotionBlocked
	case memory.Settled && a.hasGoal():
		return MotionSettled
	}
	return 0
}
