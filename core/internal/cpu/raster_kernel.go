package cpu

import (
	"math"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
)

// The kernels of a raster take two nodes or leaves at a time, to fill a vector.
const pair = lanes / bvh.Width

func dot(m *[3]float32, x, y, z float32) float32 {
	return float32(m[0]*x) + float32(m[1]*y) + float32(m[2]*z)
}

// pixelsIn returns the first and the last pixel within the margin of a range along an axis.
func (t *tileProjection) pixelsIn(axis int, low, high float32) (first, last float32) {
	return max(float32(math.Ceil(float64(low-t.margin))), t.low[axis]), min(float32(math.Floor(float64(high+t.margin))), t.high[axis])
}

// cullNodesScalar takes count of a raster's nodes, and appends their children whose boxes may hold a pixel.
func cullNodesScalar(s *raster, nodes []bvh.Node, from, count int) {
	for _, ref := range s.nodes[from : from+count] {
		node := &nodes[ref]
		for i, child := range node.Children {
			switch {
			case child == bvh.Empty || !s.holdsPixel(node, i):
			case child.IsLeaf():
				s.leaves[s.leafCount] = child
				s.leafCount++
			default:
				s.nodes[s.nodeCount] = child
				s.nodeCount++
			}
		}
	}
}

// holdsPixel projects a box by interval arithmetic. Its middle and size are doubled, which cancels.
func (t *tileProjection) holdsPixel(node *bvh.Node, child int) bool {
	var middle, size [3]float32
	for axis := range 3 {
		low, high := node.Planes[0][axis][child]-t.eye[axis], node.Planes[1][axis][child]-t.eye[axis]
		middle[axis], size[axis] = high+low, high-low
	}
	span := func(i int) (low, high float32) {
		at, reach := dot(&t.rows[i], middle[0], middle[1], middle[2]), dot(&t.sizes[i], size[0], size[1], size[2])
		return at - reach, at + reach
	}
	near, far := span(2)
	near, far = 1/near, 1/far
	for axis := range 2 {
		low, high := span(axis)
		if first, last := t.pixelsIn(axis, min(float32(low*near), float32(low*far)), max(float32(high*near), float32(high*far))); last < first {
			return false
		}
	}
	return true
}

// rasterizeLeavesScalar appends a fragment for each pixel that the triangles of a raster's leaves may cover.
// It stops when its work is below zero. The vector kernel gives the same fragments in another order.
func rasterizeLeavesScalar(s *raster, leaves []bvh.Leaf) {
	for first := 0; first < s.leafCount; first += pair {
		steps := 1 // Lanes step through their pixels together.
		for place := first; place < min(first+pair, s.leafCount); place++ {
			for i := range bvh.Width {
				steps = max(steps, s.rasterizeTriangle(&leaves[s.leaves[place].Index()], i, uint32(place)))
			}
		}
		if s.work -= steps; s.work < 0 {
			return
		}
	}
}

// rasterizeTriangle returns how many pixels it tried.
func (s *raster) rasterizeTriangle(leaf *bvh.Leaf, i int, place uint32) (steps int) {
	var x, y [3]float32
	for c := range 3 {
		a, b, d := leaf[c][0][i]-s.eye[0], leaf[c][1][i]-s.eye[1], leaf[c][2][i]-s.eye[2]
		scale := 1 / dot(&s.rows[2], a, b, d)
		x[c], y[c] = dot(&s.rows[0], a, b, d)*scale, dot(&s.rows[1], a, b, d)*scale
	}
	lowX, highX, lowY, highY := min(x[0], x[1], x[2]), max(x[0], x[1], x[2]), min(y[0], y[1], y[2]), max(y[0], y[1], y[2])
	left, right := s.pixelsIn(0, lowX, highX)
	top, bottom := s.pixelsIn(1, lowY, highY)
	// Moving the corners by the margin changes the area that an edge makes with a pixel by less than this.
	slack := ((highX - lowX) + (highY - lowY) + float32(4*s.margin)) * (2 * s.margin)
	for row := top; row <= bottom; row++ {
		for column := left; column <= right && s.work >= 0; column++ {
			edge := func(a, b int) float32 {
				return float32((x[a]-column)*(y[b]-row)) - float32((y[a]-row)*(x[b]-column))
			}
			if u, v, w := edge(1, 2), edge(2, 0), edge(0, 1); min(-min(u, v, w), max(u, v, w)) < slack {
				s.fragments[s.fragmentCount] = place<<fragmentPixelBits + uint32(float32(column*plan.TileHeight)+row+s.middle)
				s.fragmentCount++
				s.work--
			}
			steps++
		}
	}
	return steps
}
