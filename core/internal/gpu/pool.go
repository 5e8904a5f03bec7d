package gpu

import (
	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/internal/device"
)

// pool mirrors a scene in one GPU buffer, and uploads only what changed since the last snapshot.
type pool struct {
	buffer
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
	return pool{buffer: buffer{usage: storage}, surfaces: map[*bvh.Surface]*resident{}}
}

// mirror brings the pool up to a snapshot. Snapshots must come in their order.
func (p *pool) mirror(d *device.Device, snapshot *scene.Snapshot) error {
	changed, arrivals := p.swapGroups(snapshot.Groups)
	kept := min(p.space.end*rowBytes, p.size)
	for _, surface := range arrivals {
		r := p.surfaces[surface]
		r.first = p.space.take(r.rows())
	}
	for _, g := range changed {
		p.blocks[g].first = p.space.take(p.blocks[g].rows())
	}
	if err := p.reserve(d, p.space.end*rowBytes, kept); err != nil {
		p.release()
		*p = newPool()
		return err
	}

	for _, surface := range arrivals {
		if err := writeBlock(d, p, &p.surfaces[surface].block, surface.Nodes, surface.Leaves); err != nil {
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
		if err := write(d, &p.buffer, row*rowBytes, []instance{{}}); err != nil {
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
	rows := make([]instance, len(group.Instances))
	for i, placed := range group.Instances {
		rows[i] = newInstance(placed, p.surfaces[placed.Surface].node(0))
	}
	return writeBlock(d, p, &p.blocks[g], group.Tree.Nodes, rows)
}

func writeBlock[Leaf any](d *device.Device, p *pool, b *block, nodes []bvh.Node, leaves []Leaf) error {
	if err := write(d, &p.buffer, b.first*rowBytes, b.link(nodes)); err != nil {
		return err
	}
	return write(d, &p.buffer, b.leafRow(0)*rowBytes, leaves)
}
