package main

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"seeway/avoid"
	"seeway/tools/scenario"
)

const figureNames = "| Arrived | Time | Overlap | Wall | Acceleration | Reversals | Samples |"

// entrant is one way to steer at one rate, with its figures by scenario and over all of them.
type entrant struct {
	name    string
	options scenario.Options
	peer    string // The program that steers, if it is not Seeway.

	each        []tally
	all, common tally
	err         error
}

// DetourCrowd has no rule for idle agents or for settling round a goal, which these scenarios need.
var beyondThePeer = map[string]bool{"standing": true, "one-goal": true, "plaza": true}

func compareQuality(peer string, seed uint64) (err error) {
	entrants := []entrant{
		{name: "Seeway", options: scenario.Options{Rate: 20}},
		{name: "DetourCrowd", options: scenario.Options{Rate: 20}, peer: peer},
		{name: "Seeway", options: scenario.Options{Rate: 5}},
		{name: "DetourCrowd", options: scenario.Options{Rate: 5}, peer: peer},
		{name: "Seeway's grid", options: scenario.Options{Rate: 20, Sampler: avoid.SamplerGrid}},
	}
	var playing sync.WaitGroup
	for i := range entrants {
		playing.Go(func() { entrants[i].err = entrants[i].playAll(seed) })
	}
	playing.Wait()

	rule := "|" + strings.Repeat(" --- |", strings.Count(figureNames, "|"))
	fmt.Printf("The scenarios that both attempt, in %d variants each.\n\n| Steering %s\n%s\n", scenario.Variants, figureNames, rule)
	for _, e := range entrants {
		if e.err != nil {
			return e.err
		}
		fmt.Println(row(e.title(), e.common))
	}
	fmt.Printf("\nAll scenarios.\n\n| Steering %s\n%s\n", figureNames, rule)
	for _, e := range entrants {
		if e.peer == "" {
			fmt.Println(row(e.title(), e.all))
		}
		if e.name == "Seeway" && !e.all.meetsGoals() {
			err = errors.Join(err, fmt.Errorf("a goal is missed at %g Hz: %+v", e.options.Rate, e.all))
		}
	}
	fmt.Println("| Goal | 100% | 1.40 | 5% | 1% | 0.90 | 0.090 | 60 |")
	fmt.Printf("\nSeeway / DetourCrowd, at 20 Hz.\n\n| Scenario %s\n%s\n", figureNames, rule)
	for i, name := range scenario.Standard() {
		if beyondThePeer[name] {
			fmt.Println(row(name, entrants[0].each[i]))
		} else {
			fmt.Println(row(name, entrants[0].each[i], entrants[1].each[i]))
		}
	}
	return err
}

func (e *entrant) title() string { return fmt.Sprintf("%s, %g Hz", e.name, e.options.Rate) }

func (e *entrant) playAll(seed uint64) error {
	e.options.Threads, e.each = 1, make([]tally, len(scenario.Standard()))
	for i, name := range scenario.Standard() {
		if beyondThePeer[name] && e.peer != "" {
			continue
		}
		for variant := range scenario.Variants {
			f, err := e.play(name, variant, seed)
			if err != nil {
				return err
			}
			e.each[i].add(f)
			e.all.add(f)
			if !beyondThePeer[name] {
				e.common.add(f)
			}
		}
	}
	return nil
}

func (e *entrant) play(name string, variant int, seed uint64) (scenario.Figures, error) {
	s, err := scenario.Builtin(name, variant, seed)
	switch {
	case err != nil:
		return scenario.Figures{}, err
	case e.peer != "":
		return playDetour(e.peer, s, e.options.Rate)
	}
	return s.Play(e.options)
}

// tally has the worst overlap and wall of some runs, and the sums of their other figures.
type tally struct {
	runs, arrived, breaches                               float64
	time, overlap, wall, acceleration, reversals, samples float64
}

func (t *tally) add(f scenario.Figures) {
	t.runs++
	if f.Arrived {
		t.arrived++
	}
	t.overlap, t.wall = max(t.overlap, f.Overlap), max(t.wall, f.Wall)
	t.breaches += float64(f.TooFast + f.TooSharp)
	t.time += f.Time
	t.acceleration += f.Acceleration
	t.reversals += f.Reversals
	t.samples += f.Samples
}

func (t *tally) meetsGoals() bool {
	return t.arrived == t.runs && t.breaches == 0 && t.overlap <= 0.05 && t.wall <= 0.01 &&
		t.time <= 1.4*t.runs && t.acceleration <= 0.9*t.runs && t.reversals <= 0.09*t.runs && t.samples <= 60*t.runs
}

// row has the figures of the tallies side by side in each cell.
func row(name string, tallies ...tally) string {
	var cells [7][]string
	for _, t := range tallies {
		figures := fmt.Sprintf("%.0f%% %.2f %.1f%% %.1f%% %.2f %.3f %.0f",
			100*t.arrived/t.runs, t.time/t.runs, 100*t.overlap, 100*t.wall, t.acceleration/t.runs, t.reversals/t.runs, t.samples/t.runs)
		for i, figure := range strings.Fields(figures) {
			cells[i] = append(cells[i], figure)
		}
	}
	for _, cell := range cells {
		name += " | " + strings.Join(cell, " / ")
	}
	return "| " + name + " |"
}
