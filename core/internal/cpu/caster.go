package cpu

// The shadows of triangles on lines. A corner is (x, y, w) before the projection's division, so a
// triangle that reaches behind the source needs no clipping (Olano and Greer, "Triangle Scan Conversion
// using 2D Homogeneous Coordinates", 1997).

import (
	"math"

	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

// The planes of a shadow. It is where all are at least zero.
const (
	edgePlanes    = 3
	depthPlane    = 3 // Like the others, a plane of (x, y, 1); plus z times the shadow's volume.
	minRangePlane = 4 // Only for a view that has one.
	shadowPlanes  = 5
)

// caster takes the corners of one instance into a projection.
type caster struct {
	spilled [32]row //nolint:unused // The assembly spills eight triangles to it.

	rows   [3]vec  // From an offset from origin to x, y and the depth along the projection.
	origin vec     // The source, or for a sun the figure's middle.
	firstW float32 // w there.

	slack    float32 // Shadows are widened by this; see plan.Rounding.
	touching float32 // A triangle whose plane passes this near the source has none.
	tie      float32 // Nor has one just this far in front of a line.
	leastW   float32 // Where the view's range begins.
}

type shadow struct {
	planes [shadowPlanes][3]float32
	volume float32
	// shallow is true if the triangle is in range and in front of every line, so that its edges say all.
	shallow bool
}

// cast is false if a triangle's shadow misses the lines.
func (c *caster) cast(l *lines, leaf *bvh.Leaf, i int) (s shadow, hits bool) {
	var corners [3][3]float32
	var depths [3]float32
	var size float32
	for k := range corners {
		offset := vec{leaf[k][0][i], leaf[k][1][i], leaf[k][2][i]}.minus(c.origin)
		depth := dotVec(c.rows[2], offset)
		corners[k], depths[k] = [3]float32{dotVec(c.rows[0], offset), dotVec(c.rows[1], offset), vector.MulAdd(depth, l.perspective, c.firstW)}, depth-l.distance
		size = max(size, abs(corners[k][0]), abs(corners[k][1]), abs(depth))
	}
	slack := float32(size*cornerSlack) + c.slack
	for k := range edgePlanes {
		a, b := &corners[(k+1)%3], &corners[(k+2)%3]
		s.planes[k] = [3]float32{float32(a[1]*b[2]) - float32(a[2]*b[1]), float32(a[2]*b[0]) - float32(a[0]*b[2]), float32(a[0]*b[1]) - float32(a[1]*b[0])}
	}
	volume := dotVec(vec{s.planes[0][0], s.planes[0][1], s.planes[0][2]}, vec{corners[0][0], corners[0][1], corners[0][2]})
	s.volume = abs(volume)
	var normal [3]float32
	for axis := range 3 {
		for k := range edgePlanes {
			s.planes[k][axis] = math.Float32frombits(math.Float32bits(s.planes[k][axis]) ^ math.Float32bits(volume)&(1<<31))
		}
		normal[axis] = s.planes[0][axis] + s.planes[1][axis] + s.planes[2][axis]
		s.planes[minRangePlane][axis] = -float32(normal[axis] * c.leastW)
		s.planes[depthPlane][axis] = -dotVec(vec{s.planes[0][axis], s.planes[1][axis], s.planes[2][axis]}, vec{depths[0], depths[1], depths[2]})
	}
	s.planes[minRangePlane][2] += s.volume
	s.planes[depthPlane][2] -= float32(s.volume * c.tie)
	hits = s.volume > float32((abs(normal[0])+abs(normal[1])+float32(abs(normal[2])*l.perspective))*c.touching)
	for k := range edgePlanes {
		a, b := &corners[(k+1)%3], &corners[(k+2)%3]
		s.planes[k][2] += float32((abs(a[0]-b[0]) + abs(a[1]-b[1]) + abs(s.planes[k][0]) + abs(s.planes[k][1])) * slack)
	}
	low, high := [3]float32(l.whole[0][:]), [3]float32{-l.whole[1][0], -l.whole[1][1], -l.whole[1][2]}
	nearest, farthest := min(corners[0][2], corners[1][2], corners[2][2]), max(corners[0][2], corners[1][2], corners[2][2])
	s.shallow = (c.leastW < nearest || c.leastW == 0) && max(depths[0], depths[1], depths[2]) < float32((low[2]-c.tie)*farthest)
	return s, hits && s.touches(&low, &high, minRangePlane)
}

// touches is false if a box is wholly outside one of the first so many planes.
func (s *shadow) touches(low, high *[3]float32, planes int) bool {
	for k, p := range s.planes[:planes] {
		sides := [2]*[3]float32{high, low}
		most := vector.MulAdd(p[1], sides[math.Float32bits(p[1])>>31][1], vector.MulAdd(p[0], sides[math.Float32bits(p[0])>>31][0], p[2]))
		if k == depthPlane {
			most = vector.MulAdd(s.volume, high[2], most)
		}
		if most < 0 {
			return false
		}
	}
	return true
}

// shadeLinesScalar closes the bits that the triangles of some leaves hide. It stops when none are open.
func shadeLinesScalar(l *lines, c *caster, refs []bvh.Ref, leaves []bvh.Leaf) {
	for i := 0; i < len(refs)*bvh.Width && l.alive != 0; i++ {
		s, hits := c.cast(l, &leaves[refs[i/bvh.Width].Index()], i%bvh.Width)
		planes := shadowPlanes
		if s.shallow {
			planes = edgePlanes
		} else if c.leastW == 0 {
			planes = minRangePlane
		}
		for g := 0; g < l.groups && hits; g++ {
			most, least := &l.sides[0], &l.sides[1]
			low, high := [3]float32{least[0][g], least[1][g], least[2][g]}, [3]float32{most[0][g], most[1][g], most[2][g]}
			if l.alive>>g&1 != 0 && s.touches(&low, &high, planes) {
				l.close(g, func(line int) uint32 { return s.outside(l, line, planes) })
			}
		}
	}
}

// outside returns the bits of a line that are outside any of the first so many planes.
func (s *shadow) outside(l *lines, i, planes int) (outside uint32) {
	for k, p := range s.planes[:planes] {
		value, back := vector.MulAdd(p[1], l.start[1][i], vector.MulAdd(p[0], l.start[0][i], p[2])), vector.MulAdd(p[1], l.back[1][i], float32(p[0]*l.back[0][i]))
		if k == depthPlane {
			value, back = vector.MulAdd(s.volume, l.start[2][i], value), vector.MulAdd(s.volume, l.back[2][i], back)
		}
		outside |= below(value, back)
	}
	return outside
}
