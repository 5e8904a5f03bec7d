// Command crowd plays every built-in scenario with both samplers, and prints how well they steer.
package main

import (
	"flag"
	"fmt"
	"log"

	"seeway/avoid"
	"seeway/internal/tools/scenario"
)

func main() {
	log.SetFlags(0)
	rate := flag.Float64("rate", 20, "steps a second")
	seed := flag.Uint64("seed", 0, "picks other variants of the scenarios")
	flag.Parse()

	fmt.Printf("Adaptive / grid, at %g Hz, over %d variants of each scenario.\n\n", *rate, scenario.Variants)
	fmt.Println("| Scenario | Arrived | Time | Overlap | Wall | Acceleration | Reversals | Samples |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- | --- |")
	var allAdaptive, allGrid tally
	for _, name := range scenario.Names() {
		var adaptive, grid tally
		for variant := range scenario.Variants {
			s, err := scenario.Builtin(name, variant, *seed)
			if err != nil {
				log.Fatal(err)
			}
			play(s, scenario.Options{Rate: *rate, Sampler: avoid.SamplerAdaptive}, &adaptive, &allAdaptive)
			play(s, scenario.Options{Rate: *rate, Sampler: avoid.SamplerGrid}, &grid, &allGrid)
		}
		printRow(name, adaptive, grid)
	}
	printRow("overall", allAdaptive, allGrid)
}

// tally has the worst overlap and wall of some runs, and the sums of their other figures.
type tally struct {
	runs, arrived                                         float64
	time, overlap, wall, acceleration, reversals, samples float64
}

func play(s *scenario.Scenario, options scenario.Options, tallies ...*tally) {
	f, err := s.Play(options)
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range tallies {
		t.runs++
		if f.Arrived {
			t.arrived++
		}
		t.overlap, t.wall = max(t.overlap, f.Overlap), max(t.wall, f.Wall)
		t.time += f.Time
		t.acceleration += f.Acceleration
		t.reversals += f.Reversals
		t.samples += f.Samples
	}
}

func (t tally) cells() []string {
	return []string{
		fmt.Sprintf("%.0f%%", 100*t.arrived/t.runs),
		fmt.Sprintf("%.2f", t.time/t.runs),
		fmt.Sprintf("%.1f%%", 100*t.overlap),
		fmt.Sprintf("%.1f%%", 100*t.wall),
		fmt.Sprintf("%.2f", t.acceleration/t.runs),
		fmt.Sprintf("%.3f", t.reversals/t.runs),
		fmt.Sprintf("%.0f", t.samples/t.runs),
	}
}

func printRow(name string, adaptive, grid tally) {
	fmt.Printf("| %s |", name)
	gridCells := grid.cells()
	for i, cell := range adaptive.cells() {
		fmt.Printf(" %s / %s |", cell, gridCells[i])
	}
	fmt.Println()
}
