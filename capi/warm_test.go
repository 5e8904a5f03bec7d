package main

import (
	"testing"
	"unsafe"

	"seeway/avoid"
	"seeway/core/awareness"
)

// array has the layout of both seeway_in and seeway_out.
type array struct {
	data                            unsafe.Pointer
	rows, itemSize, stride, written uint32
}

// spread leaves a gap after each row, so that none can be used in place.
func spread[T any](rows [][2]T) array {
	size := uint32(unsafe.Sizeof(rows[0][0]))
	return array{data: unsafe.Pointer(&rows[0]), rows: uint32(len(rows)), itemSize: size, stride: 2 * size}
}

func TestWarmCallsOnAwarenessAndCrowdsAllocateNothing(t *testing.T) {
	type stimulus struct {
		observer, body uint64
		_              [3]float32
		level          float32
	}
	type memory [8]uint64
	mind, err := awareness.New(awareness.Options{})
	if err != nil {
		t.Fatal(err)
	}
	walkers, err := avoid.NewCrowd(avoid.Options{})
	if err != nil {
		t.Fatal(err)
	}
	mindHandle, crowdHandle := handleOf(t, &aware{Awareness: mind}, nil), handleOf(t, &crowd{Crowd: walkers}, nil)

	update := struct {
		size                       uint32
		dt                         float32
		served, sightings, stimuli array
	}{dt: 0.1, stimuli: spread([][2]stimulus{{{observer: 1, body: 2, level: 1}}, {{observer: 3, body: 2, level: 1}}})}
	results := struct {
		size, _ uint32
		time    float64
		events  array
	}{events: spread(make([][2]memory, 8))}
	update.size, results.size = uint32(unsafe.Sizeof(update)), uint32(unsafe.Sizeof(results))
	memories, bytes := spread(make([][2]memory, 8)), spread(make([][2]byte, 4096))

	for _, row := range []struct {
		name     string
		function func(*call) error
		handle   uint64
		in, out  unsafe.Pointer
	}{
		{"update", withAwareness(awarenessUpdate), mindHandle, unsafe.Pointer(&update), unsafe.Pointer(&results)},
		{"memories", withAwareness(awarenessMemories), mindHandle, nil, unsafe.Pointer(&memories)},
		{"awareness save", withAwareness(awarenessSave), mindHandle, nil, unsafe.Pointer(&bytes)},
		{"agents save", withCrowd(crowdSaveAgents), crowdHandle, nil, unsafe.Pointer(&bytes)},
	} {
		c := naming(row.handle, 0)
		c.in, c.out = row.in, row.out
		allocations := testing.AllocsPerRun(20, func() {
			if err := row.function(&c); err != nil {
				t.Fatalf("%s: %v", row.name, err)
			}
		})
		if allocations != 0 {
			t.Errorf("%s allocates %v times", row.name, allocations)
		}
	}
	if memories.written != 2 {
		t.Errorf("there are %d memories of 2 stimuli", memories.written)
	}
}
