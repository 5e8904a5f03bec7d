// Command growth measures that time and memory grow no faster than a job, that degenerate input costs about
// what ordinary input does, and that what nobody sees costs little. It fails if a ratio is past its limit.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"syscall"
	"time"
)

const (
	// At ten times the size. Time is allowed the logarithm of a tree or a sort and the cache misses
	// of a larger job, and memory the steps in which maps and slices grow. A square would be 100.
	mostTimeGrowth   = 20
	mostMemoryGrowth = 15
	// Over ordinary input of the same size.
	mostDegenerateCost = 5

	repeats = 3 // Of which the fastest counts.
	// Less than this is rounded up, since a job that allocates next to nothing has no ratio.
	leastBytes = 64 << 10
)

// job prepares work of a size. Only run is measured.
type job func(size int) (run func())

var growing = []struct {
	name  string
	usual int
	job   job
}{
	{"triangles, built and seen", 50_000, mesh(terrain)},
	{"triangles, deformed", 50_000, deformation},
	{"instances, set and seen", 10_000, instances(scattered)},
	{"instances, moved", 5_000, movement},
	{"observers", 200, observers},
	{"memories, updated", 20_000, memories},
	{"agents", 10_000, crowd(nil, nil)},
	{"agents, saved and loaded", 10_000, saving},
	{"walls", 10_000, walls},
	{"navmesh triangles", 20_000, navigation(terrain)},
	{"region triangles, built and crossed", 20_000, region(terrain)},
	{"agents who navigate", 5_000, travellers},
	{"regions side by side", 1_000, paving(2)},
	{"regions joined by links", 1_000, paving(3)},
	{"instances, posed", 2_000, poses},
	{"rays", 50_000, rays},
	{"points of a level map", 1_000_000, mapPoints(false)},
	{"points of a map with heights", 50_000, mapPoints(true)},
	{"scouts", 1_000, scouts(nil)},
	{"outline edges, built and seen", 20_000, tiles(2)},
	{"eyes of a world", 500, eyes},
	{"ears and noises", 6_400, hearing(nil)},
	{"cones", 40, cones},
	{"fogs, drawn, moved, saved and loaded", 25, fogs},
	{"fogs to remove", 200_000, fogsToRemove},
	{"queries", 6_000, queries},
}

var degenerate = []struct {
	name          string
	size          int
	odd, ordinary job
}{
	{"triangles on one point", 100_000, mesh(onePoint), mesh(terrain)},
	{"one triangle 10^9 away", 100_000, mesh(oneFarCorner), mesh(terrain)},
	{"instances on one point", 10_000, instances(piled), instances(scattered)},
	{"instances scaled to nothing", 10_000, instances(shrunk), instances(scattered)},
	{"instances flattened", 10_000, instances(flattened), instances(scattered)},
	{"agents on one point", 10_000, crowd(gather, nil), crowd(nil, nil)},
	{"one giant agent", 10_000, crowd(growOne, nil), crowd(nil, nil)},
	{"one agent 10^9 away", 10_000, crowd(banishOne, nil), crowd(nil, nil)},
	{"a wall 10 km long", 10_000, crowd(nil, longWall), crowd(nil, nil)},
	{"long diagonal walls, over the same in pieces", 10_000, crowd(nil, diagonals(1)), crowd(nil, diagonals(200))},
	{"navmesh on one point", 20_000, navigation(onePoint), navigation(terrain)},
	{"region on one point", 20_000, region(onePoint), region(terrain)},
	{"a map of many rows and no columns, over one of neither", 10_000, scouts(noColumns), scouts(noPoints)},
	{"outlines on one point", 100_000, tiles(0), tiles(2)},
	{"ears in a line", 64_000, hearing(lineUp), hearing(nil)},
	{"noises whose way round a wall is far, over none", 20_000, muffled(true), muffled(false)},
	{"one very keen ear", 64_000, hearing(sharpenOne), hearing(nil)},
}

var largest = map[string]struct {
	size int
	job  job
}{
	"triangles": {20_000_000, mesh(terrain)},
	"instances": {1_000_000, instances(scattered)},
	"agents":    {1_000_000, crowd(nil, nil)},
}

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "measure only the rows whose names match this `regexp`")
	large := flag.String("largest", "", "instead measure 20 million `triangles`, a million instances or a million agents")
	flag.Parse()
	if *large != "" {
		measureLargest(*large)
	} else if wanted := must(regexp.Compile(*only)); !measureRatios(wanted.MatchString) {
		os.Exit(1)
	}
}

func measureRatios(wanted func(name string) bool) (met bool) {
	met = true
	ratio := func(ratio, most float64) string {
		if ratio > most {
			met = false
			return fmt.Sprintf("%.1fx: MISSED", ratio)
		}
		return fmt.Sprintf("%.1fx", ratio)
	}
	row := func(name string, size int, base, other cost, mostTime, mostMemory float64) {
		fmt.Printf("| %s | %d | %.1f | %s | %.1f | %s |\n", name, size,
			1000*base.time.Seconds(), ratio(other.time.Seconds()/base.time.Seconds(), mostTime),
			base.bytes/1e6, ratio(other.bytes/base.bytes, mostMemory))
	}
	const rule = "| --- | --- | --- | --- | --- | --- |\n"
	fmt.Printf("| Job | Usual size | CPU ms | At ten times (limit %dx) | MB allocated | At ten times (limit %dx) |\n"+rule, mostTimeGrowth, mostMemoryGrowth)
	for _, g := range growing {
		if wanted(g.name) {
			row(g.name, g.usual, fastest(g.job, g.usual), fastest(g.job, 10*g.usual), mostTimeGrowth, mostMemoryGrowth)
		}
	}
	fmt.Printf("\n| Input | Size | Ordinary CPU ms | Degenerate (limit %dx) | Ordinary MB | Degenerate (limit %[1]dx) |\n"+rule, mostDegenerateCost)
	for _, d := range degenerate {
		if wanted(d.name) {
			row(d.name, d.size, fastest(d.ordinary, d.size), fastest(d.odd, d.size), mostDegenerateCost, mostDegenerateCost)
		}
	}
	return (!wanted("what nobody sees") || measureUnseen()) && met
}

func measureLargest(name string) {
	l, known := largest[name]
	if !known {
		log.Fatalf("-largest is %q; it must be triangles, instances or agents", name)
	}
	c := measure(l.job, l.size)
	fmt.Printf("%d %s: %.1f CPU s, and %d MB at the peak with the input\n", l.size, name, c.time.Seconds(), usage().Maxrss*1024/1e6)
}

type cost struct {
	time  time.Duration // Of the processor, in the whole process.
	bytes float64       // Allocated.
}

func fastest(j job, size int) cost {
	best := measure(j, size)
	for range repeats - 1 {
		best.time = min(best.time, measure(j, size).time)
	}
	return best
}

func measure(j job, size int) cost {
	defer closeWorld()
	run := j(size)
	runtime.GC()
	before := spent()
	run()
	after := spent()
	return cost{after.time - before.time, max(after.bytes-before.bytes, leastBytes)}
}

func spent() cost {
	// Linux adds up another thread's time only at a tick or when it stops, so a short job would be undercounted.
	time.Sleep(2 * time.Millisecond)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	u := usage()
	return cost{time.Duration(u.Utime.Nano() + u.Stime.Nano()), float64(memory.TotalAlloc)}
}

func usage() (u syscall.Rusage) {
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &u))
	return u
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
