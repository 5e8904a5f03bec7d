//go:build amd64 || arm64

package kernel

import (
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/vector"
)

func init() {
	sets[vector.Baseline] = Set{
		openVector, reachedVector, scanVector, meetVector, pickWallsVector,
		walkVector, castVector, castWallsVector, scoreVector, moveVector, brokenVector,
	}
}

//go:noescape
func openVector(b *Batch, leaves *OwnLeaves)

//go:noescape
func reachedVector(b *Batch, node *space.Node) uint32

//go:noescape
func scanVector(b *Batch, leaf *Leaf, firstTag int32, lanes uint32)

//go:noescape
func meetVector(b *Batch, leaves []Leaf)

//go:noescape
func pickWallsVector(b *Batch, walls []Wall)

//go:noescape
func castWallsVector(b *Batch, walls []Wall)

//go:noescape
func walkVector(b *Batch)

//go:noescape
func castVector(b *Batch)

//go:noescape
func scoreVector(b *Batch, center, axis *Vecs, pattern []plane.Vec)

//go:noescape
func moveVector(b *Batch)

//go:noescape
func brokenVector(block *Block, velocities []plane.Vec, share float32) uint32
