package avoid

import (
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/avoid/internal/steer"
	"seeway/internal/fault"
)

// defaultAcceleration stands for a MaxAcceleration of 0, in m/s².
const defaultAcceleration = 8

// Step chooses every agent's next velocity, and fills motions[:len(agents)].
//
// dt is the seconds until the next step; 0 is a pause, in which positions and velocities are kept.
// agents is the whole crowd: an id that is left out is forgotten. The same walls and steps give the
// same bits, whatever the order of the rows, the number of threads or the processor.
func (c *Crowd) Step(dt float32, agents []Agent, motions []Motion) error {
	if err := checkStep(dt, len(agents), len(motions)); err != nil {
		return err
	}
	r := &c.rows
	if err := r.survey(agents); err != nil {
		return err
	}
	if err := r.enroll(agents); err != nil {
		return err
	}
	r.endings = space.Resize(r.endings, len(agents))
	for _, row := range r.invalid {
		r.memories[row], r.endings[row] = steer.Memory{}, ending{body: noBody}
		motions[row] = Motion{ID: agents[row].ID, Position: agents[row].Position, Flags: MotionInvalid}
	}
	if dt == 0 {
		for _, row := range r.valid {
			a := &agents[row]
			r.endings[row] = ending{a.Velocity, noBody}
			motions[row] = Motion{ID: a.ID, Velocity: a.Velocity, Position: a.Position, Flags: flagsOf(&r.memories[row])}
		}
		return nil
	}

	c.walls.flush(&r.ground, &c.solver.Walls)
	r.sorted, r.bodies = r.order.Sort(r.sites), space.Resize(r.bodies, len(r.sites))
	r.dt, r.agents, r.motions = dt, agents, motions
	err := c.solver.Step(dt, len(r.sorted), r)
	r.agents, r.motions = nil, nil
	return err
}

func checkStep(dt float32, agents, motions int) error {
	if err := fault.CheckSize("step.dt", dt); err != nil {
		return err
	}
	if err := fault.CheckCount("agents.count", agents, MaxAgents); err != nil {
		return err
	}
	if motions < agents {
		return fault.New(ErrCapacity, "motions.capacity is %d; the step has %d agents", motions, agents)
	}
	return nil
}

// rows stands between the host's rows and the solver's bodies, which are the valid agents in
// spatial order.
type rows struct {
	ground
	roster
	order space.Order

	valid, invalid []int32 // Rows. They share the memory of all.
	all            []int32
	sites          []space.Site // One for each of valid.
	sorted         []int32      // Indices into valid, one for each body.
	bodies         []int32      // The inverse of sorted.
	endings        []ending     // By row.

	// The host's memory, held only during a step.
	dt      float32
	agents  []Agent
	motions []Motion
}

// survey checks the flags, and parts the valid rows from the invalid.
func (r *rows) survey(agents []Agent) error {
	r.all, r.sites = space.Resize(r.all, len(agents)), space.Resize(r.sites, len(agents))
	valid, invalid := 0, len(agents)
	for row := range agents {
		a := &agents[row]
		if a.Flags&^AgentDriven != 0 {
			return fault.Argument("agents[%d].flags is %#x; the known flags are %#x", row, uint32(a.Flags), uint32(AgentDriven))
		}
		if a.valid() {
			r.all[valid], r.sites[valid] = int32(row), space.Site{At: r.flat(&a.Position, farthest), ID: a.ID}
			valid++
		} else {
			invalid--
			r.all[invalid] = int32(row)
		}
	}
	r.valid, r.invalid, r.sites = r.all[:valid], r.all[valid:], r.sites[:valid]
	return nil
}

// Load implements steer.Host.
func (r *rows) Load(first int, bodies []steer.Body) {
	places := r.sorted[first : first+len(bodies)]
	// The rows are scattered. A short loop over both ends of each waits for many at once.
	for i, place := range places {
		row, b := r.valid[place], &bodies[i]
		r.bodies[place] = int32(first + i)
		b.ID, b.MaxSamples, b.Memory = r.agents[row].ID, r.agents[row].MaxSamples, r.memories[row]
	}
	for i, place := range places {
		a, b := &r.agents[r.valid[place]], &bodies[i]
		b.Layers, b.Seen = layers(a.Layers), ^a.IgnoredLayers
		b.Position = r.flat(&a.Position, farthest)
		b.Velocity, b.Preferred = r.flat(&a.Velocity, fastest), r.flat(&a.PreferredVelocity, fastest)
		b.Span = span(a.Position[r.up], a.Position[r.up], a.Height)
		b.Radius = plane.Max(r.length(a.Radius, largest), leastRadius)
		b.MaxSpeed, b.GoalDistance = r.length(a.MaxSpeed, fastest), r.length(a.GoalDistance, farthest)
		b.MaxAcceleration = r.length(a.MaxAcceleration, farthest)
		if a.MaxAcceleration == 0 {
			b.MaxAcceleration = defaultAcceleration * r.meter
		}
		b.Priority, b.Driven = a.Priority, a.Flags&AgentDriven != 0
	}
}

// Store implements steer.Host.
func (r *rows) Store(first, end int, velocities []plane.Vec, outcomes []steer.Outcome) {
	for place := first; place < end; place++ {
		row, body := r.valid[place], r.bodies[place]
		a, m, outcome, velocity := &r.agents[row], &r.motions[row], &outcomes[body], velocities[body]
		r.memories[row] = outcome.Memory
		m.ID, m.Flags, m.Samples = a.ID, flagsOf(&outcome.Memory), outcome.Samples
		if a.Flags&AgentDriven != 0 {
			m.Velocity, body = a.Velocity, noBody
		} else {
			m.Velocity = r.raise(velocity, a.PreferredVelocity[r.up])
		}
		r.endings[row] = ending{m.Velocity, body}
		m.Position[0] = a.Position[0] + float32(m.Velocity[0]*r.dt)
		m.Position[1] = a.Position[1] + float32(m.Velocity[1]*r.dt)
		m.Position[2] = a.Position[2] + float32(m.Velocity[2]*r.dt)
	}
}

func flagsOf(memory *steer.Memory) MotionFlags {
	if memory.Blocked() {
		return MotionBlocked
	}
	return 0
}
