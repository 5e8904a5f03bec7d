package space

import (
	"math"

	"seeway/avoid/internal/plane"
)

// Unstack moves sites that lie above each other apart, so that their order keeps each storey
// together. It lays the storeys side by side, in a square. heights has one for each site.
func Unstack(sites []Site, heights []float32, storey float32) {
	all, span := plane.Nowhere, plane.NoSpan
	for i := range sites {
		all, span = all.Union(plane.Box{Min: sites[i].At, Max: sites[i].At}), span.Union(plane.Span{Bottom: heights[i], Top: heights[i]})
	}
	// With more storeys than this, the sites' places would be lost in rounding.
	const most = 1 << 12
	rise := float64(span.Top) - float64(span.Bottom)
	if !(storey > 0 && rise >= float64(storey)) {
		return
	}
	perStorey := min(1/float64(storey), most/rise)
	across := int(math.Sqrt(rise*perStorey)) + 1
	side := min(2*max(float64(all.Max.X)-float64(all.Min.X), float64(all.Max.Y)-float64(all.Min.Y), float64(storey)), math.MaxFloat32/most)
	for i := range sites {
		level := int((float64(heights[i]) - float64(span.Bottom)) * perStorey)
		sites[i].At = sites[i].At.Scale(0.5).Sub(all.Min.Scale(0.5)).Add(plane.Vec{X: float32(level % across), Y: float32(level / across)}.Scale(float32(side / 2)))
	}
}

// Spans holds the heights of a node's boxes.
type Spans [Fanout]plane.Span

// Meeting returns a bit for each that meets a span.
func (s *Spans) Meeting(span plane.Span) (boxes uint32) {
	for box := range s {
		if s[box].Meets(span) {
			boxes |= 1 << box
		}
	}
	return boxes
}

func (s *Spans) union() plane.Span {
	all := plane.NoSpan
	for _, span := range s {
		all = all.Union(span)
	}
	return all
}

// Storey finds a height that parts the floors on which some things stand. The order in which they are added does not matter.
type Storey struct{ sum, count uint64 }

// Add notes the height of one. It skips those that are 0 or infinite, which stand on every floor.
func (s *Storey) Add(height float32) {
	if height > 0 && height <= math.MaxFloat32 {
		s.sum, s.count = s.sum+uint64(math.Float32bits(height)), s.count+1 // The bits go as the logarithm.
	}
}

// Join adds all of another's.
func (s *Storey) Join(other Storey) { s.sum, s.count = s.sum+other.sum, s.count+other.count }

// Height is half as much again as a typical one's, or 0 if there is none.
func (s *Storey) Height() float32 { return 1.5 * math.Float32frombits(uint32(s.sum/max(s.count, 1))) }
