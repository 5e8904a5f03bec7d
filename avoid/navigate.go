package avoid

// What stands between the rows of agents that navigate, their routes and their bodies.

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/route"
	"seeway/avoid/internal/space"
	"seeway/avoid/internal/steer"
	"seeway/avoid/internal/surface"
)

// plan comes after the survey, and before steering.
func (c *Crowd) plan() error {
	r, t := &c.rows, &c.terrain
	if c.solver.Bordered = r.navigating.Load(); !c.solver.Bordered {
		r.routes, r.spareRoutes, r.borders, t.planned = nil, nil, nil, 0
		return nil
	}
	if len(r.routes) == 0 {
		r.routes = space.Resize(r.routes, len(r.agents))
		clear(r.routes)
	}
	r.borders = space.Resize(r.borders, len(r.agents))
	changed := t.planned != t.digest
	r.planned, t.planned = steer.Seconds(r.dt), t.digest
	return r.planner.Plan(r.planned, r.routes, r, changed)
}

// Describe implements route.Host.
func (r *rows) Describe(row int, t *route.Traveller) bool {
	a := &r.agents[row]
	if !r.valid[row] || !a.navigates() {
		return false
	}
	top, memory := plane.Min(float32(a.MaxSpeed*r.scale), fastest), &r.memories[row]
	t.ID, t.Seen, t.Position, t.Goal = a.ID, ^a.IgnoredLayers, r.point(&a.Position), r.point(&a.Goal)
	t.Radius, t.GoalRadius = plane.Clamp(float32(a.Radius*r.scale), leastRadius, largest), plane.Min(float32(a.GoalRadius*r.scale), farthest)
	t.Speed, t.Waits = plane.Min(float32(cmp.Or(a.PreferredSpeed, a.MaxSpeed)*r.scale), top), memory.Settled || memory.Joining
	t.Idle = a.Flags&AgentIdle != 0
	t.WallReach = steer.WallReach(t.Radius, top, r.planned)
	return true
}

// Borders implements steer.Host.
func (r *rows) Borders(body int) []plane.Segment { return r.borders[body] }

// describePlan goes on from describe, for an agent that navigates.
func describePlan(b *steer.Body, way *route.Route) {
	b.Preferred, b.ToGoal, b.GoalDistance, b.GoalRadius, b.HasGoal = way.Velocity, way.ToGoal, way.Left, way.GoalRadius, way.HasWay
	if b.Navigates = way.OnFace; way.Crossing {
		b.Driven, b.Velocity = true, way.Velocity
	}
}

func routeFlags(a *Agent, way *route.Route, flags MotionFlags, partial, onLink bool) MotionFlags {
	if len(way.Path) == 0 && (way.OnFace || a.Flags&AgentIdle != 0) {
		flags &^= MotionSettled // That was at its last goal.
	}
	if partial {
		flags |= MotionNoPath
	}
	if onLink {
		flags |= MotionOnLink
	}
	return flags
}

// point cuts a position to where nothing that a search works out can overflow.
func (g *ground) point(v *mgl32.Vec3) surface.Point {
	const most = 16 * surface.Farthest
	return surface.Point{Vec: clamp(g.flat(v), most), Up: plane.Clamp(float32(v[g.up]*g.scale), -most, most)}
}

func (g *ground) position(p surface.Point) mgl32.Vec3 {
	x, y, z := g.raise(p.Vec, float32(p.Up*g.backX))
	return mgl32.Vec3{x, y, z}
}
