package plan

// A focused view aims its samples at each target. They are spread evenly over a rectangle of an
// equal-area map of the sphere around the eye, so each stands for the same solid angle, and the
// rectangle can grow to the whole sphere for a target that holds the eye.

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/core/internal/standin"
)

const (
	// SpreadColumns is the width of a focused patch. Its rows run along the target.
	SpreadColumns = 8

	// A target fills only part of its rectangle, which gets more rays to make up for that. The part
	// is an estimate, so it errs toward more. More rays steady the count, at a cost in proportion.
	oversampling = 1.25
	leastFill    = 0.25
	// A rectangle larger than this, in steradians, is worth trying in a second frame.
	wideSpread = 0.5
)

// Spread is the rectangle of a focused patch, laid out as in sample.wgsl. A direction is a turn from
// Toward in the direction of Across, and a rise, which is its part along Along.
type Spread struct {
	Toward    mgl32.Vec3
	FirstTurn float32
	Across    mgl32.Vec3
	Turns     float32 // The width of the rectangle, in radians.
	Along     mgl32.Vec3
	FirstRise float32
	Rises     float32 // Its height.
	_         [3]float32
}

// SolidAngle is in steradians.
func (s *Spread) SolidAngle() float64 { return float64(s.Turns) * float64(s.Rises) }

// Scatter returns where a sample of a focused patch lies in the unit square.
//
// This is a Hammersley set with Owen's scrambling, by the hash of Laine and Karras. The rows of a
// lattice would vanish all at once behind an edge of their own slant.
func Scatter(column, row, rows uint32) (across, along float32) {
	return Across(column, row), (float32(SpreadColumns*row+bits.Reverse32(column)>>29) + 0.5) * (1 / float32(SpreadColumns*rows))
}

// Across is the first number of Scatter.
func Across(column, row uint32) float32 {
	if row < uint32(len(firstRows)) {
		return firstRows[row][column%SpreadColumns]
	}
	return scramble(column, row)
}

func scramble(column, row uint32) float32 {
	const seed = 0x6233f54b // The one of 6,000 with the least jumps as an edge slides over a capsule.
	x := row + seed*(column+1)
	x ^= x * 0x6c50b47c
	x ^= x * 0xb82f1e52
	x ^= x * 0xc7afe638
	x ^= x * 0x8d22f6e6
	return (float32(column) + (float32(bits.Reverse32(x)>>16)+0.5)/65536) / SpreadColumns
}

// firstRows has Across for a small patch.
var firstRows = func() (table [MaxTileSamples / SpreadColumns]standin.Row) {
	for i := range uint32(MaxTileSamples) {
		table[i/SpreadColumns][i%SpreadColumns] = scramble(i%SpreadColumns, i/SpreadColumns)
	}
	return table
}()

// ScatterRow is Scatter for a whole row.
func ScatterRow(to *[2]standin.Row, row, rows uint32) {
	scale := 1 / float32(SpreadColumns*rows)
	for column, place := range [SpreadColumns]uint32{0, 4, 2, 6, 1, 5, 3, 7} {
		to[1][column] = (float32(int32(SpreadColumns*row+place)) + 0.5) * scale
	}
	if row < uint32(len(firstRows)) {
		to[0] = firstRows[row]
		return
	}
	for column := range uint32(SpreadColumns) {
		to[0][column] = scramble(column, row)
	}
}

// CosSin serves angles within half a turn. WGSL's own are too rough for the angles of a far target.
// The conversions to float32 keep the compiler from fusing operations, which the vector kernel does not.
func CosSin(angle float32) (cos, sin float32) {
	x := float32(angle * 0.25)
	xx := float32(x * x)
	sin = x * (1 + float32(xx*(-1.0/6+float32(xx*(1.0/120+float32(xx*(-1.0/5040)))))))
	cos = 1 + float32(xx*(-1.0/2+float32(xx*(1.0/24+float32(xx*(-1.0/720+float32(xx*(1.0/40320))))))))
	cos, sin = 1-float32((sin+sin)*sin), float32((sin+sin)*cos)
	return 1 - float32((sin+sin)*sin), float32((sin + sin) * cos)
}

// Direction points through a point of the unit square.
func (s *Spread) Direction(across, along float32) (direction mgl32.Vec3) {
	cos, sin := CosSin(s.FirstTurn + float32(across*s.Turns))
	rise := s.FirstRise + float32(along*s.Rises)
	level := sqrt(max(1-float32(rise*rise), 0))
	for axis := range direction {
		direction[axis] = float32(float32(cos*level)*s.Toward[axis]) + float32(float32(sin*level)*s.Across[axis]) + float32(rise*s.Along[axis])
	}
	return direction
}

// focus returns the rectangle around a target's parts, and the rows of samples that it needs.
func (w *wedge) focus(parts []*scene.Bounds, whole *bvh.Box) (spread Spread, rows uint32) {
	middle, _ := measure(whole)
	toward, along := middle.plus(w.at, -1).unitOr(vecOf(&w.Forward)), longest(parts)
	across := toward.cross(along)
	if across.length() < 1e-3 {
		across = toward.cross(leastAxis(toward))
	}
	across = across.unitOr(across)
	spread = w.spreadOver(parts, toward, across, across.cross(toward))
	if spread.SolidAngle() > wideSpread && math.Abs(across.dot(along)) < 1e-9 {
		// From close by, a long target fits better around its own axis.
		if other := w.spreadOver(parts, along.cross(across), across, along); other.SolidAngle() < spread.SolidAngle() {
			spread = other
		}
	}
	if spread.SolidAngle() == 0 {
		return spread, 0
	}

	filled := 0.0
	for _, part := range parts {
		near, _ := w.distances(&part.Box)
		// From close by, a part looks larger than the distance to its middle says.
		distance := min(vec{part.Center[0], part.Center[1], part.Center[2]}.plus(w.at, -1).length(), 1.5*float64(near))
		var area vec
		for i, share := range [3]float64{toward.x, toward.y, toward.z} {
			area = area.plus(vecOf((*mgl32.Vec3)(part.Profile[3*i:])), share)
		}
		filled += area.length() / (distance * distance)
	}
	fill := filled / spread.SolidAngle()
	if spread.Turns >= 2*math.Pi { // From among its limbs, there is no telling.
		fill = leastFill
	} else if !(fill < 1) {
		fill = 1
	}
	return spread, uint32(math.Ceil(oversampling * float64(w.Rays) / max(fill, leastFill) / SpreadColumns))
}

// spreadOver bounds the corners of the parts in a frame of unit vectors.
func (w *wedge) spreadOver(parts []*scene.Bounds, toward, across, along vec) Spread {
	frame := mgl64.Mat3{across.x, along.x, toward.x, across.y, along.y, toward.y, across.z, along.z, toward.z}
	// As tangents: the least and most turn, and the least and most rise. The most are negated, for Go's cheaper min.
	left, right, bottom, top := math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)
	around := false
	for _, part := range parts {
		corners := part.Corners(w.position, &frame)
		for i := range corners {
			x, y, depth := corners[i][0], corners[i][1], corners[i][2]
			if depth <= 0 {
				around = true
				continue
			}
			// An edge can rise higher than its ends, but not above where it would straight ahead.
			steep, shallow := y/depth, y/math.Sqrt(x*x+depth*depth)
			left, right = min(left, x/depth), min(right, -x/depth)
			bottom, top = min(bottom, steep, shallow), min(top, -steep, -shallow)
		}
	}
	firstTurn, lastTurn, firstRise, lastRise := -math.Pi, math.Pi, -1.0, 1.0
	if !around {
		firstTurn, lastTurn = math.Atan(left), math.Atan(-right)
		firstRise, lastRise = bottom/math.Hypot(1, bottom), -top/math.Hypot(1, top)
	}
	return Spread{
		Toward: toward.narrow(), Across: across.narrow(), Along: along.narrow(),
		FirstTurn: float32(firstTurn), Turns: float32(lastTurn - firstTurn),
		FirstRise: float32(firstRise), Rises: float32(lastRise - firstRise),
	}
}

// longest returns the unit vector along which a target is longest: that of its one part, or else one
// of the world's axes, which does not swing as the parts move.
func longest(parts []*scene.Bounds) (along vec) {
	span := &parts[0].Span
	if len(parts) > 1 {
		whole := bvh.NoBox()
		for _, part := range parts {
			whole.Add(&part.Box)
		}
		span = new(mgl64.Diag3(scene.Widen(whole.Max.Sub(whole.Min))))
	}
	for axis := range 3 {
		// Of two about as long, the first wins, so that rounding does not choose.
		if edge := column(span, axis); edge.dot(edge) > 1.01*along.dot(along) {
			along = edge
		}
	}
	return along.unitOr(vec{y: 1})
}

// leastAxis returns an axis that is far from parallel to a unit vector.
func leastAxis(v vec) vec {
	if math.Abs(v.x) < 0.5 {
		return vec{x: 1}
	}
	return vec{y: 1}
}
