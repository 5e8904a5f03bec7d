package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"seeway/core"
	"seeway/internal/clock"
	"seeway/tools/scenes"
)

const (
	// Each figure is the median of this many batches, or of as many as fit in so long.
	timedBatches = 9
	timingTime   = time.Second
	// A GPU that takes longer than this is not given ten times the eyes.
	slowBatch = 500 * time.Millisecond
	// The backends agree if at most one sighting in so many differs by more than this.
	sightingsToDiffer, mostDifference = 100, 0.05
)

type checkCommand struct {
	Eyes int `default:"10000" placeholder:"N" help:"Time up to this many eyes, from 10 in steps of ten (default: 10000)."`
}

// Validate is called by kong.
func (c *checkCommand) Validate() error {
	if c.Eyes < 10 || c.Eyes > core.MaxObservers {
		return fmt.Errorf("--eyes is %d; it must be from 10 to %d", c.Eyes, core.MaxObservers)
	}
	return nil
}

// player is the stealth game in a context.
type player struct {
	*core.Context
	game scenes.Stealth
}

func newPlayer(game *scenes.Stealth, backend core.Backend) (*player, error) {
	sight, err := core.NewContext(core.Options{Backend: backend, Threads: 1})
	if err != nil {
		return nil, err
	}
	p := &player{sight, *game}
	if err := p.game.Load(sight); err != nil {
		sight.Close()
		return nil, err
	}
	return p, nil
}

// timing is what a batch takes by the clock and of the whole process's processor time, with the first one's results.
type timing struct {
	took, spent time.Duration
	core.Results
}

func (p *player) time(eyes int, adaptive bool) (t timing, err error) {
	var took []time.Duration
	began, spent := clock.Now(), processorTime()
	for frame := 0; frame < timedBatches && (frame == 0 || clock.Since(began) < timingTime); frame++ {
		f, start := p.game.Frame(frame, eyes, adaptive), clock.Now()
		results, err := f.Play(p.Context)
		if err != nil {
			return t, err
		}
		if took = append(took, clock.Since(start)); frame == 0 {
			t.Results = results
		}
	}
	slices.Sort(took)
	t.took, t.spent = took[len(took)/2], (processorTime()-spent)/time.Duration(len(took))
	return t, nil
}

// Run implements the command.
func (c *checkCommand) Run() error {
	var bar progress
	defer bar.clear()
	bar.show("starting the GPU", 0)
	game := scenes.StealthInTown()
	cpu, err := newPlayer(game, core.BackendCPU)
	if err != nil {
		return err
	}
	defer cpu.Close()
	began := clock.Now()
	gpu, fault := newPlayer(game, core.BackendGPU)
	if errors.Is(fault, core.ErrNoGPU) {
		fault = errors.New(strings.Replace(fault.Error(), "options.backend asks for a GPU, but", "no GPU can be used:", 1))
	}
	players := []*player{cpu}

	var head, t table
	head.line("seeway\t%s on %s/%s, %d cores, %s", version, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), cpu.Info().VectorPath)
	if fault == nil {
		defer gpu.Close()
		players = append(players, gpu)
		head.line("adapter\t%s", gpu.Info().Adapter)
		head.line("test scene\tagrees with the CPU, %.1f s after the start", clock.Since(began).Seconds())
	}
	t.line("")
	t.line("eyes\tkind\tCPU, ms\tGPU, ms\tits CPU time, ms\tsightings\tdiffering")
	for i, kind := range []string{"adaptive", "exact"} {
		for eyes, timed := 10, players; eyes <= c.Eyes; eyes *= 10 {
			bar.show(fmt.Sprintf("%d %s eyes", eyes, kind), (float64(i)+float64(eyes)/float64(2*c.Eyes))/2)
			took, err := t.compare(timed, eyes, kind)
			if fault = cmp.Or(fault, err); took > slowBatch {
				timed = players[:1]
			}
		}
	}
	bar.clear()
	return cmp.Or(head.print(), t.print(), fault)
}

// compare adds a line for the CPU, and for the GPU if there is one. It returns what that took.
func (t *table) compare(players []*player, eyes int, kind string) (time.Duration, error) {
	var timings [2]timing
	for i, p := range players {
		// The first batch also prepares the person and uploads the level.
		_, err := p.game.Frame(0, min(eyes, scenes.Guards), kind == "adaptive").Play(p.Context)
		if err == nil {
			timings[i], err = p.time(eyes, kind == "adaptive")
		}
		if err != nil {
			return 0, err
		}
	}
	cpu, gpu := &timings[0], &timings[1]
	if gpu.Backend != core.BackendGPU {
		if t.line("%d\t%s\t%.2f\t-\t-\t%d\t-", eyes, kind, milliseconds(cpu.took), len(cpu.Sightings)); len(players) > 1 {
			return 0, fmt.Errorf("the GPU did not answer %d %s eyes; the adapter is now %s", eyes, kind, players[1].Info().Adapter)
		}
		return 0, nil
	}
	differing := countDifferences(cpu.Sightings, gpu.Sightings)
	t.line("%d\t%s\t%.2f\t%.2f\t%.2f\t%d\t%d", eyes, kind, milliseconds(cpu.took), milliseconds(gpu.took), milliseconds(gpu.spent), len(cpu.Sightings), differing)
	if differing > 1+len(cpu.Sightings)/sightingsToDiffer {
		return gpu.took, fmt.Errorf("the GPU disagrees with the CPU on %d of the sightings of %d %s eyes", differing, eyes, kind)
	}
	return gpu.took, nil
}

func countDifferences(ours, theirs []core.Sighting) (differing int) {
	gaps := map[[2]uint64][2]float32{}
	for side, sightings := range [][]core.Sighting{ours, theirs} {
		for _, s := range sightings {
			gap, sign := gaps[[2]uint64{s.Observer, s.Body}], float32(1-2*side)
			gaps[[2]uint64{s.Observer, s.Body}] = [2]float32{gap[0] + sign*s.VisibleFraction, gap[1] + sign*s.VisibleFraction*s.Light}
		}
	}
	for _, gap := range gaps {
		if !(max(gap[0], -gap[0], gap[1], -gap[1]) <= mostDifference) {
			differing++
		}
	}
	return differing
}
