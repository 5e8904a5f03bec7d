// Package wgsl embeds Seeway's compute shaders. Their bindings are Seeway's own business, and may
// change with any release.
package wgsl

import (
	_ "embed" // For the shaders.
	"fmt"
)

var (
	//go:embed tally.wgsl
	tally string
	//go:embed ray.wgsl
	ray string
	//go:embed search.wgsl
	search string
	//go:embed spread.wgsl
	spread string
	//go:embed light.wgsl
	light string
	//go:embed sample.wgsl
	sample string
	//go:embed count.wgsl
	count string
)

// Trace returns the shader that counts the samples of patches by tracing rays. The plain one serves
// only grids among solid things in even light, which then pay for nothing else.
func Trace(plain bool) string {
	return fmt.Sprintf("const PLAIN = %t;\n", plain) + tally + ray + search + spread + light + sample
}

// Count returns the shader that counts the pixels of depth pairs.
func Count() string { return tally + count }
