package main

import (
	"errors"
	"fmt"
	"strings"

	"seeway/avoid"
	"seeway/internal/tools/scenario"
)

const figureNames = "| Arrived | Time | Overlap | Wall | Acceleration | Reversals | Samples |"

// The ways to steer.
const (
	rings = iota
	grid
	detour
)

var steerers = [...]string{rings: "Seeway", grid: "Seeway's grid", detour: "DetourCrowd"}

func compareQuality(peer string, seed uint64) (missed error) {
	var overall, byScenario []string
	for _, rate := range []float64{20, 5} {
		var all [len(steerers)]tally
		for _, name := range scenario.Names() {
			var each [len(steerers)]tally
			for run := range scenario.Variants * len(steerers) {
				steerer := run % len(steerers)
				f, err := play(name, run/len(steerers), seed, rate, steerer, peer)
				if err != nil {
					return err
				}
				each[steerer].add(f)
				all[steerer].add(f)
			}
			if rate == 20 {
				byScenario = append(byScenario, row(name, each[rings], each[detour]))
			}
		}
		for steerer, t := range all {
			overall = append(overall, row(fmt.Sprintf("%s, %g Hz", steerers[steerer], rate), t))
		}
		if !all[rings].meetsGoals() {
			missed = errors.Join(missed, fmt.Errorf("a goal is missed at %g Hz: %+v", rate, all[rings]))
		}
	}
	rule := "|" + strings.Repeat(" --- |", strings.Count(figureNames, "|"))
	fmt.Printf("All scenarios, in %d variants each.\n\n| Steering %s\n%s\n", scenario.Variants, figureNames, rule)
	fmt.Printf("%s\n| Goal | 100%% | 1.40 | 5%% | 1%% | 0.90 | 0.090 | 60 |\n", strings.Join(overall, "\n"))
	fmt.Printf("\nSeeway / DetourCrowd, at 20 Hz.\n\n| Scenario %s\n%s\n%s\n", figureNames, rule, strings.Join(byScenario, "\n"))
	return missed
}

func play(name string, variant int, seed uint64, rate float64, steerer int, peer string) (scenario.Figures, error) {
	s, err := scenario.Builtin(name, variant, seed)
	if err != nil {
		return scenario.Figures{}, err
	}
	switch steerer {
	case grid:
		return s.Play(scenario.Options{Rate: rate, Sampler: avoid.SamplerGrid})
	case detour:
		return playDetour(peer, s, rate)
	}
	return s.Play(scenario.Options{Rate: rate})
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
