package awareness

// These tests feed an awareness from real batches.

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// yard has a capsule for the player, and may have a wall.
type yard struct {
	*testing.T
	*watch
	world   *core.Context
	capsule *core.Mesh
}

func onBothBackends(t *testing.T, test func(*yard)) {
	for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
		t.Run(backend.String(), func(t *testing.T) {
			world := must(core.NewContext(core.Options{Backend: backend}))
			defer world.Close()
			test(&yard{t, newWatch(Options{}), world, must(world.NewCapsule(0.3, 1.8))})
		})
	}
}

func (y *yard) set(instance core.Instance) {
	if err := y.world.SetInstances([]core.Instance{instance}); err != nil {
		y.Fatal(err)
	}
}

// stand puts the player's middle at a point.
func (y *yard) stand(at mgl32.Vec3) {
	y.set(core.Instance{ID: 1, Mesh: y.capsule, Body: player, Transform: mgl32.Mat3x4{1, 0, 0, 0, 1, 0, 0, 0, 1, at[0], at[1] - 0.9, at[2]}})
}

// wall stands across z, from an x to the far right and up to a top.
func (y *yard) wall(z, left, top float32) {
	y.set(core.Instance{ID: 2, Mesh: must(y.world.NewMesh(core.MeshSource{
		Positions: []mgl32.Vec3{{left, -9, z}, {99, -9, z}, {99, top, z}, {left, top, z}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
	}))})
}

func (y *yard) frame(dt float32, maxRays uint32, eyes ...core.Observer) core.Results {
	ticket := must(y.world.Submit(core.Batch{Observers: eyes, AmbientLight: 1, Schedule: y.Awareness, MaxRays: maxRays}))
	if err := ticket.Wait(y.Context()); err != nil {
		y.Fatal(err)
	}
	results := must(ticket.Poll())
	y.do(Update{Dt: dt, Served: results.Served, Sightings: results.Sightings})
	return results
}

func focused(eye core.Observer) core.Observer {
	eye.RaysPerTarget = 512
	return eye
}

func TestAWholePersonIsNoticedInTheStatedTime(t *testing.T) {
	onBothBackends(t, func(y *yard) {
		fine := guard
		fine.Width, fine.Height = 1024, 1024
		for distance, want := range map[float32]float64{2: 0.5, 4.5: 0.5, 40: 4} {
			for _, eye := range []core.Observer{fine, focused(guard)} {
				y.watch = newWatch(Options{})
				y.stand(ahead(distance))
				y.frame(0.1, 0, eye)
				if got := 0.1 / float64(y.memory().Level); math.Abs(got/want-1) > 0.02 {
					y.Errorf("at %g m, with %d rays, it takes %g s, want %g", distance, eye.RaysPerTarget, got, want)
				}
			}
		}
	})
}

func TestSomeoneAtArmsLengthIsNoticedSoon(t *testing.T) {
	onBothBackends(t, func(y *yard) {
		y.stand(mgl32.Vec3{0, -0.75, -0.6})
		if y.frame(1.2, 0, focused(guard)); y.story() != "glimpsed noticed" {
			y.Errorf("got %+v", y.memory())
		}
	})
}

func TestSomeoneAtAGuardsFeetIsNoticedSoonEvenInTheDark(t *testing.T) {
	onBothBackends(t, func(y *yard) {
		// He crouches, and only his head and shoulders are within the view.
		y.stand(mgl32.Vec3{0, -1.5, -0.7})
		eye := focused(guard)
		eye.FovY = 1.9
		seen := y.frame(0, 0, eye).Sightings
		for light, seconds := range map[float32]float32{1: 0.51, 0: 4} {
			y.watch, seen[0].Light = newWatch(Options{}), light
			if y.do(Update{Dt: seconds, Served: []core.Observer{eye}, Sightings: seen}); y.story() != "glimpsed noticed" || seen[0].VisibleFraction > 0.8 {
				y.Errorf("in a light of %g, %+v gives %+v", light, seen, y.memory())
			}
		}
	})
}

func TestAScalpAboveCoverIsSeenAndGivesNothingAway(t *testing.T) {
	onBothBackends(t, func(y *yard) {
		// The wall's top is level with the eye. The top 8 cm of the capsule are 2% of its outline.
		y.wall(-2.5, -99, 0)
		y.stand(mgl32.Vec3{0, 0.08 - 0.9, -3})
		if seen := y.frame(600, 0, focused(guard)).Sightings; seen[0].VisibleSamples == 0 || len(y.records) > 0 {
			y.Errorf("got %+v and %+v", seen, y.memory())
		}
		// The top 30 cm are half a disc, or 14%, so it takes 0.5 s / (5/3 x sqrt(0.14) x 0.14/0.25) = 1.4 s.
		y.stand(mgl32.Vec3{0, 0.3 - 0.9, -3})
		if y.frame(1.2, 0, focused(guard)); y.story() != "glimpsed" {
			y.Errorf("got %+v", y.memory())
		}
		y.frame(0.4, 0, focused(guard))
		y.want(y.T, "glimpsed noticed", 1)
	})
}

func TestAScalpAtTheEdgeOfAGridGivesNothingAwayAtOnce(t *testing.T) {
	onBothBackends(t, func(y *yard) {
		// A grid counts only what is inside its image, so all of this sliver shows.
		y.stand(mgl32.Vec3{0, -3 - 0.95, -3})
		if seen := y.frame(1, 0, guard).Sightings; seen[0].VisibleFraction != 1 || y.story() != "" {
			y.Errorf("got %+v and %+v", seen, y.memory())
		}
	})
}

func TestWhoWalksBehindAWallIsLastKnownAtItsEdge(t *testing.T) {
	onBothBackends(t, func(y *yard) {
		y.wall(-3, 0, 9)
		for i := range 40 {
			y.stand(mgl32.Vec3{-2 + 0.1*float32(i), 0, -4})
			y.frame(0.05, 0, focused(guard))
		}
		m := y.memory()
		if y.story() != "glimpsed noticed lost" || m.Position.Sub(mgl32.Vec3{0.2, 0, -4}).Len() > 0.11 || m.Velocity.Sub(mgl32.Vec3{2, 0, 0}).Len() > 0.01 {
			y.Errorf("got %q and %+v", y.story(), m)
		}
	})
}

func TestABodyThatLeavesTheViewOrTheSceneIsLost(t *testing.T) {
	onBothBackends(t, func(y *yard) {
		for _, leave := range []func(){
			func() { y.stand(ahead(-4)) },
			func() { must(0, y.world.RemoveInstances([]uint64{1})) },
		} {
			y.watch = newWatch(Options{})
			y.stand(ahead(4))
			y.frame(1, 0, focused(guard))
			leave()
			y.frame(1.5, 0, focused(guard))
			y.want(y.T, "glimpsed noticed lost", 0.9)
		}
	})
}

func TestWithTenTimesTooManyObserversTheBudgetHoldsAndEachIsServed(t *testing.T) {
	onBothBackends(t, func(y *yard) {
		// All have the same view, so that they cost the same. Most cannot see past the wall.
		const count, fit, urgent = 60, 6, 3
		y.stand(ahead(9))
		y.wall(-1, -99, 99)
		eyes := observers(0, count)
		for i := range eyes {
			if eyes[i].RaysPerTarget = 64; i >= count-urgent {
				eyes[i].MinRange = 2
			}
		}
		budget := uint32(y.frame(0, 0, eyes...).Rays) * fit / count
		last := make([]int, count)
		for batch := 1; batch <= 60; batch++ {
			results := y.frame(frame, budget, eyes...)
			if results.Rays > uint64(budget) || len(results.Served) != fit {
				y.Fatalf("batch %d serves %d with %d rays of %d", batch, len(results.Served), results.Rays, budget)
			}
			for _, eye := range results.Served {
				last[eye.ID] = batch
			}
			for id, served := range last {
				if waited := batch + 1 - served; waited > 2*count/fit || id >= count-urgent && waited > 2*urgent/fit {
					y.Fatalf("%d waits %d batches", id, waited)
				}
			}
		}
	})
}
