package world

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/core"
	"seeway/internal/saved"
)

// busy is a game with some of everything that is saved.
func busy(t *testing.T) *game {
	g, agents := noticing(t), []avoid.Agent{person(1, 0, 1), person(2, 10, 1)}
	g.check(g.Configure(Options{Latency: 1, CrowdRate: 16}))
	g.frame.Eyes = append(g.frame.Eyes, Eye{ID: 2}, Eye{ID: 3, Body: 8, Forward: inView, Position: g.frame.Eyes[0].Position, UpdateInterval: 0.5})
	g.run(3)
	g.walk(tick, agents)
	g.take()
	return g
}

func TestALoadedWorldSeesAndKnowsWhatWasSavedAndGivesNoEventsForIt(t *testing.T) {
	g, other := busy(t), newGame(t, guards(5, func(*Eye) {})...)
	other.put(playerID, inView)
	other.check(other.Look(other.frame))
	other.check(other.Look(other.frame))
	other.check(other.Load(Saved{Bytes: g.Save(nil)}))
	if a, b := g.state(), other.state(); !slices.Equal(a.Seen, b.Seen) || !slices.Equal(a.Memories, b.Memories) || a.Time != b.Time || len(a.Seen) != 2 {
		t.Errorf("it has %+v, want %+v", b, a)
	}
	if !bytes.Equal(other.Save(nil), g.Save(nil)) {
		t.Error("it saves other bytes")
	}
	other.frame.Eyes = nil
	other.run(2)
	other.expect("")
}

func TestWorldsThatLoadTheSameBytesGoOnAlike(t *testing.T) {
	var bytes []byte
	var logs [2][]entry
	for i := range logs {
		g := newGame(t)
		g.check(g.Configure(Options{Latency: 2}))
		chaos(g, rand.New(rand.NewPCG(3, uint64(i))), 301+i, func() {})
		if i == 0 {
			bytes = g.Save(nil)
		}
		g.check(g.scene.RemoveInstances([]uint64{100, 101, 102, 103, 104}))
		g.check(g.Load(Saved{Bytes: bytes}))
		g.frames, g.log = 0, nil
		chaos(g, rand.New(rand.NewPCG(4, 0)), 500, func() {})
		logs[i] = g.take()
	}
	if !slices.Equal(logs[0], logs[1]) || len(logs[0]) < 100 {
		t.Errorf("they give %d and %d events, which differ", len(logs[0]), len(logs[1]))
	}
}

func TestALoadGivesEyesAndBodiesTheirNewIDs(t *testing.T) {
	g := busy(t)
	from := Saved{Bytes: g.Save(nil), EyeIDs: [][2]uint64{{1, 3}, {3, 1}}, BodyIDs: [][2]uint64{{playerID, 1}, {8, 9}}}
	g.check(g.Load(from))
	s := g.state()
	if m := s.Memories; len(m) != 2 || m[1].Observer != 3 || m[1].Body != 1 || m[1].Level != 1 || s.Seen[1].Observer != 3 || s.Seen[1].Body != 1 || g.eyes.byID[1].Body != 9 {
		t.Errorf("it has %+v", s)
	}
	from.EyeIDs = [][2]uint64{{1, 2}}
	if err := g.Load(from); !errors.Is(err, core.ErrArgument) || !reflect.DeepEqual(g.state(), s) {
		t.Errorf("two eyes with one id give %v, and %+v", err, g.state())
	}
}

func TestALoadCanLeaveOutWhatIsNotListed(t *testing.T) {
	g := busy(t)
	from := Saved{Bytes: g.Save(nil), EyeIDs: [][2]uint64{{1, 3}}, Flags: LoadListedOnly}
	g.check(g.Load(from))
	if s := g.state(); len(g.eyes.list) != 1 || len(s.Seen)+len(s.Memories) != 0 {
		t.Errorf("with no bodies it has %d eyes and %+v", len(g.eyes.list), s)
	}
	from.BodyIDs = [][2]uint64{{playerID, 9}}
	g.check(g.Load(from))
	if s := g.state(); len(s.Seen) != 1 || s.Seen[0].Body != 9 || len(s.Memories) != 1 || s.Memories[0].Observer != 3 || s.Memories[0].Level != 1 {
		t.Errorf("it has %+v", s)
	}
}

func TestAWorldOfVersion1Loads(t *testing.T) {
	g := newGame(t)
	g.check(g.Load(Saved{Bytes: must(os.ReadFile("testdata/version-1.world"))}))
	s := g.state()
	if s.Time != 67*tick || len(s.Seen) != 2 || s.Seen[1].Observer != 3 || s.Seen[1].VisibleFraction != 1 || s.Memories[0].Level != 1 ||
		g.eyes.byID[3].UpdateInterval != 0.5 || !g.eyes.byID[2].refused || g.steering.walkers.rows[1].Position.X() != 10 || g.steering.planned != 4*tick {
		t.Errorf("it has %+v", s)
	}
	g.check(g.SetFog(Fog{ID: 4, Map: core.Map{Origin: mgl32.Vec3{0, 1, -2}, ColumnStep: mgl32.Vec3{1, 0, 0}, RowStep: mgl32.Vec3{0, 0, 4}, Columns: 2, Rows: 2}}))
	g.expectFog(4, "EE--")
}

func FuzzLoad(f *testing.F) {
	good := must(os.ReadFile("testdata/version-1.world"))
	body := good[saved.Overhead-4 : len(good)-4]
	for at := range body {
		spoilt := slices.Clone(body)
		spoilt[at] ^= 0xff
		f.Add(spoilt)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		g := newGame(t, guard())
		g.run(1)
		before := g.Save(nil)
		if err := g.Load(Saved{Bytes: saved.Seal(append(format.Begin(nil), body...))}); err != nil {
			if !bytes.Equal(g.Save(nil), before) {
				t.Errorf("a load that failed changed the world: %v", err)
			}
			return
		}
		g.run(3)
		g.walk(tick, []avoid.Agent{person(1, 0, 1)})
		g.check(g.Load(Saved{Bytes: g.Save(nil)}))
	})
}
