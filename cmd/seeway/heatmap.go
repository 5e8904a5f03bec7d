package main

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/internal/axes"
	"seeway/tools/floors"
	"seeway/tools/picture"
)

func (c *exposureCommand) heatMap(s *survey) *picture.HeatMap {
	// The map is cut down to what has a floor or a guard on it.
	var shown image.Rectangle
	for _, e := range s.exposures {
		shown = shown.Union(image.Rect(-2, -2, 3, 3).Add(s.spots[e.Place].Cell))
	}
	side, sign := axes.Ground(s.grid.Axes)
	corner := s.grid.Origin.Add(mgl64.Vec2{float64(shown.Min.X), float64(shown.Min.Y)}.Mul(s.grid.Spacing))
	height := c.capsule(mgl32.Vec3{}).height
	m := &picture.HeatMap{
		Title: fmt.Sprintf("How much would a guard see of a person %g high?", height), Cells: shown.Size(), Spacing: s.grid.Spacing,
		AxisNames: [2]string{"x", "xyz"[side : side+1]}, Origin: [2]float64{corner[0], -float64(sign) * corner[1]}, Signs: [2]float64{1, -float64(sign)},
	}
	if m.Light = c.Show == "light"; m.Light {
		m.Title = fmt.Sprintf("How lit would a person %g high be?", height)
	}
	for i, summary := range s.summaries() {
		m.Floors = append(m.Floors, picture.Floor{Name: fmt.Sprintf("Floor %d, %s", i, summary.heights())})
	}
	for _, spot := range s.spots {
		if floor := &m.Floors[s.storey(spot.Height)]; spot.Cramped {
			floor.Cramped = append(floor.Cramped, spot.Cell.Sub(shown.Min))
		}
	}
	for _, e := range s.exposures {
		spot := s.spots[e.Place]
		floor, cell := &m.Floors[s.storey(spot.Height)], picture.Cell{Point: spot.Cell.Sub(shown.Min), Share: e.VisibleFraction}
		if m.Light {
			cell.Share = e.Light
		}
		floor.Cells = append(floor.Cells, cell)
	}
	for _, o := range c.observers() {
		at, heading := s.grid.InCells(o.Position), floors.OnMap(s.grid.Axes, o.Forward)
		floor := &m.Floors[s.storey(s.groundBelow(at))]
		floor.Guards = append(floor.Guards, picture.Post{
			Name: fmt.Sprint(o.ID), Heading: math.Atan2(heading[1], heading[0]), Fov: float64(o.FovX),
			// One who is off the map is drawn at its edge.
			At: mgl64.Vec2{
				mgl64.Clamp(at[0]-float64(shown.Min.X), 0, float64(shown.Dx())), mgl64.Clamp(at[1]-float64(shown.Min.Y), 0, float64(shown.Dy())),
			},
		})
	}
	return m
}

// groundBelow is the height of the spot under a point in cells, or else the point's own.
func (s *survey) groundBelow(at mgl64.Vec3) float64 {
	ground := at.Z()
	for _, spot := range s.spots {
		if float64(spot.Cell.X) == math.Floor(at[0]) && float64(spot.Cell.Y) == math.Floor(at[1]) && spot.Height < at.Z() {
			ground = spot.Height
		}
	}
	return ground
}
