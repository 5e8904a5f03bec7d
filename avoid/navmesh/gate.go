package navmesh

// A game that steers an agent along a link needs a gate in the border there.

import (
	"cmp"
	"math"
	"slices"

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
	var gates [][2]float64
	for _, e := range border {
		gates = gates[:0]
		w.near(e, func(leaf int) {
			if first, last := gate(e, w.edges[leaf], reach); first < last {
				gates = append(gates, [2]float64{first, last})
			}
		})
		if w.workLeft <= 0 {
			return nil, fault.New(fault.ErrLimit, "navmesh.links has too many that lie over each other; pass fewer or shorter ones")
		}
		slices.SortFunc(gates, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
		closedFrom := 0.0
		for _, g := range append(gates, [2]float64{1, 1}) {
			if g[0] > closedFrom {
				rest = append(rest, edge{e.at(closedFrom), e.at(g[0])})
			}
			closedFrom = max(closedFrom, g[1])
		}
	}
	return rest, nil
}

// gate returns the shares of an edge between which a crossing opens it.
func gate(e, crossing edge, reach float64) (first, last float64) {
	way := crossing.along()
	length := math.Sqrt(way.dot(way))
	if !(way.cross(e.along()) > leastOutward*length*math.Sqrt(e.along().dot(e.along()))) {
		return 0, 0
	}
	first, last = 0, 1
	keep := func(from, to, low, high float64) {
		if from != to {
			a, b := (low-from)/(to-from), (high-from)/(to-from)
			first, last = max(first, min(a, b)), min(last, max(a, b))
		} else if from < low || from > high {
			last = 0
		}
	}
	from, to := e.from.sub(crossing.from), e.to.sub(crossing.from)
	keep(way.cross(from)/length, way.cross(to)/length, -reach, reach)
	keep(way.dot(from)/length, way.dot(to)/length, -reach, length)
	keep(from.up, to.up, min(way.up, 0)-reach, max(way.up, 0)+reach)
	return first, last
}
