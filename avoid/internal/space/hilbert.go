package space

// levelsAtOnce is how many bits of each coordinate one look-up takes.
const levelsAtOnce = 3

const (
	cellBits = 2 * levelsAtOnce
	cellMask = 1<<cellBits - 1
	sideMask = 1<<levelsAtOnce - 1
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
	var step uint8
	for shift := levels - levelsAtOnce; shift >= 0; shift -= levelsAtOnce {
		cell := x>>(shift&31)&sideMask<<levelsAtOnce | y>>(shift&31)&sideMask
		step = hilbertSteps[step&^cellMask|uint8(cell)]
		place = place<<cellBits | uint32(step&cellMask)
	}
	return place
}
