package main

// #include "call.h"
import "C"

import (
	"cmp"
	"unsafe"

	"seeway/internal/fault"
)

// A larger size or stride is a stray or negative number, and reading that far would leave the
// caller's memory.
const (
	maxStructSize = C.SEEWAY_MAX_STRUCT_SIZE
	maxStride     = C.SEEWAY_MAX_STRIDE
)

// checkCounts holds every array of a struct against its limit, so that none is copied for a call
// that a later one makes fail.
func checkCounts(pointer any) error {
	count := func(what string, in *C.seeway_in, limit int) error {
		return fault.CheckCount(what, int(in.count), limit)
	}
	switch s := pointer.(type) {
	case *C.seeway_mesh_source:
		return cmp.Or(
			count("source.positions.count", &s.positions, C.SEEWAY_MAX_POSITIONS),
			count("source.indices.count", &s.indices, 3*C.SEEWAY_MAX_TRIANGLES),
			count("source.uvs.count", &s.uvs, C.SEEWAY_MAX_POSITIONS),
			count("source.mask.count", &s.mask, C.SEEWAY_MAX_MASK_TEXELS),
			count("source.joints.count", &s.joints, C.SEEWAY_MAX_POSITIONS),
			count("source.weights.count", &s.weights, C.SEEWAY_MAX_POSITIONS))
	case *C.seeway_sight_batch:
		return cmp.Or(
			count("observers.count", &s.observers, C.SEEWAY_MAX_OBSERVERS),
			count("smoke.count", &s.smoke, C.SEEWAY_MAX_SMOKE),
			count("lights.count", &s.lights, C.SEEWAY_MAX_LIGHTS),
			count("places.count", &s.places, C.SEEWAY_MAX_PLACES),
			count("rays.count", &s.rays, C.SEEWAY_MAX_RAYS),
			checkDepthPixels(&s.depth_pairs), checkMapHeights(&s.maps))
	case *C.seeway_outline_source:
		return cmp.Or(
			count("source.points.count", &s.points, C.SEEWAY_MAX_OUTLINE_POINTS),
			count("source.outlines.count", &s.outlines, C.SEEWAY_MAX_OUTLINE_POINTS))
	case *C.seeway_update:
		return cmp.Or(
			count("served.count", &s.served, C.SEEWAY_MAX_OBSERVERS),
			count("sightings.count", &s.sightings, C.SEEWAY_MAX_SIGHTINGS+C.SEEWAY_MAX_DEPTH_PAIRS),
			count("stimuli.count", &s.stimuli, C.SEEWAY_MAX_MEMORIES))
	case *C.seeway_frame:
		return cmp.Or(
			count("eyes.count", &s.eyes, C.SEEWAY_MAX_OBSERVERS),
			count("smoke.count", &s.smoke, C.SEEWAY_MAX_SMOKE),
			count("lights.count", &s.lights, C.SEEWAY_MAX_LIGHTS),
			count("noises.count", &s.noises, C.SEEWAY_MAX_NOISES),
			count("ears.count", &s.ears, C.SEEWAY_MAX_OBSERVERS),
			count("cones.count", &s.cones, C.SEEWAY_MAX_CONES),
			count("stimuli.count", &s.stimuli, C.SEEWAY_MAX_MEMORIES))
	case *C.seeway_saved_world:
		return cmp.Or(
			count("saved.bytes.count", &s.bytes, C.SEEWAY_MAX_SAVED_BYTES),
			count("saved.eye_ids.count", &s.eye_ids, C.SEEWAY_MAX_OBSERVERS),
			count("saved.fog_ids.count", &s.fog_ids, C.SEEWAY_MAX_MAPS),
			count("saved.agent_ids.count", &s.agent_ids, C.SEEWAY_MAX_AGENTS),
			count("saved.body_ids.count", &s.body_ids, C.SEEWAY_MAX_INSTANCES))
	case *C.seeway_region:
		return cmp.Or(
			count("region.positions.count", &s.positions, 3*C.SEEWAY_MAX_NAVMESH_TRIANGLES),
			count("region.indices.count", &s.indices, 3*C.SEEWAY_MAX_NAVMESH_TRIANGLES))
	case *C.seeway_navmesh:
		return cmp.Or(
			count("navmesh.positions.count", &s.positions, 3*C.SEEWAY_MAX_NAVMESH_TRIANGLES),
			count("navmesh.indices.count", &s.indices, 3*C.SEEWAY_MAX_NAVMESH_TRIANGLES),
			count("navmesh.links.count", &s.links, C.SEEWAY_MAX_LINKS))
	case *C.seeway_query:
		return cmp.Or(
			count("places.count", &s.places, C.SEEWAY_MAX_PLACES),
			count("rays.count", &s.rays, C.SEEWAY_MAX_RAYS),
			count("query.eyes.count", &s.eyes, C.SEEWAY_MAX_OBSERVERS))
	}
	return nil
}

func checkDepthPixels(in *C.seeway_in) error {
	pairs, err := input[C.seeway_depth_pair]("depth_pairs", in, structs, C.SEEWAY_MAX_DEPTH_PAIRS)
	if err != nil {
		return err
	}
	pixels := 0
	for i := range pairs.count {
		pair := (*C.seeway_depth_pair)(unsafe.Pointer(&pairs.row(i)[0]))
		what, count := "target.count, with those of the pairs before it,", pair.target.count
		if pair.environment.count > count {
			what, count = "environment.count, with those of the pairs before it,", pair.environment.count
		}
		pixels += int(count)
		if err := fault.CheckCount(what, pixels, C.SEEWAY_MAX_DEPTH_PIXELS); err != nil {
			return fault.InRow("depth_pairs", i, err)
		}
	}
	return nil
}

func checkMapHeights(in *C.seeway_in) error {
	maps, err := input[C.seeway_map]("maps", in, structs, C.SEEWAY_MAX_MAPS)
	heights := 0
	for i := 0; i < maps.count && err == nil; i++ {
		heights += int((*C.seeway_map)(unsafe.Pointer(&maps.row(i)[0])).heights.count)
		if err := fault.CheckCount("heights.count, with those of the maps before it,", heights, C.SEEWAY_MAX_MAP_POINTS); err != nil {
			return fault.InRow("maps", i, err)
		}
	}
	return err
}
