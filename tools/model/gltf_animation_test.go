package model

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/tools/testlevels"
)

// withAccessors edits the sample to have accessors 10 and up, of floats.
func withAccessors(kinds []string, numbers ...[]float32) []string {
	widths := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
	var accessors string
	var data []byte
	for i, kind := range kinds {
		accessors += fmt.Sprintf(`, {"bufferView": 2, "byteOffset": %d, "componentType": 5126, "type": %q, "count": %d}`,
			len(data), kind, len(numbers[i])/widths[kind])
		data, _ = binary.Append(data, binary.LittleEndian, numbers[i])
	}
	return []string{
		`30000000}`, `30000000}` + accessors,
		`"byteStride": 8}`, fmt.Sprintf(`"byteStride": 8}, {"buffer": 1, "byteLength": %d}`, len(data)),
		`"uri": "URI"}`, `"uri": "URI"}, {"uri": "data:;base64,` + base64.StdEncoding.EncodeToString(data) + `"}`,
	}
}

// animated has one channel, with keys at 1 s and 3 s.
func animated(target, interpolation, kind string, values []float32, edits ...string) []byte {
	return edited(append(append(edits, withAccessors([]string{"SCALAR", kind}, []float32{1, 3}, values)...),
		`"scene": 0`, `"animations": [{"name": "walk", "channels": [{"sampler": 0, "target": `+target+`}],
		"samplers": [{"input": 10, "output": 11, "interpolation": "`+interpolation+`"}]}, {"name": "wave"}]`)...)
}

func along(path string) string { return `{"node": 0, "path": "` + path + `"}` }

func shifted(z float32) triangle { return triangle{{0, 0, z}, {1, 0, z}, {0, 1, z}} }

var rising = []float32{0, 0, 2, 0, 0, 10}

// Each is wanted at 1.5 s, a quarter of the way.
var animatedForms = map[string]struct {
	content []byte
	want    triangle
}{
	"step":   {animated(along("translation"), "STEP", "VEC3", rising), shifted(2)},
	"linear": {animated(along("translation"), "LINEAR", "VEC3", rising), shifted(4)},
	// z = t³, with its slopes of 3 and 27.
	"spline": {animated(along("translation"), "CUBICSPLINE", "VEC3",
		[]float32{9, 9, 9, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 9, 9, 9}), shifted(3.375)},
	"scale": {animated(along("scale"), "LINEAR", "VEC3", []float32{1, 1, 1, 5, 1, 1}), triangle{{}, {2, 0, 0}, {0, 1, 0}}},
	// To 120 degrees about z, whose quaternion is given with the sign of the long way round.
	"rotation": {animated(along("rotation"), "LINEAR", "VEC4", []float32{0, 0, 0, 1, 0, 0, -0.866025, -0.5}),
		triangle{{}, {0.866025, 0.5, 0}, {-0.5, 0.866025, 0}}},
	"weights": {animated(along("weights"), "LINEAR", "SCALAR", []float32{1, 0, 1, 1}, samplePrimitive, morphed),
		triangle{{}, {1, 0, 1}, {0, 1, 0}}},
	"a joint": {animated(`{"node": 1, "path": "translation"}`, "LINEAR", "VEC3", rising, samplePrimitive, skinned,
		sampleNode, `{"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [10, 0, 2]}`), triangle{{0, 0, 4}, {1, 0, 6}, {0, 1, 5}}},
	"a pointer": {animated(`{"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/translation"}}}`,
		"LINEAR", "VEC3", rising), shifted(4)},
	"no node": {animated(`{"path": "translation"}`, "LINEAR", "VEC3", rising), plain},
}

func TestAnAnimationPosesTheModel(t *testing.T) {
	for name, form := range animatedForms {
		t.Run(name, func(t *testing.T) {
			m, err := Options{Animation: "walk", Time: 1.5}.parseGLTF("a.gltf", form.content)
			wantTriangles(t, m, err, form.want)
		})
	}
	for options, want := range map[Options]float32{
		{Time: 2}: 0, {Animation: "WAL"}: 1, {Animation: "0", Time: 3}: 27, {Animation: "walk", Time: 99}: 27,
	} {
		m, err := options.parseGLTF("a.gltf", animatedForms["spline"].content)
		if wantTriangles(t, m, err, shifted(want)); want > 0 && (m.Animation != "walk" || m.Duration != 3) {
			t.Errorf("%+v: got %q of %g s", options, m.Animation, m.Duration)
		}
	}
}

func TestAFaultyAnimationGetsItsPlaceAndCause(t *testing.T) {
	good := animatedForms["linear"].content
	for want, c := range map[string]struct {
		name    string
		content []byte
	}{
		`no animation is called "run"; the file has 0 "walk", 1 "wave"`: {"run", good},
		`several animations start with "wa"`:                            {"wa", good},
		"the file has no animations":                                    {"0", edited()},
		`samplers[0].interpolation is "BEZIER"`:                         {"0", animated(along("scale"), "BEZIER", "VEC3", rising)},
		`channels[0].target.path is "colour"`:                           {"0", animated(along("colour"), "STEP", "VEC3", rising)},
		"accessors[11].count is 2, and must be at least 6":              {"0", animated(along("scale"), "CUBICSPLINE", "VEC3", rising)},
		"output has 6 rows, which does not fit 2 keys":                  {"0", animated(along("scale"), "LINEAR", "VEC3", make([]float32, 18))},
		"nodes[0] has a matrix": {"0", animated(along("scale"), "STEP", "VEC3", rising,
			sampleNode, `{"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]}`)},
	} {
		_, err := Options{Animation: c.name}.parseGLTF("a.gltf", c.content)
		wantError(t, err, want)
	}
}

func TestARealCharacterKeepsItsShapeAsItRuns(t *testing.T) {
	area := func(m *Model) (sum float64) {
		for _, corners := range triangles(m) {
			sum += float64(corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Len())
		}
		return sum
	}
	poses := map[float64]*Model{}
	for _, time := range []float64{0.1, 0.11, 0.4} {
		m, err := Options{Animation: "run", Time: time}.Load(testlevels.Path(t, "mannequiny.glb"))
		if err != nil {
			t.Fatal(err)
		}
		poses[time] = m
	}
	farthest := func(a, b []mgl32.Vec3) (most float32) {
		for i := range a {
			most = max(most, a[i].Sub(b[i]).Len())
		}
		return most
	}
	soon, later := farthest(poses[0.1].join().Positions, poses[0.11].join().Positions), farthest(poses[0.1].join().Positions, poses[0.4].join().Positions)
	if stretch := area(poses[0.4]) / area(poses[0.1]); soon == 0 || soon > 0.15 || later < 0.5 || math.Abs(stretch-1) > 0.03 {
		t.Errorf("it moves by %g and by %g, and stretches by %g", soon, later, stretch)
	}
}
