package avoid_test

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/avoid"
	"seeway/tools/scenario"
)

// plan lays out a scenario that no constant was tuned to.
type plan struct {
	scenario.Scenario
	random *rand.Rand
}

func at(x, y float64) mgl64.Vec2 { return mgl64.Vec2{x, y} }

func (p *plan) add(start mgl64.Vec2, waypoints ...mgl64.Vec2) *scenario.Agent {
	start = start.Add(at(p.random.Float64()-0.5, p.random.Float64()-0.5).Mul(0.1))
	p.Agents = append(p.Agents, scenario.Agent{
		Position: start, Waypoints: waypoints, Radius: 0.3, ArrivalRadius: 0.3, MaxSpeed: 1.5, MaxAcceleration: 8,
	})
	return &p.Agents[len(p.Agents)-1]
}

func (p *plan) fence(corners ...mgl64.Vec2) {
	for i := 1; i < len(corners); i++ {
		p.Walls = append(p.Walls, scenario.Wall{From: corners[i-1], To: corners[i]})
	}
}

// rank calls place for the points of a block around the origin, 1 m apart.
func rank(columns, rows int, place func(x, y float64)) {
	for i := range columns * rows {
		place(float64(2*(i/rows)-columns+1)/2, float64(2*(i%rows)-rows+1)/2)
	}
}

var plans = map[string]func(p *plan){
	"both ways through a door": func(p *plan) {
		p.fence(at(0, -0.8), at(0, -15))
		p.fence(at(0, 0.8), at(0, 15))
		rank(3, 4, func(x, y float64) {
			p.add(at(x-5, y), at(-0.6, 0), at(0.6, 0), at(x+8, y))
			p.add(at(x+5, y), at(0.6, 0), at(-0.6, 0), at(x-8, y))
		})
	},
	"through a door for one": func(p *plan) {
		p.fence(at(0, -0.4), at(0, -15))
		p.fence(at(0, 0.4), at(0, 15))
		rank(4, 5, func(x, y float64) { p.add(at(x-5, y), at(-0.6, 0), at(0.6, 0), at(x+8, y)) })
	},
	"a funnel": func(p *plan) {
		p.fence(at(-12, 5), at(0, 0.6), at(3, 0.6))
		p.fence(at(-12, -5), at(0, -0.6), at(3, -0.6))
		rank(6, 5, func(x, y float64) { p.add(at(x-10, y), at(-0.5, 0), at(3.5, 0), at(x+10, y)) })
	},
	"both ways round a corner": func(p *plan) {
		p.fence(at(-20, 1.5), at(-1.5, 1.5), at(-1.5, 20))
		p.fence(at(-20, -1.5), at(1.5, -1.5), at(1.5, 20))
		rank(6, 2, func(x, y float64) {
			p.add(at(x-8, y), at(0, 0), at(y, x+12))
			p.add(at(y, x+8), at(0, 0), at(x-12, y))
		})
	},
	"a crossroads": func(p *plan) {
		for quarter := range 4 {
			turn := mgl64.Rotate2D(float64(quarter) * math.Pi / 2).Mul2x1
			p.fence(turn(at(-20, 2)), turn(at(-2, 2)), turn(at(-2, 20)))
			rank(4, 3, func(x, y float64) { p.add(turn(at(x-7, y)), turn(at(0, 0)), turn(at(x+10, y))) })
		}
	},
	"a passage for two": func(p *plan) {
		p.fence(at(-30, 0.8), at(30, 0.8))
		p.fence(at(-30, -0.8), at(30, -0.8))
		rank(6, 1, func(x, _ float64) {
			p.add(at(x-6, 0), at(x+9, 0))
			p.add(at(x+6, 0), at(x-9, 0))
		})
	},
	"posts": func(p *plan) {
		rank(4, 8, func(x, y float64) { p.fence(at(1.6*x-0.1, 1.6*y), at(1.6*x+0.1, 1.6*y)) })
		rank(3, 6, func(x, y float64) {
			p.add(at(x-7, y), at(x+8, y))
			p.add(at(x+7, y), at(x-8, y))
		})
	},
	"overtaking": func(p *plan) {
		p.fence(at(-30, 1.6), at(30, 1.6))
		p.fence(at(-30, -1.6), at(30, -1.6))
		rank(10, 2, func(x, y float64) { p.add(at(x-9, y), at(x+9, y)).MaxSpeed = 2.4 - 0.35*x })
	},
	"giants and mice": func(p *plan) {
		for i := range 48 {
			start := mgl64.Rotate2D(float64(i) * math.Pi / 24).Mul2x1(at(14, 0))
			a := p.add(start, start.Mul(-1))
			a.Radius, a.MaxSpeed = []float64{1.5, 0.08, 0.3, 0.15}[i%4], 1+4*p.random.Float64()
		}
	},
	"a giant through a standing crowd": func(p *plan) {
		rank(8, 12, func(x, y float64) { p.add(at(x, y)) })
		p.add(at(-9, 0), at(12, 0)).Radius = 1.5
	},
	"idlers in a door": func(p *plan) {
		p.fence(at(0, -0.6), at(0, -15))
		p.fence(at(0, 0.6), at(0, 15))
		rank(5, 1, func(x, _ float64) { p.add(at(0.7*x, 0)) })
		rank(2, 2, func(x, y float64) { p.add(at(x-5, y), at(-0.6, 0), at(0.6, 0), at(x+8, y)) })
	},
	"a formation that turns about": func(p *plan) {
		p.OnArrival = scenario.Stand
		rank(8, 8, func(x, y float64) { p.add(at(x, y), at(-x, -y)) })
	},
	"a goal in a corner": func(p *plan) {
		p.OnArrival = scenario.Settle
		p.fence(at(-30, 1), at(1, 1), at(1, -30))
		rank(6, 6, func(x, y float64) { p.add(at(x-9, y-9), at(0, 0)).ArrivalRadius = 6 })
	},
	"sprinters": func(p *plan) {
		rank(4, 6, func(x, y float64) {
			for _, a := range []*scenario.Agent{p.add(at(x-15, y), at(x+15, y)), p.add(at(x+15, y), at(x-15, y))} {
				a.MaxSpeed, a.MaxAcceleration = 7, 20
			}
		})
	},
}

// elsewhere is a crowd that gets a scenario in other axes and units, far from the origin.
type elsewhere struct {
	*avoid.Crowd
	toHost mgl32.Mat3
	unit   float32
}

func (e elsewhere) place(p mgl32.Vec3) mgl32.Vec3 {
	return e.toHost.Mul3x1(p.Add(mgl32.Vec3{3000, -2000, 50}))
}

func (e elsewhere) SetWalls(walls []avoid.Wall) error {
	for i := range walls {
		walls[i].From, walls[i].To = e.place(walls[i].From), e.place(walls[i].To)
	}
	return e.Crowd.SetWalls(walls)
}

func (e elsewhere) Step(dt float32, agents []avoid.Agent, motions []avoid.Motion) error {
	agents = slices.Clone(agents)
	for i := range agents {
		a := &agents[i]
		a.Position, a.Velocity, a.PreferredVelocity = e.place(a.Position), e.toHost.Mul3x1(a.Velocity), e.toHost.Mul3x1(a.PreferredVelocity)
		for _, size := range []*float32{&a.Radius, &a.Height, &a.MaxSpeed, &a.MaxAcceleration, &a.GoalDistance} {
			*size *= e.unit
		}
	}
	err := e.Crowd.Step(dt, agents, motions)
	for i := range motions {
		motions[i].Velocity = e.toHost.Transpose().Mul3x1(motions[i].Velocity).Mul(1 / (e.unit * e.unit))
	}
	return err
}

func crowdElsewhere(t *testing.T, run int) scenario.Crowd {
	t.Helper()
	axes, unit := avoid.Axes(run%4), []float32{1, 100, 39.37}[run%3]
	crowd, err := avoid.NewCrowd(avoid.Options{Axes: axes, UnitsPerMeter: unit, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	return elsewhere{crowd, frames[axes].Mul(unit), unit}
}

func TestOtherLayoutsArriveInAnyAxesUnitAndPlace(t *testing.T) {
	runs := 2
	if os.Getenv("SEEWAY_LONG") == "1" {
		runs = 12
	}
	for name, lay := range plans {
		t.Run(name, func(t *testing.T) {
			for _, rate := range []float64{60, 20, 5} {
				var mean scenario.Figures
				for run := range runs {
					p := plan{scenario.Scenario{OnArrival: scenario.Leave, TimeLimit: 90}, rand.New(rand.NewPCG(uint64(run), 8))}
					lay(&p)
					f, err := p.Play(scenario.Options{Rate: rate, Crowd: crowdElsewhere(t, run+int(rate)+len(name))})
					if err != nil || !f.Arrived || f.Overlap > 0.05 || f.Wall > 0.01 || f.TooFast+f.TooSharp > 0 {
						t.Errorf("run %d at %g Hz: %+v, %v", run, rate, f, err)
					}
					mean.Time += f.Time / float64(runs)
					mean.Acceleration += f.Acceleration / float64(runs)
					mean.Reversals += f.Reversals / float64(runs)
				}
				t.Logf("at %g Hz: time %.2f, acceleration %.2f, reversals %.3f", rate, mean.Time, mean.Acceleration, mean.Reversals)
			}
		})
	}
}
