package scenario

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/avoid"
)

// SpeedInRing is the mean speed of people who walk round a corridor 1.8 m wide, at so many to the
// square metre. They are 0.4 m wide and would like 1.34 m/s on average, as in experiments at Jülich.
func SpeedInRing(density float64, timeGap float32) (float64, error) {
	const middle, width, sides, rate, warmUp, measured = 6, 1.8, 48, 30, 300, 600
	round := func(radius, turns float64) mgl64.Vec2 {
		return mgl64.Rotate2D(2 * math.Pi * turns).Mul2x1(at(radius, 0))
	}
	crowd, err := (&Options{Threads: 1}).newCrowd()
	if err != nil {
		return 0, err
	}
	var walls []avoid.Wall
	for i := range 2 * sides {
		radius, turns := middle+width*(float64(i%2)-0.5), float64(i/2)/sides
		walls = append(walls, avoid.Wall{ID: uint64(i), From: onGround(round(radius, turns)), To: onGround(round(radius, turns+1.0/sides))})
	}
	if err := crowd.SetWalls(walls); err != nil {
		return 0, err
	}
	agents := make([]avoid.Agent, int(density*2*math.Pi*middle*width))
	for i := range agents {
		lane := [...]float64{-0.63, 0.21, -0.21, 0.63}[i%4]
		agents[i] = avoid.Agent{
			ID: uint64(i), Position: onGround(round(middle+lane, float64(i)/float64(len(agents)))),
			Radius: 0.2, MaxSpeed: 1.1 + 0.04*float32(i*7%13), TimeGap: timeGap,
		}
	}
	motions, sum := make([]avoid.Motion, len(agents)), 0.0
	for step := range warmUp + measured {
		for i := range agents {
			a := &agents[i]
			along := onGround(at(float64(-a.Position[1]), float64(a.Position[0])).Normalize())
			if a.PreferredVelocity = along.Mul(a.MaxSpeed); step >= warmUp {
				sum += float64(a.Velocity.Dot(along))
			}
		}
		if err := crowd.Step(1.0/rate, agents, motions); err != nil {
			return 0, err
		}
		for i, m := range motions {
			agents[i].Position, agents[i].Velocity = m.Position, m.Velocity
		}
	}
	return sum / float64(measured*len(agents)), nil
}
