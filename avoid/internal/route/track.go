package route

import (
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/surface"
)

// track finds where an agent is now, and what has become of its path.
func (p *Planner) track(r *Route) {
	moved := r.At.Distance(r.Position)
	renewed := p.changed || r.Layers != r.Seen
	switch {
	case !r.Started || moved > float32(teleport*p.meter)+float32(r.Speed*p.dt):
		r.dropPath()
		r.setFace(nil)
	case renewed:
		r.setFace(nil)
	case r.OnFace && (p.rebound || r.face == nil):
		r.setFace(p.mesh.Face(r.Region, r.Face))
	}
	r.Started, r.Layers, r.Reach, r.isOff = true, r.Seen, r.Radius+r.GoalRadius, false
	if r.OnLink && moved > surface.Tolerance(r.At.Vec) && r.isAt(r.next().Point, r.Radius, p.meter) {
		r.land() // The game has moved it across in its own way.
	}
	if r.OnLink {
		if renewed {
			r.need(urgent)
		}
		return
	}
	p.locate(r)
	// A short straight way is checked at its next look, and none can be better.
	if renewed && len(r.Path) > 0 && (len(r.Path) > 1 || !p.mesh.EvenCosts() || r.Path[0].Distance(r.Searched) > r.Radius || !r.isAt(r.Path[0].Point, teleport*p.meter, p.meter)) {
		r.need(doubtful)
	}
}

// survey lists the walls near an agent, unless those of last time still hold all within its reach.
func (r *Route) survey() {
	if r.isSurveyed(r.Position.Vec) {
		return
	}
	r.Surveyed, r.Survey = r.Position.Vec, float32((1+surveyShare)*r.WallReach)
	if r.Borders = r.face.Borders(r.Borders[:0], r.Surveyed, r.Survey, r.Seen); len(r.Borders) == surface.MostBorders {
		r.Survey = 0
	}
}

func (r *Route) isSurveyed(at plane.Vec) bool {
	return at.Sub(r.Surveyed).Len()+r.WallReach <= r.Survey
}

func (r *Route) isAt(p surface.Point, along, up float32) bool {
	return p.Sub(r.Position.Vec).Len() <= along && plane.Abs(p.Up-r.Position.Up) <= up
}

func (r *Route) land() {
	if r.OnLink = false; len(r.Path) > 1 && !r.next().Link {
		r.Path = r.Path[:len(r.Path)-1]
	}
	r.setFace(nil)
}

// locate looks for the nearest face only where it cannot walk there from the last, so that nobody changes floors by chance.
func (p *Planner) locate(r *Route) {
	at, slack := r.Position.Vec, float32(offMesh*r.Radius)
	var face *surface.Face
	if r.face != nil && r.face.Usable(r.Seen) && plane.Abs(r.Position.Up-r.At.Up) <= p.meter {
		if face = r.face; at != r.At.Vec {
			if face = face.Walk(r.At.Vec, at, r.Seen).Face; !face.IsNear(at, slack) {
				face = nil
			}
		}
	}
	if face == nil {
		nearest, found := p.mesh.Nearest(r.Position, r.Seen)
		if r.Survey = 0; !p.changed {
			r.Look = 0
		}
		if found {
			stop := nearest.Face.Walk(nearest.Vec, at, r.Seen)
			face, r.isOff = stop.Face, stop.Share < 1 && float32((1-stop.Share)*at.Sub(nearest.Vec).Len()) > slack
		}
		if !found || r.isOff {
			r.setFace(nil)
			r.here = nearest
			return
		}
	}
	r.setFace(face)
	r.here = surface.Spot{Point: surface.Point{Vec: at, Up: r.Position.Up}, Face: face}
}

// pathIsOpen is false for one with a link, which only a search checks.
func (r *Route) pathIsOpen() bool {
	face, from := r.here.Face, r.here.Vec
	for i := len(r.Path) - 1; i >= 0; i-- {
		to := r.Path[i].Point
		if room := r.Path[i].Room; room != 0 && i > 0 { // From the very corner, the way on may lead out of the wrong face.
			in, out := unit(to.Sub(from)), unit(r.Path[i-1].Sub(to.Vec))
			outward := in.Sub(out).Add(in.Add(out).Right().Scale(room / plane.Abs(room)))
			to.Vec = to.Add(unit(outward).Scale(plane.Min(plane.Abs(room), float32(4*surface.Tolerance(to.Vec)))))
		}
		stop, sees := face.Sees(from, to, r.Seen)
		if !sees || r.Path[i].Link {
			return false
		}
		face, from = stop.Face, to.Vec
	}
	return true
}

func unit(v plane.Vec) plane.Vec { return v.Scale(1 / plane.Max(v.Len(), 1e-12)) }

// Move takes the velocity that steering chose. It returns one that ends on the regions, and its upward part.
func (r *Route) Move(velocity plane.Vec, dt float32) (plane.Vec, float32) {
	var rise float32
	switch {
	case r.Crossing:
		velocity, rise = r.Velocity, r.Rise
	case r.isOff:
		rise = (r.here.Up - r.Position.Up) / plane.Max(dt, r.here.Sub(r.Position.Vec).Len()/plane.Max(velocity.Len(), 1e-12))
	case r.face != nil:
		velocity = r.slide(velocity, dt)
		rise = (r.face.Height(r.Position.Add(velocity.Scale(dt))) - r.Position.Up) / dt
	}
	r.At = surface.Point{Vec: r.Position.Add(velocity.Scale(dt)), Up: r.Position.Up + float32(rise*dt)}
	return velocity, rise
}

// slide seldom changes anything, since steering knows of the nearest walls.
func (r *Route) slide(velocity plane.Vec, dt float32) plane.Vec {
	from := r.Position.Vec
	stop := r.face.Walk(from, from.Add(velocity.Scale(dt)), r.Seen)
	if stop.Share < 1 {
		velocity = velocity.Sub(stop.Normal.Scale(float32(velocity.Dot(stop.Normal) * (1 - stop.Share))))
		if stop = r.face.Walk(from, from.Add(velocity.Scale(dt)), r.Seen); stop.Share < 1 {
			velocity = velocity.Scale(stop.Share)
		}
	}
	r.setFace(stop.Face)
	return velocity
}
