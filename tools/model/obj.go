package model

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
	"seeway/tools/textfile"
)

type objFace struct {
	end  int // In objFile.corners.
	line int
}

type objFile struct {
	rest       string // The text that is not read yet.
	line       int
	unfinished bool // The last line read ended the file, with no line end.
	wrapped    bool // The last line read was of no interest, and ended in a backslash.
	words      []string

	decimalPoint, decimalComma bool

	positions []mgl32.Vec3
	corners   []uint32
	faces     []objFace
}

func parseOBJ(path string, content []byte) (*Model, error) {
	text, err := textfile.UTF8(content)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	f := objFile{rest: strings.TrimSuffix(string(text), "\x1a")} // DOS ends a text with Ctrl-Z.
	for f.rest != "" {
		line := f.line + 1
		if err := f.statement(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, line, err)
		}
	}
	if len(f.faces) == 0 {
		return nil, fmt.Errorf("%s: the file has %d vertices and no faces", path, len(f.positions))
	}
	// OBJ records no length. This is how it looks when cut before the faces of a later object.
	if f.unfinished && len(f.words) > 0 && strings.HasPrefix(f.words[0], "v") && int(slices.Max(f.corners)) < len(f.positions)-1 {
		return nil, fmt.Errorf("%s:%d: the file is cut short: it stops with no line end, among vertices that no face uses", path, f.line)
	}
	// Faces wait until now, since one may come before its vertices.
	model := &Model{Positions: f.positions, Indices: make([]uint32, 0, 3*f.triangles())}
	start := 0
	for _, face := range f.faces {
		corners := f.corners[start:face.end]
		if last := slices.Max(corners); int(last) >= len(f.positions) {
			return nil, fmt.Errorf("%s:%d: the face uses vertex %d, and the file has %d", path, face.line, last+1, len(f.positions))
		}
		model.Indices = triangulate(model.Indices, f.positions, corners)
		start = face.end
	}
	return model.allOpaque(), nil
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
	case "vt", "vn": // Too common for the regular expression.
	default:
		if !wrapped && !otherStatement.MatchString(keyword) {
			return fmt.Errorf("%.20q is not a statement of OBJ; the file is damaged, or of another format", f.words[0])
		}
	}
	// The next line is still looked at, since this backslash may only end a Windows path.
	f.wrapped = continues
	return nil
}

// vertex ignores what follows x, y and z: a colour, or a weight that only curves use.
func (f *objFile) vertex(words []string) error {
	var position mgl32.Vec3
	if len(words) < len(position) {
		return fmt.Errorf("the vertex has %d of its 3 coordinates, which stand apart by spaces", len(words))
	}
	for i, word := range words[:len(position)] {
		// Exporters that follow the system's locale write a decimal comma.
		number := strings.Replace(word, ",", ".", 1)
		x, err := strconv.ParseFloat(number, 32)
		if position[i] = float32(x); err != nil || !fault.Finite(position[i]) {
			return fmt.Errorf("the vertex has %.30q for a coordinate, which is not a finite number", word)
		}
		f.decimalComma = f.decimalComma || number != word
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

// face reads only the vertex of each v/vt/vn.
func (f *objFile) face(words []string, line int) error {
	switch n := len(words); {
	case n < 3:
		return fmt.Errorf("the face has %d corners, and needs at least 3", n)
	case n > maxCorners:
		return fmt.Errorf("the face has %d corners; the limit is %d", n, maxCorners)
	case f.triangles()+n-2 > maxTriangles:
		return fmt.Errorf("the file has more than the limit of %d triangles", maxTriangles)
	case f.unfinished && strings.Count(strings.TrimRight(words[n-1], "/"), "/") < strings.Count(strings.TrimRight(words[0], "/"), "/"):
		return fmt.Errorf("the file is cut short in the corner %.30q", words[n-1])
	}
	for _, word := range words {
		digits, _, _ := strings.Cut(word, "/")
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
		f.corners = append(f.corners, uint32(index-1))
	}
	f.faces = append(f.faces, objFace{end: len(f.corners), line: line})
	return nil
}
