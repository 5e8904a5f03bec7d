package main

// #include "call.h"
import "C"

import (
	"cmp"

	"seeway/core"
	"seeway/internal/spare"
)

// context is what a seeway_context stands for.
type context struct {
	*core.Context
	owned map[uint64]struct{} // Every handle that was made in it; nil once it has ended. Under handles' lock.

	instances spare.Pool[core.Instance]
	observers spare.Pool[core.Observer]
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
	return issue(c, &context{Context: created, owned: map[uint64]struct{}{}}, nil)
}

func contextDestroy(c *call, ctx *context) error {
	if err := end("context", uint64(c.handle)); err != nil {
		return err
	}
	ctx.Close()
	return nil
}

func contextSetBudget(c *call, ctx *context) error {
	ctx.Account().SetBudget(uint64(c.subject))
	return nil
}

func contextInfo(c *call, ctx *context) error {
	bytes, err := structBytes[C.seeway_info]("info", c.out)
	if err != nil {
		return err
	}
	info := ctx.Info()
	to := C.seeway_info{struct_size: C.uint32_t(len(bytes)), backend: C.uint32_t(info.Backend), memory: C.uint64_t(info.Memory)}
	writeText(to.adapter[:], info.Adapter)
	writeText(to.vector_path[:], info.VectorPath)
	clear(bytes[copy(bytes, asBytes(&to)):])
	return nil
}
