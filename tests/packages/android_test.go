//go:build packages

package packages

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const armCompiler = "aarch64-linux-gnu-gcc"

// android runs the Android archive under qemu, on glibc with a stand-in for Android's libraries.
func android(t *testing.T) system {
	s := system{name: "android-arm64", os: "android", prefix: unpackC(t, "android-arm64")}
	p, sources := newProject(t), filepath.Join(checkout, "tests/packages/android")

	// Each import has a version that glibc's names lack, so only the Android binaries get the stand-in.
	var exports strings.Builder
	versions, seen := map[string]bool{}, map[string]bool{"stdout": true, "stderr": true, "__fe_dfl_env": true}
	for _, path := range []string{s.library(), s.prefix + "/bin/seeway-selftest"} {
		for _, symbol := range androidImports(t, openELF(t, read(t, path))) {
			if symbol.Version == "" || seen[symbol.Name] {
				continue
			}
			versions[symbol.Version], seen[symbol.Name] = true, true
			fmt.Fprintf(&exports, ".globl export_%[1]s\n.type export_%[1]s, %%function\nexport_%[1]s: b bionic_%[1]s\n.symver export_%[1]s, %[1]s@%[2]s\n", symbol.Name, symbol.Version)
			if !strings.Contains(read(t, sources+"/libc.c"), "bionic_"+symbol.Name+"(") {
				fmt.Fprintf(&exports, "bionic_%[1]s: b %[1]s\n", symbol.Name)
			}
		}
	}
	p.write("exports.s", exports.String())
	script := ""
	for version := range versions {
		script += version + " {};\n"
	}
	p.write("versions", script)
	p.run(armCompiler, "-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", sources+"/slots.c", sources+"/libc.c", "exports.s",
		"-Wl,--version-script=versions,-soname,libc.so,-z,defs", "-lm", "-o", "stand-in")
	for _, name := range []string{"libc.so", "libm.so", "libdl.so", "liblog.so", "libandroid.so"} {
		must(t, os.Symlink("stand-in", p.path(name)))
	}
	must(t, os.MkdirAll(p.path("root/system/bin"), 0o700))
	for name, file := range map[string]string{
		"libvulkan.so": "usr/lib/aarch64-linux-gnu/libvulkan.so.1", "root/system/bin/linker64": "lib/ld-linux-aarch64.so.1", "root/lib": "lib", "root/usr": "usr",
	} {
		must(t, os.Symlink(filepath.Join(armRoot(), file), p.path(name)))
	}

	s.compiler, s.flags = armCompiler, []string{sources + "/slots.c", "-Wl,--allow-shlib-undefined,-rpath-link," + p.folder}
	s.emulation = append(qemu(), "-L", p.path("root"), "-E", "LD_LIBRARY_PATH="+p.folder, "-E", "LD_PRELOAD=libc.so")
	return s
}

func androidImports(t *testing.T, file *elf.File) []elf.Symbol {
	symbols, err := file.DynamicSymbols()
	must(t, err)
	return slices.DeleteFunc(symbols, func(s elf.Symbol) bool { return s.Section != elf.SHN_UNDEF })
}

func isForAndroid(path string) bool { return strings.Contains(path, "android-arm64/") }

func checkAndroidNeeds(t *testing.T, path string, file *elf.File) {
	libraries, err := file.ImportedLibraries()
	must(t, err)
	for _, library := range libraries {
		if !slices.Contains(strings.Fields("libc.so libm.so libdl.so liblog.so libandroid.so libseeway.so"), library) {
			t.Errorf("%s needs %s", path, library)
		}
	}
	for _, segment := range file.Progs {
		const page = 16 << 10
		if segment.Type == elf.PT_LOAD && (segment.Align < page || (segment.Vaddr-segment.Off)%page != 0) ||
			segment.Type == elf.PT_GNU_RELRO && (segment.Vaddr+segment.Memsz)%page != 0 {
			t.Errorf("%s is not laid out for pages of 16 KB: %+v", path, segment.ProgHeader)
		}
	}
	flags, err := file.DynValue(elf.DT_FLAGS)
	must(t, err)
	if file.Machine != elf.EM_AARCH64 || len(flags) > 0 && elf.DynFlag(flags[0])&(elf.DF_TEXTREL|elf.DF_STATIC_TLS) != 0 {
		t.Errorf("Android would not load %s, which is for %v with the flags %#x", path, file.Machine, flags)
	}
	// The NDK's unwinder has imports of its own, and its libraries for Android 10 have held the linker to that release.
	if os.Getenv("ANDROID_NDK_HOME") == "" {
		checkAndroidImports(t, path, file)
	}
}

func checkAndroidImports(t *testing.T, path string, file *elf.File) {
	pinned := map[string]string{}
	for line := range strings.Lines(source(t, "packaging/android/imports.txt")) {
		if from, names, found := strings.Cut(line, ":"); found && line[0] != '#' {
			for name := range strings.FieldsSeq(names) {
				pinned[name] = from
			}
		}
	}
	ours := functions(t)
	for _, symbol := range androidImports(t, file) {
		from, found := pinned[symbol.Name]
		if !found && !slices.Contains(ours, symbol.Name) || strings.Contains(from, " ") && from != strings.TrimSuffix(symbol.Library, ".so")+" "+symbol.Version {
			t.Errorf("%s needs %s of %s %s, which is not pinned", path, symbol.Name, symbol.Library, symbol.Version)
		}
	}
}

func TestTheAndroidLibraryExportsOnlyTheHeaderAndStaysLoaded(t *testing.T) {
	file := openELF(t, read(t, unpackC(t, "android-arm64")+"/lib/libseeway.so"))
	symbols, err := file.DynamicSymbols()
	must(t, err)
	var exports []string
	for _, symbol := range symbols {
		if symbol.Section != elf.SHN_UNDEF {
			exports = append(exports, symbol.Name)
		}
	}
	sameNames(t, exports, functions(t))
	if flags, _ := file.DynValue(elf.DT_FLAGS_1); len(flags) != 1 || elf.DynFlag1(flags[0])&elf.DF_1_NODELETE == 0 {
		t.Errorf("it can be unloaded: its flags are %#x", flags)
	}
}

func TestTheAndroidLibraryLivesWithAnAppsSignalsAndLimits(t *testing.T) {
	s := android(t)
	for _, host := range []string{"packages/android/app.c", "hosts/open_files.c"} {
		p := newProject(t)
		p.run(armCompiler, "-Wall", "-Wextra", "-Werror", "-rdynamic", "-I"+s.prefix+"/include", s.flags[0], filepath.Join(checkout, "tests", host), "-o", "host")
		p.expect("", s.program(p.path("host"), s.library())...)
	}
}

// The mock driver calls itself hardware, and runs only half of each dispatch.
func TestAutoOnAndroidLeavesADriverThatAnswersWrongly(t *testing.T) {
	s := android(t)
	p := newProject(t)
	p.run(armCompiler, "-shared", "-fPIC", "-Wl,-z,nodelete", "-idirafter", "/usr/include", checkout+"/tests/hosts/driver/driver.c", "-o", "driver.so")
	p.write("driver.json", `{"file_format_version": "1.0.0", "ICD": {"library_path": "./driver.so", "api_version": "1.1.230"}}`)
	s.emulation = append(s.emulation, "-E", "VK_ICD_FILENAMES="+p.path("driver.json"))
	p.variables = append(p.variables, "MOCK_LAVAPIPE="+armRoot()+"/usr/lib/aarch64-linux-gnu/libvulkan_lvp.so",
		"MOCK_TRIGGER="+p.path("trigger"), "MOCK_FUNCTION=vkCmdDispatch", "MOCK_CALL=1", "MOCK_RESULT=half")
	s.flags = append(s.flags, "-std=gnu11")
	p.expect("", s.program(s.build(p, checkout+"/tests/hosts/auto.c"), p.path("trigger"), "at the start", "in a test scene")...)
}

func TestAnNDKIsUsedWhereOneIsNamed(t *testing.T) {
	if fromSource().os == "windows" {
		t.Skip("the mock of an NDK is a link to echo")
	}
	p := newProject(t)
	p.variables = append(p.variables, "ANDROID_NDK_HOME="+p.path("an ndk"))
	// A copy of the scripts keeps the mock out of the checkout's build folder.
	must(t, os.CopyFS(p.path("scripts"), os.DirFS(checkout+"/scripts")))
	compile := []string{"bash", "-euc", "source scripts/packages.sh; source scripts/systems.sh; use_system android-arm64; build/android-arm64/cc main.c"}
	if output, err := p.try(compile...); err == nil || !strings.Contains(output, "Name an NDK, or unset it") {
		t.Errorf("with no NDK in the folder: %v\n%s", err, output)
	}
	bin := p.path("an ndk/toolchains/llvm/prebuilt/linux-x86_64/bin")
	must(t, os.MkdirAll(bin, 0o700))
	must(t, os.Symlink("/bin/echo", bin+"/clang"))
	output := p.run(compile...)
	if !strings.HasPrefix(output, "--target=aarch64-linux-android29 ") || !strings.Contains(output, "max-page-size=16384") || strings.Contains(output, "-nostdlib") {
		t.Errorf("the NDK's compiler got %s", output)
	}
}
