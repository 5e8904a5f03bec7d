package world

// A frame of sight. The eyes have one batch open at a time. If it takes longer than a frame, they
// see less often, and no queue builds up.

import (
	"cmp"
	"math"

	"seeway/core"
	"seeway/core/awareness"
	"seeway/internal/fault"
)

// Frame is what a frame brings to the senses.
type Frame struct {
	Dt       float32              // Since the last look, never negative.
	Darkness float32              // The ambient light is 1 - Darkness, so 0 is daylight. At most 1; below 0 is brighter.
	MaxRays  uint32               // As a batch's, for the eyes' turns; 0 serves every eye that is due.
	Eyes     []Eye                // At least those that are new or have changed.
	Smoke    []core.Smoke         // All of it.
	Lights   []core.Light         // All of them.
	Stimuli  []awareness.Stimulus // Those since the last look. One for an unknown eye is skipped.
	Noises   []Noise              // Those since the last look.
	Ears     []Ear                // All of them. They are read only in a frame that has noises.
	Cones    []Cone               // All of them. One that is left out is forgotten.
}

func (f *Frame) check() error {
	if !(f.Darkness <= 1 && 1-f.Darkness <= core.MaxCoordinate) {
		return fault.Argument("frame.darkness is %g; it must be at most 1, and leave a light of at most %g", f.Darkness, core.MaxCoordinate)
	}
	return cmp.Or(
		fault.CheckSize("frame.dt", f.Dt),
		fault.CheckCount("the count of eyes", len(f.Eyes), core.MaxObservers),
		fault.CheckCount("the count of smoke", len(f.Smoke), core.MaxSmoke),
		fault.CheckCount("the count of lights", len(f.Lights), core.MaxLights),
		fault.CheckCount("the count of noises", len(f.Noises), MaxNoises),
		fault.CheckCount("the count of ears", len(f.Ears), core.MaxObservers),
		fault.CheckCount("the count of cones", len(f.Cones), MaxCones),
		fault.CheckCount("the count of stimuli", len(f.Stimuli), awareness.MaxMemories))
}

// sight is the eyes' batch, and the room that each look uses again.
type sight struct {
	batch    batch
	began    float64
	asked    []*eye          // By rising id.
	departed map[uint64]bool // Bodies that have left since it began. One that is back may be anywhere.

	backend       core.Backend
	batches, rays uint64

	batchRefused, updateRefused bool

	air       air
	update    awareness.Update
	observers []core.Observer
	contacts  []contact
}

// Look runs a frame of sight. It takes in the open batch if that is done, moves awareness on, and
// starts a batch on the scene as it is now if none is open. It waits only with a Latency.
func (w *World) Look(frame Frame) error {
	if w.closed {
		return fault.New(fault.ErrHandle, "the world has ended")
	}
	if err := frame.check(); err != nil {
		return err
	}
	if err := w.eyes.checkRoom(frame.Eyes); err != nil {
		return err
	}
	if err := w.makeRoom("the eyes", &w.ledger.eyes, w.eyes.countWith(frame.Eyes), eyeKept); err != nil {
		return err
	}
	w.looks++
	w.events.trim()
	w.setEyes(frame.Eyes)

	s, now := &w.sight, w.awareness.Time()+float64(frame.Dt)
	s.update = awareness.Update{Dt: frame.Dt, Served: s.update.Served[:0], Sightings: s.update.Sightings[:0], Stimuli: s.update.Stimuli[:0]}
	w.shutClosedEyes(now)
	if s.batch.isOpen() {
		w.collect(now)
	}
	for _, e := range w.eyes.sorted() {
		w.loseOverdue(e, now)
	}
	w.makeNoises(frame.Noises, frame.Ears)
	s.update.Stimuli = w.listen(s.update.Stimuli)
	w.updateAwareness(frame.Stimuli)

	s.air.screened = false
	if !s.batch.isOpen() {
		w.submit(&frame, now)
	}
	w.startListening()
	w.draw(&frame, now)
	w.serveQueries(&frame)
	return nil
}

func (w *World) shutClosedEyes(now float64) {
	for _, e := range w.eyes.sorted() {
		closed := e.Flags&EyeClosed != 0 || e.Flags&EyePaused != 0 && now-e.Last > awareness.HoldTime+float64(e.UpdateInterval)
		if closed && !e.shut && !e.refused {
			w.serveNothing(e, now)
		}
		e.shut = closed
	}
}

// serveNothing is for an eye that no batch answers, which would otherwise go on seeing what it last saw.
func (w *World) serveNothing(e *eye, now float64) {
	e.asked, e.samples = false, e.samples[:0]
	w.see(e, nil, now)
	w.sight.update.Served = append(w.sight.update.Served, e.observer())
}

func (w *World) collect(now float64) {
	s := &w.sight
	results, done, err := w.poll(&s.batch)
	if !done {
		return
	}
	if err == nil {
		err = cmp.Or(w.makeRoom("the sightings", &w.ledger.sightings, len(results.Sightings), sightingKept),
			w.makeRoom("the explained samples", &w.ledger.samples, len(results.Samples), sampleKept))
	}
	if w.events.accepts(err, &s.batchRefused, SourceWorld, 0) {
		s.backend, s.rays = results.Backend, results.Rays
		s.batches++
		w.serve(&results, now)
		results.Recycle()
	}
	for _, e := range s.asked {
		if e.asked && err != nil {
			w.serveNothing(e, now)
		}
		e.asked = false
	}
	clear(s.asked)
	clear(s.departed)
	s.asked = s.asked[:0]
}

// serve hands out results. Eyes and bodies may have left or changed since their batch began.
func (w *World) serve(results *core.Results, now float64) {
	s, sightings, samples := &w.sight, results.Sightings, results.Samples
	for i := range results.Served {
		observer := &results.Served[i]
		e := w.eyes.byID[observer.ID]
		reports := func(body uint64) bool { return e != nil && e.asked && body != e.Body && !s.departed[body] }
		first := len(s.update.Sightings)
		for ; len(sightings) > 0 && sightings[0].Observer == observer.ID; sightings = sightings[1:] {
			if reports(sightings[0].Body) {
				s.update.Sightings = append(s.update.Sightings, sightings[0])
			}
		}
		if e != nil && e.asked {
			e.take(s.began)
			e.samples = e.samples[:0]
			w.see(e, s.update.Sightings[first:], now)
			s.update.Served = append(s.update.Served, *observer)
		}
		for ; len(samples) > 0 && samples[0].Observer == observer.ID; samples = samples[1:] {
			if reports(samples[0].Body) {
				e.samples = append(e.samples, samples[0])
			}
		}
	}
}

func (w *World) updateAwareness(stimuli []awareness.Stimulus) {
	s := &w.sight
	for i := range stimuli {
		if err := stimuli[i].Check(); err != nil {
			w.events.refuse(SourceStimulus, uint64(i), err)
		} else if e := w.eyes.byID[stimuli[i].Observer]; e != nil && !e.refused {
			s.update.Stimuli = append(s.update.Stimuli, stimuli[i])
		}
	}
	changes, err := w.awareness.Update(s.update, math.MaxInt)
	if !w.events.accepts(err, &s.updateRefused, SourceWorld, 0) {
		// There is no room for new memories, but time has to pass for the old ones to fade.
		changes, _ = w.awareness.Update(awareness.Update{Dt: s.update.Dt, Served: s.update.Served}, math.MaxInt)
	}
	for i := range changes {
		w.events.addMemory(&changes[i])
	}
}

func (w *World) submit(frame *Frame, now float64) {
	s := &w.sight
	// Half a frame early is nearer to an eye's interval than half a frame late.
	soon := now + float64(frame.Dt)/2
	s.observers, s.asked = s.observers[:0], s.asked[:0]
	for _, e := range w.eyes.sorted() {
		if e.looks() && e.isDue(soon) {
			s.observers, s.asked = append(s.observers, e.observer()), append(s.asked, e)
		}
	}
	if len(s.observers) == 0 {
		return
	}
	rows := w.newBatch(frame, s.observers)
	if rows.MaxRays = frame.MaxRays; rows.MaxRays > 0 {
		rows.Schedule = w.awareness.Schedule()
	}
	s.began = now
	w.start(&s.batch, rows)
	for _, e := range s.asked {
		e.asked = s.batch.isOpen()
		if e.Phase == 0 {
			w.eyes.joined++
			e.Phase = phaseOf(w.eyes.joined)
		}
	}
}
