package main

// #include "call.h"
import "C"

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"seeway/internal/fault"
)

// No system maps its first page, so an address in it is an offset from NULL, or stands for an empty
// array, as in Rust. Go ends the process if it finds one in a pointer while it moves a stack.
const firstAddress = 4096

func sizeOf[T any]() uint32 {
	var zero T
	return uint32(unsafe.Sizeof(zero))
}

func bytesAt(p unsafe.Pointer, size uint32) []byte { return unsafe.Slice((*byte)(p), size) }

func required(what string, p unsafe.Pointer) error {
	if uintptr(p) < firstAddress {
		return fault.Argument("%s is NULL", what)
	}
	return nil
}

func checkReserved(what string, reserved uint32) error {
	if reserved != 0 {
		return fault.Argument("%s is %d; it must be zero", what, reserved)
	}
	return nil
}

// firstSize is the size that a struct had in the first release that had it.
func firstSize[T any]() uint32 { return cmp.Or(releasedSizes[reflect.TypeFor[T]()], sizeOf[T]()) }

// knownSize is how much of a T a caller knows who gives a size. The rest counts as zeros.
func knownSize[T any](size uint32) uint32 { return min(size, sizeOf[T]()) }

// checkSize accepts the size of a struct from the header of any release, earlier or later.
func checkSize[T any](what, field string, size uint32) error {
	var zero T
	switch {
	case size < sizeOf[T]() && (size < firstSize[T]() || size%uint32(unsafe.Alignof(zero)) != 0):
		return fault.Argument("%s.%s is %d; it must be the size of the struct, which is %d", what, field, size, sizeOf[T]())
	case size > maxStructSize:
		return fault.New(fault.ErrLimit, "%s.%s is %d; the limit is %d", what, field, size, maxStructSize)
	}
	return nil
}

// unknownByte returns the offset of the first byte past the known ones that is not zero, or 0.
func unknownByte(bytes []byte, known uint32) int {
	if i := slices.IndexFunc(bytes[known:], func(b byte) bool { return b != 0 }); i >= 0 {
		return int(known) + i
	}
	return 0
}

func errUnknownField(what string, offset int) error {
	return fault.Argument("%s sets byte %d, in a field that this version of Seeway does not know; it must be zero", what, offset)
}

// structBytes returns the whole of a struct that begins with struct_size.
func structBytes[T any](what string, p unsafe.Pointer) ([]byte, error) {
	if err := required(what, p); err != nil {
		return nil, err
	}
	size := *(*uint32)(p)
	if err := checkSize[T](what, "struct_size", size); err != nil {
		return nil, err
	}
	return bytesAt(p, size), nil
}

// structAt checks a struct that begins with struct_size, and the counts of its arrays. One from
// before it grew comes as a copy, with zeros for the fields that it lacks.
func structAt[T any](what string, p unsafe.Pointer) (*T, error) {
	bytes, err := structBytes[T](what, p)
	if err != nil {
		return nil, err
	}
	known := knownSize[T](uint32(len(bytes)))
	if offset := unknownByte(bytes, known); offset > 0 {
		return nil, errUnknownField(what, offset)
	}
	if known < sizeOf[T]() {
		// Plain words, since Go's collector must not see pointers that have not been checked.
		p = unsafe.Pointer(&make([]uint64, sizeOf[T]()/8+1)[0])
		copy(bytesAt(p, known), bytes)
	}
	if err := checkCounts((*T)(p)); err != nil {
		return nil, err
	}
	return (*T)(p), nil
}

// writeBack gives the host what was written to a struct from structAt, if that was a copy.
func writeBack[T any](host unsafe.Pointer, written *T) {
	if unsafe.Pointer(written) != host {
		copy(bytesAt(host, *(*uint32)(host)), asBytes(written))
	}
}

// optionsAt is structAt, with NULL for the defaults.
func optionsAt[T any](p unsafe.Pointer) (*T, error) {
	if p == nil {
		return new(T), nil
	}
	return structAt[T]("options", p)
}
