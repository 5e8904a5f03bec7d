// Command sight writes the vector kernels of a package in core/internal. Each follows the scalar
// function of the same name there, operation for operation.
package main

//go:generate go run . bvh refit
//go:generate go run . scene skin
//go:generate go run . standin pose
//go:generate go run . cpu kernel

import (
	"log"
	"os"

	"seeway/tools/asmgen/lanes"
)

func main() {
	m := machine{lanes.AVX2()}
	folder, file := os.Args[1], os.Args[2]
	for _, kernel := range map[string][]func(){
		"bvh":     {gatherLeaves, fitNodes},
		"scene":   {skin, m.boundPose},
		"standin": {m.pose, m.poseBlocker},
		"cpu": {
			m.normalize, m.spreadRays, m.transformRays, m.hitBoxes, hitTriangles, m.hitWidened, m.transformBeam, hitBeam, m.sweepNodes,
			m.cullNodes, m.rasterizeLeaves, m.streamNodes, m.streamLeaves,
			m.cullLines, m.projectLines, m.boundLines, m.clipLines, m.shadeLines, m.resolveLines, m.addOpacity,
			m.fadeLines, m.lightLines, m.sumLines, m.rankLines, m.rescoreLines,
			m.transformSegments, m.streamApart, m.streamWidened, m.boundShadows, m.cutShadows, m.openBands,
		},
	}[folder] {
		kernel()
	}
	stem := "../../../core/internal/" + folder + "/" + file
	if err := lanes.WriteFiles(stem+"_amd64.s", stem+"_arm64.s"); err != nil {
		log.Fatal(err)
	}
}
