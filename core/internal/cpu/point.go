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
	shown         []uint32  // The cells where it does, rising.
}

type cell struct {
	x, y float32 // In the view, in equal units.
	// The index of the nearest cell where the target does not show, and above that the first bits of the square of
	// the way there. The nearer of two is then the lesser, which takes no branch.
	edge uint32
}

// cellBits covers the largest lattice with its border.
const cellBits = 1<<13 - 1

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
		s.hitMode = anyHit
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
		s.findSilhouette(count)
		s.findVisible()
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
	s.distance[0] = l.distances[best]
	if s.hitMode == anyHit {
		s.hitTarget(1, s.patch.Near, nearestHit)
	}
	return plan.Point{Position: s.position(0), Distance: s.distance[0]}
}

// placeCells lays out the lattice, and around it a border at which nothing shows.
func (s *sampler) placeCells() {
	l, view := &s.lattice, s.view
	stepX, stepY := float32(l.stepX), float32(l.stepY)*view.Up.Len()/view.Right.Len()
	if view.Focused() {
		spread := &s.plan.Spreads[s.patch.Spread]
		stepY = float32(l.stepY) * spread.Rises / spread.Turns * plan.SpreadColumns / float32(s.patch.Bottom)
	}
	stride, shown := l.height+2, 0
	l.cells, l.shown = slices.Grow(l.cells[:0], (l.width+2)*stride)[:(l.width+2)*stride], slices.Grow(l.shown[:0], len(l.distances))[:len(l.distances)]
	for x, list := -1, l.shown; x <= l.width; x++ {
		first, inside, across := (x+1)*stride, uint(x) < uint(l.width), float32(x)*stepX
		if view.Focused() && !inside { // The outline may be anywhere beyond the last column, so the border keeps close.
			across += float32(-min(x, 0)*2-1) * (stepX - 0.5)
		}
		column := l.cells[first:][:stride]
		for y, down := 0, float32(0); y < len(column); y, down = y+1, down+stepY {
			column[y] = cell{across, down, uint32(first + y)}
		}
		if !inside {
			continue
		}
		if at, step, left, within := l.pixel(x, 0), l.stepY, float32(l.Left)+0.5, column[1:stride-1]; view.Focused() {
			for y := range within {
				within[y].x, at.row = plan.SpreadColumns*plan.Across(at.column, at.row)-left, at.row+step
			}
		}
		for y, distance := range l.distances[x*l.height:][:l.height] {
			list[shown] = uint32(first + y + 1)
			shown += int(min(math.Float32bits(distance), 1))
		}
	}
	l.shown = l.shown[:shown]
}

// safest passes each cell's nearest edge on to its neighbours, once each way (Danielsson, "Euclidean
// Distance Mapping", 1980), and returns the index of a distance.
func (l *lattice) safest() int {
	cells, stride := l.cells, l.height+2
	var sumX, sumY float32
	for _, i := range l.shown {
		c := &cells[i]
		c.edge, sumX, sumY = min(c.through(cells, int(i)-1), c.through(cells, int(i)-stride+1), c.through(cells, int(i)-stride), c.through(cells, int(i)-stride-1)), sumX+c.x, sumY+c.y
	}
	var most uint32
	for _, i := range slices.Backward(l.shown) {
		c := &cells[i]
		c.edge = min(c.edge, c.through(cells, int(i)+stride-1), c.through(cells, int(i)+stride), c.through(cells, int(i)+stride+1), c.through(cells, int(i)+1))
		most = max(most, c.edge)
	}
	enough := math.Float32bits(enoughClearance*enoughClearance*math.Float32frombits(most&^cellBits)) &^ cellBits
	middle, best := cell{x: sumX / float32(len(l.shown)), y: sumY / float32(len(l.shown))}, uint32(math.MaxUint32)
	for _, i := range l.shown {
		if cells[i].edge >= min(enough, most) {
			best = min(best, middle.wayTo(cells, i))
		}
	}
	i := int(best & cellBits)
	return (i/stride-1)*l.height + i%stride - 1
}

// through returns the way to the edge of a neighbour.
func (c *cell) through(cells []cell, neighbour int) uint32 {
	return c.wayTo(cells, cells[neighbour].edge&cellBits)
}

func (c *cell) wayTo(cells []cell, i uint32) uint32 {
	x, y := cells[i].x-c.x, cells[i].y-c.y
	return math.Float32bits(x*x+y*y)&^cellBits | i
}
