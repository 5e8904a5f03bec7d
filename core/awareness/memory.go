package awareness

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// State is how far an observer has got with a body.
type State uint32

// The states. Only being lost or forgotten ends a glimpse or a notice, so a level that hovers at a
// threshold gives one event.
const (
	StateUnaware   State = iota // The level has not reached GlimpseLevel. Never an event.
	StateGlimpsed               // The level has reached GlimpseLevel.
	StateNoticed                // The level has reached 1.
	StateLost                   // Glimpsed or noticed, and then unseen for GraceTime.
	StateForgotten              // The level is back at 0, and the memory is gone. Only an event, and only after a glimpse.
)

// String returns "unaware", "glimpsed", "noticed", "lost" or "forgotten".
func (s State) String() string {
	if s > StateForgotten {
		return fmt.Sprintf("state %d", uint32(s))
	}
	return [...]string{"unaware", "glimpsed", "noticed", "lost", "forgotten"}[s]
}

// Memory is what one observer knows of one body. As an event, it has just entered its state.
type Memory struct {
	Observer, Body uint64
	Time           float64    // When it was last seen or sensed, as the sum of the updates' Dt.
	Position       mgl32.Vec3 // Its center then. This and Velocity stay as they are while it is out of sight.
	Velocity       mgl32.Vec3
	Level          float32
	State          State
	InSight        bool // The body was seen when the observer was last served, and that is not long ago.
}

// pair names a memory.
type pair struct{ observer, body uint64 }

func (p pair) compare(q pair) int {
	if p.observer != q.observer {
		return cmp.Compare(p.observer, q.observer)
	}
	return cmp.Compare(p.body, q.body)
}

// stimulusHold, in seconds, is the least that a body goes unlost after a stimulus. It trades one event for a row
// of footsteps against a prompt one after the last.
const stimulusHold = 1.5

// record is a memory, with what it takes to carry it on.
type record struct {
	pair
	time   float64
	level  float64
	rate   float64 // Of the level, per second, while it is in sight.
	owed   float64 // What the level lacks, or has too much, because a change of rate was seen late.
	unseen float64 // Seconds since it was found to be out of sight, or last sensed.
	hold   float32 // How long after its time it stays in sight, unless the observer is served.
	motion
	state   uint8
	inSight bool
}

func (r *record) memory() Memory {
	return Memory{r.observer, r.body, r.time, r.position, r.velocity, float32(r.level), State(r.state), r.inSight}
}

func (r *record) is(state State) bool { return State(r.state) == state }

// alert reports whether the body is glimpsed or noticed.
func (r *record) alert() bool { return r.is(StateGlimpsed) || r.is(StateNoticed) }

// urgent reports whether a stale answer would soon change what the observer does.
func (r *record) urgent(o *Options) bool {
	return r.inSight || r.unseen < float64(o.GraceTime) || r.level >= float64(o.GlimpseLevel)
}

// mind applies the rules to records, and collects their events.
type mind struct {
	*Options
	now    float64 // At the end of the update.
	events []Memory
}

func (m *mind) enter(r *record, state State) {
	r.state = uint8(state)
	m.events = append(m.events, r.memory())
}

// look takes in what a served observer sees of the body; seen is nil if that is nothing.
func (m *mind) look(r *record, seen *impression, turn *servedRow) {
	margin := float32(1)
	if r.alert() {
		margin = 0.5
	}
	if r.inSight = seen != nil && seen.share >= margin*m.MinVisibleFraction && seen.strength >= float64(margin)*leastStrength; !r.inSight {
		r.rate, r.owed = 0, 0
		return
	}
	if seen.placed {
		r.follow(seen.center, m.now-r.time, float64(m.UnitsPerMeter))
	} else {
		r.track = untracked
	}
	r.owed += (seen.rate - r.rate) * turn.late
	r.time, r.rate, r.unseen, r.hold = m.now, seen.rate, 0, float32(turn.hold)
}

// pass lets time go by. It is exact, so one long step gives the events of many short ones.
func (m *mind) pass(r *record, dt float64) {
	if r.inSight {
		stale := min(m.now-r.time-float64(r.hold), dt)
		// What is owed at most stops or doubles the rise, so that a meter on the screen never jumps.
		rise := r.rate * (dt - max(stale, 0))
		paid := max(-rise, min(r.owed, rise))
		r.owed -= paid
		if m.raise(r, r.level+(rise+paid)); stale <= 0 {
			return
		}
		r.inSight, r.rate, r.owed, dt = false, 0, 0, stale
	}
	r.unseen += dt
	overdue := r.unseen - float64(m.GraceTime)
	if overdue < 0 {
		return
	}
	level := r.level - min(dt, overdue)/float64(m.ForgetTime)
	if r.track != sensed || r.unseen >= stimulusHold || level <= 0 {
		if r.track = untracked; r.alert() {
			m.enter(r, StateLost)
		}
	}
	m.lower(r, level)
}

// sense adds the sum of an update's stimuli, of which strongest says where the body is.
func (m *mind) sense(r *record, sum float64, strongest *Stimulus) {
	if strongest.Level >= 0 && !r.inSight {
		r.time, r.unseen = m.now, 0
		r.position, r.velocity, r.track = strongest.Position, mgl32.Vec3{}, sensed
	}
	if level := r.level + sum; sum < 0 || level == 0 && !r.inSight {
		m.lower(r, level)
	} else {
		m.raise(r, level)
	}
}

func (m *mind) raise(r *record, level float64) {
	if glimpse := float64(m.GlimpseLevel); level >= glimpse && !r.alert() {
		r.level = max(r.level, glimpse)
		m.enter(r, StateGlimpsed)
	}
	if r.level = min(level, 1); level >= 1 && !r.is(StateNoticed) {
		m.enter(r, StateNoticed)
	}
}

func (m *mind) lower(r *record, level float64) {
	r.level = max(level, 0)
	switch {
	case level > 0:
	case r.is(StateUnaware):
		r.state = uint8(StateForgotten)
	default:
		m.enter(r, StateForgotten)
	}
}
