package core_test

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

type vec = mgl32.Vec3

// world is a context whose errors fail the test.
type world struct {
	*core.Context
	t       *testing.T
	backend core.Backend
}

func newWorld(t *testing.T, options core.Options) *world {
	t.Helper()
	c, err := core.NewContext(options)
	must(t, err)
	t.Cleanup(c.Close)
	return &world{c, t, options.Backend}
}

// eachBackend runs a test on both. Without an adapter, the GPU's run fails.
func eachBackend(t *testing.T, test func(*testing.T, core.Backend)) {
	for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
		t.Run(backend.String(), func(t *testing.T) { test(t, backend) })
	}
}

func eachWorld(t *testing.T, test func(*testing.T, *world)) {
	eachBackend(t, func(t *testing.T, backend core.Backend) { test(t, newWorld(t, core.Options{Backend: backend})) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (w *world) mesh(source core.MeshSource) *core.Mesh {
	w.t.Helper()
	mesh, err := w.NewMesh(source)
	must(w.t, err)
	return mesh
}

func (w *world) set(instances ...core.Instance) {
	w.t.Helper()
	must(w.t, w.SetInstances(instances))
}

func (w *world) submit(batch core.Batch) *core.Ticket {
	w.t.Helper()
	ticket, err := w.Submit(batch)
	must(w.t, err)
	return ticket
}

func (w *world) collect(ticket *core.Ticket) []core.Sighting {
	w.t.Helper()
	return w.results(ticket).Sightings
}

func (w *world) ask(batch core.Batch) core.Results {
	w.t.Helper()
	return w.results(w.submit(batch))
}

// only returns the one sighting of a batch.
func (w *world) only(batch core.Batch) core.Sighting {
	w.t.Helper()
	sightings := w.ask(batch).Sightings
	if len(sightings) != 1 {
		w.t.Fatalf("got %+v, want one sighting", sightings)
	}
	return sightings[0]
}

func (w *world) see(observer core.Observer) core.Sighting {
	w.t.Helper()
	return w.only(core.Batch{Observers: []core.Observer{observer}})
}

// person is a capsule of the default place's size.
func (w *world) person() *core.Mesh {
	w.t.Helper()
	mesh, err := w.NewCapsule(0.3, 1.8)
	must(w.t, err)
	return mesh
}

func (w *world) about(what string, got float32, want, tolerance float64) {
	w.t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		w.t.Errorf("%s: got %v, want %v within %v", what, got, want, tolerance)
	}
}

func (w *world) results(ticket *core.Ticket) core.Results {
	w.t.Helper()
	deadline, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	defer stop()
	must(w.t, ticket.Wait(deadline))
	results, err := ticket.Poll()
	must(w.t, err)
	if results.Backend != w.backend {
		w.t.Fatalf("the %v answered in place of the %v: %s", results.Backend, w.backend, w.Info().Adapter)
	}
	return results
}

func (w *world) look(observers ...core.Observer) []core.Sighting {
	w.t.Helper()
	return w.collect(w.submit(core.Batch{Observers: observers}))
}

// count is what a test expects of a sighting.
type count struct {
	body                uint64
	visible, silhouette uint32
}

func (w *world) expect(observer core.Observer, want ...count) {
	w.t.Helper()
	expect(w.t, w.look(observer), want...)
}

func expect(t *testing.T, sightings []core.Sighting, want ...count) {
	t.Helper()
	same := len(sightings) == len(want)
	for i := 0; same && i < len(want); i++ {
		same = want[i] == count{sightings[i].Body, sightings[i].VisibleSamples, sightings[i].SilhouetteSamples}
	}
	if !same {
		t.Fatalf("got %+v, want %+v", sightings, want)
	}
}

// ahead is an eye at the origin that looks along -z, with the default grid. At a distance of d,
// a pixel is d / 64 wide.
var ahead = core.Observer{Forward: vec{0, 0, -1}}

// gaze is ahead, but focused.
var gaze = core.Observer{Forward: vec{0, 0, -1}, RaysPerTarget: 512}

// panel is a rectangle at a distance, which covers the given pixels of ahead, counted from the
// middle of its view with y up.
func panel(left, bottom, right, top, distance float32) core.MeshSource {
	at := func(x, y float32) vec { return vec{x / 64, y / 64, -1}.Mul(distance) }
	return core.MeshSource{
		Positions: []vec{at(left, bottom), at(right, bottom), at(right, top), at(left, top)},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

// door is 20 x 40 pixels of ahead.
func door(distance float32) core.MeshSource { return panel(-10, -20, 10, 20, distance) }

// lowWall is 5 away, and hides the lower half of ahead's view.
func lowWall() core.MeshSource { return panel(-100, -100, 100, 0, 5) }

func affine(m mgl32.Mat4) mgl32.Mat3x4 {
	return mgl32.Mat3x4FromCols(m.Col(0).Vec3(), m.Col(1).Vec3(), m.Col(2).Vec3(), m.Col(3).Vec3())
}

func moved(x, y, z float32) mgl32.Mat3x4 { return affine(mgl32.Translate3D(x, y, z)) }

func near(a, b, tolerance float32) bool { return math.Abs(float64(a-b)) <= float64(tolerance) }

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 2))} }

func (d dice) between(low, high float32) float32 { return low + (high-low)*d.Float32() }

func (d dice) within(size float32) vec {
	return vec{d.between(-size, size), d.between(-size, size), d.between(-size, size)}
}

// distortion turns, stretches, shears, and mirrors half of the time.
func (d dice) distortion() mgl32.Mat4 {
	stretch := mgl32.Scale3D(d.between(0.5, 2)*float32(1-2*d.IntN(2)), d.between(0.5, 2), d.between(0.5, 2))
	turn := func() mgl32.Mat4 { return mgl32.HomogRotate3D(d.between(0, 7), d.within(1).Normalize()) }
	return turn().Mul4(stretch).Mul4(turn())
}
