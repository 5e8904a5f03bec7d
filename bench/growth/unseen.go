package main

// What nobody sees should cost next to nothing, on either backend.

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/tools/walker"
)

// yard is guards in a ring around some people, under a lamp.
type yard struct {
	core.Batch
	person *core.Mesh
}

func newYard(backend core.Backend) *yard {
	const guards, people = 16, 4
	world = must(core.NewContext(core.Options{Backend: backend, Threads: 1}))
	y := &yard{core.Batch{Lights: []core.Light{{Position: mgl32.Vec3{0, 4, 0}, Intensity: 1}}}, must(world.NewCapsule(0.3, 1.8))}
	for i := range people {
		check(world.SetInstances([]core.Instance{{ID: uint64(1<<30 + i), Body: uint64(1 + i), Mesh: y.person, Transform: placed(1, lattice(i, people, 2))}}))
	}
	for i := range guards {
		at := mgl32.Rotate3DY(float32(i)).Mul3x1(mgl32.Vec3{10, 1.6, 0})
		y.Observers = append(y.Observers, core.Observer{Position: at, Forward: at.Mul(-1), MaxRange: 30, RaysPerTarget: 128})
	}
	return y
}

func afar(i, count int) mgl32.Vec3 { return lattice(i, count, 3).Add(mgl32.Vec3{1000, 0, 0}) }

func outOfRange(i, count int) mgl32.Mat3x4 { return placed(1, afar(i, count)) }

// costs returns the sorted processor times of some batches. The calls before each do not count.
func (y *yard) costs(batches int, before func(batch int)) (times []time.Duration) {
	for batch := range batches {
		before(batch)
		start := spent().time
		look(y.Batch)
		times = append(times, spent().time-start)
	}
	times = times[1:] // The first loads the scene.
	slices.Sort(times)
	return times
}

// Each of these adds to a yard, and returns what is done before each batch.
var unseen = []struct {
	name string
	most float64
	add  func(y *yard) (before func(batch int))
}{
	{"200 lamps and 200 balls of smoke", 1.5, func(y *yard) func(int) {
		for i := range 200 {
			y.Lights = append(y.Lights, core.Light{Position: afar(i, 200), Intensity: 1, Range: 8})
			y.Smoke = append(y.Smoke, core.Smoke{Center: afar(i, 200), Radius: 2, Density: 1})
		}
		return func(int) {}
	}},
	{"400 animated characters", 1.5, func(*yard) func(int) {
		w := walker.New(24)
		rows := rowsOf(must(world.NewMesh(core.MeshSource{Positions: w.Positions, Indices: w.Indices, Joints: w.Joints, Weights: w.Weights})), 400, outOfRange)
		check(world.SetInstances(rows))
		poses := make([]core.Pose, len(rows))
		for i := range poses {
			poses[i] = core.Pose{ID: rows[i].ID, JointCount: walker.Joints}
		}
		return func(batch int) { check(world.PoseInstances(poses, walker.Pose(float64(batch)))) }
	}},
	{"10,000 movers", 2, func(y *yard) func(int) {
		rows := rowsOf(y.person, 10_000, outOfRange)
		return func(int) {
			for i := range rows {
				rows[i].Transform[9] += 0.1
			}
			check(world.SetInstances(rows))
		}
	}},
}

// measureUnseen prints a row for each backend, and returns whether all limits were met.
func measureUnseen() bool {
	met := true
	row := func(name, unit string, most float64, measure func(y *yard) float64) {
		fmt.Printf("| %s |", name)
		for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
			figure := measure(newYard(backend))
			closeWorld()
			if fmt.Printf(" %.1f%s", figure, unit); figure > most {
				met = false
				fmt.Print(": MISSED")
			}
			fmt.Print(" |")
		}
		fmt.Printf(" %g%s |\n", most, unit)
	}
	fmt.Print("\n| What nobody sees | CPU | WGSL | Limit |\n| --- | --- | --- | --- |\n")
	const batches = 30
	for _, u := range unseen {
		row("A batch with "+u.name+" out of range, over one without", "x", u.most, func(y *yard) float64 {
			alone := y.costs(batches, func(int) {})[0]
			return float64(y.costs(batches, u.add(y))[0]) / float64(alone)
		})
	}
	row("The worst batch among 100,000 props, while tiles of 5,000 come and go, over the median", "x", 10, streaming)
	row("From cancelling a long batch to the next answer", " ms", 50, cancelling)
	return met
}

func streaming(y *yard) float64 {
	const props, tile, batchesForTile = 100_000, 5000, 50
	rows := rowsOf(y.person, props+4*tile, outOfRange)
	check(world.SetInstances(rows[:props]))
	times := y.costs(4*batchesForTile, func(batch int) {
		if first := batch / batchesForTile * tile; batch%batchesForTile == batchesForTile/2 {
			var gone []uint64
			for _, row := range rows[first:][:tile] {
				gone = append(gone, row.ID)
			}
			check(world.RemoveInstances(gone))
			check(world.SetInstances(rows[props+first:][:tile]))
		}
	})
	return float64(times[len(times)-1]) / float64(times[len(times)/2])
}

func cancelling(y *yard) float64 {
	long := y.Batch
	long.Observers = slices.Clone(y.Observers)
	for i := range long.Observers {
		long.Observers[i].RaysPerTarget = 1 << 20
	}
	var times []time.Duration
	for range 7 {
		ticket := must(world.Submit(long))
		busy, stop := context.WithTimeout(context.Background(), 300*time.Millisecond)
		if err := ticket.Wait(busy); err == nil {
			log.Fatal("the long batch has ended before it was cancelled")
		}
		stop()
		start := time.Now()
		check(ticket.Cancel())
		look(core.Batch{Observers: y.Observers[:1]})
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	return 1000 * times[len(times)/2].Seconds()
}
