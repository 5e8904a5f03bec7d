package kernel

import (
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/vector"
)

func init() {
	sets[vector.AVX2] = Set{
		openAVX2, reachedAVX2, scanAVX2, meetAVX2, pickWallsAVX2,
		walkAVX2, castAVX2, castWallsAVX2, scoreAVX2, moveAVX2, brokenAVX2,
	}
}

//go:noescape
func openAVX2(b *Batch, leaves *OwnLeaves)

//go:noescape
func reachedAVX2(b *Batch, node *space.Node) uint32

//go:noescape
func scanAVX2(b *Batch, leaf *Leaf, firstTag int32, lanes uint32)

//go:noescape
func meetAVX2(b *Batch, leaves []Leaf)

//go:noescape
func pickWallsAVX2(b *Batch, walls []Wall)

//go:noescape
func castWallsAVX2(b *Batch, walls []Wall)

//go:noescape
func walkAVX2(b *Batch)

//go:noescape
func castAVX2(b *Batch)

//go:noescape
func scoreAVX2(b *Batch, center, axis *Vecs, pattern []plane.Vec)

//go:noescape
func moveAVX2(b *Batch)

//go:noescape
func brokenAVX2(block *Block, velocities []plane.Vec, share float32) uint32
