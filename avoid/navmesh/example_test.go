package navmesh_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/navmesh"
)

// The diagonal of a square floor is no border. Pass the walls to avoid.Crowd.SetWalls.
func ExampleWalls() {
	walls, err := navmesh.Walls(navmesh.Mesh{
		Positions: []mgl32.Vec3{{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(walls), "walls")
	// Output: 4 walls
}
