package awareness

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// randomUpdate has a few observers and bodies, so that rows often meet in one pair.
func randomUpdate(random *rand.Rand) Update {
	u := Update{Dt: random.Float32() * random.Float32()}
	spot := func() mgl32.Vec3 { return mgl32.Vec3{float32(random.IntN(3)), 0, -1 - float32(random.IntN(3))} }
	for _, id := range random.Perm(5)[:random.IntN(6)] {
		u.Served = append(u.Served, core.Observer{ID: uint64(id), Forward: spot()})
	}
	for range random.IntN(12) {
		s := person(spot(), float32(random.IntN(3))/2)
		if random.IntN(4) == 0 {
			s = depthPair(s.VisibleFraction, 0.1)
		}
		s.Observer, s.Body = random.Uint64N(5), random.Uint64N(3)
		u.Sightings = append(u.Sightings, s)
	}
	for range random.IntN(5) {
		u.Stimuli = append(u.Stimuli, Stimulus{random.Uint64N(5), random.Uint64N(3), spot(), float32(random.IntN(6)-3) * 0.3})
	}
	return u
}

func shuffle[T any](random *rand.Rand, rows []T) {
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
}

func TestRowOrderFailedCallsAndSavedGamesChangeNothing(t *testing.T) {
	for seed := range rounds(20, 500) {
		random := rand.New(rand.NewPCG(seed, 2))
		options := Options{ForgetTime: 1.5}
		plain, troubled := newWatch(options), newWatch(options)
		for range 200 {
			u, before := randomUpdate(random), len(plain.events)
			plain.do(u)
			shuffle(random, u.Served)
			shuffle(random, u.Sightings)
			shuffle(random, u.Stimuli)
			if count := len(plain.events) - before; count > 0 {
				if events, err := troubled.Update(u, count-1); !errors.Is(err, ErrCapacity) || len(events) != count {
					t.Fatalf("seed %d: %v, with %d events of %d", seed, err, len(events), count)
				}
			}
			troubled.do(u)
			saved := troubled.Save(nil)
			troubled.Awareness = must(New(Options{}))
			if err := troubled.Load(saved); err != nil || !bytes.Equal(saved, plain.Save(nil)) {
				t.Fatalf("seed %d: the two have come apart (%v)", seed, err)
			}
			if !slices.IsSortedFunc(plain.events[before:], func(a, b Memory) int {
				return cmp.Or(cmp.Compare(a.Observer, b.Observer), cmp.Compare(a.Body, b.Body))
			}) {
				t.Fatalf("seed %d: out of order: %+v", seed, plain.events[before:])
			}
		}
		if !slices.Equal(plain.events, troubled.events) {
			t.Fatalf("seed %d: the events differ", seed)
		}
		checkEventsTellTheStates(t, plain)
	}
}

// checkEventsTellTheStates holds if a game that follows the events alone knows every state.
func checkEventsTellTheStates(t *testing.T, w *watch) {
	t.Helper()
	follows := map[State][]State{
		StateUnaware: {StateGlimpsed}, StateGlimpsed: {StateNoticed, StateLost, StateForgotten},
		StateNoticed: {StateLost, StateForgotten}, StateLost: {StateGlimpsed, StateForgotten},
	}
	states := map[pair]State{}
	for _, event := range w.events {
		of := pair{event.Observer, event.Body}
		if !slices.Contains(follows[states[of]], event.State) {
			t.Fatalf("%+v follows %v", event, states[of])
		}
		if states[of] = event.State; event.State == StateForgotten {
			delete(states, of)
		}
	}
	for _, m := range w.AppendMemories(nil) {
		if of := (pair{m.Observer, m.Body}); m.State == states[of] {
			delete(states, of)
		} else {
			t.Fatalf("%+v, and its events end in %v", m, states[of])
		}
	}
	if len(states) > 0 {
		t.Fatalf("gone without an event: %v", states)
	}
}

func TestExtremeRowsLeaveEveryNumberFinite(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	size := func() float32 {
		return []float32{0, math.SmallestNonzeroFloat32, 1e-20, 0.5, 1, math.Pi, 1e20, math.MaxFloat32}[random.IntN(8)]
	}
	vector := func() mgl32.Vec3 { return mgl32.Vec3{size(), -size(), size() * float32(random.IntN(3)-1)} }
	for range rounds(2000, 100000) {
		w := newWatch(Options{NoticeTime: size(), ForgetTime: size(), GraceTime: size(), NearDistance: size(), MinVisibleFraction: min(size(), 1)})
		for range 5 {
			eye := core.Observer{Position: vector(), Forward: vector(), Up: vector(), FovX: size(), FovY: size(), Alertness: size()}
			if eye.Forward == (mgl32.Vec3{}) {
				continue
			}
			w.do(Update{Dt: size(), Served: []core.Observer{eye}, Sightings: []core.Sighting{{
				ViewFraction: size(), VisibleFraction: size(), Point: vector(), Distance: size(), Light: size(), Center: vector(), Size: size(),
			}}})
			if err := w.Load(w.Save(nil)); err != nil {
				t.Fatalf("%v: %+v", err, w.records)
			}
		}
	}
}

func TestWrongInputIsNamedAndChangesNothing(t *testing.T) {
	nan := float32(math.NaN())
	for want, options := range map[string]Options{
		"notice_time": {NoticeTime: -1}, "forget_time": {ForgetTime: nan}, "grace_time": {GraceTime: -1},
		"glimpse_level": {GlimpseLevel: 1}, "min_visible_fraction": {MinVisibleFraction: 2}, "near_distance": {NearDistance: nan},
		"dark_rate": {DarkRate: 1.5}, "edge_rate": {EdgeRate: nan}, "axes": {Axes: 9},
	} {
		if _, err := New(options); !errors.Is(err, ErrArgument) || !strings.Contains(err.Error(), "options."+want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
	w := newWatch(Options{})
	w.serve(0.2, person(ahead(4), 1))
	before := w.Save(nil)
	for want, spoil := range map[string]func(*Update){
		"update.dt":                     func(u *Update) { u.Dt = nan },
		"served[0].forward":             func(u *Update) { u.Served[0].Forward[2] = 0 },
		"served[0].position":            func(u *Update) { u.Served[0].Position[1] = nan },
		"served[0].fov_y":               func(u *Update) { u.Served[0].FovY = -1 },
		"served[1].id":                  func(u *Update) { u.Served = append(u.Served, guard) },
		"sightings[0].visible_fraction": func(u *Update) { u.Sightings[0].VisibleFraction = -1 },
		"sightings[0].center":           func(u *Update) { u.Sightings[0].Center[0] = nan },
		"stimuli[0].position":           func(u *Update) { u.Stimuli[0].Position[0] = nan },
		"the count of served":           func(u *Update) { u.Served = make([]core.Observer, core.MaxObservers+1) },
	} {
		u := Update{1, []core.Observer{guard}, []core.Sighting{person(ahead(4), 1)}, []Stimulus{{Level: 1}}}
		spoil(&u)
		if _, err := w.Update(u, math.MaxInt); err == nil || !strings.HasPrefix(err.Error(), want) || !bytes.Equal(before, w.Save(nil)) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

func TestRemovingAnObserverDropsOnlyItsMemories(t *testing.T) {
	w := newWatch(Options{})
	w.do(Update{Stimuli: []Stimulus{{1, 1, ahead(1), 1}, {2, 1, ahead(1), 1}, {3, 1, ahead(1), 1}, {3, 2, ahead(1), 1}}})
	w.Remove([]uint64{3, 99, 1})
	if left := w.AppendMemories(nil); len(left) != 1 || left[0].Observer != 2 || !slices.Equal(w.line.urgent, []uint64{2}) {
		t.Errorf("got %+v, with %v urgent", left, w.line.urgent)
	}
}

// army is a frame in which so many observers each see four bodies.
func army(observers int) Update {
	u := Update{Dt: frame}
	for i := range observers {
		eye := guard
		eye.ID = uint64(i)
		u.Served = append(u.Served, eye)
		for body := range 4 {
			s := person(mgl32.Vec3{float32(body), 1, -9}, 0.5)
			s.Observer, s.Body = eye.ID, uint64(body+1)
			u.Sightings = append(u.Sightings, s)
		}
	}
	return u
}

func TestAWarmUpdateAllocatesNothing(t *testing.T) {
	a, u := must(New(Options{})), army(100)
	u.Stimuli = []Stimulus{{Level: 0.1}}
	update := func() { must(a.Update(u, math.MaxInt)) }
	for range 300 {
		update()
	}
	if allocations := testing.AllocsPerRun(20, update); allocations != 0 {
		t.Errorf("it allocates %g times", allocations)
	}
}

func BenchmarkUpdateOf4000Observers(b *testing.B) {
	all := army(4000)
	for name, u := range map[string]Update{"all served": all, "a tenth served": army(400)} {
		b.Run(name, func(b *testing.B) {
			a := must(New(Options{}))
			must(a.Update(all, math.MaxInt))
			for b.Loop() {
				must(a.Update(u, math.MaxInt))
			}
		})
	}
}
