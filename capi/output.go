package main

// #include "call.h"
import "C"

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
	"seeway/internal/memory"
	"seeway/world"
)

// output checks a seeway_out, of structs or of plain numbers.
func output[T any](what string, out *C.seeway_out) (rows[T], error) {
	if uintptr(unsafe.Pointer(out)) < firstAddress {
		return rows[T]{}, required(what, nil)
	}
	kind := structs
	switch any((*T)(nil)).(type) {
	case *uint8, *world.FogCell, *mgl32.Vec3:
		kind = numbers
	}
	return newRows[T](what, kind, dataAt(&out.data), out.capacity, out.item_size, out.stride)
}

// fit cuts an output to count rows, or says in its count what is needed.
func (r rows[T]) fit(what string, out *C.seeway_out, count int) (rows[T], error) {
	if count > r.count {
		out.count = C.uint32_t(count)
		return r, fault.New(fault.ErrCapacity, "%s.capacity is %d, and there are %d rows", what, r.count, count)
	}
	r.count = count
	return r, nil
}

// write fills a row, with zeros for the fields of a later header.
func (r rows[T]) write(i int, value *T) {
	row := r.row(i)
	clear(row[copy(row, asBytes(value)[:knownSize[T](r.size)]):])
}

// fill converts as many rows as there are, and as fit.
func fill[Row, T any](out rows[Row], from []T, convert func(*T) Row) {
	for i := range min(len(from), out.count) {
		row := convert(&from[i])
		out.write(i, &row)
	}
}

// column is one output of a call, from its check to its filling.
type column[Row any] struct {
	rows[Row]
	what string
	out  *C.seeway_out // Nil if it is left out.
}

func (c *column[Row]) open(what string, out *C.seeway_out) (err error) {
	c.what, c.out = what, out
	c.rows, err = output[Row](what, out)
	return err
}

func (c *column[Row]) openOptional(what string, out *C.seeway_out) error {
	if out.item_size == 0 {
		return nil
	}
	return c.open(what, out)
}

// expect says how many rows there are, and fails if they do not fit.
func (c *column[Row]) expect(count int) (err error) {
	if c.out != nil {
		c.rows, err = c.fit(c.what, c.out, count)
		c.out.count = C.uint32_t(count)
	}
	return err
}

// reserve checks an output whose count is known already.
func reserve[Row any](what string, out *C.seeway_out, count int) (rows[Row], error) {
	var c column[Row]
	err := c.open(what, out)
	if err == nil {
		err = c.expect(count)
	}
	return c.rows, err
}

// deliver copies rows that have the header's layout.
func deliver[T any](what string, to *C.seeway_out, from []T) error {
	out, err := reserve[T](what, to, len(from))
	if err != nil {
		return err
	}
	out.copyFrom(from)
	return nil
}

// copyFrom takes as many rows as there are, and as fit. They have the header's layout.
func (r rows[T]) copyFrom(from []T) {
	for i := copy(r.direct(), from); i < min(len(from), r.count); i++ {
		r.write(i, &from[i])
	}
}

// saves is the bytes of the last save of something, for the next to write over.
type saves struct {
	bytes []byte
	room  memory.Room
}

// deliver is for something that keeps so much memory. A game at its budget can still be saved.
func (s *saves) deliver(c *call, kept int, write func([]byte) []byte) error {
	if err := (*memory.Account)(nil).Check("saving", s.room.Lacks(kept)); err != nil {
		return err
	}
	s.room.Fit(kept)
	s.bytes = write(s.bytes)
	return deliver("bytes", (*C.seeway_out)(c.out), s.bytes)
}
