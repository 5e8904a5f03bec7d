package steer

import (
	"math/bits"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// Wall is a segment, in the units of Body.
type Wall struct {
	ID, Layers  uint64
	From, To    plane.Vec
	Span        Span
	StopsCenter bool
}

// offset leads from a point to the nearest point of the wall. It is worked out in float64, since
// the ends may be kilometres away.
func (w *Wall) offset(point plane.Vec) plane.Vec {
	x, y := float64(w.From.X)-float64(point.X), float64(w.From.Y)-float64(point.Y)
	alongX, alongY := float64(w.To.X)-float64(w.From.X), float64(w.To.Y)-float64(w.From.Y)
	ahead, squared := -(float64(x*alongX) + float64(y*alongY)), float64(alongX*alongX)+float64(alongY*alongY)
	switch {
	case ahead <= 0:
		return w.From.Sub(point)
	case ahead >= squared:
		return w.To.Sub(point)
	}
	across := (float64(x*alongY) - float64(y*alongX)) / squared
	return plane.Vec{X: float32(across * alongY), Y: float32(-across * alongX)}
}

// clearance is how far the wall keeps the body's centre.
func (w *Wall) clearance(b *Body) float32 {
	if w.StopsCenter {
		return float32(centerClearance*b.Radius) + rounding(b.Position)
	}
	return plane.Max(b.Radius, rounding(b.Position))
}

// rounding is more than a position can move by when the host rounds it to float32.
func rounding(position plane.Vec) float32 {
	return float32(max(plane.Abs(position.X), plane.Abs(position.Y)) * 0x1p-22)
}

// nearWall is a wall as seen from one agent.
type nearWall struct {
	*Wall
	toward         plane.Vec // The direction to its nearest point.
	gap, clearance float32
}

// findWalls admits the agents of a batch that have walls near them, and gives them the nearest. It
// follows findNeighbors, and goes on with its search: the positions stay, and each lane's last key
// becomes how far it looks for walls.
func (b *batch) findWalls() {
	if len(b.Walls.all) == 0 {
		return
	}
	for lane := range b.own {
		b.lookForWalls(lane, b.own[lane].wallReach(b.dt))
	}
	for i := range b.Walls.trees {
		if tree := &b.Walls.trees[i]; len(tree.Levels) > 0 {
			b.scanWalls(tree, len(tree.Levels)-1, 0)
		}
	}
	for lane := range each(b.admitted) {
		b.listWalls(&b.agents[lane])
	}
}

// wallReach is the gap within which a wall matters to b.
func (b *Body) wallReach(dt float32) float32 {
	return float32(b.MaxSpeed*plane.Max(wallHorizon, dt)) + float32(wallMargin*b.Radius)
}

// lookForWalls sets a lane's reach to the distance within which a wall could have less than a gap.
func (b *batch) lookForWalls(lane int, gap float32) {
	const roundUp = 1.001 // Keys are rounded down, and a wall that ties with the last must be met.
	a := &b.own[lane]
	reach := plane.Max(gap+float32(roundUp*(a.Radius+rounding(a.Position))), 0)
	if a.role == fixed {
		reach = 0
	}
	b.lanes.Own.Radius[lane], b.lanes.Keys[kernel.Neighbors-1][lane] = 0, kernel.Key(roundUp*reach)
}

func (b *batch) scanWalls(tree *wallTree, level, n int) {
	node := &tree.Levels[level][n]
	for boxes := b.kernels.Reached(b.lanes, node); boxes != 0; boxes &= boxes - 1 {
		box := bits.TrailingZeros32(boxes)
		if level > 0 {
			b.scanWalls(tree, level-1, n*space.Fanout+box)
			continue
		}
		index := tree.leaves[n*space.Fanout+box]
		wall := &b.Walls.all[index]
		for lane := range each(b.lanes.Reaching[box]) {
			body, reach := &b.own[lane], kernel.Gap(b.lanes.Keys[kernel.Neighbors-1][lane])
			if node[box].Within(body.Position, reach) && body.Seen&wall.Layers != 0 && body.Span.meets(wall.Span) {
				b.admit(1 << lane)
				found := &b.agents[lane].nearest
				found.offer(candidate{wall.ID, index, wall.offset(body.Position).Len() - wall.clearance(body)})
				b.lookForWalls(lane, found.bound)
			}
		}
	}
}

func (b *batch) listWalls(a *agent) {
	a.wallBound = a.nearest.bound
	for _, c := range a.nearest.kept {
		wall := &b.Walls.all[c.index]
		near := nearWall{Wall: wall, gap: c.gap, clearance: wall.clearance(a.Body)}
		offset := wall.offset(a.Position)
		if distance := offset.Len(); distance > wall.thickness(a.Body) {
			near.toward = offset.Scale(1 / distance)
		} else {
			near.toward = wall.behind(a.Body)
		}
		a.walls = append(a.walls, near)
	}
}

// thickness is how near a centre must be to count as on the wall. Engines snap positions to the
// border of a navmesh, and rounding leaves them on either side of it.
func (w *Wall) thickness(b *Body) float32 {
	if w.StopsCenter {
		return float32(onBorder*b.Radius) + float32(0.5*rounding(b.Position))
	}
	return leastLength
}

// behind chooses a side for a body whose centre is on the wall: the left of a navmesh's border, and
// else the one that it is heading for. It returns the direction from that side to the wall.
func (w *Wall) behind(b *Body) plane.Vec {
	across := w.To.Sub(w.From).Right()
	if length := across.Len(); length > leastLength {
		across = across.Scale(1 / length)
	} else {
		across = parting(b.ID, ^w.ID)
	}
	if !w.StopsCenter && across.Dot(b.heading) > 0 {
		return across.Scale(-1)
	}
	return across
}

// cast fills a lane of a wedge with the velocities that reach the wall within the horizon.
func (w *nearWall) cast(wedge *kernel.Wedge, lane int, b *Body, perHorizon float32) {
	left, right := w.toward.Right().Scale(-1), w.toward.Right()
	if w.gap > 0 {
		left, right = w.tangents(w.From.Sub(b.Position))
		otherLeft, otherRight := w.tangents(w.To.Sub(b.Position))
		if left.Cross(otherLeft) > 0 {
			left = otherLeft
		}
		if right.Cross(otherRight) < 0 {
			right = otherRight
		}
	}
	gap := plane.Max(w.gap, 0) + float32(wallCushion*b.Radius)
	steepness := float32(tuning.Graze*(gap+b.Radius)) / float32(b.Radius*gap)
	wedge.Front.Set(lane, w.toward.Scale(1/gap), plane.Vec{}, perHorizon)
	wedge.Left.Set(lane, left.Right().Scale(steepness), plane.Vec{}, 0)
	wedge.Right.Set(lane, right.Right().Scale(-steepness), plane.Vec{}, 0)
	wedge.Ceiling[lane] = kernel.NoCeiling
}

// tangents returns the directions that just clear one end of the wall.
func (w *nearWall) tangents(end plane.Vec) (left, right plane.Vec) {
	perDistance := 1 / end.Len()
	toward, sine := end.Scale(perDistance), plane.Min(float32(w.clearance*perDistance), 1)
	cosine := plane.Sqrt(1 - float32(sine*sine))
	return toward.Turn(plane.Vec{X: cosine, Y: sine}), toward.Turn(plane.Vec{X: cosine, Y: -sine})
}
