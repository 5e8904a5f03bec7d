package avoid

import (
	"math"
	"testing"

	"seeway/avoid/internal/steer"
)

func TestARowThatPassesTheQuickCheckIsValidAndNeedsNoTaming(t *testing.T) {
	numbers := []float32{float32(math.NaN()), 0, 1e-45, 1, 4e5, 1.1e6, 1e9, 1e13, 1e25, math.MaxFloat32, float32(math.Inf(1))}
	for _, unitsPerMeter := range []float32{1e-6, 1, 1e6} {
		g, passed := newGround(0, unitsPerMeter), 0
		var a Agent
		fields := []*float32{&a.Radius, &a.Height, &a.MaxSpeed, &a.MaxAcceleration, &a.GoalDistance, &a.Priority}
		for axis := range 3 {
			fields = append(fields, &a.Position[axis], &a.Velocity[axis], &a.PreferredVelocity[axis])
		}
		for _, field := range fields {
			for i := range 2 * len(numbers) {
				a = Agent{Radius: 0.3 * unitsPerMeter}
				if *field = numbers[i/2] * float32(1-i%2*2); !a.ordinary(g.ordinarySquare()) {
					continue
				}
				var body steer.Body
				g.describe(&body, &a)
				tamed := body
				if tame(&tamed); !a.valid() || tamed != body {
					t.Errorf("%+v passes at %g units to the metre", a, unitsPerMeter)
				}
				passed++
			}
		}
		if passed < 3*len(fields) {
			t.Errorf("only %d rows pass at %g units to the metre", passed, unitsPerMeter)
		}
	}
}
