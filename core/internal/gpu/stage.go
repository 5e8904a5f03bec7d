package gpu

// How a flight's work is cut into dispatches.

import (
	"slices"

	"seeway/core/internal/standin"
	"seeway/wgsl"
)

// The most workgroups in one dispatch, and lines, which each need scratch. WebGPU allows 65,535 workgroups.
const mostGroups, mostLines = 32768, 1 << 18

// stage is the runs of one kernel.
type stage struct {
	kernel       wgsl.Kernel
	lanesPerSlot uint32
	slots        uint32
	firstSlots   []uint32 // Of each run, and then the number of slots.
	costs        []uint32 // Of one slot of each run, in rays.
	starts       uint32   // Where the data has firstSlots.
	answers      uint32

	run, slot uint32 // The first that has not been dispatched.
}

func (s *stage) reset(kernel wgsl.Kernel, lanesPerSlot uint32) {
	*s = stage{kernel: kernel, lanesPerSlot: lanesPerSlot, firstSlots: append(s.firstSlots[:0], 0), costs: s.costs[:0]}
}

func (s *stage) add(slots, cost uint32) {
	s.slots += slots
	s.firstSlots, s.costs = append(s.firstSlots, s.slots), append(s.costs, cost)
}

func (s *stage) mostSlots() uint32 {
	if s.kernel == wgsl.Shade {
		return mostLines / standin.Lanes
	}
	return mostGroups * workgroup / s.lanesPerSlot
}

// dispatch is some slots of one kernel.
type dispatch struct {
	kernel wgsl.Kernel
	groups uint32
	job
}

func (s *stage) dispatch(first, end uint32) dispatch {
	firstRun, _ := slices.BinarySearch(s.firstSlots, first+1)
	endRun, _ := slices.BinarySearch(s.firstSlots, end)
	return dispatch{s.kernel, ((end-first)*s.lanesPerSlot + workgroup - 1) / workgroup, job{
		firstSlot: first, slots: end - first, firstRun: uint32(firstRun - 1), endRun: uint32(endRun), starts: s.starts, answers: s.answers,
	}}
}

// take dispatches slots until their cost has used up a budget. With whole, it ends where a run does.
func (s *stage) take(budget *int, whole bool) dispatch {
	first := s.slot
	for ; s.slot < s.slots && *budget > 0; s.run++ {
		cost, left := int(s.costs[s.run]), s.firstSlots[s.run+1]-s.slot
		slots := min(left, s.mostSlots()-(s.slot-first))
		if !whole {
			slots = min(slots, uint32((*budget+cost-1)/cost))
		} else if slots < left {
			break
		}
		if s.slot, *budget = s.slot+slots, *budget-int(slots)*cost; slots < left {
			break
		}
	}
	return s.dispatch(first, s.slot)
}

// appendCopies appends the dispatches that finish the scene, which are made even for a batch that is cancelled.
func (c *payload) appendCopies(to []dispatch) []dispatch {
	for s := &c.copies; s.slot < s.slots; s.slot += s.mostSlots() {
		to = append(to, s.dispatch(s.slot, min(s.slot+s.mostSlots(), s.slots)))
	}
	return to
}

// appendWork appends the next dispatches, which cost about a budget of rays, and returns their cost.
func (c *payload) appendWork(to []dispatch, budget int) (_ []dispatch, cost int) {
	left := budget
	for s := c.unfinished(); s != nil && left > 0; s = c.unfinished() {
		d := s.take(&left, s == &c.lines)
		if d.found = c.clearedWords - 2*patchSlotSamples*d.firstSlot; s == &c.lamps {
			d.forLights = 1
		}
		if to = append(to, d); d.kernel == wgsl.Shade {
			d.kernel = wgsl.Trace
			to = append(to, d)
		}
		switch s {
		case &c.lines:
			d.kernel, d.groups = wgsl.Estimate, (d.endRun-d.firstRun+workgroup-1)/workgroup
			to = append(to, d)
		case &c.samples:
			lit := c.lights.dispatch(c.firstLightSlot(d.firstRun, d.firstSlot), c.firstLightSlot(d.endRun-1, s.slot))
			if lit.found, lit.forLights = d.found, 1; lit.slots > 0 {
				to = append(to, lit)
			}
		}
	}
	return to, budget - left
}

func (c *payload) firstLightSlot(run, sampleSlot uint32) uint32 {
	return c.lights.firstSlots[run] + (sampleSlot-c.samples.firstSlots[run])*c.patchRows[run].lights.len()
}

// unfinished returns the first stage that has slots left, or nil.
func (c *payload) unfinished() *stage {
	for _, s := range [...]*stage{&c.poses, &c.lamps, &c.lines, &c.samples, &c.pairs, &c.casts} {
		if s.slot < s.slots {
			return s
		}
	}
	return nil
}
