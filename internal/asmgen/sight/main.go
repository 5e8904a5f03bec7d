// Command sight writes the vector kernels of core/internal/cpu. Each follows the scalar function of
// the same name there, operation for operation.
package main

//go:generate go run .

import (
	"log"

	"seeway/internal/asmgen/lanes"
)

func main() {
	m := machine{lanes.AVX2()}
	m.normalize()
	m.aim()
	m.hitBoxes()
	hitTriangles()
	m.hitBeam()
	m.siftNodes()
	m.markLeaves()
	if err := lanes.WriteFile("../../../core/internal/cpu/kernel_amd64.s"); err != nil {
		log.Fatal(err)
	}
}
