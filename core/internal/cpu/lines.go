package cpu

// A figure's lines, seen from an eye or a lamp.
//
// They are projected so that the rays from that source run along z, and those that face it are packed
// together. Each line has 32 samples, one for each bit of a word. A triangle's shadow is a few planes,
// and each plane cuts the word at one bit, so hiding a line costs about what hiding a point would.

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
	"seeway/core/internal/standin"
	"seeway/internal/vector"
)

const (
	mostLines = standin.MaxGroups * lanes
	lineBits  = 32
	middleBit = 16
)

// column has a number for each line, and room for a vector more.
type column [mostLines + lanes]float32

// projection takes a point that is (x, y, z) along its axes from the middle of a figure to
// (x, y, z) / w, where w = 1 + z * perspective. Planes stay planes.
type projection struct {
	axes        [3]vec
	center      vec     // The figure's.
	toSource    vec     // From there. For a sun, one unit long.
	distance    float32 // That way's length; 0 for a sun.
	perspective float32 // Its inverse; 0 for a sun.
}

func (p *projection) aim(f *plan.Figure, toSource vec, sun bool) {
	length := toSource.length()
	p.center, p.toSource, p.distance, p.perspective = vecOf(&f.Center), toSource, length, 1/length
	// Boxes around groups are tightest with y along the figure.
	across := vec{toSource.z, 0, -toSource.x}
	if steep := 0.9 * length; f.Half[2] > f.Half[1] && abs(toSource.z) < steep || abs(toSource.y) >= steep {
		across = vec{-toSource.y, toSource.x, 0}
	}
	across, forward := across.times(1/across.length()), toSource.times(-p.perspective)
	if p.axes[0], p.axes[1], p.axes[2] = across, forward.cross(across), forward; sun {
		p.distance, p.perspective = 0, 0
	}
}

// along returns a vector's parts along the axes.
func (p *projection) along(v vec) vec {
	return vec{dotVec(p.axes[0], v), dotVec(p.axes[1], v), dotVec(p.axes[2], v)}
}

// roughlyAlong is along for what no kernel repeats, where fusing in software would be slow.
func (p *projection) roughlyAlong(v *mgl32.Vec3) vec {
	return vec{p.axes[0].dot(vecOf(v)), p.axes[1].dot(vecOf(v)), p.axes[2].dot(vecOf(v))}
}

// dotVec rounds as the kernels of lines do.
func dotVec(a, b vec) float32 {
	return vector.MulAdd(a.z, b.z, vector.MulAdd(a.y, b.y, float32(a.x*b.x)))
}

// lines is those of one figure from one source.
type lines struct {
	// Bit k lies at start - (k + 1) * back.
	start, back [3]column
	// size is its patch's area toward the source, times their distance, until resolveLines.
	size, weight column // The weight is its part's.
	index        [len(column{})]uint32
	open         [len(column{})]uint32 // The bits that nothing hides.

	sides [2][4][standin.MaxGroups]float32 // Around each group: the most along each axis, and the least.
	whole [2]vec4                          // Around all: the least, and the most negated.
	boxes [standin.MaxGroups]row           //nolint:unused // The assembly spills to it.

	// What follows the triangles.
	middle               [3]column
	shown                column // The share of it that shows.
	opacity, covered     column // Of other bodies' ellipsoids, and of those of its body's other outfits.
	transmittance, light column // What glass and smoke let through, and the light on it.
	score                column // How safe it is to aim at.
	best                 [4]row // In each lane.
	totals               [2 * lanes]float32

	projection
	count, groups int
	alive         uint32 // The groups that have an open bit.
	keepAll       uint32 // All ones if the lines that face away are kept too.
	allOpen       uint32 // The bits that each starts with.
}

// at returns where one of a line's bits is, from the figure's origin.
func (l *lines) at(line, bit int) vec {
	at := vecIn(&l.start, line).minus(vecIn(&l.back, line).times(float32(bit + 1)))
	at = at.times(1 / (1 - at.z*l.perspective))
	return l.center.plus(l.axes[0].times(at.x)).plus(l.axes[1].times(at.y)).plus(l.axes[2].times(at.z))
}

func vecIn(columns *[3]column, i int) vec { return vec{columns[0][i], columns[1][i], columns[2][i]} }

func (a vec) putIn(columns *[3]column, i int) {
	columns[0][i], columns[1][i], columns[2][i] = a.x, a.y, a.z
}

// safestBit is the middle of the longest run of open bits, or of the whole line if there are none.
func safestBit(open uint32) (bit int) {
	if open == 0 || open == math.MaxUint32 {
		return middleBit
	}
	length := 1
	for ; open&(open>>1) != 0; length++ {
		open &= open >> 1
	}
	return bits.TrailingZeros32(open) + length/2
}

// begin projects the lines that face an eye, or for a light the middles of all.
func (l *lines) begin(k *kernels, f *plan.Figure, heaviest float32, forLight bool) {
	if l.count, l.keepAll, l.allOpen = 0, 0, math.MaxUint32; forLight {
		l.keepAll, l.allOpen = math.MaxUint32, 1<<middleBit
	}
	for i := range f.Pieces {
		piece := &f.Pieces[i]
		k.cullLines(l, f.Lines[piece.First:piece.End], piece.First*lanes, piece.Part.Weight/heaviest)
	}
	l.groups = (l.count + lanes - 1) / lanes
	if l.alive = uint32(uint64(1)<<l.groups - 1); l.count > 0 {
		k.projectLines(l)
		k.boundLines(l)
	}
}
