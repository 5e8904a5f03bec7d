package cpu

import (
	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

func init() {
	kernelsByPath[vector.AVX2] = kernels{normalizeAVX2, aimAVX2, hitBoxesAVX2, hitTrianglesAVX2}
}

//go:noescape
func normalizeAVX2(r *rays)

//go:noescape
func aimAVX2(s *space, r *rays, p *packet)

//go:noescape
func hitBoxesAVX2(node *bvh.Node, r *rays, p *packet) uint32

//go:noescape
func hitTrianglesAVX2(leaf *bvh.Leaf, r *rays, p *packet, lane int) uint32
