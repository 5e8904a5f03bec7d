package cpu

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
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

// explain appends the samples of a packet that has been through findVisible, but for their light.
func (s *sampler) explain(kept []Sample) []Sample {
	first := len(kept)
	for lane := range s.silhouette.count() {
		sample := Sample{InView: s.inView>>lane&1 != 0, Visible: s.visible>>lane&1 != 0, Instance: s.parts[lane].ID, Point: s.position(lane)}
		if sample.Visible {
			sample.Transmittance = s.transmittance[lane]
		}
		kept = append(kept, sample)
	}
	s.nameBlockers(kept[first:], s.inView&^s.visible)
	return kept
}

// nameBlockers finds the nearest, where the verdict came from any. It returns the samples that have one.
func (s *sampler) nameBlockers(samples []Sample, hidden mask) (named mask) {
	s.toTarget(hidden)
	named = s.nearest(&s.filter, hidden, func(p *scene.Placed) bool { return p.Dimming == scene.Opaque && s.filter.isStoppedBy(p) })
	for rays := named; rays != 0; rays = rays.rest() {
		lane := rays.first()
		samples[lane].Blocker = s.hitInstance[lane].ID
		samples[lane].BlockerDistance = s.far[lane]
	}
	return named
}

// explainLines returns a sample for each line that an estimate has just counted.
func (s *sampler) explainLines() (kept []Sample) {
	f, l, clipped := s.patch.Figure, s.seen, s.lit
	clipped.projection = l.projection
	clipped.begin(&s.kernels, f, s.patch.Heaviest, false)
	s.clipToView(clipped, f)
	s.offset = vectors{}
	for i := range l.count {
		if l.covered[i] >= 1 {
			continue
		}
		bits := l.open[i]
		if bits == 0 {
			bits = clipped.open[i]
		}
		offset := l.at(i, safestBit(bits))
		kept = append(kept, Sample{InView: clipped.open[i] != 0, Visible: l.size[i] > 0, Instance: f.PartOf(int(l.index[i])).ID, Point: f.Origin.Add(offset.array())})
		switch sample := kept[len(kept)-1:]; {
		case sample[0].Visible:
			sample[0].Transmittance = l.shown[i] * l.transmittance[i]
			sample[0].Light = l.light[i]
		case sample[0].InView:
			s.aimAtFigure(0, offset)
			if s.nameBlockers(sample, 1) == 0 {
				s.nameOutfit(&sample[0])
			}
		}
	}
	return kept
}

// nameOutfit is for a line that ellipsoids hide, though its ray passes the real triangles. It names the
// body that the ray passes nearest to.
func (s *sampler) nameOutfit(sample *Sample) {
	least, direction := float32(plan.Farthest), s.direction.At(0)
	for _, o := range s.inTheWay {
		for i, groups := 0, o.Ellipsoids(); i < len(groups)*lanes; i++ {
			way := o.Parts[0].Origin.Sub(s.eye).Add(groups[i/lanes].Center.At(i % lanes))
			if along, aside := way.Dot(direction), way.Cross(direction).Len(); aside < least && along > 0 && along < s.distance[0] {
				least, sample.Blocker, sample.BlockerDistance = aside, o.Parts[0].ID, along
			}
		}
	}
}
