package steer

import "seeway/avoid/internal/plane"

// halfPlane holds the velocities whose part along a unit normal is at most some speed.
type halfPlane struct {
	normal plane.Vec
	most   float32
}

func (h *halfPlane) excess(v plane.Vec) float32 { return v.Dot(h.normal) - h.most }

// nearestWithin returns the velocity nearest to want that is within a speed and some half-planes, by
// incremental linear programming. Where not all can be kept, the earlier ones come first.
func nearestWithin(want plane.Vec, speed float32, first, then []halfPlane) plane.Vec {
	var room [len(yielding{}.room)]halfPlane
	v, kept := want.Limit(speed), room[:0]
	for _, list := range [...][]halfPlane{first, then} {
		for _, h := range list {
			if h.excess(v) > 0 {
				v = h.enter(v, want, speed, kept)
			}
			kept = append(kept, h)
		}
	}
	return v
}

// enter returns the best velocity on the edge. If the others leave none, it moves the edge toward v, which
// they allow, about as little as will do.
func (h *halfPlane) enter(v, want plane.Vec, speed float32, others []halfPlane) plane.Vec {
	const halvings = 5
	h.most = plane.Max(h.most, -speed)
	if on, possible := h.nearestOnEdge(want, speed, others); possible {
		return on
	}
	tight, loose := h.most, v.Dot(h.normal)
	for range halvings {
		h.most = (tight + loose) / 2
		if on, possible := h.nearestOnEdge(want, speed, others); possible {
			v, loose = on, h.most
		} else {
			tight = h.most
		}
	}
	h.most = loose
	return v
}

func (h *halfPlane) nearestOnEdge(want plane.Vec, speed float32, others []halfPlane) (v plane.Vec, possible bool) {
	const parallel = 1e-4
	along, base := h.normal.Right(), h.normal.Scale(h.most)
	high := plane.Sqrt(plane.Max(float32(speed*speed)-float32(h.most*h.most), 0))
	low := -high
	for i := range others {
		switch slope, spare := along.Dot(others[i].normal), -others[i].excess(base); {
		case slope > parallel:
			high = plane.Min(high, spare/slope)
		case slope < -parallel:
			low = plane.Max(low, spare/slope)
		case spare < 0:
			return v, false
		}
	}
	return base.Add(along.Scale(plane.Clamp(want.Dot(along), low, high))), low <= high
}
