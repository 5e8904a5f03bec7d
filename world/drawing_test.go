package world

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/core"
)

const coneID, fogID = 3, 4

func (g *game) coneArea() (area float64) {
	for c := range slices.Chunk(g.ReadCone(coneID), 3) {
		area += float64(c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Len()) / 2
	}
	return area
}

func TestAConeHasTheAreaThatItsEyeSeesAndSaysWhenItChanges(t *testing.T) {
	g := newGame(t, guard())
	g.frame.Cones = []Cone{{ID: coneID, Eye: guardID, Range: 10}}
	expect := func(what, events string, area float64) {
		t.Helper()
		g.run(5)
		if g.expect(events); math.Abs(g.coneArea()-area) > area/50 {
			t.Errorf("%s: the area is %g, want %g", what, g.coneArea(), area)
		}
	}
	expect("a quarter turn", "redrawn", 25*math.Pi)
	expect("with no change", "", 25*math.Pi)
	g.frame.Eyes[0].MaxRange = 8
	expect("as far as the eye sees", "redrawn", 16*math.Pi)
	g.walls(10, core.OutlineOpen, mgl32.Vec2{-9, -4}, mgl32.Vec2{9, -4})
	expect("up to a wall", "redrawn", 16)
	g.frame.Cones[0].Depth = 0.9 // Its lower edge then meets the plane 0.9 m out.
	expect("on the ground", "redrawn", 16-0.81*math.Pi/4)
	g.frame.Eyes[0].Flags = EyeClosed
	expect("closed", "redrawn", 0)
	g.frame.Eyes[0].Flags, g.frame.Cones[0].Range = 0, -1
	expect("with a bad range", "refused", 0)
	g.frame.Cones[0].Range = 3
	expect("put right", "redrawn", (9-2*0.81)*math.Pi/4)
	g.frame.Cones = nil
	expect("left out", "", 0)
}

// strip has five points along z, through the guard.
func strip() Fog {
	return Fog{ID: fogID, Map: core.Map{Origin: mgl32.Vec3{0, 0.9, -9}, ColumnStep: mgl32.Vec3{0, 0, 4}, RowStep: mgl32.Vec3{4, 0, 0}, Columns: 5, Rows: 1}}
}

// expectFog has V for a point in view, E for one that is only explored, and - for the rest.
func (g *game) expectFog(id uint64, want string) {
	g.Helper()
	var got []byte
	for _, cell := range must(g.ReadFog(id)) {
		got = append(got, "-EV"[cell.Seen/255+cell.Explored/255])
	}
	if string(got) != want {
		g.Errorf("the fog is %s, want %s", got, want)
	}
}

func TestFogKeepsWhatWasSeenWhereItWasInTheWorld(t *testing.T) {
	g := newGame(t, guard())
	g.frame.MaxRays, g.frame.Eyes[0].UpdateInterval, g.frame.Eyes[0].MaxRange = 1, 99, 8
	g.check(g.SetFog(strip()))
	g.run(20)
	g.expect("redrawn redrawn")
	g.expectFog(fogID, "-VV--")
	g.frame.Eyes[0].Forward = behind
	g.run(8)
	g.expect("redrawn")
	g.expectFog(fogID, "-EEVV")

	g.RemoveEyes([]uint64{guardID})
	finer := strip()
	g.frame.Eyes, finer.Origin[2], finer.ColumnStep[2], finer.Columns = nil, -8, 2, 11
	g.check(g.SetFog(finer))
	g.run(8)
	g.expectFog(fogID, "-EEEEEEEE--")
	g.RemoveFogs([]uint64{9, fogID})
	if _, err := g.ReadFog(fogID); !errors.Is(err, core.ErrArgument) {
		t.Errorf("got %v", err)
	}
}

func TestAFogThatIsRefusedChangesNothing(t *testing.T) {
	g, vast := newGame(t), strip()
	g.check(g.SetFog(strip()))
	vast.ID, vast.Columns, vast.Rows = 5, 4096, 4096
	if err := g.SetFog(vast); !errors.Is(err, core.ErrLimit) || len(g.drawing.fogs) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestExploredFogAndAgentsAreLoadedUnderTheirNewIDs(t *testing.T) {
	g := newGame(t, guard())
	g.check(g.SetFog(strip()))
	g.run(3)
	g.walk(tick, []avoid.Agent{person(1, 0, 1), person(2, 10, 1), person(3, 20, 1)})
	from := Saved{Bytes: g.Save(nil), FogIDs: [][2]uint64{{fogID, 8}}, AgentIDs: [][2]uint64{{1, 9}, {3, 5}}, Flags: LoadListedOnly}

	for _, setFirst := range []bool{true, false} {
		other, renamed := newGame(t), strip()
		if renamed.ID = 8; setFirst {
			other.check(other.SetFog(renamed))
		}
		if other.check(other.Load(from)); !setFirst {
			other.check(other.Load(Saved{Bytes: other.Save(nil)}))
			other.check(other.SetFog(renamed))
		}
		other.expect("redrawn")
		other.expectFog(8, "EEE--")
		_, kept := other.options.Crowd.PathOf(5)
		_, dropped := other.options.Crowd.PathOf(2)
		if rows := other.steering.walkers.rows; len(rows) != 2 || rows[1].ID != 5 || rows[1].Position.X() != 20 || kept != nil || dropped == nil {
			t.Errorf("it has %+v, and %v and %v", rows, kept, dropped)
		}
	}
	before := g.Save(nil)
	from.AgentIDs = [][2]uint64{{1, 9}, {3, 9}}
	if err := g.Load(from); !errors.Is(err, core.ErrArgument) || !bytes.Equal(before, g.Save(nil)) {
		t.Errorf("with one id for two agents: %v", err)
	}
}

func TestAQueryOfRaysHasHitsAndNoExposures(t *testing.T) {
	g := newGame(t)
	g.pane(0)
	g.check(g.Ask(Query{ID: 1, Rays: []core.Ray{{To: inView}, {To: behind}}}))
	if _, err := g.Hits(1); !errors.Is(err, core.ErrPending) {
		t.Errorf("got %v", err)
	}
	g.run(2)
	g.expect("answered")
	if hits := must(g.Hits(1)); len(hits) != 2 || hits[0].Instance != wallID || hits[0].Distance != 3 || hits[1].Blocked {
		t.Errorf("got %+v", hits)
	}
	_, wrongCall := g.Exposures(1)
	if both := g.Ask(Query{ID: 2, Rays: make([]core.Ray, 1), Places: make([]core.Place, 1)}); !errors.Is(wrongCall, core.ErrArgument) || !errors.Is(both, core.ErrArgument) {
		t.Errorf("got %v and %v", wrongCall, both)
	}
}

func TestAPausedEyeLosesWhatItSawAfterAWhile(t *testing.T) {
	g := noticing(t)
	g.frame.Eyes[0].Flags = EyePaused
	g.run(120)
	g.expect("")
	g.run(60)
	g.expect("lost escaped")
}
