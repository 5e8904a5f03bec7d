package main

// #include "call.h"
import "C"

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/internal/memory"
)

func regionSet(c *call, cr *crowd) error {
	const most = 3 * avoid.MaxNavmeshTriangles
	from, err := structAt[C.seeway_region]("region", c.in)
	if err != nil {
		return err
	}
	region := avoid.Region{
		ID: uint64(from.id), Layers: uint64(from.layers), Cost: float32(from.cost),
		WeldDistance: float32(from.weld_distance), WeldHeight: float32(from.weld_height),
	}
	if region.Positions, err = readNumbers[mgl32.Vec3]("region.positions", &from.positions, most); err != nil {
		return err
	}
	if region.Indices, err = readIndices("region.indices", &from.indices, most); err != nil {
		return err
	}
	return cr.SetRegion(region)
}

func regionsRemove(c *call, cr *crowd) error { return removeByID(c, cr.RemoveRegions) }
func linksRemove(c *call, cr *crowd) error   { return removeByID(c, cr.RemoveLinks) }

func linksSet(c *call, cr *crowd) error {
	links, err := read[avoid.Link]("links", (*C.seeway_in)(c.in), structs, avoid.MaxLinks, nil)
	if err != nil {
		return err
	}
	return cr.SetLinks(links)
}

func regionsNearest(c *call, cr *crowd) error {
	probes, err := read[avoid.Probe]("probes", (*C.seeway_in)(c.in), structs, avoid.MaxAgents, nil)
	if err := cmp.Or(err, required("spots", c.out)); err != nil {
		return err
	}
	spots, err := memory.Resized[avoid.Spot](copying, nil, len(probes))
	if err != nil {
		return err
	}
	if err := cr.Nearest(probes, spots); err != nil {
		return err
	}
	return deliver("spots", (*C.seeway_out)(c.out), spots)
}

func pathFind(c *call, cr *crowd) error {
	from, err := structAt[C.seeway_trip]("trip", c.in)
	if err != nil {
		return err
	}
	if err := checkReserved("trip.reserved", uint32(from.reserved)); err != nil {
		return err
	}
	return deliverPath(c, func() (avoid.Path, error) {
		return cr.FindPath(avoid.Trip{From: vec3(&from.from), To: vec3(&from.to), IgnoredLayers: uint64(from.ignored_layers)})
	})
}

func crowdPath(c *call, cr *crowd) error {
	return deliverPath(c, func() (avoid.Path, error) { return cr.PathOf(uint64(c.subject)) })
}

func deliverPath(c *call, find func() (avoid.Path, error)) error {
	to, err := structAt[C.seeway_path]("path", c.out)
	if err != nil {
		return err
	}
	defer writeBack(c.out, to)
	if err := checkReserved("path.reserved", uint32(to.reserved)); err != nil {
		return err
	}
	var corners column[avoid.Corner]
	if err := corners.openOptional("path.corners", &to.corners); err != nil {
		return err
	}
	path, err := find()
	if err := cmp.Or(err, corners.expect(len(path.Corners))); err != nil {
		return err
	}
	fill(corners.rows, path.Corners, func(corner *avoid.Corner) avoid.Corner { return *corner })
	if to.length, to.flags = C.float(path.Length), 0; path.Partial {
		to.flags = C.SEEWAY_PATH_PARTIAL
	}
	return nil
}
