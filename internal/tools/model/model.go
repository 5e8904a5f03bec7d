// Package model reads the triangles of a level from OBJ, glTF and GLB files. It gives every
// triangle that a viewer would show, or an error: a wall that is silently missing would make every
// answer about sight wrong.
package model

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/tools/textfile"
)

const (
	maxFileBytes = 1 << 30 // For a file, and again for all the side files of a glTF.
	maxTriangles = 20_000_000
	maxCorners   = 20_000 // Of one face, since cutting it into triangles takes quadratic time.
)

// Model is triangles in world space, in the file's own axes and unit.
type Model struct {
	Positions []mgl32.Vec3
	Indices   []uint32 // Three to a triangle.
}

// Load reads a file by its extension. An error is one line that names the file, the place and the cause.
func Load(path string) (*Model, error) {
	var parse func(path string, content []byte) (*Model, error)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".obj":
		parse = parseOBJ
	case ".gltf", ".glb":
		parse = parseGLTF
	default:
		return nil, fmt.Errorf("%s: a level's name must end in .obj, .gltf or .glb", path)
	}
	content, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	return parse(path, content)
}
