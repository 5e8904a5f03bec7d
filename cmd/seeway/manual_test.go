package main

import (
	"os"
	"path"
	"strings"
	"testing"

	"seeway/tools/manual"
)

func TestTheManualsCommandLinesParse(t *testing.T) {
	parsed := 0
	for _, page := range manual.Pages(t, os.DirFS("../..")) {
		for _, command := range page.Commands() {
			if words := strings.Fields(command); len(words) > 0 && path.Base(words[0]) == "seeway" {
				if _, err := newParser().Parse(words[1:]); err != nil {
					t.Errorf("%s: %s: %v", page.Path, command, err)
				}
				parsed++
			}
		}
	}
	if parsed == 0 {
		t.Error("the manual has no command lines")
	}
}
