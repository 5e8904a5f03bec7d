package core_test

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/core"
	"seeway/internal/device"
)

// alone runs the calling test in a process of its own, and returns whether this is that process.
// The process must pass and print nothing.
func alone(t *testing.T, environment ...string) bool {
	t.Helper()
	if os.Getenv("SEEWAY_TEST_ALONE") != "" {
		return true
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(append(os.Environ(), "SEEWAY_TEST_ALONE=1"), environment...)
	if output, err := child.CombinedOutput(); err != nil || string(output) != "PASS\n" {
		t.Fatalf("%v\n%s", err, output)
	}
	return false
}

func TestTheCPUFinishesOpenTicketsWhenWgpuPanics(t *testing.T) {
	if !alone(t) {
		return
	}
	w := newWorld(t, core.Options{Backend: core.BackendGPU})
	w.set(core.Instance{Body: 1, Mesh: w.mesh(door(5))})
	w.expect(ahead, count{1, 800, 800})

	d, err := device.Open()
	must(t, err)
	var tickets []*core.Ticket
	err = device.Do(func() error {
		for i := range 10 {
			w.set(core.Instance{Body: 1, Mesh: w.mesh(panel(0, 0, float32(i+1), 1, 5))})
			tickets = append(tickets, w.submit(glance))
		}
		unmapped, err := d.CreateBuffer(&wgpu.BufferDescriptor{Usage: wgpu.BufferUsageMapRead, Size: 4})
		unmapped.GetMappedRange(0, 4) // wgpu-native answers this as it does a lost device.
		return err
	})
	if err == nil {
		t.Fatal("the device was not lost")
	}

	w.backend = core.BackendCPU
	for i, ticket := range tickets {
		expect(t, w.collect(ticket), count{1, uint32(i + 1), uint32(i + 1)})
	}
	w.expect(ahead, count{1, 10, 10})
	if info := w.Info(); info.Backend != core.BackendCPU || !strings.Contains(info.Adapter, "lost") {
		t.Fatalf("got %+v", info)
	}
}

func TestWithoutADriverAutoUsesTheCPUAndSaysWhy(t *testing.T) {
	if !alone(t, "VK_ICD_FILENAMES=none.json", "VK_DRIVER_FILES=none.json") {
		return
	}
	if _, err := core.NewContext(core.Options{Backend: core.BackendGPU}); !errors.Is(err, core.ErrNoGPU) {
		t.Fatalf("got %v", err)
	}
	w := newWorld(t, core.Options{})
	w.backend = core.BackendCPU
	w.set(core.Instance{Body: 1, Mesh: w.mesh(door(5))})
	w.expect(ahead, count{1, 800, 800})
	for began := time.Now(); !strings.Contains(w.Info().Adapter, "offers an adapter") && time.Since(began) < time.Minute; {
		w.look(slices.Repeat([]core.Observer{ahead}, 500)...)
	}
	if info := w.Info(); info.Backend != core.BackendCPU || !strings.Contains(info.Adapter, "offers an adapter") {
		t.Fatalf("got %+v", info)
	}
}

func TestTheCPUAnswersOnlyTheBatchesThatAreTooLargeForTheAdapter(t *testing.T) {
	if !alone(t) {
		return
	}
	w := newWorld(t, core.Options{Backend: core.BackendGPU})
	d, err := device.Open()
	must(t, err)
	must(t, device.Do(func() error { d.MaxTextureSide, d.MaxBindingBytes = 2, 1<<16; return nil }))
	w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(door(10))})
	w.expect(ahead, count{1, 800, 800})

	w.backend = core.BackendCPU
	depths := slices.Repeat([]float32{1}, 10_000)
	expect(t, w.collect(w.submit(core.Batch{DepthPairs: []core.DepthPair{{Environment: depths, Target: depths}}})), count{0, 10_000, 10_000})
	w.set(core.Instance{ID: 2, Mesh: w.mesh(sheet(3))})
	w.expect(ahead, count{1, 0, 800})

	w.backend = core.BackendGPU
	w.set(core.Instance{ID: 2, Mesh: w.mesh(lowWall())})
	w.expect(ahead, count{1, 400, 800})
}
