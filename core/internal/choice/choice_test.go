package choice

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"
)

const ms = time.Millisecond

// device says what a batch costs the CPU when it goes to the GPU, and how long it takes.
type device func(batch int) (spent, took time.Duration)

type outcome struct {
	choices [3]int
	late    int // Batches that the GPU was to answer, and did not within two frames.
	last    Choice
}

// play runs batches that cost the CPU backend so much.
func (c *Chooser) play(batches int, cost time.Duration, gpu device) (o outcome) {
	work := uint64(cost / 100)
	for batch := range batches {
		o.last = c.Choose(work)
		o.choices[o.last]++
		spent, took := gpu(batch)
		missed := took > c.Deadline(work)
		if o.last != GPU || missed {
			c.NoteCPU(work, cost, cost)
		}
		switch {
		case o.last == CPU:
		case missed:
			c.NoteMissed(work)
		default:
			c.NoteGPU(work, spent, took)
		}
		if o.last == GPU && took > twoFrames {
			o.late++
		}
	}
	return o
}

func steady(spent, took time.Duration) device {
	return func(int) (time.Duration, time.Duration) { return spent, took }
}

func TestAFastDeviceSoonGetsTheDearBatchesAndNeverTheCheapOnes(t *testing.T) {
	var c Chooser
	if o := c.play(1000, ms, steady(ms/10, ms)); o.choices[CPU] != 1000 || c.Unused() == nil {
		t.Errorf("cheap batches: %+v", o)
	}
	uploading := func(batch int) (time.Duration, time.Duration) {
		if batch < 5 {
			return 40 * ms, 200 * ms
		}
		return ms, 5 * ms
	}
	if o := c.play(1000, 10*ms, uploading); o.choices[GPU] < 990 || o.late > 0 || c.Unused() != nil {
		t.Errorf("dear batches: %+v", o)
	}
	if o := c.play(1000, ms, steady(ms/10, ms)); o.choices[CPU] != 1000 {
		t.Errorf("cheap batches among them: %+v", o)
	}
}

func TestOneDearBatchAmongCheapOnesWakesNoDevice(t *testing.T) {
	var c Chooser
	for batch := range 100 {
		if c.Choose(1000) != CPU {
			t.Fatalf("batch %d was not left to the CPU", batch)
		}
		cost := ms + 50*ms*time.Duration(max(1-batch%10, 0))
		c.NoteCPU(1000, cost, cost)
	}
}

func TestADeviceThatIsSlowOrSavesNothingAnswersNothingAndIsSeldomTried(t *testing.T) {
	for _, bad := range []struct {
		device
		why error
	}{{steady(ms, 40*ms), errLate}, {steady(ms, time.Hour), errLate}, {steady(9*ms, 5*ms), errNoSaving}} {
		var c Chooser
		if o := c.play(20_000, 10*ms, bad.device); o.choices[GPU] > 0 || o.choices[Trial] > 40 || !errors.Is(c.Unused(), bad.why) {
			t.Errorf("got %+v, because it %v; want %v", o, c.Unused(), bad.why)
		}
	}
}

func TestASlowDeviceIsTakenWhereTheCPUIsSlowerStill(t *testing.T) {
	var c Chooser
	if o := c.play(100, time.Second, steady(20*ms, 100*ms)); o.choices[GPU] < 90 {
		t.Errorf("got %+v", o)
	}
}

func TestAnErraticDeviceMakesFewBatchesLate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, erratic := range []struct {
		odds      int
		delay     time.Duration
		leastUsed int
	}{{2, 50 * ms, 0}, {4, 50 * ms, 0}, {10, 500 * ms, 0}, {200, 50 * ms, 19_000}, {2000, 500 * ms, 19_000}} {
		var c Chooser
		o := c.play(20_000, 10*ms, func(int) (time.Duration, time.Duration) {
			if random.IntN(erratic.odds) == 0 {
				return ms, erratic.delay
			}
			return ms, 5 * ms
		})
		if o.late > 150 || o.choices[GPU] < erratic.leastUsed {
			t.Errorf("late one time in %d: %+v", erratic.odds, o)
		}
	}
}

func TestADeviceLosesItsBatchesWhileTheGameKeepsItBusyAndThenWinsThemBack(t *testing.T) {
	var c Chooser
	c.play(100, 10*ms, steady(ms, 5*ms))
	if o := c.play(600, 10*ms, steady(ms, 45*ms)); o.late > badToBackOff || c.Unused() == nil {
		t.Errorf("while it is busy: %+v", o)
	}
	if o := c.play(1200, 10*ms, steady(ms, 5*ms)); o.last != GPU {
		t.Errorf("afterwards: %+v", o)
	}
}
