package core

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/scene"
	"seeway/internal/fault"
	"seeway/internal/memory"
)

// Instance is a mesh placed in the scene. Instances that share a body are one thing to be seen.
type Instance struct {
	ID        uint64 // The caller's own; setting an ID again replaces that instance.
	Mesh      *Mesh
	Body      uint64       // The caller's own; 0 is scenery, which only blocks.
	Layers    uint64       // A bit set; 0 is bit 0.
	Transform mgl32.Mat3x4 // The x, y and z axes, then the origin. All zeros is the identity.

	// Transparency is the share of sight that passes to what is behind, once for each instance crossed.
	// It dims only other bodies, so a body at 1 is seen and hides nobody.
	Transparency float32
	Weight       float32 // What its samples count for in its body's VisibleFraction and Light; 0 is 1.
	Light        float32 // Light that is on it besides the batch's, such as baked light.
	Flags        InstanceFlags
}

// InstanceFlags is a set of the Instance... constants.
type InstanceFlags uint32

// The flags of an instance.
const (
	InstanceNoShadow     InstanceFlags = scene.PassesLight // Light passes it.
	InstanceHidesNothing InstanceFlags = scene.PassesSight // Sight passes it. It still casts a shadow, and as part of a body it is still seen.

	knownInstanceFlags = InstanceNoShadow | InstanceHidesNothing
)

var identity = mgl32.Mat3x4{0: 1, 4: 1, 8: 1}

// SetInstances adds or replaces instances. Of two rows with one ID, the later counts.
func (c *Context) SetInstances(instances []Instance) error {
	if err := fault.CheckCount("the count of instances", len(instances), MaxInstances); err != nil {
		return err
	}
	for i := range instances {
		if err := c.checkInstance(&instances[i]); err != nil {
			return fault.InRow("instances", i, err)
		}
	}
	return c.locked(func() error {
		loan, err := c.makeRoom(instances)
		if err != nil {
			return err
		}
		defer loan.Return()
		defer c.noteScene()
		for i := range instances {
			row := &instances[i]
			c.scene.Set(&scene.Instance{
				ID: row.ID, Mesh: row.Mesh.mesh, Body: row.Body, Layers: cmp.Or(row.Layers, 1), Transform: cmp.Or(row.Transform, identity),
				Dimming: dimming(row.Transparency), Weight: cmp.Or(row.Weight, 1), Light: row.Light, Passes: uint32(row.Flags),
			})
		}
		return nil
	})
}

func (c *Context) checkInstance(row *Instance) error {
	switch {
	case row.Mesh == nil:
		return fault.New(ErrHandle, "mesh is missing")
	case row.Mesh.context != c:
		return fault.New(ErrHandle, "mesh belongs to another context")
	case !inBounds(row.Transform[:]):
		return outOfBounds("transform", row.Transform[:]...)
	case !(row.Transparency >= 0 && row.Transparency <= 1):
		return fault.Argument("transparency is %g; it must be from 0 to 1", row.Transparency)
	case row.Flags&^knownInstanceFlags != 0:
		return fault.Argument("flags is %#x; the known flags are %#x", uint32(row.Flags), uint32(knownInstanceFlags))
	case row.Weight == 0 && row.Light == 0:
		return nil
	}
	return cmp.Or(checkAmount("weight", row.Weight), checkAmount("light", row.Light))
}

func dimming(transparency float32) uint32 {
	if transparency == 0 {
		return scene.Opaque
	}
	return uint32(math.Round(-math.Log2(float64(transparency)) * scene.DimmingUnit))
}

// makeRoom needs the lock.
func (c *Context) makeRoom(instances []Instance) (memory.Loan, error) {
	var ids []uint64
	for i := range instances {
		if c.scene.Mesh(instances[i].ID) == nil {
			ids = append(ids, instances[i].ID)
		}
	}
	slices.Sort(ids)
	added := len(slices.Compact(ids))
	if err := fault.CheckCount("with these, the count of instances in the scene", c.scene.Len()+added, MaxInstances); err != nil {
		return memory.Loan{}, err
	}
	return c.borrowForEdits("the instances", added, len(instances)-added, 0)
}

// Bounds returns the corners of a box around an instance in its rest pose, and false if there is none with the id.
func (c *Context) Bounds(id uint64) (low, high mgl32.Vec3, found bool) {
	_ = c.locked(func() error { // A closed context has no instances.
		box, ok := c.scene.Bounds(id)
		low, high, found = box.Min, box.Max, ok
		return nil
	})
	return low, high, found
}

// RemoveInstances removes instances, and skips IDs that it does not know.
func (c *Context) RemoveInstances(ids []uint64) error {
	return c.locked(func() error {
		// It frees far more than it takes, so no budget refuses it.
		if err := (*Account)(nil).Check("removing the instances", c.scene.EditsLacking(min(len(ids), c.scene.Len()))*editKept/2); err != nil {
			return err
		}
		for _, id := range ids {
			c.scene.Remove(id)
		}
		c.noteScene()
		return nil
	})
}
