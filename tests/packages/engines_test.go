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
	for system, name := range map[string]string{"linux-x86_64": "libseeway.so", "linux-arm64": "libseeway.so", "windows-x86_64": "seeway.dll"} {
		library := read(t, filepath.Join(unpackC(t, system), "lib", name))
		for _, folder := range []string{addon + "/bin", unity + "/Runtime/Plugins"} {
			if read(t, filepath.Join(folder, system, name)) != library {
				t.Errorf("%s has another library for %s than the C archive", folder, system)
			}
		}
	}

	named := regexp.MustCompile(`"(bin/.*?)"`).FindAllStringSubmatch(read(t, addon+"/seeway.gdextension"), -1)
	if len(named) < 6 {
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
