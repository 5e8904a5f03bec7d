package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"seeway/tools/picture"
	"seeway/tools/scenario"
)

type crowdCommand struct {
	Scenario string   `arg:"" help:"A JSON file, a navmesh as OBJ or glTF, or one of: ${scenarios}."`
	GIF      string   `xor:"gif" placeholder:"FILE" help:"Where to draw the run (default: the scenario's name with .gif, in this folder)."`
	NoGIF    bool     `xor:"gif" help:"Draw nothing."`
	Explain  string   `placeholder:"FILE" help:"Where to draw, as a PNG, the velocities that the grid and the rings score for one agent in one step."`
	Agent    *uint32  `placeholder:"N" help:"The agent to explain, from 0 (default: the one that swerves the most)."`
	At       *float64 `placeholder:"SECONDS" help:"The time to explain (default: when the agent swerves the most)."`
	JSON     bool     `help:"Print the figures as JSON."`
	Rate     size     `default:"20" help:"Steps a second."`
	Sampler  string   `enum:"adaptive,grid" default:"adaptive" help:"How velocities are tried: adaptive, or the brute-force grid."`
	Seed     uint64   `placeholder:"N" help:"Moves a built-in scenario's agents a little (default: 0, which is exactly symmetric), or spreads others over a navmesh."`
	Threads  uint16   `placeholder:"N" help:"The most threads to use (default: one for each core)."`

	Agents *int   `group:"On a navmesh" placeholder:"N" help:"How many agents cross it (default: 100)."`
	Goal   *point `group:"On a navmesh" placeholder:"X,Y,Z" help:"One goal for all (default: each has its own)."`
}

func (c *crowdCommand) load() (*scenario.Scenario, error) {
	if slices.Contains(scenario.Names(), c.Scenario) {
		return scenario.Builtin(c.Scenario, int(min(c.Seed, 1)), c.Seed)
	}
	if _, err := os.Stat(c.Scenario); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is neither a file nor a built-in scenario (%s)", c.Scenario, strings.Join(scenario.Names(), ", "))
	}
	if c.Seed != 0 {
		return nil, fmt.Errorf("--seed varies only built-in scenarios, and %s is a file", c.Scenario)
	}
	return scenario.Load(c.Scenario)
}

// Run implements the command.
func (c *crowdCommand) Run() error {
	options := scenario.Options{Rate: float64(c.Rate), Sampler: samplers[c.Sampler], Threads: int(c.Threads)}
	if isNavmesh(c.Scenario) {
		return c.tour(options)
	}
	if c.Agents != nil || c.Goal != nil {
		return errors.New("--agents and --goal are for a navmesh, whose name ends in .obj, .gltf or .glb")
	}
	s, err := c.load()
	if err != nil {
		return err
	}
	if !c.NoGIF {
		c.GIF = cmp.Or(c.GIF, s.Name+".gif")
	}
	if err := cmp.Or(checkNotInput("--gif", c.GIF, c.Scenario), checkNotInput("--explain", c.Explain, c.Scenario)); err != nil {
		return err
	}
	explained, err := c.explain(s, options)
	if err != nil {
		return err
	}
	figures, err := play(s, s.Play, options, c.GIF)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(struct {
			Scenario string `json:"scenario"`
			Agents   int    `json:"agents"`
			scenario.Figures
			StepMilliseconds float64      `json:"step_ms"`
			GIF              string       `json:"gif,omitempty"`
			Explained        *explanation `json:"explained,omitempty"`
		}{s.Name, len(s.Agents), figures, milliseconds(meanStep(figures)), c.GIF, explained})
	}
	var t table
	t.line("scenario\t%s: %d agents, %d walls, %g steps a second, %s sampler", s.Name, len(s.Agents), len(s.Walls), c.Rate, c.Sampler)
	t.line("arrived\t%s", outcome(figures))
	t.line("time\t%.2f times that of walking alone", figures.Time)
	t.line("overlap\t%.1f%% of the summed radii, at worst", 100*figures.Overlap)
	t.line("wall\t%.1f%% of the radius, at worst", 100*figures.Wall)
	t.line("acceleration\t%.2f m/s^2", figures.Acceleration)
	t.line("reversals\t%.3f a second", figures.Reversals)
	t.line("too fast\t%d agent-steps", figures.TooFast)
	t.line("too sharp\t%d agent-steps", figures.TooSharp)
	t.line("samples\t%.1f for each agent and step", figures.Samples)
	t.line("step\t%s", stepCost(figures))
	if c.GIF != "" {
		t.line("picture\t%s", c.GIF)
	}
	if explained != nil {
		t.line("explained\tagent %d at %g s, in %s", explained.Agent, explained.Seconds, explained.PNG)
	}
	return t.print()
}

// play draws the run into a GIF, unless its path is empty.
func play(s *scenario.Scenario, run func(scenario.Options) (scenario.Figures, error), options scenario.Options, path string) (scenario.Figures, error) {
	var bar progress
	defer bar.clear()
	film := picture.NewFilm(s)
	options.OnStep = func(seconds float64, crowd []scenario.State) {
		bar.show("playing "+s.Name, played(s, seconds, crowd))
		if path != "" {
			film.Record(seconds, crowd)
		}
	}
	figures, err := run(options)
	if err != nil || path == "" {
		return figures, err
	}
	return figures, saveGIF(path, film.GIF(func(share float64) { bar.show("drawing", share) }))
}

// played is the share of a run that is over. It ends at its time limit, or when the last has left.
func played(s *scenario.Scenario, seconds float64, crowd []scenario.State) float64 {
	return max(seconds/s.TimeLimit, 1-float64(len(crowd))/float64(len(s.Agents)))
}

func outcome(f scenario.Figures) string {
	if f.Arrived {
		return fmt.Sprintf("all, after %.1f s", f.Seconds)
	}
	return fmt.Sprintf("not all, within the limit of %.1f s", f.Seconds)
}

func meanStep(f scenario.Figures) time.Duration { return f.StepTime / time.Duration(max(f.Steps, 1)) }

func stepCost(f scenario.Figures) string {
	return fmt.Sprintf("%.3f ms, the mean of %d", milliseconds(meanStep(f)), f.Steps)
}
