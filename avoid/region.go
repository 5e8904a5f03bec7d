package avoid

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/surface"
	"seeway/internal/fault"
)

// The limits of one crowd. Each is of all its regions together, which may have three times as many positions as triangles.
const (
	MaxRegions          = 1 << 16
	MaxNavmeshTriangles = 1 << 21
	MaxLinks            = 1 << 18
)

// Region is a piece of navmesh that agents find their way on.
//
// Triangles of either winding join, in a region and between regions, where their edges run together within
// the larger WeldDistance and WeldHeight. A shared point or an overlap joins nothing. The border that is left stops
// the centre of an agent that navigates. Like any navmesh's, it already allows for the radius.
type Region struct {
	ID        uint64  // The host's own; setting an id again replaces that region.
	Layers    uint64  // An agent does not use a region whose layers are all among its IgnoredLayers. 0 is bit 0.
	Cost      float32 // Multiplies the length of a path across it, seen from above; 0 is 1.
	Positions []mgl32.Vec3
	Indices   []uint32 // Three to a triangle; none takes Positions in order.

	WeldDistance float32 // 0 is 0.01 m.
	WeldHeight   float32 // 0 is 0.5 m.
}

func (r *Region) triangles() int { return cmp.Or(len(r.Indices), len(r.Positions)) / 3 }

func (r *Region) index(triangle, corner int) int {
	if len(r.Indices) == 0 {
		return 3*triangle + corner
	}
	return int(r.Indices[3*triangle+corner])
}

// SetRegion adds a region, or replaces the one with its id. Agents then find the new best way by themselves.
// It keeps none of the slices. A failure changes nothing.
func (c *Crowd) SetRegion(region Region) error {
	t := &c.terrain
	if err := cmp.Or(region.check(), t.checkRoom(&region)); err != nil {
		return err
	}
	loan, err := c.ledger.Borrow("the region", region.bytes())
	if err != nil {
		return err
	}
	defer loan.Return()
	made, err := c.build(&region)
	if err == nil {
		c.setRegion(region.ID, made)
		c.note()
	}
	return err
}

// RemoveRegions removes regions by id, and skips the ids that are unknown.
func (c *Crowd) RemoveRegions(ids []uint64) {
	for _, id := range ids {
		c.terrain.removeRegion(id)
	}
	c.note()
}

// bytes is what building it takes.
func (r *Region) bytes() int { return r.triangles()*triangleBuilding + 24*len(r.Positions) }

func (c *Crowd) setRegion(id uint64, made builtRegion) {
	if c.terrain.regions[id].Region != made.Region {
		c.terrain.setRegion(id, made)
		c.ledger.unjoined = min(c.ledger.unjoined+made.triangles, c.terrain.triangles)
	}
}

func (r *Region) check() error {
	return cmp.Or(
		fault.CheckSize("region.cost", r.Cost), fault.CheckSize("region.weld_distance", r.WeldDistance), fault.CheckSize("region.weld_height", r.WeldHeight),
		surface.CheckTriangles("region", r.Positions, r.Indices, MaxNavmeshTriangles))
}

// A triangle that rises so many times its width, and so many metres, has a stray corner. Recast has been seen to leave one 6 km up.
const steepest = 10

// build returns what the crowd already has, if that is the same.
func (c *Crowd) build(region *Region) (builtRegion, error) {
	g := &c.rows.ground
	made := builtRegion{bytes: appendRegion(nil, region), triangles: region.triangles(), positions: len(region.Positions)}
	if old := c.terrain.regions[region.ID]; string(old.bytes) == string(made.bytes) {
		return old, nil
	}
	length := func(given, meters float32) float32 {
		return plane.Min(cmp.Or(float32(given*g.scale), float32(meters*g.meter)), surface.Farthest)
	}
	source := surface.Source{
		ID: region.ID, Layers: layers(region.Layers), Cost: cmp.Or(region.Cost, 1), Triangles: make([][3]surface.Point, made.triangles),
		WeldDistance: length(region.WeldDistance, 0.01), WeldHeight: length(region.WeldHeight, 0.5),
	}
	for i := range source.Triangles {
		t := &source.Triangles[i]
		for k := range t {
			at := region.index(i, k)
			if !g.isOnEarth(&region.Positions[at]) {
				return made, g.tooFar(fmt.Sprintf("region.positions[%d], of triangle %d,", at, i), region.Positions[at])
			}
			t[k] = g.point(&region.Positions[at])
		}
		u, v := t[1].Sub(t[0].Vec), t[2].Sub(t[0].Vec)
		rise := max(t[0].Up, t[1].Up, t[2].Up) - min(t[0].Up, t[1].Up, t[2].Up)
		if width := max(u.Len(), v.Len(), u.Sub(v).Len()); rise > steepest*max(width, g.meter) && u.Cross(v) != 0 {
			return made, fault.Argument("region.positions has triangle %d rise by %g over a width of %g; nobody can walk there, so one of its corners is astray",
				i, rise*g.backX, width*g.backX)
		}
	}
	if made.Region = surface.NewRegion(source); made.Region == nil {
		return made, fault.New(ErrLimit, "region.positions has too many triangles that lie over each other, or within weld_distance, to be welded; "+
			"pass one surface, and not a heap of triangles")
	}
	return made, nil
}

func (g *ground) isOnEarth(v *mgl32.Vec3) bool {
	return float32(max(plane.Abs(v[0]), plane.Abs(v[1]), plane.Abs(v[2]))*g.scale) <= float32(surface.Farthest*g.meter)
}

func (g *ground) tooFar(what string, v mgl32.Vec3) error {
	return fault.New(ErrLimit, "%s is %v; the limit of each number is ±%g m", what, v, surface.Farthest)
}
