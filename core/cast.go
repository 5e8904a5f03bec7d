package core

// Rays, maps and cones: the questions that are not about a body.

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
	"seeway/internal/axes"
	"seeway/internal/fault"
)

// Ray is a line-of-sight test between two points, in the layout of seeway_ray. A surface that either of
// them lies on is not in the way.
type Ray = plan.Ray

// RaySceneryOnly is the flag of a ray that no body blocks or dims.
const RaySceneryOnly = plan.RaySceneryOnly

// Hit is the answer for a ray, in the layout of seeway_hit.
type Hit = plan.Hit

// Map is a grid of points, for fog of war. Each observer whose TargetLayers include one of its layers reveals
// the points that are in its view and range. Only scenery hides them. Point (column, row) is at
// Origin + column * ColumnStep + row * RowStep, raised by its height.
type Map struct {
	Layers                      uint64 // A bit set; 0 is bit 0.
	Origin, ColumnStep, RowStep mgl32.Vec3
	Columns, Rows               uint32
	Heights                     []float32 // One for each point, row by row; or none.
}

// Cone asks for the area of a level plane that an observer sees. Only scenery cuts it.
type Cone struct {
	Observer      Observer // It needs a MaxRange.
	Height        float32  // Of the plane above the ground, which is the nearest scenery straight below the eye.
	Depth         float32  // How far below the eye the ground is taken to be where there is none within range.
	MinVisibility float32  // Glass and smoke that let less through hide the plane.
}

// CheckRays says why a batch would refuse some rays, and is nil for good ones.
func CheckRays(rays []Ray) error {
	if err := fault.CheckCount("the count of rays", len(rays), MaxRays); err != nil {
		return err
	}
	for i := range rays {
		if r := &rays[i]; r.Flags&^RaySceneryOnly|r.Reserved != 0 || !inBounds(unsafe.Slice(&r.From[0], 6)) {
			return fault.InRow("rays", i, whatIsWrongWith(r))
		}
	}
	return nil
}

func whatIsWrongWith(r *Ray) error {
	switch {
	case r.Flags&^RaySceneryOnly != 0:
		return fault.Argument("flags is %#x; the known flags are %#x", r.Flags, RaySceneryOnly)
	case r.Reserved != 0:
		return fault.Argument("reserved is %d; it must be zero", r.Reserved)
	}
	return cmp.Or(checkBounds("from", r.From[:]...), checkBounds("to", r.To[:]...))
}

// Points is the count of the map's points, or more than MaxMapPoints.
func (m *Map) Points() int {
	return int(min(uint64(m.Columns)*uint64(m.Rows), math.MaxInt64/MaxMaps/2))
}

// Check says why a batch would refuse the map, and is nil for a good one.
func (m *Map) Check() error {
	err := cmp.Or(
		fault.CheckCount("columns", int(m.Columns), MaxMapPoints), fault.CheckCount("rows", int(m.Rows), MaxMapPoints),
		fault.CheckCount("columns x rows", m.Points(), MaxMapPoints), checkBounds("origin", m.Origin[:]...),
		checkBounds("column_step", m.ColumnStep[:]...), checkBounds("row_step", m.RowStep[:]...))
	if err != nil {
		return err
	}
	across, down := m.ColumnStep.Mul(float32(m.Columns)), m.RowStep.Mul(float32(m.Rows))
	if err := cmp.Or(checkBounds("column_step x columns", across[:]...), checkBounds("row_step x rows", down[:]...)); err != nil {
		return err
	}
	if len(m.Heights) != 0 && len(m.Heights) != m.Points() {
		return fault.Argument("heights has %d numbers; it needs none, or one for each of the %d x %d points", len(m.Heights), m.Columns, m.Rows)
	}
	if inBounds(m.Heights) {
		return nil
	}
	point := slices.IndexFunc(m.Heights, func(height float32) bool { return !inBounds([]float32{height}) })
	return fault.InRow("heights", point, checkBounds("height", m.Heights[point]))
}

// Check says why a batch would refuse the cone, and is nil for a good one.
func (c *Cone) Check() error {
	if !(c.Observer.MaxRange > 0) {
		return fault.Argument("range is %g; it must be above zero", c.Observer.MaxRange)
	}
	return cmp.Or(checkAmount("range", c.Observer.MaxRange), c.Observer.Check(),
		checkBounds("height", c.Height), checkBounds("depth", c.Depth), fault.CheckShare("min_visibility", c.MinVisibility))
}

func (c *Context) addCasts(to *plan.Batch, from *Batch) error {
	err := cmp.Or(CheckRays(from.Rays), fault.CheckCount("the count of maps", len(from.Maps), MaxMaps), fault.CheckCount("the count of cones", len(from.Cones), MaxCones))
	if err != nil {
		return err
	}
	points := 0
	for i := range from.Maps {
		points += from.Maps[i].Points()
		if err := cmp.Or(from.Maps[i].Check(), fault.CheckCount("columns x rows, with those of the maps before it,", points, MaxMapPoints)); err != nil {
			return fault.InRow("maps", i, err)
		}
	}
	to.Casts, to.MapsOnly, to.Up, points = c.spares.rays.Clone(from.Rays), from.MapsOnly, axes.Up(c.options.Axes), 0
	for _, m := range from.Maps {
		to.Maps = append(to.Maps, m.planned(to.Up, points))
		points += m.Points()
	}
	return planRows(&to.Cones, "cones", from.Cones, func(cone *Cone) (plan.Cone, error) {
		if err := cone.Check(); err != nil {
			return plan.Cone{}, err
		}
		return plan.Cone{View: cone.Observer.view(c.options.Axes), Height: cone.Height, Depth: cone.Depth, Least: cone.MinVisibility}, nil
	})
}

func (m *Map) planned(up mgl32.Vec3, first int) plan.Map {
	to := plan.Map{
		Layers: cmp.Or(m.Layers, 1), Origin: m.Origin, ColumnStep: m.ColumnStep, RowStep: m.RowStep, Up: up,
		Columns: m.Columns, Rows: m.Rows, First: uint32(first),
	}
	if m.Points() == 0 { // Else each of its empty rows would take time.
		to.Columns, to.Rows = 0, 0
	}
	if slices.ContainsFunc(m.Heights, func(height float32) bool { return height != m.Heights[0] }) {
		to.Heights = slices.Clone(m.Heights)
	} else if len(m.Heights) > 0 { // A level map is answered much sooner.
		to.Origin = to.Origin.Add(up.Mul(m.Heights[0]))
	}
	return to
}
