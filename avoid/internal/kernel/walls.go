package kernel

import (
	"math"

	"seeway/avoid/internal/plane"
)

// These kernels steer past walls in float32, which is rough for one whose ends are far away. So they
// also bound each lane's gap from below, and the caller measures exactly where a wall could be touched.

const (
	// NearestWalls is how many an agent steers by: both jambs of a door, where each is a corner of two.
	NearestWalls = 4
	// MaxNear is the most walls that a lane is offered. The low bits of a wall's key are its row among them.
	MaxNear = 32

	// roughness is more than the error of a gap, over the distances to the wall's ends and from the origin.
	roughness = 0x1p-21
	noWall    = math.MaxInt32
)

// Wall is a segment, in one cache line.
type Wall struct {
	From, To plane.Vec

	Lead      float32 // How far ahead of itself it counts as near, since it moves.
	OneWay    float32 // 1 if it stops only those on its left, and else 0.
	Clearance float32 // The radii that it keeps a centre away.
	Velocity  plane.Vec

	Span       plane.Span
	ID, Layers uint64
}

// Surroundings is each lane's walls.
type Surroundings struct {
	Near      [MaxNear]Ints // Indices of walls, in any order. Those past a lane's count must be valid too.
	NearCount Ints
	WallGap   Floats // No wall in Near has a smaller gap, less its lead.

	// The keys of the nearest, rising. One that ties with the last is left out, so that the order of Near does not matter.
	wallKeys [NearestWalls + 1]Ints
}

// sighted is a wall as a lane sees it.
type sighted struct{ from, to, nearest plane.Vec }

func (b *Batch) sight(lane int, w *Wall) sighted {
	from, to := w.From.Sub(b.Own.Position.At(lane)), w.To.Sub(b.Own.Position.At(lane))
	along := to.Sub(from)
	share := plane.Clamp((0-from.Dot(along))/plane.Max(along.Dot(along), tiny), 0, 1)
	return sighted{from, to, from.Add(along.Scale(share))}
}

func size(v plane.Vec) float32 { return plane.Abs(v.X) + plane.Abs(v.Y) }

func pickWalls(b *Batch, walls []Wall) {
	for lane := range Lanes {
		keys, least, radius := [...]int32{noWall, noWall, noWall, noWall, noWall}, float32(math.MaxFloat32), b.Own.Radius[lane]
		for row := range b.NearCount[lane] {
			w := &walls[b.Near[row][lane]]
			s := b.sight(lane, w)
			rough := float32((size(s.from) + size(s.to) + size(b.Own.Position.At(lane))) * roughness)
			along := s.to.Sub(s.from)
			if behind := float32(along.Cross(s.nearest) * w.OneWay); float32(size(along)*(rough+float32(radius*b.Tuning.OnBorder))) < behind {
				continue
			}
			gap := s.nearest.Len() - (float32(radius*w.Clearance) + w.Lead)
			if least = plane.Min(gap-rough, least); !(float32(b.Tuning.PerWallHorizon*gap) < b.TopSpeed[lane]) {
				continue // No velocity reaches it within the horizon.
			}
			key := int32(math.Float32bits(plane.Max(gap, 0)))&^(MaxNear-1) | row
			for i := range keys {
				keys[i], key = min(keys[i], key), max(keys[i], key)
			}
		}
		b.WallGap[lane] = least
		for i, key := range keys {
			b.wallKeys[i][lane] = key
		}
	}
}

func (b *Batch) keeps(lane, rank int) bool {
	return b.wallKeys[rank][lane]|(MaxNear-1) < b.wallKeys[NearestWalls][lane]|(MaxNear-1)
}

func castWalls(b *Batch, walls []Wall) {
	for rank := range NearestWalls {
		some := false
		for lane := range Lanes {
			some = some || b.keeps(lane, rank)
		}
		if !some {
			return
		}
		for lane := range Lanes {
			var row int32
			if b.keeps(lane, rank) {
				row = b.wallKeys[rank][lane] & (MaxNear - 1)
			}
			b.castWall(lane, &walls[b.Near[row][lane]], &b.Wedges[b.WedgeCount], b.keeps(lane, rank))
		}
		b.WedgeCount++
	}
}

// castWall fills a lane of a wedge with the velocities that reach the wall within the horizon.
func (b *Batch) castWall(lane int, w *Wall, wedge *Wedge, kept bool) {
	s, radius := b.sight(lane, w), b.Own.Radius[lane]
	distance, clearance := plane.Max(s.nearest.Len(), tiny), float32(radius*w.Clearance)
	toward := s.nearest.Scale(1 / distance)

	left, right := tangents(s.from, clearance)
	otherLeft, otherRight := tangents(s.to, clearance)
	if left.Cross(otherLeft) > 0 {
		left = otherLeft
	}
	if right.Cross(otherRight) < 0 {
		right = otherRight
	}
	inward, outward := left.Right(), plane.Vec{X: 0 - right.Y, Y: right.X}
	if !(clearance < distance) {
		inward, outward = toward, toward
	}

	gap := plane.Max(distance-clearance, 0) + float32((radius+radius)*b.Tuning.Cushion)
	steepness := (gap + radius) / float32(radius*gap)
	wedge.Front.Set(lane, toward.Scale(1/gap), w.Velocity, plane.Max(b.PerArrival[lane], b.Tuning.PerWallHorizon))
	wedge.Left.Set(lane, inward.Scale(steepness), w.Velocity, 0)
	wedge.Right.Set(lane, outward.Scale(steepness), w.Velocity, 0)
	// For a centre that is on the wall, rounding decides which way toward points.
	if wedge.Ceiling[lane] = 0; kept && float32((radius+radius)*b.Tuning.OnBorder) < distance {
		wedge.Ceiling[lane] = NoCeiling
	}
}

// tangents returns the directions that just clear one end of a wall.
func tangents(end plane.Vec, clearance float32) (left, right plane.Vec) {
	perDistance := 1 / plane.Max(end.Len(), tiny)
	sine := plane.Min(float32(clearance*perDistance), 1)
	along, across := end.Scale(perDistance*plane.Sqrt(1-float32(sine*sine))), end.Scale(perDistance*sine).Right()
	return along.Sub(across), along.Add(across)
}
