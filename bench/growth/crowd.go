package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/avoid/navmesh"
	"seeway/core"
)

const steps, dt = 4, 0.05

// walkers stand 1.5 m apart, and each heads its own way.
func walkers(count int) []avoid.Agent {
	agents := make([]avoid.Agent, count)
	for i := range agents {
		sin, cos := math.Sincos(2.4 * float64(i))
		way := mgl32.Vec3{float32(sin), 0, float32(cos)}
		agents[i] = avoid.Agent{ID: uint64(i), Position: lattice(i, count, 1.5), Velocity: way, PreferredVelocity: way, Radius: 0.3, MaxSpeed: 1.5}
	}
	return agents
}

func gather(agents []avoid.Agent) {
	for i := range agents {
		agents[i].Position = mgl32.Vec3{}
	}
}

func growOne(agents []avoid.Agent)   { agents[len(agents)/2].Radius = 1000 }
func banishOne(agents []avoid.Agent) { agents[0].Position = mgl32.Vec3{1e9, 0, 1e9} }

// longWall crosses the crowd at a slant, so that its bounds hold everyone.
var longWall = []avoid.Wall{{From: mgl32.Vec3{-3536, 0, -3536}, To: mgl32.Vec3{3536, 0, 3536}}}

// diagonals are walls 20 m apart at a slant, each of which is cut into so many.
func diagonals(pieces int) (walls []avoid.Wall) {
	for i := range 21 * pieces {
		start, step := mgl32.Vec3{float32(20*(i/pieces) - 400), 0, -200}, mgl32.Vec3{400, 0, 400}.Mul(1/float32(pieces))
		from := start.Add(step.Mul(float32(i % pieces)))
		walls = append(walls, avoid.Wall{ID: uint64(i), From: from, To: from.Add(step)})
	}
	return walls
}

func walk(c *avoid.Crowd, agents []avoid.Agent) {
	motions := make([]avoid.Motion, len(agents))
	for range steps {
		check(c.Step(dt, agents, motions))
		for i := range agents {
			agents[i].Position, agents[i].Velocity = motions[i].Position, motions[i].Velocity
		}
	}
}

func newCrowd() *avoid.Crowd { return must(avoid.NewCrowd(avoid.Options{Threads: 1})) }

// crowd walks some steps, after change, which may be nil.
func crowd(change func([]avoid.Agent), walls []avoid.Wall) job {
	return func(count int) func() {
		c, agents := newCrowd(), walkers(count)
		if change != nil {
			change(agents)
		}
		return func() {
			check(c.SetWalls(walls))
			walk(c, agents)
		}
	}
}

func saving(count int) func() {
	c := newCrowd()
	walk(c, walkers(count))
	return func() {
		for range steps {
			check(newCrowd().Load(c.Save(nil)))
		}
	}
}

func walls(count int) func() {
	c, agents, rows := newCrowd(), walkers(count/10), make([]avoid.Wall, count)
	for i := range rows {
		from := lattice(i, count, 3)
		rows[i] = avoid.Wall{ID: uint64(i), From: from, To: from.Add(mgl32.Vec3{1, 0, 1})}
	}
	return func() {
		check(c.SetWalls(rows))
		walk(c, agents)
	}
}

func navigation(shape func(triangles int) core.MeshSource) job {
	return func(triangles int) func() {
		source := shape(triangles)
		return func() { must(navmesh.Walls(navmesh.Mesh{Positions: source.Positions, Indices: source.Indices})) }
	}
}

func region(shape func(triangles int) core.MeshSource) job {
	return func(triangles int) func() {
		c, source := newCrowd(), shape(triangles)
		return func() {
			check(c.SetRegion(avoid.Region{Positions: source.Positions, Indices: source.Indices}))
			must(c.FindPath(avoid.Trip{From: source.Positions[0], To: source.Positions[len(source.Positions)-1]}))
		}
	}
}

// travellers are all ordered at once, on one mesh whatever their number.
func travellers(count int) func() {
	c, agents := newCrowd(), walkers(count)
	check(c.SetRegion(avoid.Region{Positions: []mgl32.Vec3{{-999, 0, -999}, {999, 0, -999}, {0, 0, 2999}}}))
	for i := range agents {
		agents[i].Flags, agents[i].Goal = avoid.AgentNavigates, agents[i].PreferredVelocity.Mul(99)
	}
	return func() { walk(c, agents) }
}

// paving is square regions so far apart, each with a link to the next if they do not touch.
func paving(spacing float32) job {
	return func(count int) func() {
		c := newCrowd()
		return func() {
			var links []avoid.Link
			middle := func(i int) mgl32.Vec3 { return lattice(i, count, spacing).Add(mgl32.Vec3{1, 0, 1}) }
			for i := range count {
				at := lattice(i, count, spacing)
				corners := []mgl32.Vec3{at, at.Add(mgl32.Vec3{2, 0, 0}), at.Add(mgl32.Vec3{2, 0, 2}), at.Add(mgl32.Vec3{0, 0, 2})}
				if check(c.SetRegion(avoid.Region{ID: uint64(i), Positions: corners, Indices: []uint32{0, 1, 2, 0, 2, 3}})); i > 0 && spacing > 2 {
					links = append(links, avoid.Link{ID: uint64(i), From: middle(i - 1), To: middle(i)})
				}
			}
			check(c.SetLinks(links))
			must(c.FindPath(avoid.Trip{From: middle(0), To: middle(count - 1)}))
		}
	}
}
