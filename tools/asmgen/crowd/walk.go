package main

const leastLag = 0x1p-20

func (k kernels) walk() {
	k.eachPart(k.beginBatch("walk", ")"), k.walkPart)
	k.Return()
}

func (k kernels) walkPart(b batch) {
	e, s, company := b.errands, b.sampling, b.company
	zero, one, dt := k.Float(0), k.Float(1), k.Splat(b.shared.Field("Dt"))

	progress := k.Div(k.dot(vecs(b.own, "Velocity"), vecs(b.own, "Heading")), k.Max(e.Field("Pace"), k.Float(tiny)))
	change := k.Sub(k.Sub(one, k.Min(k.Max(progress, zero), one)), e.Field("LastLag"))
	lag := k.Add(e.Field("LastLag"), k.Mul(change, k.Min(k.Mul(dt, k.tuning(b, "PerLag")), one)))
	lag = k.Select(k.Less(lag, k.Float(leastLag)), zero, lag)
	perArrival := k.Min(k.Div(e.Field("Pace"), e.Field("GoalDistance")), k.tuning(b, "MaxPerArrival"))
	perArrival = k.Keep(k.Less(zero, e.Field("GoalDistance")), perArrival)
	k.Store(b.progress.Field("Lag"), lag)
	k.Store(b.progress.Field("PerArrival"), perArrival)

	wallGap := b.surroundings.Field("WallGap")
	roomy := k.Both(k.Less(e.Field("TopSpeed"), k.Mul(k.tuning(b, "PerWallHorizon"), wallGap)), k.Less(k.Mul(k.tuning(b, "Room"), b.own.Field("Radius")), wallGap))
	turn := k.Keep(k.Both(k.LessInt(zero, company.Field("Oncoming")), roomy), k.Mul(k.Max(k.Sub(lag, k.tuning(b, "EasyLag")), zero), k.tuning(b, "KeepRight")))
	bearing := k.scale(vec{one, k.Sub(zero, turn)}, k.Div(one, k.Sqrt(k.Add(one, k.Mul(turn, turn)))))
	k.storeVec(vecs(s, "Intent"), k.turn(vecs(e, "Preferred"), bearing))
	k.Store(s.Field("PerHorizon"), k.Max(perArrival, e.Field("LeastPerHorizon")))
	k.Store(s.Field("Steadiness"), k.tuning(b, "Current"))
	k.Store(s.Field("Budget"), e.Field("MaxSamples"))
	k.Store(s.Field("Scored"), zero)

	easing := k.Div(dt, k.Add(dt, k.tuning(b, "EasingSeconds")))
	k.Store(b.moves.Field("MaxChange"), k.Mul(e.Field("MaxAcceleration"), dt))
	k.Store(b.moves.Field("Easing"), k.Select(k.Unless(roomy, k.LessInt(zero, company.Field("Present"))), one, easing))
	k.collect(b, "Unusual", k.Either(k.Either(k.LessInt(zero, company.Field("Special")), k.Less(e.Field("UsualLag"), lag)), k.Less(wallGap, zero)))
}
