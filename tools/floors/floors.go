// Package floors finds where a person can stand in a level, on every storey.
//
// A vertical line through the middle of each cell of a grid meets the level's gentle upward faces.
// Each such spot has room unless some triangle enters the box around a person there, above the knees.
package floors

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/internal/axes"
	"seeway/tools/model"
)

const (
	// MaxSpots bounds the cells of a grid, and the spots on them.
	MaxSpots = 1 << 20
	// steepest is the cosine of the steepest slope that can be stood on, a little over 45 degrees.
	steepest = 0.7
	// kneeShare, of a person's radius, is as high as the steepest slope rises within its box.
	kneeShare = 1.5
)

// Grid is square cells on the ground, laid out as a map: x is the level's, and y runs down the page.
type Grid struct {
	Axes    axes.Axes
	Origin  mgl64.Vec2
	Spacing float64
	Cells   image.Point
}

// OnMap gives a point's x and y on the map, and its height, all in the level's unit.
func OnMap(a axes.Axes, p mgl32.Vec3) mgl64.Vec3 {
	side, sign := axes.Ground(a)
	return mgl64.Vec3{float64(p[0]), -float64(sign * p[side]), float64(p[axes.UpAxis(a)])}
}

// InCells is OnMap with x and y counted in cells from the grid's corner.
func (g *Grid) InCells(p mgl32.Vec3) mgl64.Vec3 {
	at := OnMap(g.Axes, p)
	return at.Vec2().Sub(g.Origin).Mul(1 / g.Spacing).Vec3(at.Z())
}

// Spot is ground in the middle of a cell.
type Spot struct {
	Cell    image.Point
	Height  float64
	Cramped bool // There is no room to stand.
}

// Position is where a spot lies in the level.
func (g *Grid) Position(s Spot) (p mgl32.Vec3) {
	side, sign := axes.Ground(g.Axes)
	at := g.Origin.Add(mgl64.Vec2{float64(s.Cell.X) + 0.5, float64(s.Cell.Y) + 0.5}.Mul(g.Spacing))
	p[0], p[side], p[axes.UpAxis(g.Axes)] = float32(at[0]), -sign*float32(at[1]), float32(s.Height)
	return p
}

// triangle has its corners in cells.
type triangle [3]mgl64.Vec3

// eachTriangle skips the instances that lie wholly outside a rectangle, given in cells.
func (g *Grid) eachTriangle(parts []model.Part, low, high mgl64.Vec2, visit func(*triangle)) {
	var t triangle
	var points []mgl64.Vec3
	for _, part := range parts {
		var box [8]mgl32.Vec3
		if part.Copies != nil {
			box = part.Box()
		}
		for _, place := range part.Places() {
			if part.Copies != nil && g.misses(box, place, low, high) {
				continue
			}
			points = points[:0]
			for _, p := range part.Positions {
				points = append(points, g.InCells(model.Placed(place, p)))
			}
			order := model.Winding(place)
			for corners := range slices.Chunk(part.Indices, 3) {
				t = triangle{points[corners[order[0]]], points[corners[order[1]]], points[corners[order[2]]]}
				visit(&t)
			}
		}
	}
}

func (g *Grid) misses(box [8]mgl32.Vec3, place mgl32.Mat3x4, low, high mgl64.Vec2) bool {
	beyond := [4]bool{true, true, true, true}
	for _, corner := range box {
		at := g.InCells(model.Placed(place, corner))
		beyond = [4]bool{beyond[0] && at[0] < low[0], beyond[1] && at[1] < low[1], beyond[2] && at[0] > high[0], beyond[3] && at[1] > high[1]}
	}
	return beyond != [4]bool{}
}

// eachCell visits the cells whose middle is within a margin of a triangle's bounds.
func (g *Grid) eachCell(t *triangle, margin float64, visit func(cell int, middle mgl64.Vec2)) {
	span := func(axis, cells int) (first, end int) {
		low, high := min(t[0][axis], t[1][axis], t[2][axis])-margin, max(t[0][axis], t[1][axis], t[2][axis])+margin
		return int(mgl64.Clamp(math.Ceil(low-0.5), 0, float64(cells))), int(mgl64.Clamp(math.Floor(high+0.5), 0, float64(cells)))
	}
	left, right := span(0, g.Cells.X)
	for y, bottom := span(1, g.Cells.Y); y < bottom; y++ {
		for x := left; x < right; x++ {
			visit(y*g.Cells.X+x, mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5})
		}
	}
}

// heightAt is where a vertical line meets the triangle, if it does.
func (t *triangle) heightAt(at mgl64.Vec2) (height float64, meets bool) {
	var weights mgl64.Vec3
	for i := range weights {
		a, b := t[(i+1)%3].Vec2().Sub(at), t[(i+2)%3].Vec2().Sub(at)
		weights[i] = a[0]*b[1] - a[1]*b[0]
	}
	const seam = -1e-9 // A line through an edge meets both of its triangles.
	weights = weights.Mul(1 / (weights[0] + weights[1] + weights[2]))
	return weights.Dot(mgl64.Vec3{t[0][2], t[1][2], t[2][2]}), min(weights[0], weights[1], weights[2]) >= seam
}

// upness is the cosine of a triangle's slope, below zero if its front faces down.
func (g *Grid) upness(t *triangle) float64 {
	edge := func(i int) mgl64.Vec3 {
		e := t[i].Sub(t[0])
		return mgl64.Vec3{e[0] * g.Spacing, e[1] * g.Spacing, e[2]}
	}
	cosine := edge(2).Cross(edge(1)).Normalize().Z() // The map's y runs down, which mirrors the turn.
	if axes.LeftHanded(g.Axes) {
		return -cosine
	}
	return cosine
}

// FacesDownBelow reports whether the first thing below a point is the back of a face. If someone
// stands there, the level's faces do not tell floors from ceilings.
func (g *Grid) FacesDownBelow(parts []model.Part, p mgl32.Vec3) (down bool) {
	at, highest := g.InCells(p), math.Inf(-1)
	g.eachTriangle(parts, at.Vec2().Sub(mgl64.Vec2{1, 1}), at.Vec2().Add(mgl64.Vec2{1, 1}), func(t *triangle) {
		if height, meets := t.heightAt(at.Vec2()); meets && height < at.Z() && (height > highest || height == highest && down) {
			highest, down = height, g.upness(t) < 0
		}
	})
	return down
}

// Search says what to look for.
type Search struct {
	Ground         []model.Part // What can be stood on.
	Obstacles      []model.Part // What else is in the way.
	BothSides      bool         // The backs of faces can be stood on too.
	Radius, Height float64      // Of the person.
}

// Spots lists the spots row by row, and those of a cell from the lowest.
func (g *Grid) Spots(s *Search) ([]Spot, error) {
	columns, count := make([][]Spot, g.Cells.X*g.Cells.Y), 0
	knee := min(kneeShare*s.Radius, s.Height/2)
	reach := s.Radius / g.Spacing
	first, last := mgl64.Vec2{-reach, -reach}, mgl64.Vec2{float64(g.Cells.X) + reach, float64(g.Cells.Y) + reach}
	g.eachTriangle(s.Ground, first, last, func(t *triangle) {
		if up := g.upness(t); count <= MaxSpots && (up >= steepest || s.BothSides && up <= -steepest) {
			g.eachCell(t, 0, func(cell int, middle mgl64.Vec2) {
				height, meets := t.heightAt(middle)
				if !meets {
					return
				}
				if i := slices.IndexFunc(columns[cell], func(s Spot) bool { return math.Abs(s.Height-height) <= knee }); i >= 0 {
					columns[cell][i].Height = max(columns[cell][i].Height, height)
				} else {
					columns[cell], count = append(columns[cell], Spot{Cell: image.Pt(cell%g.Cells.X, cell/g.Cells.X), Height: height}), count+1
				}
			})
		}
	})
	if count > MaxSpots {
		return nil, fmt.Errorf("the floors have more than the limit of %d places", MaxSpots)
	}
	g.eachTriangle(slices.Concat(s.Ground, s.Obstacles), first, last, func(t *triangle) {
		g.eachCell(t, reach, func(cell int, middle mgl64.Vec2) {
			for i := range columns[cell] {
				spot := &columns[cell][i]
				low := mgl64.Vec3{middle[0] - reach, middle[1] - reach, spot.Height + knee}
				spot.Cramped = spot.Cramped || t.enters(low, mgl64.Vec3{middle[0] + reach, middle[1] + reach, spot.Height + s.Height})
			}
		})
	})
	for _, column := range columns {
		slices.SortFunc(column, byHeight)
	}
	return slices.Concat(columns...), nil
}

func byHeight(a, b Spot) int { return cmp.Compare(a.Height, b.Height) }

// enters reports whether anything is left of the triangle once it is cut to a box.
func (t *triangle) enters(low, high mgl64.Vec3) bool {
	var room [2][12]mgl64.Vec3
	outline := append(room[0][:0], t[:]...)
	for side := 0; side < 6 && len(outline) > 0; side++ {
		axis, kept := 2-side/2, room[(side+1)%2][:0]
		depth := func(p mgl64.Vec3) float64 {
			if side%2 == 0 {
				return p[axis] - low[axis]
			}
			return high[axis] - p[axis]
		}
		for i, a := range outline {
			b := outline[(i+1)%len(outline)]
			if depth(a) > 0 {
				kept = append(kept, a)
			}
			if (depth(a) > 0) != (depth(b) > 0) {
				kept = append(kept, a.Add(b.Sub(a).Mul(depth(a)/(depth(a)-depth(b)))))
			}
		}
		outline = kept
	}
	return len(outline) > 0
}

// Storeys gives rising heights at which to cut, so that no spot with room lies above another of its storey.
func Storeys(spots []Spot, headroom float64) (cuts []float64) {
	rising := slices.DeleteFunc(slices.Clone(spots), func(s Spot) bool { return s.Cramped })
	slices.SortStableFunc(rising, byHeight)
	last, first := map[image.Point]int{}, 0
	for i, spot := range rising {
		if below, stacked := last[spot.Cell]; stacked && below >= first {
			// The cut sinks to the widest gap nearby, so that an uneven floor stays in one piece.
			gap := func(j int) float64 { return rising[j].Height - rising[j-1].Height }
			first = i
			for j := i - 1; j > below && rising[j].Height > spot.Height-headroom/2; j-- {
				if gap(j) > gap(first) {
					first = j
				}
			}
			cuts = append(cuts, rising[first].Height-min(gap(first), headroom)/2)
		}
		last[spot.Cell] = i
	}
	return cuts
}
