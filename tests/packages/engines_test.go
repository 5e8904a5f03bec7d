//go:build packages

package packages

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheEnginesGetTheLibraryOfEverySystem(t *testing.T) {
	addon, unity := filepath.Join(unpack(t, "godot.zip"), "addons/seeway"), filepath.Join(unpack(t, "unity.tgz"), "package")
	for system, os := range releases {
		name := libraryNames[os]
		library := read(t, filepath.Join(unpackC(t, system), "lib", name))
		for _, path := range []string{
			filepath.Join(addon, "bin", system, name), filepath.Join(unity, "Runtime/Plugins", system, strings.Replace(name, ".", "_native.", 1)),
		} {
			if read(t, path) != library {
				t.Errorf("%s is another library than the C archive's", path)
			}
		}
	}

	named := regexp.MustCompile(`"(bin/.*?)"`).FindAllStringSubmatch(read(t, addon+"/seeway.gdextension"), -1)
	if len(named) != 2*len(releases) {
		t.Errorf("Godot is told only of %v", named)
	}
	for _, match := range named {
		_, err := os.Stat(filepath.Join(addon, match[1]))
		must(t, err)
	}
	eachFile(t, unity, func(path, _ string) {
		if _, err := os.Stat(path + ".meta"); err != nil && filepath.Ext(path) != ".meta" && !strings.Contains(path, "Documentation~") {
			t.Errorf("Unity would ignore %s: %v", path, err)
		}
	})
}

// Unity compares their names without case, and a Windows player may then open the one for the other.
func TestNoUnityAssemblyHasTheNameOfALibrary(t *testing.T) {
	unity, kinds := filepath.Join(unpack(t, "unity.tgz"), "package"), map[string]string{}
	eachFile(t, unity, func(path, _ string) {
		kind := filepath.Ext(path)
		name := strings.TrimPrefix(strings.TrimSuffix(strings.ToLower(filepath.Base(path)), kind), "lib")
		if kind == ".so" || kind == ".dylib" {
			kind = ".dll"
		}
		if kind != ".dll" && kind != ".asmdef" {
			return
		}
		if other := kinds[name]; other != "" && other != kind {
			t.Errorf("%s is both an assembly and a library", name)
		}
		kinds[name] = kind
	})
	if kinds["seeway"] != ".asmdef" || kinds["seeway_native"] != ".dll" {
		t.Errorf("it found %v", kinds)
	}
}
