package core

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/device"
)

func TestOnlyAutoSendsSmallBatchesToTheCPU(t *testing.T) {
	adapter, err := device.Find()
	if err != nil {
		t.Fatal(err)
	}
	// Whatever adapter there is stands in for a hardware one.
	defer func(software bool) { adapter.Software = software }(adapter.Software)
	adapter.Software = false

	for backend, want := range map[Backend][2]Backend{BackendAuto: {BackendCPU, BackendGPU}, BackendGPU: {BackendGPU, BackendGPU}} {
		c, err := NewContext(Options{Backend: backend})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		mesh, _ := c.NewCapsule(0.3, 1.8)
		for round := range 6 {
			// The GPU misses every other move.
			feet := mgl32.Vec3{float32(round), -1, -5}
			if err := c.SetInstances([]Instance{{Body: 1, Mesh: mesh, Transform: mgl32.Mat3x4{0: 1, 4: 1, 8: 1, 9: feet[0], feet[1], feet[2]}}}); err != nil {
				t.Fatal(err)
			}
			ticket, _ := c.Submit(Batch{Observers: []Observer{{Forward: feet, RaysPerTarget: [2]uint32{100, 5000}[round%2]}}})
			_ = ticket.Wait(t.Context())
			results, err := ticket.Poll()
			if err != nil || results.Backend != want[round%2] || results.Sightings[0].VisibleFraction != 1 || c.Info().Backend != BackendGPU {
				t.Fatalf("%v, round %d: got %+v, %v", backend, round, results, err)
			}
		}
	}
}
