package core_test

import (
	"cmp"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
)

// The reference shares nothing with the library: it carries every triangle into the world in double
// precision, and tests it against every pixel of the frame that it could cover, with no tree.

// model is an instance as the reference knows it.
type model struct {
	core.Instance
	source core.MeshSource
}

func wide(v vec) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

type frame struct {
	core.Observer
	width, height int
	toCamera      mgl64.Mat3 // To x right, y up and z ahead.
	tanX, tanY    float64
	shift         mgl64.Vec3 // Moves all that is drawn, in the camera's space.
}

func newFrame(o core.Observer) *frame {
	forward := wide(o.Forward).Normalize()
	right := forward.Cross(wide(cmp.Or(o.Up, vec{0, 1, 0}))).Normalize()
	tan := func(fov float32) float64 { return math.Tan(cmp.Or(float64(fov), math.Pi/2) / 2) }
	return &frame{
		o, int(cmp.Or(o.Width, 128)), int(cmp.Or(o.Height, 128)),
		mgl64.Mat3FromRows(right, right.Cross(forward), forward), tan(o.FovX), tan(o.FovY), mgl64.Vec3{},
	}
}

// draw lowers each pixel's distance to that of a model.
func (f *frame) draw(m model, distances []float64) {
	x, y, z, origin := cmp.Or(m.Transform, moved(0, 0, 0)).Cols()
	linear := f.toCamera.Mul3(mgl64.Mat3FromCols(wide(x), wide(y), wide(z)))
	offset := f.toCamera.Mul3x1(wide(origin).Sub(wide(f.Position))).Add(f.shift)
	points := make([]mgl64.Vec3, len(m.source.Positions))
	for i, p := range m.source.Positions {
		points[i] = linear.Mul3x1(wide(p)).Add(offset)
	}
	for i := m.source.Indices; len(i) > 0; i = i[3:] {
		f.drawTriangle(points[i[0]], points[i[1]], points[i[2]], distances)
	}
}

func (f *frame) drawTriangle(a, b, c mgl64.Vec3, distances []float64) {
	for _, inward := range []mgl64.Vec3{{0, 0, 1}, {1, 0, f.tanX}, {-1, 0, f.tanX}, {0, 1, f.tanY}, {0, -1, f.tanY}} {
		if max(a.Dot(inward), b.Dot(inward), c.Dot(inward)) < 0 {
			return
		}
	}
	span := func(axis int, tan float64, pixels int) (first, end int) {
		if min(a[2], b[2], c[2]) <= 0 {
			return 0, pixels
		}
		pixel := func(p mgl64.Vec3) float64 { return min(max((p[axis]/p[2]/tan+1)/2, 0), 1) * float64(pixels) }
		return int(min(pixel(a), pixel(b), pixel(c))), int(math.Ceil(max(pixel(a), pixel(b), pixel(c))))
	}
	left, right := span(0, f.tanX, f.width)
	bottom, top := span(1, f.tanY, f.height)
	ab, bc, ca, volume := a.Cross(b), b.Cross(c), c.Cross(a), a.Dot(b.Cross(c))
	for row := bottom; row < top; row++ {
		for column := left; column < right; column++ {
			ray := mgl64.Vec3{(float64(2*column+1)/float64(f.width) - 1) * f.tanX, (float64(2*row+1)/float64(f.height) - 1) * f.tanY, 1}
			u, v, w := ray.Dot(ab), ray.Dot(bc), ray.Dot(ca)
			if min(u, v, w) < 0 && max(u, v, w) > 0 {
				continue
			}
			distance := volume / (u + v + w) * ray.Len()
			if distance > float64(f.MinRange) && (f.MaxRange == 0 || distance <= float64(f.MaxRange)) {
				distances[row*f.width+column] = min(distances[row*f.width+column], distance)
			}
		}
	}
}

// trace returns the distances of each body, and under 0 those of all that only blocks.
func (f *frame) trace(models []model) map[uint64][]float64 {
	images := map[uint64][]float64{}
	for _, m := range models {
		layers, body := cmp.Or(m.Layers, 1), m.Body
		if layers&^f.IgnoredLayers == 0 || (body != 0 && body == f.Body) {
			continue
		}
		if f.TargetLayers != 0 && layers&f.TargetLayers == 0 {
			body = 0
		}
		if images[body] == nil {
			images[body] = make([]float64, f.width*f.height)
			for i := range images[body] {
				images[body][i] = math.Inf(1)
			}
		}
		f.draw(m, images[body])
	}
	return images
}

// onEdges counts a body's visible pixels that something else hides once it has moved by the most that it is widened,
// so that walls that were joined stay so. Along each axis that is three roundings at the eye's place: one for the eye and two for the
// way into a mesh. A slanted ray adds up two axes.
func (f frame) onEdges(models []model, body uint64, own, nearest []float64) (pixels float64) {
	gap, hidden := 2*3*wide(f.Position).Len()/(1<<23), map[int]bool{}
	for _, f.shift = range []mgl64.Vec3{{gap, gap}, {gap, -gap}, {-gap, gap}, {-gap, -gap}} {
		for other, image := range f.trace(models) {
			for i := 0; i < len(image) && other != body; i++ {
				if distance := own[i] * (1 - 1e-5); !math.IsInf(distance, 1) && distance <= nearest[i] && image[i] < distance {
					hidden[i] = true
				}
			}
		}
	}
	return float64(len(hidden))
}

// totals is how much a comparison covered, so that a test can show that it was not idle.
type totals struct{ pairs, partlyHidden int }

// compare holds one observer's sightings to within 2 pixels or 1% of the reference.
func (sum *totals) compare(t *testing.T, o core.Observer, models []model, sightings []core.Sighting) {
	t.Helper()
	f := newFrame(o)
	images := f.trace(models)
	nearest := make([]float64, f.width*f.height)
	for i := range nearest {
		nearest[i] = math.Inf(1)
		for _, image := range images {
			nearest[i] = min(nearest[i], image[i])
		}
	}
	delete(images, 0)

	found := map[uint64]core.Sighting{}
	for _, s := range sightings {
		if s.Observer != o.ID {
			continue
		}
		if found[s.Body] = s; images[s.Body] == nil {
			t.Fatalf("observer %+v is told of body %d", o, s.Body)
		}
	}
	for body, image := range images {
		var visible, silhouette float64
		for i, distance := range image {
			if !math.IsInf(distance, 1) {
				if silhouette++; distance*(1-1e-5) <= nearest[i] {
					visible++
				}
			}
		}
		s := found[body]
		surplus, spare := float64(s.VisibleSamples)-visible, max(2, visible/100)
		if surplus < -spare {
			spare += f.onEdges(models, body, image, nearest)
		}
		if math.Abs(surplus) > spare || math.Abs(float64(s.SilhouetteSamples)-silhouette) > max(2, silhouette/100) {
			t.Fatalf("observer %+v sees %d of %d samples of body %d; the reference sees %v of %v",
				o, s.VisibleSamples, s.SilhouetteSamples, body, visible, silhouette)
		}
		if silhouette > 0 {
			sum.pairs++
		}
		if visible > 0 && visible < silhouette {
			sum.partlyHidden++
		}
		if visible > 50 {
			f.checkPoint(t, s, image, nearest)
		}
	}
}

// checkPoint finds a sighting's point in the reference's images.
func (f *frame) checkPoint(t *testing.T, s core.Sighting, body, nearest []float64) {
	t.Helper()
	p := f.toCamera.Mul3x1(wide(s.Point).Sub(wide(f.Position)))
	pixel := int((p[1]/p[2]/f.tanY+1)/2*float64(f.height))*f.width + int((p[0]/p[2]/f.tanX+1)/2*float64(f.width))
	tolerance := 1e-3*p.Len() + 1e-6*wide(f.Position).Len()
	if tolerance > p[2]*min(f.tanX/float64(f.width), f.tanY/float64(f.height)) {
		return // The point's own rounding is more than half a pixel.
	}
	for _, distance := range []float64{float64(s.Distance), body[pixel], nearest[pixel]} {
		if math.Abs(distance-p.Len()) > tolerance {
			t.Fatalf("%+v: the point is %v from the eye, the body %v and the nearest surface %v", s, p.Len(), body[pixel], nearest[pixel])
		}
	}
}
