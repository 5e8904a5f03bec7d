// Package manual reads the project's Markdown pages, for the tests that hold them to the product.
package manual

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
)

// Page is a Markdown file, split into its fenced code and the rest.
type Page struct {
	Path   string // From the root of the repository.
	Prose  string
	Blocks []Block
}

// Block is fenced code. A message or a diagram has no language.
type Block struct {
	Language, Code string
}

var fence = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")

// Pages returns every page of a repository.
func Pages(t *testing.T, repository fs.FS) (pages []Page) {
	t.Helper()
	for _, pattern := range []string{"*.md", "docs/*.md", "bindings/*/*.md", "bindings/*/package/*.md"} {
		paths, err := fs.Glob(repository, pattern)
		if len(paths) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			text, err := fs.ReadFile(repository, path)
			if err != nil {
				t.Fatal(err)
			}
			page := Page{Path: path, Prose: fence.ReplaceAllString(string(text), "")}
			for _, match := range fence.FindAllStringSubmatch(string(text), -1) {
				page.Blocks = append(page.Blocks, Block{match[1], match[2]})
			}
			pages = append(pages, page)
		}
	}
	return pages
}

// Commands returns the commands of the page's shell blocks, each on one line and without its comment.
func (p Page) Commands() (commands []string) {
	for _, block := range p.Blocks {
		if block.Language != "sh" {
			continue
		}
		for line := range strings.Lines(strings.ReplaceAll(block.Code, "\\\n", "")) {
			command, _, _ := strings.Cut(line, " #")
			commands = append(commands, strings.TrimSpace(command))
		}
	}
	return commands
}
