// Command crowd plays every built-in scenario with Seeway and with DetourCrowd, prints how well they
// steer, and fails if Seeway misses a goal. It needs the program of the folder detour beside it.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 0, "picks other variants of the scenarios")
	plot := flag.String("plot", "", "measure cost against size instead, and draw it into this PNG `file`")
	density := flag.String("density", "", "measure speed against density instead, and draw it into this PNG `file`")
	flag.Parse()

	self, err := os.Executable()
	if err != nil {
		log.Fatal(err)
	}
	peer := filepath.Join(filepath.Dir(self), "detour")
	switch {
	case *plot != "":
		err = plotCosts(peer, *plot)
	case *density != "":
		err = plotDensity(*density)
	default:
		err = compareQuality(peer, *seed)
	}
	if err != nil {
		log.Fatal(err)
	}
}
