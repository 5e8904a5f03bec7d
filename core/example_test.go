package core_test

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// A guard looks at a player who stands behind a low wall.
func Example() {
	world, err := core.NewContext(core.Options{})
	check(err)
	defer world.Close()

	wall, err := world.NewMesh(core.MeshSource{
		Positions: []mgl32.Vec3{{-2, 0, -4}, {2, 0, -4}, {2, 1, -4}, {-2, 1, -4}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	})
	check(err)
	capsule, err := world.NewCapsule(0.3, 1.8)
	check(err)
	const player = 7
	check(world.SetInstances([]core.Instance{
		{ID: 1, Mesh: wall},
		{ID: 2, Mesh: capsule, Body: player, Transform: mgl32.Mat3x4{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, -5}},
	}))

	guard := core.Observer{Position: mgl32.Vec3{0, 1.6, 0}, Forward: mgl32.Vec3{0, 0, -1}}
	ticket, err := world.Submit(core.Batch{Observers: []core.Observer{guard}})
	check(err)
	check(ticket.Wait(context.Background())) // A game would poll in a later frame instead.
	results, err := ticket.Poll()
	check(err)

	for _, s := range results.Sightings {
		fmt.Printf("body %d: %.1f of it shows, %.0f m away\n", s.Body, s.VisibleFraction, s.Distance)
	}
	// Output: body 7: 0.5 of it shows, 5 m away
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
