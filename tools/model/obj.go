package model

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
	"seeway/tools/textfile"
)

type objFace struct {
	end      int // In objFile.corners.
	line     int
	material int // In objFile.used.
}

type objFile struct {
	rest       string // The text that is not read yet.
	line       int
	unfinished bool // The last line read ended the file, with no line end.
	wrapped    bool // The last line read was of no interest, and ended in a backslash.
	words      []string
	whole      string // The last line read, with any comment.

	decimalPoint, decimalComma bool

	positions []mgl32.Vec3
	corners   []uint32
	faces     []objFace

	opaque    bool // Nothing below is read.
	uvs       []mgl32.Vec2
	uvCorners []int32 // For each corner, from 1; 0 is none.
	libraries []string
	used      []string // The name of each usemtl, after "" for the faces before the first.
}

func (o Options) parseOBJ(path string, content []byte) (*Model, error) {
	text, err := textfile.UTF8(content)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	f := objFile{rest: strings.TrimSuffix(string(text), "\x1a"), opaque: o.Opaque, used: []string{""}} // DOS ends a text with Ctrl-Z.
	for f.rest != "" {
		line := f.line + 1
		if err := f.statement(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, line, err)
		}
	}
	if len(f.faces) == 0 {
		return nil, fmt.Errorf("%s: the file has %d vertices and no faces", path, len(f.positions))
	}
	a := newAssembly()
	a.Triangles = f.triangles()
	if f.looksCut() {
		a.Notes = append(a.Notes, fmt.Sprintf("%s:%d: the file may be cut short, since it stops with no line end before a face is whole", path, f.line))
	}
	materials, err := a.objMaterials(path, f.libraries, f.used)
	if err != nil {
		return nil, fmt.Errorf("%w, so %w", err, ErrMaterial)
	}
	sheets, err := f.sheets(materials)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	model, err := a.add(sheets)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	return model, nil
}

// looksCut goes by the last line, since OBJ records no length: it is half a face, or stands among vertices that no face uses.
func (f *objFile) looksCut() bool {
	if !f.unfinished || len(f.words) == 0 {
		return false
	}
	return f.words[0] == "f" && len(f.words) <= 3 || strings.HasPrefix(f.words[0], "v") && int(slices.Max(f.corners)) < len(f.positions)-1
}

// sheets cuts the faces into triangles. They wait until now, since one may come before its vertices.
// An error starts with the number of its line.
func (f *objFile) sheets(materials []*material) (sheets []*sheet, err error) {
	byMaterial, start := map[*material]*sheet{}, 0
	var own []uint32
	for _, face := range f.faces {
		corners, m := f.corners[start:face.end], materials[face.material]
		if last := slices.Max(corners); int(last) >= len(f.positions) {
			return nil, fmt.Errorf("%d: the face uses vertex %d, and the file has %d", face.line, last+1, len(f.positions))
		}
		to := byMaterial[m]
		if to == nil {
			to = &sheet{material: m}
			byMaterial[m], sheets = to, append(sheets, to)
		}
		if m == nil {
			to.positions = f.positions
		} else {
			// Each corner gets a vertex of its own, since it has texture coordinates of its own.
			own = own[:0]
			for i, vertex := range corners {
				p, err := f.paint(m, f.uvCorners[start+i])
				if err != nil {
					return nil, fmt.Errorf("%d: %w", face.line, err)
				}
				own = append(own, uint32(len(to.positions)))
				to.positions, to.paints = append(to.positions, f.positions[vertex]), append(to.paints, p)
			}
			corners = own
		}
		to.indices, start = triangulate(to.indices, to.positions, corners), face.end
	}
	return sheets, nil
}

func (f *objFile) paint(m *material, uv int32) (paint, error) {
	p := paint{alpha: 1}
	if !m.textured() {
		return p, nil
	}
	if uv > 0 && int(uv) <= len(f.uvs) {
		if p.uv = m.mapping.place(float64(f.uvs[uv-1][0]), float64(f.uvs[uv-1][1])); fault.Finite(p.uv[:]...) {
			return p, nil
		}
	}
	return p, fmt.Errorf("the face lacks finite texture coordinates for the map_d of %s, so %w", m.place, ErrMaterial)
}

func (f *objFile) triangles() int { return len(f.corners) - 2*len(f.faces) }

// readLine adds the next line's words to f.words, and reports whether it ends in a backslash.
func (f *objFile) readLine() bool {
	line := f.rest
	end := strings.IndexAny(line, "\r\n")
	f.line++
	if f.unfinished = end < 0; f.unfinished {
		f.rest = ""
	} else {
		// Writing CRLF through a Windows text stream doubles the CR.
		line, f.rest = line[:end], line[end:]
		if ends := strings.TrimPrefix(f.rest[1:], "\r"); f.rest[0] == '\r' && strings.HasPrefix(ends, "\n") {
			f.rest = ends
		}
		f.rest = f.rest[1:]
	}
	f.whole = line
	// Microsoft's printf writes NaN as 1.#QNAN, which must not pass for 1 and a comment.
	if code, _, found := strings.Cut(line, "#"); found && !strings.HasSuffix(code, "1.") {
		line = code
	}
	line, continues := strings.CutSuffix(strings.TrimSpace(line), `\`)
	f.words = slices.AppendSeq(f.words, strings.FieldsSeq(line))
	return continues
}

// otherStatement matches the keywords that hold no triangles, exporters' own among them, and not
// a vertex or a face that has lost the space after its keyword.
var otherStatement = regexp.MustCompile(`^([a-eg-uw-z]|[vf][a-z_])\w*$`)

func (f *objFile) statement(line int) error {
	f.words = f.words[:0]
	continues, wrapped := f.readLine(), f.wrapped
	if f.wrapped = false; len(f.words) == 0 {
		return nil
	}
	switch keyword := strings.ToLower(f.words[0]); keyword {
	case "v", "f", "fo":
		for continues {
			if f.rest == "" {
				return errors.New("the line is to be continued, and the file is cut short")
			}
			continues = f.readLine()
		}
		if keyword == "v" {
			return f.vertex(f.words[1:])
		}
		return f.face(f.words[1:], line)
	case "surf", "bsp", "bzp", "cdp":
		return fmt.Errorf("%q is a free-form surface; export the level as polygons", keyword)
	case "call":
		return errors.New(`"call" includes another file; export the level as one file`)
	case "vt":
		f.textureVertex(f.words[1:])
	case "mtllib", "usemtl":
		if name := f.argument(); !f.opaque && keyword == "usemtl" {
			f.used = append(f.used, name)
		} else if !f.opaque {
			f.libraries = append(f.libraries, name)
		}
	case "vn": // Too common for the regular expression.
	default:
		if !wrapped && !otherStatement.MatchString(keyword) {
			return fmt.Errorf("%.20q is not a statement of OBJ; the file is damaged, or of another format", f.words[0])
		}
	}
	// The next line is still looked at, since this backslash may only end a Windows path.
	f.wrapped = continues
	return nil
}

// argument is all that follows the keyword, since names hold spaces, and those of 3ds Max a #.
func (f *objFile) argument() string {
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(f.whole), f.words[0]))
}

// number reads the decimal comma of exporters that follow the system's locale. It gives NaN for what is no number.
func number(word string) float64 {
	x, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 32)
	if err != nil {
		return math.NaN()
	}
	return x
}

// textureVertex leaves a fault to be found by a face that needs it.
func (f *objFile) textureVertex(words []string) {
	if f.opaque {
		return
	}
	uv := mgl32.Vec2{float32(math.NaN()), 0}
	for i, word := range words[:min(len(words), len(uv))] {
		uv[i] = float32(number(word))
	}
	f.uvs = append(f.uvs, uv)
}

// vertex ignores what follows x, y and z: a colour, or a weight that only curves use.
func (f *objFile) vertex(words []string) error {
	var position mgl32.Vec3
	if len(words) < len(position) {
		return fmt.Errorf("the vertex has %d of its 3 coordinates, which stand apart by spaces", len(words))
	}
	for i, word := range words[:len(position)] {
		if position[i] = float32(number(word)); !fault.Finite(position[i]) {
			return fmt.Errorf("the vertex has %.30q for a coordinate, which is not a finite number", word)
		}
		f.decimalComma = f.decimalComma || strings.Contains(word, ",")
		f.decimalPoint = f.decimalPoint || strings.Contains(word, ".")
		if f.decimalComma && f.decimalPoint {
			return fmt.Errorf("%.30q is ambiguous, since the file's numbers hold both commas and points; use points alone", word)
		}
	}
	// Two statements on one line would shift every later index, or lose a face.
	if slices.Contains(words, "v") || slices.Contains(words, "f") {
		return errors.New("the vertex is followed by another statement on the same line")
	}
	f.positions = append(f.positions, position)
	return nil
}

// face reads each v/vt/vn but for its normal. One of under three corners has no area, and is skipped.
func (f *objFile) face(words []string, line int) error {
	switch n := len(words); {
	case n < 3:
		return nil
	case n > maxCorners:
		return fmt.Errorf("the face has %d corners; the limit is %d", n, maxCorners)
	case f.triangles()+n-2 > maxTriangles:
		return fmt.Errorf("the file has more than the limit of %d triangles", maxTriangles)
	case f.unfinished && strings.Count(strings.TrimRight(words[n-1], "/"), "/") < strings.Count(strings.TrimRight(words[0], "/"), "/"):
		return fmt.Errorf("the file is cut short in the corner %.30q", words[n-1])
	}
	for _, word := range words {
		digits, rest, _ := strings.Cut(word, "/")
		index, err := strconv.ParseInt(digits, 10, 32)
		switch {
		case err != nil:
			return fmt.Errorf("the face has the corner %.30q, which does not start with the number of a vertex", word)
		case index == 0:
			return errors.New("the face uses vertex 0, and OBJ counts from 1")
		case index < -int64(len(f.positions)):
			return fmt.Errorf("the face uses vertex %d, and only %d come before it", index, len(f.positions))
		case index < 0:
			index += int64(len(f.positions)) + 1
		}
		if f.corners = append(f.corners, uint32(index-1)); !f.opaque {
			f.uvCorners = append(f.uvCorners, f.uvIndex(rest))
		}
	}
	f.faces = append(f.faces, objFace{end: len(f.corners), line: line, material: len(f.used) - 1})
	return nil
}

// uvIndex reads the start of vt/vn.
func (f *objFile) uvIndex(text string) int32 {
	digits, _, _ := strings.Cut(text, "/")
	if digits == "" {
		return 0
	}
	index, _ := strconv.ParseInt(digits, 10, 32) // What is no number gives one that no vt has.
	if index < 0 {
		index += int64(len(f.uvs)) + 1
	}
	return int32(index)
}
