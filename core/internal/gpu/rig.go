package gpu

// A rig is what pose.wgsl makes a surface from. Its three parts are stored apart, since a deformed mesh
// keeps its skin and its tree.

import (
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
)

const (
	// One workgroup makes a surface, so the processor makes one of more triangles or positions than this.
	mostPosed = 1 << 17
	// So many triangles take about as long as a ray.
	trianglesInRay = 4
)

func positionsGrace(p *scene.Placed) uint64 {
	if p.Deformed() != nil {
		return 0
	}
	return graceBatches
}

// keepRig is for an instance that this batch does not need, and the next may.
func (m *mirror) keepRig(p *scene.Placed) {
	if from, ok := p.SurfaceSource(); ok {
		m.rigs.touch(weak.Make(&from.Positions[0]), positionsGrace(p))
		m.rigs.touch(weak.Make(from.Skin), graceBatches)
		m.rigs.touch(weak.Make(&from.Topology.Items[0]), graceBatches)
	}
}

// movingSurface returns the first row of a moving instance's triangles.
func (m *mirror) movingSurface(p *scene.Placed, f *Flight) (first int) {
	from, ok := p.SurfaceSource()
	if !ok || from.Pose == nil && p.IsMade() || max(len(from.Positions), len(from.Topology.Indices)/3) > mostPosed {
		return m.surface(p).first
	}
	if first, made := m.moving.surfaces[p.Form]; made {
		return first
	}
	s, tree := from.Topology, m.rigTree(from.Topology)
	first = m.allocateForBatch(surfaceRows(s))
	to := pose{
		vertices: uint32(len(from.Positions)), leaves: uint32(len(s.Leaves)), nodes: uint32(len(s.Nodes)), levels: uint32(tree.rows - len(s.Items) - len(s.Nodes)),
		positions: uint32(m.rigPositions(from.Positions, positionsGrace(p)).first), tree: uint32(tree.first), surface: uint32(first), scratch: uint32(f.scratchRows),
	}
	if from.Pose != nil {
		to.skin, to.joints = uint32(m.rigSkin(from.Skin).first), add(f, from.Pose[:from.Skin.JointCount])[0]
	}
	f.poseRows, f.scratchRows = append(f.poseRows, to), f.scratchRows+len(from.Positions)+2*(len(s.Nodes)+len(s.Leaves))
	f.poses.add(1, workgroup+uint32(len(s.Items))/trianglesInRay)
	m.moving.surfaces[p.Form] = first
	return first
}

func (m *mirror) rigPositions(positions []mgl32.Vec3, grace uint64) *resident {
	if r := m.rigs.touch(weak.Make(&positions[0]), grace); r != nil {
		return r
	}
	return m.rigs.insert(weak.Make(&positions[0]), grace, len(positions), func(_ int, to []row) {
		for i, rows := 0, cast[mgl32.Vec4](to); i < len(rows); i++ {
			rows[i] = positions[i].Vec4(0)
		}
	})
}

func (m *mirror) rigSkin(skin *scene.Skin) *resident {
	if r := m.rigs.touch(weak.Make(skin), graceBatches); r != nil {
		return r
	}
	return m.rigs.insert(weak.Make(skin), graceBatches, 2*len(skin.Joints), func(_ int, to []row) {
		weights := cast[row](skin.Weights)
		for i, joints := range skin.Joints {
			to[2*i], to[2*i+1] = row{uint32(joints[0]), uint32(joints[1]), uint32(joints[2]), uint32(joints[3])}, weights[i]
		}
	})
}

// rigTree numbers the nodes level by level, so that those of one level can be fitted side by side.
func (m *mirror) rigTree(s *bvh.Surface) *resident {
	if r := m.rigs.touch(weak.Make(&s.Items[0]), graceBatches); r != nil {
		return r
	}
	var nodes, levels []row
	for order := []bvh.Ref{bvh.Root}; len(nodes) < len(order); {
		levels = append(levels, row{uint32(len(nodes)), uint32(len(order))})
		for _, at := range order[len(nodes):] {
			var children row
			for child, ref := range s.Nodes[at].Children {
				if ref.IsLeaf() {
					children[child] = uint32(len(s.Nodes) + ref.Index())
				} else if ref != bvh.Empty {
					children[child], order = uint32(len(order)), append(order, ref)
				}
			}
			nodes = append(nodes, children)
		}
	}
	return m.rigs.insert(weak.Make(&s.Items[0]), graceBatches, len(s.Items)+len(nodes)+len(levels), func(_ int, to []row) {
		for i, triangle := range s.Items {
			corners := s.Indices[3*triangle:]
			to[i] = row{corners[0], corners[1], corners[2], 2*triangle + more(s, i)}
		}
		copy(to[len(s.Items):], append(nodes, levels...))
	})
}
