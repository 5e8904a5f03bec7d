//go:build amd64 || arm64

package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/vector"
)

func init() { skinByPath[vector.Baseline] = skinKernels{skinVector, boundPoseVector} }

//go:noescape
func skinVector(to, from []mgl32.Vec3, joints [][4]uint16, weights [][4]float32, pose []mgl32.Mat3x4)

//go:noescape
func boundPoseVector(box *[2][4]float32, joints []jointBox, pose []mgl32.Mat3x4)
