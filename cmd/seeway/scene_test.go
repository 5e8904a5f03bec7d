package main

import (
	"fmt"
	"image/png"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"seeway/tools/testlevels"
)

// pane.gltf is a square of 2 x 2 across z, which stands on the origin. Its animation takes it 4 along
// x in 2 s. Its material is cut away where x is below 0, and the tests edit that.
func (f folder) pane(name string, oldAndNew ...string) {
	var text strings.Builder
	_, err := f.read("pane.gltf").WriteTo(&text)
	f.check(err)
	f.write(name, strings.NewReplacer(oldAndNew...).Replace(text.String()))
}

const paneTexture = `"baseColorTexture": {"index": 0}`

func TestMasksAndGlassLetTheirShareThrough(t *testing.T) {
	f := newFolder(t)
	f.pane("glass.gltf", "MASK", "BLEND", paneTexture, `"baseColorFactor": [1, 1, 1, 0.25]`)
	for flags, want := range map[string]float64{
		"--prop pane.gltf@0,0,5":                          0.5,
		"--prop pane.gltf@0,0,5 --rays 512":               0.5,
		"--prop pane.gltf@0,0,5 --opaque":                 0,
		"--prop glass.gltf@0,0,5":                         0.75,
		"--prop glass.gltf@0,0,5 --prop glass.gltf@0,0,4": 0.5625,
		"--prop pane.gltf@0,0,5 --prop glass.gltf@0,0,4":  0.375,
	} {
		if s := f.see("wall.obj", "--eye 0,0.9,9 --target 0,0,0 "+flags); math.Abs(s.VisibleFraction-want) > 0.02 {
			t.Errorf("%s: got %+v, want a share of %g", flags, s, want)
		}
	}
	if output := f.succeed("see", "glass.gltf", "--eye=0,1,9", "--target=0,0,-1", "--png=a.png"); !strings.Contains(output, "dimmed by glass") {
		t.Errorf("got %q", output)
	}
}

// grove has a fence of 6 triangles that covers x from -2 to 0, twice near the origin and 5,000 times far off.
func grove(t *testing.T, path string) {
	doc := gltf.NewDocument()
	var corners [][3]float32
	for y := range 4 {
		corners = append(corners, [3]float32{-2, float32(y), 0}, [3]float32{0, float32(y), 0})
	}
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{
		Mode: gltf.PrimitiveTriangleStrip, Attributes: gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, corners)},
	}}}}
	doc.Nodes = []*gltf.Node{{Mesh: new(0), Translation: [3]float64{0, 0, 5}}, {Mesh: new(0), Translation: [3]float64{10, 0, 5}, Scale: [3]float64{-1, 1, 1}}}
	for i := range 5000 {
		doc.Nodes = append(doc.Nodes, &gltf.Node{Mesh: new(0), Translation: [3]float64{float64(30 + 3*i), 0, 0}})
	}
	if doc.Scene, doc.Scenes = nil, nil; gltf.SaveBinary(doc, path) != nil {
		t.Fatal("the grove was not saved")
	}
}

func TestInstancesBlockWhereTheyStandInALevelOrAProp(t *testing.T) {
	f := newFolder(t)
	grove(t, filepath.Join(f.path, "grove.glb"))
	for flags, want := range map[string]float64{
		"grove.glb --eye -1,0.9,9 --target -1,0,0":                          0,
		"grove.glb --eye 0,0.9,9 --target 0,0,0 --png a.png":                0.5,
		"grove.glb --eye 9,0.9,9 --target 9,0,0":                            1,
		"grove.glb --eye 11,0.9,9 --target 11,0,0":                          0,
		"wall.obj --eye 0,0.9,9 --target 0,0,0 --prop grove.glb@-10,0,1":    0.5,
		"wall.obj --eye 0,0.9,9 --target 0,0,0 --prop grove.glb@-20,0,-7,2": 0.5,
	} {
		level, rest, _ := strings.Cut(flags, " ")
		if s := f.see(level, rest); math.Abs(s.VisibleFraction-want) > 0.02 {
			t.Errorf("%s: got %+v, want a share of %g", flags, s, want)
		}
	}
}

func TestAMissingMaterialFileGetsANote(t *testing.T) {
	f := newFolder(t)
	f.write("bare.obj", "mtllib gone.mtl\nusemtl glass\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	if _, stderr, status := f.run("see", "bare.obj", "--eye=0,1,9", "--target=0,0,-1"); status != 0 || !strings.Contains(stderr, `"gone.mtl" is missing`) {
		t.Errorf("status %d, %q", status, stderr)
	}
	f.succeed("see", "bare.obj", "--eye=0,1,9", "--target=0,0,-1", "--opaque")
}

func TestAMissingMaskIsAnErrorWithAWayOut(t *testing.T) {
	f := newFolder(t)
	f.pane("bare.gltf", `"uri": "data:image`, `"uri": "gone.png", "name": "`)
	_, stderr, status := f.run("see", "bare.gltf", "--eye=0,1,9", "--target=0,0,-1")
	if status != 1 || !strings.Contains(stderr, "bare.gltf: images[0]: gone.png: ") || !strings.Contains(stderr, "--opaque") {
		t.Errorf("status %d, %q", status, stderr)
	}
}

func TestAModelIsPosedTurnedAndPutIntoTheLevelsAxes(t *testing.T) {
	f := newFolder(t)
	f.write("speck.obj", "v 900 900 900\nv 901 900 900\nv 900 901 900\nf 1 2 3\n")
	const posed = "--model pane.gltf --opaque --target 1,1,1 --eye 20,30,40 --animation slide --time 1 "
	for flags, want := range map[string][3]float64{
		"":                                  {3, 2, 1},
		"--scale 2":                         {5, 3, 1},
		"--yaw 90":                          {1, 2, -1},
		"--yaw 90 --axes y-up-left-handed":  {1, 2, 3},
		"--yaw 90 --axes z-up-right-handed": {1, 3, 2},
		"--yaw -90 --axes z-up-left-handed": {1, 3, 2},
		"--units-per-meter 3 --rays 64":     {7, 4, 1},
	} {
		s := f.see("speck.obj", posed+flags)
		if math.Abs(s.Center[0]-want[0])+math.Abs(s.Center[1]-want[1])+math.Abs(s.Center[2]-want[2]) > 0.01 {
			t.Errorf("%s: its center is %v, want %v", flags, s.Center, want)
		}
	}
}

func TestLightsFallOnTheTarget(t *testing.T) {
	f := newFolder(t)
	for flags, want := range map[string]float64{
		"": 0, "--ambient-light 0.2": 0.2, "--sun 0,-1,-1 --light 0,1,5": 2, "--sun 0,1,0": 0, "--light 0,0.9,20.2,40": 0.5,
	} {
		if s := f.see("wall.obj", "--eye 0,0.9,9 --target 0,0,0 "+flags); math.Abs(s.Light-want) > 0.01 {
			t.Errorf("%s: the light is %g, want %g", flags, s.Light, want)
		}
	}
}

func TestACharacterShowsThroughLeaves(t *testing.T) {
	f := newFolder(t)
	level := testlevels.Path(t, "zdm2.glb")
	flags := fmt.Sprintf("--eye -11,4.45,-19 --target -2,2.78,-20 --fov 50 --model %s --animation fight_kick --time 0.55 --prop %s@-4.5,2.78,-19.3,0.0012 ",
		testlevels.Path(t, "mannequiny.glb"), testlevels.Path(t, "tree/scene.gltf"))
	grid, opaque := f.see(level, flags).VisibleFraction, f.see(level, flags+"--opaque").VisibleFraction
	focused := f.see(level, flags+"--rays 2048 --png a.png").VisibleFraction
	if grid < opaque+0.1 || grid > 0.5 || math.Abs(focused-grid) > 0.03 {
		t.Errorf("%g shows in a grid, %g in focus, and %g past solid leaves", grid, focused, opaque)
	}
	_, err := png.Decode(f.read("a.png"))
	f.check(err)
}
