package model

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/tools/testlevels"
)

// stripes is an image of one row.
func stripes(alphas ...uint8) string {
	picture := image.NewNRGBA(image.Rect(0, 0, len(alphas), 1))
	for i, alpha := range alphas {
		picture.Pix[4*i+3] = alpha
	}
	return dataURI(picture)
}

// colors is an image of one row, whose alpha of 0 must not count.
func colors(texels ...[3]uint8) string {
	picture := image.NewNRGBA(image.Rect(0, 0, len(texels), 1))
	for i, texel := range texels {
		copy(picture.Pix[4*i:], texel[:])
	}
	return dataURI(picture)
}

func dataURI(picture image.Image) string {
	var content bytes.Buffer
	_ = png.Encode(&content, picture) // A buffer takes everything.
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(content.Bytes())
}

// painted gives the sample's triangle a material. Its first set of coordinates is (x, y), and its
// second (2x - 0.5, y). Accessor 12 is colours with an alpha of x, and 13 with one of 0.5.
func painted(material, sampler, uri string, edits ...string) []byte {
	return edited(slices.Concat(edits,
		withAccessors([]string{"VEC2", "VEC2", "VEC4", "VEC4"}, []float32{0, 0, 1, 0, 0, 1, 1, 1}, []float32{-0.5, 0, 1.5, 0, -0.5, 1, 1.5, 1},
			[]float32{1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1}, slices.Repeat([]float32{0.5}, 16)),
		[]string{
			samplePrimitive, `{"attributes": {"POSITION": 0, "TEXCOORD_0": 10, "TEXCOORD_1": 11}, "indices": 1, "material": 0}`,
			`"scene": 0`, `"materials": [{` + material + `}], "textures": [{"source": 0, "sampler": 0}], "samplers": [{` + sampler + `}]`,
			"missing.png", uri,
		})...)
}

func textured(mode, more string) string {
	return `"alphaMode": "` + mode + `", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0` + more + `}}`
}

func tinted(mode, alpha string) string {
	return `"alphaMode": "` + mode + `", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, ` + alpha + `]}`
}

func transformed(transform string) string {
	return textured("MASK", `, "extensions": {"KHR_texture_transform": {`+transform+`}}`)
}

func transmitting(base, more string) string {
	return `"pbrMetallicRoughness": {` + base + `}, "extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.8` + more + `}}`
}

func colored(content []byte, accessor string) []byte {
	return bytes.Replace(content, []byte(`"TEXCOORD_0": 10`), []byte(`"TEXCOORD_0": 10, "COLOR_0": `+accessor), 1)
}

const (
	noMetal         = `"metallicFactor": 0`
	transmissionMap = `, "transmissionTexture": {"index": 0}`
	metalMap        = `"metallicRoughnessTexture": {"index": 0}`
)

var ramp = stripes(0, 100, 200, 255)

// Each wants what passes the triangle at y = 0.01, in eight steps along x.
var materialForms = map[string]struct {
	content []byte
	want    []float64
}{
	"opaque":           {painted(textured("OPAQUE", ""), "", "missing.png"), []float64{0}},
	"mask":             {painted(textured("MASK", ""), "", ramp), []float64{1, 1, 0, 0}},
	"cutoff":           {painted(textured("MASK", "")+`, "alphaCutoff": 0.9`, "", ramp), []float64{1, 1, 1, 0}},
	"cutoff of 0":      {painted(textured("MASK", "")+`, "alphaCutoff": 0`, "", ramp), []float64{0}},
	"mask and factor":  {painted(textured("MASK", `}, "baseColorFactor": [1, 1, 1, 0.6], "extras": {`), "", ramp), []float64{1, 1, 1, 0}},
	"all cut away":     {painted(tinted("MASK", "0.4"), "", ramp), []float64{1}},
	"nothing cut away": {painted(tinted("MASK", "0.6"), "", ramp), []float64{0}},
	"repeat":           {painted(textured("MASK", `, "texCoord": 1`), "", ramp), []float64{0, 0, 1, 1, 0, 0, 1, 1}},
	"clamp":            {painted(textured("MASK", `, "texCoord": 1`), `"wrapS": 33071`, ramp), []float64{1, 0}},
	"mirror":           {painted(textured("MASK", `, "texCoord": 1`), `"wrapS": 33648`, stripes(0, 255, 255, 255)), []float64{0, 1, 1, 0, 0, 0, 0, 0}},
	"offset and scale": {painted(transformed(`"offset": [0.25, 0], "scale": [2, 1]`), "", ramp), []float64{1, 0, 0, 1, 1, 0, 0, 1}},
	// A quarter turn takes v to +u, so u is a hundredth of the scale everywhere.
	"rotation":           {painted(transformed(`"rotation": 1.5707963, "scale": [1, 30]`), "", ramp), []float64{1}},
	"glass":              {painted(tinted("BLEND", "0.3"), "", ramp), []float64{0.7}},
	"two panes":          {painted(tinted("BLEND", "0.3"), "", ramp, sampleNode, `{"mesh": 0, "children": [1]}, {"mesh": 0}`), []float64{0.49}},
	"transmission":       {painted(transmitting(noMetal, ""), "", ramp), []float64{0.8}},
	"metal by default":   {painted(transmitting("", transmissionMap), "", "missing.png"), []float64{0}},
	"half metal":         {painted(transmitting(`"metallicFactor": 0.5`, ""), "", ramp), []float64{0.4}},
	"black transmission": {painted(transmitting(noMetal, transmissionMap), "", colors([3]uint8{0, 255, 255})), []float64{0}},
	"transmission in red": {painted(transmitting(noMetal, transmissionMap), "", colors([3]uint8{0, 9, 9}, [3]uint8{51}, [3]uint8{153}, [3]uint8{255})),
		[]float64{0, 0.16, 0.48, 0.8}},
	"a metal frame":         {painted(transmitting(metalMap, transmissionMap), "", colors([3]uint8{255, 0, 255}, [3]uint8{255, 255, 0})), []float64{0, 0.8}},
	"vertex alpha":          {colored(painted(tinted("BLEND", "0.5"), "", ramp), "13"), []float64{0.75}},
	"colours with no alpha": {colored(painted(tinted("BLEND", "0.5"), "", ramp), "0"), []float64{0.5}},
	"opaque vertex alpha":   {colored(painted(tinted("OPAQUE", "1"), "", ramp), "12"), []float64{0}},
	"a cut by vertex alpha": {colored(painted(tinted("MASK", "1")+`, "alphaCutoff": 0.25`, "", ramp), "12"), []float64{1, 0, 0, 0}},
	"a fade":                {colored(painted(tinted("MASK", "0.8")+`, "alphaCutoff": 0.6`, "", ramp), "12"), []float64{1, 1, 1, 0}},
	"painted leaves":        {colored(painted(textured("MASK", "")+`, "alphaCutoff": 0.45`, "", ramp), "13"), []float64{1, 1, 1, 0}},
	"blended leaves":        {painted(textured("BLEND", ""), "", stripes(0, 0, 60, 255, 255, 255, 255, 200)), []float64{1, 1, 1, 0, 0, 0, 0, 0}},
	"framed glass":          {painted(textured("BLEND", ""), "", stripes(255, 51, 51, 0)), []float64{0, 0.8, 0.8, 1}},
	"diffuse": {painted(`"alphaMode": "MASK", "extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}`,
		"", ramp), []float64{1, 1, 0, 0}},
}

// passing is what a model lets through along z, by trying every triangle of every instance.
func passing(m *Model, x, y float32) float64 {
	passes := 1.0
	for _, part := range m.Parts {
		for _, place := range part.Places() {
			crossed := false
			for corners := range slices.Chunk(part.Indices, 3) {
				var plane mgl32.Mat3
				for i, corner := range corners {
					plane.SetCol(i, place.Mul4x1(part.Positions[corner].Vec4(1)).Vec2().Vec3(1))
				}
				weights := plane.Inv().Mul3x1(mgl32.Vec3{x, y, 1})
				crossed = crossed || plane.Det() != 0 && slices.Min(weights[:]) >= 0 && solidAt(&part, corners, weights)
			}
			if crossed {
				passes *= float64(part.Transparency)
			}
		}
	}
	return passes
}

func solidAt(part *Part, corners []uint32, weights mgl32.Vec3) bool {
	if part.Mask == nil {
		return true
	}
	uv := part.UVs[corners[0]].Mul(weights[0]).Add(part.UVs[corners[1]].Mul(weights[1])).Add(part.UVs[corners[2]].Mul(weights[2]))
	texel := func(u float32, size int) int { return int((float64(u) - math.Floor(float64(u))) * float64(size)) }
	return part.Mask[texel(uv[1], len(part.Mask)/part.MaskWidth)*part.MaskWidth+texel(uv[0], part.MaskWidth)] >= 128
}

func TestBlendedVertexAlphaFadesAcrossATriangle(t *testing.T) {
	m, err := Options{}.parseGLTF("a.gltf", colored(painted(tinted("BLEND", "1"), "", ramp), "12"))
	if err != nil {
		t.Fatal(err)
	}
	for x := float32(0.003); x < 0.9; x += 0.01 {
		if got := passing(m, x, 0.05); math.Abs(got-float64(1-x)) > 0.02 {
			t.Errorf("%g passes where alpha is %g", got, x)
		}
	}
}

func TestMaterialsLetThroughWhatAViewerShowsThrough(t *testing.T) {
	for name, form := range materialForms {
		m, err := Options{}.parseGLTF("a.gltf", form.content)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		checkOutcome(t, m, err)
		for step := range 8 {
			got := passing(m, (float32(step)+0.5)/8, 0.01)
			if want := form.want[step*len(form.want)/8]; math.Abs(got-want) > 1e-6 {
				t.Errorf("%s: %g passes at step %d, want %g", name, got, step, want)
			}
		}
	}
}

func TestAlphaThatCannotBeReadIsAnErrorUnlessAllIsOpaque(t *testing.T) {
	mask := textured("MASK", "")
	for want, content := range map[string][]byte{
		"images[0]: gone.png: ":                     painted(mask, "", "gone.png"),
		"images[0]: it is not a PNG, JPEG or WebP":  painted(mask, "", "data:image/ktx2;base64,AAAA"),
		"images[0]: png: invalid format":            painted(mask, "", ramp[:len("data:image/png;base64,")+60]),
		`materials[0].alphaMode is "HASH"`:          painted(textured("HASH", ""), "", ramp),
		"samplers[0].wrapT is 7":                    painted(mask, `"wrapT": 7`, ramp),
		"differ in their coordinates":               painted(transmitting(metalMap, `, "transmissionTexture": {"index": 0, "texCoord": 1}`), "", colors([3]uint8{}, [3]uint8{9, 9, 9})),
		"has no TEXCOORD_2 for the texture":         painted(textured("MASK", `, "texCoord": 2`), "", ramp),
		"materials[0]: it needs 4000000002 x 1 tex": painted(transformed(`"scale": [1e9, 1]`), `"wrapS": 33071`, ramp),
	} {
		_, err := Options{}.parseGLTF("a.gltf", content)
		if wantError(t, err, want); !errors.Is(err, ErrMaterial) {
			t.Errorf("%v is not marked", err)
		}
		m, err := Options{Opaque: true}.parseGLTF("a.gltf", content)
		wantTriangles(t, m, err, plain)
	}
}

func TestARealTreeHasASolidTrunkAndCutOutLeaves(t *testing.T) {
	m, err := Options{}.Load(testlevels.Path(t, "tree/scene.gltf"))
	if err != nil {
		t.Fatal(err)
	}
	if len(m.Parts) != 2 || m.Parts[0].Mask != nil || m.Parts[1].MaskWidth != 512 || m.Parts[1].Transparency != 0 ||
		len(m.Parts[0].Indices)+len(m.Parts[1].Indices) != 3*m.Triangles {
		t.Fatalf("there are %d parts, or they are of the wrong kind", len(m.Parts))
	}
}
