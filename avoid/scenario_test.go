package avoid_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"seeway/avoid"
	"seeway/tools/scenario"
)

// playAll plays every variant of the named scenarios, checks the goals that hold for each run, and
// returns the means of time, acceleration, reversals and samples.
func playAll(t *testing.T, names []string, seed uint64, options scenario.Options, change func(*scenario.Scenario)) (mean scenario.Figures) {
	t.Helper()
	share := 1 / float64(len(names)*scenario.Variants)
	for _, name := range names {
		for variant := range scenario.Variants {
			s, err := scenario.Builtin(name, variant, seed)
			if err != nil {
				t.Fatal(err)
			}
			if change != nil {
				change(s)
			}
			f, err := s.Play(options)
			if err != nil {
				t.Fatal(err)
			}
			tooMany := options.Sampler == avoid.SamplerAdaptive && f.Samples > 60
			if !f.Arrived || f.Overlap > 0.05 || f.Wall > 0.01 || f.TooFast+f.TooSharp > 0 || tooMany {
				t.Errorf("%s, variant %d of seed %d, at %g Hz: %+v", name, variant, seed, options.Rate, f)
			}
			mean.Time += share * f.Time
			mean.Acceleration += share * f.Acceleration
			mean.Reversals += share * f.Reversals
			mean.Samples += share * f.Samples
		}
	}
	return mean
}

func meetEveryGoal(t *testing.T, seed uint64) {
	for _, rate := range []float64{20, 5} {
		mean := playAll(t, scenario.Standard(), seed, scenario.Options{Rate: rate, Threads: 1}, nil)
		if mean.Time > 1.4 || mean.Acceleration > 0.9 || mean.Reversals > 0.09 {
			t.Errorf("at %g Hz, time is %.3f, acceleration %.2f and reversals %.3f", rate, mean.Time, mean.Acceleration, mean.Reversals)
		}
	}
}

func TestEveryScenarioMeetsItsGoals(t *testing.T) { meetEveryGoal(t, 0) }

func TestEveryScenarioMeetsItsGoalsForOtherSeeds(t *testing.T) {
	skipUnlessLong(t)
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed+1), func(t *testing.T) {
			t.Parallel()
			meetEveryGoal(t, seed+1)
		})
	}
}

// A jam in a door that never clears is rare, so it takes hundreds of runs to show.
func TestADoorwayClearsForManySeeds(t *testing.T) {
	skipUnlessLong(t)
	for seed := range uint64(150) {
		for _, rate := range []float64{20, 5} {
			playAll(t, []string{"doorway"}, 200+seed, scenario.Options{Rate: rate}, nil)
		}
	}
}

func TestMixedSizesSpeedsAndPrioritiesArrive(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	mix := func(s *scenario.Scenario) {
		for i := range s.Agents {
			a := &s.Agents[i]
			a.Radius, a.MaxSpeed, a.Priority = 0.15+0.2*random.Float64(), 1+2*random.Float64(), float64(random.IntN(2))
		}
	}
	for _, rate := range []float64{20, 5} {
		playAll(t, []string{"circle-50", "crossing", "corridor", "doorway", "one-goal"}, 0, scenario.Options{Rate: rate}, mix)
	}
}

func TestTheRingsSteerAsWellAsTheGrid(t *testing.T) {
	names := []string{"head-on", "circle-5", "circle-50", "crossing", "doorway"}
	rings := playAll(t, names, 0, scenario.Options{}, nil)
	grid := playAll(t, names, 0, scenario.Options{Sampler: avoid.SamplerGrid}, nil)
	if grid.Samples < 880 || grid.Samples > 900 {
		t.Errorf("the grid scores %.0f velocities", grid.Samples)
	}
	if ratio := rings.Time / grid.Time; ratio > 1.1 || ratio < 0.9 {
		t.Errorf("time is %.3f with the rings and %.3f with the grid", rings.Time, grid.Time)
	}
}
