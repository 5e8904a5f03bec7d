// Package choice says which backend should answer a batch, from what earlier batches have cost.
//
// The GPU has to earn a kind of batch. It first runs some as trials, which the CPU answers as well, and
// it keeps that kind for as long as it saves CPU time and answers within two frames.
package choice

import (
	"cmp"
	"errors"
	"math/bits"
	"time"
)

// Choice is who answers a batch.
type Choice int

// The choices.
const (
	CPU   Choice = iota
	Trial        // The CPU answers, and the GPU is measured.
	GPU
)

const (
	// A batch that takes less CPU time is not worth a second driver, nor waking a laptop's GPU.
	leastCost = 2 * time.Millisecond
	// A flight is good if it takes less than this share of the CPU backend's time, and lands within
	// two frames at 60 Hz, or else sooner than the CPU would answer.
	mostShare = 0.75
	twoFrames = time.Second / 30
	// The CPU takes over a flight that has had this many times as long.
	patience = 2

	// So many batches in a row must be dear for a trial, and so many flights in a row good to end it.
	dearBatches, goodFlights = 3, 4
	// A bad flight is held against the GPU until so many good ones have followed. So many at once bench it.
	goodToForgive, badToBench = 4, 3
	// It is then left out for so many batches: twice as many each time, and half after each so many good flights.
	leastRest, mostRest, goodToHalve = 32, 8192, 256
)

// What the GPU has done, or is doing, to be unused.
var (
	errLate    = errors.New("was late, by more than two frames")
	errDear    = errors.New("saved no CPU time")
	errOnTrial = errors.New("is being measured")
)

// Chooser keeps apart batches of different sizes, since a game mixes a frame's sight with small queries.
// The zero Chooser knows nothing.
type Chooser struct {
	classes [65]class
	benched error // Why the GPU last lost some batches, or nil if it has since earned some.
}

type class struct {
	spent, took float64 // By the CPU backend, in nanoseconds for each unit of work.
	dear        int

	earned         bool
	good, held     int
	rest, nextRest int
}

func (c *Chooser) class(work uint64) *class { return &c.classes[bits.Len64(work)] }

// Choose is called once for each batch.
func (c *Chooser) Choose(work uint64) Choice {
	switch k := c.class(work); {
	case k.earned:
		return GPU
	case k.rest > 0:
		k.rest--
	case k.dear >= dearBatches:
		return Trial
	}
	return CPU
}

// Unused says why the GPU answers no kind of batch, or is nil if it does.
func (c *Chooser) Unused() error {
	for i := range c.classes {
		if c.classes[i].earned {
			return nil
		}
	}
	return cmp.Or(c.benched, errOnTrial)
}

// NoteCPU takes the time that the CPU backend spent on a batch, on all its threads, and how long it took.
func (c *Chooser) NoteCPU(work uint64, spent, took time.Duration) {
	k := c.class(work)
	if k.dear++; spent < leastCost {
		k.dear = 0
	}
	// A busy machine only ever adds time, so a quicker batch is believed sooner than a slower one.
	follow := func(rate *float64, sample time.Duration) {
		now := float64(sample) / float64(max(work, 1))
		if *rate == 0 || now < *rate {
			*rate = now
		}
		*rate += (now - *rate) / 4
	}
	follow(&k.spent, spent)
	follow(&k.took, took)
}

func (k *class) inTime(work uint64) time.Duration {
	return max(twoFrames, time.Duration(k.took*float64(work)))
}

// Deadline is how long a flight may take before the CPU takes over.
func (c *Chooser) Deadline(work uint64) time.Duration { return patience * c.class(work).inTime(work) }

// NoteGPU takes the CPU time that a flight cost, and how long it took to land.
func (c *Chooser) NoteGPU(work uint64, spent, took time.Duration) {
	switch k := c.class(work); {
	case took > k.inTime(work):
		c.blame(k, errLate)
	case float64(spent) > mostShare*k.spent*float64(work):
		c.blame(k, errDear)
	default:
		if k.good, k.held = k.good+1, max(k.held-1, 0); k.good >= goodFlights && k.rest == 0 {
			k.earned, c.benched = true, nil
		}
		if k.good%goodToHalve == 0 {
			k.nextRest /= 2
		}
	}
}

// NoteMissed takes a flight that has passed its deadline. A trial is forgiven as any bad flight is, since
// the first ones upload the scene.
func (c *Chooser) NoteMissed(work uint64) {
	if k := c.class(work); k.earned {
		c.bench(k, errLate)
	} else {
		c.blame(k, errLate)
		c.benched = errLate
	}
}

// Retry makes the GPU earn every kind of batch again.
func (c *Chooser) Retry() {
	for i := range c.classes {
		c.classes[i].earned, c.classes[i].good = false, 0
	}
}

func (c *Chooser) blame(k *class, why error) {
	if k.good, k.held = 0, k.held+goodToForgive; k.held > (badToBench-1)*goodToForgive {
		c.bench(k, why)
	}
}

func (c *Chooser) bench(k *class, why error) {
	if c.benched = why; k.rest == 0 {
		k.rest = min(max(k.nextRest, leastRest), mostRest)
		k.nextRest = 2 * k.rest
	}
	k.earned, k.good, k.held = false, 0, 0
}
