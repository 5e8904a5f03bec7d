package avoid

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
)

// WallFlags is a set of the Wall... constants.
type WallFlags uint32

// WallStopsCenter is for a navmesh's border, which already allows for the radius. A centre that
// lies on such a wall is taken to be on its left, seen from above.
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

// SetWalls adds walls, and replaces those whose ids the crowd already has. Of two rows with one id,
// the later counts.
func (c *Crowd) SetWalls(walls []Wall) error {
	if err := c.checkWalls(walls); err != nil {
		return err
	}
	for _, wall := range walls {
		c.walls.set(wall)
	}
	return nil
}

// RemoveWalls removes walls by id, and skips the ids that are unknown.
func (c *Crowd) RemoveWalls(ids []uint64) {
	for _, id := range ids {
		c.walls.remove(id)
	}
}

func (c *Crowd) checkWalls(walls []Wall) error {
	if err := fault.CheckCount("walls.count", len(walls), MaxWalls); err != nil {
		return err
	}
	for row := range walls {
		if err := walls[row].check(); err != nil {
			return fault.InRow("walls", row, err)
		}
	}
	held := c.walls.byID
	if len(held)+len(walls) <= MaxWalls {
		return nil
	}
	var added []uint64
	for row := range walls {
		if _, has := held[walls[row].ID]; !has {
			added = append(added, walls[row].ID)
		}
	}
	slices.Sort(added)
	return fault.CheckCount("the crowd's count of walls", len(held)+len(slices.Compact(added)), MaxWalls)
}

func (w *Wall) check() error {
	switch {
	case !fault.Finite(w.From[:]...):
		return fault.Argument("from is %v; it must be finite", w.From)
	case !fault.Finite(w.To[:]...):
		return fault.Argument("to is %v; it must be finite", w.To)
	}
	if err := fault.CheckSize("height", w.Height); err != nil {
		return err
	}
	if w.Flags&^WallStopsCenter != 0 {
		return fault.Argument("flags is %#x; the known flags are %#x", uint32(w.Flags), uint32(WallStopsCenter))
	}
	return nil
}
