package tests

import (
	"strconv"
	"strings"
	"testing"

	"seeway/core"
)

func TestEachKindOfCallIsRefusedBeforeMemoryRunsOut(t *testing.T) {
	program, megabytesLeft := compile(t, "hosts/memory.c", "-pthread"), []string{"200"}
	if long() {
		megabytesLeft = []string{"170", "250", "450"}
	}
	for _, kind := range strings.Fields(run(t, program)) {
		t.Run(kind, func(t *testing.T) {
			backend := strconv.Itoa(int(core.BackendCPU))
			quietly(t, 1, program, backend, kind, "30", "budget")
			for _, left := range megabytesLeft {
				quietly(t, 1, program, backend, kind, left, "system")
			}
		})
	}
}
