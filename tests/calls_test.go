package tests

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"seeway/core"
)

// runCapped runs a host that prints only failures, under a cap of 4 GiB on its address space. The
// long form runs it on the GPU too, where the cap is on its data.
func runCapped(t *testing.T, program string, arguments ...string) {
	t.Helper()
	caps := map[core.Backend]string{core.BackendCPU: "-v"}
	if long() {
		caps[core.BackendGPU] = "-d"
	}
	for backend, resource := range caps {
		shell := []string{"-c", "ulimit " + resource + ` 4194304 && exec "$0" "$@"`, program, strconv.Itoa(int(backend))}
		if output := run(t, "sh", append(shell, arguments...)...); output != "" {
			t.Fatalf("on the %v: %s", backend, output)
		}
	}
}

func TestWrongCallsAreRefusedAndChangeNothing(t *testing.T) {
	runCapped(t, compile(t, "hosts/wrong.c"))
}

func TestSumsPastTheirLimitsAreRefusedUnderACapOnMemory(t *testing.T) {
	program := compile(t, "hosts/limits.c")
	parts := []string{"batch", "scene", "crowd", "awareness", "world"}
	if long() {
		parts = append(parts, "sightings")
	}
	for _, part := range parts {
		t.Run(part, func(t *testing.T) { runCapped(t, program, part) })
	}
}

// hosts/wrong.c itself checks that every field of a struct has a rule.
func TestTheWrongCallsCoverTheHeader(t *testing.T) {
	functions, rules := readText(t, "hosts/wrong/examples.h"), readText(t, "hosts/wrong/rules.h")
	limits := functions + rules + readText(t, "hosts/wrong.c") + readText(t, "hosts/limits.c") + readText(t, "hosts/model/sight.h")
	for _, want := range []struct{ pattern, before, in string }{
		{functionPattern, `X\(`, functions},
		{structPattern, `#define T `, rules},
		{`(?m)^#define (SEEWAY_MAX_\w+)`, ``, limits},
	} {
		for _, name := range namesInHeader(t, want.pattern) {
			if !beyondTheTables[name] && !regexp.MustCompile(want.before+name+`\b`).MatchString(want.in) {
				t.Errorf("the wrong calls leave out %s", name)
			}
		}
	}
}

// The functions that cannot fail, and the structs that every array goes through.
var beyondTheTables = map[string]bool{"seeway_abi_version": true, "seeway_last_error": true, "seeway_in": true, "seeway_out": true}

func TestRandomSequencesOfCallsAgreeWithAModel(t *testing.T) {
	seeds := 20
	if long() {
		seeds = 100
	}
	program := compile(t, "hosts/model.c")
	for i, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
		t.Run(backend.String(), func(t *testing.T) {
			met := run(t, program, strconv.Itoa(int(backend)), strconv.Itoa(i*seeds), strconv.Itoa(seeds))
			outcomes := []string{
				"perception_submit 2", "perception_poll -3", "seeway_instances_set -4", "seeway_crowd_load -6",
				"seeway_world_create -4", "seeway_world_look -1", "seeway_world_step_due 1", "seeway_world_read -3",
				"seeway_world_ask -1", "seeway_world_answer 1", "seeway_world_answer -3", "seeway_world_load -6",
				"seeway_world_answer_rays 1", "seeway_world_answer_rays -1", "seeway_world_answer_rays -3", "seeway_mesh_create_outlines -1",
				"seeway_world_set_fog -1", "seeway_world_read_fog -1", "seeway_world_read_fog -3",
			}
			for _, name := range namesInHeader(t, functionPattern) {
				switch {
				case name == "seeway_context_create":
					outcomes = append(outcomes, name+" 0", name+" -1")
				case !beyondTheTables[name]:
					outcomes = append(outcomes, name+" 0", name+" -2")
				}
			}
			for _, outcome := range outcomes {
				if !strings.Contains(met, outcome+"\n") {
					t.Errorf("no sequence reached this call and status: %s", outcome)
				}
			}
		})
	}
}
