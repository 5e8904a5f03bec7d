package world

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

const (
	guardID, playerID, wallID = 1, 7, 99

	tick = 1.0 / 64 // Its sums are exact.
)

var inView, behind = mgl32.Vec3{0, 0, -5}, mgl32.Vec3{0, 0, 5}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// game is a world that answers in the next frame, unless it is given another latency.
type game struct {
	*testing.T
	*World
	scene   *core.Context
	capsule *core.Mesh
	frame   Frame
	frames  int
	log     []entry
}

type entry struct {
	Event
	frame int
}

func newGame(t *testing.T, eyes ...Eye) *game {
	return newGameIn(t, core.Options{Backend: core.BackendCPU}, eyes...)
}

func newGameIn(t *testing.T, options core.Options, eyes ...Eye) *game {
	scene := must(core.NewContext(options))
	t.Cleanup(scene.Close)
	g := &game{T: t, World: must(New(scene, Options{Latency: 1})), scene: scene, capsule: must(scene.NewCapsule(0.3, 1.8))}
	g.frame = Frame{Dt: tick, Eyes: eyes}
	return g
}

func guard() Eye {
	return Eye{ID: guardID, Position: mgl32.Vec3{0, 0.9, 0}, Forward: mgl32.Vec3{0, 0, -1}}
}

// guards all stand where guard does, with ids from 1.
func guards(count int, change func(*Eye)) (eyes []Eye) {
	for i := range count {
		eye := guard()
		eye.ID = uint64(i + 1)
		change(&eye)
		eyes = append(eyes, eye)
	}
	return eyes
}

func (g *game) check(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *game) put(body uint64, feet mgl32.Vec3) {
	g.check(g.scene.SetInstances([]core.Instance{{ID: body, Body: body, Mesh: g.capsule, Transform: mgl32.Mat3x4{1, 0, 0, 0, 1, 0, 0, 0, 1, feet[0], feet[1], feet[2]}}}))
}

// pane stands between the guard and inView, and lets a share of sight through.
func (g *game) pane(transparency float32) {
	mesh := must(g.scene.NewMesh(core.MeshSource{Positions: []mgl32.Vec3{{-2, -9, -3}, {2, -9, -3}, {2, 9, -3}, {-2, 9, -3}}, Indices: []uint32{0, 1, 2, 0, 2, 3}}))
	g.check(g.scene.SetInstances([]core.Instance{{ID: wallID, Mesh: mesh, Transparency: transparency}}))
}

func (g *game) run(frames int) {
	g.Helper()
	for range frames {
		g.frames++
		g.check(g.Look(g.frame))
		g.frame.Stimuli, g.frame.Noises = nil, nil
		g.drain()
	}
}

func (g *game) drain() {
	for _, event := range g.Events(MaxEvents) {
		g.log = append(g.log, entry{event, g.frames})
	}
}

// take returns the events since the last time.
func (g *game) take() (log []entry) {
	g.drain()
	log, g.log = g.log, nil
	return log
}

// expect compares the kinds of the events since the last time, and returns those.
func (g *game) expect(want string) []entry {
	g.Helper()
	log := g.take()
	var kinds []string
	for _, e := range log {
		kinds = append(kinds, e.Kind.String())
	}
	if got := strings.Join(kinds, " "); got != want {
		g.Fatalf("the events are %q, want %q: %v", got, want, log)
	}
	return log
}

func (g *game) state(ids ...uint64) (s State) {
	g.Read(&s, ids...)
	return s
}

// noticing is a game in which the guard has just noticed the player.
func noticing(t *testing.T) *game {
	g := newGame(t, guard())
	g.put(playerID, inView)
	g.run(64)
	g.expect("seen glimpsed noticed")
	return g
}

func only(log []entry, kind EventKind) []entry {
	return slices.DeleteFunc(slices.Clone(log), func(e entry) bool { return e.Kind != kind })
}

func (e entry) String() string {
	return fmt.Sprintf("frame %d: %v %d/%d %d %s", e.frame, e.Kind, e.Source, e.Subject, e.Body, e.Reason)
}
