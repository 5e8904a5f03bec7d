package cpu

import "seeway/internal/vector"

// kernelsFor returns the kernels of a path. A packet has eight rays, so wider vectors would be half empty.
func kernelsFor(path vector.Path) kernels {
	if path == vector.AVX512 {
		path = vector.AVX2
	}
	return kernelsByPath[path]
}
