package cpu

import (
	"math/bits"

	"seeway/core/internal/bvh"
)

// stackEntry is a child that some rays have yet to visit.
type stackEntry struct {
	ref   bvh.Ref
	rays  mask
	entry float32 // Of the first of them.
}

// traversal is a packet's way through one tree.
type traversal struct {
	packet
	count int
	stack [(bvh.Width-1)*bvh.MaxDepth + cutBoxes]stackEntry
}

// What hitBoxes returns has a mask in each byte.
const everyChild, oneChild = 0x01010101, 1<<lanes - 1

// start sends rays to the boxes of a cut, or without one to the root.
func (t *tracer) start(w *traversal, from *cut, rays mask) {
	if from == nil {
		w.count = 1
		w.stack[0] = stackEntry{bvh.Root, rays, 0}
		return
	}
	w.count = 0
	for i := 0; i*bvh.Width < from.count; i++ {
		node, used := &from.nodes[i], uint32(uint64(1)<<(min(from.count-i*bvh.Width, bvh.Width)*lanes)-1)
		for hits := t.hitBoxes(node, t.rays, &w.packet) & (uint32(rays) * everyChild) & used; hits != 0; w.count++ {
			w.stack[w.count], hits = w.takeChild(node, hits)
		}
	}
}

// takeChild takes one child off what hitBoxes returned.
func (w *traversal) takeChild(node *bvh.Node, hits uint32) (first stackEntry, rest uint32) {
	bit := uint(bits.TrailingZeros32(hits))
	child, shift := bit/lanes%bvh.Width, bit&^(lanes-1)%32
	return stackEntry{node.Children[child], mask(hits >> shift & oneChild), w.entry[child][bit%lanes]}, hits &^ (oneChild << shift)
}

// nextLeaf returns the next leaf whose box some of the live rays hit, roughly from near to far, and
// those rays. It returns none at the end.
func (t *tracer) nextLeaf(w *traversal, nodes []bvh.Node, live mask) (leaf int, rays mask) {
	for w.count > 0 {
		w.count--
		at := w.stack[w.count]
		if at.entry > t.far[at.rays.first()]*exitSlack {
			at.rays = at.rays.rest()
		}
		at.rays &= live
		for at.rays != 0 {
			if at.ref.IsLeaf() {
				return at.ref.Index(), at.rays
			}
			node := &nodes[at.ref]
			hits := t.hitBoxes(node, t.rays, &w.packet) & (uint32(at.rays) * everyChild)
			for at.rays = 0; hits != 0; {
				var next stackEntry
				next, hits = w.takeChild(node, hits)
				if at.rays == 0 {
					at = next
					continue
				}
				if next.entry < at.entry {
					at, next = next, at
				}
				w.stack[w.count] = next
				w.count++
			}
		}
	}
	return 0, 0
}
