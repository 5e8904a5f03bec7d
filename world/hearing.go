package world

// Noises are heard in rounds, one at a time. A round first tests the straight way from each noise to each ear in its
// range. Where walls are in that way, it then searches the regions for a way round them, and tests that too.

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/core"
	"seeway/core/awareness"
	"seeway/internal/axes"
)

// These are in metres.
const (
	// A noise counts as made this far above its place too, so that a table does not muffle a footstep.
	// A way round walls runs as high above the regions.
	noiseRise = 0.8
	// A surface that is nearer to a noise does not muffle it, since a foot or a stone sinks in a little.
	noiseSink = 0.05
	// What is thicker, from its first face to its last, counts as several walls.
	thickestWall = 1
	// An instance that is no wider on the ground does not muffle a noise inside it. A box of 1 m fits, however it is turned.
	widestProp = 1.5
	// A way keeps this far outside each corner, which may be that of a wall.
	cornerRoom = 0.1
)

// A search costs the game's own thread, so a look makes at most this many, and a round this many for its loudest noises.
const searchesInLook, searchesInRound = 16, 256

// The rays that test a straight way.
const (
	toNoise = iota
	fromNoise
	toRisen
	rising
	straightRays
)

// sound is a noise on its way to an ear.
type sound struct {
	Noise    // With the ear's own range.
	ear      Ear
	loudness float32
	// While a way round is being tested: its loudness if nothing blocks it, and its count of rays.
	roundLoudness float32
	legs          int
}

type hearing struct {
	batch
	waiting  []sound // For the next round.
	round    []sound
	tested   bool // The straight ways of the round.
	searched int  // Of its sounds.
	rays     []core.Ray

	ears                  earTree
	tooMany, batchRefused bool
}

// loudnessAfter is that of a sound after a length of way, in which walls have left a share of its range.
func (s *sound) loudnessAfter(length, share float32) float32 {
	if reach := s.Range * share; length < reach {
		return 1 - length/reach
	}
	return 0
}

func (s *sound) throughWall() float32 { return 1 - cmp.Or(s.Muffling, defaultMuffling) }

// listen moves the round on, and appends the stimuli of what is heard.
func (w *World) listen(stimuli []awareness.Stimulus) []awareness.Stimulus {
	h := &w.hearing
	if h.isOpen() {
		results, done, err := w.poll(&h.batch)
		switch {
		case !done:
			return stimuli
		case !w.events.accepts(err, &h.batchRefused, SourceWorld, 0):
			h.round = h.round[:0]
		case !h.tested:
			stimuli = w.judgeStraightWays(results.Hits, stimuli)
		default:
			w.judgeWaysRound(results.Hits)
		}
		h.rays = h.rays[:0]
		results.Recycle()
	}
	if h.tested && w.searchWaysRound() && len(h.rays) == 0 {
		for i := range h.round {
			stimuli = w.hear(&h.round[i], stimuli)
		}
		h.round, h.tested, h.searched = h.round[:0], false, 0
	}
	if len(h.round) == 0 && len(h.waiting) > 0 {
		h.round, h.waiting = h.waiting, h.round
		w.aimStraightWays()
	}
	return stimuli
}

// IsListening reports whether the next Look may search the regions of the world's crowd.
func (w *World) IsListening() bool { return len(w.hearing.round) > 0 }

// startListening starts the batch of rays that a round is waiting for, if there is one.
func (w *World) startListening() {
	if h := &w.hearing; !h.isOpen() && len(h.rays) > 0 && (!h.tested || h.searched == min(len(h.round), searchesInRound)) {
		w.start(&h.batch, core.Batch{Rays: h.rays})
	}
}

func (h *hearing) addRay(s *sound, from, to mgl32.Vec3) {
	h.rays = append(h.rays, core.Ray{IgnoredLayers: s.ear.IgnoredLayers, From: inSight(from), To: inSight(to), Flags: core.RaySceneryOnly})
}

// inSight keeps a point within the limits of a batch.
func inSight(point mgl32.Vec3) mgl32.Vec3 {
	for axis, at := range point {
		point[axis] = mgl32.Clamp(at, -core.MaxCoordinate, core.MaxCoordinate)
	}
	return point
}

// upBy returns a vector of so many metres.
func (w *World) upBy(meters float32) mgl32.Vec3 {
	host := w.context.Options()
	return axes.Up(host.Axes).Mul(meters * host.UnitsPerMeter)
}

// stepToward returns the point that is a length from one point toward another, or that other one.
func stepToward(from, to mgl32.Vec3, length float32) mgl32.Vec3 {
	share := min(length/distance(from, to), 1)
	for axis := range from {
		from[axis] += float32((to[axis] - from[axis]) * share)
	}
	return from
}

func (w *World) aimStraightWays() {
	h, sink := &w.hearing, noiseSink*w.context.Options().UnitsPerMeter
	for i := range h.round {
		s := &h.round[i]
		ear, risen := s.ear.Position, s.Position.Add(w.upBy(noiseRise))
		h.addRay(s, ear, stepToward(s.Position, ear, sink))
		h.addRay(s, stepToward(s.Position, ear, sink), ear)
		h.addRay(s, ear, risen)
		h.addRay(s, s.Position.Add(w.upBy(2*noiseSink)), risen)
	}
}

// Glass stops a sound as a wall does.
func isClear(hit *core.Hit) bool { return !hit.Blocked && hit.Transmittance == 1 }

// meetsProp reports whether a ray is stopped by the small thing that a noise comes from, such as a thrown crate.
func (w *World) meetsProp(hit *core.Hit, noise *Noise) bool {
	if !hit.Blocked {
		return false
	}
	host := w.context.Options()
	low, high, found := w.context.Bounds(hit.Instance)
	for axis, at := range noise.Position {
		sink, wide := noiseSink*host.UnitsPerMeter, high[axis]-low[axis] > widestProp*host.UnitsPerMeter
		found = found && at > low[axis]-sink && at < high[axis]+sink && (!wide || axis == axes.UpAxis(host.Axes))
	}
	return found
}

// reaches reports whether a ray toward a noise gets there.
func (w *World) reaches(hit *core.Hit, noise *Noise) bool {
	return isClear(hit) || hit.Transmittance == 1 && w.meetsProp(hit, noise)
}

// judgeStraightWays hears what nothing muffles, and leaves the rest in the round, the loudest first.
func (w *World) judgeStraightWays(hits []core.Hit, stimuli []awareness.Stimulus) []awareness.Stimulus {
	h, muffled := &w.hearing, 0
	for i, s := range h.round {
		own, length := hits[i*straightRays:], distance(s.ear.Position, s.Position)
		if s.loudness = s.loudnessAfter(length, 1); w.reaches(&own[toNoise], &s.Noise) ||
			isClear(&own[toRisen]) && (!own[rising].Blocked || w.meetsProp(&own[rising], &s.Noise)) {
			stimuli = w.hear(&s, stimuli)
			continue
		}
		share := s.throughWall()
		if length-own[toNoise].Distance-own[fromNoise].Distance > thickestWall*w.context.Options().UnitsPerMeter && !w.meetsProp(&own[fromNoise], &s.Noise) {
			share *= share
		}
		s.roundLoudness, s.loudness = s.loudness, s.loudnessAfter(length, share)
		h.round[muffled] = s
		muffled++
	}
	h.round, h.tested = h.round[:muffled], true
	slices.SortStableFunc(h.round, func(a, b sound) int { return cmp.Compare(b.roundLoudness, a.roundLoudness) })
	return stimuli
}

// searchWaysRound makes a look's searches, and reports whether the round has had all of its own.
func (w *World) searchWaysRound() bool {
	h := &w.hearing
	all := min(len(h.round), searchesInRound)
	if !w.options.Crowd.HasRegions() {
		h.searched = all
	}
	for end := min(h.searched+searchesInLook, all); h.searched < end; h.searched++ {
		s := &h.round[h.searched]
		// An ear is about as far above its floor as below the next, so the search starts from lower down.
		path, err := w.options.Crowd.FindPathWithin(avoid.Trip{From: s.ear.Position.Sub(w.upBy(noiseRise)), To: s.Position}, s.Range)
		if err == nil && len(path.Corners) > 2 {
			w.aimAlong(s, path.Corners[1:len(path.Corners)-1])
		}
	}
	return h.searched >= all
}

// aimAlong adds the rays that test a way by some corners, if that would make a sound louder.
func (w *World) aimAlong(s *sound, corners []avoid.Corner) {
	h, rise := &w.hearing, w.upBy(noiseRise)
	first, room := len(h.rays), cornerRoom*w.context.Options().UnitsPerMeter
	from, before, end, length := s.ear.Position, s.ear.Position, s.Position.Add(rise), float32(0)
	for i, corner := range corners {
		at, after := corner.Position.Add(rise), end
		if i+1 < len(corners) {
			after = corners[i+1].Position.Add(rise)
		}
		// Outward is against the sum of the two legs' directions, on the ground.
		outward := stepToward(mgl32.Vec3{}, at.Sub(before), room).Add(stepToward(mgl32.Vec3{}, at.Sub(after), room))
		outward[axes.UpAxis(w.context.Options().Axes)] = 0
		to := at.Add(stepToward(mgl32.Vec3{}, outward.Mul(1<<20), room))
		h.addRay(s, from, to)
		from, before, length = to, at, length+distance(before, at)
	}
	h.addRay(s, from, end)
	length = max(length+distance(before, end), distance(s.ear.Position, s.Position))
	if s.roundLoudness, s.legs = s.loudnessAfter(length, 1), len(h.rays)-first; s.roundLoudness <= s.loudness {
		h.rays, s.legs = h.rays[:first], 0
	}
}

// judgeWaysRound takes a way round only if it is clear, and not shut by a door.
func (w *World) judgeWaysRound(hits []core.Hit) {
	for i := range w.hearing.round {
		s := &w.hearing.round[i]
		if s.legs > 0 && !slices.ContainsFunc(hits[:s.legs], func(hit core.Hit) bool { return !w.reaches(&hit, &s.Noise) }) {
			s.loudness = s.roundLoudness
		}
		hits, s.legs = hits[s.legs:], 0
	}
}

func (w *World) hear(s *sound, stimuli []awareness.Stimulus) []awareness.Stimulus {
	if s.loudness <= 0 {
		return stimuli
	}
	w.events.add(Event{Kind: EventHeard, Source: SourceEar, Subject: s.ear.ID, Body: s.Source, Position: s.Position, Amount: s.loudness})
	e := w.eyes.byID[s.ear.Eye]
	if s.ear.Eye == 0 || s.Body == 0 || e == nil || e.refused || e.Body == s.Body || s.Layers != 0 && e.TargetLayers != 0 && s.Layers&e.TargetLayers == 0 {
		return stimuli
	}
	return append(stimuli, awareness.Stimulus{Observer: e.ID, Body: s.Body, Position: s.Position, Level: s.loudness * cmp.Or(s.Level, defaultNoiseLevel)})
}

// forgetBodies leaves the noises of bodies that are gone to be heard as nobody's.
func (h *hearing) forgetBodies(gone func(body uint64) bool) {
	for _, sounds := range [][]sound{h.waiting, h.round} {
		for i := range sounds {
			if s := &sounds[i]; s.Body != 0 && gone(s.Body) {
				if s.Source == s.Body {
					s.Source = 0
				}
				s.Body = 0
			}
		}
	}
}
