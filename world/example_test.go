package world_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/world"
)

// A guard notices a player 20 m away, who vanishes after three seconds.
func Example() {
	scene, err := core.NewContext(core.Options{})
	check(err)
	defer scene.Close()
	game, err := world.New(scene, world.Options{Latency: 1}) // With no latency it never waits.
	check(err)
	capsule, err := scene.NewCapsule(0.3, 1.8)
	check(err)
	player := core.Instance{ID: 1, Mesh: capsule, Body: 7, Transform: mgl32.Mat3x4{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, -20}}
	check(scene.SetInstances([]core.Instance{player}))
	guard := world.Eye{ID: 1, Position: mgl32.Vec3{0, 1.6, 0}, Forward: mgl32.Vec3{0, 0, -1}}

	for frame := range 150 {
		if frame == 30 {
			check(scene.RemoveInstances([]uint64{player.ID}))
		}
		check(game.Look(world.Frame{Dt: 0.1, Eyes: []world.Eye{guard}}))
		for _, event := range game.Events(64) {
			fmt.Printf("frame %d: %v, at z = %.0f\n", frame, event.Kind, event.Position.Z())
		}
	}
	// Output:
	// frame 1: seen, at z = -20
	// frame 6: glimpsed, at z = -20
	// frame 21: noticed, at z = -20
	// frame 31: lost, at z = -20
	// frame 35: escaped, at z = -20
	// frame 135: forgotten, at z = -20
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
