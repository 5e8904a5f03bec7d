package scenes

import (
	"testing"

	"seeway/core"
)

func TestTheMeshesHaveTheirStatedSizes(t *testing.T) {
	s := Town()
	if level, target := len(s.Level.Indices)/3, len(s.Target.Indices)/3; level != 100_232 || target != 1536 {
		t.Fatalf("the town has %d triangles and the target %d", level, target)
	}
}

// BenchmarkCrowded is for profiling. `./build.sh bench` gives the figures.
func BenchmarkCrowded(b *testing.B) {
	scene := Crowded()
	for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
		b.Run(backend.String(), func(b *testing.B) {
			world, err := core.NewContext(core.Options{Backend: backend, Threads: 1})
			if err != nil {
				b.Fatal(err)
			}
			defer world.Close()
			err = scene.Load(world)
			for err == nil && b.Loop() {
				_, err = scene.Look(world)
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
