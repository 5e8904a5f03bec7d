package tests

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheStealthRecipesRun(t *testing.T) {
	want := "guard: who is there?\nguard: halt!\ncamera: someone is on the screen\n" +
		"place 1 is seen by 1\nplace 2 is seen by 2\nplace 3 is seen by 0\n"
	if got := run(t, compile(t, "../examples/stealth.c", "-pedantic")); got != want {
		t.Errorf("it printed %q", got)
	}
}

// Other tests run the examples, and the other pages' code.
func TestCodeInTheManualIsQuotedFromWhatRuns(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	read := func(path string) string {
		text, err := os.ReadFile("../" + path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for _, c := range []struct{ page, language, source string }{
		{"docs/sight.md", "c", "examples/stealth.c"},
	} {
		blocks := regexp.MustCompile("(?s)```"+c.language+"\n(.*?)```").FindAllStringSubmatch(read(c.page), -1)
		for _, block := range blocks {
			if !strings.Contains(words(read(c.source)), words(block[1])) {
				t.Errorf("%s has code that %s lacks:\n%s", c.page, c.source, block[1])
			}
		}
		if len(blocks) == 0 {
			t.Errorf("%s has no %s", c.page, c.language)
		}
	}
}
