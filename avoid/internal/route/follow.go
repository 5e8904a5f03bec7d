package route

import (
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/surface"
)

// pursue keeps the path up with a goal that moves.
func (w *worker) pursue(r *Route) {
	if len(r.Path) == 0 {
		r.need(urgent)
		return
	}
	if r.Goal == r.Searched {
		return
	}
	if len(r.Path) == 1 && len(r.Barriers) == 0 && !r.OnLink {
		end := w.nearestToGoal(r)
		if stop, sees := r.here.Face.Sees(r.here.Vec, end.Point, r.Seen); sees && !stop.Uneven && (w.mesh.EvenCosts() || end.Distance(r.Path[0].Point) < w.meter) {
			r.Path[0].Point, r.Searched = end.Point, r.Goal
			return
		}
	}
	left, drift := r.next().Sub(r.Position.Vec).Len()+r.next().Rest, r.Goal.Distance(r.Searched)
	switch {
	case drift > plane.Max(float32(jumpShare*left), teleport*w.meter) && !r.OnLink:
		r.dropPath()
	case drift > plane.Max(float32(driftShare*left), berth*r.Radius):
		r.need(urgent)
	}
}

// nearestToGoal remembers the last answer, since many often have one goal.
func (w *worker) nearestToGoal(r *Route) surface.Spot {
	if last := &w.lastGoal; last.spot.Face == nil || last.goal != r.Goal || last.seen != r.Seen {
		last.goal, last.seen = r.Goal, r.Seen
		last.spot, _ = w.mesh.Nearest(r.Goal, r.Seen)
	}
	return w.lastGoal.spot
}

// look finds out whether a push has taken the agent round a corner, or to where it can leave one out.
func (r *Route) look(dt float32) {
	if r.Look = plane.Max(r.Look-dt, 0); r.Look > 0 || len(r.Path) == 0 {
		return
	}
	r.Look = lookSeconds
	if c := r.next(); c.Room != 0 && len(r.Path) > 1 && len(r.Barriers) == 0 && r.clearance() < -r.Radius && r.skip() {
		return
	}
	if _, sees := r.here.Face.Sees(r.here.Vec, r.next().Point, r.Seen); !sees {
		r.need(urgent)
	}
}

// clearance is how far the straight way to the corner after the next passes outside the next.
func (r *Route) clearance() float32 {
	c, after := r.next(), &r.Path[len(r.Path)-2]
	aside := unit(after.Sub(r.here.Vec)).Cross(c.Sub(r.here.Vec))
	if c.Room < 0 {
		return -aside
	}
	return aside
}

// skip leaves out the next corner, if the one after it is in plain reach.
func (r *Route) skip() bool {
	stop, sees := r.here.Face.Sees(r.here.Vec, r.Path[len(r.Path)-2].Point, r.Seen)
	if sees && (!stop.Uneven || r.clearance() > -r.Radius || r.next().Room == 0) {
		r.Path = r.Path[:len(r.Path)-1]
		return true
	}
	return false
}

func (r *Route) berthOf(c *surface.Corner) float32 {
	return plane.Clamp(c.Room, -berth*r.Radius, berth*r.Radius)
}

// hasPassed takes the distance of a step.
func (r *Route) hasPassed(stride float32) bool {
	c, after := r.next(), &r.Path[len(r.Path)-2]
	to, onward := c.Sub(r.here.Vec), after.Sub(c.Vec)
	if c.Room == 0 {
		return to.Len() < plane.Max(r.Radius, stride) || to.Dot(onward) < 0 && to.Len() < float32(headway*r.Radius)+stride
	}
	clearance, wanted := r.clearance(), plane.Abs(r.berthOf(c))/2
	return clearance > wanted || clearance > 0 && to.Dot(onward) < 0 || to.Len() < wanted
}

// follow makes the agent's plan.
func (p *Planner) follow(r *Route) {
	r.Plan = Plan{isOff: r.isOff}
	switch {
	case r.here.Face == nil && !r.OnLink:
		to := r.Goal.Sub(r.Position.Vec)
		r.Plan = Plan{Velocity: unit(to).Scale(r.Speed), ToGoal: to, Left: to.Len(), HasWay: true}
		return
	case len(r.Path) == 0:
		return
	}
	stride := float32(r.Speed * p.dt)
	for !r.OnLink && !r.isOff && len(r.Path) > 1 {
		if r.next().Link {
			if r.Need < doubtful && r.next().Rest > r.GoalRadius && r.isAt(r.next().Point, plane.Max(r.Radius, stride), 2*p.meter) {
				r.OnLink, r.Path = true, r.Path[:len(r.Path)-1]
				r.setFace(nil)
			}
			break
		}
		if !r.hasPassed(stride) {
			break
		}
		if !r.skip() {
			if r.next().Sub(r.here.Vec).Len() < float32(headway*r.Radius) {
				r.need(urgent)
			}
			break
		}
	}
	if r.HasWay, r.Partial = true, r.Misses(p.meter); r.OnLink {
		r.cross(p.dt)
	} else {
		r.aim()
	}
}

func (r *Route) aim() {
	c := r.next()
	to := c.Sub(r.Position.Vec)
	distance := to.Len()
	heading := to.Scale(1 / plane.Max(distance, 1e-12))
	switch {
	case r.isOff:
		heading, distance = unit(r.here.Sub(r.Position.Vec)), r.here.Sub(r.Position.Vec).Len()+c.Sub(r.here.Vec).Len()
	case c.Room != 0: // Along the tangent to a circle round it.
		sine := plane.Clamp(r.berthOf(c)/plane.Max(distance, 1e-12), -1, 1)
		heading = heading.Turn(plane.Vec{X: plane.Sqrt(1 - float32(sine*sine)), Y: -sine})
	}
	// Those with one goal must agree on it, however long ago each searched.
	r.ToGoal = r.Path[0].Sub(r.Position.Vec).Add(r.Goal.Sub(r.Searched.Vec))
	r.Velocity, r.Left = heading.Scale(r.Speed), distance+c.Rest
}

func (r *Route) cross(dt float32) {
	end := r.next()
	length := r.Position.Distance(end.Point)
	perSecond := plane.Min(r.Speed/plane.Max(length, 1e-12), 1/dt)
	r.Velocity, r.Rise = end.Sub(r.Position.Vec).Scale(perSecond), float32((end.Up-r.Position.Up)*perSecond)
	r.Crossing, r.Left = true, length+end.Rest
	if length <= float32(r.Speed*dt) {
		r.land()
	}
}

// watch sets a barrier across a way that stays blocked, so that a search may find another. The longer
// the agent has waited, the longer a way round it takes.
func (p *Planner) watch(r *Route) {
	if r.Calm = plane.Min(r.Calm+p.dt, calmSeconds); r.Calm == calmSeconds {
		r.Barriers = nil
	}
	least, heading := float32(headway*r.Radius), unit(r.Velocity)
	r.Gain, r.Last = r.Gain+r.Position.Sub(r.Last).Dot(heading), r.Position.Vec
	// One who is driven far back, as from a passage, is at least not stuck.
	if r.Waits || r.Speed == 0 || r.Gain > least || r.Gain < -float32(headway*least) || r.Left < r.GoalRadius+least {
		r.Gain, r.Held = 0, 0
		return
	}
	if r.Held += p.dt; r.Held < plane.Max(heldSeconds, float32(heldSeconds*least)/r.Speed) {
		return
	}
	width := float32(barrierWidth * p.meter)
	ahead := r.here.Face.Walk(r.here.Vec, r.here.Add(heading.Scale(least/2)), r.Seen)
	middle := r.here.Add(heading.Scale(float32(float32(0.99*ahead.Share)*least) / 2))
	var ends [2]plane.Vec
	for i, side := range [...]plane.Vec{heading.Right().Scale(width), heading.Right().Scale(-width)} {
		stop := ahead.Face.Walk(middle, middle.Add(side), r.Seen)
		if ends[i] = middle.Add(side.Scale(stop.Share + 0.01)); stop.Share == 1 {
			r.Held = 0
			return
		}
	}
	barrier := surface.Barrier{From: ends[0], To: ends[1], Up: r.here.Up, Cost: float32(float32(detourFactor*r.Speed) * r.Held)}
	if len(r.Barriers) == MostBarriers { // The oldest goes, but the wait that it stood for still counts.
		barrier.Cost += r.Barriers[0].Cost
		r.Barriers = append(r.Barriers[:0], r.Barriers[1:]...)
	}
	r.Barriers, r.Held, r.Calm = append(r.Barriers, barrier), 0, 0
	r.need(better)
}
