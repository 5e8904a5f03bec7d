package model

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// boxFaces writes some faces of a box that is 2 wide and 2 high, each with vertices of its own.
func boxFaces(near, far float32, faces ...int) string {
	outlines := [6][4]int{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}}
	var text strings.Builder
	for _, face := range faces {
		for _, corner := range outlines[face] {
			fmt.Fprintln(&text, "v", 2*(corner&1), corner&2, [2]float32{near, far}[corner>>2])
		}
		text.WriteString("f -4 -3 -2 -1\n")
	}
	return text.String()
}

func TestEachPaneOfGlassDimsOnce(t *testing.T) {
	for name, c := range map[string]struct {
		faces string
		panes float64
	}{
		"one":                        {boxFaces(0, 1, 0), 1},
		"one with a back":            {boxFaces(0, 0, 0, 1), 1},
		"one with a back, 2 cm away": {boxFaces(0, 0.02, 0, 1), 1},
		"a slab with no bottom":      {boxFaces(0, 0.02, 0, 1, 2, 3, 5), 1},
		"a block":                    {boxFaces(0, 1, 0, 1, 2, 3, 4, 5), 1},
		"two blocks":                 {boxFaces(0, 1, 0, 1, 2, 3, 4, 5) + boxFaces(2, 3, 0, 1, 2, 3, 4, 5), 2},
		"double glazing":             {boxFaces(0, 1, 0) + boxFaces(0.02, 1, 0), 2},
		"the windows of a house":     {boxFaces(0, 2, 0, 1), 2},
		"a booth":                    {boxFaces(0, 2, 0, 1, 2, 3, 5), 2},
		"three":                      {boxFaces(0, 2, 0, 1) + boxFaces(5, 6, 0), 3},
	} {
		m, err := loadWithMTL(t, Options{}, "mtllib art/my level.mtl\nusemtl glass\n"+c.faces, "newmtl glass\nd 0.5")
		if err != nil {
			t.Fatal(err)
		}
		if got, want := passing(m, 0.7, 1.2), math.Pow(0.5, c.panes); got != want {
			t.Errorf("%s: %g passes, want %g", name, got, want)
		}
	}
}
