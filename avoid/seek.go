package avoid

import (
	"math"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/steer"
)

// An agent near its goal aims to cover what is left in this many seconds. Less makes it stop more abruptly.
const arrivalTime = 0.5

// seek gives a body the preferred velocity that takes its agent straight to its goal, in steps of dt.
func (g *ground) seek(b *steer.Body, a *Agent, dt float32) {
	x := (float64(a.Goal[0]) - float64(a.Position[0])) * float64(g.scale)
	y := (float64(a.Goal[g.across]) - float64(a.Position[g.across])) * float64(g.scaleY)
	distance := math.Sqrt(float64(x*x) + float64(y*y))
	left := distance - float64(a.GoalRadius)*float64(g.scale)
	if b.Preferred, b.GoalDistance = (plane.Vec{}), 0; left > 0 {
		pace := min(left/float64(max(arrivalTime, dt)), float64(b.MaxSpeed), fastest) / distance
		b.Preferred, b.GoalDistance = plane.Vec{X: float32(x * pace), Y: float32(y * pace)}, float32(min(left, farthest))
	}
}
