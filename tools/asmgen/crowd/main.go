// Command crowd writes the vector kernels of avoid/internal/kernel. Each follows the scalar
// function of the same name there, operation for operation.
package main

//go:generate go run . avx2
//go:generate go run . avx512
//go:generate go run . prefetch

import (
	"iter"
	"log"
	"os"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/tools/asmgen/lanes"
)

// The constants in package kernel that shape the code.
const (
	laneCount = 16
	rowBytes  = 4 * laneCount
	neighbors = 8
	fanout    = 8
	tagMask   = 1<<11 - 1
	leafBits  = 3
	leafSize  = 1 << leafBits
	discBytes = 64
	tiny      = 1e-12
	noCeiling = 1e6

	nearestWalls = 4
	maxNear      = 32
	roughness    = 0x1p-21
)

func main() {
	const folder = "../../../avoid/internal/"
	var err error
	switch os.Args[1] {
	case "avx2":
		kernels{lanes.AVX2()}.all()
		err = lanes.WriteFiles(folder+"kernel/avx2_amd64.s", folder+"kernel/neon_arm64.s")
	case "avx512":
		kernels{lanes.AVX512()}.all()
		err = lanes.WriteFile(folder + "kernel/avx512_amd64.s")
	case "prefetch":
		prefetch()
		err = lanes.WriteFiles(folder+"cache/cache_amd64.s", folder+"cache/cache_arm64.s")
	}
	if err != nil {
		log.Fatal(err)
	}
}

// kernels emits the kernels for one machine.
type kernels struct{ lanes.Machine }

func (k kernels) all() {
	k.open()
	k.reached()
	k.scan()
	k.meet()
	k.pickWalls()
	k.walk()
	k.cast()
	k.castWalls()
	k.score()
	k.move()
	k.broken()
}

func (k kernels) begin(name, signature string) {
	build.TEXT(name+k.Suffix(), attr.NOSPLIT, signature)
}

// batch is a kernel.Batch from some lane on.
type batch struct {
	lanes.Struct
	own, errands, search, company, surroundings, progress, sampling, moves lanes.Struct

	shared lanes.Struct // For the fields that have no lanes.
}

func (b batch) from(at operand.Mem) batch {
	b.Struct = lanes.Struct{Type: "Batch", At: at}
	inner := func(name string) lanes.Struct { return b.Inner(name, name) }
	b.own, b.errands, b.search, b.company = b.Inner("Own", "Discs"), inner("Errands"), inner("Search"), inner("Company")
	b.surroundings, b.progress, b.sampling, b.moves = inner("Surroundings"), inner("Progress"), inner("Sampling"), inner("Moves")
	return b
}

// beginBatch begins a kernel whose first parameter is the batch.
func (k kernels) beginBatch(name, rest string) batch {
	k.begin(name, "func(b *struct{}"+rest)
	b := lanes.Pointer("b", "Batch")
	return batch{shared: b}.from(b.At)
}

// parts yields each vector's worth of lanes, and the number of its first.
func (k kernels) parts(b batch) iter.Seq2[int, batch] {
	return func(yield func(int, batch) bool) {
		for lane := 0; lane < laneCount && yield(lane, b.from(b.At.Offset(4*lane))); {
			lane += k.Width()
		}
	}
}

// eachPart does the same in a loop, for a long body. That may jump to the label next_part.
func (k kernels) eachPart(b batch, body func(part batch)) {
	if k.Width() == laneCount {
		body(b)
		build.Label("next_part")
		return
	}
	part, count := b.Cursor().At, build.GP64()
	build.MOVQ(operand.U32(laneCount/k.Width()), count)
	lanes.Repeat("part", count, func() {
		body(b.from(part))
		build.Label("next_part")
		build.ADDQ(operand.U8(4*k.Width()), part.Base)
	})
}

// collect shifts a part's mask into one of the batch's sets of lanes. Every part must do so.
func (k kernels) collect(b batch, set string, m lanes.Mask) {
	bits, field := k.Bits(m), b.shared.Field(set)
	if k.Width() < laneCount {
		build.SHLL(operand.U8(laneCount), bits)
		build.ORL(field, bits)
		build.SHRL(operand.U8(k.Width()), bits)
	}
	build.MOVL(bits, field)
}

func (k kernels) splatParameter(name string) lanes.Value {
	parameter, err := build.Param(name).Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return k.Splat(parameter.Addr)
}

// jumpIfNone goes to a label if a mask is false in every lane.
func (k kernels) jumpIfNone(m lanes.Mask, label string) {
	bits := k.Bits(m)
	build.TESTL(bits, bits)
	build.JZ(operand.LabelRef(label))
}

func (k kernels) tuning(b batch, name string) lanes.Value {
	return k.Splat(b.shared.Inner("Tuning", "Tuning").Field(name))
}

// eachRank emits a loop over the ranks that Meet has filled.
func (kernels) eachRank(b batch, body func(neighbor lanes.Struct)) {
	neighbor, count := b.company.Inner("Neighbors", "Neighbor").Cursor(), build.GP64()
	build.MOVQ(b.shared.Field("RankCount"), count)
	lanes.Repeat("rank", count, func() {
		body(neighbor)
		neighbor.Next()
	})
}
