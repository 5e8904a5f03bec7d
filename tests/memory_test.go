package tests

import (
	"strconv"
	"strings"
	"testing"

	"seeway/core"
)

func TestEachKindOfCallIsRefusedBeforeMemoryRunsOut(t *testing.T) {
	program, megabytesLeft := compile(t, "hosts/memory.c", "-pthread"), []string{"170"}
	if long() {
		megabytesLeft = []string{"130", "200", "450"}
	}
	for _, kind := range strings.Fields(run(t, program)) {
		t.Run(kind, func(t *testing.T) {
			for _, left := range megabytesLeft {
				quietly(t, 1, program, strconv.Itoa(int(core.BackendCPU)), kind, left)
			}
		})
	}
}
