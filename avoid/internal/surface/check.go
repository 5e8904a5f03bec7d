package surface

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
)

// CheckTriangles checks a host's positions and indices, which are fields of what is named. With no indices, positions are taken in order.
func CheckTriangles(what string, positions []mgl32.Vec3, indices []uint32, most int) error {
	if err := cmp.Or(fault.CheckCount(what+".positions.count", len(positions), 3*most), fault.CheckCount(what+".indices.count", len(indices), 3*most)); err != nil {
		return err
	}
	if len(indices)%3 != 0 {
		return fault.Argument("%s.indices.count is %d; it must be three for each triangle", what, len(indices))
	}
	if len(indices) == 0 && len(positions)%3 != 0 {
		return fault.Argument("%s.positions.count is %d; with no indices it must be three for each triangle", what, len(positions))
	}
	for i, p := range positions {
		if !fault.Finite(p[:]...) {
			return fault.Argument("%s.positions[%d] is %v; it must be finite", what, i, p)
		}
	}
	for i, index := range indices {
		if int(index) >= len(positions) {
			return fault.Argument("%s.indices[%d] is %d, in triangle %d, and there are %d positions", what, i, index, i/3, len(positions))
		}
	}
	return nil
}
