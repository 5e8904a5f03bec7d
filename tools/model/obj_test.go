package model

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	objVertices = "v 0 0 0\nv 1.5 0 0\nv 1.5 2 0\nv 0 2 1\n"
	objQuad     = objVertices + "f 1 2 3 4\n"
)

func objForms() map[string]string {
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(objQuad)
	return map[string]string{
		"plain":            objQuad,
		"CRLF":             strings.ReplaceAll(objQuad, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(objQuad, "\n", "\r"),
		"no last line end": strings.TrimSpace(objQuad),
		"ends in a vertex": objQuad + "v 9 9 9",
		"short faces":      objVertices + "f 1 2\nf 3\nf 1 2 3 4\nf 2 3",
		"BOM":              "\ufeff" + objQuad,
		"UTF-16":           utf16,
		"Ctrl-Z":           objQuad + "\x1a",
		"tabs":             "\t" + strings.ReplaceAll(objQuad, " ", " \t"),
		"decimal commas":   strings.ReplaceAll(objQuad, ".", ","),
		"exponents":        strings.ReplaceAll(objQuad, "1.5", "+15.E-001"),
		"relative":         objVertices + "f -4 -3 -2 -1\nv 9 9 9\n",
		"face first":       "f 1 2 3 4\n" + strings.TrimSpace(objVertices),
		"v/vt/vn":          objVertices + "vt 0 0\nvn 0 0 1\nf 1/1 2//1 3/1/1 4/-1/-1\n",
		"colours and w":    "v 0 0 0 1\nv 1.5 0 0 0.2 0.3 0.4\nv 1.5 2 0 255 0 0 255\nv 0 2 1 0.5\nf 1 2 3 4",
		"continued":        objVertices + "f 1 2\\\r\r\n 3 \\ \n4\ng a \\\n 2nd\n",
		"comments":         "# caf\xe9 in C:\\levels\\\n" + objVertices + "f 1 2 3 4# 5\n",
		"a path":           "mtllib C:\\missing\\\n" + objQuad,
		"long line":        "#" + strings.Repeat("x", 1<<17) + "\n" + objQuad,
		"other statements": "o a\ng\ns off\nusemtl b\nvp 1\n" + objQuad + "l 1 2\np 3\ncstype bspline\ncurv 0 1 1 2\nend\n",
	}
}

func TestEveryFormOfAnOBJGivesTheSameQuad(t *testing.T) {
	for name, text := range objForms() {
		t.Run(name, func(t *testing.T) {
			m, err := Options{}.parseOBJ("a.obj", []byte(text))
			wantTriangles(t, m, err, triangle{{0, 0, 0}, {1.5, 0, 0}, {1.5, 2, 0}}, triangle{{0, 0, 0}, {1.5, 2, 0}, {0, 2, 1}})
		})
	}
}

func TestAFaultyOBJGetsItsLineAndCause(t *testing.T) {
	for line, want := range map[string]string{
		"f 1 2 90":                  "a.obj:6: the face uses vertex 90, and the file has 4",
		"f 1 2 -5":                  "a.obj:6: the face uses vertex -5, and only 4 come before it",
		"f 0 1 2":                   "a.obj:6: the face uses vertex 0",
		"f 1 2 x":                   `a.obj:6: the face has the corner "x"`,
		"f 1/1/1 2/2/2 3/":          "a.obj:6: the file is cut short",
		"f 1 2 3 \\":                "a.obj:6: the line is to be continued",
		"f1 2 3":                    `a.obj:6: "f1" is not a statement`,
		"\x00\x00":                  `a.obj:6: "\x00\x00" is not a statement`,
		"v 1 2":                     "a.obj:6: the vertex has 2 of its 3",
		"v 1 2 nan":                 `a.obj:6: the vertex has "nan"`,
		"v 1 2 1e39":                `a.obj:6: the vertex has "1e39"`,
		"v 1 2 -1.#IND00":           `a.obj:6: the vertex has "-1.#IND00"`,
		"v 1,000 2 3":               `a.obj:6: "1,000" is ambiguous`,
		"v 1 2 3 v 4 5 6":           "a.obj:6: the vertex is followed by another",
		"cstype bezier\nsurf 0 1 0": `a.obj:7: "surf" is a free-form surface`,
		"call other.obj":            `a.obj:6: "call" includes another file`,

		"f" + strings.Repeat(" 1", maxCorners+1): "a.obj:6: the face has 20001 corners; the limit is 20000",
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			_, err := Options{}.parseOBJ("a.obj", []byte(strings.ReplaceAll(objQuad+line, "\n", end)))
			wantError(t, err, want)
		}
	}
	_, err := Options{}.parseOBJ("a.obj", []byte(objVertices))
	wantError(t, err, "a.obj: the file has 4 vertices and no faces")
}

func TestAnOBJThatLooksCutGetsANote(t *testing.T) {
	for end, notes := range map[string]int{"v 1 2 3\nvn 0.5": 1, "f 1 2": 1, "f 1 2\n": 0, "v 1 2 3\n": 0, "f 1 2 3": 0, "vn 0 0 1": 0} {
		if m, err := (Options{}).parseOBJ("a.obj", []byte(objQuad+end)); err != nil || len(m.Notes) != notes {
			t.Errorf("%q: got %+v, %v", end, m, err)
		}
	}
}

func FuzzOBJ(f *testing.F) {
	for _, text := range objForms() {
		if len(text) < 1000 {
			f.Add([]byte(text))
		}
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, content []byte) {
		m, err := Options{}.parseOBJ(filepath.Join(folder, "a.obj"), content)
		checkOutcome(t, m, err)
	})
}
