package kernel

import (
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/vector"
)

func init() { sets[vector.AVX2] = Set{reachedAVX2, scanAVX2, castAVX2, scoreAVX2} }

//go:noescape
func reachedAVX2(s *Search, node *space.Node) uint32

//go:noescape
func scanAVX2(s *Search, leaf *Leaf, firstTag int32)

//go:noescape
func castAVX2(s *Sampling, count int)

//go:noescape
func scoreAVX2(s *Sampling, pattern []plane.Vec)
