package core

import (
	"seeway/core/internal/cpu"
	"seeway/core/internal/plan"
)

// answer is a job on its way to its results. Its memory serves one job after another.
type answer struct {
	*job
	plan plan.Plan
	plan.Answers
	views   []plan.View
	samples []cpu.Sample
	room
}

func (a *answer) results(backend Backend) Results {
	spares := &a.ticket.context.spares
	r := Results{
		Backend: backend, Rays: a.plan.Rays, Served: a.observers,
		Sightings: spares.sightings.Get(a.countSightings())[:0], spares: spares, Exposures: a.exposures, Hits: a.Hits, Cells: a.Cells, Cones: a.Cones,
	}
	if len(a.plan.Served) < len(a.observers) {
		r.Served = spares.observers.Get(len(a.plan.Served))
		for i, view := range a.plan.Served {
			r.Served[i] = a.observers[view]
		}
		defer spares.observers.Put(a.observers)
	}
	for i := range a.plan.Patches {
		switch patch, tally := &a.plan.Patches[i], &a.Tallies[i]; {
		case patch.Kind == plan.OnFigure && a.isSighted(i):
			r.Sightings = append(r.Sightings, a.estimated(i))
		case a.isSighted(i):
			r.Sightings = append(r.Sightings, a.sighting(i, patch.Body))
		case patch.Kind == plan.OnPlace && tally.Visible > 0:
			exposure := &r.Exposures[patch.Place]
			s := a.sighting(i, exposure.Place)
			if exposure.Observers++; exposure.Observers == 1 || s.VisibleFraction > exposure.VisibleFraction {
				exposure.Observer, exposure.VisibleFraction = s.Observer, s.VisibleFraction
			}
			r.PlaceSightings = append(r.PlaceSightings, s)
		case patch.Kind == plan.AroundPlace:
			r.Exposures[patch.Place].Light = a.light(patch, tally)
		}
	}
	for i, s := range a.pairNames {
		tally := &a.Tallies[len(a.plan.Patches)+i]
		if s.VisibleSamples, s.SilhouetteSamples = tally.Visible, tally.Silhouette; tally.Visible > 0 {
			s.ViewFraction, s.VisibleFraction = ratio(tally.Visible, uint32(len(a.plan.DepthPairs[i].Target))), ratio(tally.Visible, tally.Silhouette)
		}
		r.Sightings = append(r.Sightings, s)
	}
	r.Samples = a.explained()
	return r
}

// isSighted reports whether a patch gives a sighting of a body.
func (a *answer) isSighted(i int) bool {
	switch patch, tally := &a.plan.Patches[i], &a.Tallies[i]; {
	case patch.Kind == plan.OnFigure:
		return a.Estimates[i].Visible > 0
	case patch.Kind != plan.OnBody:
		return false
	case a.plan.Views[patch.View].Flags&plan.Adaptive != 0:
		return tally.Visible > 0
	default:
		return tally.Silhouette > tally.Outside
	}
}

func (a *answer) countSightings() int {
	count := len(a.pairNames)
	for i := range a.plan.Patches {
		if a.isSighted(i) {
			count++
		}
	}
	return count
}

func (a *answer) estimated(i int) Sighting {
	patch, e := &a.plan.Patches[i], &a.Estimates[i]
	return Sighting{
		Observer: a.observers[patch.View].ID, Body: patch.Body, VisibleSamples: e.Visible, SilhouetteSamples: e.Facing,
		ViewFraction: min(e.Size/a.plan.Views[patch.View].SolidAngle, 1), VisibleFraction: min(e.Fraction, 1), Size: e.Size,
		Point: a.Points[i].Position, Distance: a.Points[i].Distance, Center: patch.Middle, Light: a.ambientLight + e.Light,
	}
}

// ratio is 0 if both are.
func ratio[T uint32 | uint64](part, whole T) float32 {
	return float32(float64(part) / float64(max(whole, 1)))
}

func (a *answer) sighting(i int, body uint64) Sighting {
	patch, tally := &a.plan.Patches[i], &a.Tallies[i]
	s := Sighting{Observer: a.observers[patch.View].ID, Body: body, VisibleSamples: tally.Visible, SilhouetteSamples: tally.Silhouette}
	if tally.Visible == 0 {
		return s
	}
	s.Point, s.Distance, s.Center, s.Light = a.Points[i].Position, a.Points[i].Distance, patch.Middle, a.light(patch, tally)

	passed := float64(tally.Visible)
	s.VisibleFraction = ratio(tally.Visible, tally.Silhouette)
	if !a.plan.Plain {
		passed = float64(tally.Sums[plan.SumTransmittance]) / plan.SumUnit
		s.VisibleFraction = ratio(tally.Sums[plan.SumWeightedTransmittance], tally.Sums[plan.SumWeight])
	}
	shown, _ := tally.Shown(patch.Rect)
	size := passed * a.plan.SampleSize(patch, shown)
	if view := &a.plan.Views[patch.View]; view.Focused() {
		s.ViewFraction = float32(min(size/float64(view.SolidAngle), 1))
	} else {
		s.ViewFraction = float32(passed / float64(view.Width*view.Height))
	}
	s.Size = float32(size)
	return s
}

func (a *answer) light(patch *plan.Patch, tally *plan.Tally) float32 {
	return a.ambientLight + float32(float64(patch.Brightest)*tally.Light())
}

func (a *answer) explained() (samples []Sample) {
	for _, from := range a.samples {
		if !a.isSighted(from.Patch) {
			continue
		}
		patch := &a.plan.Patches[from.Patch]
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
