package main

// The kernels of shadows on a level map. A box or a triangle is in each of four lanes, and the other four repeat them.

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

const (
	leastGap, leastNormal, leastSlant = 1e-20, 1e-30, 1e-12
	gridSlack                         = 4 * rounding
	shadowTie                         = 1e-5

	windowSide, windowWord = 128, 32
)

func repeated(row operand.Mem) lanes.Value {
	v := build.YMM()
	build.VBROADCASTF128(row, v)
	return v
}

// linearRow returns a row of a frame's matrix.
func (m machine) linearRow(f lanes.Struct, axis int) vec {
	return each(func(column int) lanes.Value { return m.Splat(f.Field("linear").Offset(4 * (3*column + axis))) })
}

func (m machine) numberAt(s lanes.Struct, field string, index int) lanes.Value {
	return m.Splat(s.Field(field).Offset(4 * index))
}

func (m machine) boundShadows() {
	build.TEXT("boundShadowsVector", attr.NOSPLIT, "func(h, f, node, to *byte) uint32")
	h, f, node, to := lanes.Pointer("h", "shadows"), lanes.Pointer("f", "gridFrame"), lanes.Pointer("node", "").At, lanes.Pointer("to", "shadowBounds")
	var middle, half vec
	for axis := range 3 {
		low, high := repeated(node.Offset(axis*rowBytes)), repeated(node.Offset((3+axis)*rowBytes))
		middle[axis], half[axis] = m.Mul(m.Add(high, low), m.Float(0.5)), m.Mul(m.Sub(high, low), m.Float(0.5))
	}
	var low, high vec
	for axis := range 3 {
		row := m.linearRow(f, axis)
		center := m.Add(m.roundedDot(row, middle), m.numberAt(f, "shift", axis))
		reach := m.sum(func(i int) lanes.Value { return m.Mul(m.abs(row[i]), half[i]) })
		reach = m.Add(reach, m.Add(m.Splat(f.Field("slack")), m.Mul(m.Add(m.abs(center), reach), m.Float(gridSlack))))
		low[axis], high[axis] = m.Sub(center, reach), m.Add(center, reach)
	}
	square := func(axis int) lanes.Value {
		gap := m.Max(m.Max(low[axis], m.Xor(high[axis], m.Int(math.MinInt32))), m.Float(0))
		return m.Mul(gap, gap)
	}
	gap := m.Sqrt(m.Add(square(0), square(1)))
	m.Store(to.Field("gap"), gap)
	stretch := m.Min(
		m.Div(m.Splat(h.Field("reach")), m.Max(gap, m.Float(leastGap))),
		m.Div(m.Add(m.Splat(h.Field("depth")), m.Splat(f.Field("slack"))), m.Max(low[2], m.Float(leastGap))))
	misses := m.Either(m.EqualInt(repeated(node.Offset(childrenRow*rowBytes)), m.Int(0)), m.Either(m.Less(stretch, m.Float(1)), m.Less(high[2], m.Float(0))))
	var spans [2]lanes.Mask
	for axis := range 2 {
		eye := m.numberAt(h, "eye", axis)
		within := func(at lanes.Value) lanes.Value { return m.Min(m.Max(at, m.Float(0)), m.numberAt(h, "size", axis)) }
		first := toInt(round(up, within(m.Add(m.Min(low[axis], m.Mul(low[axis], stretch)), eye))))
		end := toInt(within(m.Add(m.Add(m.Max(high[axis], m.Mul(high[axis], stretch)), eye), m.Float(1))))
		m.Store(rowOf(to, "first", axis), first)
		m.Store(rowOf(to, "end", axis), end)
		spans[axis] = m.LessInt(first, end)
	}
	falls := m.Bits(m.Unless(m.Both(spans[0], spans[1]), misses))
	build.ANDL(operand.U32(0xf), falls)
	build.Store(falls, build.ReturnIndex(0))
	m.Return()
}

func (m machine) sizeOf(v vec) lanes.Value {
	return m.sum(func(axis int) lanes.Value { return m.abs(v[axis]) })
}

func planeOf(h lanes.Struct, k int, field string) operand.Mem {
	const planeRows = 3
	return h.Inner("planes", "shadowPlane").Field(field).Offset(k * planeRows * vectorBytes)
}

// findPlanes returns a bit for each triangle that may hide something.
func (m machine) findPlanes(h, f lanes.Struct, leaf operand.Mem) reg.GPVirtual {
	var corners [3]vec
	for c := range corners {
		corners[c] = rowsAt(h.Field("corners").Offset(3 * c * vectorBytes))
	}
	for axis := range 3 {
		row, shift := m.linearRow(f, axis), m.numberAt(f, "shift", axis)
		for c := range corners {
			m.Store(corners[c][axis], m.Add(m.sum(func(i int) lanes.Value { return m.Mul(row[i], repeated(leaf.Offset((3*c+i)*rowBytes))) }), shift))
		}
	}
	edge := func(from, to int) vec {
		return each(func(axis int) lanes.Value { return m.Sub(corners[to][axis], corners[from][axis]) })
	}
	ab, ac := edge(0, 1), edge(0, 2)
	slack := m.Add(m.Splat(f.Field("slack")), m.Mul(m.Add(m.Add(m.sizeOf(corners[0]), m.sizeOf(ab)), m.sizeOf(ac)), m.Float(gridSlack)))
	normal := m.cross(ab, ac)
	volume, margin, depth := m.roundedDot(corners[0], normal), m.Mul(m.sizeOf(normal), slack), m.Splat(h.Field("depth"))
	beside := m.Either(
		m.Less(m.Add(m.Max(m.Max(corners[0][2], corners[1][2]), corners[2][2]), slack), m.Float(0)),
		m.Less(m.Add(depth, slack), m.Min(m.Min(corners[0][2], corners[1][2]), corners[2][2])))
	hide := m.Bits(m.Unless(m.Less(margin, m.abs(volume)), beside))
	build.ANDL(operand.U32(0xf), hide)
	build.JZ(operand.LabelRef("done"))

	sign := m.sign(volume)
	put := func(k int, normal vec, offset lanes.Value) {
		x := m.Xor(normal[0], sign)
		least := m.Add(m.Mul(m.Add(m.abs(normal[1]), m.abs(normal[2])), m.Float(leastSlant)), m.Float(leastNormal))
		x = m.Select(m.Less(m.abs(x), least), least, x)
		scale := m.Div(m.Float(-1), x)
		m.Store(planeOf(h, k, "slope"), m.Mul(m.Xor(normal[1], sign), scale))
		m.Store(planeOf(h, k, "offset"), m.Add(m.Mul(m.Add(m.Mul(m.Xor(normal[2], sign), depth), offset), scale), m.numberAt(h, "eye", 0)))
		m.Store(planeOf(h, k, "limit"), m.Or(m.sign(x), m.Float(float32(math.Inf(1)))))
	}
	put(3, normal, m.Sub(m.Mul(m.abs(volume), m.Float(-(1+shadowTie))), margin))
	widening := m.Mul(slack, m.Add(m.Splat(h.Field("reach")), depth))
	for k := range corners {
		along := edge(k, (k+1)%3)
		put(k, m.cross(corners[k], along), m.Mul(m.sizeOf(along), widening))
	}
	return hide
}

// onesFrom returns the bits from a column on, in each lane.
func (m machine) onesFrom(column lanes.Value) lanes.Value {
	ones := build.YMM()
	build.VPSLLVD(m.MaxInt(column, m.Int(0)), m.Load(m.Int(-1)), ones)
	return ones
}

// span returns the bits of the columns from first up to end, in each lane.
func (m machine) span(first, end lanes.Value) lanes.Value {
	bits := build.YMM()
	build.VANDNPS(m.onesFrom(first), m.onesFrom(end), bits)
	return bits
}

func rowNumbers() operand.Mem {
	numbers := build.GP64()
	build.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·windowRows"}, 0), numbers)
	return operand.Mem{Base: numbers}
}

// eachBit emits a loop over the set bits of a register, of which there is at least one. It clears them.
func eachBit(label string, bits reg.GPVirtual, body func(bit reg.GPVirtual)) {
	build.Label(label)
	bit, rest := build.GP64(), build.GP32()
	build.BSFL(bits, bit.As32())
	body(bit)
	build.LEAL(operand.Mem{Base: bits.As64(), Disp: -1}, rest)
	build.ANDL(rest, bits)
	build.JNZ(operand.LabelRef(label))
}

func (m machine) cutShadows() {
	build.TEXT("cutShadowsVector", attr.NOSPLIT, "func(h, f, leaf, points *byte, bands uint32, firstWord, endWord int)")
	h := lanes.Pointer("h", "shadows")
	hide := m.findPlanes(h, lanes.Pointer("f", "gridFrame"), lanes.Pointer("leaf", "").At)
	firstWord, words, numbers := integer("firstWord"), integer("endWord"), rowNumbers()
	build.SUBQ(firstWord, words)
	points := element(lanes.Pointer("points", "").At, firstWord, 4*windowSide)
	eyeRow, skipped := m.numberAt(h, "eye", 1), toInt(m.Mul(m.Splat(numbers.Idx(firstWord, 4)), m.Float(windowWord)))
	eachBit("triangle", hide, func(triangle reg.GPVirtual) {
		bands := build.GP32()
		build.Load(build.Param("bands"), bands)
		eachBit("band", bands, func(band reg.GPVirtual) {
			build.SHLQ(operand.U8(5), band) // To bytes.
			y, left, right := m.Sub(numbers.Idx(band, 1), eyeRow), m.Float(0), m.Float(windowSide)
			for k := range 4 {
				number := func(field string) lanes.Value { return m.Splat(planeOf(h, k, field).Idx(triangle, 4)) }
				x, limit := m.Add(m.Mul(number("slope"), y), number("offset")), number("limit")
				left, right = m.Max(m.Min(x, limit), left), m.Min(m.Max(x, limit), right)
			}
			first := m.SubInt(toInt(round(up, m.Min(left, m.Float(windowSide)))), skipped)
			end := m.SubInt(m.AddInt(toInt(round(down, m.Max(right, m.Float(-1)))), m.Int(1)), skipped)
			count := build.GP64()
			build.ADDQ(points.Base, band)
			build.MOVQ(words, count)
			lanes.Repeat("word", count, func() {
				kept, at := build.YMM(), operand.Mem{Base: band}
				build.VANDNPS(at, m.span(first, end), kept)
				m.Store(at, kept)
				m.Store(first, m.SubInt(first, m.Int(windowWord)))
				m.Store(end, m.SubInt(end, m.Int(windowWord)))
				advance(at, 4*windowSide)
			})
		})
	})
	build.Label("done")
	m.Return()
}

func (m machine) openBands() {
	build.TEXT("openBandsVector", attr.NOSPLIT, "func(h, b *byte, child int) uint32")
	open, b, child := lanes.Pointer("h", "shadows").Field("open"), lanes.Pointer("b", "shadowBounds"), integer("child")
	bound := func(field string, axis int) operand.Mem { return rowOf(b, field, axis).Idx(child, 4) }
	first, end := m.Splat(bound("first", 0)), m.Splat(bound("end", 0))
	var wanted [windowSide / windowWord]lanes.Value
	for word := range wanted {
		wanted[word] = m.span(m.SubInt(first, m.Int(int32(word*windowWord))), m.SubInt(end, m.Int(int32(word*windowWord))))
	}
	first, end = m.Splat(bound("first", 1)), m.Splat(bound("end", 1))
	// It goes down the rows, and shifts each band's bit in at the bottom.
	row, bands, numbers := build.GP64(), build.GP32(), rowNumbers()
	build.XORL(bands, bands)
	build.MOVL(operand.U32(windowSide-raysInPacket), row.As32())
	last, firstRow := build.GP32(), build.GP32()
	build.MOVL(bound("end", 1), last)
	build.MOVL(bound("first", 1), firstRow)
	build.DECL(last)
	build.ANDL(last, row.As32())
	build.ANDL(operand.U32(windowSide-raysInPacket), firstRow)
	build.Label("band")
	points := m.And(wanted[0], open.Idx(row, 4))
	for word := 1; word < len(wanted); word++ {
		points = m.Or(points, m.And(wanted[word], open.Offset(4*windowSide*word).Idx(row, 4)))
	}
	number := toInt(numbers.Idx(row, 4))
	found := m.Bits(m.Unless(m.LessInt(number, end), m.Either(m.LessInt(number, first), m.EqualInt(points, m.Int(0)))))
	build.NEGL(found)
	build.ADCL(bands, bands)
	build.SUBQ(operand.U8(raysInPacket), row)
	build.CMPL(row.As32(), firstRow)
	build.JGE(operand.LabelRef("band"))
	build.SHRL(operand.U8(3), firstRow)
	build.MOVL(firstRow, reg.ECX)
	build.SHLL(reg.CL, bands)
	build.Store(bands, build.ReturnIndex(0))
	m.Return()
}
