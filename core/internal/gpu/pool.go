package gpu

import (
	"errors"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/internal/device"
)

// pool mirrors a scene on the GPU, and uploads only what changed since the last snapshot.
type pool struct {
	rows
	space    space
	surfaces residents[*bvh.Surface]
	cutouts  residents[*bvh.Cutout] // Apart from the surfaces, since every pose of a mesh has the same.
	groups   [2]*scene.Group
	blocks   [2]block // Where the groups are.
	retired  int      // How many of the still group's retired instances have been erased.
	linked   []bvh.Node
}

// residents is things that instances in the pool use.
type residents[T comparable] struct {
	byThing  map[T]*resident
	arrivals []T // Those that have yet to be given rows and written.
}

type resident struct {
	block
	users int
}

func (r *residents[T]) use(thing T, layout block) {
	if r.byThing[thing] == nil {
		r.byThing[thing], r.arrivals = &resident{block: layout}, append(r.arrivals, thing)
	}
	r.byThing[thing].users++
}

func (r *residents[T]) drop(thing T, s *space) {
	resident := r.byThing[thing]
	if resident.users--; resident.users == 0 {
		s.free(resident.first, resident.rows())
		delete(r.byThing, thing)
	}
}

func (r *residents[T]) house(s *space) {
	for _, thing := range r.arrivals {
		r.byThing[thing].first = s.take(r.byThing[thing].rows())
	}
}

func (r *residents[T]) welcome(write func(T, *block) error) error {
	arrivals := r.arrivals
	r.arrivals = nil
	for _, thing := range arrivals {
		if err := write(thing, &r.byThing[thing].block); err != nil {
			return err
		}
	}
	return nil
}

func newPool() (p pool) {
	p.surfaces.byThing, p.cutouts.byThing = map[*bvh.Surface]*resident{}, map[*bvh.Cutout]*resident{}
	return p
}

// mirror brings the pool up to a snapshot. Snapshots must come in their order.
func (p *pool) mirror(d *device.Device, snapshot *scene.Snapshot) error {
	changed := p.swapGroups(snapshot.Groups)
	p.surfaces.house(&p.space)
	p.cutouts.house(&p.space)
	for _, g := range changed {
		p.blocks[g].first = p.space.take(p.blocks[g].rows())
	}
	if err := p.reserve(d, p.space.end); err != nil {
		p.release()
		*p = newPool()
		return err
	}

	err := errors.Join(
		p.surfaces.welcome(func(s *bvh.Surface, b *block) error { return p.writeBlock(d, b, s.Nodes, leafBytes(s)) }),
		p.cutouts.welcome(func(c *bvh.Cutout, b *block) error { return p.write(d, b.first, wgpu.ToBytes(c.Bits)) }))
	for _, g := range changed {
		err = errors.Join(err, p.writeGroup(d, g))
	}
	for ; p.retired < len(snapshot.Retired) && err == nil; p.retired++ {
		err = p.write(d, p.blocks[scene.Still].leafRow(snapshot.Retired[p.retired]), wgpu.ToBytes([]instance{{}}))
	}
	return err
}

// swapGroups frees what only the old groups used, notes what the new ones need room for, and
// returns which have changed.
func (p *pool) swapGroups(groups [2]*scene.Group) (changed []int) {
	for g, group := range groups {
		if group == p.groups[g] {
			continue
		}
		changed = append(changed, g)
		for _, placed := range group.Instances {
			s := placed.Surface
			layout := block{nodes: len(s.Nodes), leaves: len(s.Leaves), leafRows: leafRows, leafKind: leafKind}
			if s.Cutout != nil {
				layout.leafRows += uvRows
				p.cutouts.use(s.Cutout, block{leaves: 1, leafRows: len(s.Cutout.Bits) / 4})
			}
			p.surfaces.use(s, layout)
		}
	}
	for _, g := range changed {
		p.evict(g)
		p.groups[g] = groups[g]
		p.blocks[g] = block{nodes: len(groups[g].Tree.Nodes), leaves: len(groups[g].Instances), leafRows: instanceRows, leafKind: instanceKind}
	}
	return changed
}

func (p *pool) evict(g int) {
	if p.groups[g] == nil {
		return
	}
	if g == scene.Still {
		p.retired = 0
	}
	p.space.free(p.blocks[g].first, p.blocks[g].rows())
	for _, placed := range p.groups[g].Instances {
		if p.surfaces.drop(placed.Surface, &p.space); placed.Surface.Cutout != nil {
			p.cutouts.drop(placed.Surface.Cutout, &p.space)
		}
	}
}

// leafBytes returns a surface's leaves, each followed by its uvs if it has a cutout.
func leafBytes(s *bvh.Surface) []byte {
	if s.Cutout == nil {
		return wgpu.ToBytes(s.Leaves)
	}
	bytes := make([]byte, 0, len(s.Leaves)*(leafRows+uvRows)*rowBytes)
	for i := range s.Leaves {
		bytes = append(append(bytes, wgpu.ToBytes(s.Leaves[i:i+1])...), wgpu.ToBytes(s.UVs[i:i+1])...)
	}
	return bytes
}

func (p *pool) writeGroup(d *device.Device, g int) error {
	group := p.groups[g]
	instances := make([]instance, len(group.Instances))
	for i, placed := range group.Instances {
		instances[i] = newInstance(placed, p.surfaces.byThing[placed.Surface].node(0))
		if c := placed.Surface.Cutout; c != nil {
			instances[i].cutout = [4]uint32{uint32(p.cutouts.byThing[c].first), c.Width, c.Height}
		}
	}
	return p.writeBlock(d, &p.blocks[g], group.Tree.Nodes, wgpu.ToBytes(instances))
}

func (p *pool) writeBlock(d *device.Device, b *block, nodes []bvh.Node, leaves []byte) error {
	const nodesPerWrite = 4096 // Through one buffer, so that a pose leaves no garbage.
	for first := 0; first < len(nodes); first += nodesPerWrite {
		p.linked = b.link(p.linked[:0], nodes[first:min(first+nodesPerWrite, len(nodes))])
		if err := p.write(d, b.first+first*nodeRows, wgpu.ToBytes(p.linked)); err != nil {
			return err
		}
	}
	return p.write(d, b.leafRow(0), leaves)
}
