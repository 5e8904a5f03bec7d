package core

import (
	"seeway/core/internal/cpu"
	"seeway/core/internal/plan"
)

// answer is what the backends found for a job.
type answer struct {
	*job
	plan    *plan.Plan
	tallies []plan.Tally
	points  []cpu.Point
	samples []cpu.Sample
}

func (a *answer) results(backend Backend) Results {
	r := Results{
		Backend: backend, Rays: a.plan.Rays, Served: a.observers,
		Sightings: make([]Sighting, 0, len(a.tallies)), Exposures: a.exposures,
	}
	if len(a.plan.Served) < len(a.observers) {
		r.Served = make([]Observer, len(a.plan.Served))
		for i, view := range a.plan.Served {
			r.Served[i] = a.observers[view]
		}
	}
	for i := range a.plan.Patches {
		switch patch, tally := &a.plan.Patches[i], &a.tallies[i]; {
		case patch.Kind == plan.OnBody && tally.Silhouette > tally.Outside:
			r.Sightings = append(r.Sightings, a.sighting(i, patch.Body))
		case patch.Kind == plan.OnPlace && tally.Visible > 0:
			exposure := &r.Exposures[patch.Place]
			s := a.sighting(i, exposure.Place)
			if exposure.Observers++; exposure.Observers == 1 || s.VisibleFraction > exposure.VisibleFraction {
				exposure.Observer, exposure.VisibleFraction = s.Observer, s.VisibleFraction
			}
			r.PlaceSightings = append(r.PlaceSightings, s)
		case patch.Kind == plan.AroundPlace:
			r.Exposures[patch.Place].Light = a.light(tally)
		}
	}
	for i, s := range a.pairNames {
		tally := &a.tallies[len(a.plan.Patches)+i]
		if s.VisibleSamples, s.SilhouetteSamples = tally.Visible, tally.Silhouette; tally.Visible > 0 {
			s.ViewFraction, s.VisibleFraction = ratio(tally.Visible, uint32(len(a.plan.DepthPairs[i].Target))), ratio(tally.Visible, tally.Silhouette)
		}
		r.Sightings = append(r.Sightings, s)
	}
	r.Samples = a.explained()
	return r
}

// ratio is 0 if both are.
func ratio[T uint32 | uint64](part, whole T) float32 {
	return float32(float64(part) / float64(max(whole, 1)))
}

func (a *answer) sighting(i int, body uint64) Sighting {
	patch, tally := &a.plan.Patches[i], &a.tallies[i]
	s := Sighting{Observer: a.observers[patch.View].ID, Body: body, VisibleSamples: tally.Visible, SilhouetteSamples: tally.Silhouette}
	if tally.Visible == 0 {
		return s
	}
	s.Point, s.Distance, s.Center, s.Light = a.points[i].Position, a.points[i].Distance, patch.Center, a.light(tally)

	passed := float64(tally.Visible)
	s.VisibleFraction = ratio(tally.Visible, tally.Silhouette)
	if !a.plan.Plain {
		passed = float64(tally.Sums[plan.SumTransmittance]) / plan.SumUnit
		s.VisibleFraction = ratio(tally.Sums[plan.SumWeightedTransmittance], tally.Sums[plan.SumWeight])
	}
	shown, _ := tally.Shown(patch.Rect)
	size := passed * a.plan.SampleSize(patch, shown)
	if view := &a.plan.Views[patch.View]; view.Focused() {
		s.ViewFraction = float32(min(size/view.SolidAngle(), 1))
	} else {
		s.ViewFraction = float32(passed / float64(view.Width*view.Height))
	}
	s.Size = float32(size)
	return s
}

func (a *answer) light(tally *plan.Tally) float32 {
	return a.ambientLight + a.plan.Brightest*ratio(tally.Sums[plan.SumWeightedLight], tally.Sums[plan.SumVisibleWeight])
}

func (a *answer) explained() (samples []Sample) {
	for _, from := range a.samples {
		patch, tally := &a.plan.Patches[from.Patch], &a.tallies[from.Patch]
		if tally.Silhouette == tally.Outside {
			continue // It has no sighting.
		}
		s := Sample{Observer: a.observers[patch.View].ID, Body: patch.Body, Instance: from.Instance, Point: from.Point, Outcome: SampleOutOfView}
		if from.Visible {
			s.Outcome, s.Transmittance, s.Light = SampleVisible, from.Transmittance, a.ambientLight+from.Light
		} else if from.InView {
			s.Outcome, s.Blocker, s.BlockerDistance = SampleHidden, from.Blocker, from.BlockerDistance
		}
		samples = append(samples, s)
	}
	return samples
}
