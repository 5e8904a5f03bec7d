package scene

import (
	"cmp"
	"slices"
)

// Body is the instances that are one thing to be seen. It is always as in the latest snapshot.
type Body struct {
	ID uint64

	parts     []*Placed
	sorted    bool
	still     int    // How many of its parts are.
	reachedAt uint64 // The last snapshot in which one of its moving parts was within reach.
}

// Parts returns its instances, by rising id. If one of them is in a group, all are.
func (b *Body) Parts() []*Placed {
	if !b.sorted {
		slices.SortFunc(b.parts, func(p, q *Placed) int { return cmp.Compare(p.ID, q.ID) })
		for i, p := range b.parts {
			p.inBody = int32(i)
		}
		b.sorted = true
	}
	return b.parts
}

// listIndices is an instance's index in each of the Stage's lists.
type listIndices struct {
	slot, inBody, inMesh int32
	inMovers             int32 // Or -1 if it is still.
}

// swapRemove takes one out of a list, by moving the last into its place.
func swapRemove(list []*Placed, p *Placed, index func(*Placed) *int32) []*Placed {
	i, last := *index(p), len(list)-1
	list[i], list[last] = list[last], nil
	if int(i) < last {
		*index(list[i]) = i
	}
	return list[:last]
}

// join enters an instance in the lists of its mesh and its body.
func (s *Stage) join(p *Placed) {
	p.inMesh, p.Mesh.instances = int32(len(p.Mesh.instances)), append(p.Mesh.instances, p)
	if p.Owner = nil; p.Body == 0 {
		return
	}
	if p.Owner = s.bodies[p.Body]; p.Owner == nil {
		p.Owner = &Body{ID: p.Body}
		s.bodies[p.Body] = p.Owner
	}
	p.inBody, p.Owner.parts, p.Owner.sorted = int32(len(p.Owner.parts)), append(p.Owner.parts, p), false
}

func (s *Stage) leave(p *Placed) {
	p.Mesh.instances = swapRemove(p.Mesh.instances, p, func(p *Placed) *int32 { return &p.inMesh })
	if len(p.Mesh.instances) == 0 {
		s.unused, s.unusedFrom = s.unused+p.Mesh.bytes, s.serial
	}
	if b := p.Owner; b != nil {
		b.parts = swapRemove(b.parts, p, func(p *Placed) *int32 { return &p.inBody })
		b.sorted = false
		if len(b.parts) == 0 {
			delete(s.bodies, b.ID)
		}
	}
}
