package avoid

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
)

// WallFlags is a set of the Wall... constants.
type WallFlags uint32

const (
	// WallStopsCenter is for a navmesh's border, which already allows for the radius. A centre that
	// lies on such a wall is taken to be on its left, seen from above.
	WallStopsCenter WallFlags = 1 << iota
	// WallOneWay stops only those on its left, so that an agent who is off a navmesh can come back onto it.
	WallOneWay
	// WallSparesNavigators is for the border of a navmesh that is also a region: it stops only those who are not navigating on one.
	WallSparesNavigators

	knownWallFlags = WallStopsCenter | WallOneWay | WallSparesNavigators
)

// Wall is a segment on the ground that stops an agent's disc from both sides, in the layout of
// seeway_wall.
type Wall struct {
	ID       uint64 // The host's own; setting an id again replaces that wall.
	Layers   uint64 // A bit set; 0 is bit 0.
	From, To mgl32.Vec3
	Height   float32 // It spans from its lower end to this far above its higher end; 0 blocks on every floor.
	Flags    WallFlags
	Velocity mgl32.Vec3 // How fast the game is moving it, so that agents get out of its way.
	reserved uint32     // Only a C host can set it.
}

// SetWalls adds walls, and replaces those whose ids the crowd already has. Of two rows with one id,
// the later counts.
func (c *Crowd) SetWalls(walls []Wall) error {
	if err := c.checkWalls(walls); err != nil {
		return err
	}
	added := 0
	for row := range walls {
		if _, has := c.walls.byID[walls[row].ID]; !has {
			added++
		}
	}
	loan, err := c.ledger.Borrow("the walls", added*wallKept)
	if err != nil {
		return err
	}
	defer loan.Return()
	for _, wall := range walls {
		c.walls.set(wall)
	}
	c.note()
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
	case w.Flags&^knownWallFlags != 0:
		return fault.Argument("flags is %#x; the known flags are %#x", uint32(w.Flags), uint32(knownWallFlags))
	case w.reserved != 0:
		return fault.Argument("reserved is %d; it must be zero", w.reserved)
	}
	return cmp.Or(fault.CheckVector("from", w.From), fault.CheckVector("to", w.To), fault.CheckVector("velocity", w.Velocity), fault.CheckSize("height", w.Height))
}
