package avoid_test

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/internal/vector"
)

func isLong() bool { return os.Getenv("SEEWAY_LONG") == "1" }

func skipUnlessLong(t *testing.T) {
	if !isLong() {
		t.Skip("a long test; set SEEWAY_LONG=1")
	}
}

// bazaar is a crowd that uses every field, with piles, exact ties and walls.
func bazaar() (agents []avoid.Agent, walls []avoid.Wall) {
	random := rand.New(rand.NewPCG(4, 4))
	// Sixty-fourths are exact, so the input is the same on every processor.
	number := func(low, high int) float32 { return float32(low+random.IntN(high-low+1)) / 64 }
	point := func(reach int) mgl32.Vec3 { return mgl32.Vec3{number(-reach, reach), number(-reach, reach)} }
	for id := range uint64(700) {
		a := avoid.Agent{
			ID: id * 0x9e3779b97f4a7c15, Position: point(900), PreferredVelocity: point(128),
			Radius: number(8, 32), Height: 1.75, MaxSpeed: number(32, 256), GoalDistance: number(0, 640),
		}
		switch id % 16 {
		case 0:
			a.Flags, a.Velocity = avoid.AgentDriven, point(200)
		case 1, 2:
			a.PreferredVelocity, a.GoalDistance = mgl32.Vec3{}, 0
		case 3:
			a.Position = mgl32.Vec3{1, 1}
		case 4:
			a.Position[2], a.Height = 3, number(0, 1)
		case 5:
			a.Layers, a.IgnoredLayers = 1<<random.IntN(64), random.Uint64()
		case 6:
			a.Priority, a.MaxAcceleration = number(-64, 64), number(64, 1024)
		case 7:
			a.MaxSamples = random.Uint32N(40)
		case 8:
			a.MaxSpeed = number(-1, 1)
		case 9:
			a.Flags, a.Goal, a.GoalRadius, a.PreferredSpeed = avoid.AgentSeeks, mgl32.Vec3{2, 2}, number(0, 64), number(0, 128)
		case 10:
			a.Flags, a.Goal, a.TimeGap = avoid.AgentHasGoal, a.Position.Add(a.PreferredVelocity), number(0, 64)
		}
		agents = append(agents, a)
	}
	for id := range uint64(60) {
		from := point(900)
		walls = append(walls, avoid.Wall{ID: id, From: from, To: from.Add(point(128)), Height: number(0, 2), Flags: avoid.WallFlags(id % 4)})
		if id%5 == 0 {
			walls[id].To, walls[id].Velocity = from.Add(point(900)), point(32)
		}
	}
	return agents, walls
}

// bazaarHash sums a hash of every motion, so the order of the rows does not enter into it.
func bazaarHash(t *testing.T, options avoid.Options, steps int, shuffled bool) (sum uint64) {
	agents, walls := bazaar()
	g, random := newGameWith(t, options, agents...), rand.New(rand.NewPCG(5, 5))
	if shuffled {
		random.Shuffle(len(walls), func(i, j int) { walls[i], walls[j] = walls[j], walls[i] })
		g.setWalls(wall(999, 0, 0, 9, 9))
	}
	g.setWalls(walls...)
	g.crowd.RemoveWalls([]uint64{999})
	for step := range steps {
		if shuffled {
			random.Shuffle(len(g.agents), func(i, j int) { g.agents[i], g.agents[j] = g.agents[j], g.agents[i] })
		}
		g.dt = []float32{0.05, 0.2, 0.01}[step%3]
		g.step()
		sum *= 31
		for _, m := range g.motions {
			hash := fnv.New64a()
			if err := binary.Write(hash, binary.LittleEndian, m); err != nil {
				t.Fatal(err)
			}
			sum += hash.Sum64()
		}
	}
	return sum
}

// A change of behaviour changes these hashes on purpose. Nothing else may.
func TestTheBitsAreTheSameForEveryPathThreadCountAndRowOrder(t *testing.T) {
	for _, c := range []struct {
		sampler avoid.Sampler
		steps   int
		want    uint64
	}{{avoid.SamplerAdaptive, 60, 0x218eb4d4f078ae2d}, {avoid.SamplerGrid, 4, 0xcf592eb8bfd7670}} {
		for _, path := range vector.Available() {
			t.Setenv("SEEWAY_VECTOR", string(path))
			for _, run := range []struct {
				threads  int
				shuffled bool
			}{{1, false}, {0, false}, {0, true}} {
				options := avoid.Options{Sampler: c.sampler, Threads: run.threads}
				if got := bazaarHash(t, options, c.steps, run.shuffled); got != c.want {
					t.Errorf("sampler %d on %s with %+v: the hash is %#x, want %#x", c.sampler, path, run, got, c.want)
				}
			}
		}
	}
}

func TestTheCompilerFusesNoMultiplyAndAdd(t *testing.T) {
	skipUnlessLong(t)
	fused := regexp.MustCompile(`(?m)^.*\tV?FN?M(ADD|SUB).*$`)
	for _, target := range [][]string{{"GOARCH=arm64"}, {"GOARCH=amd64", "GOAMD64=v3"}} {
		build := exec.Command("go", "build", "-gcflags=seeway/avoid/...=-S", "seeway/avoid/...")
		build.Env = append(os.Environ(), target...)
		listing, err := build.CombinedOutput()
		if err != nil || !regexp.MustCompile(`steer\.\(\*batch\)\.choose STEXT`).Match(listing) {
			t.Fatalf("%v gave no listing: %v\n%.2000s", target, err, listing)
		}
		for _, line := range fused.FindAll(listing, -1) {
			if !bytes.Contains(line, []byte("vector/fused_arm64.go")) {
				t.Errorf("%v: %s", target, line)
			}
		}
	}
}
