// Package wgsl embeds Seeway's compute shaders. Their bindings are Seeway's own business, and may
// change with any release.
package wgsl

import (
	"embed"
	"fmt"
)

//go:embed *.wgsl
var files embed.FS

// Kernel is a shader whose entry point is main.
type Kernel int

// The kernels, in the order in which a batch runs them.
const (
	Copy        Kernel = iota // Writes scattered rows of the scene.
	Pose                      // Skins meshes and refits their trees.
	Shade                     // Finds what large triangles and ellipsoids hide of each line of a figure.
	Trace                     // Sends rays from those lines to all else.
	Estimate                  // Adds up those lines.
	Sample                    // Counts the samples of patches by tracing rays.
	PlainSample               // The same for grids among solid things in even light, which then pay for nothing else.
	Count                     // Counts the pixels of depth pairs.
	Cast                      // Follows rays between two points, and to the points of maps.
	Kernels
)

var tracing = []string{"rows", "traversal", "instance", "ray", "search", "light"}

// The first file of each declares its bindings.
var parts = [Kernels][]string{
	Copy:        {"copy", "rows"},
	Pose:        {"pose", "rows"},
	Shade:       {"line", "lines", "rows", "traversal", "instance", "light", "shadow", "shade"},
	Trace:       append([]string{"line", "lines", "trace"}, tracing...),
	Estimate:    {"estimate", "lines"},
	Sample:      append([]string{"sample", "spread"}, tracing...),
	PlainSample: append([]string{"sample", "spread"}, tracing...),
	Count:       {"count"},
	Cast:        append([]string{"cast"}, tracing...),
}

// String returns its name.
func (k Kernel) String() string {
	return [Kernels]string{"copy", "pose", "shade", "trace", "estimate", "sample", "plain", "count", "cast"}[k]
}

// Source returns its text.
func (k Kernel) Source() string {
	source := fmt.Sprintf("const PLAIN = %t;\nconst CASTS = %t;\n", k == PlainSample, k == Cast)
	for _, name := range append([]string{"job"}, parts[k]...) {
		text, _ := files.ReadFile(name + ".wgsl") // A shader that lacks a part does not compile.
		source += string(text)
	}
	return source
}
