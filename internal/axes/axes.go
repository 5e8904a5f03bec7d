// Package axes describes a host's coordinate system and unit.
package axes

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
)

// Axes says which way is up, and whether the system is right- or left-handed. The public
// packages alias it, so any method would be public too.
type Axes uint32

// The values are those of SEEWAY_AXES_*.
const (
	YUpRightHanded Axes = iota
	YUpLeftHanded
	ZUpRightHanded
	ZUpLeftHanded
)

// The units that float32 can still square and cube lengths in.
const (
	minUnitsPerMeter = 1e-6
	maxUnitsPerMeter = 1e6
)

// Check reports axes that are unknown, or a unit that cannot be used. A unit of 0 stands for 1.
func Check(a Axes, unitsPerMeter float32) error {
	if a > ZUpLeftHanded {
		return fault.Argument("options.axes is %d; the known values are 0 to %d", a, ZUpLeftHanded)
	}
	if err := fault.CheckSize("options.units_per_meter", unitsPerMeter); err != nil {
		return err
	}
	if unitsPerMeter != 0 && (unitsPerMeter < minUnitsPerMeter || unitsPerMeter > maxUnitsPerMeter) {
		return fault.New(fault.ErrLimit, "options.units_per_meter is %g; the limits are %g and %g",
			unitsPerMeter, minUnitsPerMeter, maxUnitsPerMeter)
	}
	return nil
}

// UpAxis is the index of the coordinate that points up.
func UpAxis(a Axes) int {
	if a >= ZUpRightHanded {
		return 2
	}
	return 1
}

// Up is the unit vector that points up.
func Up(a Axes) mgl32.Vec3 {
	var up mgl32.Vec3
	up[UpAxis(a)] = 1
	return up
}

// LeftHanded reports whether a cross product follows the left hand.
func LeftHanded(a Axes) bool { return a == YUpLeftHanded || a == ZUpLeftHanded }

// Ground places a plane on the ground. Its x is the host's x, and its y is the given coordinate
// times sign, so that y lies to the left of x when seen from above.
func Ground(a Axes) (axis int, sign float32) {
	sign = 1
	if a == YUpRightHanded || a == ZUpLeftHanded {
		sign = -1
	}
	return 3 - UpAxis(a), sign
}
