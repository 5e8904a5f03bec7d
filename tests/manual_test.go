package tests

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"seeway/tools/manual"
)

var repository = os.DirFS("..")

func TestTheStealthRecipesRun(t *testing.T) {
	want := "guard: who is there?\nguard: halt!\ncamera: someone is on the screen\n" +
		"place 1 is seen by 1\nplace 2 is seen by 2\nplace 3 is seen by 0\n"
	if got := run(t, compile(t, "../examples/stealth.c", "-pedantic")); got != want {
		t.Errorf("it printed %q", got)
	}
}

func TestTheSensesExampleRuns(t *testing.T) {
	// The step is 3.4 m from the ear. The wall hides the points beyond it that are within 45 degrees of ahead: 2 x (5 + ... + 16).
	const want = "He sees 0 points of the map\nHe hears a step, at a loudness of 0.72\nHe turns to look at z = 3\n" +
		"He sees 772 points of the map\nHe can shoot 4 m ahead, and 9 m aside\n"
	if got := run(t, compile(t, "../examples/senses.c", "-pedantic")); got != want {
		t.Errorf("it printed %q", got)
	}
}

func TestCodeInTheManualIsRunOrQuotedFromWhatRuns(t *testing.T) {
	type code struct{ page, language string }
	quotedFrom := map[code]string{
		{"README.md", "c"}:         "examples/guard.c",
		{"README.md", "csharp"}:    "docs/unity.md",
		{"README.md", "gdscript"}:  "docs/godot.md",
		{"docs/awareness.md", "c"}: "tests/hosts/awareness.c",
		{"docs/crowds.md", "c"}:    "examples/navigate.c",
		{"docs/senses.md", "c"}:    "examples/senses.c",
		{"docs/sight.md", "c"}:     "examples/stealth.c",
	}
	runBy := map[code]string{
		{"docs/cli.md", "json"}:       "cmd/seeway/crowd_test.go",
		{"docs/godot.md", "gdscript"}: "scripts/godot.sh",
		{"docs/packages.md", "cmake"}: "tests/packages/packages_test.go",
		{"docs/unity.md", "csharp"}:   "scripts/unity.sh",
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, page := range manual.Pages(t, repository) {
		for _, block := range page.Blocks {
			kind := code{page.Path, block.Language}
			source, wanted := quotedFrom[kind], block.Code
			switch {
			case block.Language == "" || block.Language == "sh":
				continue
			case runBy[kind] != "":
				source, wanted = runBy[kind], page.Path
			case source == "":
				t.Errorf("no test runs the %s of %s", block.Language, page.Path)
				continue
			}
			if text, err := fs.ReadFile(repository, source); !strings.Contains(words(string(text)), words(wanted)) {
				t.Errorf("for the %s of %s, %s should have this (error: %v):\n%s", block.Language, page.Path, source, err, wanted)
			}
		}
	}
}

func TestTheManualsCommandsWork(t *testing.T) {
	// A checkout that has been built.
	folder, root := t.TempDir(), filepath.Dir(filepath.Dir(filepath.Dir(library(t))))
	run(t, "mkdir", folder+"/build")
	for _, name := range []string{"include", "examples", "build/lib"} {
		run(t, "ln", "-s", filepath.Join(root, name), filepath.Join(folder, name))
	}
	usage := run(t, "../build.sh", "help")
	goTest := regexp.MustCompile(`go test \./tests .*-run (\w+)$`)
	for _, page := range manual.Pages(t, repository) {
		if page.Path == "docs/packages.md" {
			continue // tests/packages follows it.
		}
		for _, command := range page.Commands() {
			switch program, arguments, _ := strings.Cut(command, " "); {
			case path.Base(program) == "seeway": // cmd/seeway's tests parse it.
			case program == "./build.sh":
				if !strings.Contains(usage, "\n  "+arguments+"  ") {
					t.Errorf("%s: build.sh does not know %q", page.Path, arguments)
				}
			case goTest.MatchString(command):
				if run(t, os.Args[0], "-test.list", goTest.FindStringSubmatch(command)[1]) == "" {
					t.Errorf("%s: %q names no test", page.Path, command)
				}
			case program == "cc" || program == "build/guard":
				run(t, "env", "-C", folder, "bash", "-euc", command)
			default:
				t.Errorf("%s: no test runs %q", page.Path, command)
			}
		}
	}
}

func TestTheManualsLinksAndImagesResolve(t *testing.T) {
	pages, anchors := manual.Pages(t, repository), map[string]bool{}
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, page := range pages {
		for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page.Prose, -1) {
			anchor := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
			anchors[page.Path+"#"+strings.ReplaceAll(anchor, " ", "-")] = true
		}
	}
	inReadme := map[string]bool{}
	for _, page := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`).FindAllStringSubmatch(page.Prose, -1) {
			file, anchor := page.Path, link[2]
			if link[1] != "" {
				file = path.Join(path.Dir(page.Path), link[1])
			}
			if _, err := fs.Stat(repository, file); err != nil || anchor != "" && !anchors[file+anchor] {
				t.Errorf("%s links to %s%s, which is not there", page.Path, file, anchor)
			}
			inReadme[file] = inReadme[file] || page.Path == "README.md"
		}
	}
	for _, page := range pages {
		if path.Dir(page.Path) == "docs" && !inReadme[page.Path] {
			t.Errorf("README.md does not link to %s", page.Path)
		}
	}
}
