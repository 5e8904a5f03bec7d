package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/tools/model"
	"seeway/tools/scenario"
)

const defaultTourists, mostTourists = 100, 100_000

func isNavmesh(path string) bool {
	return slices.Contains([]string{".obj", ".gltf", ".glb"}, strings.ToLower(filepath.Ext(path)))
}

// tour is the crowd command for a navmesh.
func (c *crowdCommand) tour(options scenario.Options) error {
	source := scenario.TourSource{
		Name: strings.TrimSuffix(filepath.Base(c.Scenario), filepath.Ext(c.Scenario)), Seed: c.Seed,
		Agents: *cmp.Or(c.Agents, new(defaultTourists)), Goal: (*mgl32.Vec3)(c.Goal),
	}
	if !c.NoGIF {
		c.GIF = cmp.Or(c.GIF, source.Name+".gif")
	}
	switch {
	case source.Agents < 1 || source.Agents > mostTourists:
		return fmt.Errorf("--agents is %d; it must be from 1 to %d", source.Agents, mostTourists)
	case c.Explain != "" || c.Agent != nil || c.At != nil:
		return errors.New("--explain, --agent and --at are for a scenario, and not for a navmesh")
	}
	if err := checkNotInput("--gif", c.GIF, c.Scenario); err != nil {
		return err
	}
	mesh, err := model.Load(c.Scenario)
	if err != nil {
		return err
	}
	source.Positions, source.Indices = mesh.Positions, mesh.Indices
	tour, err := scenario.NewTour(source, options)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Scenario, err)
	}
	f, err := play(&tour.Scenario, tour.Play, options, c.GIF)
	if err != nil {
		return err
	}
	if c.JSON {
		report := map[string]any{
			"scenario": source.Name, "agents": source.Agents, "arrived": f.Arrived, "time": f.Time, "overlap": f.Overlap,
			"samples": f.Samples, "steps": f.Steps, "seconds": f.Seconds, "step_ms": milliseconds(meanStep(f)),
		}
		if c.GIF != "" {
			report["gif"] = c.GIF
		}
		return printJSON(report)
	}
	var t table
	t.line("navmesh\t%s: %d triangles, %d agents, %g steps a second, %s sampler", source.Name, len(mesh.Indices)/3, source.Agents, c.Rate, c.Sampler)
	t.line("arrived\t%s", outcome(f))
	t.line("time\t%.2f times that of walking alone", f.Time)
	t.line("overlap\t%.1f%% of the summed radii, at worst", 100*f.Overlap)
	t.line("samples\t%.1f for each agent and step", f.Samples)
	t.line("step\t%s", stepCost(f))
	if c.GIF != "" {
		t.line("picture\t%s", c.GIF)
	}
	return t.print()
}
