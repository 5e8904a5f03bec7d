package standin

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/vector"
)

func init() { kernelsByPath[vector.AVX2] = kernels{poseAVX2, poseBlockerAVX2} }

//go:noescape
func poseAVX2(p *Poser, to []Lines, from []RestLines, pose []mgl32.Mat3x4)

//go:noescape
func poseBlockerAVX2(p *blockerPose, to, from *Blocker)
