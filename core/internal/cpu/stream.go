package cpu

// The rays of a focused view are too far apart to share a way down a character's tree, and one alone
// spends most of its time on branches that the processor guessed wrong. A stream keeps a list of the
// pairs of a node and a ray that are yet to be tested instead, and works through it with no branch on
// the outcome (Barringer and Akenine-Möller, "Dynamic Ray Stream Traversal", 2014).
// Its arithmetic is that of a packet, so its hits are too.

import (
	"math"
	"unsafe"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

const (
	streamPackets = 64 // More fall out of the cache.
	// A stream tests this many pairs at a time, and its leaves once it has so many.
	streamNodes, streamLeaves = 64, 64
	// Every ray meets the root of every part, so a body of more is searched through the scene's trees.
	mostStreamedParts = 8
	// Once segments have put off so many pairs, they put off no more.
	mostPutOff = 2048
)

// streamPacket is a packet in a stream.
type streamPacket struct {
	rays
	packet
	hitAt, before row               // The nearest hit on the part at hand, or infinity; and far before it.
	horizon       row               // For segments: a child that is entered beyond this is put off.
	hits          mask              // On any part.
	_             [lanes - 1]uint32 // So that the next is aligned.
}

// A ray is known by its offset in bytes from the first of the first packet.
const streamPacketBytes = uint32(unsafe.Sizeof(streamPacket{}))

// Each list of pairs is an array of refs, and so many bytes later one of rays.
const (
	openedListBytes = 4 * streamNodes
	nodeListBytes   = 4 * ((bvh.Width-1)*streamNodes*bvh.MaxDepth + streamPackets*lanes + streamNodes)
	laterListBytes  = 4 * (mostPutOff + bvh.Width*streamNodes + lanes)
	leafListBytes   = 4 * (streamLeaves + bvh.Width*streamNodes + lanes)
)

// stream is up to streamPackets packets on their way through one surface.
type stream struct {
	packets [streamPackets]streamPacket

	// The kernels write up to a vector past each list.
	opened                           [2][openedListBytes / 4]uint32
	nodeCount, leafCount, laterCount int
	nodes                            [2][nodeListBytes / 4]uint32
	leaves                           [2][leafListBytes / 4]uint32
	later                            [2][laterListBytes / 4]uint32 // The children that are put off, of both kinds.
}

// spreadRaysScalar aims rays through points of the unit square, as plan.Scatter gives them.
func spreadRaysScalar(spread *plan.Spread, at *[2]row, r *rays) {
	for lane := range lanes {
		r.direction.Set(lane, spread.Direction(at[0][lane], at[1][lane]))
	}
	normalizeScalar(r)
}

// intersectStream shortens the rays of the first packets to the nearest of some parts. If there are
// several, it notes which in hitInstance.
func (t *tracer) intersectStream(s *stream, hitInstance [][lanes]*scene.Placed, parts []*scene.Placed) {
	count := len(hitInstance)
	for i := range count {
		s.packets[i].hits = 0
	}
	for _, p := range parts {
		t.spaceOf(&t.space, p, false)
		s.begin(count * lanes)
		for i := range count {
			packet := &s.packets[i]
			t.transformRays(&t.space, &packet.rays, &packet.packet)
			packet.hitAt = infinities
			if len(parts) > 1 {
				packet.before = packet.far
			}
		}
		s.run(t.streamNodes, t.streamLeaves, p.Surface())
		for i := range count {
			if packet := &s.packets[i]; len(parts) > 1 {
				packet.note(p, &hitInstance[i])
			} else {
				packet.hits = finite(&packet.hitAt)
			}
		}
	}
}

// finite reads two lanes at a time. Of the bits of distances, only those of infinity carry into the sign.
func finite(r *row) mask {
	const carry, signs = 1<<55 | 1<<23, 1<<63 | 1<<31
	pairs := (*[lanes / 2]uint64)(unsafe.Pointer(r))
	all := (pairs[0]+carry)&signs>>31 | (pairs[1]+carry)&signs>>29 | (pairs[2]+carry)&signs>>27 | (pairs[3]+carry)&signs>>25
	return ^mask(all|all>>31) & (1<<lanes - 1)
}

// note makes a part what the rays have hit, where it is the nearest. Of two at one distance the heavier
// counts, in whichever order they are met.
func (s *streamPacket) note(p *scene.Placed, hitInstance *[lanes]*scene.Placed) {
	var hits mask
	for lane := range lanes { // The bits of distances rise with them.
		hits |= mask(math.Float32bits(s.hitAt[lane])-math.Float32bits(s.before[lane])-1) >> 31 << lane
	}
	for rays := hits; rays != 0; rays = rays.rest() {
		if lane := rays.first(); s.hits>>lane&1 == 0 || s.hitAt[lane] < s.before[lane] || p.Weight > hitInstance[lane].Weight {
			hitInstance[lane] = p
		}
	}
	s.hits |= hits
}

var everyRay = func() (offsets [streamPackets * lanes]uint32) {
	for i := range uint32(len(offsets)) {
		offsets[i] = i/lanes*streamPacketBytes + i%lanes*4
	}
	return offsets
}()

var infinities = func() (r row) {
	for lane := range r {
		r[lane] = float32(math.Inf(1))
	}
	return r
}()

// begin sends so many rays to the root.
func (s *stream) begin(rays int) {
	s.nodeCount, s.leafCount = rays, 0
	clear(s.nodes[0][:rays])
	copy(s.nodes[1][:], everyRay[:rays])
}

// open tests the newest pairs of a node and a ray.
func (s *stream) open(hitNodes func(*stream, []bvh.Node, int), nodes []bvh.Node) {
	count := min(s.nodeCount, streamNodes)
	s.nodeCount -= count
	s.opened[0], s.opened[1] = [streamNodes]uint32(s.nodes[0][s.nodeCount:]), [streamNodes]uint32(s.nodes[1][s.nodeCount:])
	hitNodes(s, nodes, count)
}

func (s *stream) run(hitNodes func(*stream, []bvh.Node, int), hitLeaves func(*stream, []bvh.Leaf), surface *bvh.Surface) {
	for s.nodeCount > 0 {
		s.open(hitNodes, surface.Nodes)
		if s.leafCount >= streamLeaves || s.nodeCount == 0 && s.leafCount > 0 {
			hitLeaves(s, surface.Leaves)
			s.leafCount = 0
		}
	}
}

func (s *stream) ray(offset uint32) (_ *streamPacket, lane int) {
	return &s.packets[offset/streamPacketBytes], int(offset % streamPacketBytes / 4)
}

// streamNodesScalar appends the children that each ray hits, of the first count pairs that are opened.
func streamNodesScalar(s *stream, nodes []bvh.Node, count int) { s.sortChildren(nodes, count, false) }

// streamApartScalar is the same for segments, which put off what is beyond their horizons.
func streamApartScalar(s *stream, nodes []bvh.Node, count int) { s.sortChildren(nodes, count, true) }

func (s *stream) sortChildren(nodes []bvh.Node, count int, apart bool) {
	for i, ray := range s.opened[1][:count] {
		node := &nodes[s.opened[0][i]]
		packet, lane := s.ray(ray)
		for c, child := range node.Children {
			switch enter, leave := intersectBox(node, c, &packet.rays, &packet.packet, lane); {
			case child == bvh.Empty || !(enter <= leave*exitSlack):
			case apart && packet.horizon[lane] < enter:
				s.later[0][s.laterCount], s.later[1][s.laterCount] = uint32(child), ray
				s.laterCount++
			case child.IsLeaf():
				s.leaves[0][s.leafCount], s.leaves[1][s.leafCount] = uint32(child), ray
				s.leafCount++
			default:
				s.nodes[0][s.nodeCount], s.nodes[1][s.nodeCount] = uint32(child), ray
				s.nodeCount++
			}
		}
	}
}

// streamLeavesScalar shortens the ray of each pair to its nearest hit on the leaf.
func streamLeavesScalar(s *stream, leaves []bvh.Leaf) { s.shorten(leaves, hitTrianglesScalar) }

// streamWidenedScalar is the same for triangles that are in the rays' way.
func streamWidenedScalar(s *stream, leaves []bvh.Leaf) { s.shorten(leaves, hitWidenedScalar) }

func (s *stream) shorten(leaves []bvh.Leaf, hit func(*bvh.Leaf, *rays, *packet, int) uint32) {
	for i, ray := range s.leaves[1][:s.leafCount] {
		packet, lane := s.ray(ray)
		hits := hit(&leaves[bvh.Ref(s.leaves[0][i]).Index()], &packet.rays, &packet.packet, lane)
		for triangle, distance := range packet.distance {
			if hits>>triangle&1 != 0 {
				packet.far[lane] = min(packet.far[lane], distance)
				packet.hitAt[lane] = min(packet.hitAt[lane], distance)
			}
		}
	}
}
