//go:build packages

package packages

import (
	"debug/buildinfo"
	"debug/elf"
	"debug/pe"
	goversion "go/version"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var archives = []string{
	"linux-x86_64.tar.gz", "linux-arm64.tar.gz", "windows-x86_64.zip", "macos.tar.gz", "android-arm64.tar.gz", "godot.zip", "unity.tgz",
}

// eachFile visits every file below a folder. A link, which could lead out of the folder, fails the test.
func eachFile(t *testing.T, folder string, visit func(path, contents string)) {
	t.Helper()
	must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
		case entry.Type().IsRegular():
			visit(path, read(t, path))
		default:
			t.Errorf("%s is not a plain file", path)
		}
		return err
	}))
}

// eachPackage tests the files that were installed and, in the long form, those of every archive.
func eachPackage(t *testing.T, test func(t *testing.T, folder string)) {
	t.Run("installed", func(t *testing.T) { test(t, installed) })
	for _, archive := range archives {
		t.Run(archive, func(t *testing.T) { test(t, unpack(t, archive)) })
	}
}

func isELF(contents string) bool { return strings.HasPrefix(contents, elf.ELFMAG) }
func isPE(contents string) bool  { return strings.HasPrefix(contents, "MZ") }

func TestNothingLeadsBackToTheMachineThatBuiltIt(t *testing.T) {
	places := strings.Split(strings.TrimSpace(newProject(t).run("go", "env", "GOMODCACHE", "GOCACHE")), "\n")
	places = append(places, checkout+string(filepath.Separator), filepath.Dir(installed), "build/tools/glibc/x86", "/go-build", "/go-link")
	eachPackage(t, func(t *testing.T, folder string) {
		eachFile(t, folder, func(path, contents string) {
			for _, place := range places {
				if strings.Contains(contents, place) {
					t.Errorf("%s names %s", path, place)
				}
			}
			if isELF(contents) {
				file := openELF(t, contents)
				for _, tag := range []elf.DynTag{elf.DT_RPATH, elf.DT_RUNPATH} {
					// Godot's extension finds the library beside itself.
					if folders, err := file.DynString(tag); err != nil || slices.ContainsFunc(folders, func(f string) bool { return f != "$ORIGIN" }) {
						t.Errorf("%s has %v %v: %v", path, tag, folders, err)
					}
				}
			}
		})
	})
}

func openELF(t *testing.T, contents string) *elf.File {
	file, err := elf.NewFile(strings.NewReader(contents))
	must(t, err)
	return file
}

func openPE(t *testing.T, contents string) *pe.File {
	file, err := pe.NewFile(strings.NewReader(contents))
	must(t, err)
	return file
}

func TestTheBinariesAreStripped(t *testing.T) {
	eachPackage(t, func(t *testing.T, folder string) {
		eachFile(t, folder, func(path, contents string) {
			if isELF(contents) && openELF(t, contents).Section(".symtab") != nil || isPE(contents) && len(openPE(t, contents).Symbols) > 0 {
				t.Errorf("%s has its symbols", path)
			}
		})
	})
}

func functions(t *testing.T) (names []string) {
	for _, match := range regexp.MustCompile(`(?m)^SEEWAY_API [^(]*?(\w+)\(`).FindAllStringSubmatch(source(t, "include/seeway.h"), -1) {
		names = append(names, match[1])
	}
	return names
}

func TestTheBinariesNeedOnlyWhatTheirSystemHas(t *testing.T) {
	for _, archive := range archives {
		t.Run(archive, func(t *testing.T) {
			binaries := 0
			eachFile(t, unpack(t, archive), func(path, contents string) {
				switch {
				case isUniversal(contents):
					checkMacNeeds(t, path, contents)
				case isELF(contents) && isForAndroid(path):
					checkAndroidNeeds(t, path, openELF(t, contents))
				case isELF(contents):
					checkLinuxNeeds(t, path, openELF(t, contents))
				case isPE(contents):
					checkWindowsNeeds(t, path, openPE(t, contents))
				default:
					return
				}
				binaries++
			})
			if binaries < 2 {
				t.Errorf("it has %d binaries", binaries)
			}
		})
	}
}

func checkLinuxNeeds(t *testing.T, path string, file *elf.File) {
	libraries, err := file.ImportedLibraries()
	must(t, err)
	allowed := regexp.MustCompile(`^(lib(c|m|dl|pthread|resolv|rt|gcc_s|seeway)|ld-linux-[\w-]+)\.so`)
	for _, library := range libraries {
		if !allowed.MatchString(library) {
			t.Errorf("%s needs %s", path, library)
		}
	}
	symbols, err := file.DynamicSymbols()
	must(t, err)
	ours := functions(t)
	for _, symbol := range symbols {
		// A function that the old glibc lacks would be left without a version.
		if symbol.Section == elf.SHN_UNDEF && elf.ST_BIND(symbol.Info) == elf.STB_GLOBAL && symbol.Version == "" && !slices.Contains(ours, symbol.Name) {
			t.Errorf("%s needs %s, from no library", path, symbol.Name)
		}
	}
	needs, _ := file.DynamicVersionNeeds() // A file that calls only Seeway has none.
	for _, need := range needs {
		for _, version := range need.Needs {
			name, number, _ := strings.Cut(version.Dep, "_")
			newest := map[string]string{"GLIBC": "2.28.0", "GCC": "4.8.0"}[name]
			if !goversion.IsValid("go"+number) || goversion.Compare("go"+number, "go"+newest) > 0 {
				t.Errorf("%s needs %s", path, version.Dep)
			}
		}
	}
}

func checkWindowsNeeds(t *testing.T, path string, file *pe.File) {
	ofWindows10 := strings.Fields(`advapi32 api-ms-win-core-synch-l1-2-0 bcryptprimitives d3dcompiler_47
		gdi32 kernel32 msvcrt ntdll opengl32 user32 userenv ws2_32`)
	symbols, err := file.ImportedSymbols()
	if err != nil || len(symbols) == 0 {
		t.Fatalf("%s has no imports: %v", path, err)
	}
	for _, symbol := range symbols {
		_, library, _ := strings.Cut(strings.TrimSuffix(strings.ToLower(symbol), ".dll"), ":")
		if library != "seeway" && !slices.Contains(ofWindows10, library) {
			t.Errorf("%s needs %s", path, symbol)
		}
	}
}

func TestAProgramThatUsesEveryFunctionStarts(t *testing.T) {
	eachSystem(t, func(t *testing.T, s system) {
		p := s.project(t)
		// A pointer in data is bound when the program loads. Wine binds a missing one to a stub, so it is looked up too.
		text := "#include \"seeway.h\"\n#ifdef _WIN32\n#include <windows.h>\n" +
			"#define HAS(f) (GetProcAddress(GetModuleHandleA(\"seeway.dll\"), #f) != 0)\n#else\n#define HAS(f) 1\n#endif\n" +
			"void *volatile kept;\nint main(void) {\n"
		for _, name := range functions(t) {
			text += "kept = (void *)" + name + "; if (!HAS(" + name + ")) return 1;\n"
		}
		p.write("main.c", text+"return seeway_abi_version() != SEEWAY_ABI_VERSION;\n}\n")
		p.run(s.program(s.build(p, "main.c"))...)
	})
}

func TestTheNoticesCoverAllThatIsLinkedIn(t *testing.T) {
	goLicence, err := os.ReadFile(filepath.Join(strings.TrimSpace(newProject(t).run("go", "env", "GOROOT")), "LICENSE"))
	if err != nil {
		goLicence = []byte("The Go Authors")
	}
	eachPackage(t, func(t *testing.T, folder string) {
		var notices, licence string
		wanted := map[string]bool{string(goLicence): true, "Apache License": true, "  wgpu_native ": true}
		eachFile(t, folder, func(path, contents string) {
			switch name := filepath.Base(path); {
			case strings.HasPrefix(name, "THIRD-PARTY-NOTICES") && filepath.Ext(name) != ".meta":
				notices = contents
			case strings.HasPrefix(name, "LICENSE") && filepath.Ext(name) != ".meta":
				licence = contents
			}
			for _, text := range tracesOfOthers(contents) {
				wanted[text] = true
			}
			if isPE(contents) && runtime.GOOS != "windows" {
				wanted["the mingw-w64 project"] = true
			}
		})
		if licence != source(t, "LICENSE") || len(wanted) < 20 {
			t.Errorf("Seeway's licence is %q, and only these are linked in: %v", licence, wanted)
		}
		for text := range wanted {
			if !strings.Contains(notices, text) {
				t.Errorf("the notices lack %.100q", text)
			}
		}
	})
}

var crateSource = regexp.MustCompile(`index\.crates\.io-\w+[/\\]([\w-]+?)-\d+\.`)

// tracesOfOthers returns the Go modules that a binary records, and the crates whose files its messages name.
func tracesOfOthers(contents string) (traces []string) {
	if info, err := buildinfo.Read(strings.NewReader(contents)); err == nil {
		for _, module := range info.Deps {
			traces = append(traces, "==== "+module.Path+" "+module.Version)
		}
	}
	for _, match := range crateSource.FindAllStringSubmatch(contents, -1) {
		traces = append(traces, "  "+strings.ReplaceAll(match[1], "-", "_")+" ")
	}
	return traces
}

func TestEveryArchiveHasItsChecksum(t *testing.T) {
	skipWithoutArchives(t)
	p := project{T: t, folder: filepath.Join(checkout, "dist")}
	var want []string
	for _, archive := range archives {
		want = append(want, "seeway-"+version(t)+"-"+archive+": OK\n")
	}
	slices.Sort(want)
	p.variables = []string{"LC_ALL=C"}
	p.expect(strings.Join(want, ""), "sha256sum", "--check", "--strict", "SHA256SUMS")
}
