package awareness

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/fault"
)

// Stimulus is something that the game makes an observer sense, such as a noise or a shout. The body
// is not lost until 1.5 s after it, so that footsteps give one event and not one each.
type Stimulus struct {
	Observer, Body uint64
	Position       mgl32.Vec3 // Where the observer now takes the body to be, unless it sees it.
	Level          float32    // Added at once. Below zero it calms, and Position is not used.
}

// Check says why an update would refuse the stimulus, and is nil for a good one.
func (s *Stimulus) Check() error {
	if !fault.Finite(s.Level) {
		return fault.Argument("level is %g; it must be finite", s.Level)
	}
	return fault.CheckVector("position", s.Position)
}

func (s *Stimulus) pair() pair { return pair{s.Observer, s.Body} }

// Update is what one frame brings. The sightings hold from the start of Dt, since their batch was
// submitted in an earlier frame, and the stimuli come at its end.
type Update struct {
	Dt        float32         // Since the last update, never negative.
	Served    []core.Observer // Those that were checked, each id once. They see no body but those in Sightings.
	Sightings []core.Sighting // Those of observers that are not in Served are skipped.
	Stimuli   []Stimulus
}

// draft is an update's outcome, which replaces the records only if all goes well.
type draft struct {
	input
	mind
	records []record
	visits  []visit
}

// Update moves time on, and returns the events: by observer and body, and then as they happened.
// They are valid until the next call. If there are more than maxEvents, it returns them with
// ErrCapacity and changes nothing.
func (a *Awareness) Update(update Update, maxEvents int) ([]Memory, error) {
	d := &a.draft
	if err := update.checkCounts(); err != nil {
		return nil, err
	}
	// Most sightings are of bodies that are remembered already. Time can always pass.
	if err := a.makeRoom(max(len(a.records), len(update.Sightings)) + len(update.Stimuli)); err != nil && len(update.Sightings)+len(update.Stimuli) > 0 {
		return nil, err
	}
	if err := d.read(&update, &a.options); err != nil {
		return nil, err
	}
	d.mind = mind{&a.options, a.time + float64(update.Dt), d.events[:0]}
	d.noteVisits(a.visits, a.time)
	d.merge(a.records, float64(update.Dt))
	if err := fault.CheckCount("the count of memories after this update", len(d.records), MaxMemories); err != nil {
		return nil, err
	}
	if err := fault.CheckCount("the count of observers served within half a minute", len(d.visits), MaxMemories); err != nil {
		return nil, err
	}
	if len(d.events) > maxEvents {
		return d.events, fault.New(ErrCapacity, "results.events.capacity is %d, and there are %d rows", maxEvents, len(d.events))
	}
	a.time, a.records, d.records = d.now, d.records, a.records
	a.visits, d.visits = d.visits, a.visits
	a.publishUrgent()
	return d.events, nil
}

// merge walks the old records and the input together, one pair at a time.
func (d *draft) merge(old []record, dt float64) {
	d.records = slices.Grow(d.records[:0], len(old)+len(d.impressions)+len(d.stimuli))
	in := d.input
	for len(old)+len(in.impressions)+len(in.stimuli) > 0 {
		next := in.next(old)
		if len(old) > 0 && old[0].pair == next {
			d.records, old = append(d.records, old[0]), old[1:]
		} else {
			d.records = append(d.records, record{pair: next, state: uint8(StateForgotten)})
		}
		r := &d.records[len(d.records)-1]
		if in.isServed(next.observer) {
			d.look(r, in.takeImpression(next), &in.served[0])
		}
		if r.inSight {
			r.revive()
		}
		if !r.is(StateForgotten) {
			d.pass(r, dt)
		}
		if sum, strongest := in.takeStimuli(next); strongest != nil {
			r.revive()
			d.sense(r, sum, strongest)
		}
		if r.is(StateForgotten) {
			d.records = d.records[:len(d.records)-1]
		}
	}
}

// revive starts a memory where there is none.
func (r *record) revive() {
	if r.is(StateForgotten) {
		r.state = uint8(StateUnaware)
	}
}

// next is the lowest pair that is left.
func (in *input) next(old []record) pair {
	next := pair{^uint64(0), ^uint64(0)}
	if len(old) > 0 {
		next = old[0].pair
	}
	if len(in.impressions) > 0 && in.impressions[0].compare(next) < 0 {
		next = in.impressions[0].pair
	}
	if len(in.stimuli) > 0 && in.stimuli[0].pair().compare(next) < 0 {
		next = in.stimuli[0].pair()
	}
	return next
}

// isServed must be asked about observers in rising order. It leaves one that is served first in served.
func (in *input) isServed(observer uint64) bool {
	for len(in.served) > 0 && in.served[0].id < observer {
		in.served = in.served[1:]
	}
	return len(in.served) > 0 && in.served[0].id == observer
}

func (in *input) takeImpression(of pair) (seen *impression) {
	if len(in.impressions) > 0 && in.impressions[0].pair == of {
		seen, in.impressions = &in.impressions[0], in.impressions[1:]
	}
	return seen
}

func (in *input) takeStimuli(of pair) (sum float64, strongest *Stimulus) {
	for len(in.stimuli) > 0 && in.stimuli[0].pair() == of {
		strongest, in.stimuli = &in.stimuli[0], in.stimuli[1:]
		sum += float64(strongest.Level)
	}
	return sum, strongest
}
