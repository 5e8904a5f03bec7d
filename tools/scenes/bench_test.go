package scenes_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"seeway/core"
	"seeway/tools/model"
	"seeway/tools/scenes"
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

// BenchmarkStealth is for profiles too.
func BenchmarkStealth(b *testing.B) {
	game := scenes.StealthInTown()
	for _, c := range []struct {
		eyes     int
		adaptive bool
	}{{scenes.Guards, true}, {scenes.Guards, false}, {2000, true}} {
		for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
			b.Run(fmt.Sprintf("%d/adaptive=%t/%v", c.eyes, c.adaptive, backend), func(b *testing.B) {
				world, err := core.NewContext(core.Options{Backend: backend, Threads: 1})
				if err == nil {
					defer world.Close()
					err = game.Load(world)
				}
				frames := []*scenes.Frame{game.Frame(0, c.eyes, c.adaptive), game.Frame(9, c.eyes, c.adaptive)}
				for i := 0; err == nil && b.Loop(); i++ {
					_, err = frames[i%2].Play(world)
				}
				if err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
