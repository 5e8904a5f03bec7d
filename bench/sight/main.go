// Command sight prints the cost of the classic two-render method beside that of Seeway's rays.
// With -scenes it writes the benchmark's scenes to standard output instead, for the race in embree/,
// and with -games those for the race in stealth/.
package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/bench/internal/classic"
	"seeway/core"
	"seeway/tools/model"
	"seeway/tools/scenes"
)

const (
	writtenBatches = 64
	maxSumError    = 0.005
)

func main() {
	write := flag.Bool("scenes", false, "write the scenes to standard output")
	games := flag.Bool("games", false, "write the stealth games to standard output")
	dungeon := flag.String("dungeon", "", "the path of Recast's dungeon.obj; without it, that scene is left out")
	plot := flag.String("plot", "", "draw the race's table of cost against size, from standard input, into this PNG `file`")
	flag.Parse()
	var err error
	switch {
	case *plot != "":
		err = plotCosts(*plot)
	case *games:
		err = writeGames(*dungeon)
	default:
		err = run(*write, *dungeon)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(write bool, dungeon string) error {
	var all []*scenes.Scene
	if dungeon != "" {
		level, err := model.Load(dungeon)
		if err != nil {
			return err
		}
		all = append(all, scenes.Dungeon(scenes.Mesh{Positions: level.Positions, Indices: level.Indices}))
	}
	all = append(all, scenes.Town(), scenes.Crowded())

	var errs []error
	if write {
		out := bufio.NewWriter(os.Stdout)
		for _, scene := range all {
			errs = append(errs, writeScene(out, scene))
		}
		return errors.Join(append(errs, out.Flush())...)
	}
	fmt.Println("The classic method and Seeway's WGSL rays on the same adapter, in CPU ms for a batch (on lavapipe, a few minutes)")
	fmt.Printf("%-9s %9s %9s %7s   %s\n", "scene", "classic", "rays", "ratio", "agreement")
	for _, scene := range all {
		errs = append(errs, compare(scene))
	}
	return errors.Join(errs...)
}

// writeScene writes what embree/scene.h reads.
func writeScene(out io.Writer, s *scenes.Scene) error {
	var transforms []mgl32.Mat3x4
	for i := range writtenBatches * scenes.Targets {
		transforms = append(transforms, s.Transform(i%scenes.Targets, i/scenes.Targets))
	}
	var eyes [][2]mgl32.Vec3
	for _, o := range s.Observers {
		eyes = append(eyes, [2]mgl32.Vec3{o.Position, o.Forward})
	}
	return writeArrays(out, []byte(s.Name), s.Level.Positions, s.Level.Indices, s.Target.Positions, s.Target.Indices, transforms, eyes)
}

// writeGames writes what stealth/game.h reads.
func writeGames(dungeon string) error {
	games := []*scenes.Stealth{scenes.StealthInTown()}
	if dungeon != "" {
		level, err := model.Load(dungeon)
		if err != nil {
			return err
		}
		games = slices.Insert(games, 0, scenes.StealthIn("dungeon", scenes.Mesh{Positions: level.Positions, Indices: level.Indices}))
	}
	const people = scenes.Intruders + scenes.Guards
	var errs []error
	for _, g := range games {
		var transforms []mgl32.Mat3x4
		for i := range scenes.Frames * people {
			transforms = append(transforms, g.Transform(i%people, i/people))
		}
		var lamps []mgl32.Vec3
		for _, light := range g.Lights {
			lamps = append(lamps, light.Position)
		}
		p := &g.Person
		errs = append(errs, writeArrays(os.Stdout, []byte(g.Name), g.Level.Positions, g.Level.Indices, p.Positions, p.Indices, p.Joints, p.Weights, g.Joints, transforms, lamps))
	}
	return errors.Join(errs...)
}

// writeArrays writes each after its size in bytes.
func writeArrays(out io.Writer, arrays ...any) error {
	var errs []error
	for _, array := range arrays {
		errs = append(errs, binary.Write(out, binary.NativeEndian, uint32(binary.Size(array))), binary.Write(out, binary.NativeEndian, array))
	}
	return errors.Join(errs...)
}

func compare(scene *scenes.Scene) error {
	world, err := core.NewContext(core.Options{Backend: core.BackendGPU, Threads: 1})
	if err != nil {
		return err
	}
	defer world.Close()
	if err := scene.Load(world); err != nil {
		return err
	}
	if _, err := scene.Look(world); err != nil { // Uploads the scene.
		return err
	}
	rays, raysCost, err := timed(func() ([]core.Sighting, error) { return scene.Look(world) })
	if err != nil {
		return err
	}

	counter, err := classic.New(scene)
	if err != nil {
		return err
	}
	rendered, classicCost, err := timed(counter.Look)
	if err := errors.Join(err, counter.Close()); err != nil {
		return err
	}

	a := classic.Compare(rays, rendered)
	fmt.Printf("%-9s %9.0f %9.1f %6.0fx   %d of %d pairs within 2 pixels or 1%%; sums within %.3f%%\n",
		scene.Name, classicCost, raysCost, classicCost/raysCost, a.Close, a.Pairs, 100*a.SumError)
	if a.SumError > maxSumError {
		return fmt.Errorf("missed: in %s the summed counts differ by more than %g%%", scene.Name, 100*maxSumError)
	}
	return nil
}

// timed returns the processor time of the whole process, in milliseconds.
func timed(look func() ([]core.Sighting, error)) ([]core.Sighting, float64, error) {
	var before, after syscall.Rusage
	errBefore := syscall.Getrusage(syscall.RUSAGE_SELF, &before)
	sightings, err := look()
	errAfter := syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	spent := time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
	return sightings, 1000 * spent.Seconds(), errors.Join(errBefore, err, errAfter)
}
