package gpu

import (
	"github.com/cogentcore/webgpu/wgpu"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/internal/device"
)

// pool mirrors a scene on the GPU, and uploads only what changed since the last snapshot.
type pool struct {
	rows
	space    space
	surfaces map[*bvh.Surface]*resident
	groups   [2]*scene.Group
	blocks   [2]block // Where the groups are.
	retired  int      // How many of the still group's retired instances have been erased.
}

// resident is a surface that instances in the pool use.
type resident struct {
	block
	users int
}

func newPool() pool {
	return pool{surfaces: map[*bvh.Surface]*resident{}}
}

// mirror brings the pool up to a snapshot. Snapshots must come in their order.
func (p *pool) mirror(d *device.Device, snapshot *scene.Snapshot) error {
	changed, arrivals := p.swapGroups(snapshot.Groups)
	for _, surface := range arrivals {
		r := p.surfaces[surface]
		r.first = p.space.take(r.rows())
	}
	for _, g := range changed {
		p.blocks[g].first = p.space.take(p.blocks[g].rows())
	}
	if err := p.reserve(d, p.space.end); err != nil {
		p.release()
		*p = newPool()
		return err
	}

	for _, surface := range arrivals {
		if err := p.writeBlock(d, &p.surfaces[surface].block, surface.Nodes, wgpu.ToBytes(surface.Leaves)); err != nil {
			return err
		}
	}
	for _, g := range changed {
		if err := p.writeGroup(d, g); err != nil {
			return err
		}
	}
	for ; p.retired < len(snapshot.Retired); p.retired++ {
		row := p.blocks[scene.Still].leafRow(snapshot.Retired[p.retired])
		if err := p.write(d, row, wgpu.ToBytes([]instance{{}})); err != nil {
			return err
		}
	}
	return nil
}

// swapGroups frees what only the old groups used, and returns what the new ones need room for.
func (p *pool) swapGroups(groups [2]*scene.Group) (changed []int, arrivals []*bvh.Surface) {
	for g, group := range groups {
		if group == p.groups[g] {
			continue
		}
		changed = append(changed, g)
		for _, placed := range group.Instances {
			s := placed.Surface
			if p.surfaces[s] == nil {
				p.surfaces[s] = &resident{block: block{nodes: len(s.Nodes), leaves: len(s.Leaves), leafRows: leafRows, leafKind: leafKind}}
				arrivals = append(arrivals, s)
			}
			p.surfaces[s].users++
		}
	}
	for _, g := range changed {
		p.evict(g)
		p.groups[g] = groups[g]
		p.blocks[g] = block{nodes: len(groups[g].Tree.Nodes), leaves: len(groups[g].Instances), leafRows: instanceRows, leafKind: instanceKind}
	}
	return changed, arrivals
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
		r := p.surfaces[placed.Surface]
		if r.users--; r.users == 0 {
			p.space.free(r.first, r.rows())
			delete(p.surfaces, placed.Surface)
		}
	}
}

func (p *pool) writeGroup(d *device.Device, g int) error {
	group := p.groups[g]
	instances := make([]instance, len(group.Instances))
	for i, placed := range group.Instances {
		instances[i] = newInstance(placed, p.surfaces[placed.Surface].node(0))
	}
	return p.writeBlock(d, &p.blocks[g], group.Tree.Nodes, wgpu.ToBytes(instances))
}

func (p *pool) writeBlock(d *device.Device, b *block, nodes []bvh.Node, leaves []byte) error {
	if err := p.write(d, b.first, wgpu.ToBytes(b.link(nodes))); err != nil {
		return err
	}
	return p.write(d, b.leafRow(0), leaves)
}
