package model

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"math"
	"path/filepath"
	"strings"
	"testing"
)

// The square's texture coordinates are its x and y.
const objSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/-2 4/-1\n"

// loadWithMTL puts the material file in a folder of its own, beside two images whose top left quarter alone is solid.
func loadWithMTL(t *testing.T, options Options, obj, mtl string) (*Model, error) {
	folder := t.TempDir()
	for name, picture := range map[string]image.Image{
		"grey mask.png": &image.Gray{Pix: []uint8{255, 0, 0, 0}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)},
		"leaf.png":      &image.NRGBA{Pix: []uint8{0, 0, 0, 255, 255, 9, 9, 0, 9, 9, 9, 0, 9, 9, 9, 0}, Stride: 8, Rect: image.Rect(0, 0, 2, 2)},
	} {
		var content bytes.Buffer
		if err := png.Encode(&content, picture); err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(folder, "art", name), content.Bytes())
	}
	write(t, filepath.Join(folder, "art", "my level.mtl"), []byte(mtl))
	return options.Load(write(t, filepath.Join(folder, "a.obj"), []byte(obj)))
}

const objWithMTL = "mtllib art\\my level.mtl\nusemtl Material #2\n" + objSquare

func TestAnOBJsMaterialsLetTheirShareThrough(t *testing.T) {
	everywhere := func(share float64) [4]float64 { return [4]float64{share, share, share, share} }
	topLeft := [4]float64{1, 1, 0, 1}
	// Each wants what passes the quarters, from the bottom left.
	for statements, want := range map[string][4]float64{
		"Kd 1 1 1":                             everywhere(0),
		"d 0.25":                               everywhere(0.75),
		"\tD\t0,25 # glass":                    everywhere(0.75),
		"d -halo 0.25":                         everywhere(0.75),
		"d 0":                                  everywhere(1),
		"Tr 0.25":                              everywhere(0.25),
		"Tr 1":                                 everywhere(0),
		"d 0.25\nTr 0.25":                      everywhere(0.75),
		"map_Kd leaf.png":                      everywhere(0),
		"map_d leaf.png":                       topLeft,
		"map_d grey mask.png":                  topLeft,
		"map_d C:\\Users\\Art\\LEAF.PNG":       topLeft,
		"map_d -bm 1 -mm 0 1 leaf.png # holes": topLeft,
		"map_d -o 0.5 0.5 0 leaf.png":          {1, 0, 1, 1},
		"map_d -s 0.5 1 1 leaf.png":            {1, 1, 0, 0},
		"map_d -clamp on -o -0.5 leaf.png":     {1, 1, 0, 0},
		"map_d -imfchan r leaf.png":            {1, 1, 1, 0},
		"d 0.5\nmap_d leaf.png":                {1, 1, 0.5, 1},

		"map_Kd grey mask.png\nmap_d grey mask.png": everywhere(0),
	} {
		mtl := "newmtl Material #1\nd 0.1\nmap_d gone.png\nnewmtl Material #2\n" + statements + "\nnewmtl Material #3\nd 0.9"
		m, err := loadWithMTL(t, Options{}, objWithMTL, strings.ReplaceAll(mtl, "\n", "\r\n"))
		if err != nil || m.Notes != nil {
			t.Fatalf("%q: got %+v, %v", statements, m, err)
		}
		checkOutcome(t, m, err)
		for i := range want {
			if got := passing(m, 0.2+0.5*float32(i%2), 0.3+0.5*float32(i/2)); math.Abs(got-want[i]) > 1e-6 {
				t.Errorf("%q: %g passes quarter %d, want %g", statements, got, i, want[i])
			}
		}
	}
}

func TestAFaultyMaterialIsAnErrorUnlessAllIsOpaque(t *testing.T) {
	for want, files := range map[string][2]string{
		`my level.mtl:2: "clear" is not a number`:   {objWithMTL, "d clear"},
		`my level.mtl:2: "d0.5" is not a statement`: {objWithMTL, "d0.5"},
		`my level.mtl:2: "gone.png" is missing`:     {objWithMTL, "map_d gone.png"},
		"it is not a PNG":                           {objWithMTL, "map_d my level.mtl"},
		"a.obj:12: the face lacks finite texture":   {objWithMTL + "f 1 2 3\n", "map_d leaf.png"},
	} {
		_, err := loadWithMTL(t, Options{}, files[0], "newmtl Material #2\n"+files[1])
		if wantError(t, err, want); !errors.Is(err, ErrMaterial) {
			t.Errorf("%v is not marked", err)
		}
		if m, err := loadWithMTL(t, Options{Opaque: true}, files[0], "newmtl Material #2\n"+files[1]); err != nil || passing(m, 0.2, 0.3) != 0 {
			t.Errorf("%s: got %+v, %v", want, m, err)
		}
	}
}

func TestAMaterialThatIsNotFoundBlocksAndGetsANote(t *testing.T) {
	for want, obj := range map[string]string{
		`"gone.mtl" is missing`:              "mtllib gone.mtl\nusemtl a\n" + objSquare,
		`no material file has "Material #2"`: objWithMTL,
	} {
		m, err := loadWithMTL(t, Options{}, obj, "newmtl Material #1\nd 0.5")
		if err != nil || passing(m, 0.2, 0.3) != 0 || len(m.Notes) != 1 || !strings.Contains(m.Notes[0], want) {
			t.Errorf("%s: got %+v, %v", want, m, err)
		}
	}
}
