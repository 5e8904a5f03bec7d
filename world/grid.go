package world

// How the cells of a fog stay where they were in the world when its points move.

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
	"seeway/internal/axes"
)

// grid is where a fog's points are, but for their heights.
type grid struct {
	Origin, ColumnStep, RowStep mgl32.Vec3
	Columns, Rows               uint32
}

func gridOf(m *core.Map) grid { return grid{m.Origin, m.ColumnStep, m.RowStep, m.Columns, m.Rows} }

func (g *grid) points() int { return int(g.Columns) * int(g.Rows) }

// move is from one grid to another, seen from above.
type move struct {
	from, to grid
	// Those of the new grid, in the old one's columns and rows. They are not finite if that one spans no ground.
	origin, columnStep, rowStep mgl64.Vec2
}

func (w *World) moveOf(from, to grid) move {
	other, _ := axes.Ground(w.context.Options().Axes)
	flat := func(v mgl32.Vec3) mgl64.Vec2 { return mgl64.Vec2{float64(v[0]), float64(v[other])} }
	cross := func(a, b mgl64.Vec2) float64 { return float64(a[0]*b[1]) - float64(a[1]*b[0]) }
	across, down := flat(from.ColumnStep), flat(from.RowStep)
	// A line needs only one step, and its cells are then square.
	if area := cross(across, down); area == 0 && from.Rows == 1 && across != (mgl64.Vec2{}) {
		down = mgl64.Vec2{-across[1], across[0]}
	} else if area == 0 && from.Columns == 1 {
		across = mgl64.Vec2{down[1], -down[0]}
	}
	inCells := func(v mgl64.Vec2) mgl64.Vec2 {
		return mgl64.Vec2{cross(v, down) / cross(across, down), cross(across, v) / cross(across, down)}
	}
	return move{from, to, inCells(flat(to.Origin).Sub(flat(from.Origin))), inCells(flat(to.ColumnStep)), inCells(flat(to.RowStep))}
}

// carryOver gives each new point the nearest old cell. The cells' contents lie a slip away from their points. A move by a
// share of a cell adds to that, and the next move takes it into account, so that many small ones drag nothing along.
func carryOver[Cell any](cells []Cell, m move, slip mgl64.Vec2) (moved []Cell, newSlip mgl64.Vec2) {
	if m.from == m.to {
		return cells, slip
	}
	moved = make([]Cell, m.to.points())
	origin, columns := m.origin.Sub(slip), int(m.to.Columns)
	nearest := func(at mgl64.Vec2) mgl64.Vec2 { return mgl64.Vec2{math.Floor(at[0] + 0.5), math.Floor(at[1] + 0.5)} }
	for row := 0; row*columns < len(moved) && len(cells) > 0; row++ {
		first := origin.Add(m.rowStep.Mul(float64(row)))
		for column := range columns {
			at := nearest(first.Add(m.columnStep.Mul(float64(column))))
			if at[0] >= 0 && at[0] < float64(m.from.Columns) && at[1] >= 0 && at[1] < float64(m.from.Rows) {
				moved[row*columns+column] = cells[int(at[1])*int(m.from.Columns)+int(at[0])]
			}
		}
	}
	if left := nearest(origin).Sub(origin); left.Len() < 1 && m.from.ColumnStep == m.to.ColumnStep && m.from.RowStep == m.to.RowStep {
		return moved, left
	}
	return moved, mgl64.Vec2{}
}
