// Package wgsl embeds Seeway's compute shaders. Their bindings are Seeway's own business, and may
// change with any release.
package wgsl

import "embed"

//go:embed *.wgsl
var files embed.FS

// Kernel is a shader whose entry point is main.
type Kernel int

// The kernels, in the order in which a batch runs them.
const (
	Copy        Kernel = iota // Writes scattered rows of the scene.
	Pose                      // Skins meshes and refits their trees.
	Line                      // Finds how much of each line of a figure shows, or is lit.
	Estimate                  // Adds up those lines.
	Sample                    // Counts the samples of patches by tracing rays.
	PlainSample               // The same for grids among solid things in even light, which then pay for nothing else.
	Count                     // Counts the pixels of depth pairs.
	Kernels
)

var tracing = []string{"rows", "walk", "instance", "ray", "search", "light"}

// The first file of each declares its bindings.
var parts = [Kernels][]string{
	Copy:        {"copy", "rows"},
	Pose:        {"pose", "rows"},
	Line:        append([]string{"line", "lines", "shadow"}, tracing...),
	Estimate:    {"estimate", "lines"},
	Sample:      append([]string{"sample", "spread"}, tracing...),
	PlainSample: append([]string{"sample", "spread"}, tracing...),
	Count:       {"count"},
}

// String returns the name of its first file.
func (k Kernel) String() string { return parts[k][0] }

// Source returns its text.
func (k Kernel) Source() string {
	source := "const PLAIN = false;\n"
	if k == PlainSample {
		source = "const PLAIN = true;\n"
	}
	for _, name := range append([]string{"job"}, parts[k]...) {
		text, _ := files.ReadFile(name + ".wgsl") // A shader that lacks a part does not compile.
		source += string(text)
	}
	return source
}
