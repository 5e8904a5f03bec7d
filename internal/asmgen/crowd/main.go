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

// The sizes in package kernel that shape the code.
const (
	laneCount = 8
	rowBytes  = 4 * laneCount
	neighbors = 8
	fanout    = 8
	tagMask   = 1<<11 - 1
)

func main() {
	k := kernels{lanes.AVX2()}
	k.reached()
	k.scan()
	k.cast()
	k.score()
	if err := lanes.WriteFile("../../../avoid/internal/kernel/avx2_amd64.s"); err != nil {
		log.Fatal(err)
	}
}

// kernels emits the kernels for one machine.
type kernels struct{ lanes.Machine }

func (k kernels) begin(name, signature string) {
	build.TEXT(name+k.Suffix(), attr.NOSPLIT, signature)
}
