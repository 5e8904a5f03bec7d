package main

// The calls for rays, maps, cones, fog and 2D outlines.

// #include "call.h"
import "C"

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/world"
)

func meshCreateOutlines(c *call, ctx *context) error {
	from, err := structAt[C.seeway_outline_source]("source", c.in)
	if err := cmp.Or(err, required("mesh", c.out)); err != nil {
		return err
	}
	points, pointsErr := readNumbers[mgl32.Vec2]("source.points", &from.points, core.MaxOutlinePoints)
	outlines, err := read[core.Outline]("source.outlines", &from.outlines, structs, core.MaxOutlinePoints, nil)
	if err := cmp.Or(checkReserved("source.reserved", uint32(from.reserved)), pointsErr, err); err != nil {
		return err
	}
	mesh, err := ctx.NewOutlines(points, outlines)
	if err != nil {
		return err
	}
	return issue(c, mesh, ctx)
}

func readRays(in *C.seeway_in) ([]core.Ray, error) {
	return read[core.Ray]("rays", in, structs, core.MaxRays, nil)
}

// mapRow is a seeway_map as plain words, for the same reason as depthPairRow.
type mapRow [C.sizeof_seeway_map / 8]uint64

func readMaps(in *C.seeway_in) ([]core.Map, error) {
	return readStructs("maps", in, core.MaxMaps, func(words *mapRow) (core.Map, error) {
		row := (*C.seeway_map)(unsafe.Pointer(words))
		heights, err := readNumbers[float32]("heights", &row.heights, core.MaxMapPoints)
		return core.Map{
			Layers: uint64(row.layers), Origin: vec3(&row.origin), ColumnStep: vec3(&row.column_step), RowStep: vec3(&row.row_step),
			Columns: uint32(row.columns), Rows: uint32(row.rows), Heights: heights,
		}, cmp.Or(checkReserved("reserved", uint32(row.reserved)), err)
	})
}

func readCone(row *C.seeway_cone) (world.Cone, error) {
	return *(*world.Cone)(unsafe.Pointer(row)), checkReserved("reserved", uint32(row.reserved))
}

func worldAnswerRays(c *call, w *hosted) error {
	to := (*C.seeway_out)(c.out)
	if _, err := output[core.Hit]("hits", to); err != nil {
		return err
	}
	hits, err := w.Hits(uint64(c.subject))
	if err != nil {
		return err
	}
	if err := deliver("hits", to, hits); err != nil {
		return err
	}
	return worldCancel(c, w)
}

func worldReadCone(c *call, w *hosted) error {
	return deliver("corners", (*C.seeway_out)(c.out), w.ReadCone(uint64(c.subject)))
}

func worldSetFog(c *call, w *hosted) error {
	from, err := structAt[C.seeway_fog]("fog", c.in)
	if err != nil {
		return err
	}
	heights, err := readNumbers[float32]("fog.heights", &from.heights, core.MaxMapPoints)
	if err := cmp.Or(checkReserved("fog.reserved", uint32(from.reserved)), err); err != nil {
		return err
	}
	return w.SetFog(world.Fog{ID: uint64(from.id), UpdateInterval: float32(from.update_interval), Map: core.Map{
		Layers: uint64(from.layers), Origin: vec3(&from.origin), ColumnStep: vec3(&from.column_step), RowStep: vec3(&from.row_step),
		Columns: uint32(from.columns), Rows: uint32(from.rows), Heights: heights,
	}})
}

func worldReadFog(c *call, w *hosted) error {
	cells, err := w.ReadFog(uint64(c.subject))
	if err != nil {
		return err
	}
	return deliver("cells", (*C.seeway_out)(c.out), cells)
}
