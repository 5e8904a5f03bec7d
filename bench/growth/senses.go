package main

// Rays, maps and outlines, and a world's eyes, ears, cones, fogs and queries.

import (
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/core"
	frames "seeway/world"
)

// props stand round the origin, whatever the size of the job.
func props() {
	rows := rowsOf(openWorld(), 400, scattered)
	check(world.SetInstances(rows))
	watch()
}

func someRays(count int) []core.Ray {
	rows := make([]core.Ray, count)
	for i := range rows {
		sin, cos := math.Sincos(2.4 * float64(i))
		from := lattice(i%400, 400, 2).Add(mgl32.Vec3{1, 1, 1})
		rows[i] = core.Ray{From: from, To: from.Add(mgl32.Vec3{9 * float32(sin), 0, 9 * float32(cos)})}
	}
	return rows
}

func rays(count int) func() {
	props()
	batch := core.Batch{Rays: someRays(count)}
	return func() { look(batch) }
}

// square is a map of about so many points round the origin.
func square(points int, spacing float32) core.Map {
	side := uint32(math.Ceil(math.Sqrt(float64(points))))
	return core.Map{Origin: lattice(0, points, spacing), ColumnStep: mgl32.Vec3{spacing, 0, 0}, RowStep: mgl32.Vec3{0, 0, spacing}, Columns: side, Rows: side}
}

func scout(at mgl32.Vec3, reach float32) core.Observer {
	return core.Observer{Position: at.Add(mgl32.Vec3{1, 1.6, 1}), Forward: watcher.Forward, FovX: 2 * math.Pi, FovY: math.Pi, MaxRange: reach, RaysPerTarget: 1}
}

// mapPoints has the same ground in ever finer cells.
func mapPoints(hilly bool) job {
	return func(points int) func() {
		props()
		m := square(points, 40/float32(math.Sqrt(float64(points))))
		for i := 0; hilly && i < m.Points(); i++ {
			m.Heights = append(m.Heights, float32(i%7)/7)
		}
		return func() { look(core.Batch{Observers: []core.Observer{scout(mgl32.Vec3{}, 30)}, Maps: []core.Map{m}}) }
	}
}

// scouts each see about as many points and props, however many there are.
func scouts(change func(*core.Map)) job {
	return func(count int) func() {
		rows := rowsOf(openWorld(), 4*count, scattered)
		check(world.SetInstances(rows))
		watch()
		batch := core.Batch{Maps: []core.Map{square(16*count, 1)}}
		if change != nil {
			change(&batch.Maps[0])
		}
		for i := range count {
			batch.Observers = append(batch.Observers, scout(lattice(i, count, 4), 6))
		}
		return func() { look(batch) }
	}
}

func noColumns(m *core.Map) { *m = core.Map{Rows: core.MaxMapPoints} }
func noPoints(m *core.Map)  { *m = core.Map{} }

// tiles are squares of four edges, so far apart.
func tiles(spacing float32) job {
	return func(edges int) func() {
		openWorld()
		var points []mgl32.Vec2
		var outlines []core.Outline
		for i := range edges / 4 {
			x, _, y := lattice(i, edges/4, spacing).Elem()
			outlines = append(outlines, core.Outline{FirstPoint: uint32(len(points)), PointCount: 4})
			points = append(points, mgl32.Vec2{x, y}, mgl32.Vec2{x + 1, y}, mgl32.Vec2{x + 1, y + 1}, mgl32.Vec2{x, y + 1})
		}
		return func() {
			check(world.SetInstances([]core.Instance{{Mesh: must(world.NewOutlines(points, outlines))}}))
			watch()
		}
	}
}

func newGame() *frames.World { return must(frames.New(world, frames.Options{Latency: 1})) }

// play gives some frames, with noises only in the first.
func play(w *frames.World, frame frames.Frame) {
	for range steps {
		frame.Dt = dt
		check(w.Look(frame))
		frame.Noises = nil
		for _, event := range w.Events(math.MaxInt) {
			if event.Kind == frames.EventRefused {
				log.Fatal(event.Reason)
			}
		}
	}
}

func eyesOf(observers []core.Observer) (rows []frames.Eye) {
	for _, o := range observers {
		rows = append(rows, frames.Eye{ID: o.ID, Body: o.Body, Position: o.Position, Forward: o.Forward, MaxRange: o.MaxRange})
	}
	return rows
}

func eyes(count int) func() {
	rows := eyesOf(people(count).Observers)
	return func() { play(newGame(), frames.Frame{Eyes: rows}) }
}

func cones(count int) func() {
	frame := frames.Frame{Eyes: eyesOf(people(count).Observers)}
	for _, eye := range frame.Eyes {
		frame.Cones = append(frame.Cones, frames.Cone{ID: eye.ID, Eye: eye.ID, Depth: 1})
	}
	return func() { play(newGame(), frame) }
}

// hearing has a noise beside one in sixteen ears, which few others are in range of.
func hearing(change func([]frames.Ear)) job {
	return func(count int) func() {
		props()
		frame := frames.Frame{Ears: make([]frames.Ear, count)}
		for i := range frame.Ears {
			frame.Ears[i] = frames.Ear{ID: uint64(i), Position: lattice(i, count, 2).Add(mgl32.Vec3{1, 1, 1})}
		}
		if change != nil {
			change(frame.Ears)
		}
		for i := 0; i < count; i += 16 {
			frame.Noises = append(frame.Noises, frames.Noise{Position: frame.Ears[i].Position.Add(mgl32.Vec3{0, 1, 0}), Range: 3})
		}
		return func() { play(newGame(), frame) }
	}
}

func lineUp(ears []frames.Ear) {
	for i := range ears {
		ears[i].Position = mgl32.Vec3{1, 1, float32(2 * i)}
	}
}

func sharpenOne(ears []frames.Ear) { ears[0].Sensitivity = 1000 }

// muffled has an ear and some noises on the two sides of a wall, in halls full of pillars. A link may join their far ends.
func muffled(joined bool) job {
	return func(triangles int) func() {
		openWorld()
		wall := must(world.NewOutlines([]mgl32.Vec2{{-999, 0}, {999, 0}}, []core.Outline{{PointCount: 2}}))
		check(world.SetInstances([]core.Instance{{Mesh: wall}}))
		c, side := newCrowd(), int(math.Sqrt(float64(triangles)/4))
		for id, way := range []float32{-1, 1} {
			hall := avoid.Region{ID: uint64(id)}
			for i := range (side + 1) * (side + 1) {
				x, z, a, below := i%(side+1), i/(side+1), uint32(i), uint32(i+side+1)
				if hall.Positions = append(hall.Positions, mgl32.Vec3{float32(x - side/2), -0.8, way * float32(1+z)}); max(x, z) < side && (x%3 != 1 || z%3 != 2) {
					hall.Indices = append(hall.Indices, a, a+1, below+1, a, below+1, below)
				}
			}
			check(c.SetRegion(hall))
		}
		trip := avoid.Trip{From: mgl32.Vec3{0, -0.8, -float32(side)}, To: mgl32.Vec3{0, -0.8, float32(side)}}
		if joined {
			check(c.SetLinks([]avoid.Link{{From: trip.From, To: trip.To}}))
		}
		must(c.FindPath(trip))
		w, frame := must(frames.New(world, frames.Options{Latency: 1, Crowd: c})), frames.Frame{Ears: []frames.Ear{{Position: mgl32.Vec3{0, 0, -2}}}}
		frame.Noises = []frames.Noise{{Position: mgl32.Vec3{0, -0.8, 2}, Range: 6}}
		return func() {
			for range 200 {
				play(w, frame)
			}
		}
	}
}

// fogs are set, drawn, moved, saved, loaded and removed.
func fogs(count int) func() {
	props()
	w, ids := newGame(), make([]uint64, count)
	frame := frames.Frame{Eyes: eyesOf([]core.Observer{scout(mgl32.Vec3{}, 30)})}
	return func() {
		for _, spacing := range []float32{1, 0.5} {
			for i := range ids {
				ids[i] = uint64(count - i)
				check(w.SetFog(frames.Fog{ID: ids[i], Map: square(4096, spacing)}))
			}
			play(w, frame)
		}
		check(w.Load(frames.Saved{Bytes: w.Save(nil)}))
		w.RemoveFogs(ids)
	}
}

func fogsToRemove(count int) func() {
	openWorld()
	w, ids := newGame(), make([]uint64, count)
	for i := range ids {
		if ids[i] = uint64(count - i); i < core.MaxMaps {
			check(w.SetFog(frames.Fog{ID: uint64(i)}))
		}
	}
	return func() { w.RemoveFogs(ids) }
}

// queries are all asked at once, and each is ended when it is answered.
func queries(count int) func() {
	props()
	w, rows := newGame(), someRays(8)
	return func() {
		for id := range uint64(count) {
			check(w.Ask(frames.Query{ID: id, Rays: rows}))
		}
		for left := count; left > 0; {
			check(w.Look(frames.Frame{}))
			for _, event := range w.Events(math.MaxInt) {
				must(w.Hits(event.Subject))
				w.EndQuery(event.Subject)
				left--
			}
		}
	}
}
