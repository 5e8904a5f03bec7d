// Package picture draws what Seeway computes: views of a scene, and crowds in motion. It needs no GPU.
package picture

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/internal/axes"
	"seeway/tools/model"
)

// Triangles are rasterised in homogeneous coordinates: a pixel's ray meets a triangle where it is
// on one side of the three planes through the eye and each edge. That needs no clipping, and gives
// the distance along the ray, which is what an observer's range is measured in.

// Eye is a pinhole camera with a square grid of samples, like an observer's.
type Eye struct {
	Position, Forward, Up mgl32.Vec3 // Up must not be parallel to Forward.
	Fov                   float32    // The whole angle, across and upward alike.
	MaxRange              float32    // 0 is no limit.
	Resolution            int
	Axes                  axes.Axes
}

// Solid is triangles that block sight as a mesh and its instances do.
type Solid struct {
	model.Part
	Color  Color
	Smooth bool // It is round, so its edges are shaded away. It has no copies.
}

// hasHole reports whether the mask lets sight through a point, given by weights of a triangle's corners.
func (s *Solid) hasHole(triangle int, weights mgl64.Vec3) bool {
	texel := func(axis, size int) int {
		var u float64
		for i, weight := range weights {
			u += weight * float64(s.UVs[s.Indices[3*triangle+i]][axis])
		}
		return min(max(int((u-math.Floor(u))*float64(size)), 0), size-1)
	}
	return s.Mask[texel(1, len(s.Mask)/s.MaskWidth)*s.MaskWidth+texel(0, s.MaskWidth)] < 128
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// camera looks along z, with x to the right and y down, as in an image. Its pixels cover a window
// of the plane z = 1.
type camera struct {
	position      mgl64.Vec3
	rotation      mgl64.Mat3
	corner        mgl64.Vec2
	pixel         float64
	width, height int
	maxRange      float64
}

func (e Eye) camera() camera {
	forward := widen(e.Forward).Normalize()
	right := forward.Cross(widen(e.Up)).Normalize()
	down := forward.Cross(right)
	if axes.LeftHanded(e.Axes) {
		right = right.Mul(-1)
	}
	half := math.Tan(float64(e.Fov) / 2)
	c := camera{
		position: widen(e.Position), rotation: mgl64.Mat3FromRows(right, down, forward),
		corner: mgl64.Vec2{-half, -half}, pixel: 2 * half / float64(e.Resolution),
		width: e.Resolution, height: e.Resolution, maxRange: math.Inf(1),
	}
	if e.MaxRange > 0 {
		c.maxRange = float64(e.MaxRange)
	}
	return c
}

func (c camera) bounds() image.Rectangle { return image.Rect(0, 0, c.width, c.height) }

// crop keeps a rectangle of the pixels.
func (c camera) crop(window image.Rectangle) camera {
	c.corner = c.corner.Add(mgl64.Vec2{float64(window.Min.X), float64(window.Min.Y)}.Mul(c.pixel))
	c.width, c.height = window.Dx(), window.Dy()
	return c
}

// resized covers the same window with another number of pixels.
func (c camera) resized(width int) camera {
	c.pixel *= float64(c.width) / float64(width)
	c.width, c.height = width, c.height*width/c.width
	return c
}

func (c *camera) local(world mgl64.Vec3) mgl64.Vec3 { return c.rotation.Mul3x1(world.Sub(c.position)) }

// project gives the place in the image of a local point in front of the eye.
func (c *camera) project(local mgl64.Vec3) mgl64.Vec2 {
	return local.Vec2().Mul(1 / local.Z()).Sub(c.corner).Mul(1 / c.pixel)
}

// ray runs through the centre of a pixel to z = 1.
func (c *camera) ray(x, y int) mgl64.Vec3 {
	return mgl64.Vec3{c.corner[0] + (float64(x)+0.5)*c.pixel, c.corner[1] + (float64(y)+0.5)*c.pixel, 1}
}

// extent bounds the pixels that the hull of some local points may cover.
func (c *camera) extent(corners ...mgl64.Vec3) image.Rectangle {
	const front = 1e-9 // An edge that passes behind the eye is cut off here.
	low := mgl64.Vec2{float64(c.width), float64(c.height)}
	var high mgl64.Vec2
	include := func(local mgl64.Vec3) {
		p := c.project(local)
		low = mgl64.Vec2{min(low[0], max(p[0], 0)), min(low[1], max(p[1], 0))}
		high = mgl64.Vec2{max(high[0], min(p[0], float64(c.width))), max(high[1], min(p[1], float64(c.height)))}
	}
	for i, a := range corners {
		if a.Z() >= front {
			include(a)
		}
		for _, b := range corners[:i] {
			if (a.Z() >= front) != (b.Z() >= front) {
				include(a.Add(b.Sub(a).Mul((front - a.Z()) / (b.Z() - a.Z()))).Vec2().Vec3(front))
			}
		}
	}
	return image.Rectangle{image.Pt(int(low[0]), int(low[1])), image.Pt(int(math.Ceil(high[0])), int(math.Ceil(high[1])))}
}

// vertex is where a vertex of one copy lies in the world.
func (s *Solid) vertex(instance int, index uint32) mgl64.Vec3 {
	p := s.Positions[index]
	if s.Copies != nil {
		p = model.Placed(s.Copies[instance], p)
	}
	return widen(p)
}

func (c *camera) triangle(solid *Solid, instance, index int) (corners [3]mgl64.Vec3) {
	for i := range corners {
		corners[i] = c.local(solid.vertex(instance, solid.Indices[3*index+i]))
	}
	return corners
}

// hit is the nearest surface on a pixel's ray.
type hit struct {
	depth    float32 // Along the camera's z; infinite where there is none.
	triangle int32
	solid    int32
	instance int32
}

func (h hit) found() bool { return h.depth <= math.MaxFloat32 }

// rasterise returns a hit on what is opaque for each pixel, row by row.
func (c *camera) rasterise(solids ...Solid) []hit { return c.nearest(solids, false) }

func (c *camera) nearest(solids []Solid, glassToo bool) []hit {
	hits := make([]hit, c.width*c.height)
	for i := range hits {
		hits[i].depth = float32(math.Inf(1))
	}
	for s := range solids {
		if solids[s].Transparency == 0 || glassToo {
			c.cover(&solids[s], hits, func(pixel, instance, triangle int, depth float32) {
				hits[pixel] = hit{depth, int32(triangle), int32(s), int32(instance)}
			})
		}
	}
	return hits
}

// dimming gives, for each pixel, the share of sight that the glass in front of its hit takes away.
func (c *camera) dimming(solids []Solid, hits []hit) []float32 {
	dimming, crossed := make([]float32, len(hits)), make([][2]int32, len(hits))
	for s := range solids {
		if solids[s].Transparency == 0 {
			continue
		}
		c.cover(&solids[s], hits, func(pixel, instance, _ int, _ float32) {
			if mark := ([2]int32{int32(s + 1), int32(instance)}); crossed[pixel] != mark {
				crossed[pixel], dimming[pixel] = mark, 1-(1-dimming[pixel])*solids[s].Transparency
			}
		})
	}
	return dimming
}

// A visitor is told of a pixel at which a triangle lies in front of the hit there.
type visitor func(pixel, instance, triangle int, depth float32)

func (c *camera) cover(solid *Solid, hits []hit, visit visitor) {
	var points []mgl64.Vec3
	var gaps []mgl64.Vec2 // Between which rays each point lies. A triangle within one gap covers no pixel.
	for instance := range c.unhidden(solid, hits) {
		points, gaps = points[:0], gaps[:0]
		for vertex := range solid.Positions {
			local, gap := c.local(solid.vertex(instance, uint32(vertex))), mgl64.Vec2{math.NaN(), math.NaN()}
			if local.Z() > 0 {
				at := c.project(local)
				gap = mgl64.Vec2{math.Round(at[0]), math.Round(at[1])}
			}
			points, gaps = append(points, local), append(gaps, gap)
		}
		for t := range len(solid.Indices) / 3 {
			i, j, k := solid.Indices[3*t], solid.Indices[3*t+1], solid.Indices[3*t+2]
			if a, b, c := gaps[i], gaps[j], gaps[k]; a[0] == b[0] && b[0] == c[0] || a[1] == b[1] && b[1] == c[1] {
				continue
			}
			corners := [3]mgl64.Vec3{points[i], points[j], points[k]}
			if extent := c.extent(corners[:]...); !extent.Empty() {
				c.fill(solid, instance, t, corners, extent, hits, visit)
			}
		}
	}
}

// unhidden gives the copies that may show, by their boxes. The nearest come first, since what is drawn of them hides others.
func (c *camera) unhidden(solid *Solid, hits []hit) iter.Seq[int] {
	if solid.Copies == nil {
		return slices.Values([]int{0})
	}
	type bounded struct {
		instance int
		extent   image.Rectangle
		depth    float64
	}
	var inView []bounded
	box := solid.Box()
	for i, place := range solid.Copies {
		b := bounded{instance: i, depth: math.Inf(1)}
		var corners [8]mgl64.Vec3
		for j := range corners {
			corners[j] = c.local(widen(model.Placed(place, box[j])))
			b.depth = min(b.depth, corners[j].Z())
		}
		if b.extent = c.extent(corners[:]...); b.depth <= c.maxRange && !b.extent.Empty() {
			inView = append(inView, b)
		}
	}
	slices.SortStableFunc(inView, func(a, b bounded) int { return cmp.Compare(a.depth, b.depth) })
	return func(yield func(int) bool) {
		for _, b := range inView {
			if c.anyBehind(hits, b.extent, b.depth) && !yield(b.instance) {
				return
			}
		}
	}
}

func (c *camera) anyBehind(hits []hit, extent image.Rectangle, depth float64) bool {
	for y := extent.Min.Y; y < extent.Max.Y; y++ {
		if slices.ContainsFunc(hits[y*c.width:][extent.Min.X:extent.Max.X], func(h hit) bool { return float64(h.depth) >= depth }) {
			return true
		}
	}
	return false
}

// edgePlanes are such that their products with a ray are its barycentric weights, to a factor.
func edgePlanes(corners [3]mgl64.Vec3) [3]mgl64.Vec3 {
	return [3]mgl64.Vec3{corners[1].Cross(corners[2]), corners[2].Cross(corners[0]), corners[0].Cross(corners[1])}
}

func (c *camera) fill(solid *Solid, instance, triangle int, corners [3]mgl64.Vec3, extent image.Rectangle, hits []hit, visit visitor) {
	planes := edgePlanes(corners)
	volume := corners[0].Dot(planes[0])
	if volume == 0 {
		return
	}
	for i := range planes {
		planes[i] = planes[i].Mul(1 / volume)
	}
	for y := extent.Min.Y; y < extent.Max.Y; y++ {
		rayY := c.corner[1] + (float64(y)+0.5)*c.pixel
		u0, v0, w0 := planes[0][1]*rayY+planes[0][2], planes[1][1]*rayY+planes[1][2], planes[2][1]*rayY+planes[2][2]
		for x := extent.Min.X; x < extent.Max.X; x++ {
			rayX := c.corner[0] + (float64(x)+0.5)*c.pixel
			u, v, w := planes[0][0]*rayX+u0, planes[1][0]*rayX+v0, planes[2][0]*rayX+w0
			if u < 0 || v < 0 || w < 0 {
				continue
			}
			depth, pixel := 1/(u+v+w), y*c.width+x
			if float32(depth) < hits[pixel].depth && depth*math.Sqrt(rayX*rayX+rayY*rayY+1) <= c.maxRange &&
				(solid.Mask == nil || !solid.hasHole(triangle, mgl64.Vec3{u, v, w}.Mul(depth))) {
				visit(pixel, instance, triangle, float32(depth))
			}
		}
	}
}
