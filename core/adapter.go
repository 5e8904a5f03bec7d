package core

import (
	"cmp"
	"fmt"

	"seeway/core/internal/audit"
	"seeway/internal/device"
)

// Info says what a context runs on.
type Info struct {
	Backend    Backend // BackendGPU or BackendCPU: what answers now.
	Adapter    string  // The GPU and its driver, or why none is in use.
	VectorPath string  // Such as "avx2", "neon" or "scalar".
	Memory     uint64  // About how many bytes it holds, with what is charged to its Account.
}

// adapter is what a context knows of the GPU.
type adapter struct {
	name   string
	err    error // Why it is not open.
	unused error // What it has done, or is doing, to be open and unused.
}

// openGPU starts the GPU and checks it, the first time in a process.
func openGPU(wanted Backend) adapter {
	find := device.Find
	if wanted == BackendAuto {
		find = device.FindHardware
	}
	found, err := find()
	if err != nil {
		return adapter{err: err}
	}
	return adapter{name: found.Name, err: audit.Rehearse()}
}

func (c *Context) setAdapter(a adapter) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.adapter = a
}

// Info says what the context runs on now. A lost GPU turns it to the CPU.
func (c *Context) Info() Info {
	c.mutex.Lock()
	a := c.adapter
	c.mutex.Unlock()
	if c.options.Backend != BackendCPU {
		a.err = cmp.Or(device.Lost(), a.err)
	}
	info := Info{BackendGPU, a.name, string(c.path), c.account.Held()}
	switch {
	case a.err != nil:
		info.Backend, info.Adapter = BackendCPU, "none: "+a.err.Error()
	case a.unused != nil:
		info.Backend, info.Adapter = BackendCPU, fmt.Sprintf("none: the GPU %v: %s", a.unused, a.name)
	}
	return info
}
