package avoid_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

// Two people meet in a corridor, exactly head-on, and each keeps right.
func Example() {
	crowd, err := avoid.NewCrowd(avoid.Options{Axes: avoid.ZUpRightHanded})
	if err != nil {
		log.Fatal(err)
	}
	err = crowd.SetWalls([]avoid.Wall{
		{ID: 1, From: mgl32.Vec3{-9, 1, 0}, To: mgl32.Vec3{9, 1, 0}},
		{ID: 2, From: mgl32.Vec3{-9, -1, 0}, To: mgl32.Vec3{9, -1, 0}},
	})
	if err != nil {
		log.Fatal(err)
	}

	agents := []avoid.Agent{
		{ID: 1, Position: mgl32.Vec3{-4, 0, 0}, PreferredVelocity: mgl32.Vec3{1.5, 0, 0}, Radius: 0.3, MaxSpeed: 1.5},
		{ID: 2, Position: mgl32.Vec3{4, 0, 0}, PreferredVelocity: mgl32.Vec3{-1.5, 0, 0}, Radius: 0.3, MaxSpeed: 1.5},
	}
	motions := make([]avoid.Motion, len(agents))
	for range 5 * 20 {
		if err := crowd.Step(1.0/20, agents, motions); err != nil {
			log.Fatal(err)
		}
		for i, motion := range motions {
			agents[i].Position, agents[i].Velocity = motion.Position, motion.Velocity
		}
	}
	for _, agent := range agents {
		fmt.Printf("agent %d is at x = %.0f, y = %.1f\n", agent.ID, agent.Position.X(), agent.Position.Y())
	}
	// Output:
	// agent 1 is at x = 3, y = -0.3
	// agent 2 is at x = -3, y = 0.3
}
