package cpu

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/scene"
)

// Sample is a sample of a silhouette, as it was counted.
type Sample struct {
	Patch                int
	InView, Visible      bool
	Instance, Blocker    uint64
	Point                mgl32.Vec3
	BlockerDistance      float32
	Transmittance, Light float32
}

// explain is shade, but appends the samples of the silhouette.
func (s *sampler) explain(kept []Sample) []Sample {
	var samples [lanes]Sample
	for rays := s.silhouette; rays != 0; rays = rays.rest() {
		lane := rays.first()
		samples[lane] = Sample{InView: s.inView>>lane&1 != 0, Visible: s.visible>>lane&1 != 0, Instance: s.parts[lane].ID(), Point: s.position(lane)}
	}
	// The verdict came from any blocker. The one to name is the nearest.
	hidden := s.inView &^ s.visible
	s.toTarget(hidden)
	blocks := func(p *scene.Placed) bool { return p.Dimming == scene.Opaque && !s.sight.targets(p) }
	for rays := s.nearest(&s.sight, hidden, blocks); rays != 0; rays = rays.rest() {
		lane := rays.first()
		samples[lane].Blocker, samples[lane].BlockerDistance = s.met[lane].ID(), s.far[lane]
	}
	s.shade()
	for rays := s.silhouette; rays != 0; rays = rays.rest() {
		lane := rays.first()
		if samples[lane].Visible {
			samples[lane].Transmittance, samples[lane].Light = s.transmittance[lane], s.light[lane]
		}
		kept = append(kept, samples[lane])
	}
	return kept
}
