//go:build packages

package packages

import (
	"bytes"
	"crypto/sha256"
	"debug/macho"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const (
	loadCodeSignature = 0x1d
	loadBuildVersion  = 0x32
)

func isUniversal(contents string) bool { return strings.HasPrefix(contents, "\xca\xfe\xba\xbe") }

// eachProcessor visits both halves of a universal file.
func eachProcessor(t *testing.T, contents string, visit func(file *macho.File, contents []byte)) {
	t.Helper()
	fat, err := macho.NewFatFile(strings.NewReader(contents))
	must(t, err)
	if len(fat.Arches) != 2 || fat.Arches[0].Cpu != macho.CpuAmd64 || fat.Arches[1].Cpu != macho.CpuArm64 {
		t.Fatalf("it is not for x86-64 and arm64: %+v", fat.Arches)
	}
	for _, part := range fat.Arches {
		visit(part.File, []byte(contents[part.Offset:part.Offset+part.Size]))
	}
}

// loadCommand returns the words of a load command that follow its kind and size.
func loadCommand(file *macho.File, kind uint32) (words []uint32) {
	for _, load := range file.Loads {
		if raw := load.Raw(); file.ByteOrder.Uint32(raw) == kind {
			for word := range slices.Chunk(raw[8:], 4) {
				words = append(words, file.ByteOrder.Uint32(word))
			}
		}
	}
	return words
}

// verifySignature does what a Mac does as it reads each page.
func verifySignature(file *macho.File, contents []byte) error {
	place := loadCommand(file, loadCodeSignature)
	if place == nil {
		return errors.New("it is not signed")
	}
	code, blobs := contents[:place[0]], contents[place[0]:]
	word := binary.BigEndian.Uint32
	if word(blobs) != 0xfade0cc0 || word(blobs[12:]) != 0 {
		return errors.New("its signature does not begin with a code directory")
	}
	blob := blobs[word(blobs[16:]):]
	var directory struct {
		Magic, Length, Version, Flags, Hashes, Name, SpecialSlots, Pages, Limit uint32
		HashSize, HashKind, Platform, PageShift                                 uint8
	}
	if _, err := binary.Decode(blob, binary.BigEndian, &directory); err != nil {
		return err
	}
	const adHoc, kindSHA256 = 2, 2
	pages := slices.Collect(slices.Chunk(code, 1<<directory.PageShift))
	if directory.Magic != 0xfade0c02 || directory.Flags&adHoc == 0 || directory.HashKind != kindSHA256 ||
		int(directory.Limit) != len(code) || int(directory.Pages) != len(pages) || int(place[1]) != len(blobs) {
		return fmt.Errorf("%+v is no ad-hoc signature of all its %d bytes", directory, len(code))
	}
	for i, page := range pages {
		if sum := sha256.Sum256(page); !bytes.HasPrefix(blob[int(directory.Hashes)+i*len(sum):], sum[:]) {
			return fmt.Errorf("page %d is not what was signed", i)
		}
	}
	return nil
}

func checkMacNeeds(t *testing.T, path, contents string) {
	ofMacOS := regexp.MustCompile(`^(/usr/lib/lib(System\.B|objc\.A)|@rpath/libseeway)\.dylib$|` +
		`^/System/Library/Frameworks/(Metal|QuartzCore|CoreFoundation|Security)\.framework/Versions/A/\w+$`)
	pinned := append(strings.Fields(source(t, "tests/packages/testdata/macos-imports.txt")), functions(t)...)
	eachProcessor(t, contents, func(file *macho.File, contents []byte) {
		if err := verifySignature(file, contents); err != nil {
			t.Errorf("%s for %v: %v", path, file.Cpu, err)
		}
		if contents[len(contents)/3]++; verifySignature(file, contents) == nil {
			t.Errorf("%s for %v is still signed after a change", path, file.Cpu)
		}
		if version := loadCommand(file, loadBuildVersion); len(version) < 2 || version[0] != 1 || version[1] != 12<<16 {
			t.Errorf("%s for %v is not for macOS 12: %#x", path, file.Cpu, version)
		}
		for _, load := range file.Loads {
			if library, is := load.(*macho.Dylib); is && !ofMacOS.MatchString(library.Name) {
				t.Errorf("%s needs %s", path, library.Name)
			}
			if folder, is := load.(*macho.Rpath); is && folder.Path != "@loader_path" {
				t.Errorf("%s looks for libraries in %s", path, folder.Path)
			}
		}
		if file.Type != macho.TypeDylib {
			return
		}
		for _, name := range macImports(t, file) {
			if !slices.Contains(pinned, name) {
				t.Errorf("%s for %v needs %s, which is not pinned", path, file.Cpu, name)
			}
		}
	})
}

func macImports(t *testing.T, file *macho.File) []string {
	names, err := file.ImportedSymbols()
	must(t, err)
	for i := range names {
		names[i] = strings.TrimPrefix(names[i], "_")
	}
	return names
}

func TestTheMacLibraryHasMetalAndKeepsItsWrappers(t *testing.T) {
	eachProcessor(t, read(t, unpackC(t, "macos")+"/lib/libseeway.dylib"), func(file *macho.File, _ []byte) {
		imports := macImports(t, file)
		if !slices.Contains(imports, "MTLCopyAllDevices") {
			t.Errorf("%v has no Metal", file.Cpu)
		}
		// The library defines these itself, so an import is a call that goes round the wrapper.
		for _, name := range []string{"sigaction", "pthread_create", "write", "_Unwind_RaiseException"} {
			if slices.Contains(imports, name) {
				t.Errorf("%v imports %s", file.Cpu, name)
			}
		}
	})
}

func TestTheMacLibrariesExportOnlyTheirInterface(t *testing.T) {
	bin := filepath.Join(unpack(t, "godot.zip"), "addons/seeway/bin/macos")
	for name, want := range map[string][]string{"libseeway.dylib": functions(t), "libseeway_godot.dylib": {"seeway_godot_init"}} {
		for _, processor := range []string{"x86_64", "arm64"} {
			listing := newProject(t).run("llvm-objdump-19", "--macho", "--exports-trie", "--dylib-id", "--arch="+processor, filepath.Join(bin, name))
			var exports []string
			for _, match := range regexp.MustCompile(`(?m)^0x\w+ +_(\S+)`).FindAllStringSubmatch(listing, -1) {
				exports = append(exports, match[1])
			}
			sameNames(t, exports, want)
			if !strings.Contains(listing, "\n@rpath/"+name+"\n") {
				t.Errorf("%s for %s has another install name:\n%.300s", name, processor, listing)
			}
		}
	}
}

// macOS reports a protected page as SIGBUS. Elsewhere that signal is the host's alone.
func TestOnlyOnAMacDoesGoGetBusErrors(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it compiles the wrapper both ways, with Linux's headers")
	}
	for flag, want := range map[string]string{"-D__APPLE__": "Go's handler, the host's mask\n", "-U__APPLE__": "the host's handler, the host's mask\n"} {
		p := newProject(t)
		p.run("gcc", flag, checkout+"/capi/signals_unix.c", checkout+"/tests/packages/host/bus_error.c", "-o", "host")
		p.expect(want, p.path("host"))
	}
}
