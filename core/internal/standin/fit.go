package standin

// Ellipsoids start with the covariance of their limbs. Each round then draws them over the survey's
// pictures, and moves each one's outline toward the true one wherever it is the edge of them all.

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	fitRounds = 4 // More take a tenth off the error, at best.
	// How far a round moves a middle, and stretches the axes. At a third more, they overshoot.
	fitStep, fitShape = 6, 3.5
)

type ellipsoid struct {
	axes   mgl32.Mat3
	center mgl32.Vec3
}

func (m *Model) fitEllipsoids(pictures []picture) {
	limbs := findLimbs(m.Parts)
	f := fitting{ellipsoids: make([]ellipsoid, len(limbs)), gradients: make([]outlineGradient, len(limbs))}
	for i := range limbs {
		f.ellipsoids[i] = limbs[i].ellipsoid()
	}
	var outline float32
	for i := range pictures {
		outline += pictures[i].outlineLength()
	}
	for range fitRounds {
		m.Misfit = 0
		for i := range pictures {
			m.Misfit += f.compare(&pictures[i]) / outline
		}
		for i := range f.ellipsoids {
			f.gradients[i].move(&f.ellipsoids[i])
		}
	}
	for i := range m.bindings {
		m.bindings[i].joint = noJoint
	}
	for i, e := range f.ellipsoids {
		group, lane := &m.blocker[i/Lanes], i%Lanes
		for k := range group.Axes {
			group.Axes[k].Set(lane, e.axes.Col(k))
		}
		group.Center.Set(lane, e.center)
		m.bindings[i] = binding{int32(limbs[i].part), limbs[i].joint}
	}
}

type fitting struct {
	ellipsoids []ellipsoid
	gradients  []outlineGradient
	opacity    []float32
	fading     []fadingPixel
}

// fadingPixel is one at which an ellipsoid fades.
type fadingPixel struct {
	pixel int
	u, v  float32 // Where it is, in the space in which the outline is the unit circle.
}

// outlineGradient sums the errors on an ellipsoid's outline, in the space in which that is the unit ball.
type outlineGradient struct {
	shift   mgl32.Vec3
	stretch mgl32.Mat3
	pixels  float32
}

func (p *outlineGradient) move(e *ellipsoid) {
	const leastPixels = 20 // Fewer say too little to be followed all the way.
	step := Fade / (p.pixels + leastPixels)
	e.center = e.center.Add(e.axes.Mul3x1(p.shift.Mul(step * fitStep)))
	e.axes = e.axes.Mul3(mgl32.Ident3().Add(p.stretch.Mul(step * fitShape)))
	*p = outlineGradient{}
}

// compare draws the ellipsoids over a picture, adds to their gradients, and returns the area that is wrong.
func (f *fitting) compare(p *picture) (wrong float32) {
	var outlines [MaxEllipsoids]Outline
	var ends [MaxEllipsoids + 1]int // Of each one's fading pixels.
	f.opacity, f.fading = append(f.opacity[:0], make([]float32, len(p.covered))...), f.fading[:0]
	for i := range f.ellipsoids {
		outlines[i] = f.draw(p, &f.ellipsoids[i])
		ends[i+1] = len(f.fading)
	}
	for i, covered := range p.covered {
		f.opacity[i] = covered - min(f.opacity[i], 1)
		wrong += abs(f.opacity[i])
	}
	for i := range f.ellipsoids {
		var u, v, uu, uv, vv float32
		for _, at := range f.fading[ends[i]:ends[i+1]] {
			miss := f.opacity[at.pixel]
			u, v, uu, uv, vv = u+miss*at.u, v+miss*at.v, uu+miss*at.u*at.u, uv+miss*at.u*at.v, vv+miss*at.v*at.v
		}
		o, back, gradient := &outlines[i], f.ellipsoids[i].axes.Transpose(), &f.gradients[i]
		alongU, alongV := back.Mul3x1(p.axes[0].Mul(o.A)), back.Mul3x1(p.axes[0].Mul(o.B).Add(p.axes[1].Mul(o.C)))
		for row := range 3 {
			gradient.shift[row] += u*alongU[row] + v*alongV[row]
			for column := range 3 {
				gradient.stretch[3*column+row] += (uu*alongU[row]+uv*alongV[row])*alongU[column] + (uv*alongU[row]+vv*alongV[row])*alongV[column]
			}
		}
		gradient.pixels += float32(ends[i+1] - ends[i])
	}
	return wrong * p.pixel * p.pixel
}

func (f *fitting) draw(p *picture, e *ellipsoid) Outline {
	back := e.axes.Transpose()
	across, up := back.Mul3x1(p.axes[0]), back.Mul3x1(p.axes[1])
	spread := Spread{across.LenSqr(), across.Dot(up), up.LenSqr()}
	o, ok := spread.Outline()
	if !ok {
		return Outline{}
	}
	reach := [2]float32{sqrt(spread.XX * (1 + Fade)), sqrt(spread.YY * (1 + Fade))}
	offset := e.center.Sub(p.corner)
	x, y := dot(&offset, &p.axes[0]), dot(&offset, &p.axes[1])
	for row := max(int((y-reach[1])/p.pixel)+1, 0); row <= min(int((y+reach[1])/p.pixel), p.height-1); row++ {
		for column := max(int((x-reach[0])/p.pixel)+1, 0); column <= min(int((x+reach[0])/p.pixel), p.width-1); column++ {
			dx, dy, pixel := float32(column)*p.pixel-x, float32(row)*p.pixel-y, row*p.width+column
			opacity := o.Opacity(dx, dy)
			if f.opacity[pixel] += opacity; opacity*(1-opacity) > 0 {
				f.fading = append(f.fading, fadingPixel{pixel, o.A * dx, o.B*dx + o.C*dy})
			}
		}
	}
	return o
}

// outlineLength counts crossings of rows and columns, of which there are 4 / pi for each pixel of length.
func (p *picture) outlineLength() (length float32) {
	for i := p.width; i < len(p.covered); i++ {
		length += abs(p.covered[i]-p.covered[i-1]) + abs(p.covered[i]-p.covered[i-p.width])
	}
	return length * p.pixel * math.Pi / 4
}
