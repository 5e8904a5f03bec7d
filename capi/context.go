package main

// #include "call.h"
import "C"

import (
	"cmp"
	"unsafe"

	"seeway/core"
)

// context is what a seeway_context stands for.
type context struct {
	*core.Context
	owned map[uint64]struct{} // Every handle that was made in it; nil once it has ended. Under handles' lock.
}

func withContext(function func(*call, *context) error) func(*call) error {
	return func(c *call) error {
		found, err := find[context]("context", uint64(c.handle), nil)
		if err != nil {
			return err
		}
		return function(c, found)
	}
}

func contextCreate(c *call) error {
	from, err := optionsAt[C.seeway_options](c.in)
	if err != nil {
		return err
	}
	if err := cmp.Or(required("context", c.out), checkReserved("options.reserved", uint32(from.reserved))); err != nil {
		return err
	}
	options := core.Options{
		Backend: core.Backend(from.backend), Threads: int(from.threads),
		Axes: core.Axes(from.axes), UnitsPerMeter: float32(from.units_per_meter),
	}
	created, err := core.NewContext(options)
	if err != nil {
		return err
	}
	return issue(c, &context{created, map[uint64]struct{}{}}, nil)
}

func contextDestroy(c *call, ctx *context) error {
	if err := end("context", uint64(c.handle)); err != nil {
		return err
	}
	ctx.Close()
	tidy()
	return nil
}

func contextInfo(c *call, ctx *context) error {
	bytes, err := structBytes[C.seeway_info]("info", c.out)
	if err != nil {
		return err
	}
	to, info := (*C.seeway_info)(c.out), ctx.Info()
	clear(bytes[unsafe.Sizeof(*to):])
	to.backend = C.uint32_t(info.Backend)
	writeText(to.adapter[:], info.Adapter)
	writeText(to.vector_path[:], info.VectorPath)
	return nil
}
