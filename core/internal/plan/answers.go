package plan

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Answers is what the backends have found for a plan.
type Answers struct {
	Tallies   []Tally    // One for each patch, and then for each depth pair.
	Points    []Point    // One for each patch. It is zero until it has been chosen.
	Estimates []Estimate // One for each patch, if there are figures.

	// These three are handed on with the results, so whoever does that gives the next plan new room.
	Hits  []Hit
	Cells []uint8
	Cones [][]mgl32.Vec3
	// The numbers of the rays and of the windows that are yet to be answered.
	UnfinishedRays, UnfinishedWindows []uint32
}

// Reset makes room for the answers to a plan, with every patch unfinished.
func (a *Answers) Reset(p *Plan) {
	a.reset(len(p.Patches)+len(p.DepthPairs), len(p.Patches), len(p.Patches)*min(len(p.Figures), 1))
	a.resetCasts(len(p.Casts), p.Cells(), len(p.Windows))
	a.Cones = make([][]mgl32.Vec3, len(p.Cones))
}

func (a *Answers) resetCasts(rays, cells, windows int) {
	a.Hits, a.Cells = slices.Grow(a.Hits[:0], rays)[:rays], zeros(a.Cells, cells)
	a.UnfinishedRays, a.UnfinishedWindows = Numbers(a.UnfinishedRays, rays), Numbers(a.UnfinishedWindows, windows)
}

// Numbers returns those from 0 up to a count, in some room.
func Numbers(room []uint32, count int) []uint32 {
	numbers := slices.Grow(room[:0], count)[:count]
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

// ResetLike is Reset for the plan of some other answers.
func (a *Answers) ResetLike(other *Answers) {
	a.reset(len(other.Tallies), len(other.Points), len(other.Estimates))
	a.resetCasts(len(other.Hits), len(other.Cells), 0)
}

func (a *Answers) reset(tallies, points, estimates int) {
	a.Tallies, a.Points, a.Estimates = zeros(a.Tallies, tallies), zeros(a.Points, points), zeros(a.Estimates, estimates)
	for i := range a.Tallies {
		a.Tallies[i].Unfinished = 1
	}
}

// Clone returns a copy of what both backends find, which shares no memory.
func (a *Answers) Clone() Answers {
	return Answers{Tallies: slices.Clone(a.Tallies), Points: slices.Clone(a.Points), Estimates: slices.Clone(a.Estimates), Hits: slices.Clone(a.Hits), Cells: slices.Clone(a.Cells)}
}

func zeros[T any](room []T, count int) []T { return append(room[:0], make([]T, count)...) }

// Point is a visible point of a body.
type Point struct {
	Position mgl32.Vec3
	Distance float32
}

// Estimate is what shows of a figure.
type Estimate struct {
	Facing, Visible uint32 // Lines.
	Fraction        float32
	Size            float32
	Light           float32 // Apart from the ambient.
}
