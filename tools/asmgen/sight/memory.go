package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of package bvh.
const (
	rowBytes              = 4 * 4
	nodeRows, childrenRow = 7, 6
	leafRows              = 9
	indexBits             = 1<<31 - 1 // Of a Ref.
)

// slice loads where a parameter's elements start.
func slice(parameter string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(parameter).Base(), build.GP64())}
}

func length(parameter string) reg.Register {
	return build.Load(build.Param(parameter).Len(), build.GP64())
}

func integer(parameter string) reg.Register { return build.Load(build.Param(parameter), build.GP64()) }

// element returns the address of one of an array's elements of a size, in a register of its own.
func element(array operand.Mem, index reg.Register, size int) operand.Mem {
	at := build.GP64()
	build.IMUL3Q(operand.U32(size), index, at)
	build.LEAQ(array.Idx(at, 1), at)
	return operand.Mem{Base: at}
}

// advance moves an address that has a register of its own.
func advance(at operand.Mem, bytes int) { build.ADDQ(operand.I32(bytes), at.Base) }
