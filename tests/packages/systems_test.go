//go:build packages

package packages

import (
	"debug/macho"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"seeway/tools/testconda"
)

// releases has Go's name for each system of a release.
var releases = map[string]string{"linux-x86_64": "linux", "linux-arm64": "linux", "windows-x86_64": "windows", "macos": "darwin", "android-arm64": "android"}

func armRoot() string { return filepath.Join(checkout, "build/tools/arm64") }

func qemu() []string {
	return []string{"qemu-aarch64", "-L", armRoot(), "-E", "VK_ICD_FILENAMES=" + armRoot() + "/usr/share/vulkan/icd.d/lvp_icd.aarch64.json"}
}

// eachRunnableArchive adds Android's, whose library runs here, though no program can be built against it as a user would.
func eachRunnableArchive(t *testing.T, test func(*testing.T, system)) {
	eachArchive(t, test)
	t.Run("android-arm64", func(t *testing.T) { test(t, android(t)) })
}

// eachArchive tests each C archive for Linux and Windows, freshly unpacked.
func eachArchive(t *testing.T, test func(*testing.T, system)) {
	// The x86-64 programs run on the oldest glibc itself, where the machine's graphics drivers do not load.
	glibc := filepath.Join(checkout, "build/tools/glibc")
	old := glibc + "/x86_64-conda-linux-gnu/sysroot/lib64"
	for _, s := range []system{
		{
			name: "linux-x86_64", os: "linux", compiler: checkout + "/build/linux-x86_64/cc",
			emulation: []string{old + "/ld-linux-x86-64.so.2", "--library-path", old + ":" + glibc + "/lib"},
		},
		{name: "linux-arm64", os: "linux", compiler: checkout + "/build/linux-arm64/cc", emulation: qemu()},
		{name: "windows-x86_64", os: "windows", compiler: "x86_64-w64-mingw32-gcc", emulation: []string{checkout + "/scripts/wine.sh"}},
	} {
		t.Run(s.name, func(t *testing.T) {
			s.prefix = unpackC(t, s.name)
			test(t, s)
		})
	}
}

// Only the long form makes the archives, and only with conda-forge's old glibc.
func skipWithoutArchives(t *testing.T) {
	skipUnlessLong(t)
	testconda.Need(t, "micromamba")
}

// unpack returns a folder with the files of one archive, named by what follows the version.
func unpack(t *testing.T, ending string) string {
	skipWithoutArchives(t)
	p, archive := newProject(t), filepath.Join(checkout, "dist", "seeway-"+version(t)+"-"+ending)
	if filepath.Ext(archive) == ".zip" {
		p.run("unzip", archive)
	} else {
		p.run("tar", "--extract", "--file", archive)
	}
	return p.folder
}

func unpackC(t *testing.T, system string) (prefix string) {
	extension := ".tar.gz"
	if strings.HasPrefix(system, "windows") {
		extension = ".zip"
	}
	return filepath.Join(unpack(t, system+extension), "seeway-"+version(t)+"-"+system)
}

// build makes a program of one C file, and returns its path.
func (s system) build(p project, source string) string {
	lib := filepath.Join(s.prefix, "lib")
	p.run(slices.Concat([]string{s.compiler, "-std=c11", "-Wall", "-Wextra", "-Werror", "-I" + filepath.Join(s.prefix, "include")}, s.flags,
		[]string{source, "-L" + lib, "-lseeway", "-Wl,-rpath," + lib, "-o", "host"})...)
	if s.os == "windows" {
		p.write("seeway.dll", read(p.T, filepath.Join(lib, "seeway.dll")))
	}
	return p.path("host")
}

func (s system) host(p project) string {
	return s.build(p, filepath.Join(checkout, "tests/packages/host/answers.c"))
}

// selfTest runs the command that the manual gives, and expects the GPU's line to match a pattern.
func (s system) selfTest(t *testing.T, gpu string) {
	p, program := project{T: t, folder: s.prefix}, filepath.Join(s.prefix, "bin/seeway-selftest")
	library := find(t, `bin.seeway-selftest (lib.`+libraryNames[s.os]+`)`, source(t, "docs/compatibility.md"))
	paths := "avx512|avx2|neon|scalar"
	if strings.HasSuffix(s.name, "arm64") {
		paths = "neon"
	}
	output := p.run(s.program(program, library)...)
	if !regexp.MustCompile(`^CPU: 240 of 800 samples, by (` + paths + `)\nCrowd: .*\nGPU: (` + gpu + `).*\nPASSED\n$`).MatchString(output) {
		t.Errorf("it printed:\n%s", output)
	}
	t.Log(output)
	if output, err := p.try(s.program(program, "include/seeway.h")...); err == nil || !strings.Contains(output, "FAILED: ") {
		t.Errorf("with a file that is no library: %v\n%s", err, output)
	}
}

func TestEverySystemCountsTheRightSamples(t *testing.T) {
	t.Run("installed", func(t *testing.T) { fromSource().selfTest(t, "240 of 800|none") })
	eachRunnableArchive(t, func(t *testing.T, s system) {
		if s.name == "linux-x86_64" {
			s.selfTest(t, "none")
			s.emulation = nil
		}
		s.selfTest(t, "240 of 800")
	})
}

func TestEverySystemGivesThePinnedCrowdHash(t *testing.T) {
	eachRunnableArchive(t, func(t *testing.T, s system) {
		p := newProject(t)
		p.variables = append(p.variables, "SEEWAY_HOST="+strings.Join(s.program(s.host(p)), "\n"))
		const test = "TestAHostOnAnotherSystemGetsTheSameBits"
		output := p.run("go", "test", "-C", checkout, "-count=1", "-v", "-run", test, "./avoid")
		if !strings.Contains(output, "--- PASS: "+test) {
			t.Error("the hash was not compared")
		}
		t.Log(output)
	})
}

// Go's linker leaves out what nothing calls, so a function that a library still names is one that it can reach.
func TestEveryLibraryChecksADriverBeforeAutoTrustsIt(t *testing.T) {
	for name, os := range releases {
		t.Run(name, func(t *testing.T) {
			check := func(contents string) {
				for _, text := range []string{
					"\x00seeway/core.(*auto).isOpen", "\x00seeway/core.openGPU\x00", "\x00seeway/core/internal/audit.selfTest\x00",
					"\x00seeway/core/internal/audit.Possible\x00", "answers in a test scene", "disagreed with the CPU",
				} {
					if !strings.Contains(contents, text) {
						t.Errorf("it lacks %q", text)
					}
				}
			}
			contents := read(t, system{os: os, prefix: unpackC(t, name)}.library())
			if os == "darwin" {
				eachProcessor(t, contents, func(_ *macho.File, half []byte) { check(string(half)) })
			} else {
				check(contents)
			}
		})
	}
}
