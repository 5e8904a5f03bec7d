package plan

// A map is answered window by window: each is some of its points that one view may see.

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/internal/fault"
)

// A window has at most WindowSide rows. Its columns lie within as many, from a multiple of WindowWord on.
const (
	WindowSide = 128
	WindowWord = 32
)

// So many points of a window cost about as much as a ray, since most are hidden many at a time.
const pointsInRay = 8

// Map is a grid of points. Point (column, row) is at Origin + column * ColumnStep + row * RowStep + height * Up.
type Map struct {
	Layers                          uint64
	Origin, ColumnStep, RowStep, Up mgl32.Vec3
	Columns, Rows                   uint32
	Heights                         []float32 // Row by row, or none.
	First                           uint32    // Where the answers have its cells.

	// ToGrid takes a vector to columns, rows and a distance across the map's plane in about their units. It is
	// zero if the steps span no plane. The planner sets it.
	ToGrid mgl64.Mat3
}

// Window is a rectangle of a map, and a view that may see some of it.
type Window struct {
	Rect
	Map, View uint32
}

// Cells is the count of the points of all the maps.
func (b *Batch) Cells() (count int) {
	for i := range b.Maps {
		count += int(b.Maps[i].Columns * b.Maps[i].Rows)
	}
	return count
}

// GridOf returns ToGrid for two steps.
func GridOf(columnStep, rowStep mgl32.Vec3) mgl64.Mat3 {
	const leastSine, leastStep = 1e-3, 1e-6
	column, row := scene.Widen(columnStep), scene.Widen(rowStep)
	normal := column.Cross(row)
	area := normal.Len()
	if area <= leastSine*column.Len()*row.Len() || min(column.Len(), row.Len()) < leastStep {
		return mgl64.Mat3{}
	}
	return mgl64.Mat3FromRows(row.Cross(normal).Mul(1/(area*area)), normal.Cross(column).Mul(1/(area*area)), normal.Mul(1/(area*math.Sqrt(area))))
}

// Point rounds as cast.wgsl does.
func (m *Map) Point(column, row uint32) (point mgl32.Vec3) {
	var height float32
	if len(m.Heights) > 0 {
		height = m.Heights[row*m.Columns+column]
	}
	across, down := float32(column), float32(row)
	for axis := range 3 {
		point[axis] = m.Origin[axis] + (across*m.ColumnStep[axis] + down*m.RowStep[axis] + height*m.Up[axis])
	}
	return point
}

// SeesAllRound reports whether every direction is within a view.
func (v *View) SeesAllRound() bool { return v.HalfFov[0] == -1 && v.HalfFov[3] == 1 }

// Sees reports whether the end of a way from the eye is within a view's angles and range.
func (v *View) Sees(way mgl32.Vec3) bool {
	length := sqrt(way[0]*way[0] + way[1]*way[1] + way[2]*way[2])
	switch {
	case length > v.MaxRange || max(length, Nearest) < v.MinRange:
		return false
	case length == 0 || v.SeesAllRound():
		return true
	case v.Focused():
		return v.Holds(way.Mul(1 / length))
	}
	ahead := way.Dot(v.Forward)
	return mgl32.Abs(way.Dot(v.Right)) <= ahead*v.Right.LenSqr()*float32(v.Width) && mgl32.Abs(way.Dot(v.Up)) <= ahead*v.Up.LenSqr()*float32(v.Height)
}

// SmokeAround appends the balls that may be within a view's range.
func (p *Plan) SmokeAround(v *View, found []uint32) []uint32 {
	box := bvh.Around(v.Position, v.MaxRange)
	return p.SmokeIn(&box, found)
}

// openWindows cuts each map into the windows of each view.
func (p *planner) openWindows() error {
	var points uint64
	for i := range p.Maps {
		m, tallest := &p.Maps[i], float32(0)
		m.ToGrid = GridOf(m.ColumnStep, m.RowStep)
		for _, height := range m.Heights {
			tallest = max(tallest, mgl32.Abs(height))
		}
		for view := range p.Views {
			if p.Views[view].TargetLayers&m.Layers == 0 {
				continue
			}
			all := m.within(&p.Views[view], float64(tallest))
			if points += uint64(all.Samples()); points > MaxSamples || len(p.Windows) > MaxPatches {
				return fault.New(fault.ErrLimit, "maps[%d] and observers[%d] bring the points in range of an observer to %d, in %d pieces; the limits of a batch are %d and %d",
					i, view, points, len(p.Windows), uint64(MaxSamples), MaxPatches)
			}
			for top := all.Top; top < all.Bottom; top += WindowSide {
				for left := all.Left &^ (WindowWord - 1); left < all.Right && all.Left < all.Right; left += WindowSide {
					part := Rect{max(left, all.Left), top, min(left+WindowSide, all.Right), min(top+WindowSide, all.Bottom)}
					p.Windows = append(p.Windows, Window{part, uint32(i), uint32(view)})
				}
			}
		}
		if err := p.ctx.Err(); err != nil {
			return err
		}
	}
	p.rays += points / pointsInRay
	return nil
}

// within holds all the points in a view's range, if none is raised or lowered by more than tallest.
func (m *Map) within(v *View, tallest float64) Rect {
	if m.ToGrid == (mgl64.Mat3{}) {
		return Rect{Right: m.Columns, Bottom: m.Rows}
	}
	eye := scene.Widen(v.Position).Sub(scene.Widen(m.Origin))
	span := func(axis int, count uint32) (first, end uint32) {
		dual := m.ToGrid.Row(axis)
		reach := float64(newBall(v.Position, v.MaxRange).radius)*dual.Len() + tallest*math.Abs(dual.Dot(scene.Widen(m.Up)))
		clamp := func(at float64) uint32 { return uint32(min(max(at, 0), float64(count))) }
		return clamp(math.Ceil(dual.Dot(eye) - reach)), clamp(math.Floor(dual.Dot(eye)+reach) + 1)
	}
	var r Rect
	r.Left, r.Right = span(0, m.Columns)
	r.Top, r.Bottom = span(1, m.Rows)
	return r
}
