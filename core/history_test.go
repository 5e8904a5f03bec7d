package core_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// history makes random edits to a context, and to a plain model of it.
type history struct {
	*world
	dice
	meshes    []*core.Mesh
	sources   map[*core.Mesh]core.MeshSource
	instances map[uint64]core.Instance
	poses     map[uint64][]mgl32.Mat3x4
}

func (h *history) scatter(count int) []vec {
	positions := make([]vec, count)
	for i := range positions {
		positions[i] = h.within(1)
	}
	return positions
}

func (h *history) addMesh() {
	source := core.MeshSource{Positions: h.scatter(3 + h.IntN(12))}
	for range 3 * (1 + h.IntN(20)) {
		source.Indices = append(source.Indices, uint32(h.IntN(len(source.Positions))))
	}
	for range source.Positions {
		w := h.Float32()
		source.Joints = append(source.Joints, [4]uint16{uint16(h.IntN(3)), 9, uint16(h.IntN(3))})
		source.Weights = append(source.Weights, [4]float32{w, 0, 1 - w})
	}
	mesh := h.mesh(source)
	h.meshes, h.sources[mesh] = append(h.meshes, mesh), source
}

func (h *history) place(id uint64) {
	mesh := h.meshes[h.IntN(len(h.meshes))]
	if old, ok := h.instances[id]; ok && h.IntN(3) > 0 {
		mesh = old.Mesh
	}
	if mesh != h.instances[id].Mesh {
		delete(h.poses, id)
	}
	h.instances[id] = core.Instance{
		ID: id, Mesh: mesh, Body: h.Uint64N(5) << (32 * h.IntN(2)), Layers: h.layers(),
		Transform: affine(mgl32.Translate3D(h.within(4).Elem()).Mul4(h.distortion())),
	}
	h.set(h.instances[id])
}

func (h *history) layers() uint64 { return h.Uint64N(4) | h.Uint64N(2)<<63 }

func (h *history) edit() {
	id := h.Uint64N(24)
	_, exists := h.instances[id]
	switch roll := h.IntN(10); {
	case roll < 2:
		must(h.t, h.RemoveInstances([]uint64{id}))
		delete(h.instances, id)
		delete(h.poses, id)
	case roll < 4 && exists:
		h.poses[id] = []mgl32.Mat3x4{affine(h.distortion()), moved(h.within(1).Elem()), moved(0, 0, 0)}
		must(h.t, h.PoseInstance(id, h.poses[id]))
	case roll == 4:
		mesh := h.meshes[h.IntN(len(h.meshes))]
		source := h.sources[mesh]
		source.Positions = h.scatter(len(source.Positions))
		must(h.t, mesh.Deform(source.Positions))
		h.sources[mesh] = source
	case roll == 5:
		h.addMesh()
	default:
		h.place(id)
	}
}

func (h *history) models() (models []model) {
	for _, id := range slices.Sorted(maps.Keys(h.instances)) {
		m := model{h.instances[id], h.sources[h.instances[id].Mesh]}
		if pose := h.poses[id]; pose != nil {
			m.source.Positions = slices.Clone(m.source.Positions)
			for i, p := range m.source.Positions {
				j, w := m.source.Joints[i], m.source.Weights[i]
				m.source.Positions[i] = pose[j[0]].Mul(w[0]).Add(pose[j[2]].Mul(w[2])).Mul4x1(p.Vec4(1))
			}
		}
		models = append(models, m)
	}
	return models
}

func (h *history) observer() core.Observer {
	o := core.Observer{
		Position: h.within(6), Up: h.within(1), FovX: h.between(0.5, 3), FovY: h.between(0.5, 2),
		Width: 20 + h.Uint32N(60), Height: 20 + h.Uint32N(60),
	}
	o.Forward = h.within(2).Sub(o.Position)
	if h.IntN(2) == 0 {
		o.Body, o.TargetLayers, o.IgnoredLayers = h.Uint64N(3), h.layers(), h.layers()
		o.MinRange, o.MaxRange = h.between(0, 3), h.between(4, 12)
	}
	return o
}

func TestEachTicketSeesTheSceneOfItsSubmitWhateverComesAfter(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend core.Backend) {
		var sum totals
		for seed := range seeds(8, 200) {
			w := newWorld(t, core.Options{Backend: backend})
			h := &history{w, newDice(seed), nil, map[*core.Mesh]core.MeshSource{}, map[uint64]core.Instance{}, map[uint64][]mgl32.Mat3x4{}}
			h.addMesh()
			for id := range uint64(16) {
				h.place(id)
			}
			var checks []func()
			for range 60 {
				for range h.IntN(3) {
					h.edit()
				}
				o, models := h.observer(), h.models()
				ticket := w.submit(core.Batch{Observers: []core.Observer{o}})
				if h.IntN(4) == 0 {
					must(t, ticket.Cancel())
				} else {
					checks = append(checks, func() { sum.compare(t, o, models, w.collect(ticket)) })
				}
			}
			for _, check := range slices.Backward(checks) {
				check()
			}
			w.Close()
		}
		if sum.partlyHidden < 300 {
			t.Fatalf("too little was in view: %+v", sum)
		}
	})
}
