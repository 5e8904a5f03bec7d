package world

// A frame's ears are in a tree of boxes. A box is split only once a noise reaches it, so one noise costs
// about a pass over the ears, and many cost no more than what they reach.

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
)

const earsInLeaf = 8

type earTree struct {
	ears    []Ear // The good ones, each with a Sensitivity above 0.
	boxes   []earBox
	refused map[uint64]bool // By id, so that a bad one is named once.
}

type earBox struct {
	low, high  mgl32.Vec3
	keenest    float32
	first, end int
	halves     int // Where boxes has the two, or 0 until it is split.
}

func (t *earTree) set(rows []Ear, events *queue) {
	named := t.refused
	t.ears, t.boxes, t.refused = t.ears[:0], t.boxes[:0], nil
	for _, ear := range rows {
		err := ear.check()
		if err == nil {
			ear.Sensitivity = cmp.Or(ear.Sensitivity, 1)
			t.ears = append(t.ears, ear)
			continue
		}
		if t.refused == nil {
			t.refused = map[uint64]bool{}
		}
		if !named[ear.ID] && !t.refused[ear.ID] {
			events.refuse(SourceEar, ear.ID, err)
		}
		t.refused[ear.ID] = true
	}
	t.addBox(0, len(t.ears))
}

func (t *earTree) addBox(first, end int) {
	b := earBox{first: first, end: end}
	for i := first; i < end; i++ {
		ear := &t.ears[i]
		if i == first {
			b.low, b.high = ear.Position, ear.Position
		}
		for axis, at := range ear.Position {
			b.low[axis], b.high[axis] = min(b.low[axis], at), max(b.high[axis], at)
		}
		b.keenest = max(b.keenest, ear.Sensitivity)
	}
	t.boxes = append(t.boxes, b)
}

// split cuts a box across the middle of its longest side.
func (t *earTree) split(box int) {
	b, axis := t.boxes[box], 0
	for other := range b.low {
		if b.high[other]-b.low[other] > b.high[axis]-b.low[axis] {
			axis = other
		}
	}
	cut, middle := b.first, b.low[axis]/2+b.high[axis]/2
	for i := b.first; i < b.end; i++ {
		if t.ears[i].Position[axis] < middle {
			t.ears[i], t.ears[cut] = t.ears[cut], t.ears[i]
			cut++
		}
	}
	if cut == b.first || cut == b.end { // They are all on one point.
		cut = (b.first + b.end) / 2
	}
	t.boxes[box].halves = len(t.boxes)
	t.addBox(b.first, cut)
	t.addBox(cut, b.end)
}

// appendSounds adds one for each ear of a box that is in a noise's range. Box 0 has them all.
func (t *earTree) appendSounds(sounds []sound, noise *Noise, box int) []sound {
	b, nearest := &t.boxes[box], noise.Position
	for axis, at := range nearest {
		nearest[axis] = mgl32.Clamp(at, b.low[axis], b.high[axis])
	}
	if distance(noise.Position, nearest) >= noise.Range*b.keenest {
		return sounds
	}
	if b.end-b.first > earsInLeaf {
		if b.halves == 0 {
			t.split(box)
		}
		halves := t.boxes[box].halves
		return t.appendSounds(t.appendSounds(sounds, noise, halves), noise, halves+1)
	}
	for _, ear := range t.ears[b.first:b.end] {
		s := sound{Noise: *noise, ear: ear}
		if s.Range *= ear.Sensitivity; distance(s.Position, ear.Position) < s.Range && (s.Body == 0 || s.Body != ear.Body) {
			sounds = append(sounds, s)
		}
	}
	return sounds
}
