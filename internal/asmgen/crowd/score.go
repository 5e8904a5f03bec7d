package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/internal/asmgen/lanes"
)

func (k kernels) weight(s lanes.Struct, name string) lanes.Value {
	return k.Splat(s.Inner("Weights", "Weights").Field(name))
}

func (k kernels) cast() {
	k.begin("cast", "func(s *struct{}, count int)")
	s := lanes.Pointer("s", "Sampling")
	other, wedge := s.Inner("Neighbors", "Neighbor").Cursor(), s.Inner("Wedges", "Wedge").Cursor()
	one, zero := k.Float(1), k.Float(0)

	lanes.Repeat("neighbor", build.Load(build.Param("count"), build.GP64()), func() {
		offset, radii, weight := k.loadVec(vecs(other, "Offset")), other.Field("Radii"), other.Field("Weight")
		distance := k.length(offset)
		perDistance := k.Div(one, distance)
		toward := k.scale(offset, perDistance)
		sine := k.Min(k.Mul(radii, perDistance), one)
		cosine := k.Sqrt(k.Sub(one, k.Mul(sine, sine)))
		gap := k.Add(k.Max(k.Sub(distance, radii), zero), k.Mul(radii, k.weight(s, "Cushion")))

		gain := k.Add(one, other.Field("Mirror"))
		apex := k.scale(k.add(vecs(other, "Velocity"), k.scale(vecs(s, "Current"), other.Field("Mirror"))), k.Div(one, gain))

		setSide := func(name string, slope vec, drop lanes.Value) {
			side := wedge.Inner(name, "Side")
			k.storeVec(vecs(side, "Slope"), slope)
			k.Store(side.Field("Offset"), k.Sub(zero, k.Add(k.dot(slope, apex), drop)))
		}
		front := k.scale(toward, k.Div(k.Mul(weight, gain), gap))
		along := k.scale(front, k.weight(s, "Graze"))
		across := k.scale(along, k.Div(cosine, sine))
		setSide("Front", front, k.Mul(weight, s.Field("PerHorizon")))
		setSide("Left", vec{k.Add(along.x, across.y), k.Sub(along.y, across.x)}, zero)
		setSide("Right", vec{k.Sub(along.x, across.y), k.Add(along.y, across.x)}, zero)
		other.Next()
		wedge.Next()
	})
	k.Return()
}

// score makes three passes over the pattern, so that each has short chains of operations that the
// processor can overlap.
func (k kernels) score() {
	k.begin("score", "func(s *struct{}, pattern [][2]float32)")
	s := lanes.Pointer("s", "Sampling")
	eachTrial := func(label string, body func(trial lanes.Struct)) {
		trial := s.Inner("trials", "trial").Cursor()
		lanes.Repeat(label, build.Load(build.Param("pattern").Len(), build.GP64()), func() {
			body(trial)
			trial.Next()
		})
	}

	point := build.Load(build.Param("pattern").Base(), build.GP64())
	eachTrial("place", func(trial lanes.Struct) {
		v := k.add(vecs(s, "Center"), k.turn(vecs(s, "Axis"), k.splatVec(operand.Mem{Base: point})))
		k.storeVec(vecs(trial, "velocity"), k.scale(v, k.Min(k.Div(s.Field("TopSpeed"), k.length(v)), k.Float(1))))
		build.ADDQ(operand.U8(8), point)
	})
	eachTrial("threaten", func(trial lanes.Struct) {
		k.Store(trial.Field("urgency"), k.urgency(s, k.loadVec(vecs(trial, "velocity"))))
	})

	best, bestCost := k.loadVec(vecs(s, "Best")), k.Load(s.Field("BestCost"))
	bestUrgency, budget := k.Load(s.Field("BestUrgency")), k.Load(s.Field("Budget"))
	eachTrial("choose", func(trial lanes.Struct) {
		v, urgency := k.loadVec(vecs(trial, "velocity")), k.Load(trial.Field("urgency"))
		cost := k.cost(s, v, urgency)
		wins := k.Both(k.Less(cost, bestCost), k.LessInt(k.Int(0), budget))
		k.storeVec(best, vec{k.Select(wins, v.x, best.x), k.Select(wins, v.y, best.y)})
		k.Store(bestCost, k.Select(wins, cost, bestCost))
		k.Store(bestUrgency, k.Select(wins, urgency, bestUrgency))
		k.Store(budget, k.SubInt(budget, k.Int(1)))
	})
	k.storeVec(vecs(s, "Best"), best)
	k.Store(s.Field("BestCost"), bestCost)
	k.Store(s.Field("BestUrgency"), bestUrgency)
	k.Store(s.Field("Budget"), budget)
	k.Return()
}

func (k kernels) urgency(s lanes.Struct, v vec) lanes.Value {
	worst, wedge, count := k.Load(k.Float(0)), s.Inner("Wedges", "Wedge").Cursor(), build.GP64()
	at := func(name string) lanes.Value {
		side := wedge.Inner(name, "Side")
		return k.Add(k.dot(v, vecs(side, "Slope")), side.Field("Offset"))
	}
	build.MOVQ(s.Field("WedgeCount"), count)
	lanes.Repeat("wedge", count, func() {
		depth := k.Min(k.Min(at("Left"), at("Right")), at("Front"))
		k.Store(worst, k.Max(k.Min(depth, wedge.Field("Ceiling")), worst))
		wedge.Next()
	})
	return worst
}

func (k kernels) cost(s lanes.Struct, v vec, urgency lanes.Value) lanes.Value {
	from := func(name string) lanes.Value { return k.Mul(k.length(k.sub(v, vecs(s, name))), k.weight(s, name)) }
	straying := k.Add(from("Intent"), from("Current"))
	effort := k.Sub(k.Mul(straying, s.Field("PerTopSpeed")), k.dot(v, vecs(s, "Favored")))
	return k.Add(effort, k.Div(k.Mul(urgency, k.weight(s, "Threat")), k.Add(urgency, k.weight(s, "HalfThreat"))))
}
