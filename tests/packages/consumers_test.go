//go:build packages

package packages

import (
	"image"
	_ "image/gif"
	_ "image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const exampleOutput = "at x = -1 the guard sees   0% of the player\n" +
	"at x =  0 the guard sees  50% of the player\n" +
	"at x =  1 the guard sees 100% of the player\n"

func TestAProgramIsBuiltWithCMake(t *testing.T) {
	eachSystem(t, func(t *testing.T, s system) {
		spaced := filepath.Join(t.TempDir(), "Program Files é")
		must(t, os.CopyFS(spaced, os.DirFS(s.prefix)))
		s.prefix = spaced
		p := s.project(t)
		p.write("CMakeLists.txt", manual(t, "CMake", "cmake"))
		p.follow("CMake")
		p.expect(exampleOutput, s.program(p.path("build/game"))...)
	})
}

func TestCMakeTakesOnlyAPackageThatSuits(t *testing.T) {
	for _, c := range []struct {
		before, request string
		suits           bool
	}{
		{"", "", true},
		{"", "0.1.0", true},
		{"", version(t) + " EXACT", true},
		{"", "0.1.0..." + version(t), true},
		{"", "0.1.0...<" + version(t), false},
		{"", "0.1.0 EXACT", false},
		{"", "999", false},
		{"set(CMAKE_SIZEOF_VOID_P 4)", "", false},
		{"set(CMAKE_SYSTEM_NAME FreeBSD)", "", false},
	} {
		p := fromSource().project(t)
		find := "find_package(Seeway " + c.request + " REQUIRED)\n"
		p.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(Game NONE)\n"+c.before+"\n"+find+find)
		output, err := p.try("cmake", "-B", "build", "-D", "CMAKE_PREFIX_PATH="+installed)
		if c.suits && err != nil || !c.suits && !strings.Contains(output, "version: "+version(t)) {
			t.Errorf("%+v: %v\n%s", c, err, output)
		}
	}
}

func TestAProgramIsBuiltWithPkgConfig(t *testing.T) {
	eachSystem(t, func(t *testing.T, s system) {
		p := s.project(t)
		p.follow("pkg-config")
		if s.os == "windows" {
			p.write("seeway.dll", read(t, filepath.Join(s.prefix, "lib/seeway.dll")))
		}
		p.expect(exampleOutput, s.program(p.path("game"))...)
		p.expect(version(t)+"\n", "pkg-config", "--modversion", filepath.Join(s.prefix, "lib/pkgconfig/seeway.pc"))
	})
}

func TestTheDemoRunsInAnEmptyFolder(t *testing.T) {
	eachSystem(t, func(t *testing.T, s system) {
		p := newProject(t)
		p.run(s.program(filepath.Join(s.prefix, "bin/seeway"), "demo")...)
		for _, name := range []string{"sight.png", "crowd.gif"} {
			picture, _, err := image.Decode(strings.NewReader(read(t, p.path(name))))
			if err != nil || picture.Bounds().Dx() < 200 {
				t.Errorf("%s is not a picture: %v", name, err)
			}
		}
	})
}

func TestTheCommandKnowsItsVersion(t *testing.T) {
	newProject(t).expect(version(t)+"\n", fromSource().program(filepath.Join(installed, "bin/seeway"), "--version")...)
}

func TestAnotherGoModuleImportsThePackages(t *testing.T) {
	for _, name := range []string{"avoid", "core", "world"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "SEEWAY_SOURCE="+checkout)
			if name == "avoid" {
				p.variables = append(p.variables, "CGO_ENABLED=0")
			}
			p.write("main.go", "package main\n\nimport _ \"seeway/"+name+"\"\n\nfunc main() {}\n")
			p.write("example_test.go", strings.Replace(source(t, name+"/example_test.go"), "package "+name+"_test", "package main", 1))
			p.follow("Go")
			if output := p.run("go", "test", "-v", "-vet=off"); !strings.Contains(output, "--- PASS: Example") {
				t.Errorf("no example ran:\n%s", output)
			}
		})
	}
}

func TestFetchContentBuildsItFromAGitURL(t *testing.T) {
	skipUnlessLong(t)
	// The repository holds the checkout as it is now, committed or not.
	origin := newProject(t)
	origin.run("git", "init", "--bare")
	git := []string{"git", "--git-dir=" + origin.folder, "-C", checkout, "--work-tree=.", "-c", "user.name=Test", "-c", "user.email=test@localhost"}
	origin.run(append(git, "add", "--all")...)
	origin.run(append(git, "commit", "--no-gpg-sign", "--no-verify", "--message=Release")...)
	origin.run(append(git, "tag", "--no-sign", "release")...)

	p := fromSource().project(t)
	lists := manual(t, "CMake", "cmake")
	p.write("CMakeLists.txt", strings.Replace(lists, find(t, `(find_package.*)`, lists), manual(t, "FetchContent", "cmake"), 1))
	p.run("cmake", "-B", "my build", "-DSEEWAY_GIT_URL=file://"+origin.folder, "-DSEEWAY_GIT_TAG=release")
	const building = "Building Seeway with Go"
	if output := p.run("cmake", "--build", "my build"); !strings.Contains(output, building) {
		t.Errorf("it was not built from source:\n%s", output)
	}
	p.expect(exampleOutput, p.path("my build/game"))
	if output := p.run("cmake", "--build", "my build"); strings.Contains(output, building) {
		t.Errorf("it was built again, though nothing had changed:\n%s", output)
	}
}
