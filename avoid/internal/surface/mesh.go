package surface

import (
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// Mesh is a crowd's regions and links. Changes count from the next Update, and cost only what is near
// them. Between changes, any number of threads may read it.
type Mesh struct {
	meter   float32
	version uint64

	byID    map[uint64]*Region
	regions []*Region // By their indices; nil where one has gone.
	free    []int32
	index   space.Index
	links   map[uint64]*link

	changed     []space.Bounds // Of the regions that have come or gone.
	linksMoved  bool
	slots       int32 // How many have been given out.
	freeSlots   []int32
	parts       int32
	layers      uint64  // Of any region or link.
	least, most float32 // Of their costs.
	islands     map[uint64]*islands

	edgeRoom []edge
	seamRoom []seam
}

// NewMesh takes the length of a metre.
func NewMesh(meter float32) *Mesh {
	return &Mesh{meter: meter, byID: map[uint64]*Region{}, links: map[uint64]*link{}, islands: map[uint64]*islands{}}
}

// Version changes with each Update that has something to do. Faces from before it may be gone.
func (m *Mesh) Version() uint64 { return m.version }

// EvenCosts reports whether no way can be cheaper than a straight one.
func (m *Mesh) EvenCosts() bool { return m.least >= m.most }

// SetRegion adds a region, or replaces the one with its id.
func (m *Mesh) SetRegion(r *Region) {
	m.RemoveRegion(r.id)
	r.index = space.Take(&m.regions, &m.free)
	m.regions[r.index], m.byID[r.id] = r, r
	if len(r.faces) > 0 {
		r.handle = m.index.Add(r.index, r.bounds)
	}
	for i := range r.faces {
		if last := len(m.freeSlots) - 1; last >= 0 {
			r.faces[i].slot, m.freeSlots = m.freeSlots[last], m.freeSlots[:last]
		} else {
			r.faces[i].slot = m.slots
			m.slots++
		}
	}
	m.note(r)
}

// RemoveRegion removes the region with the id, if there is one.
func (m *Mesh) RemoveRegion(id uint64) {
	r := m.byID[id]
	if r == nil {
		return
	}
	delete(m.byID, id)
	m.regions[r.index], m.free = nil, append(m.free, r.index)
	if len(r.faces) > 0 {
		m.index.Remove(r.handle)
	}
	for i := range r.faces {
		m.freeSlots = append(m.freeSlots, r.faces[len(r.faces)-1-i].slot)
	}
	m.note(r)
}

// note keeps the list short for a crowd that is changed again and again, and never stepped.
func (m *Mesh) note(r *Region) {
	if m.changed = append(m.changed, r.bounds); len(m.changed) > 2*len(m.regions)+1 {
		all := r.bounds
		for _, bounds := range m.changed {
			all = all.Union(bounds)
		}
		m.changed = append(m.changed[:0], all)
	}
}

// Face returns the face with a name, or nil.
func (m *Mesh) Face(region uint64, index int32) *Face {
	if r := m.byID[region]; r != nil && index >= 0 && int(index) < len(r.faces) {
		return &r.faces[index]
	}
	return nil
}

// Update takes in the changes.
func (m *Mesh) Update() {
	if len(m.changed) == 0 && !m.linksMoved {
		return
	}
	m.version++
	m.index.Update()
	m.weldChanged()
	m.attachLinks()
	m.changed, m.linksMoved = m.changed[:0], false

	clear(m.islands)
	m.parts, m.layers, m.least, m.most = 0, 0, mostCost, leastCost
	for _, r := range m.regions {
		if r != nil && len(r.faces) > 0 {
			r.firstPart = m.parts
			m.parts, m.layers, m.least, m.most = m.parts+r.parts, m.layers|r.layers, min(m.least, r.cost), max(m.most, r.cost)
		}
	}
	for _, l := range m.links {
		m.layers, m.least = m.layers|l.Layers, min(m.least, l.Cost)
	}
}

func (m *Mesh) weldChanged() {
	stale, touched := map[*Face]bool{}, map[*Region]bool{}
	for _, bounds := range m.changed {
		m.eachRegionIn(bounds, func(r *Region) {
			if touched[r] = true; r.faces[0].edges != nil {
				r.openTree.Overlapping(bounds, func(leaf int) { stale[r.open[leaf].face] = true })
			}
		})
	}
	for f := range stale {
		m.weld(f)
	}
	for r := range touched {
		if r.faces[0].edges == nil {
			m.weldAll(r)
		}
		r.findJoins()
	}
}

// weldAll gives a new region's faces their edges side by side, with room for a few seams each.
func (m *Mesh) weldAll(r *Region) {
	count := len(r.open)
	for i := range r.faces {
		count += len(r.faces[i].sides)
	}
	room := make([]edge, count)
	for i := range r.faces {
		f := &r.faces[i]
		f.edges = room[:0]
		if m.weld(f); len(f.edges) <= len(room) {
			f.edges, room = f.edges[:len(f.edges):len(f.edges)], room[len(f.edges):]
		}
	}
}

// eachRegionIn calls visit for at least the regions whose bounds meet some, in no certain order.
func (m *Mesh) eachRegionIn(bounds space.Bounds, visit func(*Region)) {
	if bounds.Box == plane.Nowhere {
		return
	}
	middle := bounds.Min.Add(bounds.Max).Scale(0.5)
	reach := float32(1.001*bounds.Max.Sub(middle).Len()) + Tolerance(middle)
	m.index.Visit(middle, bounds.Span, reach, func(index int32) float32 {
		visit(m.regions[index])
		return reach
	})
}
