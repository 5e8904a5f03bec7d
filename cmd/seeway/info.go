package main

import "seeway/core"

type infoCommand struct {
	backendFlag
	JSON bool `help:"Print JSON."`
}

// Run implements the command.
func (c *infoCommand) Run() error {
	sight, err := core.NewContext(core.Options{Backend: backends[c.Backend]})
	if err != nil {
		return inFlagWords(err)
	}
	defer sight.Close()
	info := sight.Info()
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

func (t *table) info(info core.Info) {
	t.line("backend\t%v", info.Backend)
	t.line("adapter\t%s", info.Adapter)
	t.line("vector path\t%s", info.VectorPath)
}
