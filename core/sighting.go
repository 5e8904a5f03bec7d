package core

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/cpu"
	"seeway/core/internal/plan"
)

// Sighting is what one observer sees of one body. The other bodies block like scenery.
// Where nothing shows, the fractions, Point, Distance and Light are zero.
type Sighting struct {
	Observer, Body    uint64
	VisibleSamples    uint32     // Samples on the body that nothing hides. A tie, to 1 in 100,000, is visible.
	SilhouetteSamples uint32     // Samples that would be on the body if nothing were in the way.
	ViewFraction      float32    // The share of the view that the visible part fills.
	VisibleFraction   float32    // The share of the silhouette that shows.
	Point             mgl32.Vec3 // A visible point of the body, to look or aim at.
	Distance          float32    // From the eye to Point.
	Light             float32    // The mean light on the visible part.
	Center            mgl32.Vec3 // The middle of the body's bounds. Unlike Point, it does not jump as cover changes.
	Size              float32    // The solid angle of the visible part in steradians, dimmed like the fractions.
}

// Results is the answer to a batch.
type Results struct {
	Backend Backend // BackendGPU or BackendCPU: what answered it.
	// Sightings has one for each body with a sample in an observer's view, hidden or not, by
	// observer as submitted and then by rising body; then one for each depth pair.
	Sightings []Sighting
}

func (s *Sighting) count(tally *plan.Tally, pixels int) {
	s.VisibleSamples, s.SilhouetteSamples = tally.Visible, tally.Silhouette
	if tally.Visible > 0 {
		s.ViewFraction = float32(float64(tally.Visible) / float64(pixels))
		s.VisibleFraction = float32(float64(tally.Visible) / float64(tally.Silhouette))
	}
}

func (j *job) sightings(p *plan.Plan, tallies []plan.Tally, points []cpu.Point) []Sighting {
	sightings := make([]Sighting, 0, len(tallies))
	for i, patch := range p.Patches {
		if tallies[i].Silhouette == 0 {
			continue
		}
		s := Sighting{Observer: j.observers[patch.View], Body: patch.Body}
		view := &p.Views[patch.View]
		if s.count(&tallies[i], int(view.Width*view.Height)); s.VisibleSamples > 0 {
			s.Point, s.Distance, s.Light = points[i].Position, points[i].Distance, j.ambientLight
		}
		sightings = append(sightings, s)
	}
	for i, s := range j.pairNames {
		s.count(&tallies[len(p.Patches)+i], len(p.DepthPairs[i].Target))
		sightings = append(sightings, s)
	}
	return sightings
}
