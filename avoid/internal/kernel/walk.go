package kernel

import "seeway/avoid/internal/plane"

// Most agents simply walk on among their peers. Walk does all that there is to do for those before
// sampling, and leaves the unusual ones to the caller's rules.

// Errands is what each lane's agent is about. The others need none of it.
type Errands struct {
	Preferred             Vecs
	Pace                  Floats // The length of Preferred.
	TopSpeed, PerTopSpeed Floats
	MaxAcceleration       Floats
	LeastPerHorizon       Floats // One over the seconds that it looks ahead, far from its goal.
	GoalDistance          Floats // Or 0.
	LastLag               Floats
	UsualLag              Floats // A greater lag makes it unusual.
	MaxSamples            Ints
}

// Progress is what Walk finds out about every lane.
type Progress struct {
	Lag        Floats // The share of its pace that it has lately missed.
	PerArrival Floats // One over the seconds to the goal, or 0. What lies beyond it will never be reached.
}

// leastLag is where a lag's decay ends, short of denormal numbers, which are slow.
const leastLag = 0x1p-20

func walk(b *Batch) {
	t := &b.Tuning
	b.Unusual = 0
	for lane := range Lanes {
		progress := b.Own.Velocity.At(lane).Dot(b.Own.Heading.At(lane)) / plane.Max(b.Pace[lane], tiny)
		change := 1 - plane.Clamp(progress, 0, 1) - b.LastLag[lane]
		lag := b.LastLag[lane] + float32(change*plane.Min(b.Dt*t.PerLag, 1))
		if lag < leastLag {
			lag = 0
		}
		b.Lag[lane], b.PerArrival[lane] = lag, 0
		if b.GoalDistance[lane] > 0 {
			b.PerArrival[lane] = plane.Min(b.Pace[lane]/b.GoalDistance[lane], t.MaxPerArrival)
		}

		var turn float32
		// Among walls, a turn would lead it off its path.
		roomy := b.TopSpeed[lane] < float32(b.WallGap[lane]*t.PerWallHorizon) && float32(t.Room*b.Own.Radius[lane]) < b.WallGap[lane]
		if b.Oncoming[lane] != 0 && roomy {
			turn = float32(plane.Max(lag-t.EasyLag, 0) * t.KeepRight)
		}
		b.Intent.Set(lane, b.Preferred.At(lane).Turn(plane.Vec{X: 1, Y: 0 - turn}.Scale(1/plane.Sqrt(1+float32(turn*turn)))))
		b.PerHorizon[lane] = plane.Max(b.PerArrival[lane], b.LeastPerHorizon[lane])
		b.Steadiness[lane] = t.Current
		b.Budget[lane], b.Scored[lane] = b.MaxSamples[lane], 0

		// Easing hides the jumps between samples. With nothing near there are none.
		b.MaxChange[lane], b.Easing[lane] = b.MaxAcceleration[lane]*b.Dt, 1
		if b.Present[lane] != 0 || !roomy {
			b.Easing[lane] = b.Dt / (b.Dt + t.EasingSeconds)
		}
		if b.Special[lane] != 0 || b.UsualLag[lane] < lag || b.WallGap[lane] < 0 {
			b.Unusual |= 1 << lane
		}
	}
}
