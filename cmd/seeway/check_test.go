package main

import (
	"regexp"
	"strings"
	"testing"

	"seeway/core"
)

func TestCheckTimesBothBackendsAndFindsThemAgreed(t *testing.T) {
	f := newFolder(t)
	output := f.succeed("check", "--eyes", "10")
	if rows := regexp.MustCompile(`(?m)^10 +(adaptive|exact)( +[\d.]+){3} +[1-9]\d* +0$`).FindAllString(output, -1); len(rows) != 2 || !strings.Contains(output, "agrees") {
		t.Fatalf("got\n%s", output)
	}
}

func TestCheckStillTimesTheCPUWithoutADriver(t *testing.T) {
	t.Setenv("VK_ICD_FILENAMES", "none.json")
	t.Setenv("VK_DRIVER_FILES", "none.json")
	output, complaint, status := folder{t, t.TempDir()}.run("check", "--eyes", "10")
	if status != statusFailed || !strings.Contains(complaint, "no GPU can be used") || !regexp.MustCompile(`(?m)^10 +exact +[\d.]+ +- `).MatchString(output) {
		t.Fatalf("got status %d, %q and\n%s", status, complaint, output)
	}
}

func TestSightingsDifferByTheirFractionTheirLightOrTheirAbsence(t *testing.T) {
	ours := []core.Sighting{{Body: 1, VisibleFraction: 0.5}, {Body: 2, VisibleFraction: 0.5}, {Body: 3, VisibleFraction: 1}, {Body: 4, VisibleFraction: 0.3}}
	theirs := []core.Sighting{{Body: 1, VisibleFraction: 0.51}, {Body: 2, VisibleFraction: 0.7}, {Body: 3, VisibleFraction: 1, Light: 0.2}, {Body: 5, VisibleFraction: 0.01}}
	if got := countDifferences(ours, theirs); got != 3 {
		t.Fatalf("got %d", got)
	}
}
