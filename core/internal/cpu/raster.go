package cpu

// Conservative rasterization of a target, to find the pixels whose rays may hit it.
//
// Most rays of a grid's patch miss the target, and the rest share their way down its tree. So the tree
// is traversed once for a whole tile: its boxes are projected onto the grid, and those that lie between
// the centres of pixels are culled. The triangles that are left are rasterized, and each pixel gets a
// list of the leaves that may cover it.
//
// The raster decides nothing. It errs toward covering, by a bound on all rounding, and each covered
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
	// What a raster may spend for each sample, and at most. Past that, as in dense foliage, tracing
	// is cheaper, since a ray stops at its first hit. The most keeps a kernel's call under 100 µs.
	leavesPerSample, mostLeaves = 16, 2048
	workPerSample, mostWork     = 32, 16384
	extraSamples                = 8 // Added to a tile's, for the top of the tree.
	mostParts                   = 64

	// Between them, a ray and the raster round a position by less than this share of its distance.
	rounding = 16.0 / (1 << 24)
	// A wider margin, in pixels, would cover too much. That takes an eye at the target,
	// a very narrow view or a very uneven scale.
	widestMargin = 0.25
	// Depths and products within these stay clear of the ends of float32.
	leastDepth, largestProduct = 1e-15, 1e30

	// A fragment is a pixel of the tile, column by column, and above that a place in raster.leaves.
	fragmentPixelBits = 11
	tilePixels        = 1 << fragmentPixelBits
)

// tileProjection projects an instance's space onto a tile. Pixel centres are at whole x and y.
type tileProjection struct {
	eye       [3]float32
	rows      [3][3]float32 // From an offset from the eye to x * depth, y * depth and depth.
	sizes     [3][3]float32 // Their absolute values.
	low, high [2]float32    // The tile's outermost pixels. Its middle is at 0, which keeps boxes tight.
	margin    float32       // No ray is farther than this from where its pixel is taken to be.
	middle    float32       // The number of the pixel at 0.
}

// candidate is a leaf that a pixel's ray may hit. A pixel's candidates are a list, from the last part to the first.
type candidate struct {
	leaf       bvh.Ref
	part, next uint16
}

// noPart is that of candidate 0, which ends every list.
const noPart = mostParts

// raster is what a tile's rays may hit on a body.
type raster struct {
	tile       plan.Rect
	covered    [plan.TileWidth]uint64 // A bit for each row.
	first      [tilePixels]uint16     // Each pixel's first candidate.
	candidates []candidate
	work       int // Left to spend: one for each step of rasterizeLeaves, and for each fragment.

	// The kernels' own, for one part at a time. They write up to a vector past each list.
	tileProjection
	nodeCount, leafCount, fragmentCount int
	corners                             [3][2]row //nolint:unused // The assembly spills to it.
	nodes, leaves                       [mostLeaves + lanes]bvh.Ref
	fragments                           [mostWork + 2*lanes]uint32
}

// setUp readies the projection for a tile, or returns false if the instance cannot be rasterized.
func (t *tileProjection) setUp(p *scene.Placed, v *plan.View, tile plan.Rect) bool {
	column, row := (tile.Left+tile.Right)/2, (tile.Top+tile.Bottom)/2
	t.low = [2]float32{-float32(column - tile.Left), -float32(row - tile.Top)}
	t.high = [2]float32{float32(tile.Right - 1 - column), float32(tile.Bottom - 1 - row)}
	t.middle = -t.low[0]*plan.TileHeight - t.low[1]
	t.eye = transform(&p.Inverse, v.Position.Sub(p.Origin))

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
			t.rows[i][axis], t.sizes[i][axis], norms[i] = float32(x), float32(math.Abs(x)), norms[i]+math.Abs(x)
		}
	}

	var nearest, reach float64
	for axis, m := range t.rows[2] {
		low, high := float64(p.Surface().Box.Min[axis]-t.eye[axis]), float64(p.Surface().Box.Max[axis]-t.eye[axis])
		nearest, reach = nearest+min(float64(m)*low, float64(m)*high), max(reach, -low, high)
	}
	longest = max(longest, reach/nearest)
	t.margin = float32(rounding * longest * max(norms[0], norms[1]) * (1 + longest*norms[2]))
	return nearest > leastDepth && t.margin < widestMargin && rounding*longest*norms[2] < widestMargin &&
		max(norms[0], norms[1], norms[2])*max(reach, 1) < largestProduct
}

// rasterize covers the parts of a body in a tile of a grid, or returns false if the tile is better traced.
func (s *raster) rasterize(k *kernels, parts []*scene.Placed, v *plan.View, tile plan.Rect) bool {
	samples := int(tile.Samples()) + extraSamples
	s.tile = tile
	s.covered = [plan.TileWidth]uint64{}
	s.candidates = append(s.candidates[:0], candidate{part: noPart})
	clear(s.first[:(tile.Right-tile.Left)*plan.TileHeight])
	s.work = min(workPerSample*samples, mostWork)
	for part, p := range parts {
		if !s.setUp(p, v, tile) || !s.cull(k, p.Surface().Nodes, min(leavesPerSample*samples, mostLeaves)) {
			return false
		}
		s.fragmentCount = 0
		if s.leafCount > 0 {
			k.rasterizeLeaves(s, p.Surface().Leaves)
		}
		if s.work < 0 {
			return false
		}
		last := len(s.candidates)
		s.candidates = slices.Grow(s.candidates, s.fragmentCount)[:last+s.fragmentCount]
		for i, candidates := 0, s.candidates[last:]; i < len(candidates); i++ {
			fragment := s.fragments[i]
			pixel, c := fragment%tilePixels, &candidates[i]
			c.leaf = s.leaves[fragment>>fragmentPixelBits]
			c.part = uint16(part)
			c.next = s.first[pixel]
			s.first[pixel] = uint16(last + i)
			s.covered[pixel/plan.TileHeight] |= 1 << (pixel % plan.TileHeight)
		}
	}
	return true
}

// cull lists the leaves whose boxes may hold a pixel, unless they or their nodes need more room.
func (s *raster) cull(k *kernels, nodes []bvh.Node, room int) bool {
	s.nodes[0], s.nodeCount, s.leafCount = bvh.Root, 1, 0
	for done := 0; done < s.nodeCount; {
		count := min(s.nodeCount-done, (room-max(s.nodeCount, s.leafCount))/bvh.Width)
		if count == 0 {
			return false
		}
		k.cullNodes(s, nodes, done, count)
		done += count
	}
	return true
}

// intersectRaster does the work of nearest, or for any hit of intersect, for the rays through some covered pixels.
func (t *tracer) intersectRaster(s *raster, parts []*scene.Placed, pixels *[lanes]pixel, live mask, g hitMode) (hit mask) {
	var next [lanes]uint16
	for rays := live; rays != 0; rays = rays.rest() {
		lane := rays.first()
		next[lane] = s.first[(pixels[lane].column-s.tile.Left)*plan.TileHeight+pixels[lane].row-s.tile.Top]
	}
	for part := len(parts) - 1; part >= 0; part-- {
		var withCandidates mask
		for rays := live; rays != 0; rays = rays.rest() {
			if lane := rays.first(); int(s.candidates[next[lane]].part) == part {
				withCandidates |= 1 << lane
			}
		}
		if withCandidates == 0 {
			continue
		}
		before := t.far
		intersected := t.intersectCandidates(parts[part], s.candidates, &next, withCandidates, g)
		hit = t.noteNearer(parts[part], intersected, hit, &before)
		if g == anyHit {
			live &^= intersected
		}
	}
	return hit
}

// intersectCandidates returns the rays that hit a part, and moves each that goes on past its candidates for that part.
func (t *tracer) intersectCandidates(p *scene.Placed, candidates []candidate, next *[lanes]uint16, live mask, g hitMode) (hit mask) {
	t.enter(p, false)
	axisParallel := live & t.surface.axisParallel
	if axisParallel != 0 {
		hit = t.intersect(p, false, nil, axisParallel, g)
	}
	for ; live != 0; live = live.rest() {
		lane := live.first()
		c := &candidates[next[lane]]
		for part := c.part; c.part == part; c = &candidates[c.next] {
			next[lane] = c.next
			if axisParallel>>lane&1 != 0 || t.intersectLeaf(p, c.leaf.Index(), 1<<lane) == 0 {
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
