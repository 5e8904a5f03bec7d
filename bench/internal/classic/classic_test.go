package classic

import (
	"testing"

	"seeway/core"
	"seeway/tools/scenes"
)

func TestRenderedCountsAgreeWithTheRays(t *testing.T) {
	scene := scenes.Crowded()
	scene.Observers = scene.Observers[:16]
	counter, err := New(scene)
	must(t, err)
	rendered, err := counter.Look()
	must(t, err)
	must(t, counter.Close())

	for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
		world, err := core.NewContext(core.Options{Backend: backend})
		must(t, err)
		must(t, scene.Load(world))
		rays, err := scene.Look(world)
		must(t, err)
		world.Close()
		if a := Compare(rays, rendered); a.Pairs < 50 || a.Close != a.Pairs || a.SumError > 0.005 {
			t.Errorf("on the %v: %+v", backend, a)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
