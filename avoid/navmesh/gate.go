package navmesh

// A game that steers an agent along a link needs a gate in the border there.

import (
	"seeway/avoid"
	"seeway/internal/fault"
)

const (
	// In metres, to each side of a link. Path followers turn toward its far end about so far from its start.
	gateReach = 1
	// The cosine between a link and the way out through an edge, below which it only runs beside that edge.
	leastOutward = 0.2
)

// crossings has an edge for each way that a link leads.
func (m *Mesh) crossings() (ways []edge) {
	for i := range m.Links {
		link := &m.Links[i]
		from, to := m.pointAt(&link.From), m.pointAt(&link.To)
		if ways = append(ways, edge{from, to}); link.Flags&avoid.LinkOneWay == 0 {
			ways = append(ways, edge{to, from})
		}
	}
	return ways
}

// open returns the border without the stretches through which a crossing leaves the mesh.
func (w *welder) open(border, crossings []edge, reach float64) (rest []edge, err error) {
	if len(crossings) == 0 || len(border) == 0 {
		return border, nil
	}
	w.distance, w.height = reach, reach
	w.index(crossings)
	var gates []stretch
	for _, e := range border {
		gates = gates[:0]
		w.near(e, func(leaf int) {
			if s := gate(e, w.edges[leaf], reach); s.first < s.last {
				gates = append(gates, s)
			}
		})
		if w.workLeft <= 0 {
			return nil, fault.New(fault.ErrLimit, "navmesh.links has too many that lie over each other; pass fewer or shorter ones")
		}
		for _, s := range gapsIn(gates) {
			rest = append(rest, edge{e.at(s.first), e.at(s.last)})
		}
	}
	return rest, nil
}

// gate returns the stretch of an edge that a crossing opens.
func gate(e, crossing edge, reach float64) stretch {
	way, length := crossing.along(), crossing.length()
	if !(way.cross(e.along()) > leastOutward*length*e.length()) {
		return stretch{}
	}
	s, from, to := stretch{0, 1}, e.from.sub(crossing.from), e.to.sub(crossing.from)
	s.keep(way.cross(from)/length, way.cross(to)/length, -reach, reach)
	s.keep(way.dot(from)/length, way.dot(to)/length, -reach, length)
	s.keep(from.up, to.up, min(way.up, 0)-reach, max(way.up, 0)+reach)
	return s
}
