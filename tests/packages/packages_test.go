//go:build packages

// Package packages uses the packages as their users do, outside the checkout, with the very code of
// docs/packages.md. Run it with ./build.sh test dist, whose long form first makes the archives.
package packages

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	checkout  string
	installed string // What ./build.sh install made.
)

func TestMain(m *testing.M) {
	if err := installAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func installAndRun(m *testing.M) (err error) {
	if checkout, err = filepath.Abs("../.."); err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "seeway")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()

	// The prefix is relative, has a space, and is moved before anything uses it.
	install := exec.Command("bash", filepath.ToSlash(filepath.Join(checkout, "build.sh")), "install", "first place")
	install.Dir = folder
	if output, err := install.CombinedOutput(); err != nil {
		return fmt.Errorf("./build.sh install: %w\n%s", err, output)
	}
	installed = filepath.Join(folder, "moved")
	if err := os.Rename(filepath.Join(folder, "first place"), installed); err != nil {
		return err
	}
	m.Run()
	return nil
}

func skipUnlessLong(t *testing.T) {
	if os.Getenv("SEEWAY_LONG") != "1" {
		t.Skip("a long test; set SEEWAY_LONG=1")
	}
}

// A project is a user's folder, with the variables that the user has set.
type project struct {
	*testing.T
	folder    string
	variables []string
}

func newProject(t *testing.T, variables ...string) project {
	// Go may use only the modules that the machine already has.
	return project{t, t.TempDir(), append([]string{"GOPROXY=off", "GOSUMDB=off", "GOWORK=off"}, variables...)}
}

func (p project) path(name string) string { return filepath.Join(p.folder, name) }

func (p project) write(name, text string) {
	p.Helper()
	must(p.T, os.WriteFile(p.path(name), []byte(text), 0o600))
}

// try returns all that a command prints, with Unix line ends.
func (p project) try(command ...string) (string, error) {
	ctx, stop := context.WithTimeout(p.Context(), 15*time.Minute)
	defer stop()
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Dir, process.WaitDelay = p.folder, time.Minute
	process.Env = append(process.Environ(), p.variables...)
	output, err := process.CombinedOutput()
	return strings.ReplaceAll(string(output), "\r\n", "\n"), err
}

func (p project) run(command ...string) string {
	p.Helper()
	output, err := p.try(command...)
	if err != nil {
		p.Fatalf("%q: %v\n%s", command, err, output)
	}
	return output
}

func (p project) expect(want string, command ...string) {
	p.Helper()
	if got := p.run(command...); got != want {
		p.Errorf("%q printed %q, want %q", command, got, want)
	}
}

// follow runs the commands of one section of the manual.
func (p project) follow(section string) {
	p.Helper()
	p.run("bash", "-euc", manual(p.T, section, "sh"))
}

// manual returns the code in one language from one section of docs/packages.md.
func manual(t *testing.T, section, language string) string {
	t.Helper()
	_, text, _ := strings.Cut(source(t, "docs/packages.md"), "\n## "+section+"\n")
	text, _, _ = strings.Cut(text, "\n## ")
	return find(t, "(?s)```"+language+"\n(.*?)```", text)
}

func version(t *testing.T) string {
	return find(t, `#define SEEWAY_VERSION "(.*)"`, source(t, "include/seeway.h"))
}

func find(t *testing.T, pattern, text string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("there is no %s in:\n%.2000s", pattern, text)
	}
	return match[1]
}

func source(t *testing.T, name string) string { return read(t, filepath.Join(checkout, name)) }

func read(t *testing.T, path string) string {
	t.Helper()
	bytes, err := os.ReadFile(path)
	must(t, err)
	return string(bytes)
}

func sameNames(t *testing.T, got, want []string) {
	t.Helper()
	if got, want := slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
		t.Errorf("the names are %v, want %v", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A system is a C package, and the way to build and run programs for it on this machine.
type system struct {
	name, os  string
	prefix    string
	compiler  string
	flags     []string // What the compiler needs before a test's own file.
	emulation []string // The start of a command that runs a program.
}

var libraryNames = map[string]string{"linux": "libseeway.so", "android": "libseeway.so", "darwin": "libseeway.dylib", "windows": "seeway.dll"}

func (s system) library() string { return filepath.Join(s.prefix, "lib", libraryNames[s.os]) }

func (s system) program(path string, arguments ...string) []string {
	if s.os == "windows" {
		path += ".exe"
	}
	return append(append(append([]string{}, s.emulation...), path), arguments...)
}

// project returns a folder with the C example in it, and the variables that the manual names.
func (s system) project(t *testing.T) project {
	p := newProject(t, "SEEWAY="+filepath.ToSlash(s.prefix), "CC="+s.compiler)
	p.write("main.c", read(t, filepath.Join(s.prefix, "share/doc/seeway/examples/sight.c")))
	switch {
	case runtime.GOOS == "windows":
		p.variables = append(p.variables, "CMAKE_GENERATOR=Ninja") // Visual Studio's puts programs elsewhere.
	case s.os == "windows":
		p.write("windows.cmake", "set(CMAKE_SYSTEM_NAME Windows)")
		p.variables = append(p.variables, "CMAKE_TOOLCHAIN_FILE="+p.path("windows.cmake"))
	}
	return p
}

func fromSource() system {
	return system{name: "installed", os: runtime.GOOS, prefix: installed, compiler: "gcc"}
}

// eachSystem tests the package that was installed and, in the long form, those of the archives.
func eachSystem(t *testing.T, test func(*testing.T, system)) {
	t.Run("installed", func(t *testing.T) { test(t, fromSource()) })
	eachArchive(t, test)
}
