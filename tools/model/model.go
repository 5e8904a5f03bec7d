// Package model reads the triangles of a level or a character from OBJ, glTF and GLB files. It gives every
// triangle that a viewer would show, or an error: a wall that is silently missing would make every
// answer about sight wrong.
package model

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/tools/textfile"
)

const (
	maxFileBytes = 1 << 30 // For a file, and again for all the side files of a glTF.
	maxTriangles = 20_000_000
	maxCorners   = 20_000  // Of one face, since cutting it into triangles takes quadratic time.
	maxMask      = 1 << 26 // Texels of one image or mask.
	maxTexels    = 1 << 30 // Of all the images and masks of a file.
)

// Model is triangles in world space, in the file's own axes and unit.
type Model struct {
	Positions []mgl32.Vec3
	Indices   []uint32 // Three to a triangle.
	Parts     []Part   // The same triangles by how they block sight, less those that are invisible.

	Animation string  // The whole name of the one that posed it.
	Duration  float64 // Of that animation, in seconds.
}

// Part is what one mesh and one instance take. Its slices may be those of the model or of other parts.
type Part struct {
	Positions    []mgl32.Vec3
	Indices      []uint32
	UVs          []mgl32.Vec2 // They repeat.
	Mask         []uint8      // Row by row; 0 is a hole and 255 is not.
	MaskWidth    int
	Transparency float32
}

// Options say how to read a file.
type Options struct {
	Animation string  // Its name, the start of its name, or its number from 0. Empty is the pose at rest.
	Time      float64 // In seconds. Before its first key and after its last, an animation stands still.
	Opaque    bool    // Read no materials.
}

// Load reads a file at rest.
func Load(path string) (*Model, error) { return Options{}.Load(path) }

// Load reads a file by its extension. An error is one line that names the file, the place and the cause.
func (o Options) Load(path string) (*Model, error) {
	parse := o.parseGLTF
	switch strings.ToLower(filepath.Ext(path)) {
	case ".obj":
		if parse = parseOBJ; o.Animation != "" {
			return nil, fmt.Errorf("%s: an OBJ has no animations", path)
		}
	case ".gltf", ".glb":
	default:
		return nil, fmt.Errorf("%s: the name must end in .obj, .gltf or .glb", path)
	}
	content, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	return parse(path, content)
}

// allOpaque makes one part of the whole.
func (m *Model) allOpaque() *Model {
	m.Parts = []Part{{Positions: m.Positions, Indices: m.Indices}}
	return m
}
