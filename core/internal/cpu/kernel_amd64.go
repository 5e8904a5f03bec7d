package cpu

import (
	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

func init() { kernelsByPath[vector.AVX2] = kernels{hitBoxesAVX2, hitTrianglesAVX2} }

//go:noescape
func hitBoxesAVX2(rows *bvh.Node, r *ray) uint32

//go:noescape
func hitTrianglesAVX2(rows *bvh.Leaf, r *ray) uint32
