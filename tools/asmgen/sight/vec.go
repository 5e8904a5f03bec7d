package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"

	"seeway/tools/asmgen/lanes"
)

const vectorBytes = 4 * raysInPacket

// vec is a vector of three in each lane. The functions below round as their scalar twins do.
type vec [3]lanes.Value

func each(part func(axis int) lanes.Value) vec { return vec{part(0), part(1), part(2)} }

// rowsAt is three rows in memory.
func rowsAt(at operand.Mem) vec {
	return each(func(axis int) lanes.Value { return at.Offset(axis * vectorBytes) })
}

func (m machine) storeVec(to, v vec) {
	for axis := range 3 {
		m.Store(to[axis], v[axis])
	}
}

// splatVec puts the three numbers at an address into every lane.
func (m machine) splatVec(at operand.Mem) vec {
	return each(func(axis int) lanes.Value { return m.Splat(at.Offset(4 * axis)) })
}

func (m machine) sum(term func(axis int) lanes.Value) lanes.Value {
	return m.Add(m.Add(term(0), term(1)), term(2))
}

func (m machine) roundedDot(a, b vec) lanes.Value {
	return m.sum(func(axis int) lanes.Value { return m.Mul(a[axis], b[axis]) })
}

// dotVec fuses its last two products.
func (m machine) dotVec(a, b vec) lanes.Value {
	return m.MulAdd(a[2], b[2], m.MulAdd(a[1], b[1], m.Mul(a[0], b[0])))
}

// dotWith is the product with the three numbers at an address.
func (m machine) dotWith(at operand.Mem, v vec) lanes.Value {
	number := func(axis int) lanes.Value { return m.Splat(at.Offset(4 * axis)) }
	return m.MulAdd(number(2), v[2], m.MulAdd(number(1), v[1], m.Mul(number(0), v[0])))
}

func (m machine) cross(a, b vec) vec {
	return each(func(axis int) lanes.Value {
		i, j := (axis+1)%3, (axis+2)%3
		return m.Sub(m.Mul(a[i], b[j]), m.Mul(a[j], b[i]))
	})
}

func (m machine) sign(v lanes.Value) lanes.Value { return m.And(v, m.Int(math.MinInt32)) }
