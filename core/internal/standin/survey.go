package standin

// A survey draws the meshes from twenty sides, and each pixel gives a surfel on the nearest triangle.
// So inner faces, skin under clothes and the holes of a mask get none, a crevice gets few, and
// neither the winding of triangles nor doubled ones matter.

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
)

// A picture has at most this many pixels along a side.
const widestPicture = 256

// sides is the axes of the pictures, each of which is seen from both ends: those through the faces of
// an icosahedron, turned so that none lies along a model's own.
var sides = func() (frames [10][3]mgl32.Vec3) {
	const a, b = math.Phi, 1 / math.Phi
	turn := mgl32.HomogRotate3D(0.7, mgl32.Vec3{0.36, 0.48, 0.8}).Mat3()
	for i, axis := range []mgl32.Vec3{{1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {-1, 1, 1}, {0, b, a}, {0, -b, a}, {b, a, 0}, {-b, a, 0}, {a, 0, b}, {a, 0, -b}} {
		depth := turn.Mul3x1(axis).Normalize()
		across := depth.Cross(mgl32.Vec3{0.48, 0.6, 0.64}).Normalize()
		frames[i] = [3]mgl32.Vec3{across, depth.Cross(across), depth}
	}
	return frames
}()

// anchor is a point of a triangle: its shares of the second and the third corner.
type anchor struct {
	triangle uint32
	u, v     float32
}

// surfel is a small piece of the surface that shows.
type surfel struct {
	position, normal mgl32.Vec3 // The normal is on the side that shows.
	area             float32
	joint            int32 // The one that moves it most, or noJoint.
	anchor
}

const noJoint = -1

// picture is a silhouette. The middle of pixel (x, y) is at corner + pixel * (x * axes[0] + y * axes[1]).
type picture struct {
	axes          [3]mgl32.Vec3
	corner        mgl32.Vec3
	pixel         float32
	width, height int
	covered       []float32 // 0 or 1.
	// layeredArea is that of the pixels with two triangles that face the same way.
	area, layeredArea float32
}

type fragment struct {
	anchor
	depth float32
	part  int32
}

type pixel struct {
	ends   [2]fragment // The nearest from each end of the axis.
	layers [2]uint32   // By winding.
}

// survey gives the parts about so many surfels in all, and their areas.
func survey(parts []Part, box *bvh.Box, surfels int) []picture {
	pictures := make([]picture, len(sides))
	var pixels []pixel
	var projected []mgl32.Vec3
	// The first picture takes the meshes to fill a third of their box. The later ones know better.
	half := box.Half()
	silhouettes := 2 * (half[0]*half[1] + half[1]*half[2] + half[2]*half[0]) / 3
	for i := range pictures {
		p := &pictures[i]
		if !p.frame(i, box, silhouettes/float32(i+1)*float32(2*len(sides))/float32(surfels)) {
			return nil
		}
		pixels = append(pixels[:0], make([]pixel, p.width*p.height)...)
		for part := range parts {
			projected = p.project(projected[:0], parts[part].Positions)
			p.draw(pixels, parts[part].Surface, projected, int32(part))
		}
		p.collect(pixels, parts)
		if i == 0 && p.area > 0 {
			silhouettes = p.area
		}
		silhouettes += p.area
	}
	return pictures
}

// frame fits a picture around a box, with pixels of about an area. It is false if the box is a point.
func (p *picture) frame(side int, box *bvh.Box, pixelArea float32) bool {
	p.axes = sides[side]
	half := box.Half()
	var reach [2]float32
	for i := range reach {
		reach[i] = abs(p.axes[i][0])*half[0] + abs(p.axes[i][1])*half[1] + abs(p.axes[i][2])*half[2]
	}
	if p.pixel = max(sqrt(pixelArea), 2*max(reach[0], reach[1])/widestPicture); !(p.pixel > 1e-15) {
		return false
	}
	p.width, p.height = int(2*reach[0]/p.pixel)+2, int(2*reach[1]/p.pixel)+2
	p.corner = box.Center().Sub(p.axes[0].Mul(reach[0] + p.pixel/3)).Sub(p.axes[1].Mul(reach[1] + p.pixel/3))
	return true
}

// project appends positions in pixels.
func (p *picture) project(to, positions []mgl32.Vec3) []mgl32.Vec3 {
	scale := 1 / p.pixel
	for i := range positions {
		from := mgl32.Vec3{positions[i][0] - p.corner[0], positions[i][1] - p.corner[1], positions[i][2] - p.corner[2]}
		to = append(to, mgl32.Vec3{dot(&from, &p.axes[0]) * scale, dot(&from, &p.axes[1]) * scale, dot(&from, &p.axes[2]) * scale})
	}
	return to
}

func (p *picture) draw(pixels []pixel, s *bvh.Surface, projected []mgl32.Vec3, part int32) {
	for t := 0; t < len(s.Indices); t += 3 {
		a, b, c := &projected[s.Indices[t]], &projected[s.Indices[t+1]], &projected[s.Indices[t+2]]
		// The corner keeps these above zero, so a conversion rounds them down.
		ax, bx, cx, ay, by, cy := int(a[0]), int(b[0]), int(c[0]), int(a[1]), int(b[1]), int(c[1])
		left, right := max(min(ax, bx, cx)+1, 0), min(max(ax, bx, cx), p.width-1)
		top, bottom := max(min(ay, by, cy)+1, 0), min(max(ay, by, cy), p.height-1)
		if (right-left)|(bottom-top) < 0 {
			continue
		}
		ux, uy, vx, vy := b[0]-a[0], b[1]-a[1], c[0]-a[0], c[1]-a[1]
		scale := 1 / (ux*vy - uy*vx)
		for y := top; y <= bottom; y++ {
			for x := left; x <= right; x++ {
				dx, dy := float32(x)-a[0], float32(y)-a[1]
				at := anchor{uint32(t / 3), (dx*vy - dy*vx) * scale, (ux*dy - uy*dx) * scale}
				if at.u >= 0 && at.v >= 0 && at.u+at.v <= 1 && (s.Cutout == nil || s.SolidAt(at.triangle, at.u, at.v)) {
					pixels[y*p.width+x].add(fragment{at, a[2] + at.u*(b[2]-a[2]) + at.v*(c[2]-a[2]), part}, math.Float32bits(scale)>>31)
				}
			}
		}
	}
}

func (p *pixel) add(f fragment, winding uint32) {
	first := p.layers == [2]uint32{}
	if p.layers[winding]++; first || f.depth < p.ends[0].depth {
		p.ends[0] = f
	}
	if first || f.depth > p.ends[1].depth {
		p.ends[1] = f
	}
}

func (p *picture) collect(pixels []pixel, parts []Part) {
	area := p.pixel * p.pixel
	p.covered = make([]float32, len(pixels))
	for i := range pixels {
		layers := max(pixels[i].layers[0], pixels[i].layers[1])
		if layers == 0 {
			continue
		}
		if p.covered[i], p.area = 1, p.area+area; layers > 1 {
			p.layeredArea += area
		}
		for end, f := range pixels[i].ends {
			parts[f.part].addSurfel(f.anchor, p.axes[2].Mul(float32(2*end-1)), area)
		}
	}
}

// addSurfel adds what a pixel shows to an eye that lies in a direction.
func (p *Part) addSurfel(at anchor, toEye mgl32.Vec3, pixelArea float32) {
	s := surfel{position: p.point(at, p.Positions), normal: unit(p.facet(at, p.Positions)), joint: noJoint, anchor: at}
	if dot(&s.normal, &toEye) < 0 {
		s.normal = s.normal.Mul(-1)
	}
	// In the open, a piece of surface gets pixels from each side in proportion to its cosine.
	var cosines float32
	for i := range sides {
		cosines += abs(dot(&s.normal, &sides[i][2]))
	}
	if !(cosines > 0) {
		return
	}
	if p.Joints != nil {
		corner := 0
		if first := 1 - at.u - at.v; at.v > max(first, at.u) {
			corner = 2
		} else if at.u > first {
			corner = 1
		}
		if index := p.corners(at)[corner]; p.Weights[index][0] > 0 {
			s.joint = int32(p.Joints[index][0])
		}
	}
	s.area = pixelArea / cosines
	p.surfels = append(p.surfels, s)
	p.Area += s.area
}

func (p *Part) corners(at anchor) *[3]uint32 { return (*[3]uint32)(p.Surface.Indices[3*at.triangle:]) }

func (p *Part) point(at anchor, positions []mgl32.Vec3) (point mgl32.Vec3) {
	corners := p.corners(at)
	a, b, c := &positions[corners[0]], &positions[corners[1]], &positions[corners[2]]
	for axis := range 3 {
		point[axis] = a[axis] + at.u*(b[axis]-a[axis]) + at.v*(c[axis]-a[axis])
	}
	return point
}

// facet is the normal of an anchor's triangle, as long as twice its area.
func (p *Part) facet(at anchor, positions []mgl32.Vec3) mgl32.Vec3 {
	corners := p.corners(at)
	a, b, c := &positions[corners[0]], &positions[corners[1]], &positions[corners[2]]
	ux, uy, uz, vx, vy, vz := b[0]-a[0], b[1]-a[1], b[2]-a[2], c[0]-a[0], c[1]-a[1], c[2]-a[2]
	return mgl32.Vec3{uy*vz - uz*vy, uz*vx - ux*vz, ux*vy - uy*vx}
}
