package tests

import (
	"debug/dwarf"
	"debug/elf"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var pin = flag.Bool("pin", false, "rewrite the tables in testdata from the header and the Go packages")

// holdToTable compares facts with a committed table, which has one on each line.
func holdToTable(t *testing.T, name string, facts []string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *pin {
		if err := os.WriteFile(path, []byte(strings.Join(facts, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	table := strings.Split(strings.TrimSpace(readText(t, path)), "\n")
	for _, fact := range table {
		if !slices.Contains(facts, fact) {
			t.Errorf("changed or gone, which can break programs that were built before: %s", fact)
		}
	}
	for _, fact := range facts {
		if !slices.Contains(table, fact) {
			t.Errorf("not in %s: %s", path, fact)
		}
	}
	if t.Failed() {
		t.Log("If that is meant, rewrite the tables with: go test ./tests -run Pinned -pin")
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// namesInHeader returns what the first group of a pattern matches.
func namesInHeader(t *testing.T, pattern string) (names []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(header(t), -1) {
		names = append(names, match[1])
	}
	if len(names) == 0 {
		t.Fatalf("the header has nothing like %s", pattern)
	}
	return names
}

const (
	functionPattern = `(?m)^SEEWAY_API [^(]*?(\w+)\(`
	structPattern   = `(?m)^typedef struct (\w+)`
	constantPattern = `(?m)^#define (SEEWAY_\w+) +[-(\d]`
)

func TestTheCInterfaceIsPinned(t *testing.T) {
	var facts []string
	macros := run(t, "gcc", "-E", "-dM", "../include/seeway.h")
	for _, name := range namesInHeader(t, constantPattern) {
		facts = append(facts, "constant "+name+" "+regexp.MustCompile(`#define ` + name + ` (.*)`).FindStringSubmatch(macros)[1])
	}
	facts = append(facts, declarations(t)...)
	for _, name := range strings.Fields(run(t, "nm", "--dynamic", "--defined-only", "--just-symbols", library(t))) {
		facts = append(facts, "export "+name)
	}
	slices.Sort(facts)
	holdToTable(t, "c.txt", facts)
}

// declarations returns the header's types and functions as the compiler lays them out.
func declarations(t *testing.T) (facts []string) {
	t.Helper()
	source := "#include \"seeway.h\"\n"
	for _, name := range namesInHeader(t, functionPattern) {
		source += fmt.Sprintf("typedef __typeof__(%s) function_%[1]s;\n", name)
	}
	file, err := elf.Open(compileText(t, source, "-g", "-fno-eliminate-unused-debug-types"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	data, err := file.DWARF()
	if err != nil {
		t.Fatal(err)
	}
	for reader := data.Reader(); ; {
		entry, err := reader.Next()
		if err != nil {
			t.Fatal(err)
		}
		if entry == nil {
			return facts
		}
		if entry.Tag == dwarf.TagTypedef {
			declared, err := data.Type(entry.Offset)
			if err != nil {
				t.Fatal(err)
			}
			facts = append(facts, describeInC(declared.(*dwarf.TypedefType))...)
		}
	}
}

func describeInC(declared *dwarf.TypedefType) []string {
	if name, isFunction := strings.CutPrefix(declared.Name, "function_"); isFunction {
		return []string{"function " + name + strings.TrimPrefix(declared.Type.String(), "func")}
	}
	if !strings.HasPrefix(declared.Name, "seeway_") {
		return nil
	}
	structure, isStruct := declared.Type.(*dwarf.StructType)
	if !isStruct {
		return []string{fmt.Sprintf("type %s %s", declared.Name, declared.Type)}
	}
	facts := []string{fmt.Sprintf("struct %s size %d", declared.Name, structure.Size())}
	for _, field := range structure.Field {
		facts = append(facts, fmt.Sprintf("struct %s at %3d size %3d: %s %s", declared.Name, field.ByteOffset, field.Type.Size(), field.Name, field.Type))
	}
	return facts
}
