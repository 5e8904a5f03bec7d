//go:build amd64 || arm64

package bvh

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/vector"
)

func init() { refitByPath[vector.Baseline] = refitKernels{gatherLeavesVector, fitNodesVector} }

//go:noescape
func gatherLeavesVector(leaves []Leaf, boxes []wideBox, items, indices []uint32, positions []mgl32.Vec3)

//go:noescape
func fitNodesVector(nodes, hierarchy []Node, boxes []wideBox, first, end int)
