package main

import (
	"reflect"
	"testing"
	"unsafe"
)

// grown stands for a struct that has gained a field in each of two releases.
type grown struct {
	size, first   uint32
	second, third uint64
}

func releaseGrown(t *testing.T) {
	releasedSizes[reflect.TypeFor[grown]()] = 8
	t.Cleanup(func() { delete(releasedSizes, reflect.TypeFor[grown]()) })
}

func TestAStructFromAnyReleaseIsReadAsFarAsItGoes(t *testing.T) {
	releaseGrown(t)
	for _, want := range []grown{{8, 1, 0, 0}, {16, 1, 2, 0}, {24, 1, 2, 3}} {
		got, err := structAt[grown]("s", unsafe.Pointer(&grown{want.size, 1, 2, 3}))
		if err != nil || *got != want {
			t.Errorf("got %v and %v, want %v", got, err, want)
		}
	}
	for _, size := range []uint32{4, 12, 23} {
		if _, err := structAt[grown]("s", unsafe.Pointer(&grown{size: size})); err == nil {
			t.Errorf("a size of %d cuts a field, and was accepted", size)
		}
	}
}

func TestResultsFromAnyReleaseAreFilledAsFarAsTheyGo(t *testing.T) {
	releaseGrown(t)
	for _, want := range []grown{{8, 1, 9, 9}, {16, 1, 2, 9}, {24, 1, 2, 3}} {
		got := grown{want.size, 9, 9, 9}
		to, err := structAt[grown]("s", unsafe.Pointer(&got))
		if err != nil {
			t.Fatal(err)
		}
		to.first, to.second, to.third = 1, 2, 3
		if writeBack(unsafe.Pointer(&got), to); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestARowFromAnyReleaseIsWrittenAsFarAsItGoes(t *testing.T) {
	releaseGrown(t)
	for size, want := range map[uint32]grown{8: {1, 1, 9, 9}, 16: {1, 1, 2, 9}, 24: {1, 1, 2, 3}} {
		got := grown{9, 9, 9, 9}
		rows[grown]{unsafe.Pointer(&got), 1, size, size}.write(0, &grown{1, 1, 2, 3})
		if got != want {
			t.Errorf("with a size of %d: got %v, want %v", size, got, want)
		}
	}
}
