//go:build !arm64

package vector

// Baseline is the path of the kernels whose names end in Vector, which amd64 and arm64 both have.
const Baseline = AVX2
