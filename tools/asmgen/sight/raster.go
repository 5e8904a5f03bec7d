package main

// The kernels with a box or a triangle in each lane, from two nodes or leaves.

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/tools/asmgen/lanes"
)

const (
	tileHeight        = 64
	fragmentPixelBits = 11
)

type tileProjection struct {
	machine
	lanes.Struct
}

func (l tileProjection) number(field string, i int) lanes.Value {
	return l.Splat(l.Field(field).Offset(4 * i))
}

func (l tileProjection) dot(field string, row int, v [3]lanes.Value) lanes.Value {
	term := func(axis int) lanes.Value { return l.Mul(l.number(field, 3*row+axis), v[axis]) }
	return l.Add(l.Add(term(0), term(1)), term(2))
}

func (l tileProjection) pixelsIn(axis int, low, high lanes.Value) (first, last lanes.Value) {
	margin := l.number("margin", 0)
	return l.Max(round(up, l.Sub(low, margin)), l.number("low", axis)), l.Min(round(down, l.Add(high, margin)), l.number("high", axis))
}

func (m machine) cullNodes() {
	build.TEXT("cullNodesVector", attr.NOSPLIT, "func(s *byte, nodes []byte, from, count int)")
	s := lanes.Pointer("s", "raster")
	l, tree := tileProjection{m, s.Inner("tileProjection", "tileProjection")}, build.Load(build.Param("nodes").Base(), build.GP64())
	from, count := build.Load(build.Param("from"), build.GP64()), build.Load(build.Param("count"), build.GP64())
	nodes, leaves := openList(s, "nodes", "nodeCount"), openList(s, "leaves", "leafCount")
	eachPair(nodes.words.Idx(from, 4), count, tree, nodeRows*rowBytes, func(p pair) {
		var middle, size [3]lanes.Value
		for axis := range 3 {
			eye := l.number("eye", axis)
			low, high := m.Sub(p.row(axis), eye), m.Sub(p.row(3+axis), eye)
			middle[axis], size[axis] = m.Add(high, low), m.Sub(high, low)
		}
		span := func(i int) (low, high lanes.Value) {
			at, reach := l.dot("rows", i, middle), l.dot("sizes", i, size)
			return m.Sub(at, reach), m.Add(at, reach)
		}
		near, far := span(2)
		near, far = m.Div(m.Float(1), near), m.Div(m.Float(1), far)
		children, kept := p.row(childrenRow), p.used
		for axis := range 2 {
			low, high := span(axis)
			first, last := l.pixelsIn(axis, m.Min(m.Mul(low, near), m.Mul(low, far)), m.Max(m.Mul(high, near), m.Mul(high, far)))
			kept = common(kept, m.Bits(m.Less(last, first)), false)
		}
		toLeaves, toNodes := m.sortChildren(children, kept)
		leaves.add(toLeaves, children)
		nodes.add(toNodes, children)
	})
	nodes.close()
	leaves.close()
	m.Return()
}

// rasterizeLeaves steps each lane through the pixels around its own triangle, until all are through.
func (m machine) rasterizeLeaves() {
	build.TEXT("rasterizeLeavesVector", attr.NOSPLIT, "func(s *byte, leaves []byte)")
	s := lanes.Pointer("s", "raster")
	l, tree := tileProjection{m, s.Inner("tileProjection", "tileProjection")}, build.Load(build.Param("leaves").Base(), build.GP64())
	leaves, fragments, work := openList(s, "leaves", "leafCount"), openList(s, "fragments", "fragmentCount"), build.GP64()
	build.MOVQ(s.Field("work"), work)
	corner := func(c, axis int) operand.Mem { return rowOf(s, "corners", 2*c+axis) }
	secondLeaf := build.GP32()
	build.MOVL(operand.U32(0xf0), secondLeaf)
	places := m.Keep(m.FromBits(secondLeaf), m.Int(1<<fragmentPixelBits))

	eachPair(leaves.words, leaves.length, tree, leafRows*rowBytes, func(p pair) {
		var low, high [2]lanes.Value
		for c := range 3 {
			var offset [3]lanes.Value
			for axis := range 3 {
				offset[axis] = m.Sub(p.row(3*c+axis), l.number("eye", axis))
			}
			scale := m.Div(m.Float(1), l.dot("rows", 2, offset))
			for axis := range 2 {
				at := m.Mul(l.dot("rows", axis, offset), scale)
				if m.Store(corner(c, axis), at); c == 0 {
					low[axis], high[axis] = at, at
				} else {
					low[axis], high[axis] = m.Min(low[axis], at), m.Max(high[axis], at)
				}
			}
		}
		margin := l.number("margin", 0)
		slack := m.Mul(m.Add(m.Add(m.Sub(high[0], low[0]), m.Sub(high[1], low[1])), m.Mul(margin, m.Float(4))), m.Add(margin, margin))
		left, right := l.pixelsIn(0, low[0], high[0])
		row, bottom := l.pixelsIn(1, low[1], high[1])
		column, live := m.Load(left), common(p.used, m.Bits(m.Either(m.Less(right, left), m.Less(bottom, row))), false)

		build.Label("step")
		var x, y [3]lanes.Value
		for c := range 3 {
			x[c], y[c] = m.Sub(corner(c, 0), column), m.Sub(corner(c, 1), row)
		}
		edge := func(a, b int) lanes.Value { return m.Sub(m.Mul(x[a], y[b]), m.Mul(y[a], x[b])) }
		u, v, w := edge(1, 2), edge(2, 0), edge(0, 1)
		outside := m.Min(m.Xor(m.Min(m.Min(u, v), w), m.Int(math.MinInt32)), m.Max(m.Max(u, v), w))
		pixel := toInt(m.Add(m.Add(m.Mul(column, m.Float(tileHeight)), row), l.number("middle", 0)))
		build.SUBQ(fragments.add(common(live, m.Bits(m.Less(outside, slack)), true), m.AddInt(places, pixel)), work)
		build.DECQ(work)
		build.JS(operand.LabelRef("done"))

		within := m.Less(column, right)
		m.Store(column, m.Select(within, m.Add(column, m.Float(1)), left))
		m.Store(row, m.Select(within, row, m.Add(row, m.Float(1))))
		build.ANDL(common(live, m.Bits(m.Less(bottom, row)), false), live)
		build.JNZ(operand.LabelRef("step"))
		m.Store(places, m.AddInt(places, m.Int(2<<fragmentPixelBits)))
	})
	build.Label("done")
	build.MOVQ(work, s.Field("work"))
	fragments.close()
	m.Return()
}
