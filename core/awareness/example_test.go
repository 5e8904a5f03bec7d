package awareness_test

import (
	"context"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/core/awareness"
)

// A guard notices a player 20 m away, who vanishes after three seconds.
func Example() {
	world, err := core.NewContext(core.Options{})
	check(err)
	defer world.Close()
	minds, err := awareness.New(awareness.Options{})
	check(err)
	capsule, err := world.NewCapsule(0.3, 1.8)
	check(err)
	player := core.Instance{ID: 1, Mesh: capsule, Body: 7, Transform: mgl32.Mat3x4{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, -20}}
	check(world.SetInstances([]core.Instance{player}))
	guard := core.Observer{ID: 1, Position: mgl32.Vec3{0, 1.6, 0}, Forward: mgl32.Vec3{0, 0, -1}, RaysPerTarget: 256}

	for frame := range 150 {
		if frame == 30 {
			check(world.RemoveInstances([]uint64{player.ID}))
		}
		ticket, err := world.Submit(core.Batch{Observers: []core.Observer{guard}, AmbientLight: 1, Schedule: minds, MaxRays: 5000})
		check(err)
		check(ticket.Wait(context.Background())) // A game would poll in a later frame instead.
		results, err := ticket.Poll()
		check(err)
		events, err := minds.Update(awareness.Update{Dt: 0.1, Served: results.Served, Sightings: results.Sightings}, math.MaxInt)
		check(err)
		for _, event := range events {
			fmt.Printf("%.1f s: %v, at z = %.0f\n", minds.Time(), event.State, event.Position.Z())
		}
	}
	// Output:
	// 0.6 s: glimpsed, at z = -20
	// 2.1 s: noticed, at z = -20
	// 3.5 s: lost, at z = -20
	// 13.5 s: forgotten, at z = -20
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
