package avoid

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
)

// WallFlags is a set of the Wall... constants.
type WallFlags uint32

// WallStopsCenter is for a navmesh's border, which already allows for the radius.
const WallStopsCenter WallFlags = 1

// Wall is a segment on the ground that stops an agent's disc from both sides, in the layout of
// seeway_wall.
type Wall struct {
	ID       uint64 // The host's own; setting an id again replaces that wall.
	Layers   uint64 // A bit set; 0 is bit 0.
	From, To mgl32.Vec3
	Height   float32 // It spans from its lower end to this far above its higher end; 0 blocks on every floor.
	Flags    WallFlags
}

// SetWalls adds walls, and replaces those whose ids the crowd already has.
func (c *Crowd) SetWalls(walls []Wall) error { return fault.Unsupported("the call", "walls") }

// RemoveWalls removes walls by id, and skips the ids that are unknown.
func (c *Crowd) RemoveWalls(ids []uint64) {}
