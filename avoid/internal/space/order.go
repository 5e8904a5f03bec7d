// Package space finds what is near a point. Things are put in the order of a Hilbert curve, and a
// tree of boxes is laid over runs of that order (Kamel and Faloutsos's packed R-tree). There is no
// cell size to choose, so sizes and distances may differ by any factor.
package space

import (
	"seeway/avoid/internal/plane"
	"seeway/internal/workers"
)

// Site is something to be put in order.
type Site struct {
	At plane.Vec
	ID uint64 // Unique; it orders the sites that are in one place.
}

const (
	shortRun  = 16  // Up to this many sites in one cell are ordered by id, and more by a finer curve.
	chunkSize = 512 // The sites that a thread takes at a time.
)

// Order sorts sites. The result depends on their places and ids, and not on the order they come in.
// The zero Order is ready, and keeps its memory between calls.
type Order struct {
	sites          []Site
	curve          curve
	entries, spare []entry
	indices        []int32
	chunks         []chunk
	buckets        [digits + 1]int32 // Where each starts.

	loop                         workers.Loop
	measure, place, deal, finish func(thread, turn int) // Bound once, since a method value allocates.
}

type chunk struct {
	bounds plane.Box
	starts [digits]int32 // First its count for each bucket, and then where those go.
}

// Sort returns the indices of the sites along the curve. They are valid until the next call.
func (o *Order) Sort(sites []Site) []int32 {
	o.reset(sites)
	number(o.entries, 0)
	o.sortRun(o.entries, o.spare)
	o.publish(0, len(sites))
	return o.indices
}

func (o *Order) reset(sites []Site) {
	o.sites, o.indices = sites, Resize(o.indices, len(sites))
	o.entries, o.spare = Resize(o.entries, len(sites)), Resize(o.spare, len(sites))
}

// SortOn is Sort on several threads, which stay awake for a loop that follows. Chunks of sites are
// dealt into buckets by the highest digit of their places, and then each bucket is sorted alone.
func (o *Order) SortOn(threads int, sites []Site) ([]int32, error) {
	if len(sites) <= chunkSize {
		return o.Sort(sites), nil
	}
	if o.measure == nil {
		o.measure, o.place, o.deal, o.finish = o.measureChunk, o.placeChunk, o.dealChunk, o.finishBucket
	}
	o.reset(sites)
	o.chunks, o.loop.Followed = Resize(o.chunks, (len(sites)+chunkSize-1)/chunkSize), true

	if err := o.loop.Run(threads, len(o.chunks), o.measure); err != nil {
		return nil, err
	}
	all := plane.Nowhere
	for i := range o.chunks {
		all = all.Union(o.chunks[i].bounds)
	}
	o.curve = curveOver(all, len(sites))
	if err := o.loop.Run(threads, len(o.chunks), o.place); err != nil {
		return nil, err
	}
	o.layOutBuckets()
	if err := o.loop.Run(threads, len(o.chunks), o.deal); err != nil {
		return nil, err
	}
	return o.indices, o.loop.Run(threads, digits, o.finish)
}

// chunkOf returns a chunk's entries before they are dealt.
func (o *Order) chunkOf(turn int) []entry {
	return o.spare[turn*chunkSize : min((turn+1)*chunkSize, len(o.spare))]
}

func (o *Order) measureChunk(_, turn int) {
	run := o.chunkOf(turn)
	number(run, turn*chunkSize)
	o.chunks[turn].bounds = bounds(o.sites, run)
}

func (o *Order) placeChunk(_, turn int) {
	run := o.chunkOf(turn)
	o.curve.place(o.sites, run)
	o.chunks[turn].starts = count(run, o.curve.digits()-1)
}

func (o *Order) layOutBuckets() {
	var sum int32
	for bucket := range digits {
		for i := range o.chunks {
			start := &o.chunks[i].starts[bucket]
			*start, sum = sum, sum+*start
		}
		o.buckets[bucket+1] = sum
	}
}

func (o *Order) dealChunk(_, turn int) {
	deal(o.chunkOf(turn), o.entries, o.curve.digits()-1, o.chunks[turn].starts)
}

func (o *Order) finishBucket(_, bucket int) {
	first, end := int(o.buckets[bucket]), int(o.buckets[bucket+1])
	o.finishRun(o.entries[first:end], o.spare[first:end], o.curve.digits()-1)
	o.publish(first, end)
}

func (o *Order) publish(first, end int) {
	for i, e := range o.entries[first:end] {
		o.indices[first+i] = e.site()
	}
}

// sortRun lays a curve over the run's own bounds. A far outlier squeezes the rest into one cell,
// which then gets a curve of its own; each such round shrinks the bounds at least 64 times.
func (o *Order) sortRun(run, spare []entry) {
	c := curveOver(bounds(o.sites, run), len(run))
	if c.scale == 0 {
		sortByID(o.sites, run)
		return
	}
	c.place(o.sites, run)
	o.finishRun(run, spare, c.digits())
}

// finishRun sorts entries whose places differ only in some low digits.
func (o *Order) finishRun(run, spare []entry, lowDigits int) {
	sortByPlace(run, spare, lowDigits)
	for start, end := 0, 1; start < len(run); start, end = end, end+1 {
		for end < len(run) && run[end]>>32 == run[start]>>32 {
			end++
		}
		if end-start > shortRun {
			o.sortRun(run[start:end], spare[start:end])
		} else if end-start > 1 {
			sortByID(o.sites, run[start:end])
		}
	}
}

// Resize returns a slice of n items with any contents. It allocates only to grow, and then with
// room to spare, so that a crowd that grows slowly allocates rarely.
func Resize[T any](items []T, n int) []T {
	if n > cap(items) {
		return make([]T, n, n+n/8)
	}
	return items[:n]
}
