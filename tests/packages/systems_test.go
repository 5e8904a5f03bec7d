//go:build packages

package packages

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"seeway/core"
	"seeway/tools/testconda"
)

// eachArchive tests each C archive of dist, freshly unpacked.
func eachArchive(t *testing.T, test func(*testing.T, system)) {
	// The x86-64 programs run on the oldest glibc itself, where the machine's graphics drivers do not load.
	glibc := filepath.Join(checkout, "build/tools/glibc")
	old := glibc + "/x86_64-conda-linux-gnu/sysroot/lib64"
	arm := filepath.Join(checkout, "build/tools/arm64")
	for _, s := range []system{
		{
			name: "linux-x86_64", os: "linux", compiler: checkout + "/build/linux-x86_64/gcc",
			emulation: []string{old + "/ld-linux-x86-64.so.2", "--library-path", old + ":" + glibc + "/lib"},
		},
		{
			name: "linux-arm64", os: "linux", compiler: checkout + "/build/linux-arm64/gcc",
			emulation: []string{"qemu-aarch64", "-L", arm, "-E", "VK_ICD_FILENAMES=" + arm + "/usr/share/vulkan/icd.d/lvp_icd.aarch64.json"},
		},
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
	p.run(s.compiler, "-std=c11", "-Wall", "-Wextra", "-Werror", "-I"+filepath.Join(s.prefix, "include"),
		source, "-L"+lib, "-lseeway", "-Wl,-rpath,"+lib, "-o", "host")
	if s.os == "windows" {
		p.write("seeway.dll", read(p.T, filepath.Join(lib, "seeway.dll")))
	}
	return p.path("host")
}

func (s system) host(p project) string {
	return s.build(p, filepath.Join(checkout, "tests/packages/host/answers.c"))
}

func TestEverySystemCountsTheRightSamples(t *testing.T) {
	eachArchive(t, func(t *testing.T, s system) {
		p := newProject(t)
		host := s.host(p)
		expect := func(backend core.Backend, answering string) {
			p.expect(answering+": 240 of 800\n", s.program(host, "sight", strconv.Itoa(int(backend)))...)
		}
		expect(core.BackendCPU, "CPU")
		if s.name == "linux-x86_64" {
			expect(core.BackendAuto, "CPU")
			s.emulation = nil
		}
		expect(core.BackendGPU, "GPU")
	})
}

func TestEverySystemGivesThePinnedCrowdHash(t *testing.T) {
	eachArchive(t, func(t *testing.T, s system) {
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
