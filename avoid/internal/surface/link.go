package surface

import (
	"cmp"
	"slices"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// Link is a jump, a ladder or a door, in the plane's lengths.
type Link struct {
	ID, Layers uint64
	From, To   Point
	Cost       float32
	OneWay     bool
}

type link struct {
	Link
	bridges  []*bridge
	attached bool
}

// bridge is one way across a link, between the faces that its ends have found.
type bridge struct {
	from, to Spot
	cost     float32 // Of crossing it.
	layers   uint64
	link     uint64
}

func (b *bridge) opensTo(seen uint64) bool {
	return b.layers&seen != 0 && b.from.Face.Usable(seen) && b.to.Face.Usable(seen)
}

// LinkReach is how far an end of a link may be from the regions, in metres.
const LinkReach = 1

// SetLink adds a link, or replaces the one with its id.
func (m *Mesh) SetLink(l Link) {
	m.RemoveLink(l.ID)
	l.Cost = plane.Clamp(l.Cost, leastCost, mostCost)
	m.links[l.ID], m.linksMoved = &link{Link: l}, true
}

// RemoveLink removes the link with the id, if there is one.
func (m *Mesh) RemoveLink(id uint64) {
	if l := m.links[id]; l != nil {
		l.detach()
		delete(m.links, id)
		m.linksMoved = true
	}
}

func (l *link) detach() {
	for _, b := range l.bridges {
		is := func(other *bridge) bool { return other == b }
		b.from.Face.exits, b.to.Face.entries = slices.DeleteFunc(b.from.Face.exits, is), slices.DeleteFunc(b.to.Face.entries, is)
	}
	l.bridges = nil
}

func (m *Mesh) attachLinks() {
	var changed space.Index
	for _, bounds := range m.changed {
		if bounds.Box != plane.Nowhere {
			changed.Add(0, bounds)
		}
	}
	changed.Update()
	reach := float32(LinkReach * m.meter)
	for _, l := range m.links {
		for _, end := range [...]Point{l.From, l.To} {
			changed.Visit(end.Vec, end.within(reach), 2*reach, func(int32) float32 {
				l.attached = false
				return 0
			})
		}
		if !l.attached {
			m.attach(l)
		}
	}
}

func (m *Mesh) attach(l *link) {
	l.detach()
	l.attached = true
	ends := m.ends(l.To)
	for _, from := range m.ends(l.From) {
		for _, to := range ends {
			if l.bridge(from, to); !l.OneWay {
				l.bridge(to, from)
			}
		}
	}
}

// ends returns the nearest spot, and then the nearest on other layers, for those who ignore that one.
func (m *Mesh) ends(p Point) (spots []Spot) {
	for seen := ^uint64(0); ; {
		spot, found := m.nearestWithin(p, float32(LinkReach*m.meter), filter{seen: seen})
		if !found {
			return spots
		}
		spots, seen = append(spots, spot), seen&^spot.Face.layers
	}
}

// bridge keeps each face's bridges in the order of their links' ids.
func (l *link) bridge(from, to Spot) {
	b := &bridge{from, to, float32(l.Cost * from.Distance(to.Point)), l.Layers, l.ID}
	l.bridges = append(l.bridges, b)
	for _, list := range [...]*[]*bridge{&from.Face.exits, &to.Face.entries} {
		at, _ := slices.BinarySearchFunc(*list, l.ID, func(other *bridge, id uint64) int { return cmp.Or(cmp.Compare(other.link, id), -1) })
		*list = slices.Insert(*list, at, b)
	}
}
