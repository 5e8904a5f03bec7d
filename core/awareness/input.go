package awareness

// An update's rows are checked, and put in the order of the memories. Ties are broken by content, so
// that the order of the rows changes nothing.

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/fault"
)

type servedRow struct {
	id   uint64
	row  int
	late float64 // By how many seconds it has, on average, missed what it now sees.
	hold float64 // For how many seconds what it now sees holds, unless it is served again.
}

// input is an update's rows, sorted. Its slices are used again by the next update.
type input struct {
	served      []servedRow
	impressions []impression // One for each pair.
	stimuli     []Stimulus   // For each pair, the strongest last.
}

func (u *Update) checkCounts() error {
	return cmp.Or(
		fault.CheckSize("update.dt", u.Dt),
		fault.CheckCount("the count of served", len(u.Served), core.MaxObservers),
		fault.CheckCount("the count of sightings", len(u.Sightings), core.MaxSightings+core.MaxDepthPairs),
		fault.CheckCount("the count of stimuli", len(u.Stimuli), MaxMemories))
}

func (in *input) read(u *Update, o *Options) error {
	if err := in.readServed(u.Served); err != nil {
		return err
	}
	return cmp.Or(in.readSightings(u, o), in.readStimuli(u.Stimuli))
}

func (in *input) readServed(observers []core.Observer) error {
	in.served = in.served[:0]
	for i := range observers {
		if err := checkObserver(&observers[i]); err != nil {
			return fault.InRow("served", i, err)
		}
		in.served = append(in.served, servedRow{id: observers[i].ID, row: i})
	}
	slices.SortFunc(in.served, func(a, b servedRow) int { return cmp.Or(cmp.Compare(a.id, b.id), a.row-b.row) })
	for i := 1; i < len(in.served); i++ {
		if a, b := in.served[i-1], in.served[i]; a.id == b.id {
			return fault.Argument("served[%d].id is %d, as is that of served[%d]; each observer needs an id of its own", b.row, b.id, a.row)
		}
	}
	return nil
}

func (in *input) readSightings(u *Update, o *Options) error {
	in.impressions = in.impressions[:0]
	var judge eye
	var judging uint64
	ready := false
	for i := range u.Sightings {
		s := &u.Sightings[i]
		if err := checkSighting(s); err != nil {
			return fault.InRow("sightings", i, err)
		}
		if s.VisibleFraction == 0 {
			continue
		}
		if !ready || judging != s.Observer {
			at, found := slices.BinarySearchFunc(in.served, s.Observer, func(r servedRow, id uint64) int { return cmp.Compare(r.id, id) })
			if !found {
				continue
			}
			judge, judging, ready = newEye(&u.Served[in.served[at].row], o.Axes), s.Observer, true
		}
		in.impressions = append(in.impressions, judge.judge(s, o))
	}
	slices.SortFunc(in.impressions, compareImpressions)
	in.impressions = slices.CompactFunc(in.impressions, func(a, b impression) bool { return a.pair == b.pair })
	return nil
}

// compareImpressions puts the one that shows the most first among those of a pair.
func compareImpressions(a, b impression) int {
	if a.pair != b.pair {
		return a.compare(b.pair)
	}
	order := cmp.Or(cmp.Compare(b.share, a.share), cmp.Compare(b.rate, a.rate), slices.Compare(a.center[:], b.center[:]))
	if order == 0 && a.placed != b.placed {
		if order = 1; a.placed {
			order = -1
		}
	}
	return order
}

func (in *input) readStimuli(stimuli []Stimulus) error {
	for i := range stimuli {
		if err := stimuli[i].Check(); err != nil {
			return fault.InRow("stimuli", i, err)
		}
	}
	in.stimuli = append(in.stimuli[:0], stimuli...)
	slices.SortFunc(in.stimuli, func(a, b Stimulus) int {
		return cmp.Or(a.pair().compare(b.pair()), cmp.Compare(a.Level, b.Level), slices.Compare(a.Position[:], b.Position[:]))
	})
	return nil
}

func checkObserver(o *core.Observer) error {
	if o.Forward == (mgl32.Vec3{}) {
		return fault.Argument("forward is zero; it must say which way the eye looks")
	}
	if plain(o.FovX, o.FovY, o.MinRange, o.MaxRange, o.Alertness) &&
		fault.Finite(o.Position[:]...) && fault.Finite(o.Forward[:]...) && fault.Finite(o.Up[:]...) {
		return nil
	}
	return cmp.Or(
		fault.CheckVector("position", o.Position), fault.CheckVector("forward", o.Forward), fault.CheckVector("up", o.Up),
		fault.CheckSize("fov_x", o.FovX), fault.CheckSize("fov_y", o.FovY), fault.CheckSize("alertness", o.Alertness),
		fault.CheckSize("min_range", o.MinRange), fault.CheckSize("max_range", o.MaxRange))
}

func checkSighting(s *core.Sighting) error {
	if plain(s.ViewFraction, s.VisibleFraction, s.Distance, s.Light, s.Size) && fault.Finite(s.Point[:]...) && fault.Finite(s.Center[:]...) {
		return nil
	}
	return cmp.Or(
		fault.CheckSize("view_fraction", s.ViewFraction), fault.CheckSize("visible_fraction", s.VisibleFraction),
		fault.CheckVector("point", s.Point), fault.CheckSize("distance", s.Distance), fault.CheckSize("light", s.Light),
		fault.CheckVector("center", s.Center), fault.CheckSize("size", s.Size))
}

// plain is the quick form of fault.CheckSize.
func plain(sizes ...float32) bool {
	for _, size := range sizes {
		if size < 0 {
			return false
		}
	}
	return fault.Finite(sizes...)
}
