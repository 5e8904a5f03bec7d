package avoid

import (
	"sync/atomic"

	"seeway/avoid/internal/cache"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/avoid/internal/steer"
	"seeway/internal/fault"
	"seeway/internal/workers"
)

const (
	defaultAcceleration = 8   // For a MaxAcceleration of 0, in m/s².
	rowsInTurn          = 512 // That a thread takes at a time.
)

// rows stands between the host's rows and the solver's bodies, which are the valid agents in
// spatial order.
type rows struct {
	ground
	roster

	// By row.
	valid   []bool
	bodies  []int32 // The index of its body, if it is valid.
	endings []ending

	sites      []space.Site
	siteRows   []int32 // The row of each site, where some rows have none.
	order      space.Order
	sorted     []int32         // The row of each body.
	velocities []plane.Vec     // Of each body.
	outcomes   []steer.Outcome // Of each body.

	// What the survey found in some row.
	wrong, invalid, extreme, moved atomic.Bool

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

// survey checks the rows, and makes them the whole crowd. A failure changes nothing.
func (r *rows) survey() error {
	count := len(r.agents)
	r.valid, r.sites = space.Resize(r.valid, count), space.Resize(r.sites, count)
	r.wrong.Store(false)
	r.invalid.Store(false)
	r.extreme.Store(false)
	r.moved.Store(count != len(r.ids))
	if err := r.each(r.surveyTurn); err != nil {
		return err
	}
	for row := 0; r.wrong.Load(); row++ {
		if err := r.agents[row].check(); err != nil {
			return fault.InRow("agents", row, err)
		}
	}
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
	var unknown uint32
	for i := range agents {
		if i%prefetchedAtOnce == 0 {
			cache.Prefetch(r.agents, first+i+rowsAhead, prefetchedAtOnce)
		}
		a := &agents[i]
		valid[i], sites[i].At, sites[i].ID = true, r.flat(&a.Position), a.ID
		unknown |= uint32(a.Flags&^knownFlags) | a.reserved
		if a.ordinary(square) {
			continue
		}
		if valid[i], sites[i].At = a.valid(), clamp(sites[i].At, farthest); valid[i] {
			workers.Raise(&r.extreme)
		} else {
			workers.Raise(&r.invalid)
		}
	}
	if unknown != 0 {
		workers.Raise(&r.wrong)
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

// sort puts the valid rows in spatial order.
func (r *rows) sort() (err error) {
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
		r.fetchRows(r.sorted[first:min(first+fetchedAtOnce, len(r.sorted))])
	}
	agents, memories := r.agents, r.memories[:len(r.agents)]
	for i, row := range r.sorted[first:][:len(bodies)] {
		b := &bodies[i]
		b.Memory = memories[row]
		if r.describe(b, &agents[row]); agents[row].seeks() {
			r.seek(b, &agents[row], r.dt)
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
		switch a := &agents[i]; {
		case !valid[i]:
			memories[i], endings[i] = steer.Memory{}, ending{body: noBody}
			motions[i] = Motion{ID: a.ID, Position: a.Position, Flags: MotionInvalid}
		case r.dt == 0:
			endings[i] = ending{a.Velocity, noBody}
			motions[i] = Motion{ID: a.ID, Velocity: a.Velocity, Position: a.Position, Flags: flagsOf(&memories[i])}
		default:
			r.storeSteered(a, bodies[i], &motions[i], &memories[i], &endings[i])
		}
	}
}

func (r *rows) storeSteered(a *Agent, body int32, m *Motion, memory *steer.Memory, last *ending) {
	outcome := &r.outcomes[body]
	upward := a.PreferredVelocity[r.up]
	if a.seeks() {
		upward = 0
	}
	x, y, z := r.raise(r.velocities[body], upward)
	if a.Flags&AgentDriven != 0 {
		body, x, y, z = noBody, a.Velocity[0], a.Velocity[1], a.Velocity[2]
	}
	*memory = outcome.Memory
	last.velocity[0], last.velocity[1], last.velocity[2], last.body = x, y, z, body
	m.ID, m.Flags, m.Samples = a.ID, flagsOf(&outcome.Memory), outcome.Samples
	m.Velocity[0], m.Velocity[1], m.Velocity[2] = x, y, z
	m.Position[0] = a.Position[0] + float32(x*r.dt)
	m.Position[1] = a.Position[1] + float32(y*r.dt)
	m.Position[2] = a.Position[2] + float32(z*r.dt)
}

func flagsOf(memory *steer.Memory) MotionFlags {
	if memory.Blocked() {
		return MotionBlocked
	}
	return 0
}
