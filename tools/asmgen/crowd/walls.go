package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/tools/asmgen/lanes"
)

func (b batch) wallKeys(rank int) operand.Mem {
	return b.surroundings.Field("wallKeys").Offset(rank * rowBytes)
}

// spareVec is room for a vec, for want of registers.
func (b batch) spareVec(row int) vec { return vec{b.spare(row), b.spare(row + 1)} }

func (k kernels) sight(b batch, ends [4]lanes.Value) (from, to, nearest vec) {
	from, to = k.sub(vec{ends[0], ends[1]}, vecs(b.own, "Position")), k.sub(vec{ends[2], ends[3]}, vecs(b.own, "Position"))
	along := k.sub(to, from)
	share := k.Div(k.Sub(k.Float(0), k.dot(from, along)), k.Max(k.dot(along, along), k.Float(tiny)))
	return from, to, k.add(from, k.scale(along, k.Min(k.Max(share, k.Float(0)), k.Float(1))))
}

func (k kernels) size(v vec) lanes.Value {
	return k.Add(k.And(v.x, k.Int(math.MaxInt32)), k.And(v.y, k.Int(math.MaxInt32)))
}

func (k kernels) pickWalls() {
	b := k.beginBatch("pickWalls", ", walls []struct{})")
	walls := build.Load(build.Param("walls").Base(), build.GP64())
	k.eachPart(b, func(b batch) {
		for rank := range nearestWalls + 1 {
			k.Store(b.wallKeys(rank), k.Int(math.MaxInt32))
		}
		k.Store(b.surroundings.Field("WallGap"), k.Float(math.MaxFloat32))

		near, row, count := lanes.Struct{At: b.surroundings.Field("Near")}.Cursor().At, k.Load(k.Int(0)), build.GP64()
		build.MOVQ(b.shared.Field("NearRows"), count)
		lanes.Repeat("row", count, func() {
			offered := k.LessInt(row, b.surroundings.Field("NearCount"))
			k.jumpIfNone(offered, "row_done")
			k.Store(b.spare(0), k.ShiftLeft(k.Load(near), 3))
			k.pickWall(b, offered, row, k.columns("Wall", walls, b.spare(0)))
			k.Store(row, k.AddInt(row, k.Int(1)))
			build.ADDQ(operand.U8(rowBytes), near.Base)
		})
	})
	k.Return()
}

func (k kernels) pickWall(b batch, offered lanes.Mask, row lanes.Value, columns func(string) [4]lanes.Value) {
	radius, least := b.own.Field("Radius"), b.surroundings.Field("WallGap")
	from, to, nearest := k.sight(b, columns("From"))
	rough := k.Mul(k.Add(k.Add(k.size(from), k.size(to)), k.size(vecs(b.own, "Position"))), k.Float(roughness))
	along := k.sub(to, from)
	across, distance := k.cross(along, nearest), k.length(nearest)
	allowed := k.Mul(k.size(along), k.Add(rough, k.Mul(k.tuning(b, "OnBorder"), radius)))

	kind := columns("Lead")
	lead, oneWay, clearance := kind[0], kind[1], kind[2]
	counts := k.Unless(offered, k.Less(allowed, k.Mul(across, oneWay)))
	gap := k.Sub(distance, k.Add(k.Mul(clearance, radius), lead))
	k.Store(least, k.Select(counts, k.Min(k.Sub(gap, rough), least), least))
	counts = k.Both(counts, k.Less(k.Mul(k.tuning(b, "PerWallHorizon"), gap), b.errands.Field("TopSpeed")))
	key := k.Select(counts, k.AndOr(k.Max(gap, k.Float(0)), k.Int(^(maxNear-1)), row), k.Int(math.MaxInt32))
	for rank := range nearestWalls + 1 {
		var kept lanes.Value
		kept, key = k.OrderInts(key, k.Load(b.wallKeys(rank)))
		k.Store(b.wallKeys(rank), kept)
	}
}

func (k kernels) castWalls() {
	b := k.beginBatch("castWalls", ", walls []struct{})")
	walls := build.Load(build.Param("walls").Base(), build.GP64())
	wedge, count := b.sampling.Inner("Wedges", "Wedge").Cursor(), build.GP64()
	build.MOVQ(b.Field("WedgeCount"), count)
	lanes.Repeat("skip", count, wedge.Next)

	rank := b.Cursor().At // It moves on by a row.
	keeps := func(lane int, part batch) lanes.Mask {
		return k.LessInt(k.Or(b.from(rank.Offset(4*lane)).wallKeys(0), k.Int(maxNear-1)), k.Or(part.wallKeys(nearestWalls), k.Int(maxNear-1)))
	}
	build.MOVQ(operand.U32(nearestWalls), count)
	lanes.Repeat("rank", count, func() {
		some := build.GP32()
		build.XORL(some, some)
		for lane, part := range k.parts(b) {
			build.ORL(k.Bits(keeps(lane, part)), some)
		}
		build.JZ(operand.LabelRef("rank_done"))
		for lane, part := range k.parts(b) {
			row := k.Keep(keeps(lane, part), k.And(b.from(rank.Offset(4*lane)).wallKeys(0), k.Int(maxNear-1)))
			index := k.Gather(b.surroundings.Field("Near"), k.AddInt(k.ShiftLeft(row, 4), part.search.Field("ownTag")))
			k.Store(part.spare(0), k.ShiftLeft(index, 3))
			to := lanes.Struct{Type: "Wedge", At: wedge.At.Offset(4 * lane)}
			distance := k.castWall(part, to, k.columns("Wall", walls, part.spare(0)))
			off := k.Less(k.Mul(k.Add(part.own.Field("Radius"), part.own.Field("Radius")), k.tuning(b, "OnBorder")), distance)
			k.Store(to.Field("Ceiling"), k.Keep(k.Both(keeps(lane, part), off), k.Float(noCeiling)))
		}
		build.INCQ(b.Field("WedgeCount"))
		build.ADDQ(operand.U8(rowBytes), rank.Base)
		wedge.Next()
	})
	k.Return()
}

func (k kernels) castWall(b batch, wedge lanes.Struct, columns func(string) [4]lanes.Value) (distance lanes.Value) {
	radius, zero := b.own.Field("Radius"), k.Float(0)
	velocity, toward, kind := b.spareVec(1), b.spareVec(3), columns("Clearance")
	k.storeVec(velocity, vec{kind[1], kind[2]})
	clearance := k.Mul(kind[0], radius)
	from, to, nearest := k.sight(b, columns("From"))
	distance = k.Max(k.length(nearest), k.Float(tiny))
	k.storeVec(toward, k.scale(nearest, k.Div(k.Float(1), distance)))

	left, right := k.tangents(from, clearance)
	otherLeft, otherRight := k.tangents(to, clearance)
	left = k.selectVec(k.Less(zero, k.cross(left, otherLeft)), otherLeft, left)
	right = k.selectVec(k.Less(k.cross(right, otherRight), zero), otherRight, right)
	outside := k.Less(clearance, distance)
	inward, outward := k.selectVec(outside, k.right(left), toward), k.selectVec(outside, vec{k.Sub(zero, right.y), right.x}, toward)

	gap := k.Add(k.Max(k.Sub(distance, clearance), zero), k.Mul(k.Add(radius, radius), k.tuning(b, "Cushion")))
	steepness := k.Div(k.Add(gap, radius), k.Mul(gap, radius))
	k.setSide(wedge, "Left", k.scale(inward, steepness), velocity, zero)
	k.setSide(wedge, "Right", k.scale(outward, steepness), velocity, zero)
	k.setSide(wedge, "Front", k.scale(toward, k.Div(k.Float(1), gap)), velocity, k.Max(b.progress.Field("PerArrival"), k.tuning(b, "PerWallHorizon")))
	return distance
}

func (k kernels) tangents(end vec, clearance lanes.Value) (left, right vec) {
	one := k.Float(1)
	perDistance := k.Div(one, k.Max(k.length(end), k.Float(tiny)))
	sine := k.Min(k.Mul(clearance, perDistance), one)
	along, across := k.scale(end, k.Mul(perDistance, k.Sqrt(k.Sub(one, k.Mul(sine, sine))))), k.right(k.scale(end, k.Mul(perDistance, sine)))
	return k.sub(along, across), k.add(along, across)
}
