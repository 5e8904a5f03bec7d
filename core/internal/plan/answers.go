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
}

// Reset makes room for the answers to a plan, with every patch unfinished.
func (a *Answers) Reset(p *Plan) {
	a.reset(len(p.Patches)+len(p.DepthPairs), len(p.Patches), len(p.Patches)*min(len(p.Figures), 1))
}

// ResetLike is Reset for the plan of some other answers.
func (a *Answers) ResetLike(other *Answers) {
	a.reset(len(other.Tallies), len(other.Points), len(other.Estimates))
}

func (a *Answers) reset(tallies, points, estimates int) {
	a.Tallies, a.Points, a.Estimates = zeros(a.Tallies, tallies), zeros(a.Points, points), zeros(a.Estimates, estimates)
	for i := range a.Tallies {
		a.Tallies[i].Unfinished = 1
	}
}

// Clone returns a copy that shares no memory.
func (a *Answers) Clone() Answers {
	return Answers{slices.Clone(a.Tallies), slices.Clone(a.Points), slices.Clone(a.Estimates)}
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
