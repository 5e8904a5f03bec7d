package model

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
	"seeway/tools/testlevels"
)

type triangle = [3]mgl32.Vec3

func triangles(m *Model) []triangle {
	mesh := m.join()
	all := make([]triangle, len(mesh.Indices)/3)
	for i, index := range mesh.Indices {
		all[i/3][i%3] = mesh.Positions[index]
	}
	return all
}

func wantTriangles(t *testing.T, m *Model, err error, want ...triangle) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	got := triangles(m)
	same := len(got) == len(want)
	for i := 0; same && i < 3*len(got); i++ {
		same = got[i/3][i%3].Sub(want[i/3][i%3]).Len() < 1e-4
	}
	if !same {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got  %v\nwant %s", err, want)
	}
}

// checkOutcome holds for any input: a model that core accepts, or one line.
func checkOutcome(t *testing.T, m *Model, err error) {
	t.Helper()
	if err != nil {
		if strings.ContainsAny(err.Error(), "\r\n") {
			t.Fatalf("the message is %q", err)
		}
		return
	}
	if m.Triangles == 0 {
		t.Fatal("there are no triangles")
	}
	for _, part := range m.Parts {
		if len(part.Indices) == 0 || len(part.Indices)%3 != 0 {
			t.Fatalf("there are %d indices", len(part.Indices))
		}
		for _, index := range part.Indices {
			if int(index) >= len(part.Positions) || !fault.Finite(part.Positions[index][:]...) {
				t.Fatalf("index %d has no finite position", index)
			}
		}
		masked := len(part.Mask) > 0
		if !(part.Transparency >= 0 && part.Transparency < 1) ||
			masked != (len(part.UVs) == len(part.Positions)) || masked && len(part.Mask)%part.MaskWidth != 0 ||
			slices.ContainsFunc(part.UVs, func(uv mgl32.Vec2) bool { return !fault.Finite(uv[:]...) }) {
			t.Fatalf("a part is %+v", part)
		}
	}
}

func write(t *testing.T, path string, content []byte) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRealLevelsHaveAllTheirTriangles(t *testing.T) {
	for name, want := range map[string]int{"dungeon.obj": 10133, "nav_test.obj": 1612, "undulating.obj": 5202,
		"zdm2.glb": 58772, "mannequiny.glb": 13832, "tree/scene.gltf": 778} {
		m, err := Options{}.Load(testlevels.Path(t, name))
		if err != nil {
			t.Fatal(err)
		}
		if checkOutcome(t, m, err); m.Triangles != want || len(triangles(m)) != want {
			t.Errorf("%s has %d triangles, want %d", name, len(triangles(m)), want)
		}
	}
}

func TestASkinnedCharacterStandsOnTheGround(t *testing.T) {
	m, err := Load(testlevels.Path(t, "mannequiny.glb"))
	if err != nil {
		t.Fatal(err)
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range m.Positions {
		low, high = min(low, float64(p.Y())), max(high, float64(p.Y()))
	}
	if math.Abs(low) > 0.05 || high < 1.6 || high > 2 {
		t.Errorf("it spans from %g to %g", low, high)
	}
}

func TestFilesThatCannotBeOpenedAreNamed(t *testing.T) {
	folder := t.TempDir()
	huge := write(t, filepath.Join(folder, "huge.OBJ"), nil)
	if err := os.Truncate(huge, maxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"huge.OBJ":  "huge.OBJ: the file is larger than the limit of 1024 MiB",
		"gone.glb":  "gone.glb: ",
		"level.fbx": "level.fbx: the name must end in .obj, .gltf or .glb",
	} {
		_, err := Load(filepath.Join(folder, name))
		wantError(t, err, want)
	}
}
