package main

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/core/awareness"
	"seeway/tools/walker"
)

// world is the context of the job that is being measured, or nil.
var world *core.Context

func closeWorld() {
	if world != nil {
		world.Close()
		world = nil
	}
}

// openWorld returns a person's mesh. One person stands as body 1 behind the origin, so that the
// rays of watcher pass through whatever a job puts there.
func openWorld() *core.Mesh {
	world = must(core.NewContext(core.Options{Backend: core.BackendCPU, Threads: 1}))
	person := must(world.NewCapsule(0.3, 1.8))
	check(world.SetInstances([]core.Instance{{ID: math.MaxUint64, Body: 1, Mesh: person, Transform: placed(1, mgl32.Vec3{0.3, -0.9, -1})}}))
	return person
}

// watcher's middle pixel looks exactly at the origin.
var watcher = core.Observer{Position: mgl32.Vec3{0, 0, 3}, Forward: mgl32.Vec3{0, 0, -1}, Width: 129, Height: 129, MaxRange: 20}

func look(batch core.Batch) {
	ticket := must(world.Submit(batch))
	check(ticket.Wait(context.Background()))
	must(ticket.Poll())
}

func watch() { look(core.Batch{Observers: []core.Observer{watcher}}) }

// lattice spreads count things over a square around the origin.
func lattice(i, count int, spacing float32) mgl32.Vec3 {
	side := int(math.Ceil(math.Sqrt(float64(count))))
	return mgl32.Vec3{float32(i%side - side/2), 0, float32(i/side - side/2)}.Mul(spacing)
}

func terrain(triangles int) (source core.MeshSource) {
	side := int(math.Ceil(math.Sqrt(float64(triangles)/2))) + 1
	source.Positions, source.Indices = make([]mgl32.Vec3, side*side), make([]uint32, 0, 3*triangles+3)
	for i := range source.Positions {
		p := lattice(i, side*side, 1)
		source.Positions[i] = mgl32.Vec3{p[0], float32(math.Sin(float64(p[0])/5)*math.Cos(float64(p[2])/7)) - 1, p[2]}
		if a, below := uint32(i), uint32(i+side); i%side < side-1 && len(source.Indices) < 3*triangles {
			source.Indices = append(source.Indices, a, a+1, below+1, a, below+1, below)
		}
	}
	return source
}

func onePoint(triangles int) core.MeshSource {
	source := terrain(triangles)
	clear(source.Positions)
	return source
}

func oneFarCorner(triangles int) core.MeshSource {
	source := terrain(triangles)
	source.Positions[0] = mgl32.Vec3{-1e9, -1e9, -1e9}
	return source
}

func mesh(shape func(triangles int) core.MeshSource) job {
	return func(triangles int) func() {
		openWorld()
		source := shape(triangles)
		return func() {
			check(world.SetInstances([]core.Instance{{Mesh: must(world.NewMesh(source))}}))
			watch()
		}
	}
}

func deformation(triangles int) func() {
	openWorld()
	source := terrain(triangles)
	level := must(world.NewMesh(source))
	check(world.SetInstances([]core.Instance{{Mesh: level}}))
	for i := range source.Positions {
		source.Positions[i][1] /= 2
	}
	return func() {
		check(level.Deform(source.Positions))
		watch()
	}
}

func placed(scale float32, origin mgl32.Vec3) mgl32.Mat3x4 {
	return mgl32.Mat3x4{0: scale, 4: scale, 8: scale, 9: origin[0], 10: origin[1], 11: origin[2]}
}

func scattered(i, count int) mgl32.Mat3x4 { return placed(1, lattice(i, count, 2)) }
func piled(int, int) mgl32.Mat3x4         { return placed(1, mgl32.Vec3{}) }
func shrunk(i, count int) mgl32.Mat3x4    { return placed(0, lattice(i, count, 2)) }

func flattened(i, count int) mgl32.Mat3x4 {
	transform := scattered(i, count)
	transform[4] = 0
	return transform
}

func rowsOf(mesh *core.Mesh, count int, transform func(i, count int) mgl32.Mat3x4) []core.Instance {
	rows := make([]core.Instance, count)
	for i := range rows {
		rows[i] = core.Instance{ID: uint64(i), Mesh: mesh, Transform: transform(i, count)}
	}
	return rows
}

func instances(transform func(i, count int) mgl32.Mat3x4) job {
	return func(count int) func() {
		rows := rowsOf(openWorld(), count, transform)
		return func() {
			check(world.SetInstances(rows))
			watch()
		}
	}
}

func movement(count int) func() {
	rows := rowsOf(openWorld(), count, scattered)
	frame := func() {
		for i := range rows {
			rows[i].Transform[9] += 0.1
		}
		check(world.SetInstances(rows))
		watch()
	}
	frame()
	return frame
}

// people puts a body and an observer on each point of a lattice. Each sees about as many bodies,
// however many there are.
func people(count int) core.Batch {
	rows := rowsOf(openWorld(), count, scattered)
	batch := core.Batch{Observers: make([]core.Observer, count)}
	for i := range rows {
		rows[i].Body = uint64(i + 2)
		batch.Observers[i] = core.Observer{
			ID: uint64(i), Body: rows[i].Body, Position: lattice(i, count, 2).Add(mgl32.Vec3{0, 1.6, 0}),
			Forward: mgl32.Vec3{0, 0, -1}, MaxRange: 3, Width: 64, Height: 64,
		}
	}
	check(world.SetInstances(rows))
	watch()
	return batch
}

func observers(count int) func() {
	batch := people(count)
	return func() { look(batch) }
}

func memories(count int) func() {
	const bodiesEach = 10
	a, update := must(awareness.New(awareness.Options{})), awareness.Update{Dt: 0.1}
	for id := range uint64(count / bodiesEach) {
		update.Served = append(update.Served, core.Observer{ID: id, Forward: mgl32.Vec3{0, 0, -1}})
		for body := range uint64(bodiesEach) {
			update.Sightings = append(update.Sightings, core.Sighting{
				Observer: id, Body: body + 1, VisibleSamples: 1, VisibleFraction: 1, Light: 1, Size: 0.1,
				Point: mgl32.Vec3{0, 0, -3}, Center: mgl32.Vec3{0, 0, -3}, Distance: 3,
			})
		}
	}
	return func() {
		for range 4 {
			must(a.Update(update, 2*count))
		}
	}
}

func poses(count int) func() {
	openWorld()
	w := walker.New(4)
	rows := rowsOf(must(world.NewMesh(core.MeshSource{Positions: w.Positions, Indices: w.Indices, Joints: w.Joints, Weights: w.Weights})), count, scattered)
	check(world.SetInstances(rows))
	all := make([]core.Pose, count)
	for i := range all {
		all[i] = core.Pose{ID: rows[i].ID, JointCount: walker.Joints}
	}
	return func() {
		check(world.PoseInstances(all, walker.Pose(1)))
		watch()
	}
}
