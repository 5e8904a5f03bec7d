// Package model reads the triangles of a level or a character from OBJ, glTF and GLB files. It gives every
// triangle that a viewer would show, or an error: a wall that is silently missing would make every
// answer about sight wrong.
package model

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/tools/textfile"
)

const (
	maxFileBytes = 1 << 30       // For a file, and again for all its side files.
	maxTriangles = 20_000_000    // That are kept in memory, where a mesh counts once.
	maxShown     = 2_000_000_000 // Triangles with all their copies, which a picture or a map has to visit.
	maxInstances = 4_000_000
	maxCorners   = 20_000  // Of one face, since cutting it into triangles takes quadratic time.
	maxMask      = 1 << 26 // Texels of one image or mask.
	maxTexels    = 1 << 30 // Of all the images and masks of a file.
)

// Model is what a file shows, in its own axes and unit.
type Model struct {
	Parts     []Part   // The triangles by how they block sight, less those that are invisible.
	Triangles int      // That the file shows, with all their copies.
	Notes     []string // What the user should know of how it was read, a line each.

	Animation string  // The whole name of the one that posed it.
	Duration  float64 // Of that animation, in seconds.
}

// Options say how to read a file.
type Options struct {
	Animation string  // Its name, the start of its name, or its number from 0. Empty is the pose at rest.
	Time      float64 // In seconds. Before its first key and after its last, an animation stands still.
	Opaque    bool    // Read no materials.
}

// Load reads a file by its extension. An error is one line that names the file, the place and the cause.
func (o Options) Load(path string) (*Model, error) {
	parse := o.parseGLTF
	switch strings.ToLower(filepath.Ext(path)) {
	case ".obj":
		if parse = o.parseOBJ; o.Animation != "" {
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

// Mesh is all the triangles of a file, where they stand.
type Mesh struct {
	Positions []mgl32.Vec3
	Indices   []uint32 // Three to a triangle.
}

// Load reads a file at rest as one mesh, with no materials.
func Load(path string) (*Mesh, error) {
	m, err := Options{Opaque: true}.Load(path)
	if err != nil {
		return nil, err
	}
	if m.Triangles > maxTriangles {
		return nil, fmt.Errorf("%s: the scene has more than the limit of %d triangles", path, maxTriangles)
	}
	return m.join(), nil
}

func (m *Model) join() *Mesh {
	mesh := &Mesh{Indices: make([]uint32, 0, 3*m.Triangles)}
	for _, part := range m.Parts {
		for _, place := range part.Places() {
			first, order := uint32(len(mesh.Positions)), Winding(place)
			for _, p := range part.Positions {
				mesh.Positions = append(mesh.Positions, Placed(place, p))
			}
			for i := range part.Indices {
				mesh.Indices = append(mesh.Indices, first+part.Indices[i-i%3+order[i%3]])
			}
		}
	}
	return mesh
}

// sideFiles reads the files that a level names, from its folder.
func sideFiles(folder string) func(name string) ([]byte, error) {
	total := 0
	return func(name string) ([]byte, error) {
		if name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); !filepath.IsAbs(name) {
			name = filepath.Join(folder, name)
		}
		// A pipe or a device could keep the reader waiting for ever.
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s: not a plain file", name)
		}
		content, err := textfile.Read(name, maxFileBytes)
		if total += len(content); total > maxFileBytes {
			return nil, fmt.Errorf("the side files are together larger than the limit of %d MiB", maxFileBytes>>20)
		}
		return content, err
	}
}
