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

	// So many batches in a row must be costly for a trial, and so many flights in a row good to end it.
	costlyBatches, goodFlights = 3, 4
	// A bad flight is held against the GPU until so many good ones have followed. With so many at once, the chooser backs off.
	goodToForgive, badToBackOff = 4, 3
	// The GPU is then left out for so many batches: twice as many each time, and half after each so many good flights.
	leastBackoff, mostBackoff, goodToHalve = 32, 8192, 256
)

// What the GPU has done, or is doing, to be unused.
var (
	errLate     = errors.New("was late, by more than two frames")
	errNoSaving = errors.New("saved no CPU time")
	errOnTrial  = errors.New("is being measured")
)

// Chooser keeps apart batches of different sizes, since a game mixes a frame's sight with small queries.
// The zero Chooser knows nothing.
type Chooser struct {
	classes   [65]class
	backedOff error // Why the GPU last lost some batches, or nil if it has since earned some.
}

type class struct {
	spent, took float64 // By the CPU backend, in nanoseconds for each unit of work.
	costly      int

	earned               bool
	good, penalty        int
	backoff, nextBackoff int
}

func (c *Chooser) class(work uint64) *class { return &c.classes[bits.Len64(work)] }

// Choose is called once for each batch.
func (c *Chooser) Choose(work uint64) Choice {
	switch k := c.class(work); {
	case k.earned:
		return GPU
	case k.backoff > 0:
		k.backoff--
	case k.costly >= costlyBatches:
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
	return cmp.Or(c.backedOff, errOnTrial)
}

// NoteCPU takes the time that the CPU backend spent on a batch, on all its threads, and how long it took.
func (c *Chooser) NoteCPU(work uint64, spent, took time.Duration) {
	k := c.class(work)
	k.costly++
	if spent < leastCost {
		k.costly = 0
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
		c.penalize(k, errLate)
	case float64(spent) > mostShare*k.spent*float64(work):
		c.penalize(k, errNoSaving)
	default:
		k.good++
		k.penalty = max(k.penalty-1, 0)
		if k.good >= goodFlights && k.backoff == 0 {
			k.earned = true
			c.backedOff = nil
		}
		if k.good%goodToHalve == 0 {
			k.nextBackoff /= 2
		}
	}
}

// NoteMissed takes a flight that has passed its deadline. A trial is forgiven as any bad flight is, since
// the first ones upload the scene.
func (c *Chooser) NoteMissed(work uint64) {
	if k := c.class(work); k.earned {
		c.backOff(k, errLate)
	} else {
		c.penalize(k, errLate)
		c.backedOff = errLate
	}
}

// Retry makes the GPU earn every kind of batch again.
func (c *Chooser) Retry() {
	for i := range c.classes {
		c.classes[i].earned, c.classes[i].good = false, 0
	}
}

func (c *Chooser) penalize(k *class, why error) {
	k.good = 0
	k.penalty += goodToForgive
	if k.penalty > (badToBackOff-1)*goodToForgive {
		c.backOff(k, why)
	}
}

func (c *Chooser) backOff(k *class, why error) {
	c.backedOff = why
	if k.backoff == 0 {
		k.backoff = min(max(k.nextBackoff, leastBackoff), mostBackoff)
		k.nextBackoff = 2 * k.backoff
	}
	k.earned = false
	k.good = 0
	k.penalty = 0
}
