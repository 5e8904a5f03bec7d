package kernel

import "seeway/avoid/internal/plane"

// Most agents simply walk on among their peers. Walk does all that there is to do for those before
// sampling, and leaves the unusual ones to the caller's rules.

// Errands is what each lane's agent is about. The others need none of it.
type Errands struct {
	Preferred                 Vecs
	Pace                      Floats // The length of Preferred.
	TopSpeed, MaxAcceleration Floats
	GoalDistance              Floats // Or 0.
	PeerRank                  Floats // The Rank of its peers, or NaN.
	LastLag                   Floats
	UsualLag                  Floats // A greater lag makes it unusual.
	MaxSamples                Ints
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
		if b.PeersAhead[lane] != 0 {
			turn = t.Turn(lag)
		}
		b.Intent.Set(lane, BearRight(b.Preferred.At(lane), turn).Add(b.Push.At(lane)))
		b.PerHorizon[lane] = plane.Max(b.PerArrival[lane], t.PerHorizon)
		b.Budget[lane], b.Scored[lane] = b.MaxSamples[lane], 0

		// Easing hides the jumps between samples. With nothing near there are none.
		b.MaxChange[lane], b.Easing[lane] = b.MaxAcceleration[lane]*b.Dt, 1
		if b.Present[lane] != 0 {
			b.Easing[lane] = b.UsualEasing()
		}
		if b.Odd[lane] != 0 || b.UsualLag[lane] < lag {
			b.Unusual |= 1 << lane
		}
	}
}

// UsualEasing is the share of the way to the best velocity that an agent in company goes in this step.
func (b *Batch) UsualEasing() float32 { return b.Dt / (b.Dt + b.Tuning.EasingSeconds) }

// Turn is the tangent of the angle by which a walker bears right of those who hold it up.
func (t *Tuning) Turn(lag float32) float32 {
	return float32(plane.Max(lag-t.KeepRightFrom, 0) * t.KeepRight)
}

// BearRight turns a velocity by the angle that has the given tangent.
func BearRight(v plane.Vec, turn float32) plane.Vec {
	return v.Turn(plane.Vec{X: 1, Y: 0 - turn}.Scale(1 / plane.Sqrt(1+float32(turn*turn))))
}
