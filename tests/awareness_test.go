package tests

import (
	"strconv"
	"testing"

	"seeway/core"
)

func TestAHostsGuardNoticesLosesAndForgets(t *testing.T) {
	program := compile(t, "hosts/awareness.c")
	for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
		if output := run(t, program, strconv.Itoa(int(backend))); output != "" {
			t.Errorf("on the %v: %s", backend, output)
		}
	}
}
