package neon

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

func TestEachInstructionGivesWhatX86GivesOnEdgeValues(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it compares an x86-64 processor with qemu-aarch64")
	}
	arithmetic := regexp.MustCompile(`^V(ADD|SUB|MUL|DIV|FMADD231|SQRT|ROUND)PS`)
	var cases []string
	source, declarations, table := opening(), "package main\n", "var cases = []testCase{\n"
	for _, lines := range allCases() {
		for _, crowded := range []bool{false, true} {
			if crowded && !strings.Contains(lines, "V") {
				continue
			}
			name := fmt.Sprint("case", len(cases))
			cases = append(cases, lines)
			source += assembly(name, lines, crowded)
			declarations += fmt.Sprintf("func %s(s *state)\n", name)
			table += fmt.Sprintf("{%s, %t},\n", name, arithmetic.MatchString(lines))
		}
	}
	translated, err := Translate(source)
	if err != nil {
		t.Fatal(err)
	}
	x86, arm := build(t, map[string]string{"cases.go": declarations + table + "}\n", "cases_amd64.s": source, "cases_arm64.s": translated})

	want, got := output(t, x86), output(t, "qemu-aarch64", arm)
	if len(want) != len(cases) || len(got) != len(cases) {
		t.Fatalf("of %d cases, x86 ran %d and arm64 %d", len(cases), len(want), len(got))
	}
	for i, failures := 0, 0; i < len(cases) && failures < 10; i++ {
		if got[i] == want[i] {
			continue
		}
		want, got := output(t, x86, strconv.Itoa(i)), output(t, "qemu-aarch64", arm, strconv.Itoa(i))
		for len(got) > 1 && got[0] == want[0] {
			got, want = got[1:], want[1:]
		}
		t.Errorf("%s:\narm64: %s\nx86:   %s", cases[i], got[0], want[0])
		failures++
	}
}

// build makes testdata's program with more files, for both processors.
func build(t *testing.T, files map[string]string) (x86, arm string) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	files["go.mod"] = "module cases\ngo 1.26\n"
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, arch := range []string{"amd64", "arm64"} {
		output(t, "env", "GOARCH="+arch, "CGO_ENABLED=0", "go", "build", "-C", folder, "-o", arch)
	}
	return filepath.Join(folder, "amd64"), filepath.Join(folder, "arm64")
}

func output(t *testing.T, command ...string) (lines []string) {
	text, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%.3000s", command, err, text)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func TestEveryRuleHasACase(t *testing.T) {
	tried := map[string]bool{}
	for _, lines := range allCases() {
		for word := range strings.FieldsSeq(assembly("any", lines, false)) {
			tried[word] = true
		}
	}
	for mnemonic := range rules {
		if !tried[mnemonic] {
			t.Errorf("no case has %s", mnemonic)
		}
	}
}

func TestWhatHasNoRuleIsRefusedByName(t *testing.T) {
	for lines, why := range map[string]string{
		"VRCPPS Y0, Y1":                    "no rule for VRCPPS",
		"VCMPPS $0x04, Y0, Y1, Y2":         "does not know $0x04",
		"VPSLLD $0x20, Y0, Y1":             "does not know $0x20",
		"VPERMD (SI), Y0, Y1":              `kinds "myy"`,
		"VADDPS Y0, Y1, Y15":               "at most 15 vectors",
		"VADDPS Z0, Z1, Z2":                "Z0 is of an unknown kind",
		"MOVQ 8(SP), AX":                   "8(SP) is of an unknown kind",
		"VMOVUPS missing<>+0(SB), Y0":      "this file's data",
		"ADDL AX, CX; JB end":              `flags of "ADDL AX, CX"`,
		"SHLL $0x01, AX; JZ end":           `flags of "SHLL`,
		"CMPQ AX, CX; other:; JZ end":      "nothing sets its flags",
		"VPGATHERDD Y1, (SI)(Y3*4), Y0":    "must take every lane",
		"VZEROUPPER":                       "right before RET",
		"RET; TEXT ·f(SB), NOSPLIT, $32-8": "without a frame",
	} {
		if _, err := Translate(opening() + assembly("any", lines, false)); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: got the error %v, want one with %q", lines, err, why)
		}
	}
}
