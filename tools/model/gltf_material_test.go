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

	"seeway/tools/testlevels"
)

// stripes is an image of one row.
func stripes(alphas ...uint8) string {
	picture := image.NewNRGBA(image.Rect(0, 0, len(alphas), 1))
	for i, alpha := range alphas {
		picture.Pix[4*i+3] = alpha
	}
	var content bytes.Buffer
	_ = png.Encode(&content, picture) // A buffer takes everything.
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(content.Bytes())
}

// painted gives the sample's triangle a material. Its first set of coordinates is (x, y), and its
// second (2x - 0.5, y).
func painted(material, sampler, uri string, edits ...string) []byte {
	return edited(slices.Concat(edits,
		withAccessors([]string{"VEC2", "VEC2"}, []float32{0, 0, 1, 0, 0, 1, 1, 1}, []float32{-0.5, 0, 1.5, 0, -0.5, 1, 1.5, 1}),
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
	"rotation":       {painted(transformed(`"rotation": 1.5707963, "scale": [1, 30]`), "", ramp), []float64{1}},
	"glass":          {painted(tinted("BLEND", "0.3"), "", ramp), []float64{0.7}},
	"two panes":      {painted(tinted("BLEND", "0.3"), "", ramp, sampleNode, `{"mesh": 0, "children": [1]}, {"mesh": 0}`), []float64{0.49}},
	"transmission":   {painted(`"extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.8}}`, "", ramp), []float64{0.8}},
	"blended leaves": {painted(textured("BLEND", ""), "", stripes(0, 0, 60, 255, 255, 255, 255, 200)), []float64{1, 1, 1, 0, 0, 0, 0, 0}},
	"framed glass":   {painted(textured("BLEND", ""), "", stripes(255, 51, 51, 0)), []float64{0, 0.8, 0.8, 1}},
	"diffuse": {painted(`"alphaMode": "MASK", "extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}`,
		"", ramp), []float64{1, 1, 0, 0}},
}

// passing is what a part lets through at a point of the sample's triangle.
func passing(part *Part, x, y float32) float64 {
	if part.Mask != nil {
		uv := part.UVs[0].Mul(1 - x - y).Add(part.UVs[1].Mul(x)).Add(part.UVs[2].Mul(y))
		texel := func(u float32, size int) int { return int((float64(u) - math.Floor(float64(u))) * float64(size)) }
		if part.Mask[texel(uv[1], len(part.Mask)/part.MaskWidth)*part.MaskWidth+texel(uv[0], part.MaskWidth)] < 128 {
			return 1
		}
	}
	return float64(part.Transparency)
}

func TestMaterialsLetThroughWhatAViewerShowsThrough(t *testing.T) {
	for name, form := range materialForms {
		m, err := Options{}.parseGLTF("a.gltf", form.content)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		checkOutcome(t, m, err)
		for step := range 8 {
			got := 1.0
			for i := range m.Parts {
				got *= passing(&m.Parts[i], (float32(step)+0.5)/8, 0.01)
			}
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
		"samplers[0] has the wrap mode 7":           painted(mask, `"wrapT": 7`, ramp),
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
	m, err := Load(testlevels.Path(t, "tree/scene.gltf"))
	if err != nil {
		t.Fatal(err)
	}
	if len(m.Parts) != 2 || m.Parts[0].Mask != nil || m.Parts[1].MaskWidth != 512 || m.Parts[1].Transparency != 0 ||
		len(m.Parts[0].Indices)+len(m.Parts[1].Indices) != len(m.Indices) {
		t.Fatalf("there are %d parts, or they are of the wrong kind", len(m.Parts))
	}
}
