package avoid

import (
	"cmp"
	"math/bits"
	"slices"

	"seeway/avoid/internal/route"
	"seeway/avoid/internal/space"
	"seeway/avoid/internal/steer"
	"seeway/internal/fault"
)

// roster carries each agent's memory from the row that it had to the row that it has now.
type roster struct {
	ids      []uint64       // By row.
	memories []steer.Memory // By row.
	routes   []route.Route  // By row, or empty while nobody navigates.

	spare       []steer.Memory
	spareRoutes []route.Route
	table       []int32 // Open addressing by id: a row plus one, or 0.
	rising      []int32 // The rows by rising id, or empty until they are asked for.
}

// enroll makes the agents the whole crowd. It changes nothing if two of them have one id.
func (r *roster) enroll(agents []Agent) error {
	r.table = space.Resize(r.table, 2<<bits.Len(uint(len(agents))))
	clear(r.table)
	for row := range agents {
		slot := r.slot(agents, agents[row].ID)
		if *slot != 0 {
			return fault.Argument("agents[%d].id is %d, as is agents[%d].id; each agent needs its own", row, agents[row].ID, *slot-1)
		}
		*slot = int32(row + 1)
	}

	r.spare = space.Resize(r.spare, len(agents))
	clear(r.spare)
	routes := r.spareRoutes[:0]
	if len(r.routes) > 0 {
		routes = space.Resize(routes, len(agents))
		clear(routes)
	}
	for old, id := range r.ids {
		if row := *r.slot(agents, id); row != 0 {
			if r.spare[row-1] = r.memories[old]; len(routes) > 0 {
				routes[row-1] = r.routes[old]
			}
		}
	}
	clear(r.routes)
	r.routes, r.spareRoutes = routes, r.routes
	r.memories, r.spare = r.spare, space.Resize(r.memories, len(agents))
	r.ids, r.rising = space.Resize(r.ids, len(agents)), r.rising[:0]
	for row := range agents {
		r.ids[row] = agents[row].ID
	}
	return nil
}

// slot returns the entry of the table that holds an id's row, or else the one that would.
func (r *roster) slot(agents []Agent, id uint64) *int32 {
	for at := steer.Mix(id); ; at++ {
		slot := &r.table[at&uint64(len(r.table)-1)]
		if *slot == 0 || agents[*slot-1].ID == id {
			return slot
		}
	}
}

// restore makes saved agents the whole crowd.
func (r *roster) restore(ids []uint64, memories []steer.Memory, routes []route.Route) {
	r.ids, r.memories, r.routes, r.rising = ids, memories, routes, r.rising[:0]
}

// renamed changes the ids of some saved agents in place, and drops those that are not kept.
func renamed(r roster, rename func(saved uint64) (id uint64, keep bool)) (roster, error) {
	kept := 0
	for row, saved := range r.ids {
		if id, keep := rename(saved); keep {
			if r.ids[kept], r.memories[kept] = id, r.memories[row]; len(r.routes) > 0 {
				r.routes[kept] = r.routes[row]
			}
			kept++
		}
	}
	r.ids, r.memories, r.routes = r.ids[:kept], r.memories[:kept], r.routes[:min(kept, len(r.routes))]
	for i, rows := 1, r.byID(); i < kept; i++ {
		if id := r.ids[rows[i]]; id == r.ids[rows[i-1]] {
			return r, fault.Argument("with the new ids, two agents have the id %d; each needs its own", id)
		}
	}
	return r, nil
}

// byID returns the rows by rising id.
func (r *roster) byID() []int32 {
	if len(r.rising) != len(r.ids) {
		r.rising = space.Resize(r.rising, len(r.ids))
		for row := range r.rising {
			r.rising[row] = int32(row)
		}
		slices.SortFunc(r.rising, func(a, b int32) int { return cmp.Compare(r.ids[a], r.ids[b]) })
	}
	return r.rising
}

func (r *roster) find(id uint64) (row int32, found bool) {
	at, found := slices.BinarySearchFunc(r.byID(), id, func(row int32, id uint64) int { return cmp.Compare(r.ids[row], id) })
	if !found {
		return 0, false
	}
	return r.rising[at], true
}
