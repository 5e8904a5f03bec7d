package bvh

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/vector"
)

func init() { refitByPath[vector.AVX2] = refitKernels{gatherLeavesAVX2, fitNodesAVX2} }

//go:noescape
func gatherLeavesAVX2(leaves []Leaf, boxes []wideBox, items, indices []uint32, positions []mgl32.Vec3)

//go:noescape
func fitNodesAVX2(nodes, hierarchy []Node, boxes []wideBox, first, end int)
