package tests

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"testing"

	"seeway/core"
	"seeway/tools/testconda"
)

func long() bool { return os.Getenv("SEEWAY_LONG") == "1" }

// survivals is how many times a host must pass where it may fail by chance.
func survivals() int {
	if long() {
		return 20
	}
	return 2
}

// quietly runs a program some times. It must succeed and print nothing.
func quietly(t *testing.T, times int, program string, arguments ...string) {
	t.Helper()
	for i := range times {
		if output := run(t, program, arguments...); output != "" {
			t.Fatalf("run %d printed %s", i+1, output)
		}
	}
}

// atOnce runs a subtest for each case, however few cores there are, since hosts sleep a good deal.
func atOnce[Case any](t *testing.T, cases map[string]Case, test func(*testing.T, Case)) {
	t.Helper()
	var all sync.WaitGroup
	for name, c := range cases {
		all.Go(func() { t.Run(name, func(t *testing.T) { test(t, c) }) })
	}
	all.Wait()
}

// onEachBackend passes the backend as the hosts take it.
func onEachBackend(t *testing.T, test func(t *testing.T, backend string)) {
	t.Helper()
	atOnce(t, map[string]string{"cpu": strconv.Itoa(int(core.BackendCPU)), "gpu": strconv.Itoa(int(core.BackendGPU))}, test)
}

func TestHostsKeepTheirSignalsWhetherTheyStartBeforeOrAfterTheLibrary(t *testing.T) {
	for _, host := range []string{"collector", "handlers"} {
		program := compile(t, "hosts/"+host+".c", "-pthread", "-lgc")
		for _, when := range []string{"before", "after"} {
			t.Run(host+" "+when, func(t *testing.T) {
				onEachBackend(t, func(t *testing.T, backend string) { quietly(t, survivals(), program, backend, when) })
			})
		}
	}
}

func TestManagedHostsCollectGarbageWhileTheyCall(t *testing.T) {
	// .NET runs what was compiled for Mono, given the framework to use.
	assembly := filepath.Join(t.TempDir(), "Collector.exe")
	configuration := filepath.Join(filepath.Dir(assembly), "Collector.runtimeconfig.json")
	run(t, "mcs", "-unsafe", "-warn:4", "-warnaserror", "-out:"+assembly, "hosts/Collector.cs")
	framework := `{"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}`
	if err := os.WriteFile(configuration, []byte(framework), 0o600); err != nil {
		t.Fatal(err)
	}
	const monosOwn = "Waiting on threads to park on joinable thread list timed out.\n" // With Boehm, after any program.
	atOnce(t, map[string][]string{
		"Mono with Boehm":          {"mono-boehm"},
		"Mono with SGen":           {"mono-sgen"},
		"Mono with SGen's signals": {"MONO_THREADS_SUSPEND=preemptive", "mono-sgen"},
		".NET":                     {"dotnet"},
	}, func(t *testing.T, command []string) {
		if command[0] == "dotnet" {
			testconda.Need(t, "dotnet")
		}
		onEachBackend(t, func(t *testing.T, backend string) {
			arguments := slices.Concat([]string{"LD_LIBRARY_PATH=" + filepath.Dir(library(t))}, command, []string{assembly, backend})
			for range survivals() {
				if output := run(t, "env", arguments...); output != "" && output != monosOwn {
					t.Fatal(output)
				}
			}
		})
	})
}

func TestAFaultInTheLibraryIsAnErrorAndTheHostsOwnEndsItAsEver(t *testing.T) {
	program := compile(t, "hosts/crash.c")
	for reporter, want := range map[string]string{"never": "alive\n", "before": "alive\nreported\n"} {
		output, err := exec.CommandContext(t.Context(), program, "2", reporter).CombinedOutput()
		exit, failed := errors.AsType[*exec.ExitError](err)
		if !failed || exit.Sys().(syscall.WaitStatus).Signal() != syscall.SIGSEGV || string(output) != want {
			t.Errorf("%v\n%s", err, output)
		}
	}
}

func TestLoadingAndClosingLeavesTheHostItsHandlersAndItsRounding(t *testing.T) {
	quietly(t, 1, compile(t, "hosts/guest.c", "-ldl"), library(t))
}

func TestTheLimitOnOpenFilesIsAlwaysTheHosts(t *testing.T) {
	quietly(t, survivals(), compile(t, "hosts/open_files.c", "-ldl", "-pthread"), library(t))
}

func TestLifetime(t *testing.T) {
	for name, host := range map[string]struct {
		source string
		runs   int
	}{
		"forking, and exiting with tickets open": {"lifetime.c", survivals()},
		"destroying a context that is in use":    {"destroy.c", survivals()},
		"destroying a world that is in use":      {"destroy_world.c", survivals()},
		"a batch starts with no other call":      {"background.c", 1},
		"long calls hold up nothing":             {"waiting.c", 1},
		"idling costs nothing":                   {"idle.c", 1},
	} {
		t.Run(name, func(t *testing.T) {
			program := compile(t, "hosts/"+host.source, "-pthread", "-lgc")
			onEachBackend(t, func(t *testing.T, backend string) { quietly(t, host.runs, program, backend) })
		})
	}
}
