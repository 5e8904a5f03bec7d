package core_test

// Bodies of many kinds, each about as large as a person and standing on the origin.

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/tools/walker"
)

func block(low, high vec) (m core.MeshSource) {
	for corner := range 8 {
		ends := [2]vec{low, high}
		m.Positions = append(m.Positions, vec{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]})
	}
	for _, face := range [][4]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		m.Indices = append(m.Indices, face[0], face[1], face[2], face[0], face[2], face[3])
	}
	return m
}

func joined(parts ...core.MeshSource) (m core.MeshSource) {
	for _, part := range parts {
		for _, index := range part.Indices {
			m.Indices = append(m.Indices, index+uint32(len(m.Positions)))
		}
		m.Positions = append(m.Positions, part.Positions...)
	}
	return m
}

func sprite() core.MeshSource {
	return core.MeshSource{Positions: []vec{{-0.4, 0, 0}, {0.4, 0, 0}, {0.4, 1.8, 0}, {-0.4, 1.8, 0}}, Indices: []uint32{0, 1, 2, 0, 2, 3}}
}

// masked gives a sprite a mask that is solid where a function of its u and v says.
func masked(m core.MeshSource, solid func(u, v float64) bool) core.MeshSource {
	const side = 64
	m.UVs, m.MaskWidth, m.Mask = []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, side, make([]uint8, side*side)
	for i := range m.Mask {
		if solid((float64(i%side)+0.5)/side, (float64(i/side)+0.5)/side) {
			m.Mask[i] = 255
		}
	}
	return m
}

func runner() core.MeshSource {
	w := walker.New(14)
	return core.MeshSource{Positions: w.Positions, Indices: w.Indices, Joints: w.Joints, Weights: w.Weights}
}

// skinnedTo ties a whole mesh to one of a runner's joints.
func skinnedTo(joint uint16, m core.MeshSource) core.MeshSource {
	m.Joints, m.Weights = slices.Repeat([][4]uint16{{joint}}, len(m.Positions)), slices.Repeat([][4]float32{{1}}, len(m.Positions))
	return m
}

// part is an instance of a body, whose transform is applied before the body's.
type part struct {
	core.Instance
	posed bool
}

func (w *world) part(source core.MeshSource) part {
	return part{core.Instance{Mesh: w.mesh(source)}, source.Joints != nil}
}

// put places a body, whose instances have the ids from 100 * body on.
func (w *world) put(body uint64, parts []part, at mgl32.Mat4, phase float64) {
	w.t.Helper()
	var poses []core.Pose
	for i, p := range parts {
		own := mgl32.Ident4()
		if x, y, z, origin := p.Transform.Cols(); p.Transform != (mgl32.Mat3x4{}) {
			own = mgl32.Mat4FromCols(x.Vec4(0), y.Vec4(0), z.Vec4(0), origin.Vec4(1))
		}
		p.ID, p.Body, p.Transform = 100*body+uint64(i), body, affine(at.Mul4(own))
		if w.set(p.Instance); p.posed {
			poses = append(poses, core.Pose{ID: p.ID, JointCount: walker.Joints})
		}
	}
	must(w.t, w.PoseInstances(poses, walker.Pose(phase)))
}

func deformed(w *world, source core.MeshSource, to func(p vec) vec) []part {
	p, positions := w.part(source), slices.Clone(source.Positions)
	for i := range positions {
		positions[i] = to(positions[i])
	}
	must(w.t, p.Mesh.Deform(positions))
	return []part{p}
}

func reshaped(p part, by mgl32.Mat4) []part {
	p.Transform = affine(by)
	return []part{p}
}

var bodies = map[string]func(w *world) []part{
	"a capsule": func(w *world) []part { return []part{{Instance: core.Instance{Mesh: w.person()}}} },
	"a box":     func(w *world) []part { return []part{w.part(block(vec{-0.3, 0, -0.2}, vec{0.3, 1.8, 0.2}))} },
	"a sprite":  func(w *world) []part { return []part{w.part(sprite())} },
	"a masked sprite": func(w *world) []part {
		return []part{w.part(masked(sprite(), func(u, v float64) bool { return math.Abs(u-0.5) < v/2 }))}
	},
	"a frame with a hole": func(w *world) []part {
		return []part{w.part(joined(block(vec{-0.6, 0, 0}, vec{-0.4, 1.8, 0.3}), block(vec{0.4, 0, 0}, vec{0.6, 1.8, 0.3}),
			block(vec{-0.4, 0, 0}, vec{0.4, 0.2, 0.3}), block(vec{-0.4, 1.6, 0}, vec{0.4, 1.8, 0.3})))}
	},
	"a vehicle": func(w *world) []part {
		parts, wheel := []part{w.part(block(vec{-0.5, 0.3, -1}, vec{0.5, 0.9, 1})), w.part(block(vec{-0.4, 0.9, -0.5}, vec{0.4, 1.5, 0.4}))}, w.mesh(block(vec{-0.1, 0, -0.1}, vec{0.1, 0.4, 0.1}))
		for i := range 30 {
			parts = append(parts, part{Instance: core.Instance{Mesh: wheel, Transform: moved(float32(i%2)-0.5, 0, float32(i/2-7)/7)}})
		}
		return parts
	},
	"a runner":           func(w *world) []part { return []part{w.part(runner())} },
	"a runner at rest":   func(w *world) []part { return []part{{Instance: core.Instance{Mesh: w.mesh(runner())}}} },
	"a stretched runner": func(w *world) []part { return reshaped(w.part(runner()), mgl32.Scale3D(-1.8, 0.8, 1)) },
	"a mirrored box": func(w *world) []part {
		return reshaped(w.part(block(vec{}, vec{1, 1, 1})), mgl32.Scale3D(-0.5, 1.8, 0.2))
	},
	"a flattened runner": func(w *world) []part { return reshaped(w.part(runner()), mgl32.Scale3D(1, 1, 0)) },
	"a runner who has put on weight": func(w *world) []part {
		return deformed(w, runner(), func(p vec) vec { return vec{1.2 * p[0], p[1], 1.3 * p[2]} })
	},
	"a runner who has melted": func(w *world) []part {
		return deformed(w, runner(), func(p vec) vec { return vec{p[0] * (4 - 2*p[1]), p[1] * p[1] / 2, p[2]} })
	},
	"a twisted box": func(w *world) []part {
		return deformed(w, block(vec{-0.3, 0, -0.2}, vec{0.3, 1.8, 0.2}), func(p vec) vec { return mgl32.Rotate3DY(p[1]).Mul3x1(p) })
	},
	"a runner in a coat": func(w *world) []part {
		const waist = 1
		return []part{w.part(runner()), w.part(skinnedTo(waist, block(vec{-0.22, 0.9, -0.17}, vec{0.22, 1.5, 0.17})))}
	},
	"a runner with a shield": func(w *world) []part {
		return []part{w.part(runner()), w.part(block(vec{-0.25, 0.7, 0.5}, vec{0.25, 1.3, 0.55}))}
	},
	"a runner with a heavy helmet": func(w *world) []part {
		const head = 3
		helmet := w.part(skinnedTo(head, block(vec{-0.13, 1.6, -0.12}, vec{0.13, 1.85, 0.16})))
		helmet.Weight, helmet.Light = 5, 0.5
		return []part{w.part(runner()), helmet}
	},
}
