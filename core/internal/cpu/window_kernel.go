package cpu

// The arithmetic of shadows on a level map. It is done in the grid's space: x counts columns and y rows from
// the eye, and the map lies at a depth along z.

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
)

type windowKernels struct {
	boundShadows func(h *shadows, f *gridFrame, node *bvh.Node, to *shadowBounds) mask
	cutShadows   func(h *shadows, f *gridFrame, leaf *bvh.Leaf, points *pointMask, bands mask, firstWord, endWord int)
	openBands    func(h *shadows, b *shadowBounds, child int) mask
}

// pointMask has a bit for each point of a window, by word and then by row.
type pointMask [plan.WindowSide / plan.WindowWord][plan.WindowSide]uint32

// shadows is what the kernels work in.
type shadows struct {
	open pointMask // The points that nothing is known to hide.
	sure pointMask // Those that no glass and no mask may dim or hide.

	// Of the leaf at hand. This and the next have a triangle in each of their first four lanes.
	corners [3]vectors //nolint:unused // The assembly does use it.
	planes  [4]shadowPlane
	bounds  [2*bvh.MaxDepth + 2]shadowBounds // For each node on the way down, through the instances and then a surface.

	eye, size    [2]float32 // The eye's column and row in the window, and how many of each that has.
	depth, reach float32    // No point is farther from the eye than reach, along the map.
	nesting      int
}

// gridFrame takes the points of a tree to the grid's space.
type gridFrame struct {
	linear mgl32.Mat3
	shift  mgl32.Vec3
	slack  float32 // How far its points may be from where they were meant to be.
}

// shadowBounds has a rectangle of the window for each of a node's boxes.
type shadowBounds struct {
	first, end [2][lanes]int32 // The column and the row.
	gap        row             // From the eye to the box, along the map.
}

// shadowPlane bounds a shadow. In the row at y, it lies at the column slope * y + offset.
type shadowPlane struct {
	slope, offset row
	limit         row // Infinity where the shadow lies at greater columns, and else its negative.
}

const (
	// These keep quotients finite.
	leastGap, leastNormal, leastSlant = 1e-20, 1e-30, 1e-12
	// A point of the grid may be off by this share of its numbers, besides its frame's slack.
	gridSlack = 4 * plan.Rounding
)

// windowRows has the number of each row, so that a kernel can load eight.
var windowRows = func() (rows [plan.WindowSide]float32) {
	for i := range rows {
		rows[i] = float32(i)
	}
	return rows
}()

// lesser and greater treat NaN as the vector instructions do.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// spanBits returns the bits of some columns that fall in a word.
func spanBits(first, end int32, word int) uint32 {
	const all = uint32(math.MaxUint32)
	skipped := int32(word * plan.WindowWord)
	return all << max(first-skipped, 0) &^ (all << max(end-skipped, 0))
}

// openBandsScalar returns a bit for each band of eight rows that has an open point within a box's rectangle.
func openBandsScalar(h *shadows, b *shadowBounds, child int) (bands mask) {
	for word := range h.open {
		wanted := spanBits(b.first[0][child], b.end[0][child], word)
		for row := b.first[1][child]; row < b.end[1][child] && wanted != 0; row++ {
			if h.open[word][row]&wanted != 0 {
				bands |= 1 << (row / lanes)
			}
		}
	}
	return bands
}

// boundShadowsScalar returns a bit for each of a node's boxes whose shadow may fall within the window.
func boundShadowsScalar(h *shadows, f *gridFrame, node *bvh.Node, to *shadowBounds) (cast mask) {
	for i, child := range node.Children {
		box := node.Box(i)
		middle, half := rounded(vecOf(&box.Max).plus(vecOf(&box.Min)), 0.5), rounded(vecOf(&box.Max).minus(vecOf(&box.Min)), 0.5)
		var low, high, gap [3]float32
		for axis := range 3 {
			center, reach := roundedDot(rowOf(&f.linear, axis), middle)+f.shift[axis], roundedDot(rowOf(&f.linear, axis).abs(), half)
			reach += f.slack + float32((abs(center)+reach)*gridSlack)
			low[axis], high[axis] = center-reach, center+reach
			gap[axis] = greater(greater(low[axis], -high[axis]), 0)
		}
		to.gap[i] = sqrt(float32(gap[0]*gap[0]) + float32(gap[1]*gap[1]))
		// A ray through the box has left the window or met the map once it is this many times as far from the eye.
		stretch := lesser(h.reach/greater(to.gap[i], leastGap), (h.depth+f.slack)/greater(low[2], leastGap))
		falls := child != bvh.Empty && !(stretch < 1) && !(high[2] < 0)
		for axis := range 2 {
			within := func(at float32) float64 { return float64(lesser(greater(at, 0), h.size[axis])) }
			to.first[axis][i] = int32(math.Ceil(within(lesser(low[axis], float32(low[axis]*stretch)) + h.eye[axis])))
			to.end[axis][i] = int32(math.Floor(within(greater(high[axis], float32(high[axis]*stretch)) + h.eye[axis] + 1)))
			falls = falls && to.first[axis][i] < to.end[axis][i]
		}
		if falls {
			cast |= 1 << i
		}
	}
	return cast
}

// cutShadowsScalar clears the points that a leaf's triangles hide, in some bands and words.
func cutShadowsScalar(h *shadows, f *gridFrame, leaf *bvh.Leaf, points *pointMask, bands mask, firstWord, endWord int) {
	for i := range bvh.Width {
		if !h.findPlanes(f, leaf, i) {
			continue
		}
		for row := range plan.WindowSide {
			if bands>>(row/lanes)&1 == 0 {
				continue
			}
			y, left, right := windowRows[row]-h.eye[1], float32(0), float32(plan.WindowSide)
			for k := range h.planes {
				p := &h.planes[k]
				x := float32(p.slope[i]*y) + p.offset[i]
				left, right = greater(lesser(x, p.limit[i]), left), lesser(greater(x, p.limit[i]), right)
			}
			first, end := int32(math.Ceil(float64(lesser(left, plan.WindowSide)))), int32(math.Floor(float64(greater(right, -1))))+1
			for word := firstWord; word < endWord; word++ {
				points[word][row] &^= spanBits(first, end, word)
			}
		}
	}
}

// findPlanes is false for a triangle that hides nothing: one that is not between the eye and the map, or whose plane
// the eye lies on. A shadow is widened by the slack, so that none has a crack, and starts as far behind its triangle.
func (h *shadows) findPlanes(f *gridFrame, leaf *bvh.Leaf, i int) bool {
	var corners [3]vec
	for c := range corners {
		corner := vec{leaf[c][0][i], leaf[c][1][i], leaf[c][2][i]}
		corners[c] = vec{roundedDot(rowOf(&f.linear, 0), corner), roundedDot(rowOf(&f.linear, 1), corner), roundedDot(rowOf(&f.linear, 2), corner)}.plus(vecOf(&f.shift))
	}
	a, b, c := corners[0], corners[1], corners[2]
	slack := f.slack + float32((sizeOf(a)+sizeOf(b.minus(a))+sizeOf(c.minus(a)))*gridSlack)
	normal := roundedCross(b.minus(a), c.minus(a))
	volume, margin := roundedDot(a, normal), float32(sizeOf(normal)*slack)
	if !(margin < abs(volume)) || greater(greater(a.z, b.z), c.z)+slack < 0 || h.depth+slack < lesser(lesser(a.z, b.z), c.z) {
		return false
	}
	sign := float32(math.Copysign(1, float64(volume)))
	put := func(p *shadowPlane, normal vec, offset float32) {
		normal = rounded(normal, sign)
		if least := float32((abs(normal.y)+abs(normal.z))*leastSlant) + leastNormal; abs(normal.x) < least {
			normal.x = least
		}
		scale := -1 / normal.x
		p.slope[i], p.offset[i] = normal.y*scale, float32((float32(normal.z*h.depth)+offset)*scale)+h.eye[0]
		p.limit[i] = float32(math.Copysign(math.Inf(1), float64(normal.x)))
	}
	put(&h.planes[3], normal, float32(abs(volume)*-(1+plan.Tie))-margin)
	for k, from := range corners {
		edge := corners[(k+1)%3].minus(from)
		put(&h.planes[k], roundedCross(from, edge), float32(sizeOf(edge)*float32(slack*(h.reach+h.depth))))
	}
	return true
}

// sizeOf is at least a vector's length.
func sizeOf(v vec) float32 { return abs(v.x) + abs(v.y) + abs(v.z) }

func roundedCross(a, b vec) vec {
	return vec{float32(a.y*b.z) - float32(a.z*b.y), float32(a.z*b.x) - float32(a.x*b.z), float32(a.x*b.y) - float32(a.y*b.x)}
}
