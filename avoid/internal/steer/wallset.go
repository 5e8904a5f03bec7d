package steer

import (
	"slices"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// Walls is a set of walls by id. The zero value is empty.
//
// Those that have changed lately lie in a tree of their own, so that a door costs the same among any
// number of walls. No result depends on which tree a wall is in.
type Walls struct {
	all  []Wall           // all[:still] are in trees[0]. One that has left it stays, with no layers.
	byID map[uint64]int32 // Indices into all.

	still   int
	changes int // Since the last step.
	waste   int // The walls that have left trees[0], or were sorted again without having changed.
	trees   [2]wallTree

	sites []space.Site
	order space.Order
}

type wallTree struct {
	space.Tree
	leaves []int32 // Indices into all.
}

// Set adds a wall, or replaces the one with its id. Its layers must not be empty.
func (w *Walls) Set(wall Wall) {
	if w.byID == nil {
		w.byID = map[uint64]int32{}
	}
	w.Remove(wall.ID)
	w.byID[wall.ID], w.all = int32(len(w.all)), append(w.all, wall)
	w.changes++
}

// Remove removes the wall with the id, if there is one.
func (w *Walls) Remove(id uint64) {
	at, ok := w.byID[id]
	if !ok {
		return
	}
	if int(at) < w.still {
		w.all[at].Layers = 0
		w.waste++
	} else {
		last := w.all[len(w.all)-1]
		w.all[at], w.byID[last.ID] = last, at
		w.all = w.all[:len(w.all)-1]
	}
	delete(w.byID, id)
	w.changes++
}

// Clear removes every wall.
func (w *Walls) Clear() {
	clear(w.byID)
	w.all, w.still, w.changes = w.all[:0], 0, 1
}

// index brings the trees up to date. They are joined once keeping them apart has cost as much.
func (w *Walls) index() {
	if w.changes == 0 {
		return
	}
	moved := len(w.all) - w.still
	w.waste += max(moved-w.changes, 0)
	if 2*(w.waste+moved) >= w.still {
		w.all = slices.DeleteFunc(w.all, func(wall Wall) bool { return wall.Layers == 0 })
		for at := range w.all {
			w.byID[w.all[at].ID] = int32(at)
		}
		w.still, w.waste = len(w.all), 0
		w.build(&w.trees[0], 0)
	}
	w.build(&w.trees[1], w.still)
	w.changes = 0
}

// build lays a tree over the walls from first on.
func (w *Walls) build(tree *wallTree, first int) {
	walls := w.all[first:]
	w.sites, tree.leaves = space.Resize(w.sites, len(walls)), space.Resize(tree.leaves, len(walls))
	for i := range walls {
		w.sites[i] = space.Site{At: walls[i].From.Add(walls[i].To), ID: walls[i].ID}
	}
	tree.Reset(len(walls))
	for leaf, i := range w.order.Sort(w.sites) {
		tree.leaves[leaf] = int32(first) + i
		tree.SetLeaf(leaf, plane.Around(walls[i].From, 0).Union(plane.Around(walls[i].To, 0)))
	}
	tree.Join()
}
