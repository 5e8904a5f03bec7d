package main

// #include "call.h"
import "C"

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/avoid/navmesh"
)

func navmeshWalls(c *call, ctx *context) error {
	const most = 3 * navmesh.MaxTriangles
	from, err := structAt[C.seeway_navmesh]("navmesh", c.in)
	if err != nil {
		return err
	}
	if err := cmp.Or(checkReserved("navmesh.reserved", uint32(from.reserved)), required("walls", c.out)); err != nil {
		return err
	}
	mesh := navmesh.Mesh{
		FirstID: uint64(from.first_id), Layers: uint64(from.layers),
		WeldDistance: float32(from.weld_distance), WeldHeight: float32(from.weld_height),
		WallDepth: float32(from.wall_depth), WallHeight: float32(from.wall_height),
		Axes: ctx.Options().Axes, UnitsPerMeter: ctx.Options().UnitsPerMeter, Account: ctx.Account(),
	}
	if mesh.Positions, err = readNumbers[mgl32.Vec3]("navmesh.positions", &from.positions, most); err != nil {
		return err
	}
	if mesh.Indices, err = readIndices("navmesh.indices", &from.indices, most); err != nil {
		return err
	}
	if mesh.Links, err = read[avoid.Link]("navmesh.links", &from.links, structs, avoid.MaxLinks, nil); err != nil {
		return err
	}
	walls, err := navmesh.Walls(mesh)
	if err != nil {
		return err
	}
	return deliver("walls", (*C.seeway_out)(c.out), walls)
}
