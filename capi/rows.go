package main

// #include "call.h"
import "C"

import (
	"cmp"
	"fmt"
	"unsafe"

	"seeway/internal/fault"
	"seeway/internal/memory"
	"seeway/internal/spare"
)

// rows is an array of the host's, which has been checked against the size of T.
type rows[T any] struct {
	data         unsafe.Pointer
	count        int
	size, stride uint32
}

// The two sorts of row.
type rowKind bool

const (
	numbers rowKind = false // Of exactly one size.
	structs rowKind = true  // Longer ones come from later headers.
)

// dataAt reads an array's data, which is nil below firstAddress.
func dataAt(field *unsafe.Pointer) unsafe.Pointer {
	if *(*uintptr)(unsafe.Pointer(field)) < firstAddress {
		return nil
	}
	return *field
}

func newRows[T any](what string, kind rowKind, data unsafe.Pointer, count, size, stride C.uint32_t) (rows[T], error) {
	r, address := rows[T]{data, int(count), uint32(size), uint32(cmp.Or(stride, size))}, uintptr(data)
	switch {
	case count == 0:
		return r, nil
	case address < firstAddress:
		return r, fault.Argument("%s.data is NULL, for %d rows", what, count)
	case kind == numbers && r.size != sizeOf[T]():
		return r, fault.Argument("%s.item_size is %d; it must be %d, with stride for rows that lie farther apart", what, size, sizeOf[T]())
	}
	if err := checkSize[T](what, "item_size", r.size); err != nil {
		return r, err
	}
	switch {
	case r.stride < r.size:
		return r, fault.Argument("%s.stride is %d, less than its item_size of %d", what, stride, size)
	case r.stride > maxStride:
		return r, fault.CheckCount(what+".stride", int(stride), maxStride)
	case address+uintptr(count)*uintptr(r.stride) < address:
		return r, fault.Argument("%s.data is %#x, and %d rows from there would pass the end of memory", what, address, count)
	}
	return r, nil
}

func (r rows[T]) row(i int) []byte { return bytesAt(unsafe.Add(r.data, i*int(r.stride)), r.size) }

// direct returns the rows as a slice of the host's own memory, or nil if they are not laid out as one.
func (r rows[T]) direct() []T {
	var zero T
	if r.count == 0 || r.stride != sizeOf[T]() || r.size != r.stride || uintptr(r.data)%unsafe.Alignof(zero) != 0 {
		return nil
	}
	return unsafe.Slice((*T)(r.data), r.count)
}

// slice returns the rows in place if it can, and else room for them in scratch, which may be nil.
func (r rows[T]) slice(scratch *[]T) (slice []T, direct bool, err error) {
	if slice = r.direct(); slice != nil {
		return slice, true, nil
	}
	if scratch == nil {
		scratch = new([]T)
	}
	*scratch, err = memory.Resized(copying, *scratch, r.count)
	return *scratch, false, err
}

const copying = "copying the call's rows"

// overlap reports whether writing to one slice could change the other.
func overlap[A, B any](a []A, b []B) bool {
	startA, startB := uintptr(unsafe.Pointer(unsafe.SliceData(a))), uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	return max(startA, startB) < min(startA+uintptr(len(a))*uintptr(sizeOf[A]()), startB+uintptr(len(b))*uintptr(sizeOf[B]()))
}

func asBytes[T any](value *T) []byte { return bytesAt(unsafe.Pointer(value), sizeOf[T]()) }

// input checks a seeway_in, without reading its rows.
func input[T any](what string, in *C.seeway_in, kind rowKind, limit int) (rows[T], error) {
	if uintptr(unsafe.Pointer(in)) < firstAddress {
		return rows[T]{}, required(what, nil)
	}
	if in.reserved != 0 {
		return rows[T]{}, checkReserved(what+".reserved", uint32(in.reserved))
	}
	if int(in.count) > limit {
		return rows[T]{}, fault.CheckCount(what+".count", int(in.count), limit)
	}
	return newRows[T](what, kind, dataAt(&in.data), in.count, in.item_size, in.stride)
}

// read returns the rows of a seeway_in, which are valid only during the call. scratch may be nil.
func read[T any](what string, in *C.seeway_in, kind rowKind, limit int, scratch *[]T) ([]T, error) {
	r, err := input[T](what, in, kind, limit)
	if err != nil {
		return nil, err
	}
	slice, direct, err := r.slice(scratch)
	for i := 0; i < len(slice) && !direct && err == nil; i++ {
		err = r.unpack(what, i, &slice[i])
	}
	return slice, err
}

// unpack copies a row, with zeros for the fields that the host's header lacks.
func (r rows[T]) unpack(what string, i int, to *T) error {
	known := knownSize[T](r.size)
	if offset := unknownByte(r.row(i), known); offset > 0 {
		return errUnknownField(fmt.Sprintf("%s[%d]", what, i), offset)
	}
	bytes := asBytes(to)
	clear(bytes[copy(bytes, r.row(i)[:known]):])
	return nil
}

func readNumbers[T any](what string, in *C.seeway_in, limit int) ([]T, error) {
	return read[T](what, in, numbers, limit, nil)
}

// converted is the rows of a seeway_in as Go's own. It uses its room again.
type converted[Row, T any] struct {
	unpacked Row
	rows     []T
}

// read converts each row. An error from convert starts with the name of a field.
func (c *converted[Row, T]) read(what string, in *C.seeway_in, limit int, convert func(*Row) (T, error)) error {
	from, err := input[Row](what, in, structs, limit)
	if err != nil {
		return err
	}
	if c.rows, err = memory.Resized(copying, c.rows, from.count); err != nil {
		return err
	}
	direct := from.direct()
	for i := range c.rows {
		row := &c.unpacked
		if direct != nil {
			row = &direct[i]
		} else if err := from.unpack(what, i, row); err != nil {
			return err
		}
		if c.rows[i], err = convert(row); err != nil {
			return fault.InRow(what, i, err)
		}
	}
	return nil
}

// readStructs converts rows that the caller may keep.
func readStructs[Row, T any](what string, in *C.seeway_in, limit int, convert func(*Row) (T, error)) ([]T, error) {
	var c converted[Row, T]
	err := c.read(what, in, limit, convert)
	return c.rows, err
}

// readPooled converts rows that the caller puts back, whether or not it fails.
func readPooled[Row, T any](what string, in *C.seeway_in, limit int, pool *spare.Pool[T], convert func(*Row) (T, error)) ([]T, error) {
	r, err := input[Row](what, in, structs, limit)
	if err != nil {
		return nil, err
	}
	c := converted[Row, T]{rows: pool.Find(r.count)}
	err = c.read(what, in, limit, convert)
	return c.rows, err
}
