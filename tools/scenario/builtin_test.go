package scenario

import (
	"reflect"
	"testing"
)

func builtin(t *testing.T, name string, variant int, seed uint64) *Scenario {
	t.Helper()
	s, err := Builtin(name, variant, seed)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestBuiltinsStartWithTheirAgentsApart(t *testing.T) {
	counts := map[string]int{"head-on": 2, "circle-5": 5, "circle-50": 50, "circle-250": 250, "crossing": 50,
		"corridor": 40, "doorway": 40, "standing": 104, "one-goal": 60, "plaza": 150,
		"march": 100, "turn": 100, "queue": 48, "duel": 2, "passage": 40, "tank": 316, "column": 30, "about-face": 64}
	if len(Names()) != len(counts) {
		t.Fatalf("the scenarios are %v", Names())
	}
	for name, count := range counts {
		for variant := range Variants {
			s := builtin(t, name, variant, 7)
			var states []State
			for _, agent := range s.Agents {
				states = append(states, moving(agent.Position, at(0, 0), at(0, 0)))
			}
			if f := judged(1, s.Walls, states...); len(s.Agents) != count || f.Overlap > 0 || f.Wall > 0 {
				t.Errorf("%s/%d has %d agents, overlap %g and wall %g", name, variant, len(s.Agents), f.Overlap, f.Wall)
			}
		}
	}
}

func TestASeedDecidesAVariant(t *testing.T) {
	if !reflect.DeepEqual(builtin(t, "plaza", 1, 5), builtin(t, "plaza", 1, 5)) {
		t.Error("one seed gave two layouts")
	}
	if reflect.DeepEqual(builtin(t, "crossing", 1, 5), builtin(t, "crossing", 1, 6)) {
		t.Error("two seeds gave one layout")
	}
	if s := builtin(t, "head-on", 0, 5); s.Agents[0].Position != at(-5, 0) || !near(s.TimeLimit, 50) {
		t.Errorf("the symmetric head-on is %+v", s)
	}
}
