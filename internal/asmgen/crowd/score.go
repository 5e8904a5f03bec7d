package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/internal/asmgen/lanes"
)

func (k kernels) aim(b batch) {
	s, topSpeed := b.sampling, b.errands.Field("TopSpeed")
	intent := k.loadVec(vecs(s, "Intent"))
	speed, perTopSpeed := k.length(intent), k.Div(k.Float(1), topSpeed)
	forward := k.selectVec(k.Less(k.Float(tiny), speed), k.scale(intent, k.Div(topSpeed, speed)), vec{topSpeed, k.Float(0)})
	intent = k.selectVec(k.Less(topSpeed, speed), forward, intent)
	favored := k.scale(intent, k.Mul(k.Mul(perTopSpeed, perTopSpeed), k.tuning(b, "Right")))
	k.storeVec(vecs(s, "Intent"), intent)
	k.storeVec(vecs(s, "Forward"), forward)
	k.storeVec(vecs(s, "Favored"), vec{favored.y, k.Xor(favored.x, k.Int(math.MinInt32))})
	k.storeVec(vecs(s, "Best"), vec{k.Float(0), k.Float(0)})
	k.Store(s.Field("PerTopSpeed"), perTopSpeed)
	k.Store(s.Field("BestCost"), k.Float(math.MaxFloat32))
}

func (k kernels) cast() {
	k.eachPart(k.beginBatch("cast", ")"), k.castPart)
	k.Return()
}

func (k kernels) castPart(b batch) {
	k.aim(b)
	s, wedge := b.sampling, b.sampling.Inner("Wedges", "Wedge").Cursor()
	one, zero := k.Float(1), k.Float(0)

	k.eachRank(b, func(other lanes.Struct) {
		distance, radii, weight := other.Field("Distance"), k.Mul(k.tuning(b, "Berth"), other.Field("Radii")), other.Field("Weight")
		sine := k.Min(k.Div(radii, distance), one)
		cosine := k.Sqrt(k.Sub(one, k.Mul(sine, sine)))
		gap := k.Add(k.Max(k.Sub(distance, radii), zero), k.Mul(radii, k.tuning(b, "Cushion")))

		gain := k.Add(one, other.Field("Mirror"))
		apex := k.scale(k.add(vecs(other, "Velocity"), k.scale(vecs(b.own, "Velocity"), other.Field("Mirror"))), k.Div(one, gain))

		setSide := func(name string, slope vec, drop lanes.Value) {
			side := wedge.Inner(name, "Side")
			k.storeVec(vecs(side, "Slope"), slope)
			k.Store(side.Field("Offset"), k.Sub(zero, k.Add(k.dot(slope, apex), drop)))
		}
		front := k.scale(vecs(other, "Toward"), k.Div(k.Mul(weight, gain), gap))
		along := k.scale(front, k.tuning(b, "Graze"))
		across := k.scale(along, k.Div(cosine, sine))
		setSide("Front", front, k.Mul(weight, s.Field("PerHorizon")))
		setSide("Left", vec{k.Add(along.x, across.y), k.Sub(along.y, across.x)}, zero)
		setSide("Right", vec{k.Sub(along.x, across.y), k.Add(along.y, across.x)}, zero)
		k.Store(wedge.Field("Ceiling"), other.Field("Ceiling"))
		wedge.Next()
	})
}

func (k kernels) score() {
	k.eachPart(k.beginBatch("score", ", pattern [][2]float32)"), k.scorePart)
	k.Return()
}

// scorePart makes three passes over the pattern, so that each has short chains of operations that the
// processor can overlap.
func (k kernels) scorePart(b batch) {
	s := b.sampling
	k.jumpIfNone(k.LessInt(k.Int(0), s.Field("Budget")), "next_part")

	point := build.Load(build.Param("pattern").Base(), build.GP64())
	k.eachTrial(b, "place", func(trial lanes.Struct) {
		v := k.add(vecs(s, "Center"), k.turn(vecs(s, "Axis"), k.splatVec(operand.Mem{Base: point})))
		k.storeVec(vecs(trial, "velocity"), k.limit(v, b.errands.Field("TopSpeed")))
		k.Store(trial.Field("urgency"), k.Float(0))
		build.ADDQ(operand.U8(8), point)
	})
	k.threaten(b)

	best, bestCost := k.loadVec(vecs(s, "Best")), k.Load(s.Field("BestCost"))
	bestUrgency, budget := k.Load(s.Field("BestUrgency")), k.Load(s.Field("Budget"))
	k.eachTrial(b, "choose", func(trial lanes.Struct) {
		v, urgency := k.loadVec(vecs(trial, "velocity")), k.Load(trial.Field("urgency"))
		cost := k.cost(b, v, urgency)
		wins := k.Both(k.Less(cost, bestCost), k.LessInt(k.Int(0), budget))
		k.storeVec(best, k.selectVec(wins, v, best))
		k.Store(bestCost, k.Select(wins, cost, bestCost))
		k.Store(bestUrgency, k.Select(wins, urgency, bestUrgency))
		k.Store(budget, k.SubInt(budget, k.Int(1)))
	})
	k.storeVec(vecs(s, "Best"), best)
	k.Store(s.Field("BestCost"), bestCost)
	k.Store(s.Field("BestUrgency"), bestUrgency)
	budget = k.MaxInt(budget, k.Int(0))
	k.Store(s.Field("Scored"), k.AddInt(k.SubInt(s.Field("Budget"), budget), s.Field("Scored")))
	k.Store(s.Field("Budget"), budget)
}

func (kernels) eachTrial(b batch, label string, body func(trial lanes.Struct)) {
	trial := b.sampling.Inner("trials", "trial").Cursor()
	lanes.Repeat(label, build.Load(build.Param("pattern").Len(), build.GP64()), func() {
		body(trial)
		trial.Next()
	})
}

// threaten finds the urgency of each trial. Wedge by wedge, the sides stay in registers.
func (k kernels) threaten(b batch) {
	wedge, count := b.sampling.Inner("Wedges", "Wedge").Cursor(), build.GP64()
	build.MOVQ(b.shared.Field("WedgeCount"), count)
	lanes.Repeat("wedge", count, func() {
		side := func(name string) func(v vec) lanes.Value {
			side := wedge.Inner(name, "Side")
			slope, offset := k.loadVec(vecs(side, "Slope")), k.Load(side.Field("Offset"))
			return func(v vec) lanes.Value { return k.Add(k.dot(v, slope), offset) }
		}
		left, right, front, ceiling := side("Left"), side("Right"), side("Front"), k.Load(wedge.Field("Ceiling"))
		k.eachTrial(b, "threaten", func(trial lanes.Struct) {
			v := k.loadVec(vecs(trial, "velocity"))
			// Floats order as their bits do, but for two below zero, which count for nothing here.
			// Integers are compared on other ports than those that multiply.
			depth := k.MinInt(k.MinInt(left(v), right(v)), k.MinInt(front(v), ceiling))
			k.Store(trial.Field("urgency"), k.MaxInt(depth, trial.Field("urgency")))
		})
		wedge.Next()
	})
}

func (k kernels) cost(b batch, v vec, urgency lanes.Value) lanes.Value {
	s, from := b.sampling, func(other vec, weight string) lanes.Value {
		return k.Mul(k.length(k.sub(v, other)), k.tuning(b, weight))
	}
	straying := k.Add(from(vecs(s, "Intent"), "Intent"), from(vecs(b.own, "Velocity"), "Current"))
	effort := k.Sub(k.Mul(straying, s.Field("PerTopSpeed")), k.dot(v, vecs(s, "Favored")))
	return k.Add(effort, k.Div(k.Mul(urgency, k.tuning(b, "Threat")), k.Add(urgency, k.tuning(b, "HalfThreat"))))
}
