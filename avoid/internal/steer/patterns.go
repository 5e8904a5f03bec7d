package steer

import "seeway/avoid/internal/plane"

// A pattern's X is along the intent, and its Y is to the left.

// The first ring is centred on this share of the intent, so that it also covers the way back.
const firstRingLean = 0.4

// ringRadii are in top speeds. A fifth ring measures no better.
var ringRadii = [...]float32{0.55, 0.25, 0.11, 0.045}

var centerOnly = []plane.Vec{{}}

// likely is tried after the intent and the current velocity, in units of the intent: turns of 20
// and 45 degrees to each side, half speed and rest.
var likely = []plane.Vec{
	{X: 0.94, Y: -0.34}, {X: 0.94, Y: 0.34}, {X: 0.5}, {X: 0.7, Y: -0.7}, {X: 0.7, Y: 0.7}, {},
}

// rings is in units of the top speed. Every second one is turned by half a spoke, and opposite
// points follow each other, so that a budget that ends within a ring favours no side.
var rings = func() (rings [len(ringRadii)][8]plane.Vec) {
	const diagonal = 0.70710678
	spokes := [...]plane.Vec{{Y: -1}, {X: 1}, {X: diagonal, Y: -diagonal}, {X: diagonal, Y: diagonal}}
	turns := [...]plane.Vec{{X: 1}, {X: 0.92387953, Y: 0.38268343}}
	for r, radius := range ringRadii {
		for s, spoke := range spokes {
			point := spoke.Turn(turns[r%len(turns)])
			rings[r][2*s], rings[r][2*s+1] = point.Scale(radius), point.Scale(-radius)
		}
	}
	return rings
}()

// grid is the 885 points of a square lattice that cover the top speed's disc. They are taken in
// strides, so that a budget that ends early still spreads over all of it.
var grid = func() []plane.Vec {
	const (
		steps  = 16  // From the centre to the top speed.
		rim    = 281 // The largest squared distance from the centre, in steps.
		stride = 547 // Near the golden section of the count, and prime to it.
	)
	var lattice []plane.Vec
	for x := -steps; x <= steps; x++ {
		for y := -steps; y <= steps; y++ {
			if x*x+y*y <= rim {
				lattice = append(lattice, plane.Vec{X: float32(x), Y: float32(y)}.Scale(1.0/steps))
			}
		}
	}
	points := make([]plane.Vec, len(lattice))
	for i := range points {
		points[i] = lattice[(len(lattice)/2+i*stride)%len(lattice)]
	}
	return points
}()
