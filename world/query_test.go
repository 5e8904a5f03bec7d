package world

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

func TestAQueryAsksEveryEyeAndLeavesTheBudgetAndTheTurnsAlone(t *testing.T) {
	g := newGame(t, guards(10, func(e *Eye) { e.UpdateInterval = 100 })...)
	g.frame.Eyes[9].Flags = EyeClosed
	g.frame.MaxRays, g.frame.Darkness = 1, 0.5
	g.put(playerID, inView.Mul(2))
	g.check(g.Ask(Query{ID: 5, Places: []core.Place{{ID: 1, Position: inView}, {ID: 2, Position: behind}}}))
	g.run(1)
	if _, err := g.Exposures(5); !errors.Is(err, core.ErrPending) {
		t.Errorf("before its event it gives %v", err)
	}
	g.run(1)
	if e := g.expect("seen answered")[1]; e.Source != SourceQuery || e.Subject != 5 {
		t.Errorf("the event is %v", e)
	}
	if got := must(g.Exposures(5)); len(got) != 2 || got[0].Observers != 9 || got[1].Observers != 0 || got[1].Place != 2 || got[1].Light != 0.5 {
		t.Errorf("the exposures are %+v", got)
	}
	if g.Ask(Query{ID: 5}) == nil {
		t.Error("it took the id of an open query")
	}
	g.EndQuery(5)
	if _, err := g.Exposures(5); !errors.Is(err, core.ErrArgument) {
		t.Errorf("after its end it gives %v", err)
	}
}

func TestManyQueriesAreAnsweredInOrderWhileEyesGoOnSeeing(t *testing.T) {
	g := newGame(t, guard())
	for id := range uint64(200) {
		g.check(g.Ask(Query{ID: id, Places: []core.Place{{Position: inView}}}))
	}
	g.run(1)
	g.EndQuery(0)
	g.EndQuery(199)
	g.run(8)
	log := g.take()
	for i, e := range log {
		if e.Kind != EventAnswered || e.Subject != uint64(i+1) {
			t.Fatalf("event %d is %v", i, e)
		}
	}
	if len(log) != 198 || g.state().Batches != 8 {
		t.Errorf("%d queries and %d of the eyes' batches were answered", len(log), g.state().Batches)
	}
}

func TestAQueryPastALimitIsRefusedAndEnds(t *testing.T) {
	g := newGame(t, guards(65, func(e *Eye) { e.Width, e.Height = core.MaxGridSide, core.MaxGridSide })...)
	g.check(g.Ask(Query{ID: 3, Places: make([]core.Place, core.MaxPlaces)}))
	if err := g.Ask(Query{ID: 4, Places: make([]core.Place, 1)}); !errors.Is(err, core.ErrLimit) {
		t.Errorf("one place too many gives %v", err)
	}
	g.run(2)
	g.expectRefusal(g.expect("refused refused")[1], SourceQuery, 3, "the limit is")
	g.check(g.Ask(Query{ID: 3, Places: make([]core.Place, 1)}))
}

func TestByAQuerysAnswerTheEyesHaveSeenTheSceneAsItWasAsked(t *testing.T) {
	for _, latency := range []uint32{0, 3} {
		g := newGame(t, guard())
		g.check(g.Configure(Options{Latency: latency}))
		for round := range uint64(40) {
			g.run(int(round % 3))
			g.put(playerID, [2]mgl32.Vec3{inView, behind}[round%2])
			g.check(g.Ask(Query{ID: round}))
			for g.take(); len(only(g.take(), EventAnswered)) == 0; runtime.Gosched() {
				g.check(g.Look(Frame{Eyes: g.frame.Eyes}))
			}
			if seen := len(g.state().Seen); seen != int(1-round%2) {
				t.Fatalf("with a latency of %d, %d are seen in round %d", latency, seen, round)
			}
		}
	}
}

func TestCancelledQueriesLeaveNothingBehind(t *testing.T) {
	g := newGame(t)
	for id := range uint64(3 * MaxQueries) {
		g.check(g.Ask(Query{ID: id}))
		g.EndQuery(id - 10)
	}
	if kept := len(g.queries.waiting); kept > 30 {
		t.Errorf("%d are kept for 10 that are open", kept)
	}
	g.run(2)
	g.expect(strings.TrimSpace(strings.Repeat("answered ", 10)))
}

func TestAQueryCanAskChosenEyesAllRoundOrNone(t *testing.T) {
	g := newGame(t, guards(3, func(e *Eye) { e.Width = 64 })...)
	g.frame.Darkness = 0.25
	for id, c := range []struct {
		Query
		ahead, behind uint32
	}{
		{Query{Eyes: []uint64{3, 404, 1, 3}}, 2, 0},
		{Query{Eyes: []uint64{2}, Flags: QueryAllRound}, 1, 1},
		{Query{Flags: QueryAllRound}, 3, 3},
		{Query{Flags: QueryLightOnly}, 0, 0},
	} {
		c.ID, c.Places = uint64(id), []core.Place{{Position: inView}, {Position: behind}}
		g.check(g.Ask(c.Query))
		g.run(2)
		if got := must(g.Exposures(c.ID)); got[0].Observers != c.ahead || got[1].Observers != c.behind || got[1].Light != 0.75 {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}
