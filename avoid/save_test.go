package avoid_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/internal/saved"
)

func (g *game) load(bytes []byte) {
	g.Helper()
	if err := g.crowd.Load(bytes); err != nil {
		g.Fatal(err)
	}
}

// busyBazaar has played for long enough that agents stall, back off and settle.
func busyBazaar(t testing.TB) *game {
	agents, walls := bazaar()
	g := newGame(t, agents...)
	g.dt = 0.2
	g.setWalls(walls...)
	g.play(6)
	return g
}

// replay plays on from some agents, and returns every motion.
func (g *game) replay(from []avoid.Agent) (all []avoid.Motion) {
	g.agents, g.dt = slices.Clone(from), 0.2
	g.play(3, func() { all = append(all, g.motions...) })
	return all
}

func TestAReplayFromASnapshotMatchesBitForBit(t *testing.T) {
	g := busyBazaar(t)
	_, walls := bazaar()
	whole, agentsOnly, start := g.crowd.Save(nil), g.crowd.SaveAgents(nil), slices.Clone(g.agents)
	want := g.replay(start)

	forgetful, walled, other := newGame(t), newGame(t), newGameWith(t, avoid.Options{Sampler: avoid.SamplerGrid})
	forgetful.setWalls(walls...)
	if slices.Equal(forgetful.replay(start), want) {
		t.Fatal("the replay does not depend on the snapshot, so this test shows nothing")
	}
	walled.setWalls(walls...)
	other.setWalls(wall(3, -9, 0, 9, 0), wall(999, 0, -9, 0, 9))
	other.play(0.1)
	g.crowd.RemoveWalls([]uint64{1, 2})
	for name, c := range map[string]struct {
		game  *game
		bytes []byte
	}{
		"the same crowd": {g, whole}, "a new crowd": {newGame(t), whole},
		"one with other options and walls": {other, whole}, "one that keeps its walls": {walled, agentsOnly},
	} {
		c.game.load(c.bytes)
		if !bytes.Equal(c.game.crowd.Save(nil), whole) || !slices.Equal(c.game.replay(start), want) {
			t.Errorf("%s saves or plays differently", name)
		}
	}
}

func TestEqualCrowdsGiveEqualBytes(t *testing.T) {
	agents, walls := bazaar()
	g, reversed := newGame(t, agents...), newGameWith(t, avoid.Options{Threads: 1, UnitsPerMeter: 1}, agents...)
	g.setWalls(walls...)
	slices.Reverse(walls)
	slices.Reverse(reversed.agents)
	reversed.setWalls(append(walls, wall(999, 0, 0, 1, 1))...)
	reversed.crowd.RemoveWalls([]uint64{999})
	g.play(0.5)
	reversed.play(0.5)
	if !bytes.Equal(g.crowd.Save(nil), reversed.crowd.Save([]byte("to be written over"))) {
		t.Error("the bytes differ")
	}
}

// deadEnd is the game of testdata/version1.crowd: agent 7 has pressed against a wall for 3 s.
func deadEnd(t testing.TB) *game {
	g := newGame(t, walker(7, 0, 0, 1.5, 0), person(2, 0, 5))
	g.setWalls(wall(1, 0.3, -9, 0.3, 9), avoid.Wall{ID: 5, Layers: 6, From: mgl32.Vec3{9, 8, 7}, Height: 2, Flags: avoid.WallStopsCenter})
	g.play(3)
	return g
}

func TestASnapshotOfVersion1Loads(t *testing.T) {
	fixture, err := os.ReadFile("testdata/version1.crowd")
	if err != nil {
		t.Fatal(err)
	}
	g := newGame(t, walker(7, 0, 0, 1.5, 0))
	g.load(fixture)
	if g.step(); g.motions[0].Flags != avoid.MotionBlocked {
		t.Errorf("the agent has forgotten that it was blocked: %+v", g.motions[0])
	}
	if x := g.farthest(1); x > 0.01 {
		t.Errorf("the agent came to x = %g, through the saved wall", x)
	}
}

func TestAnyCutOrChangedByteIsRefusedAndChangesNothing(t *testing.T) {
	source, g := deadEnd(t), meeting(t)
	g.play(1.5)
	before := g.crowd.Save(nil)
	for _, good := range [][]byte{source.crowd.Save(nil), source.crowd.SaveAgents(nil)} {
		for i := range good {
			changed := slices.Clone(good)
			changed[i] ^= 1 << (i % 8)
			for _, bad := range [][]byte{good[:i], changed} {
				if err := g.crowd.Load(bad); !errors.Is(err, avoid.ErrFormat) {
					t.Fatalf("spoiled at byte %d, it gives %v", i, err)
				}
			}
		}
	}
	if !bytes.Equal(g.crowd.Save(nil), before) {
		t.Error("the crowd was changed")
	}
}

func TestWallsDoNotLoadIntoOtherAxesOrUnitsButAgentsDo(t *testing.T) {
	source := deadEnd(t).crowd
	for _, options := range []avoid.Options{{Axes: avoid.YUpLeftHanded}, {Axes: avoid.ZUpRightHanded, UnitsPerMeter: 100}} {
		crowd, err := avoid.NewCrowd(options)
		if err != nil {
			t.Fatal(err)
		}
		if err := crowd.Load(source.Save(nil)); !errors.Is(err, avoid.ErrArgument) || !strings.Contains(err.Error(), "axes 2 with 1 units") {
			t.Errorf("into %+v, the walls give %v", options, err)
		}
		if err := crowd.Load(source.SaveAgents(nil)); err != nil {
			t.Errorf("into %+v, the agents give %v", options, err)
		}
	}
}

// The fuzzer writes the body, and gets a true checksum for it.
func FuzzLoad(f *testing.F) {
	format, source := saved.Format{Name: "crowd", Magic: "SWCR", Version: 2}, deadEnd(f).crowd
	rooms := twoRooms(f)
	rooms.setLinks(avoid.Link{ID: 1, From: west, To: east, Cost: 0.5})
	rooms.play(1)
	for _, whole := range [][]byte{source.Save(nil), source.SaveAgents(nil), rooms.crowd.Save(nil)} {
		body, _, err := format.Open(whole)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		g := newGame(t, walker(7, 0, 0, 1.5, 0), person(2, 0.5, 0), traveller(1, mgl32.Vec3{5, 2}, east))
		g.agents[2].MaxSpeed = 1.5
		before := g.crowd.Save(nil)
		if err := g.crowd.Load(saved.Seal(append(format.Begin(nil), body...))); err != nil {
			if !errors.Is(err, avoid.ErrFormat) && !errors.Is(err, avoid.ErrArgument) || !bytes.Equal(g.crowd.Save(nil), before) {
				t.Fatalf("%v, or the crowd was changed", err)
			}
		}
		g.play(0.2, func() {
			if speed := g.fastest(); !(speed < 1.5001) {
				t.Fatalf("one moves at %g", speed)
			}
		})
		g.load(g.crowd.Save(nil))
	})
}
