package gpu

import (
	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
)

// An array that grows lies in pages of so many items, so that nothing ever moves.
const pageItems = 128

// pages is the first row of each.
type pages []int

func (p pages) row(item, itemRows int) int { return p[item/pageItems] + item%pageItems*itemRows }

// sync calls write for the items that are new, a page at a time, and for each other one that has changed.
func (p *pages) sync(s *allocator, count, itemRows int, changed []int32, write func(first, count int)) {
	known := len(*p) * pageItems
	for first := known; first < count; first += pageItems {
		*p = append(*p, s.allocate(pageItems*itemRows))
		write(first, min(count-first, pageItems))
	}
	for _, item := range changed {
		if int(item) < known {
			write(int(item), 1)
		}
	}
}

func (p pages) free(s *allocator, itemRows int) {
	for _, first := range p {
		s.free(first, pageItems*itemRows)
	}
}

// stillMirror is the still group, whose nodes and instances change a few at a time.
type stillMirror struct {
	group            *scene.Group
	nodes, instances pages
	held             []holding // By leaf.
}

type holding struct{ surface, cutout *resident }

func (s *stillMirror) node(i int) reference { return nodeKind | reference(s.nodes.row(i, nodeRows)) }

func (s *stillMirror) instance(leaf int) reference {
	return instanceKind | reference(s.instances.row(leaf, instanceRows))
}

// syncStill returns where a search of the group starts.
func (m *mirror) syncStill(snapshot *scene.Snapshot) reference {
	s, group := &m.still, snapshot.Groups[scene.Still]
	if group != s.group {
		for leaf := range s.held {
			m.hold(leaf, holding{})
		}
		s.nodes.free(&m.pool.allocator, nodeRows)
		s.instances.free(&m.pool.allocator, instanceRows)
		*s = stillMirror{group: group}
	}
	nodes, leaves := snapshot.TakeStillChanges()
	s.held = append(s.held, make([]holding, len(group.Instances)-len(s.held))...)
	s.instances.sync(&m.pool.allocator, len(group.Instances), instanceRows, leaves, func(first, count int) { m.writeStill(snapshot, first, count) })
	s.nodes.sync(&m.pool.allocator, len(group.Tree.Nodes), nodeRows, nodes, func(first, count int) {
		m.pool.write(s.nodes.row(first, nodeRows), count*nodeRows, func(_ int, to []row) {
			for i, nodes := 0, cast[bvh.Node](to); i < count; i++ {
				link(&nodes[i], &group.Tree.Nodes[first+i], s.node, s.instance)
			}
		})
	})
	switch len(group.Instances) {
	case 0:
		return nothing
	case 1: // As a level often is. Its own root is as quick to test as its box.
		return s.instance(0)
	}
	return s.node(0)
}

// writeStill writes some instances of one page. Those that have left have no layers.
func (m *mirror) writeStill(snapshot *scene.Snapshot, first, count int) {
	s := &m.still
	for i, p := range s.group.Instances[first:][:count] {
		if p != nil && snapshot.Holds(p) {
			m.hold(first+i, holding{m.surface(p), m.cutout(p.Mesh)})
		} else {
			m.hold(first+i, holding{})
		}
	}
	m.pool.write(s.instances.row(first, instanceRows), count*instanceRows, func(_ int, to []row) {
		clear(to)
		for i, h := range s.held[first:][:count] {
			if h.surface != nil {
				cast[instance](to)[i] = newInstance(s.group.Instances[first+i], h.surface.first, h.cutout)
			}
		}
	})
}

func (m *mirror) hold(leaf int, h holding) {
	for _, r := range [...]*resident{h.surface, h.cutout} {
		if r != nil {
			r.references++
		}
	}
	m.pool.release(m.still.held[leaf].surface)
	m.pool.release(m.still.held[leaf].cutout)
	m.still.held[leaf] = h
}
