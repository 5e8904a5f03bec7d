// Command crowd writes the vector kernels of avoid/internal/kernel. Each follows the scalar
// function of the same name there, operation for operation.
package main

//go:generate go run .

import (
	"log"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"

	"seeway/internal/asmgen/lanes"
)

// The constants in package kernel that shape the code.
const (
	laneCount = 8
	rowBytes  = 4 * laneCount
	neighbors = 8
	fanout    = 8
	tagMask   = 1<<11 - 1
	laneBits  = 3
	discBytes = 64
	tiny      = 1e-12
	noCeiling = 1e6
)

func main() {
	k := kernels{lanes.AVX2()}
	k.prefetch()
	k.open()
	k.reached()
	k.scan()
	k.meet()
	k.cast()
	k.score()
	k.move()
	if err := lanes.WriteFile("../../../avoid/internal/kernel/avx2_amd64.s"); err != nil {
		log.Fatal(err)
	}
}

// kernels emits the kernels for one machine.
type kernels struct{ lanes.Machine }

func (k kernels) begin(name, signature string) {
	build.TEXT(name+k.Suffix(), attr.NOSPLIT, signature)
}

// batch is a kernel.Batch, with its parts.
type batch struct {
	lanes.Struct
	own, search, company, sampling, moves lanes.Struct
}

// beginBatch begins a kernel whose first parameter is the batch.
func (k kernels) beginBatch(name, rest string) batch {
	k.begin(name, "func(b *struct{}"+rest)
	b := lanes.Pointer("b", "Batch")
	part := func(name string) lanes.Struct { return b.Inner(name, name) }
	return batch{b, b.Inner("Own", "Discs"), part("Search"), part("Company"), part("Sampling"), part("Moves")}
}

func (k kernels) tuning(b batch, name string) lanes.Value {
	return k.Splat(b.Inner("Tuning", "Tuning").Field(name))
}

// eachRank emits a loop over the ranks that Meet has filled.
func (kernels) eachRank(b batch, body func(neighbor lanes.Struct)) {
	neighbor, count := b.company.Inner("Neighbors", "Neighbor").Cursor(), build.GP64()
	build.MOVQ(b.Field("RankCount"), count)
	lanes.Repeat("rank", count, func() {
		body(neighbor)
		neighbor.Next()
	})
}
