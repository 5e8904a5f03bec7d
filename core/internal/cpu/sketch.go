package cpu

// Most rays of a grid's patch miss the target, and the rest share their way down its tree. A sketch
// goes down the tree once for a whole tile instead. It projects boxes onto the grid and drops those
// that lie between the centres of pixels; then it projects the triangles that are left, and marks
// each pixel with the leaves that may cover it.
//
// A sketch decides nothing. It errs toward marking, by a bound on all rounding, and each marked
// pixel's ray is then tested against its leaves. So the counts are those of tracing every ray.

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

const (
	// What a sketch may spend for each sample, and at most. Past that, as in dense foliage, tracing
	// is cheaper, since a ray stops at its first hit. The most keeps a kernel's call under 100 µs.
	leavesPerSample, mostLeaves = 16, 2048
	workPerSample, mostWork     = 32, 16384
	spareSamples                = 8 // Added to a tile's, for the top of the tree.
	mostParts                   = 64

	// Between them, a ray and its sketch round a position by less than this share of its distance.
	rounding = 16.0 / (1 << 24)
	// A sketch with a wider margin, in pixels, would mark too much. That takes an eye at the target,
	// a very narrow view or a very uneven scale.
	widestMargin = 0.25
	// Depths and products within these stay clear of the ends of float32.
	leastDepth, largestProduct = 1e-15, 1e30

	// A mark is a pixel of the tile, column by column, and above that a place in sketch.leaves.
	markPixelBits = 11
	tilePixels    = 1 << markPixelBits
)

// lens projects an instance's space onto a tile. Pixel centres are at whole x and y.
type lens struct {
	eye       [3]float32
	rows      [3][3]float32 // From an offset from the eye to x * depth, y * depth and depth.
	sizes     [3][3]float32 // Their absolute values.
	low, high [2]float32    // The tile's outermost pixels. Its middle is at 0, which keeps boxes tight.
	margin    float32       // No ray is farther than this from where its pixel is taken to be.
	middle    float32       // The number of the pixel at 0.
}

// hint is a leaf that a pixel's ray may hit. A pixel's hints are a list, from the last part to the first.
type hint struct {
	leaf          bvh.Ref
	part, earlier uint16
}

// noPart is that of hint 0, which ends every list.
const noPart = mostParts

// sketch is what a tile's rays may hit on a body.
type sketch struct {
	tile   plan.Rect
	marked [plan.TileWidth]uint64 // A bit for each row.
	first  [tilePixels]uint16     // In hints.
	hints  []hint
	work   int // Left to spend: one for each step of markLeaves, and for each mark.

	// The kernels' own, for one part at a time. They write up to a vector past each list.
	lens
	nodeCount, leafCount, markCount int
	corners                         [3][2]row //nolint:unused // The assembly spills to it.
	nodes, leaves                   [mostLeaves + lanes]bvh.Ref
	marks                           [mostWork + 2*lanes]uint32
}

// focus readies the lens for a tile, or returns false if the instance cannot be sketched.
func (l *lens) focus(p *scene.Placed, v *plan.View, tile plan.Rect) bool {
	column, row := (tile.Left+tile.Right)/2, (tile.Top+tile.Bottom)/2
	l.low = [2]float32{-float32(column - tile.Left), -float32(row - tile.Top)}
	l.high = [2]float32{float32(tile.Right - 1 - column), float32(tile.Bottom - 1 - row)}
	l.middle = -l.low[0]*plan.TileHeight - l.low[1]
	l.eye = transform(&p.Inverse, v.Position.Sub(p.Origin))

	// In the instance's space: the ray through the middle, and the steps to the next column and row.
	var steps [3]mgl64.Vec3
	longest := 0.0 // Bounds the terms of any ray's direction.
	across, upward := float64(2*column+1)-float64(v.Width), float64(v.Height)-float64(2*row+1)
	for from := range 3 {
		right, up, forward := float64(v.Right[from]), float64(v.Up[from]), float64(v.Forward[from])
		size := math.Abs(forward) + (math.Abs(across)+plan.TileWidth)*math.Abs(right) + (math.Abs(upward)+plan.TileHeight)*math.Abs(up)
		most := 0.0
		for to := range 3 {
			m := float64(p.Inverse[3*from+to])
			steps[0][to] += m * 2 * right
			steps[1][to] -= m * 2 * up
			steps[2][to] += m * (forward + across*right + upward*up)
			most = max(most, math.Abs(m))
		}
		longest += most * size
	}
	var norms [3]float64
	var normals [3]mgl64.Vec3
	for i := range 3 { // Spelled out, since mathgl's copies of vectors take several times as long.
		a, b := &steps[(i+1)%3], &steps[(i+2)%3]
		normals[i][0], normals[i][1], normals[i][2] = a[1]*b[2]-a[2]*b[1], a[2]*b[0]-a[0]*b[2], a[0]*b[1]-a[1]*b[0]
	}
	scale := 1 / (steps[0][0]*normals[0][0] + steps[0][1]*normals[0][1] + steps[0][2]*normals[0][2])
	for i := range 3 {
		for axis := range 3 {
			x := normals[i][axis] * scale
			l.rows[i][axis], l.sizes[i][axis], norms[i] = float32(x), float32(math.Abs(x)), norms[i]+math.Abs(x)
		}
	}

	var nearest, reach float64
	for axis, m := range l.rows[2] {
		low, high := float64(p.Surface().Box.Min[axis]-l.eye[axis]), float64(p.Surface().Box.Max[axis]-l.eye[axis])
		nearest, reach = nearest+min(float64(m)*low, float64(m)*high), max(reach, -low, high)
	}
	longest = max(longest, reach/nearest)
	l.margin = float32(rounding * longest * max(norms[0], norms[1]) * (1 + longest*norms[2]))
	return nearest > leastDepth && l.margin < widestMargin && rounding*longest*norms[2] < widestMargin &&
		max(norms[0], norms[1], norms[2])*max(reach, 1) < largestProduct
}

// draw sketches the parts of a body in a tile of a grid, or returns false if the tile is better traced.
func (s *sketch) draw(k *kernels, parts []*scene.Placed, v *plan.View, tile plan.Rect) bool {
	samples := int(tile.Samples()) + spareSamples
	s.tile, s.marked, s.hints = tile, [plan.TileWidth]uint64{}, append(s.hints[:0], hint{part: noPart})
	clear(s.first[:(tile.Right-tile.Left)*plan.TileHeight])
	s.work = min(workPerSample*samples, mostWork)
	for part, p := range parts {
		if !s.focus(p, v, tile) || !s.sift(k, p.Surface().Nodes, min(leavesPerSample*samples, mostLeaves)) {
			return false
		}
		if s.markCount = 0; s.leafCount > 0 {
			k.markLeaves(s, p.Surface().Leaves)
		}
		if s.work < 0 {
			return false
		}
		last := len(s.hints)
		s.hints = slices.Grow(s.hints, s.markCount)[:last+s.markCount]
		for i, hints := 0, s.hints[last:]; i < len(hints); i++ {
			mark := s.marks[i]
			pixel, h := mark%tilePixels, &hints[i]
			h.leaf, h.part, h.earlier = s.leaves[mark>>markPixelBits], uint16(part), s.first[pixel]
			s.first[pixel] = uint16(last + i)
			s.marked[pixel/plan.TileHeight] |= 1 << (pixel % plan.TileHeight)
		}
	}
	return true
}

// sift lists the leaves whose boxes may hold a pixel, unless they or their nodes need more room.
func (s *sketch) sift(k *kernels, nodes []bvh.Node, room int) bool {
	s.nodes[0], s.nodeCount, s.leafCount = bvh.Root, 1, 0
	for done := 0; done < s.nodeCount; {
		count := min(s.nodeCount-done, (room-max(s.nodeCount, s.leafCount))/bvh.Width)
		if count == 0 {
			return false
		}
		k.siftNodes(s, nodes, done, count)
		done += count
	}
	return true
}

// crossSketched is nearest, or for any hit cross, for the rays through some pixels of a sketch.
func (t *tracer) crossSketched(s *sketch, parts []*scene.Placed, pixels *[lanes]pixel, live mask, g goal) (hit mask) {
	var next [lanes]uint16
	for rays := live; rays != 0; rays = rays.rest() {
		lane := rays.first()
		next[lane] = s.first[(pixels[lane].column-s.tile.Left)*plan.TileHeight+pixels[lane].row-s.tile.Top]
	}
	for part := len(parts) - 1; part >= 0; part-- {
		var hinted mask
		for rays := live; rays != 0; rays = rays.rest() {
			if lane := rays.first(); int(s.hints[next[lane]].part) == part {
				hinted |= 1 << lane
			}
		}
		if hinted == 0 {
			continue
		}
		before := t.far
		crossed := t.crossHints(parts[part], s.hints, &next, hinted, g)
		if hit = t.noteNearer(parts[part], crossed, hit, &before); g == anyHit {
			live &^= crossed
		}
	}
	return hit
}

// crossHints returns the rays that hit a part, and moves each that goes on past its hints for that part.
func (t *tracer) crossHints(p *scene.Placed, hints []hint, next *[lanes]uint16, live mask, g goal) (hit mask) {
	t.enter(p, false)
	level := live & t.surface.level
	if level != 0 {
		hit = t.cross(p, false, nil, level, g)
	}
	for ; live != 0; live = live.rest() {
		lane := live.first()
		h := &hints[next[lane]]
		for part := h.part; h.part == part; h = &hints[h.earlier] {
			if next[lane] = h.earlier; level>>lane&1 != 0 || t.crossLeaf(p, h.leaf.Index(), 1<<lane) == 0 {
				continue
			}
			if hit |= 1 << lane; g == anyHit {
				break
			}
			t.far[lane] = t.hitAt[lane]
		}
	}
	return hit
}
