package world

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/core"
)

const earID = 4

// walls stands a closed or open outline on the ground, 3 m tall.
func (g *game) walls(id uint64, flags uint32, points ...mgl32.Vec2) {
	mesh := must(g.scene.NewOutlines(points, []core.Outline{{PointCount: uint32(len(points)), Flags: flags}}))
	g.check(g.scene.SetInstances([]core.Instance{{ID: id, Mesh: mesh, Transform: mgl32.Mat3x4{1, 0, 0, 0, 3 / 1.8, 0, 0, 0, 1, 0, 1.5, 0}}}))
}

func listening(t *testing.T) *game {
	g := newGame(t, guard())
	g.frame.Ears = []Ear{{ID: earID, Eye: guardID, Position: mgl32.Vec3{0, 1.6, 0}}}
	return g
}

// loudness is that of a noise for the first ear, or 0.
func (g *game) loudness(noise Noise) float32 {
	g.frame.Noises = []Noise{noise}
	g.run(4)
	return append(only(g.take(), EventHeard), entry{})[0].Amount
}

func (g *game) expectLoudness(what string, noise Noise, want float64) {
	g.Helper()
	if got := g.loudness(noise); math.Abs(float64(got)-want) > 0.02 {
		g.Errorf("%s: the loudness is %g, want %g", what, got, want)
	}
}

func TestEachEarHearsExactlyTheNoisesInItsRange(t *testing.T) {
	g, random := newGame(t), rand.New(rand.NewPCG(1, 2))
	somewhere := func() mgl32.Vec3 {
		return mgl32.Vec3{40 * random.Float32(), 3 * random.Float32(), 40 * random.Float32()}
	}
	want := map[[2]uint64]float32{}
	for id := range uint64(60) {
		g.frame.Ears = append(g.frame.Ears, Ear{ID: id, Body: id, Position: somewhere(), Sensitivity: float32(id%4) / 2})
	}
	for source := range uint64(50) {
		noise := Noise{Source: source, Body: source, Position: somewhere(), Range: 15 * random.Float32()}
		g.frame.Noises = append(g.frame.Noises, noise)
		for _, ear := range g.frame.Ears {
			if loudness := 1 - ear.Position.Sub(noise.Position).Len()/noise.Range/[]float32{1, 0.5, 1, 1.5}[ear.ID%4]; loudness > 0 && (ear.ID != source || source == 0) {
				want[[2]uint64{ear.ID, source}] = loudness
			}
		}
	}
	g.run(4)
	heard := g.take()
	for _, e := range heard {
		if loudness, found := want[[2]uint64{e.Subject, e.Body}]; !found || e.Kind != EventHeard || e.frame != 2 || mgl32.Abs(e.Amount-loudness) > 1e-5 {
			t.Errorf("got %v at %g, want %g", e, e.Amount, loudness)
		}
	}
	if len(heard) != len(want) || len(want) < 200 {
		t.Errorf("%d are heard, want %d", len(heard), len(want))
	}
}

func TestWallsMuffleANoiseAndPeopleAndTablesDoNot(t *testing.T) {
	g, noise := listening(t), Noise{Position: mgl32.Vec3{0, 1.6, 4}, Range: 40}
	g.put(playerID, mgl32.Vec3{0, 0, 2})
	g.expectLoudness("behind a person", noise, 0.9)
	g.walls(10, core.OutlineOpen, mgl32.Vec2{-9, 1}, mgl32.Vec2{9, 1})
	g.expectLoudness("behind a wall", noise, 1-4/16.0)
	g.expectLoudness("behind a wall that takes all", Noise{Position: noise.Position, Range: 40, Muffling: 1}, 0)
	g.expectLoudness("sunk into the wall", Noise{Position: mgl32.Vec3{0, 1.6, 1.02}, Range: 10}, 0.9)
	g.walls(11, core.OutlineOpen, mgl32.Vec2{-9, 3}, mgl32.Vec2{9, 3})
	g.expectLoudness("behind two", noise, 1-4/6.4)
	g.frame.Ears[0].IgnoredLayers = 1
	g.expectLoudness("with the walls ignored", noise, 0.9)

	g = listening(t)
	g.pane(0.9)
	g.expectLoudness("behind glass", Noise{Position: mgl32.Vec3{0, 1.6, -4}, Range: 40}, 1-4/16.0)
	low := must(g.scene.NewOutlines([]mgl32.Vec2{{-9, 3.5}, {9, 3.5}}, []core.Outline{{PointCount: 2}}))
	g.check(g.scene.SetInstances([]core.Instance{{ID: 10, Mesh: low, Transform: mgl32.Mat3x4{1, 0, 0, 0, 0.8, 0, 0, 0, 1, 0, 0, 0}}}))
	g.expectLoudness("a step behind a low table", Noise{Position: mgl32.Vec3{0, 0, 4}, Range: 40}, 1-math.Hypot(4, 1.6)/40)
}

func TestThePropThatANoiseComesFromDoesNotMuffleIt(t *testing.T) {
	g, noise := listening(t), Noise{Position: mgl32.Vec3{0, 1.6, 5}, Range: 40}
	diamond := func(z, half float32) {
		g.walls(10, 0, mgl32.Vec2{-half, z}, mgl32.Vec2{0.01, z - half}, mgl32.Vec2{half, z}, mgl32.Vec2{0.01, z + half})
	}
	diamond(5, 2)
	g.expectLoudness("in a hut", noise, 1-5/16.0)
	diamond(4, 0.7)
	g.expectLoudness("behind a pillar", noise, 1-5/6.4)
	for _, half := range []float32{0.15, 0.7} {
		diamond(5, half)
		g.expectLoudness("in a crate", noise, 1-5/40.0)
	}
	g.walls(11, core.OutlineOpen, mgl32.Vec2{-9, 1}, mgl32.Vec2{9, 1})
	g.expectLoudness("in a crate behind a wall", noise, 1-5/16.0)
}

func TestANoiseGoesThroughAnOpenDoorByTheLengthOfTheWay(t *testing.T) {
	// A wall 2 m thick parts two rooms, but for a door from x = 4 to 6. The floor reaches right to the walls.
	g, noise := listening(t), Noise{Position: mgl32.Vec3{0, 0, 8}, Range: 30}
	g.walls(10, 0, mgl32.Vec2{-9, 3}, mgl32.Vec2{4, 3}, mgl32.Vec2{4, 5}, mgl32.Vec2{-9, 5})
	g.expectLoudness("with no regions", noise, 0)
	for id, r := range [][4]float32{{-9, -3, 6, 3}, {4, 3, 6, 5}, {-9, 5, 6, 11}} {
		g.check(g.options.Crowd.SetRegion(avoid.Region{
			ID: uint64(id), Positions: []mgl32.Vec3{{r[0], 0, r[1]}, {r[2], 0, r[1]}, {r[2], 0, r[3]}, {r[0], 0, r[3]}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
		}))
	}
	g.expectLoudness("with the door open", noise, 1-(5+2+5)/30.0)
	g.expectLoudness("with a way that is too long", Noise{Position: noise.Position, Range: 11}, 0)
	g.frame.Noises = slices.Repeat([]Noise{noise}, 3*searchesInLook)
	if g.run(8); len(only(g.take(), EventHeard)) != 3*searchesInLook {
		t.Error("some of many noises are not heard")
	}
	g.walls(11, core.OutlineOpen, mgl32.Vec2{4, 4}, mgl32.Vec2{6, 4})
	g.expectLoudness("with the door shut", noise, 0)
}

func TestANoiseFeedsTheAwarenessOfAnEyeThatLooksForItsBody(t *testing.T) {
	g, noise := listening(t), Noise{Source: 5, Body: playerID, Layers: 2, Position: mgl32.Vec3{0, 1.6, 4}, Range: 20}
	g.frame.Eyes[0].TargetLayers = 1
	for _, unfed := range []Noise{noise, {Position: noise.Position, Range: 20}} {
		g.frame.Noises = []Noise{unfed}
		g.run(2)
		g.expect("heard")
	}
	g.frame.Eyes[0].TargetLayers, g.frame.Noises = 3, []Noise{noise}
	g.run(2)
	if log := g.expect("heard glimpsed"); log[0].Body != 5 || log[1].Body != playerID || log[1].Position != noise.Position || mgl32.Abs(g.state().Memories[0].Level-0.4) > 1e-5 {
		t.Errorf("got %+v", log)
	}
	noise.Source = playerID
	g.frame.Noises = []Noise{noise}
	g.run(1)
	g.ForgetBodies([]uint64{playerID})
	g.run(2)
	if log := g.expect("forgotten heard"); log[1].Body != 0 || len(g.state().Memories) != 0 {
		t.Errorf("got %+v", log)
	}
}

func TestBadEarsAndNoisesAreNamedAndTheRestAreHeard(t *testing.T) {
	g := listening(t)
	g.frame.Ears = append(g.frame.Ears, Ear{ID: 9, Sensitivity: -1})
	g.frame.Noises = []Noise{{Range: 9, Muffling: 2}, {Range: 9}}
	g.run(2)
	log := g.expect("refused refused heard")
	if log[0].Source != SourceEar || log[0].Subject != 9 || log[1].Source != SourceNoise || !strings.Contains(log[1].Reason, "muffling") {
		t.Errorf("got %v", log)
	}
	g.frame.Ears, g.frame.Noises = make([]Ear, MaxHearings/MaxNoises+1), slices.Repeat([]Noise{{Range: 1}}, MaxNoises)
	g.run(1)
	if log := g.expect("refused"); !strings.Contains(log[0].Reason, "noises[4032]") {
		t.Errorf("got %v", log)
	}
}
