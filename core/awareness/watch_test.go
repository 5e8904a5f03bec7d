package awareness

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

const (
	frame  = 1.0 / 60
	player = 7
)

// guard looks along -z, with a quarter turn of view.
var guard = core.Observer{ID: 3, Forward: mgl32.Vec3{0, 0, -1}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rounds(short, long uint64) uint64 {
	if os.Getenv("SEEWAY_LONG") == "1" {
		return long
	}
	return short
}

// person is the guard's sighting of a share of someone with an outline of 1 m², in light of 1.
func person(center mgl32.Vec3, share float32) core.Sighting {
	distance := center.Len()
	return core.Sighting{
		Observer: guard.ID, Body: player, VisibleFraction: share, Light: 1,
		Point: center, Center: center, Distance: distance, Size: share / (distance * distance),
	}
}

func ahead(distance float32) mgl32.Vec3 { return mgl32.Vec3{0, 0, -distance} }

// watch is an awareness that keeps its events.
type watch struct {
	*Awareness
	events []Memory
}

func newWatch(options Options) *watch { return &watch{Awareness: must(New(options))} }

func (w *watch) do(update Update) {
	w.events = append(w.events, must(w.Update(update, math.MaxInt))...)
}

// serve lets the guard look.
func (w *watch) serve(dt float32, sightings ...core.Sighting) {
	w.do(Update{Dt: dt, Served: []core.Observer{guard}, Sightings: sightings})
}

func (w *watch) sense(level float32, position mgl32.Vec3) {
	w.do(Update{Stimuli: []Stimulus{{guard.ID, player, position, level}}})
}

// memory is the first, or zeros.
func (w *watch) memory() Memory { return append(w.AppendMemories(nil), Memory{})[0] }

func (w *watch) story() string {
	var words []string
	for _, event := range w.events {
		words = append(words, event.State.String())
	}
	return strings.Join(words, " ")
}

func (w *watch) want(t *testing.T, story string, level float64) {
	t.Helper()
	if got := w.memory(); w.story() != story || !(math.Abs(float64(got.Level)-level) < 1e-4) {
		t.Errorf("got %q and %+v; want %q and a level of %g", w.story(), got, story, level)
	}
}
