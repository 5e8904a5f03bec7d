package steer

import "seeway/avoid/internal/plane"

// These bound memory and rounding. They change no ordinary crowd's behaviour.

// The room for one agent. One with more within a step's reach slows down.
const (
	wallsKept        = 24
	mostContacts     = 64
	contactRoom      = 16 // On average. It is most of a crowd's memory.
	leastContactRoom = 12 // More than kernel.Neighbors.
)

// brakingSweeps come before the sweep that is sure to be the last.
const brakingSweeps = 24

// What lets a motion end, in spite of rounding.
const (
	leastChange    = 0.01  // Top speeds. Easing and parting go at least this fast.
	restOverlap    = 0.005 // Summed radii that one at rest puts up with.
	onBorder       = 0.002 // Radii from a navmesh's border, within which a centre is taken to be on its left.
	grazing        = 1e-5  // Of its travel, always allowed, or rounding would stop one who slides.
	wallDeflection = 0.1   // Of its speed: the most that turns it out of a wall that rounding has put it in.
	slideTolerance = 0.1   // Of the allowed overlap, which is not worth another sweep.
	brakingMargin  = 0.98  // Braking a little more than needed ends the sweeps.
)

// Seconds cuts the length of a step to what the arithmetic takes.
func Seconds(dt float32) float32 { return plane.Clamp(dt, shortestStep, longestStep) }

// What keeps the arithmetic finite.
const (
	leastSpeed   = 1e-6  // m/s. Slower is standing still.
	leastLength  = 1e-12 // m. Shorter has no direction.
	coincident   = 1e-4  // Summed radii between centres that are on one point.
	shortestStep = 1e-9  // s.
	longestStep  = 1e4   // s.
	longestLead  = 20    // s that anyone looks ahead in order to brake; also the most that bodySeconds stretches a time.
)
