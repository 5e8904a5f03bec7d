package main

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/tools/picture"
)

// The demo's scene, in metres with y up. The player is at the origin, and each guard looks past
// another kind of cover.

const (
	eyeHeight  = 1.65
	chestShare = 0.72 // Of the player's height.

	groundColor picture.Color = 0xeeeadf
	stoneColor  picture.Color = 0xd3d0cb
	woodColor   picture.Color = 0xcdb592
	guardColor  picture.Color = 0x66758f
	playerColor picture.Color = 0x35b08a
)

var stances = []struct {
	name   string
	height float32
}{{"standing", personHeight}, {"crouching", 1.1}}

var guards = []struct {
	name, cover string
	feet        mgl32.Vec3
}{
	{"A", "low wall", mgl32.Vec3{-6, 0, 0}},
	{"B", "post", mgl32.Vec3{0, 0, -5}},
	{"C", "gap in a fence", mgl32.Vec3{5.5, 0, 0}},
	{"D", "crates", mgl32.Vec3{0, 0, 5.6}},
}

var overview = picture.Eye{
	Position: mgl32.Vec3{7, 14.5, 17}, Forward: mgl32.Vec3{-7, -13.98, -17}, Up: mgl32.Vec3{0, 1, 0}, Fov: mgl32.DegToRad(35.5),
}

const courtyardRadius = 14

func courtyard() []picture.Solid {
	return []picture.Solid{
		box(groundColor, 0, -1, 0, 400, 1, 400),
		box(stoneColor, -1.1, 0, 0, 0.4, 1.05, 3),      // The low wall,
		box(stoneColor, -1.1, 1.05, 0, 0.5, 0.08, 3.1), // and its coping.
		box(stoneColor, 0, 0, -2, 0.11, 2.5, 0.11),     // The post,
		box(stoneColor, 0, 0, -2, 0.35, 0.15, 0.35),
		box(stoneColor, 0, 2.5, -2, 0.3, 0.3, 0.3),     // and its lantern.
		box(woodColor, 3, 0, -0.76, 0.08, 1.95, 0.465), // The fence's boards.
		box(woodColor, 3, 0, -0.253, 0.08, 1.95, 0.465),
		box(woodColor, 3, 0, 0.253, 0.08, 1.95, 0.465),
		box(woodColor, 3, 0, 0.76, 0.08, 1.95, 0.465),
		box(woodColor, 0.3, 0, 2.2, 0.8, 0.8, 0.8), // The crates.
		box(woodColor, -0.52, 0, 2.3, 0.8, 0.8, 0.8),
		box(woodColor, 0.05, 0.8, 2.25, 0.7, 0.7, 0.7),
	}
}

// box stands centred on x, y, z.
func box(color picture.Color, x, y, z, width, height, depth float32) picture.Solid {
	solid := picture.Solid{Color: color}
	solid.Indices = slices.Concat(
		[]uint32{0, 1, 5, 0, 5, 4}, []uint32{2, 6, 7, 2, 7, 3}, []uint32{0, 4, 6, 0, 6, 2},
		[]uint32{1, 3, 7, 1, 7, 5}, []uint32{0, 2, 3, 0, 3, 1}, []uint32{4, 5, 7, 4, 7, 6})
	for corner := range 8 {
		solid.Positions = append(solid.Positions, mgl32.Vec3{
			x + (float32(corner&1)-0.5)*width, y + float32(corner>>1&1)*height, z + (float32(corner>>2)-0.5)*depth})
	}
	return solid
}
