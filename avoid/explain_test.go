package avoid_test

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"testing"

	"seeway/avoid"
)

func (g *game) explain(id uint64) avoid.Choice {
	g.Helper()
	choice, err := g.crowd.Explain(id)
	if err != nil {
		g.Fatal(err)
	}
	return choice
}

func TestAChoiceAgreesWithItsMotionAndAskingChangesNothing(t *testing.T) {
	agents, walls := bazaar()
	for sampler, lastRound := range map[avoid.Sampler]uint32{avoid.SamplerAdaptive: 4, avoid.SamplerGrid: 0} {
		options := avoid.Options{Sampler: sampler}
		g, unasked := newGameWith(t, options, agents[:150]...), newGameWith(t, options, agents[:150]...)
		g.setWalls(walls...)
		unasked.setWalls(walls...)
		var rounds uint32
		for _, dt := range []float32{0.2, 0.05, 0, 0.2} {
			g.dt, unasked.dt = dt, dt
			g.step()
			if unasked.step(); !slices.Equal(g.motions, unasked.motions) {
				t.Fatal("asking changed a later step")
			}
			for _, m := range g.motions {
				choice := g.explain(m.ID)
				winner := choice.Intent
				if len(choice.Candidates) > 0 {
					winner = slices.MinFunc(choice.Candidates, func(a, b avoid.Candidate) int { return cmp.Compare(a.Cost, b.Cost) }).Velocity
					rounds = max(rounds, choice.Candidates[len(choice.Candidates)-1].Round)
				}
				if len(choice.Candidates) != int(m.Samples) || choice.Velocity != m.Velocity || choice.Winner != winner {
					t.Fatalf("the motion %+v is explained by %+v", m, choice)
				}
			}
		}
		if rounds != lastRound {
			t.Errorf("the last round of sampler %d is %d", sampler, rounds)
		}
	}
}

func TestAChoiceIsOfTheLastStepWhateverHasChangedSince(t *testing.T) {
	g := newGame(t, walker(1, 0, 0, 1.5, 0))
	g.setWalls(wall(1, 1, -9, 1, 9))
	g.play(0.3)
	want := g.explain(1)
	if len(want.Candidates) < 2 || want.Winner.X() >= want.Intent.X() {
		t.Fatalf("before a wall, the choice is %+v", want)
	}
	g.crowd.RemoveWalls([]uint64{1})
	twins := []avoid.Agent{person(5, 0, 0), person(5, 0, 0)}
	if g.crowd.Step(1, twins, make([]avoid.Motion, 2)) == nil || !reflect.DeepEqual(g.explain(1), want) {
		t.Error("removing the wall, or a step that failed, changed the choice")
	}
}

func TestThereIsNoChoiceForAStrangerOrAfterALoad(t *testing.T) {
	g := meeting(t)
	g.step()
	_, stranger := g.crowd.Explain(3)
	g.load(g.crowd.Save(nil))
	if _, loaded := g.crowd.Explain(1); !errors.Is(stranger, avoid.ErrArgument) || !errors.Is(loaded, avoid.ErrArgument) {
		t.Errorf("the errors are %v and %v", stranger, loaded)
	}
}
