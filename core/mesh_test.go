package core_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// sheet is a grid of quads across ahead's whole view, with a corner on the centre of each pixel.
func sheet(distance float32) (source core.MeshSource) {
	const side = 130
	for i := range uint32(side * side) {
		source.Positions = append(source.Positions, vec{(float32(i%side) - 64.5) / 64, (float32(i/side) - 64.5) / 64, -1}.Mul(distance))
		if i%side > 0 && i/side > 0 {
			source.Indices = append(source.Indices, i, i-1, i-side, i-1, i-side, i-side-1)
		}
	}
	return source
}

func TestNoRaySlipsThroughCornersOrEdgesFromEitherSide(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		const all = 128 * 128
		d := newDice(1)
		wall, behind := w.mesh(sheet(3)), w.mesh(panel(-70, -70, 70, 70, 9))
		for turn := range 12 {
			place := mgl32.Ident4()
			if turn > 0 {
				place = mgl32.Translate3D(d.within(float32(turn * turn)).Elem()).Mul4(mgl32.HomogRotate3D(d.between(0, 7), d.within(1).Normalize()))
			}
			place = place.Mul4(mgl32.Scale3D(float32(1-turn%2*2), 1, 1))
			w.set(core.Instance{ID: 1, Body: 1, Mesh: wall, Transform: affine(place)}, core.Instance{ID: 2, Body: 2, Mesh: behind, Transform: affine(place)})
			eye := core.Observer{Position: place.Col(3).Vec3(), Forward: place.Col(2).Vec3().Mul(-1), Up: place.Col(1).Vec3()}
			w.expect(eye, count{1, all, all}, count{2, 0, all})
			eye.Width, eye.Height = 127, 255 // The middle rays run in the planes of the axes.
			w.expect(eye, count{1, 127 * 255, 127 * 255}, count{2, 0, 127 * 255})
		}
	})
}

func TestAMeshWithoutIndicesTakesItsPositionsInOrder(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		p := door(5).Positions
		w.set(
			core.Instance{ID: 1, Body: 1, Mesh: w.mesh(core.MeshSource{Positions: []vec{p[0], p[1], p[2], p[3], p[2], p[0]}})},
			core.Instance{ID: 2, Body: 2, Mesh: w.mesh(core.MeshSource{})})
		w.expect(ahead, count{1, 800, 800})
	})
}

func TestAFlattenedInstanceBlocksAndAShrunkenOneDoesNot(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		slanted := lowWall()
		slanted.Positions[0][2], slanted.Positions[1][2] = 30, 30
		mesh := w.mesh(slanted)
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(door(10))})
		for _, thickness := range []float32{0, 1e-30, 1e-7, 1e-5} {
			w.set(core.Instance{ID: 2, Mesh: mesh, Transform: affine(mgl32.Translate3D(0, 0, -5).Mul4(mgl32.Scale3D(1, 1, thickness)))})
			w.expect(ahead, count{1, 400, 800})
		}
		w.set(core.Instance{ID: 2, Body: 2, Mesh: mesh, Transform: mgl32.Mat3x4{11: -5}})
		w.expect(ahead, count{1, 800, 800})
	})
}

func TestASquashedInstanceFollowsItsMeshAndItsPose(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		source := door(64)
		source.Joints, source.Weights = make([][4]uint16, 4), [][4]float32{{1}, {1}, {1}, {1}}
		mesh := w.mesh(source)
		w.set(core.Instance{ID: 1, Body: 1, Mesh: mesh, Transform: mgl32.Mat3x4{0: 1, 4: 1, 11: -64}})
		w.expect(ahead, count{1, 800, 800})
		must(t, mesh.Deform(panel(0, 0, 5, 6, 64).Positions))
		w.expect(ahead, count{1, 30, 30})
		must(t, w.PoseInstance(1, []mgl32.Mat3x4{{0: 2, 4: 1, 8: 3}}))
		w.expect(ahead, count{1, 60, 60})
	})
}

func TestDeformingAMeshMovesEveryInstanceButNoEarlierBatch(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		mesh := w.mesh(core.MeshSource{Positions: make([]vec, 4), Indices: door(64).Indices})
		w.set(core.Instance{ID: 1, Body: 1, Mesh: mesh}, core.Instance{ID: 2, Body: 2, Mesh: mesh, Transform: moved(30, 0, 0)})
		w.expect(ahead)
		positions := door(64).Positions
		must(t, mesh.Deform(positions))
		earlier := w.submit(core.Batch{Observers: []core.Observer{ahead}})
		copy(positions, panel(0, 0, 5, 6, 64).Positions)
		must(t, mesh.Deform(positions))
		clear(positions)
		w.expect(ahead, count{1, 30, 30}, count{2, 30, 30})
		expect(t, w.collect(earlier), count{1, 800, 800}, count{2, 800, 800})
	})
}

func TestAPoseBelongsToOneInstanceUntilItsMeshChanges(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		source := door(64)
		source.Joints = [][4]uint16{{}, {}, {0, 1}, {1, 0}}
		source.Weights = [][4]float32{{}, {}, {0.5, 0.5}, {127, 127}} // The top edge follows both joints.
		mesh := w.mesh(source)
		bent := core.Instance{ID: 1, Body: 1, Mesh: mesh}
		w.set(bent, core.Instance{ID: 2, Body: 2, Mesh: mesh, Transform: moved(30, 0, 0)})
		must(t, w.PoseInstance(1, []mgl32.Mat3x4{{}, moved(0, -40, 0)}))
		w.expect(ahead, count{1, 400, 400}, count{2, 800, 800})

		bent.Transform = moved(-5, 0, 0)
		w.set(bent)
		w.expect(ahead, count{1, 400, 400}, count{2, 800, 800})
		bent.Mesh = w.mesh(source)
		w.set(bent)
		w.expect(ahead, count{1, 800, 800}, count{2, 800, 800})
	})
}

func TestRaysThatAreTooLongForTheGPUStillGetTheirAnswer(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		// Each ray enters the box of all these frames, and passes through their middle.
		var frames core.MeshSource
		for i := range 60_000 {
			z := -1 - float32(i)/60_000
			frames.Positions = append(frames.Positions, vec{-9, 9, z}, vec{9, 9, z}, vec{9, 8, z}, vec{-9, -9, z}, vec{-9, 9, z}, vec{9, 30, z})
		}
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(panel(0, -4, 4, 4, 10))}, core.Instance{ID: 2, Mesh: w.mesh(frames)}, core.Instance{ID: 3, Mesh: w.mesh(lowWall())})
		w.expect(ahead, count{1, 16, 32})
	})
}

func TestDegenerateAndHugeGeometryIsHarmless(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		const huge = core.MaxCoordinate
		point := w.mesh(core.MeshSource{Positions: slices.Repeat([]vec{{0, 0, -1}}, 30_000)})
		var spread core.MeshSource // Each is half as far as the last, which no heuristic splits evenly.
		for x := float32(huge); x > 1e-30; x /= 2 {
			spread.Positions = append(spread.Positions, vec{x, 0, 1}, vec{x, x, 1}, vec{x, 0, 1 + x})
		}
		w.set(
			core.Instance{ID: 1, Body: 1, Mesh: w.mesh(door(10))},
			core.Instance{ID: 2, Body: 2, Mesh: point},
			core.Instance{ID: 3, Mesh: w.mesh(spread)},
			core.Instance{ID: 4, Mesh: w.mesh(spread), Transform: affine(mgl32.Scale3D(huge, huge, huge))})
		w.expect(ahead, count{1, 800, 800})
		w.expect(core.Observer{Forward: vec{0, 0, -math.MaxFloat32}, FovX: 1e-45, FovY: 1e-45, Body: 2}, count{1, 128 * 128, 128 * 128})
		w.expect(core.Observer{Position: vec{-huge, huge, -huge}, Forward: vec{-1, 0, 0}, FovX: 3.141592})
	})
}

func TestABatchLargerThanOneDispatchIsCountedWhole(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(panel(-48, -48, 48, 48, 10))}, core.Instance{ID: 2, Mesh: w.mesh(lowWall())})
		w.expect(core.Observer{Forward: ahead.Forward, Width: 2048, Height: 2048}, count{1, 1536 * 768, 1536 * 1536})
	})
}

func TestAGrowingSceneKeepsWhatItHad(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(door(10))}, core.Instance{ID: 2, Mesh: w.mesh(lowWall())})
		w.expect(ahead, count{1, 400, 800})
		for id := uint64(3); id < 7; id++ {
			w.set(core.Instance{ID: id, Body: 2, Mesh: w.mesh(sheet(float32(30 - id)))})
			w.expect(ahead, count{1, 400, 800}, count{2, 128*64 - 400, 128 * 128})
		}
	})
}
