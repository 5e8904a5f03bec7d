package main

import "seeway/tools/asmgen/lanes"

func (k kernels) move() {
	k.eachPart(k.beginBatch("move", ")"), k.movePart)
	k.Return()
}

func (k kernels) movePart(b batch) {
	m, best, current, topSpeed := b.moves, vecs(b.sampling, "Best"), vecs(b.own, "Velocity"), b.errands.Field("TopSpeed")
	change := k.sub(best, current)
	size := k.Max(k.length(change), k.Float(tiny))
	most := k.Min(k.Mul(k.Max(k.Mul(topSpeed, k.tuning(b, "LeastEasing")), size), m.Field("Easing")), m.Field("MaxChange"))
	next := k.selectVec(k.Less(most, size), k.limit(k.add(current, k.scale(change, k.Div(most, size))), topSpeed), best)
	travel := k.Mul(k.length(next), k.Splat(b.shared.Field("Dt")))
	k.storeVec(vecs(m, "Next"), next)
	k.Store(m.Field("Travel"), travel)

	reach, contacts, bit := k.Add(travel, travel), k.Load(k.Int(0)), k.Load(k.Int(1))
	perStep := k.Div(k.Float(1), k.Splat(b.shared.Field("Dt")))
	k.eachRank(b, func(n lanes.Struct) {
		gap := k.Sub(n.Field("Distance"), n.Field("Radii"))
		limit, slack := k.limits(b, gap, n.Field("Radii"), travel, perStep)
		k.Store(n.Field("Limit"), limit)
		k.Store(n.Field("Slack"), slack)
		k.Store(contacts, k.Or(contacts, k.Keep(k.Less(gap, reach), bit)))
		k.Store(bit, k.AddInt(bit, bit))
	})
	contacts = k.And(contacts, b.company.Field("Present"))
	k.Store(m.Field("Contacts"), contacts)
	k.collect(b, "Touching", k.LessInt(k.Int(0), contacts))
	k.collect(b, "Walled", k.Less(b.surroundings.Field("WallGap"), travel))
	k.collect(b, "Outnumbered", k.Less(b.company.Field("Unlisted"), reach))
}
