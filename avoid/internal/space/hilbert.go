package space

import (
	"math/bits"

	"seeway/avoid/internal/plane"
)

// levelsAtOnce is how many bits of each coordinate one look-up takes.
const levelsAtOnce = 3

const (
	cellBits = 2 * levelsAtOnce
	cellMask = 1<<cellBits - 1
)

// The ways in which a part of the curve is turned.
const (
	swapped = 1 << iota
	flipped
)

// hilbertSteps maps a turn and a cell, as turn<<cellBits | x<<levelsAtOnce | y, to the turn inside
// that cell and its place on the curve, as turn<<cellBits | place.
var hilbertSteps = func() (steps [4 << cellBits]uint8) {
	for entry := range steps {
		turn, place := entry>>cellBits, 0
		for level := levelsAtOnce - 1; level >= 0; level-- {
			x, y := entry>>(levelsAtOnce+level)&1, entry>>level&1
			if turn&flipped != 0 {
				x, y = 1-x, 1-y
			}
			if turn&swapped != 0 {
				x, y = y, x
			}
			place = place<<2 | (3 * x) ^ y
			if y == 0 {
				turn ^= swapped | x*flipped
			}
		}
		steps[entry] = uint8(turn<<cellBits | place)
	}
	return steps
}()

// hilbert returns the place of a cell on the curve through a square of side 1<<levels.
func hilbert(x, y uint32, levels int) (place uint32) {
	// Both coordinates are spread out at once, and then mixed so that each cell's bits are together.
	both := uint64(x)<<32 | uint64(y)
	both = (both | both<<6) & 0x0003f03f_0003f03f
	both = (both | both<<3) & 0x001c71c7_001c71c7
	cells := uint32(both>>(32-levelsAtOnce)|both) << ((32 - 2*levels) & 31)
	var step uint8
	for ; levels > 0; levels -= levelsAtOnce {
		step = hilbertSteps[step&^cellMask|uint8(cells>>(32-cellBits))]
		place, cells = place<<cellBits|uint32(step&cellMask), cells<<cellBits
	}
	return place
}

// curve is the Hilbert curve through the cells of a square.
type curve struct {
	low    plane.Vec
	scale  float64 // Cells in a unit of length; 0 for a square that is a point.
	levels int
}

// curveOver returns a curve through a box, with cells enough for some sites.
func curveOver(box plane.Box, sites int) curve {
	const leastLevels, mostLevels = 2 * levelsAtOnce, 4 * levelsAtOnce
	levels := (bits.Len(uint(sites))/2 + 2 + levelsAtOnce - 1) / levelsAtOnce * levelsAtOnce
	c := curve{low: box.Min, levels: min(max(levels, leastLevels), mostLevels)}
	if side := max(float64(box.Max.X)-float64(box.Min.X), float64(box.Max.Y)-float64(box.Min.Y)); side > 0 {
		c.scale = float64(int(1)<<c.levels-1) / side
	}
	return c
}

func (c curve) digits() int { return c.levels / levelsAtOnce }

// place gives each entry its site's place.
func (c curve) place(sites []Site, run []entry) {
	lowX, lowY := float64(c.low.X), float64(c.low.Y)
	for i, e := range run {
		at := &sites[e.site()].At
		x, y := (float64(at.X)-lowX)*c.scale, (float64(at.Y)-lowY)*c.scale
		run[i] = entry(hilbert(uint32(x), uint32(y), c.levels))<<32 | entry(uint32(e))
	}
}
