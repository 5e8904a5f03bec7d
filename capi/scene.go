package main

// #include "call.h"
import "C"

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/fault"
	"seeway/internal/memory"
)

// maxIDs bounds a list of ids to remove.
const maxIDs = C.SEEWAY_MAX_IDS

func vec3(v *[3]C.float) mgl32.Vec3 { return *(*mgl32.Vec3)(unsafe.Pointer(v)) }

func meshCreate(c *call, ctx *context) error {
	from, err := structAt[C.seeway_mesh_source]("source", c.in)
	if err := cmp.Or(err, required("mesh", c.out)); err != nil {
		return err
	}
	source := core.MeshSource{MaskWidth: int(from.mask_width)}
	if source.Indices, err = readIndices("source.indices", &from.indices, 3*core.MaxTriangles); err != nil {
		return err
	}
	if source.Positions, err = readNumbers[mgl32.Vec3]("source.positions", &from.positions, core.MaxPositions); err != nil {
		return err
	}
	if source.Joints, err = readNumbers[[4]uint16]("source.joints", &from.joints, core.MaxPositions); err != nil {
		return err
	}
	if source.Weights, err = readNumbers[[4]float32]("source.weights", &from.weights, core.MaxPositions); err != nil {
		return err
	}
	if source.UVs, err = readNumbers[mgl32.Vec2]("source.uvs", &from.uvs, core.MaxPositions); err != nil {
		return err
	}
	if source.Mask, err = readNumbers[uint8]("source.mask", &from.mask, core.MaxMaskTexels); err != nil {
		return err
	}
	mesh, err := ctx.NewMesh(source)
	if err != nil {
		return err
	}
	return issue(c, mesh, ctx)
}

func readIndices(what string, in *C.seeway_in, limit int) ([]uint32, error) {
	if in.count == 0 || in.item_size == 4 {
		return readNumbers[uint32](what, in, limit)
	}
	if in.item_size != 2 {
		return nil, fault.Argument("%s.item_size is %d; it must be 2 or 4, the size of one index", what, in.item_size)
	}
	short, err := readNumbers[uint16](what, in, limit)
	if err != nil {
		return nil, err
	}
	indices, err := memory.Resized[uint32](copying, nil, len(short))
	for i := range indices {
		indices[i] = uint32(short[i])
	}
	return indices, err
}

func meshCreateCapsule(c *call, ctx *context) error {
	if err := required("mesh", c.out); err != nil {
		return err
	}
	mesh, err := ctx.NewCapsule(float32(c.radius), float32(c.height))
	if err != nil {
		return err
	}
	return issue(c, mesh, ctx)
}

func meshDeform(c *call, ctx *context) error {
	mesh, err := find[core.Mesh]("mesh", uint64(c.subject), ctx)
	if err != nil {
		return err
	}
	positions, err := readNumbers[mgl32.Vec3]("positions", (*C.seeway_in)(c.in), core.MaxPositions)
	if err != nil {
		return err
	}
	return mesh.Deform(positions)
}

func meshDestroy(c *call, ctx *context) error {
	mesh, err := find[core.Mesh]("mesh", uint64(c.subject), ctx)
	if err != nil {
		return err
	}
	defer mesh.Release()
	return end("mesh", uint64(c.subject))
}

func instancesSet(c *call, ctx *context) error {
	instances, err := readPooled("instances", (*C.seeway_in)(c.in), core.MaxInstances, &ctx.instances, func(row *C.seeway_instance) (core.Instance, error) {
		mesh, err := find[core.Mesh]("mesh", uint64(row.mesh), ctx)
		return core.Instance{
			ID: uint64(row.id), Mesh: mesh, Body: uint64(row.body), Layers: uint64(row.layers),
			Transform:    *(*mgl32.Mat3x4)(unsafe.Pointer(&row.transform)),
			Transparency: float32(row.transparency), Weight: float32(row.weight), Light: float32(row.light), Flags: core.InstanceFlags(row.flags),
		}, cmp.Or(err, checkReserved("reserved", uint32(row.reserved)), checkReserved("reserved2", uint32(row.reserved2)))
	})
	defer ctx.instances.Put(instances)
	defer clear(instances) // They point to meshes.
	if err != nil {
		return err
	}
	return ctx.SetInstances(instances)
}

func instancesRemove(c *call, ctx *context) error {
	ids, err := readNumbers[uint64]("ids", (*C.seeway_in)(c.in), maxIDs)
	if err != nil {
		return err
	}
	return ctx.RemoveInstances(ids)
}

func instancePose(c *call, ctx *context) error {
	joints, err := readNumbers[mgl32.Mat3x4]("joint_transforms", (*C.seeway_in)(c.in), core.MaxJoints)
	if err != nil {
		return err
	}
	return ctx.PoseInstance(uint64(c.subject), joints)
}

func instancesPose(c *call, ctx *context) error {
	// Both counts are checked before any row is read.
	if _, err := input[mgl32.Mat3x4]("joint_transforms", (*C.seeway_in)(c.second_in), numbers, core.MaxJointTransforms); err != nil {
		return err
	}
	poses, err := read[core.Pose]("poses", (*C.seeway_in)(c.in), structs, core.MaxInstances, nil)
	if err != nil {
		return err
	}
	joints, err := readNumbers[mgl32.Mat3x4]("joint_transforms", (*C.seeway_in)(c.second_in), core.MaxJointTransforms)
	if err != nil {
		return err
	}
	return ctx.PoseInstances(poses, joints)
}
