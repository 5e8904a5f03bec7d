package core_test

import (
	"testing"

	"seeway/core"
)

func TestExplainedSamplesAreThoseThatWereCounted(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		// The target lies across the right edge of the view. Two walls hide its lower half, and glass the rest.
		w.set(core.Instance{ID: 11, Body: 1, Mesh: w.mesh(panel(40, -20, 80, 20, 10)), Light: 0.5},
			core.Instance{ID: 12, Mesh: w.mesh(panel(-100, -100, 100, 0, 7))}, core.Instance{ID: 13, Mesh: w.mesh(lowWall())},
			core.Instance{ID: 14, Mesh: w.mesh(cover(0, 2)), Transparency: 0.25})
		explained := eye
		explained.ID, explained.Explained = 2, true
		results := w.ask(core.Batch{Observers: []core.Observer{eye, explained}, AmbientLight: 1})

		var counts [3]uint32
		for _, got := range results.Samples {
			want := core.Sample{Observer: 2, Body: 1, Instance: 11, Point: got.Point}
			switch p := got.Point; {
			case p[0] > 10:
				want.Outcome = core.SampleOutOfView
			case p[1] < 0:
				want.Outcome, want.Blocker, want.BlockerDistance = core.SampleHidden, 13, got.BlockerDistance
				w.about("the blocker's distance", got.BlockerDistance, float64(p.Len()/2), 1e-4)
			default:
				want.Transmittance, want.Light = 0.25, 1.5
			}
			if counts[got.Outcome]++; got != want || !near(got.Point[2], -10, 1e-4) {
				w.t.Fatalf("got %+v, want %+v", got, want)
			}
		}
		unasked, s := results.Sightings[0], results.Sightings[1]
		if s.VisibleSamples != counts[core.SampleVisible] || int(s.SilhouetteSamples) != len(results.Samples) ||
			counts[core.SampleHidden] < 100 || (counts[core.SampleOutOfView] == 0) != (eye.RaysPerTarget == 0) {
			w.t.Errorf("the samples come to %v, and the sighting is %+v", counts, s)
		}
		w.about("the share without asking", unasked.VisibleFraction, float64(s.VisibleFraction), 0.001)
		if alone := w.ask(core.Batch{Observers: []core.Observer{explained}}); len(alone.Samples) != len(results.Samples) {
			w.t.Errorf("alone it has %d samples", len(alone.Samples))
		}
	})
}
