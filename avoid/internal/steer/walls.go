package steer

// Finding the walls near a batch. The kernels steer by them, and only an agent that a rule or a
// contact needs them for measures them exactly.

import (
	"math/bits"

	"seeway/avoid/internal/cache"
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// nearWall is a wall as seen from one agent.
type nearWall struct {
	*kernel.Wall
	toward         plane.Vec // The direction to its nearest point.
	gap, clearance float32
}

// WallReach is the gap within which a wall matters to a body.
func WallReach(radius, maxSpeed, dt float32) float32 {
	return plane.Max(maxSpeed*plane.Max(yieldSeconds, dt), nearGap*radius)
}

func (b *Body) wallReach(dt float32) float32 { return WallReach(b.Radius, b.MaxSpeed, dt) }

// distanceFor is the distance within which a wall could have less than a gap.
func (b *Body) distanceFor(gap float32) float32 {
	const roundUp = 1.002 // Keys are rounded down, and a wall that ties with the last must be met.
	return roundUp * plane.Max(gap+b.Radius+rounding(b.Position), 0)
}

// findWalls offers each lane the walls within its reach. It follows findNeighbors, and goes on with
// its search: the positions stay, and each lane's last key becomes how far it looks for walls.
func (b *batch) findWalls() {
	s := b.lanes
	s.NearRows, s.NearCount, b.swamped, b.borderCount = 0, kernel.Ints{}, 0, kernel.Ints{}
	b.near, b.sources = b.near[:0], b.sources[:0]
	for lane := 0; b.Bordered && lane < len(b.own); lane++ {
		b.offerBorders(lane)
	}
	if branches := b.Walls.index.Branches; len(branches) > 0 {
		radii, reaches := s.Own.Radius, &s.Keys[kernel.Neighbors-1]
		s.Own.Radius, *reaches = kernel.Floats{}, kernel.Ints{}
		for lane := range b.own {
			if body := &b.own[lane]; b.Walls.mayStop(body) {
				reaches[lane] = kernel.Key(body.distanceFor(body.wallReach(b.dt)))
			}
		}
		b.scanWalls(&branches[0])
		s.Own.Radius = radii
		for lane := range each(b.swamped) {
			b.offerNearestWalls(lane)
		}
	}
	b.kernels.PickWalls(s, b.near[:cap(b.near)])
}

// prefetchBorders lets them arrive while the neighbours are found.
func (b *batch) prefetchBorders() {
	for lane := 0; b.Bordered && lane < len(b.own); lane++ {
		borders := b.host.Borders(b.first + lane)
		cache.Prefetch(borders, 0, len(borders))
	}
}

// offerBorders gives a lane the walls that only its own agent has.
func (b *batch) offerBorders(lane int) {
	for i, border := range b.host.Borders(b.first + lane) {
		at := b.hold(noSource)
		w := &b.near[at]
		*w = kernel.Wall{OneWay: 1, Clearance: centerClearance}
		w.From, w.To, w.ID = border.From, border.To, ^uint64(i)
		b.addRow(lane, at)
	}
	b.borderCount[lane] = b.lanes.NearCount[lane]
}

const noSource = -1

// mostNear is room for every row of every lane, and for those of a swamped one again.
const mostNear = 2 * kernel.Lanes * kernel.MaxNear

// hold returns the index in near of a copy of one of the solver's walls, or of room for another.
func (b *batch) hold(source int32) int32 {
	at := len(b.near)
	if b.near, b.sources = b.near[:at+1], append(b.sources, source); source != noSource {
		b.near[at] = b.Walls.all[source]
	}
	return int32(at)
}

func (b *batch) addRow(lane int, at int32) {
	s := b.lanes
	count := int(s.NearCount[lane])
	if count == s.NearRows {
		s.Near[count] = kernel.Ints{}
		s.NearRows++
	}
	s.Near[count][lane] = at
	s.NearCount[lane]++
}

func (b *batch) scanWalls(branch *space.Branch) {
	s := b.lanes
	for boxes := b.kernels.Reached(s, &branch.Boxes); boxes != 0; boxes &= boxes - 1 {
		box := bits.TrailingZeros32(boxes) % space.Fanout
		index, span := branch.Values[box], branch.Spans[box]
		switch {
		case !span.Meets(b.span):
		case !branch.Leaf:
			b.scanWalls(&b.Walls.index.Branches[index])
		default:
			b.offerWall(s.Reaching[box], index, span)
		}
	}
}

func (b *batch) offerWall(lanes uint32, index int32, span plane.Span) {
	s, held, isCutUp := b.lanes, int32(-1), b.Walls.isCutUp(index)
	layers, spares := b.Walls.all[index].Layers, b.Walls.spares[index]
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := bits.TrailingZeros32(lanes) % kernel.Lanes
		switch body := &b.own[lane]; {
		case body.Seen&layers == 0 || !body.Span.Meets(span) || spares && body.Navigates || isCutUp && b.isOffered(lane, index):
		case s.NearCount[lane] == kernel.MaxNear:
			b.swamped, s.Keys[kernel.Neighbors-1][lane] = b.swamped|1<<lane, 0
		default:
			if held < 0 {
				held = b.hold(index)
			}
			b.addRow(lane, held)
		}
	}
}

func (b *batch) isOffered(lane int, index int32) bool {
	for row := range b.lanes.NearCount[lane] {
		if b.sources[b.lanes.Near[row][lane]] == index {
			return true
		}
	}
	return false
}

// offerNearestWalls is for a lane that has too many within its reach.
func (b *batch) offerNearestWalls(lane int) {
	body, found := &b.own[lane], &b.nearest
	first := b.borderCount[lane]
	found.reset(kernel.MaxNear-int(first), body.wallReach(b.dt))
	b.Walls.index.Visit(body.Position, body.Span, body.distanceFor(found.bound), func(index int32) float32 {
		if wall := &b.Walls.all[index]; b.Walls.bearsOn(index, body) && (!b.Walls.isCutUp(index) || !found.has(index)) {
			if gap, stops := gapTo(wall, body); stops {
				found.offer(candidate{wall.ID, index, gap})
			}
		}
		return body.distanceFor(found.bound)
	})
	b.lanes.NearCount[lane] = first + int32(len(found.kept))
	for row, c := range found.kept {
		b.lanes.Near[int(first)+row][lane] = b.hold(c.index)
	}
}

// wallsOf returns an agent's walls, nearest first. They are at least those within a gap, as far as there is room.
func (b *batch) wallsOf(a *agent, gap float32) []nearWall {
	if gap <= a.wallReached {
		return a.walls
	}
	s, lane, found := b.lanes, a.lane(), &b.nearest
	found.reset(wallsKept, gap)
	for row := int32(0); row < s.NearCount[lane] && s.WallGap[lane] < gap; row++ {
		wall := &b.near[s.Near[row][lane]]
		if gap, stops := gapTo(wall, a.Body); stops {
			found.offer(candidate{wall.ID, s.Near[row][lane], gap})
		}
	}
	a.walls, a.wallReached, a.wallBound = a.wallRoom[:0], gap, found.bound
	for _, c := range found.kept {
		wall := &b.near[c.index]
		near := nearWall{Wall: wall, gap: c.gap, clearance: clearanceOf(wall, a.Body)}
		offset := offsetTo(wall, a.Position)
		if distance := offset.Len(); distance > thicknessOf(wall, a.Body) {
			near.toward = offset.Scale(1 / distance)
		} else {
			near.toward = behind(wall, a.Body)
		}
		a.walls = append(a.walls, near)
	}
	return a.walls
}

// isWalledOff reports whether one of the walls near an agent lies between it and a point at an offset.
func (b *batch) isWalledOff(a *agent, offset plane.Vec) bool {
	for row := range b.lanes.NearCount[a.lane()] {
		if parts(&b.near[b.lanes.Near[row][a.lane()]], a.Position, offset) {
			return true
		}
	}
	return false
}
