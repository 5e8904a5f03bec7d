package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// sampleBuffer is what sampleGLTF's accessors read.
func sampleBuffer() []byte {
	var data []byte
	for _, part := range []any{
		[]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},               // 0: a square, in the order of a strip
		[]uint16{0, 1, 2, 3},                                        // 48: indices
		[]int16{0, 0, 0, 9, -32768, 0, 0, 9, 0, 32767, 0, 9},        // 56: quantized, with padding
		[]float32{0, 0, 4},                                          // 80: one sparse row
		[]uint8{0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0},                 // 92: joints
		[]uint8{255, 0, 0, 0, 255, 0, 0, 0, 127, 127, 0, 0},         // 104: weights
		[]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},   // 116: inverse bind matrices
		[]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -10, 0, 0, 1}, //
	} {
		data, _ = binary.Append(data, binary.LittleEndian, part)
	}
	return data
}

var sampleURI = "data:application/gltf-buffer;base64," + base64.StdEncoding.EncodeToString(sampleBuffer())

const (
	sampleNode      = `{"mesh": 0}`
	samplePrimitive = `{"attributes": {"POSITION": 0}, "indices": 1}`
	sampleSparse    = `"sparse": {"count": 1, "indices": {"bufferView": 0, "byteOffset": 50, "componentType": 5123},
		"values": {"bufferView": 0, "byteOffset": 80}}`
	sampleGLTF = `{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [` + sampleNode + `],
"meshes": [{"primitives": [` + samplePrimitive + `]}],
"skins": [{"joints": [1, 2], "inverseBindMatrices": 8}],
"images": [{"uri": "missing.png"}],
"accessors": [
	{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
	{"bufferView": 0, "byteOffset": 48, "componentType": 5123, "type": "SCALAR", "count": 3},
	{"bufferView": 1, "componentType": 5122, "normalized": true, "type": "VEC3", "count": 3},
	{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, ` + sampleSparse + `},
	{"componentType": 5126, "type": "VEC3", "count": 4, ` + sampleSparse + `},
	{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
	{"bufferView": 0, "byteOffset": 92, "componentType": 5121, "type": "VEC4", "count": 3},
	{"bufferView": 0, "byteOffset": 104, "componentType": 5121, "normalized": true, "type": "VEC4", "count": 3},
	{"bufferView": 0, "byteOffset": 116, "componentType": 5126, "type": "MAT4", "count": 2},
	{"componentType": 5126, "type": "VEC3", "count": 30000000}],
"bufferViews": [{"buffer": 0, "byteLength": 244}, {"buffer": 0, "byteOffset": 56, "byteLength": 24, "byteStride": 8}],
"buffers": [{"byteLength": 244, "uri": "URI"}]}`
	skinned = `{"attributes": {"POSITION": 5, "JOINTS_0": 6, "WEIGHTS_0": 7}}`
	morphed = `{"attributes": {"POSITION": 0}, "indices": 1, "targets": [{"NORMAL": 0}, {"POSITION": 4}]}`
)

// edited returns the sample with each old text replaced by a new one.
func edited(oldAndNew ...string) []byte {
	return []byte(strings.Replace(strings.NewReplacer(oldAndNew...).Replace(sampleGLTF), "URI", sampleURI, 1))
}

var plain = triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}

var gltfForms = map[string]struct {
	content []byte
	want    []triangle
}{
	"plain":              {edited(), []triangle{plain}},
	"BOM":                {edited(`{"asset"`, "\ufeff{\"asset\""), []triangle{plain}},
	"3.0 for 3":          {edited(`"count": 3}`, `"count": 3.0}`), []triangle{plain}},
	"no scenes":          {edited(`"scene": 0, "scenes": [{"nodes": [0]}],`, ``), []triangle{plain}},
	"a required texture": {edited(`"scene": 0`, `"extensionsRequired": ["KHR_texture_basisu"]`), []triangle{plain}},
	"second scene": {edited(`"scene": 0, "scenes": [`, `"scene": 1, "scenes": [{"nodes": [1]}, `,
		sampleNode, sampleNode+`, {"mesh": 0, "scale": [2, 2, 2]}`), []triangle{plain}},
	"tree": {edited(sampleNode, `{"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]},
		{"mesh": 0, "translation": [10, 0, 0], "rotation": [0, 0, 0.7071, 0.7071], "scale": [2, 3, 1]}`),
		[]triangle{{{10, 0, 5}, {10, 2, 5}, {7, 0, 5}}}},
	"mirrored":          {edited(sampleNode, `{"mesh": 0, "scale": [-1, 1, 1]}`), []triangle{{{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}}}},
	"scaled to nothing": {edited(sampleNode, `{"mesh": 0, "scale": [0, 0, 0]}`), []triangle{{}}},
	"hidden": {edited(sampleNode, `{"mesh": 0, "children": [1]},
		{"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}`), []triangle{plain}},
	"strip":        {edited(`"indices": 1}`, `"mode": 5}`), []triangle{plain, {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}}}},
	"fan":          {edited(`"indices": 1}`, `"mode": 6}`), []triangle{{{1, 0, 0}, {0, 1, 0}, {}}, {{0, 1, 0}, {1, 1, 0}, {}}}},
	"and lines":    {edited(samplePrimitive, `{"attributes": {"POSITION": 0}, "mode": 1}, `+samplePrimitive), []triangle{plain}},
	"no positions": {edited(samplePrimitive, `{"attributes": {"NORMAL": 0}}, `+samplePrimitive), []triangle{plain}},
	// Only between rows is there padding, and none in the values of a sparse accessor.
	"packed": {edited(`"POSITION": 0`, `"POSITION": 2`, `"byteLength": 24,`, `"byteLength": 22,`, `"normalized": true, "type": "VEC3", "count": 3`,
		`"type": "VEC3", "count": 3, "sparse": {"count": 2, "indices": {"bufferView": 0, "byteOffset": 50, "componentType": 5123},
		"values": {"bufferView": 0, "byteOffset": 48}}`), []triangle{{{0, 0, 0}, {0, 1, 2}, {3, 0, 0}}}},
	"quantized": {edited(`"POSITION": 0`, `"POSITION": 2`), []triangle{{{0, 0, 0}, {-1, 0, 0}, {0, 1, 0}}}},
	"sparse":    {edited(`"POSITION": 0`, `"POSITION": 3`), []triangle{{{0, 0, 0}, {0, 0, 4}, {0, 1, 0}}}},
	"the mesh's morph": {edited(samplePrimitive+`]`, morphed+`], "weights": [1, 0.5]`),
		[]triangle{{{0, 0, 0}, {1, 0, 2}, {0, 1, 0}}}},
	"the node's morph": {edited(samplePrimitive+`]`, morphed+`], "weights": [1, 0.5]`, sampleNode, `{"mesh": 0, "weights": [0, 1]}`),
		[]triangle{{{0, 0, 0}, {1, 0, 4}, {0, 1, 0}}}},
	"skinned": {edited(samplePrimitive, skinned, sampleNode, `{"mesh": 0, "skin": 0, "translation": [99, 0, 0]},
		{"children": [2], "translation": [0, 0, 1]}, {"translation": [10, 0, 2]}`), []triangle{{{0, 0, 1}, {1, 0, 3}, {0, 1, 2}}}},
	"instanced": {edited(sampleNode, `{"mesh": 0, "scale": [2, 2, 2],
		"extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 5}}}}`),
		[]triangle{{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}, {{2, 0, 0}, {4, 0, 0}, {2, 2, 0}}, {{0, 2, 0}, {2, 2, 0}, {0, 4, 0}}}},
}

func TestAGLTFIsPlacedAsAViewerShowsIt(t *testing.T) {
	for name, form := range gltfForms {
		t.Run(name, func(t *testing.T) {
			m, err := Options{}.parseGLTF("a.gltf", form.content)
			wantTriangles(t, m, err, form.want...)
		})
	}
}

func TestAFaultyGLTFGetsItsPlaceAndCause(t *testing.T) {
	const primitive = "meshes[0].primitives[0]"
	for want, edits := range map[string][]string{
		"a.gltf:2: not valid JSON":                            {sampleNode, `{"mesh": 0,}`},
		`a.gltf: asset.version is "1.0"`:                      {`"2.0"`, `"1.0"`},
		"nodes[0].mesh is 7, and the file has 1 meshes":       {sampleNode, `{"mesh": 7}`},
		"nodes[0].mesh holds the wrong kind of value":         {sampleNode, `{"mesh": "wall"}`},
		"nodes[0].children[0] is -1":                          {sampleNode, `{"children": [-1]}`},
		"nodes[0]: its parents form a cycle":                  {sampleNode, `{"children": [1]}, {"children": [0]}`},
		"node 1 is already a child of node 0":                 {sampleNode, `{"children": [1]}, {"children": [1]}`},
		"the scene has no triangles":                          {sampleNode, `{}`},
		"vertex 1 comes to lie at [+Inf 0 0]":                 {sampleNode, `{"mesh": 0, "scale": [1e60, 1, 1]}`},
		"scene is 3":                                          {`"scene": 0`, `"scene": 3`},
		primitive + ".mode is 9":                              {`"indices": 1}`, `"mode": 9}`},
		primitive + " has 4 corners":                          {`, "indices": 1}`, `}`},
		primitive + ": index 2 uses vertex 3":                 {`"POSITION": 0`, `"POSITION": 5`, `: 48`, `: 50`},
		"accessors[1] is of type SCALAR, and must be VEC3":    {`"POSITION": 0`, `"POSITION": 1`},
		"accessors[0].componentType is 5124":                  {`5126`, `5124`},
		"accessors[0] takes 480 bytes from byte 0":            {`"count": 4}`, `"count": 40}`},
		"accessors[1] takes 6 bytes from byte -2":             {`: 48`, `: -2`},
		"accessors[3].sparse.indices[0] is 3":                 {`"POSITION": 0`, `"POSITION": 3`, `: 50`, `: 54`},
		"bufferViews[0] takes 300 bytes":                      {`"byteLength": 244}`, `"byteLength": 300}`},
		"buffers[0]: its data is cut short at byte 3":         {`URI`, `data:application/octet-stream;base64,AAAA`},
		"buffers[0].uri: gone.bin: ":                          {`URI`, `gone.bin`},
		"is not a file beside the level":                      {`URI`, `https://example.invalid/a.bin`},
		`extensionsRequired[0]: "ACME_voxels" is unknown`:     {`"scene": 0`, `"extensionsRequired": ["ACME_voxels"]`},
		"extensionsRequired[0]: the mesh is compressed with ": {`"scene": 0`, `"extensionsRequired": ["` + draco + `"]`},
		primitive + ": the mesh is compressed with KHR_draco": {samplePrimitive,
			`{"attributes": {"POSITION": 9}, "extensions": {"` + draco + `": {}}}`},
		"bufferViews[0]: the mesh is compressed with EXT_meshopt": {`, "uri": "URI"`, ``,
			`"byteLength": 244}`, `"byteLength": 244, "extensions": {"EXT_meshopt_compression": {}}}`},
		"vertex 1 uses joint 1, and the skin has 1": {samplePrimitive, skinned, sampleNode, `{"mesh": 0, "skin": 0}`, `[1, 2]`, `[0]`},
		"meshes[0].primitives[0] is null":           {samplePrimitive, `null`},
		"npx @gltf-transform/cli copy":              {`"scene": 0`, `"extensionsRequired": ["KHR_meshopt_compression"]`},
		"more than the limit of 20000000 triangles": {sampleNode,
			`{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 9}}}}`},
	} {
		_, err := Options{}.parseGLTF("a.gltf", edited(edits...))
		wantError(t, err, want)
		wantError(t, err, "a.gltf:")
	}
}

func TestSideFilesAreFoundAsExportersNameThem(t *testing.T) {
	for uri, name := range map[string]string{
		"my%20caf%C3%A9.bin": "level/my café.bin", "my café.bin": "level/my café.bin", "100%.bin": "level/100%.bin",
		"../a+b.bin": "a+b.bin", `.\\data\\a.bin`: "level/data/a.bin",
	} {
		folder := t.TempDir()
		write(t, filepath.Join(folder, name), sampleBuffer())
		m, err := Options{}.Load(write(t, filepath.Join(folder, "level", "a.gltf"), edited("URI", uri)))
		wantTriangles(t, m, err, plain)
	}
}

// sampleGLB comes from package gltf's writer.
func sampleGLB(t testing.TB) []byte {
	doc := gltf.NewDocument()
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{
		Attributes: gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, [][3]float32{plain[2], plain[1], plain[0]})},
		Indices:    gltf.Index(modeler.WriteIndices(doc, []uint32{2, 1, 0})),
	}}}}
	doc.Nodes, doc.Scenes[0].Nodes = []*gltf.Node{{Mesh: gltf.Index(0)}}, []int{0}
	var content bytes.Buffer
	if err := gltf.NewEncoder(&content).Encode(doc); err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func TestAGLBLoadsOnlyWhenItIsWhole(t *testing.T) {
	content := sampleGLB(t)
	m, err := Options{}.parseGLTF("a.glb", content)
	wantTriangles(t, m, err, plain)
	for size := len("glTF"); size < len(content); size++ {
		_, err := Options{}.parseGLTF("a.glb", content[:size])
		wantError(t, err, "a.glb: the file is cut short at byte ")
	}
	_, err = Options{}.parseGLTF("a.glb", []byte("version https://git-lfs.github.com/spec/v1\n"))
	wantError(t, err, `a.glb: byte 0: a GLB starts with "glTF", and this file with "version https://git-lfs.`)
}

func FuzzGLTF(f *testing.F) {
	f.Add(sampleGLB(f))
	for _, form := range gltfForms {
		f.Add(form.content)
	}
	for _, form := range animatedForms {
		f.Add(form.content)
	}
	for _, form := range materialForms {
		f.Add(form.content)
	}
	f.Fuzz(checkAnyGLTF)
}

func checkAnyGLTF(t *testing.T, content []byte) {
	var m *Model
	d, err := readDocument("a.gltf", content)
	if err == nil {
		d.readSideFile = func(string) ([]byte, error) { return nil, errors.New("no side files") }
		options := Options{Time: 1.5}
		if d.texels = 1 << 16; d.root["animations"] != nil {
			options.Animation = "0"
		}
		m, err = d.build(options, 1000)
	}
	checkOutcome(t, m, err)
}

// A fuzzer's bytes seldom stay JSON, so this changes whole numbers instead.
func TestAnyNumberInAnAnimationOrAMaterialGivesAModelOrOneLine(t *testing.T) {
	var forms [][]byte
	for _, name := range []string{"spline", "rotation", "weights", "a joint"} {
		forms = append(forms, animatedForms[name].content)
	}
	for _, name := range []string{"clamp", "mirror", "offset and scale", "rotation", "framed glass", "mask and factor", "transmission", "painted leaves", "a fade", "a metal frame"} {
		forms = append(forms, materialForms[name].content)
	}
	number, random := regexp.MustCompile(`[ \[](-?[\d.]+)\b`), rand.New(rand.NewPCG(1, 1))
	others := strings.Fields("0 1 2 3 4 9 10 11 -1 0.5 1e9 -1e38 1e300 5121 33071 null")
	rounds := 1500
	if os.Getenv("SEEWAY_LONG") == "1" {
		rounds = 20000
	}
	for round := range rounds {
		content := forms[round%len(forms)]
		for range 1 + random.IntN(3) {
			places := number.FindAllSubmatchIndex(content, -1)
			at := places[random.IntN(len(places))]
			content = slices.Concat(content[:at[2]], []byte(others[random.IntN(len(others))]), content[at[3]:])
		}
		checkAnyGLTF(t, content)
	}
}
