package avoid

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/surface"
	"seeway/internal/fault"
)

// CornerFlags is a set of the Corner... constants.
type CornerFlags uint32

// CornerLink marks a corner from which a link leads to the next.
const CornerLink CornerFlags = 1

// Corner is a point of a path, in the layout of seeway_corner.
type Corner struct {
	Position mgl32.Vec3
	Flags    CornerFlags
}

// Path is a way over the regions. It runs straight between its corners, seen from above.
type Path struct {
	Corners []Corner // The first is where it starts. There are none if there is no path.
	Length  float32  // Seen from above, but for links.
	Partial bool     // It ends at the nearest place that can be reached, too far from the goal to count as there.
}

// Trip asks for a path.
type Trip struct {
	From, To      mgl32.Vec3
	IgnoredLayers uint64
}

// Spot is a point of the regions, in the layout of seeway_spot.
type Spot struct {
	Region   uint64
	Position mgl32.Vec3
	Distance float32 // From the point that was asked about. It is infinite if there is no region to use.
}

// Probe asks for a spot, in the layout of seeway_probe.
type Probe struct {
	IgnoredLayers uint64
	Position      mgl32.Vec3
	reserved      uint32 // Only a C host can set it.
}

// PathOf returns what is left of an agent's path after the last step. It has no corners for an agent that does not
// navigate, has no region to use, or is waiting for a search.
func (c *Crowd) PathOf(id uint64) (Path, error) {
	r := &c.rows
	row, found := r.find(id)
	if !found {
		return Path{}, fault.Argument("id is %d, which no agent had in the last step", id)
	}
	if len(r.routes) == 0 || len(r.routes[row].Path) == 0 {
		return Path{}, nil
	}
	way := &r.routes[row]
	path := r.path(surface.Corner{Point: way.At, Link: way.OnLink}, way.Path)
	path.Partial = way.Misses(r.meter)
	return path, nil
}

// HasRegions reports whether there is anything to find a path on.
func (c *Crowd) HasRegions() bool { return len(c.terrain.regions) > 0 }

// FindPath returns the path that an agent would take, from the nearest point of the regions. It is Partial if it
// ends over 1 m from To. Asking changes no result of a step.
func (c *Crowd) FindPath(trip Trip) (Path, error) { return c.FindPathWithin(trip, 0) }

// FindPathWithin is FindPath, but it looks only at the ground that a way of up to a length could cross, so that it
// takes no longer on a larger level. It may give a longer way, or else none. A length of 0 is no limit.
func (c *Crowd) FindPathWithin(trip Trip, length float32) (Path, error) {
	if err := cmp.Or(fault.CheckVector("trip.from", trip.From), fault.CheckVector("trip.to", trip.To)); err != nil {
		return Path{}, err
	}
	loan, err := c.borrowForSearch()
	if err != nil {
		return Path{}, err
	}
	defer loan.Return()
	g, mesh, seen := &c.rows.ground, c.terrain.mesh, ^trip.IgnoredLayers
	mesh.Update()
	mesh.Trim()
	from, found := mesh.Nearest(g.point(&trip.From), seen)
	if !found {
		return Path{Partial: true}, nil
	}
	goal := g.point(&trip.To)
	to, searcher := mesh.NearestIn(goal, mesh.ReachFrom(from.Face, seen)), &c.terrain.searcher
	if length > 0 { // The trip's ends may be off the regions.
		searcher.Longest = float32(length*g.scale) + 2*(from.Vec.Sub(g.point(&trip.From).Vec).Len()+to.Vec.Sub(goal.Vec).Len())
	}
	corners := searcher.Find(nil, mesh, from, to, seen, nil)
	searcher.Longest = 0
	if len(corners) == 0 {
		return Path{Partial: true}, nil
	}
	path := g.path(surface.Corner{Point: from.Point}, corners)
	path.Partial = corners[0].Distance(goal) > g.meter
	return path, nil
}

func (g *ground) path(start surface.Corner, corners []surface.Corner) Path {
	path := Path{Corners: make([]Corner, 0, len(corners)+1), Length: float32(start.RestBy(&corners[len(corners)-1]) * g.backX)}
	for _, corner := range slices.Backward(append(slices.Clip(corners), start)) {
		made := Corner{Position: g.position(corner.Point)}
		if corner.Link {
			made.Flags = CornerLink
		}
		path.Corners = append(path.Corners, made)
	}
	return path
}

// Nearest fills spots[:len(probes)] with the nearest point of the regions to each, in a straight line.
func (c *Crowd) Nearest(probes []Probe, spots []Spot) error {
	if err := fault.CheckCount("probes.count", len(probes), MaxAgents); err != nil {
		return err
	}
	for row := range probes {
		if probes[row].reserved != 0 {
			return fault.Argument("probes[%d].reserved is %d; it must be zero", row, probes[row].reserved)
		}
		if err := fault.CheckVector("position", probes[row].Position); err != nil {
			return fault.InRow("probes", row, err)
		}
	}
	if len(spots) < len(probes) {
		return fault.New(ErrCapacity, "spots.capacity is %d; there are %d probes", len(spots), len(probes))
	}
	loan, err := c.borrowForSearch()
	if err != nil {
		return err
	}
	defer loan.Return()
	g, mesh := &c.rows.ground, c.terrain.mesh
	mesh.Update()
	for row, probe := range probes {
		from := g.point(&probe.Position)
		spots[row] = Spot{Position: probe.Position, Distance: mgl32.InfPos}
		if spot, found := mesh.Nearest(from, ^probe.IgnoredLayers); found {
			region, _ := spot.Face.Name()
			spots[row] = Spot{region, g.position(spot.Point), float32(spot.Distance(from) * g.backX)}
		}
	}
	return nil
}
