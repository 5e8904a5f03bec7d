package main

import (
	"image/png"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"seeway/tools/testlevels"
)

type sighting struct {
	VisibleSamples    int        `json:"visible_samples"`
	SilhouetteSamples int        `json:"silhouette_samples"`
	ViewFraction      float64    `json:"view_fraction"`
	VisibleFraction   float64    `json:"visible_fraction"`
	Point             [3]float64 `json:"point"`
	Distance          float64    `json:"distance"`
	Light             float64    `json:"light"`
	Center            [3]float64 `json:"center"`
}

func (f folder) see(level, flags string) sighting {
	f.Helper()
	var result struct{ Sightings []sighting }
	if f.decode(&result, append([]string{"see", level}, strings.Fields(flags)...)...); len(result.Sightings) != 1 {
		f.Fatalf("%s: got %+v", flags, result)
	}
	return result.Sightings[0]
}

func TestAWallAsHighAsTheEyeHidesHalfOnBothBackends(t *testing.T) {
	f := newFolder(t)
	// A capsule's outline is a rectangle and a disc, and at 10 away the view is 20 by 20.
	const viewFraction = (0.6*1.2 + math.Pi*0.3*0.3) / 2 / 400
	for _, backend := range []string{"cpu", "gpu"} {
		s := f.see("wall.obj", "--eye -1,0.9,-9 --target -1,0,1 --backend "+backend)
		if 2*s.VisibleSamples != s.SilhouetteSamples || s.VisibleFraction != 0.5 || math.Abs(s.ViewFraction/viewFraction-1) > 0.05 ||
			math.Abs(s.Point[0]+1) > 0.3 || s.Point[1] < 0.9 || math.Abs(s.Distance-9.85) > 0.2 {
			t.Errorf("%s: got %+v", backend, s)
		}
	}
}

func TestEveryPlaceOfTheEyeGivesTheRightShare(t *testing.T) {
	f := newFolder(t)
	for flags, want := range map[string]float64{
		"--eye 0,9,0 --target 0,0,0":                          1,
		"--eye 0,-9,0 --target 0,0,0":                         0,
		"--eye 0,1.5,0 --target 0,0,0":                        1,
		"--eye=(0,0.9,0) --target=0,0,-700":                   0.5,
		"--eye 0,0.9,0 --target 0,0,-20000":                   0.5,
		"--eye 0,0.9,0 --target 0,0,-5 --target-height 0.8":   0,
		"--eye 0,0.9,0 --target 0,0,-5 --look-at -2,0.9,-5":   0.5,
		"--eye 0,-9,0 --target 0,9,0 --axes z-up-left-handed": 0,
	} {
		if s := f.see("wall.obj", flags); s.VisibleFraction != want || s.SilhouetteSamples < 100 {
			t.Errorf("%s: got %+v, want a share of %g", flags, s, want)
		}
	}
}

func TestTheTargetFollowsTheLevelsAxesAndUnit(t *testing.T) {
	f := newFolder(t)
	f.write("unreal.obj", "v 400 -900 0\nv 400 900 0\nv 400 900 90\nv 400 -900 90\nf 1 2 3 4\n")
	got := f.see("unreal.obj", "--eye 0,0,150 --target 500,0,0 --axes z-up-left-handed --units-per-meter 100")
	want := f.see("wall.obj", "--eye 0,1.5,0 --target 0,0,-5")
	if math.Abs(got.VisibleFraction-want.VisibleFraction) > 0.005 || math.Abs(got.Distance/want.Distance-100) > 1 {
		t.Errorf("got %+v in centimetres, and %+v in metres", got, want)
	}
}

func TestSeeingNothingIsAResult(t *testing.T) {
	f := newFolder(t)
	const see = "see wall.obj --eye 0,1,0 --target 0,0,-50 --json "
	for _, flags := range []string{"--look-at 0,1,9 --png a.png", "--max-range 40", "--resolution 16"} {
		stdout, stderr, status := f.run(strings.Fields(see + flags)...)
		noted := strings.Contains(stderr, "raise --resolution")
		if strings.Join(strings.Fields(stdout), "") != `{"sightings":[]}` || status != 0 || noted != (flags == "--resolution 16") {
			t.Errorf("%s: status %d, %q and %q", flags, status, stdout, stderr)
		}
	}
}

func TestThePictureShowsTheShareThatWasCounted(t *testing.T) {
	f := newFolder(t)
	const flags = "--eye 0,1.6,0 --target 0,0,-7 --png a.png"
	s := f.see("wall.obj", flags)
	picture, err := png.Decode(f.read("a.png"))
	f.check(err)
	var orange, blue float64
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			switch r, _, b, _ := picture.At(x, y).RGBA(); {
			case r > b+0x3000:
				orange++
			case b > r+0x2400:
				blue++
			}
		}
	}
	if drawn := orange / (orange + blue); math.Abs(drawn-s.VisibleFraction) > 0.02 || s.VisibleFraction < 0.7 || s.VisibleFraction > 0.9 {
		t.Errorf("%.3f is drawn as visible, and %.3f counted", drawn, s.VisibleFraction)
	}
	output := f.succeed(append([]string{"see", "wall.obj"}, strings.Fields(flags)...)...)
	if !strings.Contains(output, "wall.obj, 4 triangles") || !strings.Contains(output, "a.png") {
		t.Errorf("got %q", output)
	}
}

func TestRealLevelsHideWhatIsBehindThem(t *testing.T) {
	f := newFolder(t)
	for name, flags := range map[string]string{
		"dungeon.obj":     "--eye 20,11.7,-8 --target 0,10,-100",
		"nav_test.obj":    "--eye 0,20,0 --target 0,-30,0 --opaque", // Its material file is missing, which gets a note.
		"undulating.obj":  "--eye 5050,20,5050 --target 5050,-20,5050",
		"zdm2.glb":        "--eye -10,200,-10 --target -10,-200,-10",
		"mannequiny.glb":  "--eye 0,1.3,0.5 --target 0,0.4,-30",
		"tree/scene.gltf": "--eye 0,1200,3000 --target 0,1200,-3000",
	} {
		if s := f.see(testlevels.Path(t, filepath.FromSlash(name)), flags); s.VisibleSamples != 0 || s.SilhouetteSamples == 0 {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}

func TestAnAdaptiveEyeSeesHalfTooAndNothingOfWhatIsHidden(t *testing.T) {
	f := newFolder(t)
	if s := f.see("wall.obj", "--eye -1,0.9,-9 --target -1,0,1 --adaptive --png lines.png"); math.Abs(s.VisibleFraction-0.5) > 0.02 || s.SilhouetteSamples > 150 || s.Point[1] < 0.9 {
		t.Errorf("got %+v", s)
	}
	var result struct{ Sightings []sighting }
	if f.decode(&result, strings.Fields("see wall.obj --eye -1,0.3,-9 --target -1,0,1 --target-height 0.7 --adaptive")...); len(result.Sightings) != 0 {
		t.Errorf("got %+v", result)
	}
}
