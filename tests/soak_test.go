package tests

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

func TestMemoryThreadsAndFilesStayFlat(t *testing.T) {
	batches, contexts := "4000", "100"
	if long() {
		batches, contexts = "100000", "1000"
	}
	// With clobberfree, C code that kept a pointer into Go's heap reads rubbish after a collection.
	output := run(t, "env", "GOGC=10", "GODEBUG=gctrace=1,clobberfree=1", compile(t, "hosts/soak.c", "-pthread"), batches, contexts)

	var resident, malloced, threads, files []int
	for _, line := range regexp.MustCompile(`(?m)^\d+ \d+ \d+ \d+$`).FindAllString(output, -1) {
		var r, m, n, f int
		if _, err := fmt.Sscan(line, &r, &m, &n, &f); err != nil {
			t.Fatal(err)
		}
		resident, malloced, threads, files = append(resident, r), append(malloced, m), append(threads, n), append(files, f)
	}
	if len(resident) != 10 {
		t.Fatal(output)
	}
	for _, measure := range []struct {
		name   string
		rounds []int
		slack  int
	}{
		{"resident KiB", resident, 8192},
		{"KiB from malloc", malloced, 256},
		{"threads", threads, 8}, // Go starts one whenever all that it has are busy, and keeps it.
		{"open files", files, 0},
	} {
		t.Log(measure.name, measure.rounds)
		if slices.Min(measure.rounds[7:]) > slices.Max(measure.rounds[:3])+measure.slack {
			t.Errorf("the %s grow: %v", measure.name, measure.rounds)
		}
	}
	t.Log(pauses(t, output))
}

// pauses sums up the times for which Go's collector stopped the world, as its trace has them.
func pauses(t *testing.T, trace string) string {
	t.Helper()
	var all []float64
	for _, match := range regexp.MustCompile(`([\d.]+)\+[\d.]+\+([\d.]+) ms clock`).FindAllStringSubmatch(trace, -1) {
		for _, text := range match[1:] {
			pause, err := strconv.ParseFloat(text, 64)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, pause)
		}
	}
	if len(all) == 0 {
		t.Fatal("Go never collected garbage")
	}
	slices.Sort(all)
	return fmt.Sprintf("%d pauses: the median is %g ms, 99 in 100 are within %g ms, and the longest is %g ms",
		len(all), all[len(all)/2], all[len(all)*99/100], all[len(all)-1])
}
