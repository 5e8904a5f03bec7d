package steer

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/internal/vector"
)

type crowd []Body

func (crowd) Borders(int) []plane.Segment { return nil }

func (c crowd) Load(first int, bodies []Body) { copy(bodies, c[first:]) }

// newCrowd has rows of walkers who cross a square, with a few of every other kind among them.
func newCrowd(dice *rand.Rand, spacing float32) (c crowd, goals []plane.Vec) {
	const side = 12
	for i := range side * side {
		b := Body{
			ID: uint64(i), Position: plane.Vec{X: float32(i%side) + dice.Float32()/4, Y: float32(i/side) + dice.Float32()/4}.Scale(spacing),
			Radius: 0.3, Layers: 1, Seen: 1, Span: plane.Span{Top: 2}, MaxSpeed: 1 + dice.Float32(), MaxAcceleration: 2 + 10*dice.Float32(),
		}
		switch dice.IntN(60) {
		case 0:
			b.Priority = 1
		case 1:
			b.Driven = true
		case 2:
			b.MaxSpeed = 0
		case 3:
			b.MaxSamples = 5
		}
		c, goals = append(c, b), append(goals, plane.Vec{X: dice.Float32(), Y: dice.Float32()}.Scale(side*spacing))
	}
	return c, goals
}

// choice is what the stages before contacts decide for an agent.
type choice struct {
	velocity plane.Vec
	Outcome
}

// chooseAgain repeats those stages of the last step, and counts the agents that only the kernels saw.
func (s *Solver) chooseAgain() (choices []choice, usual int) {
	b := s.batches[0]
	for first := 0; first < len(s.bodies); first += kernel.Lanes {
		b.choose(first)
		b.report()
		usual += len(b.own) - bits.OnesCount32(b.admitted)
	}
	for i := range s.bodies {
		choices = append(choices, choice{s.velocities[i], s.outcomes[i]})
	}
	return choices, usual
}

func TestTheKernelsSteerAUsualWalkerAsTheRulesWould(t *testing.T) {
	paths := vector.Available()
	for seed, dt := range []float32{0.02, 0.05, 0.05, 0.1, 0.1, 0.2} {
		c, goals := newCrowd(rand.New(rand.NewPCG(uint64(seed), 1)), 1+float32(seed%2*3))
		s := NewSolver(Config{Kernels: kernel.For(paths[len(paths)-1]), Threads: 1, Meter: 1})
		s.Walls.Set(Wall{Layers: 1, From: plane.Vec{X: 3, Y: -0.5}, To: plane.Vec{X: 9, Y: -0.5}, Span: plane.Span{Top: 2}})
		compared := 0
		for step := range 200 {
			for i := range c {
				way := goals[i].Sub(c[i].Position)
				c[i].GoalDistance, c[i].Preferred = way.Len(), way.Scale(c[i].MaxSpeed/max(way.Len(), 0.1))
			}
			velocities, outcomes, err := s.Step(dt, len(c), c)
			if err != nil {
				t.Fatal(err)
			}
			for i, v := range velocities {
				c[i].Position, c[i].Velocity, c[i].Memory = c[i].Position.Add(v.Scale(dt)), v, outcomes[i].Memory
			}

			got, usual := s.chooseAgain()
			s.alwaysAdmitted = kernel.AllLanes
			want, left := s.chooseAgain()
			s.alwaysAdmitted = 0
			for i := range got {
				if got[i] != want[i] {
					t.Fatalf("seed %d, step %d, %+v: got %+v, want %+v", seed, step, s.bodies[i], got[i], want[i])
				}
			}
			compared += usual - left
		}
		if compared < 100 {
			t.Errorf("seed %d had only %d usual walkers", seed, compared)
		}
	}
}
