package main

import (
	"errors"

	"seeway/core"
	"seeway/internal/device"
)

type infoCommand struct {
	backendFlag
	JSON bool `help:"Print JSON."`
}

// Run implements the command.
func (c *infoCommand) Run() error {
	info, err := probe(backends[c.Backend])
	if err != nil {
		return inFlagWords(err)
	}
	if c.JSON {
		return printJSON(struct {
			Backend    string `json:"backend"`
			Adapter    string `json:"adapter"`
			VectorPath string `json:"vector_path"`
		}{info.Backend.String(), info.Adapter, info.VectorPath})
	}
	var t table
	t.info(info)
	return t.print()
}

// probe says what a backend would use for a dear batch, where a new context on auto has not looked yet.
func probe(backend core.Backend) (core.Info, error) {
	infoOf := func(backend core.Backend) (core.Info, error) {
		sight, err := core.NewContext(core.Options{Backend: backend})
		if err != nil {
			return core.Info{}, err
		}
		defer sight.Close()
		return sight.Info(), nil
	}
	info, err := infoOf(backend)
	if err != nil || backend != core.BackendAuto {
		return info, err
	}
	if _, err := device.FindHardware(); err != nil {
		info.Adapter = "none: " + err.Error()
		return info, nil
	}
	if info, err = infoOf(core.BackendGPU); errors.Is(err, core.ErrNoGPU) {
		return infoOf(core.BackendAuto)
	}
	return info, err
}

func (t *table) info(info core.Info) {
	t.line("backend\t%v", info.Backend)
	t.line("adapter\t%s", info.Adapter)
	t.line("vector path\t%s", info.VectorPath)
}
