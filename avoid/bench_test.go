package avoid_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"seeway/avoid"
)

// flows is a square of walkers, 0.5 to the square metre and in no spatial order, in two flows at
// right angles.
func flows(count int) []avoid.Agent {
	random, side := rand.New(rand.NewPCG(1, 1)), int(math.Ceil(math.Sqrt(float64(count))))
	coordinate := func(cell int) float32 {
		return float32(float32(cell-side/2)*math.Sqrt2) + float32(0.7*(float32(random.IntN(1024))/1024-0.5))
	}
	agents := make([]avoid.Agent, count)
	for i, cell := range random.Perm(count) {
		agents[i] = person(uint64(i+1), coordinate(cell%side), coordinate(cell/side))
		agents[i].PreferredVelocity[random.IntN(2)], agents[i].GoalDistance = 1.5, 100
	}
	return agents
}

func BenchmarkStep(b *testing.B) {
	const steps = 80 // Later the flows have parted, and the work is lighter.
	for _, size := range []struct{ count, threads int }{{25, 1}, {10_000, 1}, {10_000, 2}, {100_000, 1}} {
		b.Run(fmt.Sprintf("agents=%d/threads=%d", size.count, size.threads), func(b *testing.B) {
			start := flows(size.count)
			g := newGameWith(b, avoid.Options{Threads: size.threads}, start...)
			for step := 0; b.Loop(); step++ {
				if step%steps == 0 {
					copy(g.agents, start)
				}
				g.step()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size.count), "ns/agent")
		})
	}
}

func BenchmarkADoorAmongManyWalls(b *testing.B) {
	for _, count := range []int{100, 100_000} {
		b.Run(fmt.Sprintf("walls=%d", count), func(b *testing.B) {
			g := newGame(b, person(1, 0, 0))
			for i := range count {
				x, y := float32(i%300*3), float32(i/300*3)
				g.setWalls(wall(uint64(i), x, y+1, x+1, y+1))
			}
			g.step()
			for step := 0; b.Loop(); step++ {
				g.setWalls(wall(0, 0, 1, 1, 1+float32(step%2)))
				g.step()
			}
		})
	}
}
