package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// prefetch is for avoid/internal/cache. It asks for each line that some bytes touch.
func prefetch() {
	const lineBytes = 64
	build.TEXT("prefetch", attr.NOSPLIT, "func(from *byte, bytes uintptr)")
	at, end := build.Load(build.Param("from"), build.GP64()), build.Load(build.Param("bytes"), build.GP64())
	build.ADDQ(at, end)
	build.ANDQ(operand.I8(-lineBytes), at)
	build.Label("line")
	build.PREFETCHT1(operand.Mem{Base: at})
	build.ADDQ(operand.U8(lineBytes), at)
	build.CMPQ(at, end)
	build.JB(operand.LabelRef("line"))
	build.RET()
}
