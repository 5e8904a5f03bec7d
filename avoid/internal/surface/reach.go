package surface

import "seeway/internal/disjoint"

// What can be reached from a face is worked out on the regions' parts, which are few. So a goal that
// cannot be reached costs no search of everything that can.

// islands is the parts that can be walked between both ways, for one set of layers.
type islands struct {
	sets   disjoint.Sets[int32]
	onward map[int32][]int32 // Through one-way links.
	from   map[int32]*Reach
}

// Reach is all that can be reached from some face. It is valid until the mesh's next Update.
type Reach struct {
	Seen    uint64 // The layers that it was found for, as far as the mesh has them.
	sets    disjoint.Sets[int32]
	island  int32
	further map[int32]bool
}

// Beyond these many, what has been worked out is dropped. That changes no result.
const mostLayerSets, mostFurtherIslands = 64, 256

func (f *Face) globalPart() int32 { return f.region.firstPart + f.part }

func (r *Reach) has(f *Face) bool {
	island := r.sets[f.globalPart()]
	return island == r.island || r.further[island]
}

// ReachFrom is the one way of reading a mesh that only one thread may use at a time. Faces of one island
// get one pointer until the next Trim.
func (m *Mesh) ReachFrom(f *Face, seen uint64) *Reach {
	seen &= m.layers
	all := m.islands[seen]
	if all == nil {
		all = m.findIslands(seen)
		m.islands[seen] = all
	}
	island := all.sets[f.globalPart()]
	if all.from[island] == nil {
		r := &Reach{Seen: seen, sets: all.sets, island: island}
		for open := []int32{island}; len(open) > 0; open = open[1:] {
			for _, next := range all.onward[open[0]] {
				if r.further == nil {
					r.further = map[int32]bool{}
				}
				if !r.further[next] {
					r.further[next], open = true, append(open, next)
				}
			}
		}
		all.from[island] = r
	}
	return all.from[island]
}

// Trim bounds the memory that ReachFrom keeps.
func (m *Mesh) Trim() {
	for seen, all := range m.islands {
		if len(m.islands) > mostLayerSets || len(all.onward) > 0 && len(all.from) > mostFurtherIslands {
			delete(m.islands, seen)
		}
	}
}

func (m *Mesh) findIslands(seen uint64) *islands {
	all := &islands{disjoint.New[int32](int(m.parts)), map[int32][]int32{}, map[int32]*Reach{}}
	for _, r := range m.regions {
		for i := 0; r != nil && r.layers&seen != 0 && i < len(r.joins); i++ {
			if j := &r.joins[i]; j.region.layers&seen != 0 {
				all.sets.Unite(r.firstPart+j.from, j.region.firstPart+j.to)
			}
		}
	}
	var oneWay []*bridge
	for _, l := range m.links {
		for _, b := range l.bridges {
			switch {
			case !b.opensTo(seen):
			case l.OneWay:
				oneWay = append(oneWay, b)
			default:
				all.sets.Unite(b.from.Face.globalPart(), b.to.Face.globalPart())
			}
		}
	}
	for part := range all.sets {
		all.sets[part] = all.sets.Find(int32(part))
	}
	for _, b := range oneWay {
		if from, to := all.sets[b.from.Face.globalPart()], all.sets[b.to.Face.globalPart()]; from != to {
			all.onward[from] = append(all.onward[from], to)
		}
	}
	return all
}
