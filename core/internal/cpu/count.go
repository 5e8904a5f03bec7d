package cpu

import (
	"math/bits"

	"seeway/core/internal/plan"
)

// A packet is a tile of pixels this high. Near pixels take like paths through a tree.
const tileRows = 4

// count traces a run of the open patch's samples, taken in bands of tileRows and across each band.
func (s *sampler) count(first, end uint32, explained bool) (tally plan.Tally, kept []Sample) {
	r, glancing := s.patch.Rect, !explained && s.canGlance()
	band := (r.Right - r.Left) * tileRows
	top := r.Top + first/band*tileRows
	bottom := min(top+tileRows, r.Bottom)
	column, row := r.Left+first%band/(bottom-top), top+first%band%(bottom-top)
	for ; first < end; first += lanes {
		count := int(min(end-first, lanes))
		for lane := range count {
			s.pixels[lane].column, s.pixels[lane].row = column, row
			if row++; row < bottom {
				continue
			}
			if column++; column == r.Right {
				column, top, bottom = r.Left, bottom, min(bottom+tileRows, r.Bottom)
			}
			row = top
		}
		if glancing {
			s.glance(count)
		} else {
			s.look(count)
		}
		switch {
		case explained:
			kept = s.explain(kept)
		case !s.plan.Plain:
			s.shade()
		}
		s.addTo(&tally)
	}
	return tally, kept
}

func (s *sampler) addTo(tally *plan.Tally) {
	tally.Silhouette += uint32(bits.OnesCount32(uint32(s.silhouette)))
	tally.Outside += uint32(bits.OnesCount32(uint32(s.silhouette &^ s.inView)))
	for rays := s.visible; rays != 0; rays = rays.rest() {
		pixel := s.pixels[rays.first()]
		tally.See(s.patch.Sample(pixel.column, pixel.row), pixel.column, pixel.row)
	}
	for rays := s.silhouette; rays != 0 && !s.plan.Plain; rays = rays.rest() {
		lane, weight := rays.first(), float32(1)
		if s.place == nil {
			weight = s.parts[lane].Weight / s.patch.Heaviest
		}
		if tally.Weigh(plan.SumWeight, weight); s.visible>>lane&1 != 0 {
			tally.Weigh(plan.SumVisibleWeight, weight)
			tally.Weigh(plan.SumTransmittance, s.transmittance[lane])
			tally.Weigh(plan.SumWeightedTransmittance, weight*s.transmittance[lane])
			tally.Weigh(plan.SumWeightedLight, weight*(s.light[lane]/s.plan.Brightest))
		}
	}
}

func countDepths(pair plan.DepthPair) (tally plan.Tally) {
	for i, target := range pair.Target {
		if target < plan.EmptyDepth {
			continue
		}
		tally.Silhouette++
		if environment := pair.Environment[i]; environment < plan.EmptyDepth || environment >= target {
			tally.Visible++
		}
	}
	return tally
}
