package picture

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/tools/scenario"
)

// solidCenter is the mean place of the pixels in the full colour of walkers that head along x.
func solidCenter(frame *image.Paletted) (center mgl64.Vec2) {
	var count float64
	for i, index := range frame.Pix {
		if index == shades-1 {
			center, count = center.Add(mgl64.Vec2{float64(i % frame.Stride), float64(i / frame.Stride)}), count+1
		}
	}
	return center.Mul(1 / count)
}

func TestALongRunKeepsBothEndsInABoundedFilm(t *testing.T) {
	const steps = 3001
	goal := mgl64.Vec2{20, 2}
	film := NewFilm(&scenario.Scenario{Agents: []scenario.Agent{{Radius: 1, Waypoints: []mgl64.Vec2{goal}}}})
	for step := range steps + 1 {
		film.Record(float64(step)/20, []scenario.State{{Position: goal.Mul(float64(step) / steps)}})
	}
	frames := film.GIF(func(float64) {}).Image
	if len(frames) < maxFrames/2 || len(frames) > maxFrames {
		t.Errorf("there are %d frames", len(frames))
	}
	// The picture spans the walk and three radii on each side, with y upward.
	moved, want := solidCenter(frames[len(frames)-1]).Sub(solidCenter(frames[0])), mgl64.Vec2{20, -2}.Mul(filmSize/26.0)
	if moved.Sub(want).Len() > 1 {
		t.Errorf("the agent moved by %v pixels, want %v", moved, want)
	}
}
