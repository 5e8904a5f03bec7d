package scenario

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// Variants is the number of variants of each built-in scenario. Variant 0 is exactly symmetric,
// which is the hard case for avoidance; in the others, a seed moves the agents a little.
const Variants = 4

const jitter = 0.1 // How far a seeded variant moves an agent along each axis.

var builtins = []struct {
	name  string
	build func(*layout)
}{
	{"head-on", headOn},
	{"circle-5", circle(5, 5)},
	{"circle-50", circle(50, 10)},
	{"circle-250", circle(250, 36)},
	{"crossing", crossing},
	{"corridor", corridor},
	{"doorway", doorway},
	{"standing", standing},
	{"one-goal", oneGoal},
	{"plaza", plaza},

	{"march", march},
	{"turn", turn},
	{"queue", queue},
	{"duel", twoWay(1, 1, 16, 1.1)},
	{"passage", twoWay(5, 4, 10, 1.4)},
	{"tank", tank},
	{"column", column},
	{"about-face", aboutFace},
}

// Standard lists the first ten, which people of one size play, and on which the manual compares steering.
func Standard() []string { return Names()[:10] }

// Names lists the built-in scenarios.
func Names() []string {
	names := make([]string, len(builtins))
	for i, builtin := range builtins {
		names[i] = builtin.name
	}
	return names
}

// Builtin lays out one variant of a built-in scenario.
func Builtin(name string, variant int, seed uint64) (*Scenario, error) {
	index := slices.Index(Names(), name)
	if index < 0 {
		return nil, fmt.Errorf("no built-in scenario is named %q; they are %s", name, strings.Join(Names(), ", "))
	}
	if variant < 0 || variant >= Variants {
		return nil, fmt.Errorf("the variant is %d; it must be from 0 to %d", variant, Variants-1)
	}
	l := layout{
		Scenario:  Scenario{Name: name, OnArrival: Leave},
		symmetric: variant == 0,
		random:    rand.New(rand.NewPCG(seed, uint64(index*Variants+variant))),
	}
	builtins[index].build(&l)
	l.TimeLimit += l.ampleTime()
	return &l.Scenario, nil
}

type layout struct {
	Scenario
	symmetric bool
	random    *rand.Rand
}

func at(x, y float64) mgl64.Vec2 { return mgl64.Vec2{x, y} }

func (l *layout) pointInSquare(halfWidth float64) mgl64.Vec2 {
	return at(2*l.random.Float64()-1, 2*l.random.Float64()-1).Mul(halfWidth)
}

func (l *layout) add(start mgl64.Vec2, waypoints ...mgl64.Vec2) *Agent {
	if !l.symmetric {
		start = start.Add(l.pointInSquare(jitter))
	}
	agent := newAgent()
	agent.Position, agent.Waypoints, agent.ArrivalRadius = start, waypoints, agent.Radius
	l.Agents = append(l.Agents, agent)
	return &l.Agents[len(l.Agents)-1]
}

// scatter picks points of a square that are 1 m apart and outside a central hole. In the symmetric
// variant, each second one mirrors the one before.
func (l *layout) scatter(count int, halfWidth, hole float64) []mgl64.Vec2 {
	var points []mgl64.Vec2
	for len(points) < count {
		p := l.pointInSquare(halfWidth)
		tooNear := func(other mgl64.Vec2) bool { return length(p.Sub(other)) < 1 }
		if length(p) <= hole || tooNear(p.Mul(-1)) || slices.ContainsFunc(points, tooNear) {
			continue
		}
		points = append(points, p)
		if l.symmetric {
			points = append(points, p.Mul(-1))
		}
	}
	return points
}

// block is a grid of points centred on the origin, with columns along x.
func block(columns, rows int, spacing float64) []mgl64.Vec2 {
	var points []mgl64.Vec2
	for i := range columns {
		for j := range rows {
			points = append(points, at(float64(2*i-columns+1), float64(2*j-rows+1)).Mul(spacing/2))
		}
	}
	return points
}

func headOn(l *layout) {
	l.add(at(-5, 0), at(5, 0))
	l.add(at(5, 0), at(-5, 0))
}

func circle(count int, radius float64) func(*layout) {
	return func(l *layout) {
		for i := range count {
			y, x := math.Sincos(2 * math.Pi * float64(i) / float64(count))
			l.add(at(x, y).Mul(radius), at(x, y).Mul(-radius))
		}
	}
}

func crossing(l *layout) {
	for _, p := range block(5, 5, 1.1) {
		x, y := p.Elem()
		l.add(at(x-9, y), at(x+9, y))
		l.add(at(y, x-9), at(y, x+9))
	}
}

func corridor(l *layout) {
	l.Walls = []Wall{{at(-30, -2), at(30, -2)}, {at(-30, 2), at(30, 2)}}
	for _, p := range block(5, 4, 0.95) {
		x, y := p.Elem()
		l.add(at(x-9, y), at(x+9, y))
		l.add(at(9-x, y), at(-9-x, y))
	}
}

func doorway(l *layout) {
	l.Walls = []Wall{{at(0, -0.7), at(0, -15)}, {at(0, 0.7), at(0, 15)}}
	for _, p := range block(5, 8, 1.1) {
		x, y := p.Elem()
		l.add(at(x-6, y), at(-0.6, 0), at(0.6, 0), at(x+9, y))
	}
}

func standing(l *layout) {
	for _, p := range block(6, 16, 1) {
		l.add(p)
	}
	for _, p := range block(1, 8, 1) {
		l.add(at(-8, p.Y()), at(8, p.Y()))
	}
}

func oneGoal(l *layout) {
	l.OnArrival = Settle
	for _, p := range l.scatter(60, 14, 8) {
		l.add(p, at(0, 0)).ArrivalRadius = 5
	}
}

func plaza(l *layout) {
	l.OnArrival = Stand
	starts, goals := l.scatter(150, 11, 0), l.scatter(150, 11, 0)
	for i := range starts {
		l.add(starts[i], goals[i])
	}
}
