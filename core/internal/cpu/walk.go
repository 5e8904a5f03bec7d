package cpu

import (
	"math/bits"

	"seeway/core/internal/bvh"
)

// branch is a child that some rays have yet to visit.
type branch struct {
	ref   bvh.Ref
	rays  mask
	entry float32 // Of the first of them.
}

// walk is a packet's way through one tree.
type walk struct {
	packet
	count   int
	waiting [(bvh.Width-1)*bvh.MaxDepth + cutBoxes]branch
}

// What hitBoxes returns has a mask in each byte.
const everyChild, oneChild = 0x01010101, 1<<lanes - 1

// start sends rays to the boxes of a cut, or without one to the root.
func (t *tracer) start(w *walk, from *cut, rays mask) {
	if from == nil {
		w.count, w.waiting[0] = 1, branch{bvh.Root, rays, 0}
		return
	}
	w.count = 0
	for i := 0; i*bvh.Width < from.count; i++ {
		node, used := &from.nodes[i], uint32(uint64(1)<<(min(from.count-i*bvh.Width, bvh.Width)*lanes)-1)
		for hits := t.hitBoxes(node, t.rays, &w.packet) & (uint32(rays) * everyChild) & used; hits != 0; w.count++ {
			w.waiting[w.count], hits = w.firstBranch(node, hits)
		}
	}
}

// firstBranch takes one child off what hitBoxes returned.
func (w *walk) firstBranch(node *bvh.Node, hits uint32) (first branch, rest uint32) {
	bit := uint(bits.TrailingZeros32(hits))
	child, shift := bit/lanes%bvh.Width, bit&^(lanes-1)%32
	return branch{node.Children[child], mask(hits >> shift & oneChild), w.entry[child][bit%lanes]}, hits &^ (oneChild << shift)
}

// nextLeaf returns the next leaf whose box some of the live rays hit, roughly from near to far, and
// those rays. It returns none at the end.
func (t *tracer) nextLeaf(w *walk, nodes []bvh.Node, live mask) (leaf int, rays mask) {
	for w.count > 0 {
		w.count--
		at := w.waiting[w.count]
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
				var next branch
				if next, hits = w.firstBranch(node, hits); at.rays == 0 {
					at = next
					continue
				}
				if next.entry < at.entry {
					at, next = next, at
				}
				w.waiting[w.count] = next
				w.count++
			}
		}
	}
	return 0, 0
}
