package scenes_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"seeway/bench/internal/scenes"
	"seeway/core"
	"seeway/internal/tools/model"
)

// BenchmarkLook is for profiles. The races in bench/sight give the figures.
// The dungeon takes part if SEEWAY_TEST_DATA has it.
func BenchmarkLook(b *testing.B) {
	all := []*scenes.Scene{scenes.Town(), scenes.Crowded()}
	if level, err := model.Load(filepath.Join(os.Getenv("SEEWAY_TEST_DATA"), "dungeon.obj")); err == nil {
		all = append(all, scenes.Dungeon(scenes.Mesh{Positions: level.Positions, Indices: level.Indices}))
	}
	for _, scene := range all {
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
