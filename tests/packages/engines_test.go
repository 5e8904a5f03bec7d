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

// The template is a stand-in, with another program in place of the engine.
func TestGodotPutsBothLibrariesIntoAMacGame(t *testing.T) {
	p, template := project{T: t, folder: unpack(t, "godot.zip")}, newProject(t)
	const contents = "macos_template.app/Contents/"
	template.run("mkdir", "-p", contents+"MacOS", contents+"Resources", p.path(".godot"))
	template.write(contents+"MacOS/godot_macos_release.universal", read(t, unpackC(t, "macos")+"/bin/seeway-selftest"))
	template.write(contents+"Info.plist", `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict><key>CFBundleExecutable</key><string>Game</string><key>CFBundleIdentifier</key><string>org.example.game</string></dict></plist>`)
	template.run("zip", "-r", "template.zip", "macos_template.app")

	p.variables = []string{"XDG_CONFIG_HOME=" + template.folder, "XDG_DATA_HOME=" + template.folder, "XDG_CACHE_HOME=" + template.folder}
	p.write(".godot/extension_list.cfg", "res://addons/seeway/seeway.gdextension\n")
	p.write("project.godot", "config_version=5\n[application]\nconfig/name=\"Game\"\n[rendering]\ntextures/vram_compression/import_etc2_astc=true\n")
	p.write("export_presets.cfg", `[preset.0]
name="Mac"
platform="macOS"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
application/bundle_identifier="org.example.game"
codesign/codesign=1
custom_template/release="`+template.path("template.zip")+"\"\n")
	godot := checkout + "/build/tools/godot/godot"
	p.run(godot, "--headless", "--import")
	if output := p.run(godot, "--headless", "--export-release", "Mac", template.path("Game.app")); regexp.MustCompile("ERROR|WARNING").MatchString(output) {
		t.Errorf("the export complained:\n%s", output)
	}
	template.expect("libseeway.dylib\nlibseeway_godot.dylib\n", "env", "LC_ALL=C", "ls", "Game.app/Contents/Frameworks")
}
