package tests

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func library(t *testing.T) string {
	t.Helper()
	path, err := filepath.Abs("../build/lib/libseeway.so")
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		t.Fatalf("run ./build.sh first: %v", err)
	}
	return path
}

// run returns all that a program prints. It must succeed.
func run(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	limit := 3 * time.Minute
	if long() {
		limit *= 10
	}
	ctx, stop := context.WithTimeout(t.Context(), limit)
	defer stop()
	output, err := exec.CommandContext(ctx, program, arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, arguments, err, output)
	}
	return string(output)
}

// compile links a program to the library only if it calls it.
func compile(t *testing.T, source string, flags ...string) string {
	t.Helper()
	compiler, standard := "gcc", "-std=gnu11"
	if filepath.Ext(source) == ".cpp" {
		compiler, standard = "g++", "-std=c++11"
	}
	program, folder := filepath.Join(t.TempDir(), "program"), filepath.Dir(library(t))
	run(t, compiler, append([]string{
		standard, "-Wall", "-Wextra", "-Werror", "-I../include", source, "-o", program,
		"-L" + folder, "-Wl,--as-needed,-rpath," + folder, "-lseeway", "-lm",
	}, flags...)...)
	return program
}

func header(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../include/seeway.h")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheLibraryExportsTheHeadersFunctionsAndNothingElse(t *testing.T) {
	var declared []string
	for _, match := range regexp.MustCompile(`(?m)^SEEWAY_API [^(]*?(\w+)\(`).FindAllStringSubmatch(header(t), -1) {
		declared = append(declared, match[1])
	}
	exported := strings.Fields(run(t, "nm", "--dynamic", "--defined-only", "--just-symbols", library(t)))
	slices.Sort(declared)
	slices.Sort(exported)
	if !slices.Equal(declared, exported) {
		t.Fatalf("declared %v, exported %v", declared, exported)
	}
}

func TestTheExamplesRun(t *testing.T) {
	for source, want := range map[string]string{
		"sight.c": "at x = -1 the guard sees   0% of the player\n" +
			"at x =  0 the guard sees  50% of the player\n" +
			"at x =  1 the guard sees 100% of the player\n",
		"guard.c":    "Who is there?\nHalt!\n",
		"navigate.c": "At 9, 9 after 5 s\n",
		"crowd.cpp":  "6 of 6 agents arrived\n",
	} {
		if got := run(t, compile(t, "../examples/"+source, "-pedantic")); got != want {
			t.Errorf("%s printed %q", source, got)
		}
	}
}

func TestHostsPassOnBothBackendsAndTheLibraryPrintsNothing(t *testing.T) {
	for _, host := range []string{"scene", "sight", "crowd"} {
		t.Run(host, func(t *testing.T) {
			program := compile(t, "hosts/"+host+".c")
			onEachBackend(t, func(t *testing.T, backend string) { quietly(t, 1, program, backend) })
		})
	}
}
