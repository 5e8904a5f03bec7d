package world

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/awareness"
)

func TestARemovedEyeLosesAndForgetsAtOnceAndComesBackKnowingNothing(t *testing.T) {
	g := noticing(t)
	g.RemoveEyes([]uint64{guardID, 404, guardID})
	g.expect("lost forgotten")
	g.frame.Eyes[0].Forward = mgl32.Vec3{0, 0, 1} // The open batch still has it looking at the player.
	g.run(5)
	g.expect("")
	if s := g.state(); len(s.Memories)+len(s.Sightings) != 0 {
		t.Errorf("it still has %+v", s)
	}
}

func TestABodyThatIsSwitchedOffIsLostAtOnceAndFades(t *testing.T) {
	g := noticing(t)
	g.frame.Eyes[0].LoseDelay, g.frame.Eyes[0].UpdateInterval = 100, 100
	g.check(g.scene.RemoveInstances([]uint64{playerID}))
	g.LoseBodies([]uint64{playerID})
	g.expect("lost")
	g.run(11 * 64)
	g.expect("escaped forgotten")
}

func TestNoEventNamesABodyAfterItIsFreed(t *testing.T) {
	g := noticing(t)
	g.check(g.scene.RemoveInstances([]uint64{playerID}))
	g.ForgetBodies([]uint64{playerID})
	g.expect("lost forgotten")
	g.run(11 * 64)
	g.expect("")
	g.put(playerID, inView)
	g.run(2)
	g.expect("seen")
}

func TestAnEyeLosesTheBodyThatItBecomesPartOf(t *testing.T) {
	g := noticing(t)
	g.frame.Eyes[0].Body, g.frame.Eyes[0].UpdateInterval = playerID, 100
	g.run(1)
	g.expect("lost")
	g.run(40)
	g.expect("escaped")
}

// chaos plays a seeded game in which eyes and bodies come, change and go at any moment.
func chaos(g *game, random *rand.Rand, frames int, each func()) {
	const eyes, bodies = 12, 5
	spot := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32()*12 - 6, 0, random.Float32()*12 - 8} }
	for range frames {
		eye, body := guard(), uint64(100+random.IntN(bodies))
		eye.ID = uint64(random.IntN(eyes))
		eye.Position, eye.FovX, eye.LoseDelay, eye.UpdateInterval = spot().Add(eye.Position), 3, random.Float32()/4, random.Float32()/8
		g.frame = Frame{Dt: random.Float32() / 8, MaxRays: 1500}
		switch random.IntN(16) {
		case 0:
			g.RemoveEyes([]uint64{eye.ID})
		case 1:
			g.LoseBodies([]uint64{body})
		case 2:
			g.check(g.scene.RemoveInstances([]uint64{body}))
			g.ForgetBodies([]uint64{body})
		case 3:
			eye.Flags = EyeFlags(random.IntN(32)) // Half of these are refused.
			g.frame.Eyes = []Eye{eye}
		case 4:
			g.frame.Stimuli = []awareness.Stimulus{{Observer: eye.ID, Body: body, Level: 2*random.Float32() - 1}}
		case 5, 6, 7:
			eye.Body = body * uint64(random.IntN(2))
			g.frame.Eyes = []Eye{eye}
		default:
			g.put(body, spot())
		}
		g.run(1)
		each()
	}
}

func TestEventsTakeTurnsAndAgreeWithTheStateWhateverComesAndGoes(t *testing.T) {
	type pair struct{ eye, body uint64 }
	for latency := range uint32(4) {
		g, seen, known, counts := newGame(t), map[pair]bool{}, map[pair]bool{}, map[EventKind]int{}
		g.check(g.Configure(Options{Latency: latency}))
		chaos(g, rand.New(rand.NewPCG(1, uint64(latency))), 3000, func() {
			for _, e := range g.take() {
				who := pair{e.Subject, e.Body}
				counts[e.Kind]++
				switch e.Kind {
				case EventSeen, EventLost:
					if seen[who] == (e.Kind == EventSeen) {
						t.Fatalf("out of turn: %v", e)
					}
					seen[who] = e.Kind == EventSeen
				case EventGlimpsed:
					known[who] = true
				case EventNoticed, EventEscaped, EventForgotten:
					if !known[who] {
						t.Fatalf("with no glimpse: %v", e)
					}
					known[who] = e.Kind != EventForgotten
				}
			}
			s, open := g.state(), 0
			for _, row := range s.Seen {
				if open--; !seen[pair{row.Observer, row.Body}] {
					t.Fatalf("seen with no event: %+v", row)
				}
			}
			for _, m := range s.Memories {
				if m.State != awareness.StateUnaware {
					open--
				}
			}
			for _, told := range []map[pair]bool{seen, known} {
				for _, yes := range told {
					if yes {
						open++
					}
				}
			}
			if open != 0 {
				t.Fatalf("in frame %d, the events leave %d more open than the state has", g.frames, open)
			}
			g.check(g.Waiter()(t.Context()))
		})
		if len(counts) != 7 {
			t.Errorf("the game gave only %v", counts)
		}
	}
}
