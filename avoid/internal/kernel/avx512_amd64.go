package kernel

import (
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/vector"
)

func init() {
	sets[vector.AVX512] = Set{
		openAVX512, reachedAVX512, scanAVX512, meetAVX512, pickWallsAVX512,
		walkAVX512, castAVX512, castWallsAVX512, scoreAVX512, moveAVX512, brokenAVX512,
	}
}

//go:noescape
func openAVX512(b *Batch, leaves *OwnLeaves)

//go:noescape
func reachedAVX512(b *Batch, node *space.Node) uint32

//go:noescape
func scanAVX512(b *Batch, leaf *Leaf, firstTag int32, lanes uint32)

//go:noescape
func meetAVX512(b *Batch, leaves []Leaf)

//go:noescape
func pickWallsAVX512(b *Batch, walls []Wall)

//go:noescape
func castWallsAVX512(b *Batch, walls []Wall)

//go:noescape
func walkAVX512(b *Batch)

//go:noescape
func castAVX512(b *Batch)

//go:noescape
func scoreAVX512(b *Batch, center, axis *Vecs, pattern []plane.Vec)

//go:noescape
func moveAVX512(b *Batch)

//go:noescape
func brokenAVX512(block *Block, velocities []plane.Vec, share float32) uint32
