package core

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/spare"
)

// Sighting is what one observer sees of one body. The other bodies block like scenery.
// Where nothing shows, all but the IDs and the counts is zero.
type Sighting struct {
	Observer, Body    uint64
	VisibleSamples    uint32     // Samples on the body that nothing opaque hides. A tie, to 1 in 100,000, is visible.
	SilhouetteSamples uint32     // Samples that would be on the body if nothing were in the way.
	ViewFraction      float32    // The share of the view that the visible part fills.
	VisibleFraction   float32    // The share of the silhouette that shows. Both are dimmed by glass and smoke.
	Point             mgl32.Vec3 // A visible point of the body, to look or aim at.
	Distance          float32    // From the eye to Point.
	Light             float32    // The mean light on the visible part.
	Center            mgl32.Vec3 // The middle of the body. It does not jump as cover changes, nor follow limbs or a stray part.
	Size              float32    // The solid angle of the visible part in steradians, dimmed like the fractions.
}

// Outcome is what became of a sample.
type Outcome uint32

// The outcomes.
const (
	SampleVisible Outcome = iota
	SampleHidden
	SampleOutOfView // Outside a focused eye's view or range.
)

// Sample is one of the samples that a sighting counts in its silhouette.
type Sample struct {
	Observer, Body  uint64
	Instance        uint64     // The ID of the instance that it falls on.
	Blocker         uint64     // If it is hidden, the ID of the nearest opaque instance in the way.
	Point           mgl32.Vec3 // Where it falls.
	BlockerDistance float32    // From the eye to the blocker.
	Transmittance   float32    // If it is visible, the share of sight that glass and smoke let through.
	Light           float32    // If it is visible, the light on it.
	Outcome         Outcome
}

// Results is the answer to a batch.
type Results struct {
	Backend Backend // BackendGPU or BackendCPU: what answered it.
	// Sightings has one for each body with a sample in an observer's view, hidden or not, by
	// observer as submitted and then by rising body; then one for each depth pair.
	Sightings []Sighting
	Served    []Observer // Those that were served, as submitted.
	Exposures []Exposure // One for each place, as submitted.
	// PlaceSightings has one for each place of which an observer sees some, by observer and then by
	// place as submitted.
	PlaceSightings []Sighting
	Samples        []Sample // Those of the Explained observers, in the order of the sightings.
	Rays           uint64   // From the eyes, as MaxRays counts them.

	Hits []Hit // One for each ray, as submitted.
	// Cells has each map's points in turn, row by row. 0 is hidden and 255 is in plain view; it is the most
	// that any one observer sees through glass and smoke.
	Cells []uint8
	Cones [][]mgl32.Vec3 // For each cone, the corners of its triangles.

	spares *spares
}

// spares is the memory that a context's batches pass on to each other.
type spares struct {
	observers spare.Pool[Observer]
	sightings spare.Pool[Sighting]
	rays      spare.Pool[Ray]
	hits      spare.Pool[Hit]
	cells     spare.Pool[uint8]
}

// Recycle lets later batches use the memory of Sightings, Served, Hits and Cells, which must not be read again. It is
// never needed, but a game that calls it leaves the garbage collector next to nothing to do.
func (r *Results) Recycle() {
	if s := r.spares; s != nil {
		s.observers.Put(r.Served)
		s.sightings.Put(r.Sightings)
		s.hits.Put(r.Hits)
		s.cells.Put(r.Cells)
		r.Served, r.Sightings, r.Hits, r.Cells = nil, nil, nil, nil
	}
}
