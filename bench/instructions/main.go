// Command instructions counts what the NEON path and the scalar path execute for the same work, and fails if
// NEON's share is past its limit. It is built for arm64, and runs under qemu with the plugin of the folder plugin.
package main

import (
	"encoding/binary"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"syscall"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/core"
	"seeway/internal/vector"
	"seeway/tools/scenes"
)

const (
	mostShare = 0.4
	rounds    = 5 // Of which the median counts.
	agents    = 2500
)

// job prepares its work on the path that SEEWAY_VECTOR names. Only the rounds that it returns are counted.
type job func() (round func())

func main() {
	log.SetFlags(0)
	runtime.GOMAXPROCS(1) // So that no idle thread spins.
	fmt.Printf("| Millions of arm64 instructions | Scalar | NEON | Ratio | Limit |\n| --- | --- | --- | --- | --- |\n")
	missed := false
	for _, row := range []struct {
		name string
		job  job
	}{{fmt.Sprintf("A step of %d agents", agents), crossingFlows}, {"An adaptive batch", stealth(scenes.StealthInTown())}} {
		scalar, neon := measure(row.job, vector.Scalar), measure(row.job, vector.NEON)
		verdict := ""
		if !(neon <= mostShare*scalar) {
			verdict, missed = ": MISSED", true
		}
		fmt.Printf("| %s | %.1f | %.1f | %.2f%s | %g |\n", row.name, scalar/1e6, neon/1e6, neon/scalar, verdict, mostShare)
	}
	if missed {
		os.Exit(1)
	}
}

func measure(j job, path vector.Path) float64 {
	check(os.Setenv("SEEWAY_VECTOR", string(path)))
	round := j()
	runtime.GC()
	var counts []uint64
	for range rounds {
		before := executed()
		round()
		counts = append(counts, executed()-before)
	}
	slices.Sort(counts)
	return float64(counts[rounds/2])
}

// executed asks the plugin how many instructions there have been.
func executed() (count uint64) {
	const asking = 0x5ee3a7
	answers, toPlugin, err := os.Pipe()
	check(err)
	_, _, _ = syscall.RawSyscall(syscall.SYS_GETPPID, asking, toPlugin.Fd(), 0)
	check(toPlugin.Close())
	if err := binary.Read(answers, binary.NativeEndian, &count); err != nil {
		log.Fatalf("qemu's plugin gave no count (%v); ./build.sh bench runs this program with it", err)
	}
	check(answers.Close())
	return count
}

// crossingFlows has half an agent to the square metre, in two flows at right angles, at 20 Hz.
func crossingFlows() func() {
	const speed, settlingSteps = 1.5, 10
	crowd, random := must(avoid.NewCrowd(avoid.Options{Threads: 1})), rand.New(rand.NewPCG(1, 1))
	walkers, motions := make([]avoid.Agent, agents), make([]avoid.Motion, agents)
	coordinate := func(cell int) float32 { return float32(cell)*math.Sqrt2 + 0.7*random.Float32() }
	for i, cell := range random.Perm(agents) {
		side, way := int(math.Sqrt(agents)), []mgl32.Vec3{{speed, 0, 0}, {0, 0, speed}}[random.IntN(2)]
		walkers[i] = avoid.Agent{
			ID: uint64(i), Position: mgl32.Vec3{coordinate(cell % side), 0, coordinate(cell / side)},
			Velocity: way, PreferredVelocity: way, Radius: 0.3, MaxSpeed: speed,
		}
	}
	step := func() {
		check(crowd.Step(0.05, walkers, motions))
		for i := range walkers {
			walkers[i].Position, walkers[i].Velocity = motions[i].Position, motions[i].Velocity
		}
	}
	for range settlingSteps {
		step()
	}
	return step
}

// stealth moves and poses everyone, and waits for what the guards see.
func stealth(game *scenes.Stealth) job {
	return func() func() {
		const settlingFrames = 3 // The first prepares the meshes.
		world := must(core.NewContext(core.Options{Backend: core.BackendCPU, Threads: 1}))
		check(game.Load(world))
		var frames []*scenes.Frame
		for i := range settlingFrames + rounds {
			frames = append(frames, game.Frame(i, scenes.Guards, true))
		}
		play := func() {
			if len(must(frames[0].Play(world)).Sightings) == 0 {
				log.Fatal("the guards saw nobody")
			}
			frames = frames[1:]
		}
		for range settlingFrames {
			play()
		}
		return play
	}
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
