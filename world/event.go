package world

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/awareness"
)

// EventKind is what has happened.
type EventKind uint32

// The kinds of event. For one eye and body, EventSeen and EventLost take turns.
const (
	EventSeen      EventKind = iota + 1 // MinVisibility of a body shows.
	EventLost                           // Less has shown for LoseDelay.
	EventGlimpsed                       // Awareness of a body has reached GlimpseLevel.
	EventNoticed                        // It has reached 1.
	EventEscaped                        // Glimpsed or noticed, and then unseen for GraceTime.
	EventForgotten                      // Awareness of a body that was glimpsed is back at 0.
	EventBlocked                        // An agent has become unable to go on.
	EventAnswered                       // A query's Exposures are ready.
	EventRefused                        // Something is left out. It is said once, until that has been put right.
	EventSettled                        // An agent has come to rest at its goal. It is said once for each arrival.
	EventNoPath                         // An agent has been found unable to reach its goal.
	EventHeard                          // An ear has heard a noise. Body is the noise's Source, and Amount its loudness.
	EventRedrawn                        // A cone or a fog has changed.
)

// String returns a word such as "seen".
func (k EventKind) String() string {
	if k < EventSeen || k > EventRedrawn {
		return fmt.Sprintf("event %d", uint32(k))
	}
	return [...]string{"seen", "lost", "glimpsed", "noticed", "escaped", "forgotten", "blocked", "answered", "refused", "settled", "no path", "heard", "redrawn"}[k-1]
}

// Source is what an event's subject is.
type Source uint32

// The subject of smoke, a light, a stimulus or a noise is the index of its row in the frame. That of the others is an id.
const (
	SourceWorld Source = iota // It has no subject.
	SourceEye
	SourceAgent
	SourceQuery
	SourceSmoke
	SourceLight
	SourceStimulus
	SourceNoise
	SourceEar
	SourceCone
	SourceFog
)

// Event is a moment that a game acts on.
type Event struct {
	Kind     EventKind
	Source   Source
	Subject  uint64
	Body     uint64     // For an eye's events: whom it sees or knows.
	Position mgl32.Vec3 // Where the eye last knew the body's center to be, or where the agent is.
	Amount   float32    // The visible fraction for EventSeen and EventLost, and the level for the events of awareness.
	Reason   string     // For EventRefused: the field, its value and what would do.
}

// Events takes up to so many of the oldest events. They are valid until the world's next call.
func (w *World) Events(most int) []Event {
	q := &w.events
	taken := q.rows[q.first:][:min(max(most, 0), len(q.rows)-q.first)]
	q.first += len(taken)
	return taken
}

// queue holds the events that wait, from rows[first] on.
type queue struct {
	rows  []Event
	first int
}

func (q *queue) add(e Event) {
	if q.first > len(q.rows)/2 {
		q.rows, q.first = q.rows[:copy(q.rows, q.rows[q.first:])], 0
	}
	q.rows = append(q.rows, e)
}

func (q *queue) refuse(source Source, subject uint64, reason error) {
	q.add(Event{Kind: EventRefused, Source: source, Subject: subject, Reason: reason.Error()})
}

// accepts reports whether there is no error. It gives an event for one, unless the last was refused too.
func (q *queue) accepts(err error, refused *bool, source Source, subject uint64) bool {
	if err != nil && !*refused {
		q.refuse(source, subject, err)
	}
	*refused = err != nil
	return err == nil
}

var stateEvents = [...]EventKind{
	awareness.StateGlimpsed: EventGlimpsed, awareness.StateNoticed: EventNoticed,
	awareness.StateLost: EventEscaped, awareness.StateForgotten: EventForgotten,
}

func (q *queue) addMemory(m *awareness.Memory) {
	q.add(Event{Kind: stateEvents[m.State], Source: SourceEye, Subject: m.Observer, Body: m.Body, Position: m.Position, Amount: m.Level})
}

// addForgotten tells of a memory that is dropped, if the game was told of it.
func (q *queue) addForgotten(m awareness.Memory) {
	if m.State != awareness.StateUnaware {
		m.State, m.Level = awareness.StateForgotten, 0
		q.addMemory(&m)
	}
}

var eventsDropped = fmt.Sprintf("over %d events were waiting, so the oldest were dropped; take them in each frame", MaxEvents)

// trim bounds the memory of a game that takes no events.
func (q *queue) trim() {
	if len(q.rows)-q.first > MaxEvents {
		q.first = len(q.rows) - MaxEvents
		q.rows[q.first] = Event{Kind: EventRefused, Reason: eventsDropped}
	}
}
