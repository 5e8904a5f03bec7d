package scenario

// Layouts in which avoidance often looks wrong, from reports of strategy and action games and from
// experiments on real people.

import "github.com/go-gl/mathgl/mgl64"

// fence adds walls from each corner to the next.
func (l *layout) fence(corners ...mgl64.Vec2) {
	for i := range corners[1:] {
		l.Walls = append(l.Walls, Wall{corners[i], corners[i+1]})
	}
}

// gap builds a thick wall across x with a passage through it.
func (l *layout) gap(length, width float64) {
	l.TimeLimit = 60 // For waiting, besides the usual.
	for _, side := range []float64{-1, 1} {
		l.fence(at(-length/2, 40*side), at(-length/2, width/2*side), at(length/2, width/2*side), at(length/2, 40*side))
	}
}

// through adds an agent who goes through such a passage, along x or against it, and leaves beyond.
func (l *layout) through(start mgl64.Vec2, length, way float64) {
	a := l.add(start, at(-way*(length/2+0.35), 0), at(way*(length/2+0.35), 0), at(way*(length/2+12), 0))
	a.ArrivalRadius = 6
}

func march(l *layout) {
	for _, p := range block(10, 10, 1) {
		a := l.add(p)
		a.Waypoints, a.MaxSpeed = []mgl64.Vec2{a.Position.Add(at(40, 0))}, 4
	}
}

func turn(l *layout) {
	l.fence(at(-24, 0), at(0, 0))
	l.fence(at(-24, -10), at(6, -10), at(6, 10), at(-24, 10))
	for _, p := range block(10, 10, 0.9) {
		a := l.add(p.Add(at(-15, -5)), at(0.4, -0.4), at(0.4, 0.4), at(-16, 5))
		a.MaxSpeed, a.ArrivalRadius = 3, 4
	}
}

func queue(l *layout) {
	l.gap(1, 0.85)
	for _, p := range block(6, 8, 0.9) {
		l.through(p.Add(at(-4.5, 0)), 1, 1)
	}
}

func twoWay(columns, rows int, length, width float64) func(*layout) {
	return func(l *layout) {
		l.gap(length, width)
		for _, way := range []float64{1, -1} {
			for _, p := range block(columns, rows, 0.9) {
				l.through(p.Add(at(-way*(length/2+2+0.45*float64(columns)), 0)), length, way)
			}
		}
	}
}

func tank(l *layout) {
	a := l.add(at(-16, 0), at(21, 0))
	a.Radius, a.ArrivalRadius, a.MaxSpeed, a.Priority = 2, 1, 5, 1
	for _, p := range block(15, 21, 0.9) {
		l.add(p)
	}
}

func column(l *layout) {
	l.OnArrival = Settle
	for _, p := range block(30, 1, 0.9) {
		l.add(p.Add(at(-16, 0)), at(0, 0)).ArrivalRadius = 3.3 // 1.8 times that of the tightest pack.
	}
}

func aboutFace(l *layout) {
	l.OnArrival = Settle
	for _, p := range block(8, 8, 0.9) {
		l.add(p.Add(at(-12, 0)), p.Mul(-1)).MaxSpeed = 4
	}
}
