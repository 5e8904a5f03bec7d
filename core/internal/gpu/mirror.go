package gpu

import (
	"math"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// mirror knows what the GPU has of a scene, so that a batch uploads only what has changed.
// Plans must come in the order of their snapshots.
type mirror struct {
	pool, rigs residency
	still      stillMirror
	moving     movingMirror
}

// sync brings the mirror up to a plan, and gives its flight what that takes. After an error it is of no more use.
func (m *mirror) sync(p *plan.Plan, f *Flight, mostRows int) error {
	m.pool.begin()
	m.rigs.begin()
	m.dropMoving()
	f.roots = [2]reference{m.syncStill(&p.Scene), m.syncMoving(p, f)}
	if max(m.pool.end, m.rigs.end) > mostRows {
		return errTooLarge
	}
	const copyWords = 5
	first := uint32(len(f.data))
	m.pool.flush(&f.pool, &f.data)
	m.rigs.flush(&f.rigs, nil)
	f.copies.starts, f.copies.slots = first, (uint32(len(f.data))-first)/copyWords
	return nil
}

// find returns the reference of an instance of the last plan's.
func (m *mirror) find(p *plan.Plan, placed *scene.Placed) reference {
	if moving := p.Scene.Groups[scene.Moving].Instances; int(placed.Leaf) < len(moving) && moving[placed.Leaf] == placed {
		return m.moving.references[placed.Leaf]
	}
	return m.still.instance(int(placed.Leaf))
}

// surface stores an instance's triangles, which the processor makes if nothing has yet.
func (m *mirror) surface(p *scene.Placed) *resident {
	s, grace := p.Surface(), uint64(0)
	if s == p.Mesh.AsMade() {
		grace = graceBatches
	}
	if r := m.pool.touch(weak.Make(s), grace); r != nil {
		return r
	}
	return m.pool.insert(weak.Make(s), grace, surfaceRows(s), func(first int, to []row) {
		firstLeaf := len(s.Nodes) * nodeRows
		node := func(i int) reference { return nodeKind | reference(first+i*nodeRows) }
		leafAt := func(i int) reference { return leafKind | reference(first+firstLeaf+i*leafRows) }
		for i, nodes := 0, cast[bvh.Node](to[:firstLeaf]); i < len(nodes); i++ {
			link(&nodes[i], &s.Nodes[i], node, leafAt)
		}
		for i, leaves := 0, cast[leaf](to[firstLeaf:]); i < len(s.Items); i++ {
			from, lane, t := &s.Leaves[i/bvh.Width], i%bvh.Width, &leaves[i/bvh.Width][i%bvh.Width]
			corner := func(c int) mgl32.Vec3 { return mgl32.Vec3{from[c][0][lane], from[c][1][lane], from[c][2][lane]} }
			t.first, t.second, t.third, t.triangle, t.more = corner(0), corner(1), corner(2), s.Items[i], more(s, i)
		}
	})
}

func surfaceRows(s *bvh.Surface) int { return len(s.Nodes)*nodeRows + len(s.Leaves)*leafRows }

// more is 1 if another triangle follows an item in its leaf.
func more(s *bvh.Surface, item int) uint32 {
	if (item+1)%bvh.Width != 0 && s.Items[item+1] != s.Items[item] {
		return 1
	}
	return 0
}

// cutout stores a mesh's mask and then two rows of uvs for each triangle. It returns nil if there is none.
func (m *mirror) cutout(mesh *scene.Mesh) *resident {
	c, indices := mesh.Cutout(), mesh.AsMade().Indices
	if c == nil {
		return nil
	}
	if r := m.pool.touch(weak.Make(c), graceBatches); r != nil {
		return r
	}
	bits := cast[row](c.Bits)
	return m.pool.insert(weak.Make(c), graceBatches, len(bits)+len(indices)/3*2, func(_ int, to []row) {
		triangles := cast[[4]mgl32.Vec2](to[copy(to, bits):])
		for i, index := range indices {
			triangles[i/3][i%3] = c.UVs[index]
		}
	})
}

// newInstance takes the first row of the surface, and what cutout returned.
func newInstance(p *scene.Placed, surface int, cutout *resident) instance {
	to := instance{body: p.Body, layers: p.Layers, root: nodeKind | reference(surface), dimming: p.Dimming, weight: p.Weight, light: p.Light, inverseScale: p.InverseScale}
	for axis := range 3 {
		to.inverse[axis], to.linear[axis] = p.Inverse.Col(axis).Vec4(p.Origin[axis]), p.Linear.Col(axis).Vec4(0)
	}
	to.linear[0][3], to.linear[1][3], to.linear[2][3] = float32(p.Passes), math.Float32frombits(uint32(p.ID)), math.Float32frombits(uint32(p.ID>>32))
	if c := p.Mesh.Cutout(); c != nil {
		to.cutout = row{uint32(cutout.first), c.Width, c.Height, uint32(cutout.first + len(c.Bits)/len(row{}))}
	} else if p.Dimming == scene.Opaque {
		to.facet = min(p.Facet, hasOutfit/2)
	}
	return to
}
