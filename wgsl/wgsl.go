// Package wgsl embeds Seeway's compute shaders. Their bindings are Seeway's own business, and may
// change with any release.
package wgsl

import _ "embed" // For the shaders.

var (
	//go:embed tally.wgsl
	tally string
	//go:embed ray.wgsl
	ray string
	//go:embed trace.wgsl
	trace string
	//go:embed count.wgsl
	count string
)

// Trace returns the shader that counts the samples of patches by tracing rays.
func Trace() string { return tally + ray + trace }

// Count returns the shader that counts the pixels of depth pairs.
func Count() string { return tally + count }
