package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"seeway/tools/picture"
	"seeway/tools/scenario"
)

// explanation says which choice was drawn, and where.
type explanation struct {
	Agent   int     `json:"agent"`
	Seconds float64 `json:"seconds"`
	PNG     string  `json:"png"`
}

// explain draws a choice, or returns nil if none is asked for.
func (c *crowdCommand) explain(s *scenario.Scenario, options scenario.Options) (*explanation, error) {
	switch {
	case c.Explain == "" && (c.Agent != nil || c.At != nil):
		return nil, errors.New("--agent and --at say what to explain, so they need --explain FILE")
	case c.Explain == "":
		return nil, nil
	case filepath.Clean(c.Explain) == filepath.Clean(c.GIF):
		return nil, fmt.Errorf("--explain and --gif are both %s; give each its own name", c.Explain)
	case c.At != nil && !(*c.At >= 0):
		return nil, fmt.Errorf("--at is %g; it must be 0 or more seconds", *c.At)
	}
	agent, seconds := scenario.Any, float64(scenario.Any)
	if c.Agent != nil {
		agent = int(*c.Agent)
	}
	if c.At != nil {
		seconds = *c.At
	}
	var bar progress
	defer bar.clear()
	options.OnStep = func(now float64, crowd []scenario.State) { bar.show("explaining", played(s, now, crowd)) }
	moment, err := s.Explain(options, agent, seconds)
	if err != nil {
		return nil, err
	}
	return &explanation{moment.Index, moment.Seconds, c.Explain}, savePNG(c.Explain, picture.Choice(s, moment))
}
