package cpu

// Adaptive sight of one figure. shade.wgsl, trace.wgsl and estimate.wgsl do the same on the GPU.

import (
	"math"
	"slices"
	"sync"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/core/internal/standin"
)

// figureSampler is the part of a sampler that serves figures.
type figureSampler struct {
	seen, lit      *lines
	hull           hull // Of the lines that are being shaded.
	groups, leaves sweep
	caster         *caster
	limits         viewLimits
	ellipsoids     *ellipsoidCaster
	lamp           lamp
	spot           spot
	outfits        []*plan.Outfit // In the way of the lines that were last shaded,
	inTheWay       []*plan.Outfit // and of those that were last seen.
	slack          float32        // Of the instance that shades them.
	occluders      occluders      // What has shaded them.
	needsRays      bool           // Whether anything else is, that did not shade them.
}

// figureLight is the light on each of a figure's lines, which is the same for every eye.
type figureLight struct {
	finding sync.Once
	light   column
}

// estimate answers the open patch. It leaves the answers as they are if nothing shows. h may be nil.
func (s *sampler) estimate(light *figureLight, cached *occluders, e *plan.Estimate, point *plan.Point) {
	f, l := s.patch.Figure, s.seen
	toEye := vecOf(&s.eye).minus(vecOf(&f.Origin)).minus(vecOf(&f.Center))
	l.aim(f, toEye, false)
	l.begin(&s.kernels, f, s.patch.Heaviest, false)
	s.clipToView(l, f)
	s.hull.from, s.hull.spread, s.hull.way, s.hull.growth, s.hull.end = vec{}, vec{}, toEye.times(-1), vecOf(&f.Half), 1
	leastW := float32(0)
	if s.view.MinRange > plan.Nearest {
		leastW = s.view.MinRange * l.perspective
	}
	s.caster.leastW = leastW
	if cached != nil && cached.count > 0 {
		s.shadeByCached(l, cached)
		if l.alive == 0 {
			return
		}
		cached.count = 0
	}
	s.shadeAlong(l, &s.filter)
	if l.alive == 0 {
		if cached != nil {
			cached.count = s.occluders.count
			cached.instances = s.occluders.instances
			cached.leaves = s.occluders.leaves
		}
		return
	}
	s.resolveLines(l)
	s.outfits, s.inTheWay = s.inTheWay, s.outfits
	s.addOpacityOfAll(l, s.inTheWay, leastW, &l.opacity)
	if s.needsRays || len(s.smoke) > 0 {
		s.traceToEye(l)
	}
	if f.HasSeveralOutfits() {
		s.coverByOwnOutfits(l)
	}
	if s.patch.Brightest > plan.Nearest {
		light.finding.Do(func() { s.lightFigure(&light.light) })
		for i, index := range l.index[:l.count] {
			l.light[i] = light.light[index%mostLines]
		}
	}
	s.sumLines(l)
	if e.Visible = uint32(l.totals[sumVisible]); e.Visible == 0 {
		return
	}
	e.Facing = uint32(l.totals[sumFacing])
	e.Fraction = l.totals[sumTransmitted] / l.totals[sumWhole]
	e.Size = l.totals[sumSize]
	e.Light = l.totals[sumLight] / max(l.totals[sumSeen], plan.Nearest)
	line := s.safestLine(l, e.Visible)
	offset := l.at(line, safestBit(l.open[line]))
	vecOf(&f.Origin).plus(offset).put(&point.Position)
	point.Distance = offset.minus(l.center).minus(toEye).length()
}

func (s *sampler) clipToView(l *lines, f *plan.Figure) {
	v, limits := s.view, &s.limits
	// Most figures are far within the view. No margin changes by more than twice the way.
	diameter, forward := 2*vecOf(&f.Half).length(), l.axes[2].times(l.distance)
	ahead, aside, above := forward.dot(vecOf(&v.Forward)), forward.dot(vecOf(&v.Right)), forward.dot(vecOf(&v.Up))
	if l.alive == 0 || l.distance+diameter < v.MaxRange && (ahead*v.HalfFov[1]-abs(aside)*v.HalfFov[0] > diameter/2 || v.HalfFov[0] == -1) &&
		(l.distance*v.HalfFov[3]-abs(above) > diameter || v.HalfFov[3] == 1) {
		return
	}
	*limits = viewLimits{ahead: l.roughlyAlong(&v.Forward), aside: l.roughlyAlong(&v.Right), above: l.roughlyAlong(&v.Up), halfFov: v.HalfFov, maxRange: v.MaxRange}
	if limits.ahead.z, limits.aside.z, limits.above.z = ahead, aside, above; v.HalfFov[0] == -1 {
		limits.slackAcross = plan.Farthest
	}
	if v.HalfFov[3] == 1 {
		limits.slackUpward = plan.Farthest
	}
	s.clipLines(l, limits)
}

// shadeAlong closes what large triangles hide of some lines, and notes what else is in their shaft.
func (s *sampler) shadeAlong(l *lines, filter *rayFilter) {
	s.outfits = s.outfits[:0]
	s.needsRays = false
	s.occluders.count = 0
	aimed := false
	for _, group := range s.plan.Scene.Groups {
		if len(group.Instances) == 1 { // As a level often is. Its own root is as quick to test as its box.
			s.shadeBy(l, group.Instances[0], filter)
		}
		if len(group.Instances) <= 1 || l.alive == 0 {
			continue
		}
		if !aimed {
			s.worldSpace(&s.space)
			s.transformBeam(&s.groups.beam, &s.space, &s.hull)
			aimed = true
		}
		for nodes := s.groups.rewindIn(group); l.alive != 0 && s.groups.nodeCount > 0; {
			for _, ref := range s.groups.next(&s.kernels, nodes) {
				s.shadeBy(l, group.Instances[ref.Index()], filter)
			}
		}
	}
}

func (s *sampler) shadeBy(l *lines, p *scene.Placed, filter *rayFilter) {
	if l.alive == 0 || p == nil || !s.isPresent(filter, p) || !s.canOcclude(filter, p) {
		return
	}
	if o := s.plan.OutfitOf(p); o != nil {
		if !slices.Contains(s.outfits, o) {
			s.outfits = append(s.outfits, o)
		}
		return
	}
	if !s.patch.Figure.IsShadedBy(p) {
		s.needsRays = true
		return
	}
	surface := p.Surface()
	s.aimAtInstance(p)
	s.leaves.rewind()
	for turn := 0; l.alive != 0 && s.leaves.nodeCount > 0 && (turn == 0 || !s.cancelled()); turn++ {
		if refs := s.leaves.next(&s.kernels, surface.Nodes); len(refs) > 0 {
			if turn == 0 {
				s.aimCaster(l, p)
			}
			s.occluders.add(p.Leaf, refs)
			s.shadeLines(l, s.caster, refs, surface.Leaves)
		}
	}
}

func (s *sampler) aimAtInstance(p *scene.Placed) {
	s.slack = s.spaceOf(&s.space, p, true)
	s.transformBeam(&s.leaves.beam, &s.space, &s.hull)
}

// A wall's corners are taken to be at most this many times as far from a source as its figure is.
const wallsInDistances = 16

// aimCaster follows aimAtInstance.
func (s *sampler) aimCaster(l *lines, p *scene.Placed) {
	c, x, y, z := s.caster, columnOf(&p.Linear, 0), columnOf(&p.Linear, 1), columnOf(&p.Linear, 2)
	for i := range c.rows {
		c.rows[i] = vec{l.axes[i].dot(x), l.axes[i].dot(y), l.axes[i].dot(z)}
	}
	size, start, slack := l.distance+s.patch.Figure.Size, &s.leaves.start, s.slack
	c.origin, c.slack, c.firstW = vec{start[0], start[1], start[2]}, slack, 0
	if c.touching, c.tie = 2*slack+cornerSlack*wallsInDistances*size, plan.Tie*size+2*slack; l.distance == 0 {
		c.firstW, c.touching = 1, 0
	}
}

// addOpacityOfAll adds the opacity of some bodies' ellipsoids.
func (s *sampler) addOpacityOfAll(l *lines, outfits []*plan.Outfit, leastW float32, opacity *column) {
	if len(outfits) > 1 { // A sum of floats depends on their order, which that of the trees must not decide.
		slices.SortFunc(outfits, (*plan.Outfit).Compare)
	}
	s.ellipsoids.skipFirst = 0
	s.ellipsoids.skipEnd = 0
	for _, o := range outfits {
		s.addOpacityOf(l, o, leastW, opacity)
	}
}

func (s *sampler) addOpacityOf(l *lines, o *plan.Outfit, leastW float32, opacity *column) {
	s.ellipsoids.shift = vecOf(&o.Parts[0].Origin).minus(vecOf(&s.patch.Figure.Origin)).minus(l.center)
	s.ellipsoids.leastW = leastW + leastEllipsoidW
	s.addOpacity(l, s.ellipsoids, o.Ellipsoids(), opacity)
}

// An ellipsoid's middle must be this share of the way from the source to the figure, to be divided by.
const leastEllipsoidW = 1e-6

// coverByOwnOutfits takes from the silhouette what a body's other outfits hide.
func (s *sampler) coverByOwnOutfits(l *lines) {
	pieces := s.patch.Figure.Pieces
	for first, end := 0, 0; first < len(pieces); first = end {
		for end < len(pieces) && pieces[end].Outfit == pieces[first].Outfit {
			end++
		}
		s.ellipsoids.skipFirst = int32(pieces[first].First * standin.Lanes)
		s.ellipsoids.skipEnd = int32(pieces[end-1].End * standin.Lanes)
		s.addOpacityOf(l, pieces[first].Outfit, 0, &l.covered)
	}
}

// eachOpenPacket visits the lines that may still show, up to eight at a time.
func (l *lines) eachOpenPacket(visit func(lines []int)) {
	var packet [lanes]int
	count := 0
	for i := range l.count {
		if l.open[i] != 0 && l.opacity[i] < 1 {
			if packet[count], count = i, count+1; count == lanes {
				visit(packet[:])
				count = 0
			}
		}
	}
	if count > 0 {
		visit(packet[:count])
	}
}

// traceToEye sends one ray for each line, at a bit that is open, to what has not shaded it.
func (s *sampler) traceToEye(l *lines) {
	filter := s.filter
	filter.figure, s.offset = s.patch.Figure, vectors{}
	s.shaft.open(s.hull)
	l.eachOpenPacket(func(lines []int) {
		s.setRange(0, s.view.MinRange, 0)
		for lane, line := range lines {
			s.aimAtFigure(lane, l.at(line, safestBit(l.open[line])))
			s.far[lane] = s.distance[lane] * (1 - plan.Tie)
		}
		open := s.unoccludedInShaft(&filter, mask(1)<<len(lines)-1, &s.lastBlocker)
		for lane, line := range lines {
			l.transmittance[line] = s.transmittanceAlong(lane, s.distance[lane])
			if open>>lane&1 == 0 {
				l.shown[line] = 0
			}
		}
	})
}

// aimAtFigure turns a ray from the eye to a point that is measured from the figure's origin.
func (s *sampler) aimAtFigure(lane int, point vec) {
	way := vecOf(&s.patch.Figure.Origin).minus(vecOf(&s.eye)).plus(point)
	s.distance[lane] = way.length()
	s.direction.Set(lane, way.times(1/s.distance[lane]).array())
}

// The aim first takes the best line of each lane, by how well it shows and how near it is to the middle of
// what shows. If there is cover near there, it then favours those that have most of the body around
// them, and least cover. Distances are in lines' spacings.
const aimSpread, aimAround = 3.0, 2.0

// safestLine returns a line that shows, and is far from cover and from the outline.
func (s *sampler) safestLine(l *lines, visible uint32) (line int) {
	mass := l.totals[sumMass]
	sharpness := float32(visible) / (mass * l.distance * l.distance)
	s.spot = spot{l.totals[sumX] / mass, l.totals[sumY] / mass, sharpness / (aimSpread * aimSpread)}
	if s.rankLines(l, &s.spot) != 0 {
		s.spot.sharpness = sharpness / (aimAround * aimAround)
		s.rescoreLines(l, &s.spot)
	}
	// The bits of scores rise with them, and their last ones can tell the lane.
	rank := func(lane uint32) uint32 { return math.Float32bits(l.best[bestScore][lane]) | (lanes - 1) ^ lane }
	best := max(max(max(rank(0), rank(1)), max(rank(2), rank(3))), max(max(rank(4), rank(5)), max(rank(6), rank(7))))
	lane := int(^best % lanes)
	line = int(l.best[bestLine][lane])*lanes + lane
	if !(l.size[line] > 0) { // So little shows that its scores have vanished.
		return slices.IndexFunc(l.size[:l.count], func(size float32) bool { return size > 0 })
	}
	return line
}
