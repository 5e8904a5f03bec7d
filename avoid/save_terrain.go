package avoid

// From version 2 on, the walls of a saved crowd are followed by:
//
//   - The digest of the terrain that its routes are for, and their count.
//   - Each route, by rising id: the index of its agent, the counts of its corners, barriers and borders, and then
//     the fields that appendRoutes lists.
//   - Unless it is without walls: the counts of regions and links, and then each by rising id. A region is a
//     savedRegion, its positions and its indices.

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/route"
	"seeway/avoid/internal/surface"
	"seeway/internal/memory"
	"seeway/internal/saved"
)

type savedRegion struct {
	ID, Layers                     uint64
	Cost, WeldDistance, WeldHeight float32
	Positions, Indices             uint32
}

func appendRegion(bytes []byte, r *Region) []byte {
	head := savedRegion{r.ID, layers(r.Layers), cmp.Or(r.Cost, 1), r.WeldDistance + 0, r.WeldHeight + 0, uint32(len(r.Positions)), uint32(len(r.Indices))}
	w := saved.Writer(slices.Grow(saved.Append(bytes, head), 12*len(r.Positions)+4*len(r.Indices)))
	for i := range r.Positions {
		w.Floats(r.Positions[i][0]+0, r.Positions[i][1]+0, r.Positions[i][2]+0)
	}
	w.Words(r.Indices...)
	return w
}

func (c *Crowd) appendTerrain(bytes []byte) []byte {
	t := &c.terrain
	bytes = saved.Append(bytes, [2]uint32{uint32(len(t.regions)), uint32(len(t.links))})
	for _, id := range slices.Sorted(maps.Keys(t.regions)) {
		bytes = append(bytes, t.regions[id].bytes...)
	}
	for _, id := range slices.Sorted(maps.Keys(t.links)) {
		bytes = saved.Append(bytes, t.links[id])
	}
	return bytes
}

// appendRoutes spells out each field, since games that roll back save on every tick.
func (c *Crowd) appendRoutes(bytes []byte) []byte {
	r, w, count := &c.rows, saved.Writer(bytes), uint32(0)
	for i := range r.routes {
		count += saved.Bit(r.routes[i].Started)
	}
	if w.Longs(uint64(min(count, 1)) * c.terrain.planned); count == 0 {
		w.Words(0)
		return w
	}
	w.Words(count)
	for index, row := range r.byID() {
		way := &r.routes[row]
		if !way.Started {
			continue
		}
		w.Words(uint32(index), uint32(len(way.Path)), uint32(len(way.Barriers)), uint32(len(way.Borders)))
		w.Longs(way.Region, way.Layers)
		w.Words(uint32(way.Face), saved.Bit(way.OnFace)|saved.Bit(way.OnLink)<<1|uint32(way.Need)<<2)
		w.Floats(way.At.X, way.At.Y, way.At.Up, way.Searched.X, way.Searched.Y, way.Searched.Up, way.Last.X, way.Last.Y, way.Gain)
		w.Floats(way.Surveyed.X, way.Surveyed.Y, way.Survey, way.Reach, way.Waited, way.Look, way.Held, way.Calm)
		for _, corner := range way.Path {
			w.Floats(corner.X, corner.Y, corner.Up, corner.Rest, corner.Room)
			w.Words(saved.Bit(corner.Link))
		}
		for _, b := range way.Barriers {
			w.Floats(b.From.X, b.From.Y, b.To.X, b.To.Y, b.Up, b.Cost)
		}
		for _, b := range way.Borders {
			w.Floats(b.From.X, b.From.Y, b.To.X, b.To.Y)
		}
	}
	return w
}

// ways is what follows the walls, read but not yet taken in.
type ways struct {
	loan    *memory.Loan // The load's,
	reading int          // of which all but the regions takes so many bytes.

	planned uint64
	routes  []route.Route // By rising id.
	regions map[uint64]builtRegion
	links   []Link
}

func (c *Crowd) readWays(head savedHead, bytes []byte, version uint32, loan *memory.Loan, reading int) (w ways, err error) {
	w.loan, w.reading = loan, reading
	r := saved.Reader{Bytes: bytes}
	if version > 1 {
		w.planned = r.Long()
		if w.routes, err = readRoutes(&r, int(head.Agents)); err == nil && head.Walls != withoutWalls {
			err = c.readTerrain(&r, head, &w)
		}
	}
	if err == nil && (r.Short || len(r.Bytes) > 0) {
		err = crowdFormat.Damaged("its length does not fit its counts")
	}
	if !c.hasSpaceOf(head) { // Its paths are in other lengths.
		w.routes = nil
	}
	return w, err
}

func readRoutes(r *saved.Reader, agents int) (routes []route.Route, err error) {
	count, last := r.Word(), -1
	if count > 0 {
		routes = make([]route.Route, agents)
	}
	for range count {
		index, corners, barriers, borders := int(r.Word()), int(r.Word()), int(r.Word()), int(r.Word())
		if index <= last || index >= agents || !r.Has(24*corners+24*barriers+16*borders) {
			return nil, crowdFormat.Damaged("the path of its agent number %d is out of order or cut short", index)
		}
		way := &routes[index]
		way.Region, way.Layers, way.Face, last = r.Long(), r.Long(), int32(r.Word()), index
		flags := r.Word()
		way.Started, way.OnFace, way.OnLink, way.Need = true, flags&1 != 0, flags&2 != 0, route.Need(min(flags>>2, 255))
		r.Floats(&way.At.X, &way.At.Y, &way.At.Up, &way.Searched.X, &way.Searched.Y, &way.Searched.Up, &way.Last.X, &way.Last.Y, &way.Gain)
		r.Floats(&way.Surveyed.X, &way.Surveyed.Y, &way.Survey, &way.Reach, &way.Waited, &way.Look, &way.Held, &way.Calm)
		way.Path, way.Barriers, way.Borders = make([]surface.Corner, corners), make([]surface.Barrier, barriers), make([]plane.Segment, borders)
		for i := range way.Path {
			corner := &way.Path[i]
			r.Floats(&corner.X, &corner.Y, &corner.Up, &corner.Rest, &corner.Room)
			corner.Link = r.Word() != 0
		}
		for i := range way.Barriers {
			b := &way.Barriers[i]
			r.Floats(&b.From.X, &b.From.Y, &b.To.X, &b.To.Y, &b.Up, &b.Cost)
		}
		for i := range way.Borders {
			b := &way.Borders[i]
			r.Floats(&b.From.X, &b.From.Y, &b.To.X, &b.To.Y)
		}
		if !way.Possible() {
			return nil, crowdFormat.Damaged("the path of its agent number %d is out of range", index)
		}
	}
	return routes, nil
}

func (c *Crowd) readTerrain(r *saved.Reader, head savedHead, w *ways) error {
	regions, links := int(r.Word()), int(r.Word())
	if regions > MaxRegions || links > MaxLinks || !r.Has(links*binary.Size(Link{})) {
		return crowdFormat.Damaged("it cannot hold %d regions and %d links", regions, links)
	}
	if err := c.checkSpace(head, "regions and links", regions+links); err != nil {
		return err
	}
	all := terrain{regions: map[uint64]builtRegion{}}
	for range regions {
		var from savedRegion
		if r.Value(&from); r.Short || !r.Has(12*int(from.Positions)+4*int(from.Indices)) || all.regions[from.ID].Region != nil {
			return crowdFormat.Damaged("the region with id %d is repeated or cut short", from.ID)
		}
		triangles := all.triangles + int(cmp.Or(from.Indices, from.Positions)/3)
		if err := w.loan.RaiseTo(loading, w.reading+all.triangles*triangleKept+(triangles-all.triangles)*triangleBuilding); err != nil {
			return err
		}
		region := Region{from.ID, from.Layers, from.Cost, make([]mgl32.Vec3, from.Positions), make([]uint32, from.Indices), from.WeldDistance, from.WeldHeight}
		for i := range region.Positions {
			r.Floats(&region.Positions[i][0], &region.Positions[i][1], &region.Positions[i][2])
		}
		r.Value(region.Indices)
		var made builtRegion
		err := cmp.Or(region.check(), all.checkRoom(&region))
		if err == nil {
			made, err = c.build(&region)
		}
		if err != nil {
			return crowdFormat.Damaged("the region with id %d is out of range: %v", from.ID, err)
		}
		all.regions[from.ID], all.triangles, all.positions = made, all.triangles+made.triangles, all.positions+made.positions
	}
	if err := w.loan.RaiseTo(loading, w.reading+all.triangles*triangleKept+links*linkKept); err != nil {
		return err
	}
	w.regions, w.links = all.regions, make([]Link, links)
	r.Value(w.links)
	for i := range w.links {
		if w.links[i].check(&c.rows.ground) != nil || i > 0 && w.links[i].ID <= w.links[i-1].ID {
			return crowdFormat.Damaged("the link with id %d is out of order or out of range", w.links[i].ID)
		}
	}
	return nil
}

// replaceTerrain takes the links by rising id.
func (c *Crowd) replaceTerrain(regions map[uint64]builtRegion, links []Link) {
	t := &c.terrain
	for id := range t.regions {
		if regions[id].Region == nil {
			t.removeRegion(id)
		}
	}
	for id, region := range regions {
		c.setRegion(id, region)
	}
	for id := range t.links {
		if _, kept := slices.BinarySearchFunc(links, id, func(l Link, id uint64) int { return cmp.Compare(l.ID, id) }); !kept {
			t.removeLink(id)
		}
	}
	for _, link := range links {
		t.setLink(link, &c.rows.ground)
	}
}
