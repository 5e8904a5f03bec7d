package model

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// ribbon has a strip of 6 triangles for its mesh, and these nodes.
func ribbon(nodes string, edits ...string) []byte {
	strip := []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 1, 1, 2, 1, 0, 3, 0, 1, 3, 0}
	return edited(append(append(edits, withAccessors([]string{"VEC3"}, strip)...),
		samplePrimitive, ribbonPrimitive, sampleNode, nodes, `"scene": 0, "scenes": [{"nodes": [0]}],`, ``)...)
}

const ribbonPrimitive = `{"attributes": {"POSITION": 10}, "mode": 5}`

func TestCopiesShareAMeshAndStandWhereEachWouldAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var nodes []string
	var want []triangle
	for i := range 50 {
		x := func() float64 { return 4*random.Float64() - 2 }
		nodes = append(nodes, fmt.Sprintf(`{"mesh": %d, "translation": [%g, %g, %g], "rotation": [%g, %g, %g, 1], "scale": [%g, %g, %g]}`,
			i%2, x(), x(), x(), x(), x(), x(), x(), x(), x()))
		alone, err := Options{}.parseGLTF("a.gltf", ribbon(strings.Replace(nodes[i], `"mesh": 1`, `"mesh": 0`, 1)))
		if err != nil || alone.Parts[0].Copies != nil {
			t.Fatalf("got %+v, %v", alone, err)
		}
		want = append(want, triangles(alone)...)
	}
	// The second mesh repeats the first, and the last node shows nothing.
	m, err := Options{}.parseGLTF("a.gltf", ribbon(strings.Join(nodes, ",")+`, {"mesh": 0, "scale": [0, 0, 0]}`,
		`"meshes": [`, `"meshes": [{"primitives": [`+ribbonPrimitive+`]}, `))
	if wantTriangles(t, m, err, want...); len(m.Parts) != 1 || len(m.Parts[0].Positions) != 8 || len(m.Parts[0].Copies) != 50 {
		t.Errorf("got %+v", m.Parts)
	}
}

func TestEachCopyOfGlassDims(t *testing.T) {
	m, err := Options{}.parseGLTF("a.gltf", ribbon(`{"mesh": 0}, {"mesh": 0, "translation": [0, 0, 5]}, {"mesh": 0, "translation": [5, 0, 0]}`,
		samplePrimitive, strings.Replace(ribbonPrimitive, `"mode"`, `"material": 0, "mode"`, 1), `"skins"`, `"materials": [{`+tinted("BLEND", "0.5")+`}], "skins"`))
	if err != nil || len(m.Parts[0].Copies) != 3 || passing(m, 0.3, 0.4) != 0.25 || passing(m, 5.3, 0.4) != 0.5 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestGPUInstancesStayInstancesUpToTheLimit(t *testing.T) {
	const node = `{"mesh": 0, "translation": [0, 0, 7], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": %d}}}}`
	m, err := Options{}.parseGLTF("a.gltf", ribbon(fmt.Sprintf(node, 5)))
	if err != nil || m.Triangles != 18 || len(m.Parts) != 1 || len(m.Parts[0].Copies) != 3 || m.Parts[0].Copies[2].Col(3) != (mgl32.Vec3{0, 1, 7}) {
		t.Fatalf("got %+v, %v", m, err)
	}
	if low, high := Bounds(m.Parts); low != (mgl32.Vec3{0, 0, 7}) || high != (mgl32.Vec3{2, 4, 8}) {
		t.Errorf("it spans from %v to %v", low, high)
	}
	_, err = Options{}.parseGLTF("a.gltf", ribbon(fmt.Sprintf(node, 9)))
	wantError(t, err, "nodes[0]: the scene has more than the limit of 4000000 instances")
}
