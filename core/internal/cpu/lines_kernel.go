package cpu

// The kernels with a line in each lane, but for shadeLines. As elsewhere, the scalar ones are the
// specification, and their conversions to float32 keep the compiler from fusing operations.

import (
	"math"
	"math/bits"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/standin"
	"seeway/internal/vector"
)

type lineKernels struct {
	cullLines    func(l *lines, groups []standin.Lines, first int, weight float32)
	projectLines func(*lines)
	boundLines   func(*lines)
	clipLines    func(*lines, *viewLimits)
	shadeLines   func(l *lines, c *caster, refs []bvh.Ref, leaves []bvh.Leaf)
	resolveLines func(*lines)
	addOpacity   func(l *lines, d *ellipsoidCaster, groups []standin.Ellipsoids, opacity *column)
	fadeLines    func(l *lines, groups []standin.Lines, lamp *lamp)
	lightLines   func(l *lines, groups []standin.Lines, lamp *lamp, light *column)
	sumLines     func(*lines)
	rankLines    func(l *lines, near *spot) (covered mask)
	rescoreLines func(l *lines, within *spot)
}

func laneOf(v *vectors, lane int) vec { return vec{v[0][lane], v[1][lane], v[2][lane]} }

// cullLinesScalar appends the lines of some groups that face the source. first is the index of the first.
// Until they are projected, start and back hold their ends.
func cullLinesScalar(l *lines, groups []standin.Lines, first int, weight float32) {
	for i := range len(groups) * lanes {
		g, lane := &groups[i/lanes], i%lanes
		start, end := laneOf(&g.Start, lane), laneOf(&g.End, lane)
		if facing := dotVec(l.center.plus(l.toSource).minus(rounded(start.plus(end), 0.5)), laneOf(&g.Area, lane)); facing > 0 || l.keepAll != 0 {
			start.putIn(&l.start, l.count)
			end.putIn(&l.back, l.count)
			l.size[l.count], l.weight[l.count], l.index[l.count] = facing, weight, uint32(first+i)
			l.count++
		}
	}
}

// projectLinesScalar also fills up the last group with lines that count for nothing.
func projectLinesScalar(l *lines) {
	for i := l.count; i < l.groups*lanes; i++ {
		vecIn(&l.start, i-1).putIn(&l.start, i)
		vecIn(&l.back, i-1).putIn(&l.back, i)
		l.size[i], l.weight[i], l.index[i] = 0, 0, 0
	}
	for i := range l.groups * lanes {
		from, to := l.project(vecIn(&l.start, i)), l.project(vecIn(&l.back, i))
		for axis := range 3 {
			back := float32((from[axis] - to[axis]) * (1.0 / lineBits))
			l.start[axis][i], l.back[axis][i] = from[axis]+float32(back*0.5), back
		}
	}
}

func (p *projection) project(point vec) [3]float32 {
	v := p.along(point.minus(p.center))
	scale := 1 / vector.MulAdd(v.z, p.perspective, 1)
	return [3]float32{float32(v.x * scale), float32(v.y * scale), float32(v.z * scale)}
}

// boundLinesScalar opens the lines, and bounds them.
func boundLinesScalar(l *lines) {
	for i := range l.groups * lanes {
		if l.open[i] = l.allOpen; i >= l.count {
			l.open[i] = 0
		}
	}
	for axis := range 3 {
		l.whole[0][axis], l.whole[1][axis] = math.MaxFloat32, math.MaxFloat32
		for g := range l.groups {
			low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32)
			for i := g * lanes; i < (g+1)*lanes; i++ {
				start, end := l.start[axis][i], l.start[axis][i]-float32(l.back[axis][i]*lineBits)
				low, high = min(low, start, end), max(high, start, end)
			}
			l.sides[1][axis][g], l.sides[0][axis][g] = low, high
			l.whole[0][axis], l.whole[1][axis] = min(l.whole[0][axis], low), min(l.whole[1][axis], -high)
		}
	}
}

// below returns the bits at which value - (k + 1) * back is below zero.
func below(value, back float32) uint32 {
	var beyond uint32 // The bits from the crossing on.
	if steps := value / back; !(steps > 0) {
		beyond = math.MaxUint32
	} else if steps < lineBits {
		beyond = math.MaxUint32 << uint32(steps)
	}
	return beyond ^ uint32(int32(math.Float32bits(back))>>31)
}

// close keeps some of a group's bits.
func (l *lines) close(group int, kept func(line int) uint32) {
	var left uint32
	for i := group * lanes; i < (group+1)*lanes; i++ {
		l.open[i] &= kept(i)
		left |= l.open[i]
	}
	if left == 0 {
		l.alive &^= 1 << group
	}
}

// viewLimits is a focused view's angles and range, in a projection.
type viewLimits struct {
	ahead, aside, above vec        // Its axes, each as a plane of (x, y, 1).
	halfFov             [4]float32 // As the view's.
	slackAcross         float32    // These two are large for a view that has no such limit, and else zero.
	slackUpward         float32
	maxRange            float32
}

// margin is below zero out of view.
func (v *viewLimits) margin(p *projection, x, y, z float32) float32 {
	along := func(axis vec) float32 { return float32(axis.x*x) + float32(axis.y*y) + axis.z }
	length := sqrt(dotVec(vec{x, y, p.distance}, vec{x, y, p.distance}))
	return min(
		float32(along(v.ahead)*v.halfFov[1])-float32(abs(along(v.aside))*v.halfFov[0])+v.slackAcross,
		float32(length*v.halfFov[3])-abs(along(v.above))+v.slackUpward,
		float32((1-float32(z*p.perspective))*v.maxRange)-length)
}

// clipLinesScalar closes what is out of view.
func clipLinesScalar(l *lines, v *viewLimits) {
	for g := range l.groups {
		l.close(g, func(i int) uint32 {
			end := func(axis int) float32 { return l.start[axis][i] - float32(l.back[axis][i]*lineBits) }
			first, last := v.margin(&l.projection, l.start[0][i], l.start[1][i], l.start[2][i]), v.margin(&l.projection, end(0), end(1), end(2))
			return ^below(first, (first-last)*(1.0/lineBits))
		})
	}
}

// resolveLinesScalar turns the bits into shares and the sizes into solid angles, and readies the columns that follow.
func resolveLinesScalar(l *lines) {
	for i := range l.groups * lanes {
		for axis := range 3 {
			l.middle[axis][i] = l.start[axis][i] - float32(l.back[axis][i]*(middleBit+1))
		}
		flat, nearness := vec{l.middle[0][i], l.middle[1][i], l.distance}, 1-float32(l.middle[2][i]*l.perspective)
		nearness /= sqrt(dotVec(flat, flat)) // The inverse of its distance.
		l.size[i] = l.size[i] * nearness * (nearness * nearness)
		l.shown[i] = float32(bits.OnesCount32(l.open[i])) * (1.0 / lineBits)
		l.opacity[i] = 0
		l.covered[i] = 0
		l.transmittance[i] = 1
		l.light[i] = 0
	}
}

// ellipsoidCaster takes a body's ellipsoids into a projection. Each hides what lies behind its middle.
type ellipsoidCaster struct {
	spilled [6]row //nolint:unused // The assembly spills eight outlines to it.

	shift              vec     // From the figure's middle to their origin.
	leastW             float32 // Nearer ones are not there.
	skipFirst, skipEnd int32   // They do not hide the lines of these indices.
}

// addOpacityScalar adds the opacity of some ellipsoids at the middle of each line.
func addOpacityScalar(l *lines, d *ellipsoidCaster, groups []standin.Ellipsoids, opacity *column) {
	for k := range len(groups) * lanes {
		g, lane := &groups[k/lanes], k%lanes
		at := l.along(laneOf(&g.Center, lane).plus(d.shift))
		a, b, c := l.along(laneOf(&g.Axes[0], lane)), l.along(laneOf(&g.Axes[1], lane)), l.along(laneOf(&g.Axes[2], lane))
		x, y := vec{a.x, b.x, c.x}, vec{a.y, b.y, c.y}
		spread := standin.Spread{XX: dotVec(x, x), XY: dotVec(x, y), YY: dotVec(y, y)}
		w := float32(at.z*l.perspective) + 1
		// Whether it reaches the box of the lines along an axis, at its own depth.
		reaches := func(axis int, at, square float32) bool {
			gap := max(float32(w*l.whole[0][axis])-at, float32(w*l.whole[1][axis])+at, 0)
			return gap*gap < square*(1+standin.Fade)
		}
		if !(d.leastW < w && float32(w*l.whole[1][2])+at.z < 0 && reaches(0, at.x, spread.XX) && reaches(1, at.y, spread.YY)) {
			continue
		}
		o, ok := spread.Outline()
		o.A, o.B, o.C = o.A*w, o.B*w, o.C*w
		for i := 0; i < l.groups*lanes && ok; i++ {
			if index := int32(l.index[i]); at.z/w < l.middle[2][i] && (index < d.skipFirst || index >= d.skipEnd) {
				opacity[i] += o.Opacity(l.middle[0][i]-at.x/w, l.middle[1][i]-at.y/w)
			}
		}
	}
}

// lamp is a plan.Light, measured from a figure's origin. A sun has an endless range and a whole cone.
type lamp struct {
	position, direction   vec
	cone, fade, intensity float32 // fade is the inverse of its range.
	falloff               plan.Falloff
}

func (l *lamp) wayTo(groups []standin.Lines, line int) vec {
	group := &groups[line/lanes]
	return rounded(laneOf(&group.Start, line%lanes).plus(laneOf(&group.End, line%lanes)), 0.5).minus(l.position)
}

// fadeLinesScalar takes a shaped lamp's falloff out of what is let through to each line.
func fadeLinesScalar(l *lines, groups []standin.Lines, lamp *lamp) {
	for i := range len(groups) * lanes {
		way := lamp.wayTo(groups, i)
		distance := max(sqrt(dotVec(way, way)), plan.Nearest)
		l.transmittance[i] *= lamp.falloff.Share(distance, float32(distance*lamp.fade), dotVec(lamp.direction, way)/distance)
	}
}

// lightLinesScalar adds a lamp's light on the middle of each of a figure's lines, which have all been kept.
func lightLinesScalar(l *lines, groups []standin.Lines, lamp *lamp, light *column) {
	for i := range len(groups) * lanes {
		way := lamp.wayTo(groups, i)
		distance := sqrt(dotVec(way, way))
		if l.open[i] != 0 && !(dotVec(lamp.direction, way) < distance*lamp.cone) {
			unshadowed := float32(max(1-float32(distance*lamp.fade), 0) * lamp.intensity)
			light[i] += float32(float32(unshadowed*l.transmittance[i]) * (1 - min(l.opacity[i], 1)))
		}
	}
}

// The totals over lines.
const (
	sumWhole       = iota // Of size * weight.
	sumSeen               // That, times the share that shows. The next two are that, times their column.
	sumTransmitted        //
	sumLight              //
	sumSize               // Of size * shown * passed.
	sumFacing             // The count of lines with a size,
	sumVisible            // and of those that show.
	sumMass               // Of size * shown, and of that times x and y.
	sumX
	sumY
	lineSums
)

// The rows of the best lines.
const bestScore, bestLine, bestX, bestY = 0, 1, 2, 3

// A line in thick smoke is still aimed at, if there is no other.
const leastTransmittance = 1.0 / 1024

// sumLinesScalar takes the ellipsoids into account, and sums. It leaves in size the part that shows.
func sumLinesScalar(l *lines) {
	var sums [lineSums]row
	for i := range l.groups * lanes {
		size, shown := float32(l.size[i]*(1-min(l.covered[i], 1))), float32(l.shown[i]*(1-min(l.opacity[i], 1)))
		whole, mass := float32(size*l.weight[i]), float32(size*shown)
		seen := float32(whole * shown)
		count := func(x float32) float32 {
			if x > 0 {
				return 1
			}
			return 0
		}
		for sum, term := range [lineSums]float32{
			whole, seen, seen * l.transmittance[i], seen * l.light[i], mass * l.transmittance[i], count(size), count(mass), mass, mass * l.middle[0][i], mass * l.middle[1][i],
		} {
			sums[sum][i%lanes] += float32(term)
		}
		l.size[i] = mass
		l.shown[i] = shown
		l.score[i] = float32(float32(float32(shown*shown)*shown)*(l.transmittance[i]+leastTransmittance)) * mass
	}
	for sum, r := range &sums {
		l.totals[sum] = (r[0] + r[2]) + (r[1] + r[3]) + ((r[4] + r[6]) + (r[5] + r[7]))
	}
}

// spot is a place in a projection, and the inverse of the square of a distance from it.
type spot struct{ x, y, sharpness float32 }

func (l *lines) remoteness(i int, from *spot) float32 {
	x, y := l.middle[0][i]-from.x, l.middle[1][i]-from.y
	return float32(vector.MulAdd(y, y, float32(x*x)) * from.sharpness)
}

// rankLinesScalar finds the first line in each lane whose score, which halves at a spot's distance, is the best.
// It returns the lanes that have cover within that distance.
func rankLinesScalar(l *lines, near *spot) (covered mask) {
	l.best = [len(l.best)]row{}
	for i := range l.groups * lanes {
		if l.remoteness(i, near) < 1 && l.shown[i] < 1 && l.weight[i] > 0 {
			covered |= 1 << (i % lanes)
		}
		score := l.score[i] / (l.remoteness(i, near) + 1)
		if best, lane := &l.best, i%lanes; score > best[bestScore][lane] {
			best[bestScore][lane], best[bestLine][lane], best[bestX][lane], best[bestY][lane] = score, float32(i/lanes), l.middle[0][i], l.middle[1][i]
		}
	}
	return covered
}

// A line of which the inverse of this is hidden counts as cover, and one such line halves a score from
// where its nearness is that inverse.
const coverWeight = 4

// rescoreLinesScalar scales each lane's best score by what is within a spot's distance of its line.
func rescoreLinesScalar(l *lines, within *spot) {
	for lane := range lanes {
		var body, cover float32
		for i := range l.count {
			nearness := max(1-l.remoteness(i, &spot{l.best[bestX][lane], l.best[bestY][lane], within.sharpness}), 0)
			nearness *= nearness
			body += float32(nearness * l.size[i])
			cover += float32(nearness * min((1-l.shown[i])*coverWeight, 1))
		}
		l.best[bestScore][lane] *= body / (float32(cover*coverWeight) + 1)
	}
}
