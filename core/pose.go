package core

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
)

// Pose is an instance, and where its joints are in the transforms of PoseInstances.
type Pose struct {
	ID                     uint64
	FirstJoint, JointCount uint32
}

// PoseInstance bends an instance of a skinned mesh. It takes a transform for each joint, from the
// mesh as created to the instance's own space; all zeros is the identity. The instance keeps its
// pose until it is given another pose or another mesh.
func (c *Context) PoseInstance(id uint64, jointTransforms []mgl32.Mat3x4) error {
	if err := checkJoints(jointTransforms, MaxJoints); err != nil {
		return err
	}
	return c.locked(func() error {
		if err := c.checkPose(id, "joint_transforms has %d rows", len(jointTransforms)); err != nil {
			return err
		}
		loan, err := c.borrowForEdits("the pose", 0, 1, c.scene.JointsLacking(id))
		if err != nil {
			return err
		}
		c.scene.Pose(id, jointTransforms)
		c.noteScene()
		loan.Return()
		return nil
	})
}

// PoseInstances is PoseInstance for many instances, which may share transforms. Of two rows with one
// ID, the later counts.
func (c *Context) PoseInstances(poses []Pose, jointTransforms []mgl32.Mat3x4) error {
	if err := cmp.Or(fault.CheckCount("the count of poses", len(poses), MaxInstances), checkJoints(jointTransforms, MaxJointTransforms)); err != nil {
		return err
	}
	return c.locked(func() error {
		copied, lacking := 0, 0
		for i, pose := range poses {
			err := cmp.Or(pose.check(len(jointTransforms)), c.checkPose(pose.ID, "joint_count is %d", int(pose.JointCount)))
			if err != nil {
				return fault.InRow("poses", i, err)
			}
			copied, lacking = copied+int(pose.JointCount), lacking+c.scene.JointsLacking(pose.ID)
		}
		if err := fault.CheckCount("the sum of the poses' joint_count", copied, MaxJointTransforms); err != nil {
			return err
		}
		loan, err := c.borrowForEdits("the poses", 0, len(poses), lacking)
		if err != nil {
			return err
		}
		defer loan.Return()
		defer c.noteScene()
		for _, pose := range poses {
			c.scene.Pose(pose.ID, jointTransforms[pose.FirstJoint:])
		}
		return nil
	})
}

func (p *Pose) check(transforms int) error {
	switch {
	case p.JointCount > MaxJoints:
		return fault.CheckCount("joint_count", int(p.JointCount), MaxJoints)
	case int(p.FirstJoint)+int(p.JointCount) > transforms:
		return fault.Argument("first_joint is %d and joint_count is %d, but joint_transforms has %d rows", p.FirstJoint, p.JointCount, transforms)
	}
	return nil
}

func checkJoints(transforms []mgl32.Mat3x4, limit int) error {
	if err := fault.CheckCount("the count of joint_transforms", len(transforms), limit); err != nil || len(transforms) == 0 {
		return err
	}
	if inBounds(unsafe.Slice(&transforms[0][0], len(transforms)*len(identity))) {
		return nil
	}
	for i := range transforms {
		if !inBounds(transforms[i][:]) {
			return outOfBounds(fmt.Sprintf("joint_transforms[%d]", i), transforms[i][:]...)
		}
	}
	return nil
}

// checkPose needs the lock. tooFew says where the count of joints came from.
func (c *Context) checkPose(id uint64, tooFew string, joints int) error {
	switch mesh := c.scene.Mesh(id); {
	case mesh == nil:
		return fault.Argument("id is %d, and the scene has no such instance", id)
	case mesh.Joints() == 0:
		return fault.Argument("id is %d, an instance whose mesh has no joints and weights", id)
	case joints < mesh.Joints():
		return fault.Argument(tooFew+", and the mesh uses joint %d", joints, mesh.Joints()-1)
	}
	return nil
}
