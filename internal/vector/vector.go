// Package vector chooses the instruction set that the kernels of sight and crowds run on.
package vector

import (
	"os"
	"slices"

	"golang.org/x/sys/cpu"

	"seeway/internal/fault"
)

// Path names an instruction set. Every path gives the same bits as Scalar.
type Path string

// The paths that have kernels.
const (
	Scalar Path = "scalar"
	AVX2   Path = "avx2"
	AVX512 Path = "avx512"
	NEON   Path = "neon"
)

// Available lists the paths that this processor runs, the fastest last.
func Available() []Path {
	switch {
	case Baseline == NEON: // Go runs on no arm64 processor without it.
		return []Path{Scalar, NEON}
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return []Path{Scalar}
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ:
		return []Path{Scalar, AVX2}
	}
	return []Path{Scalar, AVX2, AVX512}
}

// Choose returns the path that SEEWAY_VECTOR names, or else the fastest.
func Choose() (Path, error) {
	paths := Available()
	wanted := Path(os.Getenv("SEEWAY_VECTOR"))
	switch {
	case wanted == "":
		return paths[len(paths)-1], nil
	case slices.Contains(paths, wanted):
		return wanted, nil
	}
	return "", fault.Argument("SEEWAY_VECTOR is %q; on this processor, this version of Seeway runs %v", wanted, paths)
}

// Kernels has a set of kernels for Scalar, and for each other path that has its own.
type Kernels[Set any] map[Path]Set

// For returns the set of a path. AVX512 runs AVX2's where a job is too narrow for wider vectors.
func (k Kernels[Set]) For(path Path) Set {
	if _, own := k[path]; !own && path == AVX512 {
		path = AVX2
	}
	return k[path]
}
