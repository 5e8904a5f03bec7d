package avoid

import "seeway/internal/fault"

// Step chooses every agent's next velocity, and fills motions[:len(agents)].
//
// dt is the seconds until the next step; 0 is a pause, in which positions and velocities are kept.
// agents is the whole crowd: an id that is left out is forgotten. The same walls, regions, links and steps give the
// same bits, whatever the order of the rows, the number of threads or the processor.
func (c *Crowd) Step(dt float32, agents []Agent, motions []Motion) error {
	if err := checkStep(dt, len(agents), len(motions)); err != nil {
		return err
	}
	loan, err := c.ledger.Borrow("the step", c.ledger.agents.Lacks(len(agents))*agentKept)
	if err != nil {
		return err
	}
	defer loan.Return()
	defer c.note()
	r := &c.rows
	r.dt, r.agents, r.motions = dt, agents, motions
	defer func() { r.agents, r.motions = nil, nil }()
	r.loop.Followed = true
	if err := r.survey(); err != nil {
		return err
	}
	if err := c.borrowForPlans(&loan, dt, len(agents)); err != nil {
		return err
	}
	if err := r.admit(); err != nil {
		return err
	}
	if dt > 0 {
		c.walls.flush(&r.ground, &c.solver.Walls)
		if err := c.plan(); err != nil {
			return err
		}
		storey := r.storey()
		c.solver.Storeys = storey > 0
		err := r.sort(storey)
		if err != nil {
			return err
		}
		if r.velocities, r.outcomes, err = c.solver.Step(dt, len(r.sorted), r); err != nil {
			return err
		}
	}
	r.loop.Followed = false
	return r.each(r.storeTurn)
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
