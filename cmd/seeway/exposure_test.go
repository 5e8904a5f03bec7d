package main

import (
	"image/png"
	"math"
	"strings"
	"testing"

	"seeway/tools/testlevels"
)

type exposure struct {
	Position        [3]float64 `json:"position"`
	Floor           int        `json:"floor"`
	Observer        int        `json:"observer"`
	Observers       int        `json:"observers"`
	VisibleFraction float64    `json:"visible_fraction"`
	Light           float64    `json:"light"`
}

func (f folder) expose(level, flags string) map[[3]float64]exposure {
	f.Helper()
	var result struct{ Exposures []exposure }
	f.decode(&result, append([]string{"exposure", level}, strings.Fields(flags)...)...)
	byPosition := map[[3]float64]exposure{}
	for _, e := range result.Exposures {
		byPosition[e.Position] = e
	}
	return byPosition
}

func TestAWallAsHighAsTheEyeIsHalfCoverStandingAndFullCoverCrouching(t *testing.T) {
	f := newFolder(t)
	const flags = "--guard 1,0.9,1@1,0.9,-9 --spacing 2 --max-range 12 --rays 512 --no-png "
	for more, behindWall := range map[string]float64{"--backend cpu": 0.5, "--backend gpu": 0.5, "--target-height 0.85": 0} {
		got := f.expose("wall.obj", flags+more)
		for position, want := range map[[3]float64]float64{{1, 0, -3}: 1, {1, 0, -7}: behindWall, {-3, 0, -5}: behindWall, {1, 0, 5}: 0} {
			e, found := got[position]
			if !found || math.Abs(e.VisibleFraction-want) > 0.03 || e.Observer != int(math.Ceil(want)) {
				t.Errorf("%s: at %v got %+v, want %g", more, position, e, want)
			}
		}
	}
}

// house has a floor of 8 x 8, and another 3 above it.
const house = "v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\nv 0 3 0\nv 0 3 8\nv 8 3 8\nv 8 3 0\n"

func TestEachFloorHasItsOwnGuardsAndLight(t *testing.T) {
	f := newFolder(t)
	for name, faces := range map[string]string{"house.obj": "f 1 2 3 4\nf 5 6 7 8\n", "inside-out.obj": "f 4 3 2 1\nf 8 7 6 5\n"} {
		f.write(name, house+faces)
		got := f.expose(name, "--guard 4,4.6,4 --guard 1,4.6,1 --sun 0,-1,0 --ambient-light 0.25 --spacing 1 --no-png")
		for _, e := range got {
			if upstairs := int(e.Position[1] / 3); e.Floor != upstairs || e.Observers != 2*upstairs || e.Light != 0.25+float64(upstairs) {
				t.Errorf("%s: got %+v", name, e)
			}
		}
		if len(got) != 2*8*8 {
			t.Errorf("%s: there are %d places", name, len(got))
		}
	}
}

func TestTheHeatMapShowsEachFloor(t *testing.T) {
	f := newFolder(t)
	f.write("house.obj", house+"f 1 2 3 4\nf 5 6 7 8\n")
	output := f.succeed("exposure", "house.obj", "--guard", "4,4.6,4")
	if !strings.Contains(output, "height 0: 0% of 256") || !strings.Contains(output, "height 3: 100% of 256") {
		t.Errorf("got %q", output)
	}
	picture, err := png.Decode(f.read("exposure.png"))
	f.check(err)
	var red, blue float64
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, _, b, _ := picture.At(x, y).RGBA(); r > b+0x8000 {
				red++
			} else if b > r+0x4000 {
				blue++
			}
		}
	}
	if blue < 1e4 || math.Abs(red/blue-1) > 0.02 {
		t.Errorf("%g pixels are seen, and %g unseen", red, blue)
	}
}

func TestARealLevelHasSeveralFloors(t *testing.T) {
	counts := map[bool]map[int]int{false: {}, true: {}}
	for _, e := range newFolder(t).expose(testlevels.Path(t, "zdm2.glb"), "--guard -11,4.45,-19 --guard 10,-1,15 --spacing 1.5 --rays 32") {
		counts[e.Observers > 0][e.Floor]++
	}
	if len(counts[true]) < 3 || len(counts[false]) < 5 {
		t.Errorf("by floor, %v are seen and %v are not", counts[true], counts[false])
	}
}
