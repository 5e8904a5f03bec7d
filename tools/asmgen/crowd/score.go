package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

func (k kernels) aim(b batch) {
	s, topSpeed := b.sampling, b.errands.Field("TopSpeed")
	intent := k.loadVec(vecs(s, "Intent"))
	speed, perTopSpeed := k.length(intent), b.errands.Field("PerTopSpeed")
	forward := k.selectVec(k.Less(k.Float(tiny), speed), k.scale(intent, k.Div(topSpeed, speed)), vec{topSpeed, k.Float(0)})
	intent = k.selectVec(k.Less(topSpeed, speed), forward, intent)
	favored := k.scale(intent, k.Mul(k.Mul(perTopSpeed, perTopSpeed), k.tuning(b, "Right")))
	k.storeVec(vecs(s, "Intent"), intent)
	k.storeVec(vecs(s, "Forward"), forward)
	k.storeVec(vecs(s, "Leaning"), k.scale(intent, k.tuning(b, "Lean")))
	k.storeVec(vecs(s, "Favored"), k.right(favored))
	k.storeVec(vecs(s, "Best"), vec{k.Float(0), k.Float(0)})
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

		front := k.scale(vecs(other, "Toward"), k.Div(k.Mul(weight, gain), gap))
		along := k.scale(front, k.tuning(b, "Graze"))
		across := k.scale(along, k.Div(cosine, sine))
		k.setSide(wedge, "Front", front, apex, k.Mul(weight, s.Field("PerHorizon")))
		k.setSide(wedge, "Left", vec{k.Add(along.x, across.y), k.Sub(along.y, across.x)}, apex, zero)
		k.setSide(wedge, "Right", vec{k.Sub(along.x, across.y), k.Add(along.y, across.x)}, apex, zero)
		k.Store(wedge.Field("Ceiling"), other.Field("Ceiling"))
		wedge.Next()
	})
}

func (k kernels) setSide(wedge lanes.Struct, name string, slope, apex vec, drop lanes.Value) {
	side := wedge.Inner(name, "Side")
	k.storeVec(vecs(side, "Slope"), slope)
	k.Store(side.Field("Offset"), k.Sub(k.Float(0), k.Add(k.dot(slope, apex), drop)))
}

func (k kernels) score() {
	k.eachPart(k.beginBatch("score", ", center, axis *struct{}, pattern [][2]float32)"), k.scorePart)
	k.Return()
}

// scorePart places all of a pattern's velocities, and then scores those that could win, a few at a time in the registers.
func (k kernels) scorePart(b batch) {
	s := b.sampling
	k.jumpIfNone(k.LessInt(k.Int(0), s.Field("Budget")), "next_part")
	left, trial := k.place(b), s.Inner("trials", "trial").Cursor()
	for size := k.Width() / 4; size > 0; size /= 2 {
		group := fmt.Sprint("group", size)
		build.Label(group)
		build.CMPQ(left, operand.U8(size))
		build.JL(operand.LabelRef(group + "_done"))
		k.scoreGroup(b, trial, size)
		build.SUBQ(operand.U8(size), left)
		build.JMP(operand.LabelRef(group))
		build.Label(group + "_done")
	}
}

// place returns how many trials it has kept. A cost is at least its effort, so it drops a velocity whose effort
// alone loses in every lane. Past a lane's budget, an effort is infinite.
func (k kernels) place(b batch) (kept reg.GPVirtual) {
	s, point := b.sampling, build.Load(build.Param("pattern").Base(), build.GP64())
	center, axis, topSpeed := k.loadVec(b.vecsParameter("center")), k.loadVec(b.vecsParameter("axis")), k.Load(b.errands.Field("TopSpeed"))
	trial, budget := s.Inner("trials", "trial").Cursor(), k.Load(s.Field("Budget"))
	lanes.Repeat("place", build.Load(build.Param("pattern").Len(), build.GP64()), func() {
		v := k.add(k.turn(axis, k.splatVec(operand.Mem{Base: point})), center)
		k.storeVec(vecs(trial, "velocity"), k.limit(v, topSpeed))
		build.ADDQ(operand.U8(8), point)
		trial.Next()
	})
	trial, kept = s.Inner("trials", "trial").Cursor(), build.GP64()
	to := trial.Cursor()
	build.XORL(kept.As32(), kept.As32())
	lanes.Repeat("weigh", build.Load(build.Param("pattern").Len(), build.GP64()), func() {
		v := k.loadVec(vecs(trial, "velocity"))
		effort := k.Select(k.LessInt(k.Int(0), budget), k.effort(b, v), k.Float(float32(math.Inf(1))))
		k.Store(budget, k.SubInt(budget, k.Int(1)))
		k.storeVec(vecs(to, "velocity"), v)
		k.Store(to.Field("effort"), effort)
		hopeful, next := k.Bits(k.Less(effort, s.Field("BestCost"))), build.GP64()
		build.LEAQ(to.Field("_size"), next)
		build.NEGL(hopeful) // Sets the carry if any lane is.
		build.CMOVQCS(next, to.At.Base)
		build.ADCL(operand.U8(0), kept.As32())
		trial.Next()
	})
	budget = k.MaxInt(budget, k.Int(0))
	k.Store(s.Field("Scored"), k.AddInt(k.SubInt(s.Field("Budget"), budget), s.Field("Scored")))
	k.Store(s.Field("Budget"), budget)
	return kept
}

// scoreGroup moves trial on.
func (k kernels) scoreGroup(b batch, trial lanes.Struct, size int) {
	s, first := b.sampling, trial.Cursor()
	velocities := make([]vec, size)
	for i := range velocities {
		velocities[i] = k.loadVec(vecs(trial, "velocity"))
		trial.Next()
	}
	urgencies := k.threaten(b, velocities)

	best, bestCost, bestUrgency := k.loadVec(vecs(s, "Best")), k.Load(s.Field("BestCost")), k.Load(s.Field("BestUrgency"))
	for i, urgency := range urgencies {
		cost := k.Add(k.Div(k.Mul(urgency, k.tuning(b, "Threat")), k.Add(urgency, k.tuning(b, "HalfThreat"))), first.Field("effort"))
		wins := k.Less(cost, bestCost)
		best, bestCost, bestUrgency = k.selectVec(wins, velocities[i], best), k.Select(wins, cost, bestCost), k.Select(wins, urgency, bestUrgency)
		first.Next()
	}
	k.storeVec(vecs(s, "Best"), best)
	k.Store(s.Field("BestCost"), bestCost)
	k.Store(s.Field("BestUrgency"), bestUrgency)
}

// threaten returns the urgency of each velocity.
func (k kernels) threaten(b batch, velocities []vec) (urgencies []lanes.Value) {
	for range velocities {
		urgencies = append(urgencies, k.Load(k.Float(0)))
	}
	wedge, count := b.sampling.Inner("Wedges", "Wedge").Cursor(), build.GP64()
	build.MOVQ(b.shared.Field("WedgeCount"), count)
	lanes.Repeat(fmt.Sprint("wedge", len(velocities)), count, func() {
		// Floats order as their bits do, but for two below zero, which count for nothing here.
		// Integers are compared on other ports than those that multiply.
		depths := slices.Repeat([]lanes.Value{k.Hold(wedge.Field("Ceiling"))}, len(velocities))
		for _, name := range []string{"Left", "Right", "Front"} {
			side := wedge.Inner(name, "Side")
			slope, offset := k.loadVec(vecs(side, "Slope")), k.Load(side.Field("Offset"))
			for i, v := range velocities {
				depths[i] = k.MinInt(k.MulAdd(v.y, slope.y, k.MulAdd(v.x, slope.x, offset)), depths[i])
			}
		}
		for i, urgency := range urgencies {
			k.Store(urgency, k.MaxInt(depths[i], urgency))
		}
		wedge.Next()
	})
	return urgencies
}

func (k kernels) effort(b batch, v vec) lanes.Value {
	s := b.sampling
	straying := k.Add(k.length(k.sub(v, vecs(s, "Intent"))), k.Mul(k.length(k.sub(v, vecs(b.own, "Velocity"))), s.Field("Steadiness")))
	return k.Sub(k.Mul(straying, b.errands.Field("PerTopSpeed")), k.dot(v, vecs(s, "Favored")))
}
