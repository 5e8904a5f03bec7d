package world

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

// pressing is an agent who heads for a wall that is 1.5 m high and 2 m away.
func pressing(t *testing.T, rate float32) (*game, []avoid.Agent) {
	g, crowd := newGame(t), must(avoid.NewCrowd(avoid.Options{}))
	g.check(crowd.SetWalls([]avoid.Wall{{From: mgl32.Vec3{2, 0, -50}, To: mgl32.Vec3{2, 0, 50}, Height: 1.5}}))
	g.check(g.Configure(Options{CrowdRate: rate, Crowd: crowd}))
	agents := []avoid.Agent{person(1, 0, 1.5)}
	agents[0].Height = 1.8
	return g, agents
}

func TestAnAgentWhoIsHeldAtAWallNeitherRisesOverItNorSinksUnderIt(t *testing.T) {
	for _, rate := range []float32{0, 20, 5} {
		for _, rise := range []float32{0.1, 0.3, 0.7, -0.7} {
			g, agents := pressing(t, rate)
			agents[0].PreferredVelocity[1] = rise
			for range 1200 {
				g.walk(tick, agents)
			}
			if at := agents[0].Position; at.X() > 2 || at.Y()/rise < 1 || at.Y()/rise > 2 {
				t.Errorf("at %v Hz, with a rise of %v, it ends at %v", rate, rise, at)
			}
		}
	}
}

func TestAJumpAtAWallAndASlopeInTheOpenAreLeftAsTheyAre(t *testing.T) {
	g, agents := pressing(t, 20)
	walk := func(frames int, change float32) {
		for range frames {
			if m := g.walk(tick, agents)[0]; m.Velocity[1] != agents[0].PreferredVelocity[1] {
				t.Fatalf("it has %v for %v", m.Velocity, agents[0].PreferredVelocity)
			}
			agents[0].PreferredVelocity[1] += change * tick
		}
	}
	walk(180, 0)
	agents[0].PreferredVelocity[1] = 2.5
	walk(30, -9.8)
	agents[0].Position[0], agents[0].PreferredVelocity = -20, mgl32.Vec3{1, 0.5, 0}
	walk(120, 0)
}
