package kernel

import "seeway/avoid/internal/plane"

// The velocities that lead into an obstacle form a cone. Its tip is cut off where the impact lies
// beyond the horizon, which leaves a wedge with three sides. The urgency of a velocity is its depth
// in the wedge: the least of three linear functions, which needs no root and no division. Along the
// axis it is 1 / time to impact - 1 / horizon, and it fades to nothing for a grazing hit.

// MaxWedges is the room for one batch's neighbours and walls.
const MaxWedges = 2 * Neighbors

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

// Neighbor is another agent for each lane.
type Neighbor struct {
	Offset   Vecs // From the lane's agent; never zero.
	Velocity Vecs
	Radii    Floats // Of both, summed.
	Mirror   Floats // How much of the lane's change of velocity it is expected to return, from 0 to 1.
	Weight   Floats // On the urgency.
}

// Weights set the cost of a velocity. Speeds are over the agent's top speed.
type Weights struct {
	Intent, Current float32 // On the distances from these two velocities.
	Threat          float32 // On urgency / (urgency + HalfThreat), for the most urgent wedge.
	HalfThreat      float32 // In 1/s.
	Cushion         float32 // Added to a gap, in summed radii, so that urgency stays finite.
	Graze           float32 // How steeply urgency rises from the edge of a cone.
}

// Sampling scores velocities for a batch.
type Sampling struct {
	Intent, Current       Vecs
	Favored               Vecs // The cost falls by Favored·v.
	TopSpeed, PerTopSpeed Floats
	PerHorizon            Floats

	// A pattern's point p stands for the velocity Center + Axis.Turn(p), within TopSpeed.
	Center, Axis Vecs
	Budget       Ints // How many more velocities the lane scores. It counts down past 0.

	Best                  Vecs
	BestCost, BestUrgency Floats

	Neighbors  [Neighbors]Neighbor
	Wedges     [MaxWedges]Wedge
	WedgeCount int
	Weights    Weights

	trials [MaxPattern]trial //nolint:unused // The vector code keeps a pattern's velocities here.
}

type trial struct { //nolint:unused // As above.
	velocity Vecs
	urgency  Floats
}

// Set fills one lane with a side that passes through apex, lowered by drop.
func (s *Side) Set(lane int, slope, apex plane.Vec, drop float32) {
	s.Slope.Set(lane, slope)
	s.Offset[lane] = 0 - (slope.Dot(apex) + drop)
}

func (s *Side) at(lane int, v plane.Vec) float32 { return s.Slope.At(lane).Dot(v) + s.Offset[lane] }

func cast(s *Sampling, count int) {
	for n := range count {
		other, wedge := &s.Neighbors[n], &s.Wedges[n]
		for lane := range Lanes {
			offset, radii, weight := other.Offset.At(lane), other.Radii[lane], other.Weight[lane]
			distance := offset.Len()
			perDistance := 1 / distance
			toward := offset.Scale(perDistance)
			sine := plane.Min(float32(radii*perDistance), 1)
			cosine := plane.Sqrt(1 - float32(sine*sine))
			gap := plane.Max(distance-radii, 0) + float32(radii*s.Weights.Cushion)

			// The relative velocity is v - other + mirror * (v - current), or gain * (v - apex).
			gain := 1 + other.Mirror[lane]
			apex := other.Velocity.At(lane).Add(s.Current.At(lane).Scale(other.Mirror[lane])).Scale(1 / gain)

			front := toward.Scale(float32(weight*gain) / gap)
			along := front.Scale(s.Weights.Graze)
			across := along.Scale(cosine / sine)
			wedge.Front.Set(lane, front, apex, float32(weight*s.PerHorizon[lane]))
			wedge.Left.Set(lane, along.Add(across.Right()), apex, 0)
			wedge.Right.Set(lane, along.Sub(across.Right()), apex, 0)
		}
	}
}

func score(s *Sampling, pattern []plane.Vec) {
	for lane := range Lanes {
		for _, point := range s.Affordable(lane, pattern) {
			if v, cost, urgency := s.Try(lane, point); cost < s.BestCost[lane] {
				s.Best.Set(lane, v)
				s.BestCost[lane], s.BestUrgency[lane] = cost, urgency
			}
		}
		s.Budget[lane] -= int32(len(pattern))
	}
}

// Affordable returns the part of a pattern that a lane's budget covers.
func (s *Sampling) Affordable(lane int, pattern []plane.Vec) []plane.Vec {
	return pattern[:min(len(pattern), max(int(s.Budget[lane]), 0))]
}

// Try scores one point of a pattern for a lane, and changes nothing.
func (s *Sampling) Try(lane int, point plane.Vec) (v plane.Vec, cost, urgency float32) {
	v = s.Center.At(lane).Add(s.Axis.At(lane).Turn(point))
	v = v.Scale(plane.Min(s.TopSpeed[lane]/v.Len(), 1))
	urgency = s.urgency(lane, v)
	return v, s.cost(lane, v, urgency), urgency
}

func (s *Sampling) urgency(lane int, v plane.Vec) (worst float32) {
	for w := range s.WedgeCount {
		wedge := &s.Wedges[w]
		if wedge.Ceiling[lane] == 0 {
			continue
		}
		depth := plane.Min(plane.Min(wedge.Left.at(lane, v), wedge.Right.at(lane, v)), wedge.Front.at(lane, v))
		worst = plane.Max(plane.Min(depth, wedge.Ceiling[lane]), worst)
	}
	return worst
}

func (s *Sampling) cost(lane int, v plane.Vec, urgency float32) float32 {
	w := &s.Weights
	straying := float32(v.Sub(s.Intent.At(lane)).Len()*w.Intent) + float32(v.Sub(s.Current.At(lane)).Len()*w.Current)
	effort := float32(straying*s.PerTopSpeed[lane]) - v.Dot(s.Favored.At(lane))
	return effort + float32(urgency*w.Threat)/(urgency+w.HalfThreat)
}
