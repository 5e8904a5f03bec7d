package kernel

import (
	"math"

	"seeway/avoid/internal/plane"
	"seeway/internal/vector"
)

// The velocities that lead into an obstacle form a cone. Its tip is cut off where the impact lies
// beyond the horizon, which leaves a wedge with three sides. The urgency of a velocity is its depth
// in the wedge: the least of three linear functions, which needs no root and no division. Along the
// axis it is 1 / time to impact - 1 / horizon, and it fades to nothing for a grazing hit.

// MaxWedges is the room for one batch's neighbours and walls.
const MaxWedges = Neighbors + NearestWalls

// MaxPattern is the most velocities that one call scores.
const MaxPattern = 8

// Side is a linear function of a velocity, Slope·v + Offset, in 1/s.
type Side struct {
	Slope  Vecs
	Offset Floats
}

// Wedge is one obstacle for each lane. A lane that has none has a Ceiling of 0.
type Wedge struct {
	Front, Left, Right Side
	Ceiling            Floats // The most urgency that it causes.
}

// Sampling scores velocities for a batch.
type Sampling struct {
	Intent     Vecs // Cast cuts it to the top speed.
	PerHorizon Floats
	Steadiness Floats // The cost of leaving the current velocity, where that of leaving the intent is 1.
	Budget     Ints   // How many more velocities the lane scores.
	Scored     Ints   // How many it has.

	Forward Vecs // The top speed, in the direction of the intent.
	Leaning Vecs // The intent times Tuning.Lean.
	Favored Vecs // The cost falls by Favored·v.

	Best                  Vecs
	BestCost, BestUrgency Floats

	Wedges [MaxWedges]Wedge
	trials [MaxPattern]trial // The vector code keeps a pattern's velocities here.
}

type trial struct {
	velocity Vecs
	effort   Floats
}

// Set fills one lane with a side that passes through apex, lowered by drop.
func (s *Side) Set(lane int, slope, apex plane.Vec, drop float32) {
	s.Slope.Set(lane, slope)
	s.Offset[lane] = 0 - (slope.Dot(apex) + drop)
}

func (s *Side) at(lane int, v plane.Vec) float32 {
	return vector.MulAdd(v.Y, s.Slope.Y[lane], vector.MulAdd(v.X, s.Slope.X[lane], s.Offset[lane]))
}

func cast(b *Batch) {
	for lane := range Lanes {
		b.aim(lane)
		for rank := range b.RankCount {
			b.castOne(lane, &b.Neighbors[rank], &b.Wedges[rank])
		}
	}
}

func (b *Batch) aim(lane int) {
	topSpeed := b.TopSpeed[lane]
	speed, perTopSpeed, forward := b.Intent.At(lane).Len(), b.PerTopSpeed[lane], plane.Vec{X: topSpeed}
	if speed > tiny {
		forward = b.Intent.At(lane).Scale(topSpeed / speed)
	}
	if topSpeed < speed {
		b.Intent.Set(lane, forward)
	}
	b.Forward.Set(lane, forward)
	b.Leaning.Set(lane, b.Intent.At(lane).Scale(b.Tuning.Lean))
	b.Favored.Set(lane, b.Intent.At(lane).Scale(perTopSpeed*perTopSpeed*b.Tuning.Right).Right())
	b.Best.Set(lane, plane.Vec{})
	b.BestCost[lane] = math.MaxFloat32
}

func (b *Batch) castOne(lane int, other *Neighbor, wedge *Wedge) {
	distance, radii, weight := other.Distance[lane], float32(other.Radii[lane]*b.Tuning.Berth), other.Weight[lane]
	sine := plane.Min(radii/distance, 1)
	cosine := plane.Sqrt(1 - float32(sine*sine))
	gap := plane.Max(distance-radii, 0) + float32(radii*b.Tuning.Cushion)

	// The relative velocity is v - other + mirror * (v - current), or gain * (v - apex).
	gain := 1 + other.Mirror[lane]
	apex := other.Velocity.At(lane).Add(b.Own.Velocity.At(lane).Scale(other.Mirror[lane])).Scale(1 / gain)

	front := other.Toward.At(lane).Scale(float32(weight*gain) / gap)
	along := front.Scale(b.Tuning.Graze)
	across := along.Scale(cosine / sine)
	wedge.Front.Set(lane, front, apex, float32(weight*b.PerHorizon[lane]))
	wedge.Left.Set(lane, along.Add(across.Right()), apex, 0)
	wedge.Right.Set(lane, along.Sub(across.Right()), apex, 0)
	wedge.Ceiling[lane] = other.Ceiling[lane]
}

func score(b *Batch, center, axis *Vecs, pattern []plane.Vec) {
	for lane := range Lanes {
		points, middle := b.Affordable(lane, pattern), center.At(lane)
		for _, point := range points {
			if v, cost, urgency := b.Try(lane, middle, axis.At(lane), point); cost < b.BestCost[lane] {
				b.Best.Set(lane, v)
				b.BestCost[lane], b.BestUrgency[lane] = cost, urgency
			}
		}
		b.Budget[lane] -= int32(len(points))
		b.Scored[lane] += int32(len(points))
	}
}

// Affordable returns the part of a pattern that a lane's budget covers.
func (b *Batch) Affordable(lane int, pattern []plane.Vec) []plane.Vec {
	return pattern[:min(len(pattern), int(b.Budget[lane]))]
}

// Try scores one point of a pattern for a lane, and changes nothing.
func (b *Batch) Try(lane int, center, axis, point plane.Vec) (v plane.Vec, cost, urgency float32) {
	v = limit(center.Add(axis.Turn(point)), b.TopSpeed[lane])
	urgency = b.urgency(lane, v)
	return v, b.cost(lane, v, urgency), urgency
}

func (b *Batch) urgency(lane int, v plane.Vec) (worst float32) {
	for w := range b.WedgeCount {
		wedge := &b.Wedges[w]
		depth := wedge.Ceiling[lane]
		for _, side := range [...]*Side{&wedge.Front, &wedge.Left, &wedge.Right} {
			if depth <= worst {
				break
			}
			depth = plane.Min(side.at(lane, v), depth)
		}
		worst = plane.Max(depth, worst)
	}
	return worst
}

func (b *Batch) cost(lane int, v plane.Vec, urgency float32) float32 {
	w := &b.Tuning
	straying := v.Sub(b.Intent.At(lane)).Len() + float32(v.Sub(b.Own.Velocity.At(lane)).Len()*b.Steadiness[lane])
	effort := float32(straying*b.PerTopSpeed[lane]) - v.Dot(b.Favored.At(lane))
	return effort + float32(urgency*w.Threat)/(urgency+w.HalfThreat)
}
