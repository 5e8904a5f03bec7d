package cpu

// The point of a sighting is one to shoot at, so it keeps clear of cover and of the outline: of the
// samples that are about as far from both as any, it is the nearest to the middle of what shows.
// Both backends' samples pass through here, so their points follow one rule.

import (
	"math"
	"slices"

	"seeway/core/internal/plan"
)

const (
	// A point has at least this share of the best clearance. More wanders, with every sample that comes and goes.
	enoughClearance = 0.8
	// What shows of a large patch is traced again at about this many pixels along each side.
	probeSide = 24
)

// lattice is some of a patch's samples: every so many columns and rows of a rectangle.
type lattice struct {
	plan.Rect
	stepX, stepY  uint32
	width, height int
	distances     []float32 // Column by column. Zero where the target does not show.
	cells         []cell    // The same, with a border.
}

type cell struct {
	x, y         float32 // In the view, in equal units.
	edgeX, edgeY float32 // The nearest place where the target does not show.
	clearance    float32 // The square of the way there.
}

func (l *lattice) frame(r plan.Rect, stepX, stepY uint32) {
	l.Rect, l.stepX, l.stepY = r, stepX, stepY
	l.width, l.height = int((r.Right-r.Left+stepX-1)/stepX), int((r.Bottom-r.Top+stepY-1)/stepY)
	l.distances = append(l.distances[:0], make([]float32, l.width*l.height)...)
}

func (l *lattice) pixel(x, y int) pixel {
	return pixel{l.Left + uint32(x)*l.stepX, l.Top + uint32(y)*l.stepY}
}

// pointOfCount follows a count of the whole of the open patch.
func (s *sampler) pointOfCount(tally *plan.Tally) plan.Point {
	shown, _ := tally.Shown(s.patch.Rect)
	s.lattice.frame(shown, 1, 1)
	for i := range s.packets {
		p := &s.packets[i]
		for rays := p.visible; rays != 0; rays = rays.rest() {
			at := p.pixels[rays.first()]
			s.lattice.distances[shown.Sample(at.column, at.row)] = p.distance[rays.first()]
		}
	}
	return s.safestPoint()
}

// pointOfDistances takes the distance of each sample of the open patch, or zero where it does not show.
func (s *sampler) pointOfDistances(tally *plan.Tally, distances []float32) plan.Point {
	shown, _ := tally.Shown(s.patch.Rect)
	if s.lattice.frame(shown, 1, 1); s.plan.Plain {
		s.goal = anyHit
	}
	for x := range s.lattice.width {
		copy(s.lattice.distances[x*s.lattice.height:][:s.lattice.height], distances[s.patch.Sample(shown.Left+uint32(x), shown.Top):])
	}
	if !slices.ContainsFunc(s.lattice.distances, func(distance float32) bool { return distance > 0 }) {
		return s.pointOfProbes(tally)
	}
	return s.safestPoint()
}

// pointOfProbes is for a large patch.
func (s *sampler) pointOfProbes(tally *plan.Tally) plan.Point {
	shown, leftRow := tally.Shown(s.patch.Rect)
	width, height := shown.Right-shown.Left, shown.Bottom-shown.Top
	stepX := (width + probeSide - 1) / probeSide
	rows := probeSide * probeSide / ((width + stepX - 1) / stepX)
	if !s.view.Focused() {
		rows = probeSide
	}
	stepY := (height + rows - 1) / rows
	// They are in step with a sample that is known to show.
	shown.Top += (leftRow - shown.Top) % stepY
	l := &s.lattice
	l.frame(shown, stepX, stepY)
	var shows mask
	for first := 0; first < len(l.distances); first += lanes {
		count := min(len(l.distances)-first, lanes)
		for lane := range count {
			s.pixels[lane] = l.pixel((first+lane)/l.height, (first+lane)%l.height)
		}
		s.meet(count)
		s.judge()
		for rays := s.visible; rays != 0; rays = rays.rest() {
			l.distances[first+rays.first()] = s.distance[rays.first()]
		}
		shows |= s.visible
	}
	if shows != 0 {
		return s.safestPoint()
	}
	// The GPU rounded a sample on an outline the other way. Our own count has a sample that we see.
	*tally = plan.Tally{}
	for i, tiles := uint32(0), newTiling(s.plan, s.patch); i < tiles.count() && !s.cancelled(); i++ {
		part, _ := s.count(tiles.tile(i), plainly)
		tally.Add(&part)
	}
	if tally.Visible == 0 || s.cancelled() {
		return plan.Point{}
	}
	return s.pointOfProbes(tally)
}

// safestPoint needs a lattice in which something shows.
func (s *sampler) safestPoint() plan.Point {
	l, best := &s.lattice, 0
	if len(l.distances) > 1 {
		s.placeCells()
		best = l.safest()
	}
	s.pixels[0] = l.pixel(best/l.height, best%l.height)
	s.aimAtPixels(1)
	if s.distance[0] = l.distances[best]; s.goal == anyHit {
		s.reach(1, s.patch.Near, nearestHit)
	}
	return plan.Point{Position: s.position(0), Distance: s.distance[0]}
}

// placeCells lays out the lattice, and around it a border at which nothing shows.
func (s *sampler) placeCells() {
	l, view := &s.lattice, s.view
	scaleX, scaleY := float32(1), view.Up.Len()/view.Right.Len()
	if view.Focused() {
		spread := &s.plan.Spreads[s.patch.Spread]
		scaleY = spread.Rises / spread.Turns * plan.SpreadColumns / float32(s.patch.Bottom)
	}
	l.cells = l.cells[:0]
	for x := -1; x <= l.width; x++ {
		for y := -1; y <= l.height; y++ {
			column, row, inside := float32(x)*float32(l.stepX), float32(y)*float32(l.stepY), uint(x) < uint(l.width) && uint(y) < uint(l.height)
			switch {
			case !view.Focused():
			case inside:
				at := l.pixel(x, y)
				column += plan.SpreadColumns*plan.Across(at.column, at.row) - float32(at.column) - 0.5
			case x < 0 || x == l.width: // The outline may be anywhere beyond the last column, so the border keeps close.
				column += float32(-min(x, 0)*2-1) * (float32(l.stepX) - 0.5)
			}
			c := cell{x: column * scaleX, y: row * scaleY}
			if c.edgeX, c.edgeY = c.x, c.y; inside && l.distances[x*l.height+y] > 0 {
				c.clearance = math.MaxFloat32
				c.edgeX = 1e18
			}
			l.cells = append(l.cells, c)
		}
	}
}

// safest passes each cell's nearest edge on to its neighbours, once each way (Danielsson, "Euclidean
// Distance Mapping", 1980), and returns the index of a distance.
func (l *lattice) safest() int {
	stride := l.height + 2
	relax := func(i, way int) {
		c := &l.cells[i]
		for _, step := range [...]int{1, stride - 1, stride, stride + 1} {
			other := &l.cells[i-way*step]
			if x, y := other.edgeX-c.x, other.edgeY-c.y; x*x+y*y < c.clearance {
				c.edgeX, c.edgeY, c.clearance = other.edgeX, other.edgeY, x*x+y*y
			}
		}
	}
	var sumX, sumY, count, most float32
	for i := range l.cells {
		if c := &l.cells[i]; c.clearance > 0 {
			relax(i, 1)
			sumX, sumY, count = sumX+c.x, sumY+c.y, count+1
		}
	}
	for i := len(l.cells) - 1; i >= 0; i-- {
		if l.cells[i].clearance > 0 {
			if relax(i, -1); l.cells[i].clearance > most {
				most = l.cells[i].clearance
			}
		}
	}
	best, least := -1, float32(0)
	for i, distance := range l.distances {
		if !(distance > 0) {
			continue
		}
		c := &l.cells[(i/l.height+1)*stride+i%l.height+1]
		x, y := c.x-sumX/count, c.y-sumY/count
		if !(c.clearance < enoughClearance*enoughClearance*most) && (best < 0 || x*x+y*y < least) {
			best, least = i, x*x+y*y
		}
	}
	return best
}
