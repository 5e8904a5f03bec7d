package cpu

// Rays that share neither end go through the scene as streams (stream.go): first through the trees of
// instances, and then, instance by instance, through the surfaces. cast.wgsl does the same on the GPU.

import (
	"math"
	"unsafe"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

const (
	mostSegments = 32 * lanes // In one stream. More fall out of the cache.
	// Once so many pairs of a segment and an instance are listed, they are tested, which shortens the segments.
	mostMeetings = 4096
	// Fewer segments than this, or a tree of fewer nodes, go in one round.
	leastInRounds = 32
)

// horizons has each round's, as a share of a segment's length. The last has none.
var horizons = [...]float32{0.2, 0}

// segment is a ray between two points, and what it has met.
type segment struct {
	from, to vec
	near     float32 // Nearer surfaces are not there.
	segmentFilter

	length   float32
	distance float32       // To the blocker, or else the length.
	blocker  *scene.Placed // The nearest opaque instance, or nil.
	dimming  uint32
}

type segmentFilter struct {
	ignoredLayers, clearLayers, body uint64
	sceneryOnly                      bool
}

// filterOf is for a view's rays to the points of a map or a cone.
func filterOf(v *plan.View) segmentFilter {
	return segmentFilter{ignoredLayers: v.IgnoredLayers, clearLayers: v.ClearLayers, sceneryOnly: true}
}

func (f *segmentFilter) isMetBy(p *scene.Placed) bool {
	return p.Layers&^f.ignoredLayers != 0 && p.Layers&f.clearLayers == 0 && (p.Body == 0 || !f.sceneryOnly && p.Body != f.body)
}

// meeting is a segment that passes through an instance's box.
type meeting struct{ segment, previous int32 }

// segmentCaster is a sampler's room for segments.
type segmentCaster struct {
	room     *[mostSegments]segment
	segments []segment
	outer    *stream // Through the instances. It has the segments in their order.
	inner    *stream // Through one surface. It has those that are gathered.

	meetings []meeting
	latest   []int32 // For each leaf of a group, its last meeting and 1, or 0.
	met      []int32 // The leaves that have one.
	gathered [mostSegments]int32
	metGlass bool
	resumed  [2][]uint32 // The pairs that were put off before the round at hand.
}

// cast finds what up to mostSegments segments meet.
func (s *sampler) cast(segments []segment) {
	if s.outer == nil {
		s.outer, s.inner = new(stream), new(stream)
	}
	s.segments, s.metGlass = segments, false
	for i := range segments {
		g, r, lane := &segments[i], &s.outer.packets[i/lanes].rays, i%lanes
		way := g.to.minus(g.from)
		g.length, g.blocker, g.dimming = way.length(), nil, 0
		way = way.times(1 / max(g.length, plan.Nearest))
		r.offset[0][lane], r.offset[1][lane], r.offset[2][lane] = g.from.x, g.from.y, g.from.z
		r.direction[0][lane], r.direction[1][lane], r.direction[2][lane] = way.x, way.y, way.z
		g.distance, r.near[lane], r.far[lane] = g.length, g.near, g.length*(1-plan.Tie)
	}
	s.space = space{inverse: [9]float32{0: 1, 4: 1, 8: 1}, slack: [3]float32{2, 2, 2}}
	for i := 0; i*lanes < len(segments); i++ {
		s.transformSegments(&s.space, &s.outer.packets[i].rays, &s.outer.packets[i].packet)
		s.outer.packets[i].horizon = infinities
	}
	// Only glass before the nearest opaque thing counts, so it has a pass of its own.
	if s.meetAll(true); s.metGlass {
		s.meetAll(false)
	}
	s.segments = nil
}

// meetAll tests the segments against the instances that are opaque, or else against the others.
func (s *sampler) meetAll(opaque bool) {
	o := s.outer
	for _, group := range s.plan.Scene.Groups {
		if group.Tree.IsEmpty() {
			continue
		}
		if len(s.latest) < len(group.Instances) {
			s.latest = make([]int32, 2*len(group.Instances))
		}
		for o.begin(len(s.segments)); o.nodeCount > 0 && !s.cancelled(); o.leafCount = 0 {
			o.open(s.streamApart, group.Tree.Nodes)
			for i, ray := range o.leaves[1][:o.leafCount] {
				leaf := bvh.Ref(o.leaves[0][i]).Index()
				if s.latest[leaf] == 0 {
					s.met = append(s.met, int32(leaf))
				}
				s.meetings = append(s.meetings, meeting{int32(ray/streamPacketBytes*lanes + ray%streamPacketBytes/4), s.latest[leaf]})
				s.latest[leaf] = int32(len(s.meetings))
			}
			if len(s.meetings) >= mostMeetings {
				s.holdMeetings(group, opaque)
			}
		}
		s.holdMeetings(group, opaque)
	}
}

func (s *sampler) holdMeetings(group *scene.Group, opaque bool) {
	for _, leaf := range s.met {
		if p := group.Instances[leaf]; p.Dimming != 0 && p.Passes&scene.PassesSight == 0 && s.plan.Scene.Holds(p) {
			if s.metGlass = s.metGlass || p.Dimming != scene.Opaque; opaque == (p.Dimming == scene.Opaque) {
				s.meet(p, s.gather(p, s.latest[leaf]))
			}
		}
		s.latest[leaf] = 0
	}
	s.met, s.meetings = s.met[:0], s.meetings[:0]
}

// gather copies the segments of an instance's meetings into the inner stream, and returns their numbers.
func (s *sampler) gather(p *scene.Placed, latest int32) []int32 {
	count := 0
	for ; latest != 0; latest = s.meetings[latest-1].previous {
		i := s.meetings[latest-1].segment
		if !s.segments[i].isMetBy(p) {
			continue
		}
		from, to := &s.outer.packets[uint(i)/lanes].rays, &s.inner.packets[count/lanes].rays
		copyRay(to, uint(count)%lanes, from, uint(i)%lanes)
		s.gathered[count] = i
		count++
	}
	return s.gathered[:count]
}

func copyRay(to *rays, toLane uint, from *rays, lane uint) {
	to.offset[0][toLane], to.offset[1][toLane], to.offset[2][toLane] = from.offset[0][lane], from.offset[1][lane], from.offset[2][lane]
	to.direction[0][toLane], to.direction[1][toLane], to.direction[2][toLane] = from.direction[0][lane], from.direction[1][lane], from.direction[2][lane]
	to.near[toLane], to.far[toLane] = from.near[lane], from.far[lane]
}

// meet tests the gathered segments against an instance.
func (s *sampler) meet(p *scene.Placed, gathered []int32) {
	if len(gathered) == 0 {
		return
	}
	surface := p.Surface()
	s.space = space{inverse: p.Inverse, shift: p.Origin.Mul(-1), slack: p.InverseScale, size: p.OriginSize}
	for i := 0; i*lanes < len(gathered); i++ {
		packet := &s.inner.packets[i]
		s.transformSegments(&s.space, &packet.rays, &packet.packet)
		packet.hitAt = infinities
	}
	s.traverse(surface, len(gathered), vecOf(&p.Box.Max).minus(vecOf(&p.Box.Min)).length())
	origin := vecOf(&p.Origin)
	for k, i := range gathered {
		at := s.inner.packets[k/lanes].hitAt[k%lanes]
		if at > math.MaxFloat32 {
			continue
		}
		// The stream knows nothing of masks, nor of the surfaces that a segment's ends lie on.
		g, outer, lane := &s.segments[i], &s.outer.packets[uint(i)/lanes].rays, uint(i)%lanes
		end, gap := nearerEnd(g, at)
		if surface.Cutout != nil || gap < 2*grazing*slackAt(p, end.minus(origin), end.largest()) {
			if copyRay(s.rays, 0, outer, lane); !s.meetAlone(p, g) {
				continue
			}
			at = s.far[0]
		}
		if p.Dimming != scene.Opaque {
			g.dimming = min(g.dimming+p.Dimming, scene.Opaque)
		} else if g.blocker == nil || at < g.distance || p.ID < g.blocker.ID { // So the order of the instances changes nothing.
			g.blocker, g.distance, outer.far[lane] = p, at, at
		}
	}
}

// traverse takes the inner stream through a surface of a size. A stream meets boxes in no order, so it goes in rounds,
// each as far as a horizon. A segment that has hit something by then skips all that it has put off.
func (s *sampler) traverse(surface *bvh.Surface, count int, size float32) {
	o := s.inner
	setHorizons := func(share float32) {
		for i := 0; i*lanes < count; i++ {
			if packet := &o.packets[i]; share == 0 {
				packet.horizon = infinities
			} else {
				for lane, far := range &packet.far {
					packet.horizon[lane] = lesser(far, size) * share
				}
			}
		}
	}
	hitNodes := func(o *stream, nodes []bvh.Node, opened int) {
		if s.streamApart(o, nodes, opened); o.laterCount >= mostPutOff {
			s.resume()
			setHorizons(0)
		}
	}
	shares := horizons[:]
	if count < leastInRounds || len(surface.Nodes) < leastInRounds {
		shares = horizons[len(horizons)-1:]
	}
	s.resumed[0], s.resumed[1] = append(s.resumed[0][:0], noNodes[:count]...), append(s.resumed[1][:0], everyRay[:count]...)
	for _, share := range shares {
		s.resume()
		for setHorizons(share); len(s.resumed[0]) > 0; {
			s.refill()
			o.run(hitNodes, s.streamWidened, surface)
			if o.leafCount > 0 {
				s.streamWidened(o, surface.Leaves)
			}
		}
	}
}

var noNodes [mostSegments]uint32

// resume takes over what has been put off by the segments that have hit nothing within their horizons.
func (s *sampler) resume() {
	o, kept := s.inner, len(s.resumed[0])
	refs, rays := s.resumed[0], s.resumed[1]
	refs, rays = append(refs, o.later[0][:o.laterCount]...), append(rays, o.later[1][:o.laterCount]...)
	for i := kept; i < len(rays); i++ {
		packet := (*streamPacket)(unsafe.Add(unsafe.Pointer(&o.packets), rays[i])) // Its first lane is the ray's.
		refs[kept], rays[kept] = refs[i], rays[i]
		kept += int((math.Float32bits(packet.horizon[0]) - math.Float32bits(packet.hitAt[0])) >> 31) // The bits of distances rise with them.
	}
	s.resumed, o.laterCount = [2][]uint32{refs[:kept], rays[:kept]}, 0
}

// refill moves as many resumed pairs to the stream's lists as they have room for.
func (s *sampler) refill() {
	o, left, nodes, leaves := s.inner, len(s.resumed[0]), 0, 0
	for ; left > 0 && nodes < streamPackets*lanes && leaves < streamLeaves; left-- {
		ref, ray := s.resumed[0][left-1], s.resumed[1][left-1]
		o.nodes[0][nodes], o.nodes[1][nodes], o.leaves[0][leaves], o.leaves[1][leaves] = ref, ray, ref, ray
		nodes, leaves = nodes+int(^ref>>31), leaves+int(ref>>31) // The highest bit marks a leaf.
	}
	o.nodeCount, o.leafCount, s.resumed = nodes, leaves, [2][]uint32{s.resumed[0][:left], s.resumed[1][:left]}
}

func nearerEnd(g *segment, at float32) (end vec, gap float32) {
	if at+at > g.length {
		return g.to, g.length - at
	}
	return g.from, at
}

// meetAlone shortens the tracer's first ray, which is a copy of a segment, to its hit on an instance.
func (s *sampler) meetAlone(p *scene.Placed, g *segment) bool {
	s.eye, s.source, s.offset = g.from.array(), source{position: g.from, size: g.from.largest(), segment: g}, vectors{}
	defer func() { s.source.segment = nil }()
	return s.intersect(p, true, nil, 1, nearestHit) != 0
}

// transmittanceOf follows cast. The smoke that may matter is listed.
func (s *sampler) transmittanceOf(g *segment) float32 {
	thickness := float32(g.dimming) * (math.Ln2 / scene.DimmingUnit)
	for _, i := range s.smoke {
		thickness += s.plan.Smoke[i].Thickness(g.from.array(), [3]float32{}, g.to.minus(g.from).times(1/max(g.length, plan.Nearest)).array(), g.distance)
	}
	if thickness == 0 {
		return 1
	}
	return float32(math.Exp(-float64(thickness)))
}

// answerRays answers some of a plan's rays, by their numbers.
func (s *sampler) answerRays(numbers []uint32, hits []plan.Hit) {
	segments := s.room[:len(numbers)]
	for i, number := range numbers {
		r, g := &s.plan.Casts[number], &segments[i]
		g.from, g.to, g.near = vecOf(&r.From), vecOf(&r.To), plan.Nearest
		g.segmentFilter = segmentFilter{ignoredLayers: r.IgnoredLayers, body: r.Body, sceneryOnly: r.Flags&plan.RaySceneryOnly != 0}
	}
	s.cast(segments)
	for i, number := range numbers {
		if s.smoke = s.smoke[:0]; len(s.plan.Smoke) > 0 {
			box := plan.BoxAround(s.plan.Casts[number:][:1])
			s.smoke = s.plan.SmokeIn(&box, s.smoke)
		}
		g, hit := &segments[i], &hits[number]
		if *hit = (plan.Hit{Distance: g.distance, Transmittance: s.transmittanceOf(g)}); g.blocker != nil {
			hit.Instance, hit.Body, hit.Blocked = g.blocker.ID, g.blocker.Body, true
		}
	}
}
