package steer

// An agent's intent is its preferred velocity, led round what stands in its way, slowed to its time
// gap, and cut by the right of way.

import "seeway/avoid/internal/plane"

// formIntent sets an agent's intent, and its memory for the next step.
func (b *batch) formIntent(a *agent) {
	memory := &a.memory
	*memory, a.intent, a.hurried = Memory{}, plane.Vec{}, false
	if a.Driven {
		return
	}
	b.disregard(a)
	memory.Settled = b.settles(a)
	switch {
	case !memory.Settled && a.pace > 0:
		b.trackProgress(a, memory)
		if a.isOusted() {
			memory.Closest = plane.Max(a.Memory.Closest, leastLength)
		}
	case memory.Settled && a.Memory.Settled:
		memory.Closest = plane.Min(a.left(), a.Memory.Closest)
	case memory.Settled:
		memory.Closest = a.left()
	}
	if a.role == fixed {
		return
	}
	var want plane.Vec
	switch {
	case !memory.Settled:
		want = b.keepTimeGap(a, a.skirt(b.roundCorner(a, b.lanes.Intent.At(a.lane()))))
	case a.arrived() && !a.Memory.Pushed && !(len(a.special) > 0 && a.special[0].gap < float32(closeGap*a.Radius)):
		want = a.Preferred
	}
	a.intent = b.giveWay(a, want.Add(a.parting()))
	if a.piled = b.inPile(a); a.piled || a.Memory.Scatter > 0 {
		b.leavePile(a, memory)
	}
}

// disregard marks the neighbours that the agent does not steer by: those behind a wall, and those that it may pass through.
func (b *batch) disregard(a *agent) {
	wallGap := b.lanes.WallGap[a.lane()]
	for i := range a.special {
		n := &a.special[i]
		n.walledOff = wallGap < n.gap+n.Radius && b.isWalledOff(a, n.offset)
		n.disregarded = n.walledOff || merged(n.gap, a.Radius+n.Radius) || a.scattersWith(n.Body)
	}
}

func (b *batch) trackProgress(a *agent, memory *Memory) {
	lane := a.lane()
	memory.Lag = b.lanes.Lag[lane]
	// With nothing near, it may only be slow to gather speed, or have had no step to do so. If it is
	// neither, something of the game's own holds it.
	quick := a.MaxAcceleration*progressSeconds >= a.pace && a.Memory.Lag > stallLag
	hindered := b.lanes.Present[lane] != 0 || b.lanes.WallGap[lane] < a.wallReach(b.dt) || a.role == fixed || quick
	if memory.Lag > stallLag && hindered {
		memory.Stall = a.Memory.Stall + b.dt
		if a.Memory.Stall == 0 { // One long step from rest proves nothing.
			memory.Stall = plane.Min(b.dt, progressSeconds)
		}
	}
}

// parting is the velocity out of the neighbours that it overlaps.
func (a *agent) parting() (away plane.Vec) {
	tolerated := tuning.Crushed
	if a.role == resting {
		tolerated = restOverlap
	}
	for i := range a.special {
		n := &a.special[i]
		overlap := -n.gap / (a.Radius + n.Radius)
		if firm := a.role == resting && n.role == walking && n.claim.Priority < a.Priority; overlap > tolerated && !firm && !n.walledOff {
			away = away.Sub(n.toward.Scale(plane.Min(float32(leadFactor*overlap)+contactOverlap, 1) * a.MaxSpeed))
		}
	}
	return away
}

// keepTimeGap slows a walker to the gap ahead over its time gap (Tordeux, Chraibi and Seyfried's collision-free speed model).
func (b *batch) keepTimeGap(a *agent, want plane.Vec) plane.Vec {
	if a.TimeGap == 0 || a.pace == 0 {
		return want
	}
	pace := a.pace
	for rank := range each(uint32(b.lanes.Present[a.lane()])) {
		var n neighbor
		b.readNeighbor(&n, a, rank)
		if a.flowsWith(n.Body) && a.isBehind(n.Body, n.toward) && plane.Abs(n.offset.Cross(a.heading)) < a.Radius+n.Radius && n.gap < float32(pace*a.TimeGap) &&
			!b.isWalledOff(a, n.offset) {
			pace = plane.Max(n.gap, 0) / a.TimeGap
		}
	}
	return want.Scale(pace / a.pace)
}

// skirt leads a walker round the nearest who stands in its way and will not move. Sampling alone would creep up to it.
func (a *agent) skirt(want plane.Vec) plane.Vec {
	for i := 0; i < len(a.special) && a.role == walking; i++ {
		n := &a.special[i]
		radii := berth(a.Radius + n.Radius)
		if n.gap > radii || n.disregarded || n.offset.Dot(a.heading) <= 0 || plane.Abs(a.heading.Cross(n.offset)) >= radii {
			continue
		}
		stands := n.claim.Priority > a.Priority && !n.borrows && n.course() == plane.Vec{} ||
			n.Memory.Settled && n.gap < a.Radius && n.GoalDistance < a.GoalDistance && a.sharesGoal(n.Body, n.offset)
		if !stands || a.knowsGoal() && a.left() < n.gap || a.goalIsUnder(n) {
			continue
		}
		sine := plane.Min(radii/n.offset.Len(), 1)
		if a.Preferred.Add(a.Velocity).Cross(n.offset) >= 0 {
			sine = -sine
		}
		return n.toward.Turn(plane.Vec{X: plane.Sqrt(1 - float32(sine*sine)), Y: sine}).Scale(a.pace)
	}
	return want
}

// roundCorner leads a walker whom a wall holds up along it, if it ends or bends away nearby. That
// takes it round a post or a tower that its path does not know of.
func (b *batch) roundCorner(a *agent, want plane.Vec) plane.Vec {
	if !a.heldUp() || !(b.lanes.WallGap[a.lane()] < a.Radius) {
		return want
	}
	walls := b.wallsOf(a, a.wallReach(b.dt))
	if len(walls) == 0 {
		return want
	}
	wall := &walls[0]
	into := wall.toward.Dot(a.heading)
	if into < sameFlow || wall.gap > a.Radius || a.knowsGoal() && float32(a.left()*into) < wall.gap+a.Radius {
		return want
	}
	side := wall.toward.Right()
	if a.Preferred.Add(a.Velocity).Dot(side) < 0 {
		side = side.Scale(-1)
	}
	end := wall.From
	if wall.To.Sub(wall.From).Dot(side) > 0 {
		end = wall.To
	}
	if end.Sub(a.Position).Dot(side) > float32(nearGap*a.Radius) {
		return want
	}
	for i := range walls[1:] {
		for _, point := range [...]plane.Vec{walls[1+i].From.Sub(end), walls[1+i].To.Sub(end)} {
			if beyond := point.Dot(side); beyond > float32(centerClearance*a.Radius) && point.Dot(wall.toward) < float32(centerClearance*beyond) {
				return want // Another wall goes straight on from there, or bends toward it.
			}
		}
	}
	return a.heading.Add(side.Sub(wall.toward).Scale(into)).Limit(1).Scale(a.pace)
}
