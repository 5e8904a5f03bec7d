package scenes_test

import (
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"seeway/bench/internal/scenes"
	"seeway/core"
)

// BenchmarkLook is for profiles. The races in bench/sight give the figures.
func BenchmarkLook(b *testing.B) {
	for _, scene := range []*scenes.Scene{scenes.Town(), scenes.Crowded()} {
		for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
			b.Run(scene.Name+"/"+backend.String(), func(b *testing.B) {
				world, err := core.NewContext(core.Options{Backend: backend, Threads: 1})
				if err == nil {
					defer world.Close()
					err = scene.Load(world)
				}
				least := time.Hour
				for err == nil && b.Loop() {
					began := processorTime()
					_, err = scene.Look(world)
					least = min(least, processorTime()-began)
				}
				b.ReportMetric(1000*least.Seconds(), "least-cpu-ms")
				if err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}

func processorTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now) // It cannot fail for this clock.
	return time.Duration(now.Nano())
}
