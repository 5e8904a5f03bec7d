package cpu

// The points of a level map need no rays. Each triangle's shadow is cut out of a bit mask of the points that
// a view may see, from near to far, and a box whose shadow covers none that are left is skipped.
// Rays go only to the points behind glass and masks, and to those of a map with heights.

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// plainView is the value of a cell that nothing dims.
const plainView = 255

// revealed is what all the windows have found. Each cell is a maximum, so their order changes nothing.
type revealed struct {
	cells  []uint8
	dimmed sync.Mutex      // Guards the cells.
	plain  []atomic.Uint32 // A bit for each point in plain view, which no other view need look at.
	first  []int           // For each map, where plain has its rows.
}

func wordsIn(m *plan.Map) int { return int(m.Columns+plan.WindowWord-1) / plan.WindowWord }

func (r *revealed) reset(p *plan.Plan, cells []uint8) {
	words := 0
	r.cells, r.first = cells, r.first[:0]
	for i := range p.Maps {
		r.first, words = append(r.first, words), words+wordsIn(&p.Maps[i])*int(p.Maps[i].Rows)
	}
	r.plain = append(r.plain[:0], make([]atomic.Uint32, words)...)
}

// finish writes the points in plain view to the cells.
func (r *revealed) finish(p *plan.Plan) {
	for i := range p.Maps {
		m := &p.Maps[i]
		for row, words := 0, wordsIn(m); row < int(m.Rows); row++ {
			cells := r.cells[int(m.First)+row*int(m.Columns):]
			for word := range words {
				for rest := r.plain[r.first[i]+row*words+word].Load(); rest != 0; rest &= rest - 1 {
					cells[word*plan.WindowWord+bits.TrailingZeros32(rest)] = plainView
				}
			}
		}
	}
	r.cells = nil
}

// windowSampler is a sampler's room for one window.
type windowSampler struct {
	window  *plan.Window
	chart   *plan.Map
	left    uint32 // The column of the masks' first bit.
	shadows *shadows

	frames     [2]gridFrame // The world's, and an instance's.
	toGrid     mgl64.Mat3
	cellSize   float32 // The least length in the world of a unit of the grid.
	plainReach float32 // In the grid's units. Whatever nothing hides within it is in plain view.
	scenery    segmentFilter
	addresses  [mostSegments]pixel // The points that segments are on their way to.
}

// reveal answers a window.
func (s *sampler) reveal(w *plan.Window, to *revealed) {
	if s.shadows == nil {
		s.shadows = new(shadows)
	}
	s.window, s.chart, s.view, s.left = w, &s.plan.Maps[w.Map], &s.plan.Views[w.View], w.Left&^(plan.WindowWord-1)
	s.scenery, s.smoke = filterOf(s.view), s.smoke[:0]
	if len(s.plan.Smoke) > 0 {
		s.smoke = s.plan.SmokeAround(s.view, s.smoke)
	}
	level := len(s.chart.Heights) == 0 && s.chart.ToGrid != (mgl64.Mat3{})
	if s.plainReach = 0; level {
		s.faceMap()
	}
	if s.listOpenPoints(to, level); level {
		for _, group := range s.plan.Scene.Groups {
			s.frames[0] = s.frameOf(&mgl32.Mat3{0: 1, 4: 1, 8: 1}, &mgl32.Vec3{}, s.slackIn(&mgl32.Vec3{}))
			s.shadeFrom(&s.frames[0], group.Tree.Nodes, bvh.Root, func(leaf int, _ *shadowBounds, _ int, _ mask) { s.shadeInstance(group.Instances[leaf]) })
		}
	}
	s.revealOpenPoints(to)
	s.window, s.chart = nil, nil
}

// faceMap sets up the grid's space, in which the eye is the origin and the map lies at a depth along z.
func (s *sampler) faceMap() {
	m, h := s.chart, s.shadows
	s.toGrid = m.ToGrid
	eye := s.toGrid.Mul3x1(scene.Widen(s.view.Position).Sub(scene.Widen(m.Origin)))
	if eye[2] > 0 {
		s.toGrid.SetRow(2, s.toGrid.Row(2).Mul(-1))
	}
	// The singular values of the two rows.
	across, down := s.toGrid.Row(0), s.toGrid.Row(1)
	mean, spread := (across.LenSqr()+down.LenSqr())/2, math.Hypot((across.LenSqr()-down.LenSqr())/2, across.Dot(down))
	most, least := math.Sqrt(mean+spread), math.Sqrt(max(mean-spread, 0))
	s.cellSize = float32(1 / most)

	x, y := eye[0]-float64(s.left), eye[1]-float64(s.window.Top)
	columns, rows := float64(s.window.Right-s.left), float64(s.window.Bottom-s.window.Top)
	farthest := math.Hypot(max(x, columns-x), max(y, rows-y))
	h.eye, h.size = [2]float32{float32(x), float32(y)}, [2]float32{float32(columns), float32(rows)}
	h.depth, h.reach = float32(math.Abs(eye[2])), float32(min(float64(s.view.MaxRange)*most, farthest)*1.001+0.01)
	if v := s.view; v.SeesAllRound() && v.MinRange <= plan.Nearest && len(s.smoke) == 0 {
		drop := eye[2] / s.toGrid.Row(2).Len()
		s.plainReach = float32(max(min(math.Sqrt(max(float64(v.MaxRange)*float64(v.MaxRange)-drop*drop, 0))*least, farthest+1)*0.999-0.01, 0))
	}
}

// slackIn is in the grid's units, for what is placed at an origin. It is never zero, though a map may have no depth.
func (s *sampler) slackIn(origin *mgl32.Vec3) float32 {
	eye := vecOf(&s.view.Position)
	return 2*plan.Rounding*(max(eye.largest(), vecOf(origin).largest())+2*eye.minus(vecOf(origin)).largest())/s.cellSize + gridSlack
}

func (s *sampler) frameOf(linear *mgl32.Mat3, origin *mgl32.Vec3, slack float32) (f gridFrame) {
	for column := range 3 {
		f.linear.SetCol(column, scene.Narrow(s.toGrid.Mul3x1(scene.Widen(linear.Col(column)))))
	}
	f.shift, f.slack = scene.Narrow(s.toGrid.Mul3x1(scene.Widen(*origin).Sub(scene.Widen(s.view.Position)))), slack
	return f
}

// plainWords returns the bits of the points in plain view, from the masks' first column on, for a row of the window.
func (s *sampler) plainWords(to *revealed, row uint32) []atomic.Uint32 {
	first := to.first[s.window.Map] + int(s.window.Top+row)*wordsIn(s.chart)
	return to.plain[first+int(s.left)/plan.WindowWord : first+int(s.window.Right+plan.WindowWord-1)/plan.WindowWord]
}

// chord returns the columns of a row that are within a radius of the eye, in the grid's units.
func (h *shadows) chord(row uint32, radius float32) (first, end int32) {
	y := float32(row) - h.eye[1]
	if square := radius*radius - y*y; square > 0 {
		within := func(column float32) int32 { return int32(lesser(greater(column, 0), plan.WindowSide)) }
		return within(h.eye[0] - sqrt(square) + 0.999), within(h.eye[0] + sqrt(square) + 1)
	}
	return 0, 0
}

// listOpenPoints opens those that may be in range and are not yet in plain view.
func (s *sampler) listOpenPoints(to *revealed, level bool) {
	h, w := s.shadows, s.window
	if h.open, h.sure = (pointMask{}), (pointMask{}); level {
		h.sure = everyPoint
	}
	for row := range w.Bottom - w.Top {
		first, end := int32(w.Left-s.left), int32(w.Right-s.left)
		if level {
			near, far := h.chord(row, h.reach)
			first, end = max(first, near), min(end, far)
		}
		for word, plain := int(first)/plan.WindowWord, s.plainWords(to, row); word*plan.WindowWord < int(end); word++ {
			h.open[word][row] = spanBits(first, end, word) &^ plain[word].Load()
		}
	}
}

var everyPoint = func() (points pointMask) {
	for word := range points {
		for row := range points[word] {
			points[word][row] = math.MaxUint32
		}
	}
	return points
}()

func (s *sampler) shadeInstance(p *scene.Placed) {
	if p.Dimming == 0 || p.Passes&scene.PassesSight != 0 || !s.scenery.isMetBy(p) || !s.plan.Scene.Holds(p) || s.cancelled() {
		return
	}
	frame, surface := &s.frames[1], p.Surface()
	*frame = s.frameOf(&p.Linear, &p.Origin, s.slackIn(&p.Origin))
	solid, near := p.Dimming == scene.Opaque && surface.Cutout == nil, float32(0)
	if s.view.MinRange > plan.Nearest {
		near = s.view.MinRange / s.cellSize
	}
	s.shadeFrom(frame, surface.Nodes, bvh.Root, func(leaf int, b *shadowBounds, child int, bands mask) {
		points := &s.shadows.sure
		if solid && b.gap[child] >= near {
			points = &s.shadows.open
		}
		s.cutShadows(s.shadows, frame, &surface.Leaves[leaf], points, bands, int(b.first[0][child])/plan.WindowWord, int(b.end[0][child]+plan.WindowWord-1)/plan.WindowWord)
	})
}

// shadeFrom visits the leaves below a node whose shadows may cover an open point, the nearest first.
func (s *sampler) shadeFrom(f *gridFrame, nodes []bvh.Node, at bvh.Ref, onLeaf func(leaf int, b *shadowBounds, child int, bands mask)) {
	node, b := &nodes[at], &s.shadows.bounds[s.shadows.nesting]
	s.shadows.nesting++
	for rest := s.boundShadows(s.shadows, f, node, b); rest != 0; {
		// The bits of distances rise with them.
		nearest := uint32(math.MaxUint32)
		for others := rest; others != 0; others = others.rest() {
			nearest = min(nearest, math.Float32bits(b.gap[others.first()])&^(bvh.Width-1)|uint32(others.first()))
		}
		child := int(nearest % bvh.Width)
		rest &^= 1 << child
		switch ref, bands := node.Children[child], s.openBands(s.shadows, b, child); {
		case bands == 0:
		case ref.IsLeaf():
			onLeaf(ref.Index(), b, child, bands)
		default:
			s.shadeFrom(f, nodes, ref, onLeaf)
		}
	}
	s.shadows.nesting--
}

// revealOpenPoints takes the points that no shadow has covered.
func (s *sampler) revealOpenPoints(to *revealed) {
	h, count, eye := s.shadows, 0, vecOf(&s.view.Position)
	for row := range s.window.Bottom - s.window.Top {
		for word, plain := 0, s.plainWords(to, row); word < len(plain); word++ {
			if h.open[word][row] == 0 {
				continue
			}
			first, end := h.chord(row, s.plainReach)
			found := h.open[word][row] & h.sure[word][row] & spanBits(first, end, word)
			for rest := h.open[word][row] &^ found; rest != 0; rest &= rest - 1 {
				at := pixel{s.left + uint32(word*plan.WindowWord+bits.TrailingZeros32(rest)), s.window.Top + row}
				point := s.chart.Point(at.column, at.row)
				switch way, sure := vecOf(&point).minus(eye), h.sure[word][row]&rest&-rest != 0; {
				case !s.view.Sees(way.array()):
				case sure && len(s.smoke) == 0:
					found |= rest & -rest
				case sure:
					s.note(to, at, &segment{from: eye, to: vecOf(&point), length: way.length(), distance: way.length()})
				default:
					s.addresses[count], s.room[count] = at, segment{from: eye, to: vecOf(&point), near: s.view.MinRange, segmentFilter: s.scenery}
					if count++; count == mostSegments {
						s.revealByRays(to, count)
						count = 0
					}
				}
			}
			if found != 0 {
				plain[word].Or(found)
			}
		}
	}
	s.revealByRays(to, count)
}

// revealByRays casts the segments that wait.
func (s *sampler) revealByRays(to *revealed, count int) {
	if count == 0 {
		return
	}
	s.cast(s.room[:count])
	for i, at := range s.addresses[:count] {
		if s.room[i].blocker == nil {
			s.note(to, at, &s.room[i])
		}
	}
}

// note takes a segment that has reached its point.
func (s *sampler) note(to *revealed, at pixel, g *segment) {
	value := uint8(plainView*s.transmittanceOf(g) + 0.5)
	if value == plainView {
		s.plainWords(to, at.row-s.window.Top)[(at.column-s.left)/plan.WindowWord].Or(1 << (at.column % plan.WindowWord))
		return
	}
	to.dimmed.Lock()
	defer to.dimmed.Unlock()
	cell := &to.cells[s.chart.First+at.row*s.chart.Columns+at.column]
	*cell = max(*cell, value)
}
