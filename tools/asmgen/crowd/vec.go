package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/tools/asmgen/lanes"
)

// vec is a plane.Vec in each lane. The functions below round as its methods do.
type vec struct{ x, y lanes.Value }

// vecs returns a field of type kernel.Vecs.
func vecs(s lanes.Struct, name string) vec {
	field := s.Inner(name, "Vecs")
	return vec{field.Field("X"), field.Field("Y")}
}

// vecsParameter returns b's lanes of a parameter that points to a kernel.Vecs.
func (b batch) vecsParameter(name string) vec {
	v := lanes.Pointer(name, "Vecs")
	if b.At.Base != b.shared.At.Base {
		build.ADDQ(b.At.Base, v.At.Base)
		build.SUBQ(b.shared.At.Base, v.At.Base)
	}
	return vec{v.Field("X"), v.Field("Y")}
}

// splatVec puts the plane.Vec at an address into every lane.
func (k kernels) splatVec(at operand.Mem) vec { return vec{k.Splat(at), k.Splat(at.Offset(4))} }

func (k kernels) loadVec(v vec) vec { return vec{k.Load(v.x), k.Load(v.y)} }

func (k kernels) holdVec(v vec) vec { return vec{k.Hold(v.x), k.Hold(v.y)} }

func (k kernels) storeVec(to, v vec) {
	k.Store(to.x, v.x)
	k.Store(to.y, v.y)
}

func (k kernels) add(a, b vec) vec               { return vec{k.Add(a.x, b.x), k.Add(a.y, b.y)} }
func (k kernels) sub(a, b vec) vec               { return vec{k.Sub(a.x, b.x), k.Sub(a.y, b.y)} }
func (k kernels) scale(a vec, s lanes.Value) vec { return vec{k.Mul(a.x, s), k.Mul(a.y, s)} }
func (k kernels) dot(a, b vec) lanes.Value       { return k.Add(k.Mul(a.x, b.x), k.Mul(a.y, b.y)) }
func (k kernels) length(a vec) lanes.Value       { return k.Sqrt(k.dot(a, a)) }

func (k kernels) cross(a, b vec) lanes.Value { return k.Sub(k.Mul(a.x, b.y), k.Mul(a.y, b.x)) }

func (k kernels) right(a vec) vec { return vec{a.y, k.Xor(a.x, k.Int(math.MinInt32))} }

func (k kernels) turn(a, by vec) vec {
	return vec{k.Sub(k.Mul(a.x, by.x), k.Mul(a.y, by.y)), k.Add(k.Mul(a.y, by.x), k.Mul(a.x, by.y))}
}

func (k kernels) limit(a vec, length lanes.Value) vec {
	return k.scale(a, k.Min(k.Div(length, k.length(a)), k.Float(1)))
}

func (k kernels) selectVec(m lanes.Mask, yes, no vec) vec {
	return vec{k.Select(m, yes.x, no.x), k.Select(m, yes.y, no.y)}
}
