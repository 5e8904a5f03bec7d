package cpu

import (
	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

func init() {
	kernelsByPath[vector.AVX2] = kernels{normalizeAVX2, aimAVX2, hitBoxesAVX2, hitTrianglesAVX2, hitBeamAVX2, siftNodesAVX2, markLeavesAVX2}
}

// packings lists the set bits of each mask, with which a vector kernel moves those lanes to the front.
//
//nolint:unused // The assembly reads it.
var packings = func() (table [1 << lanes][lanes]uint8) {
	for m := range table {
		for i, rest := 0, mask(m); rest != 0; i, rest = i+1, rest.rest() {
			table[m][i] = uint8(rest.first())
		}
	}
	return table
}()

//go:noescape
func normalizeAVX2(r *rays)

//go:noescape
func aimAVX2(s *space, r *rays, p *packet)

//go:noescape
func hitBoxesAVX2(node *bvh.Node, r *rays, p *packet) uint32

//go:noescape
func hitTrianglesAVX2(leaf *bvh.Leaf, r *rays, p *packet, lane int) uint32

//go:noescape
func hitBeamAVX2(node *bvh.Node, b *beam) mask

//go:noescape
func siftNodesAVX2(s *sketch, nodes []bvh.Node, from, count int)

//go:noescape
func markLeavesAVX2(s *sketch, leaves []bvh.Leaf)
