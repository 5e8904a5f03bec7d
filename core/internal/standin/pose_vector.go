//go:build amd64 || arm64

package standin

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/vector"
)

func init() { kernelsByPath[vector.Baseline] = kernels{poseVector, poseBlockerVector} }

//go:noescape
func poseVector(p *Poser, to []Lines, from []RestLines, pose []mgl32.Mat3x4)

//go:noescape
func poseBlockerVector(p *blockerPose, to, from *Blocker)
