package cpu

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/shape"
	"seeway/internal/vector"
)

// stage makes a scene in front of an eye, in which rounding decides as many samples as can be.
type stage struct {
	*rand.Rand
	view  plan.View
	size  float32 // Roughly how far the targets are.
	scene scene.Scene
}

func (s *stage) between(low, high float32) float32 { return low + (high-low)*s.Float32() }

func (s *stage) within(size float32) mgl32.Vec3 {
	return mgl32.Vec3{s.between(-size, size), s.between(-size, size), s.between(-size, size)}
}

func oneOf[T any](s *stage, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *stage) turn() mgl32.Mat3 {
	return mgl32.HomogRotate3D(oneOf(s, 0, s.between(0, 7), s.between(0, 7)), s.within(1).Normalize()).Mat3()
}

func newStage(seed uint64) *stage {
	s := &stage{Rand: rand.New(rand.NewPCG(seed, 3))}
	s.size = oneOf[float32](s, 1, 1, 5, 1e-4, 1e9)
	right, up, forward := s.turn().Cols()
	width, height, tan := oneOf[uint32](s, 33, 64, 150), oneOf[uint32](s, 17, 64, 101), oneOf[float32](s, 1, 1, 0.01, 6)
	s.view = plan.View{
		Position: s.within(s.size * oneOf[float32](s, 0, 1, 100)), Forward: forward, Right: right.Mul(tan / float32(width)), Up: up.Mul(tan / float32(height)),
		Width: width, Height: height, MinRange: oneOf(s, plan.Nearest, plan.Nearest, s.size), MaxRange: oneOf(s, plan.Farthest, plan.Farthest, 1.2*s.size),
		Body: 4, TargetLayers: 1, IgnoredLayers: 4,
	}
	fancy := s.IntN(2) == 0
	for id := range oneOf[uint64](s, 2, 4, 8, 40) {
		instance := oneOf(s, s.net, s.net, s.capsule, s.floor)(fancy)
		instance.Body, instance.Layers, instance.Dimming, instance.Weight = s.Uint64N(6), oneOf[uint64](s, 1, 1, 1, 2, 4), scene.Opaque, 1
		if fancy {
			instance.Dimming, instance.Weight = oneOf[uint32](s, scene.Opaque, scene.Opaque, scene.DimmingUnit, 0), s.between(1, 2)
		}
		instance.ID = id
		s.scene.Set(&instance)
	}
	return s
}

// onRay returns a point on the ray through a pixel, measured from the eye.
func (s *stage) onRay(column, row int, depth float32) mgl32.Vec3 {
	across, upward := s.view.Steps(uint32(column), uint32(row))
	return mgl32.Vec3{s.view.Along(0, across, upward), s.view.Along(1, across, upward), s.view.Along(2, across, upward)}.Mul(depth * s.size)
}

// somewhere is on a ray.
func (s *stage) somewhere(depth float32) mgl32.Vec3 {
	return s.onRay(s.IntN(int(s.view.Width)), s.IntN(int(s.view.Height)), depth)
}

// place makes an instance of triangles that are measured from the eye, with a space of its own.
func (s *stage) place(offsets []mgl32.Vec3, indices []uint32, fancy bool) scene.Instance {
	linear := s.turn().Mul3(mgl32.Diag3(oneOf(s, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{-1, 2, 0.5}, mgl32.Vec3{30, 1, 1})))
	origin := oneOf(s, mgl32.Vec3{}, s.view.Position, s.view.Position.Add(offsets[0]))
	var uvs []mgl32.Vec2
	for i, offset := range offsets {
		offsets[i], uvs = linear.Inv().Mul3x1(s.view.Position.Sub(origin).Add(offset)), append(uvs, s.within(1).Vec2())
	}
	var cutout *bvh.Cutout
	if fancy && s.IntN(2) == 0 {
		cutout = bvh.NewCutout(uvs, []uint8{0, 255, 255, 0}, 2)
	}
	x, y, z := linear.Cols()
	offsets = append(bvh.NewPositions(len(offsets))[:0], offsets...)
	return scene.Instance{Mesh: scene.NewMesh(offsets, indices, scene.Skin{}, cutout), Transform: mgl32.Mat3x4FromCols(x, y, z, origin)}
}

// net is loose triangles whose corners are on rays, so that their edges graze others. Some are edge-on.
func (s *stage) net(fancy bool) scene.Instance {
	var offsets []mgl32.Vec3
	var indices []uint32
	left, top, depth, rough := s.IntN(int(s.view.Width)), s.IntN(int(s.view.Height)), oneOf[float32](s, 0.5, 1, 1, 1.1), oneOf[float32](s, 0, 0.1)
	for range oneOf(s, 1, 30, 300) {
		column, row, side := left+s.IntN(20), top+s.IntN(20), oneOf(s, 2, 4, 9)
		for range 3 {
			indices = append(indices, uint32(len(offsets)))
			offsets = append(offsets, s.onRay(column+s.IntN(side), row+s.IntN(side), depth+s.between(0, rough)))
		}
	}
	return s.place(offsets, indices, fancy)
}

// capsule may be smaller than a pixel, or hold the eye.
func (s *stage) capsule(fancy bool) scene.Instance {
	offsets, indices := shape.Capsule(0.3, 1.8, 0)
	middle, turn := s.somewhere(oneOf[float32](s, 0.05, 0.5, 1, 1.1)), s.turn().Mul(s.size*s.view.Up.Len()*oneOf[float32](s, 1, 10, 30))
	for i, p := range offsets {
		offsets[i] = middle.Add(turn.Mul3x1(p.Sub(mgl32.Vec3{0, 0.9, 0})))
	}
	return s.place(offsets, indices, fancy)
}

// floor is a large triangle, which rays graze or end on.
func (s *stage) floor(fancy bool) scene.Instance {
	at, along := s.somewhere(1), oneOf(s, s.view.Forward, s.view.Up.Normalize()).Mul(s.size*oneOf[float32](s, 1, 1, 1, 1000))
	across := s.view.Right.Normalize().Mul(along.Len())
	return s.place([]mgl32.Vec3{at.Add(along), at.Sub(along).Add(across), at.Sub(along).Sub(across)}, []uint32{0, 1, 2}, fancy)
}

// plan has the grid, and a focused view from the same eye.
func (s *stage) plan(t *testing.T) *plan.Plan {
	t.Helper()
	focused := s.view
	focused.Right, focused.Up, focused.Rays, focused.HalfFov = focused.Right.Normalize(), focused.Up.Normalize(), 100, mgl32.Vec4{0, 1, 0, 1}
	batch := plan.Batch{Views: []plan.View{s.view, focused}, Path: vector.Scalar}
	if s.scene.Len() < 10 && s.IntN(2) == 0 {
		batch.Lights = []plan.Light{
			{Position: s.view.Position.Add(s.somewhere(s.between(0, 2))), Range: 3 * s.size, Cone: plan.EveryWay, Intensity: 1},
			{Direction: oneOf(s, s.view.Forward, s.within(1).Normalize()), Sun: 1, Intensity: 1},
		}
	}
	world := scene.NewStage(vector.Scalar)
	makePlan(t, world, &s.scene, batch)
	s.scene.Remove(0) // It stays in the still group's tree.
	mover := s.capsule(false)
	mover.ID, mover.Body, mover.Layers, mover.Dimming, mover.Weight = 1, 9, 1, scene.Opaque, 1
	s.scene.Set(&mover)
	return makePlan(t, world, &s.scene, batch)
}

func makePlan(t *testing.T, world *scene.Stage, s *scene.Scene, batch plan.Batch) *plan.Plan {
	t.Helper()
	var reach plan.Reach
	var p plan.Plan
	reach.Set(&batch)
	world.Apply(s.Take())
	snapshot, err := world.Snapshot(t.Context(), &reach)
	if err := errors.Join(err, p.Make(t.Context(), snapshot, batch)); err != nil {
		t.Fatal(err)
	}
	return &p
}

func testSampler(t *testing.T, path vector.Path) *sampler {
	s := newSampler(kernelsByPath.For(path))
	s.ctx = t.Context()
	return s
}

func stages(quick, long uint64) uint64 {
	if os.Getenv("SEEWAY_LONG") == "1" {
		return long
	}
	return quick
}

// eachTile opens each patch of a plan in turn.
func (s *sampler) eachTile(p *plan.Plan, do func(tile plan.Rect)) {
	for patch := range p.Patches {
		tiles := newTiling(p, &p.Patches[patch])
		for tile := range tiles.count() {
			s.open(p, patch)
			do(tiles.tile(tile))
		}
	}
}

// shortcutsTaken says which cases the last count was.
func (s *sampler) shortcutsTaken(got *plan.Tally) map[string]bool {
	return map[string]bool{
		"a raster":                              s.rasterized && got.Silhouette > 0,
		"a tile that is not rasterized":         !s.rasterized && s.canRasterize() && got.Silhouette > 0,
		"a raster of a cutout":                  s.rasterized && s.patch.Parts[0].Surface().Cutout != nil,
		"a raster of several parts":             s.rasterized && len(s.patch.Parts) > 1 && got.Silhouette > 0,
		"a clear shaft":                         s.inShaft && s.isClear(&s.filter, &s.shaft),
		"a stream":                              s.canStream() && got.Silhouette > 0,
		"a stream through several parts":        s.canStream() && len(s.patch.Parts) > 1 && got.Silhouette > 0,
		"a shaft to a light":                    len(s.patch.Lights) > 0 && got.Visible >= leastShaftRays && got.Light() > 0 && got.Light() < 0.5,
		"a shaft that hides a part":             s.inShaft && got.Visible > 0 && got.Visible < got.Silhouette-got.Outside,
		"a shaft through glass":                 s.inShaft && !s.plan.Plain && got.Sums[plan.SumTransmittance] < uint64(got.Visible)*plan.SumUnit,
		"a shaft with more instances than cuts": s.inShaft && len(s.shaft.instances) == cutInstances,
	}
}

func TestShortcutsChangeNoTallyAndNoPoint(t *testing.T) {
	paths := vector.Available()
	quick, plain := testSampler(t, vector.Scalar), testSampler(t, vector.Scalar)
	tried := map[string]int{}
	for seed := range stages(400, 3000) {
		quick.kernels, plain.kernels = kernelsByPath.For(paths[int(seed)%len(paths)]), kernelsByPath.For(paths[len(paths)-1])
		p := newStage(seed).plan(t)
		quick.eachTile(p, func(tile plan.Rect) {
			got, _ := quick.count(tile, quickly)
			for what, happened := range quick.shortcutsTaken(&got) {
				if tried[what] += 0; happened {
					tried[what]++
				}
			}

			plain.open(p, slices.Index(p.Patches, *quick.patch))
			want, _ := plain.count(tile, plainly)
			if got != want {
				t.Fatalf("seed %d, %+v of %+v: got %+v, want %+v", seed, tile, *quick.patch, got, want)
			}
			if tile == quick.patch.Rect && got.Visible > 0 && quick.pointOfCount(&got) != plain.pointOfCount(&want) {
				t.Fatalf("seed %d, %+v: the points differ", seed, *quick.patch)
			}
		})
	}
	for what, times := range tried {
		if times < 10 {
			t.Errorf("there were only %d cases of %s", times, what)
		}
	}
}

// This uses no box and no projection: it tests each pixel's ray against every leaf.
func TestARasterListsEveryLeafThatARayHitsOnEveryPath(t *testing.T) {
	paths, hits := vector.Available(), 0
	s, scalar := testSampler(t, paths[len(paths)-1]), testSampler(t, vector.Scalar)
	for seed := range stages(100, 1500) {
		p := newStage(seed).plan(t)
		s.eachTile(p, func(tile plan.Rect) {
			if !s.canRasterize() {
				return
			}
			target := s.patch.Parts[0]
			drawn := s.raster.rasterize(&s.kernels, s.patch.Parts[:1], s.view, tile)
			if scalar.raster.rasterize(&scalar.kernels, s.patch.Parts[:1], s.view, tile) != drawn {
				t.Fatalf("seed %d: only one path gave up on %+v", seed, tile)
			}
			if !drawn {
				return
			}
			marks, scalarMarks := slices.Sorted(slices.Values(s.raster.fragments[:s.raster.fragmentCount])), scalar.raster.fragments[:scalar.raster.fragmentCount]
			if slices.Sort(scalarMarks); !slices.Equal(marks, scalarMarks) || s.raster.work != scalar.raster.work {
				t.Fatalf("seed %d: the paths mark %v and %v", seed, marks, scalarMarks)
			}
			for sample := range tile.Samples() {
				column, row := tile.Pixel(sample)
				for _, leaf := range s.leavesHit(target, pixel{column, row}) {
					place := slices.IndexFunc(s.raster.leaves[:s.raster.leafCount], func(r bvh.Ref) bool { return r.Index() == leaf })
					mark := uint32(place)<<fragmentPixelBits + (column-tile.Left)*plan.TileHeight + row - tile.Top
					if _, marked := slices.BinarySearch(marks, mark); !marked {
						t.Fatalf("seed %d: pixel %d, %d hits leaf %d, which is not marked", seed, column, row, leaf)
					}
					hits++
				}
			}
		})
	}
	if hits < 20_000 {
		t.Fatalf("only %d hits", hits)
	}
}

func (s *sampler) leavesHit(p *scene.Placed, at pixel) (leaves []int) {
	s.pixels[0] = at
	s.aimAtPixels(1)
	s.setRange(1, plan.Nearest, math.MaxFloat32)
	s.enter(p, false)
	for leaf := range p.Surface().Leaves {
		if s.hitTriangles(&p.Surface().Leaves[leaf], s.rays, &s.surface.packet, 0) != 0 {
			leaves = append(leaves, leaf)
		}
	}
	return leaves
}

func TestABeamTouchesEveryBoxThatOneOfItsRaysHitsOnEveryPath(t *testing.T) {
	s := &stage{Rand: rand.New(rand.NewPCG(1, 1))}
	// Small whole numbers make rays end on faces, and run along them.
	point := func() mgl32.Vec3 {
		return oneOf(s, s.within(2), mgl32.Vec3{float32(s.IntN(5) - 2), float32(s.IntN(5) - 2), float32(s.IntN(3))})
	}
	touched, culled := 0, 0
	for range 50_000 {
		own := space{inverse: oneOf(s, mgl32.Ident3(), s.turn().Mul3(mgl32.Diag3(s.within(3)))), shift: point()}
		var r rays
		box := newExtent()
		count, ends := 1+s.IntN(2), [2]mgl32.Vec3{point(), point()}
		for lane := range count {
			end := ends[lane].Add(mgl32.Vec3{0, 0, 1e-10})
			r.direction.Set(lane, end.Normalize())
			r.far[lane] = end.Len()
			box.add(end.Elem())
		}
		tree := bvh.Build(1+s.IntN(bvh.Width), func(int) bvh.Box {
			box, a, b := bvh.NoBox(), oneOf(s, point(), own.inverse.Mul3x1(own.shift.Add(ends[0]))), point()
			box.AddPoint(&a)
			box.AddPoint(&b)
			return box
		})
		var b beam
		var p packet
		along := hullToPoint(box.middle(), box.reach(), vec{})
		transformBeamScalar(&b, &own, &along)
		transformRaysScalar(&own, &r, &p)
		hits, touches := hitBoxesScalar(&tree.Nodes[0], &r, &p), hitBeamScalar(&tree.Nodes[0], &b)
		for _, path := range vector.Available() {
			k := kernelsByPath.For(path)
			k.transformBeam(&b, &own, &along)
			if got := k.hitBeam(&tree.Nodes[0], &b); got != touches {
				t.Fatalf("%s: got %b, want %b", path, got, touches)
			}
		}
		for box, ref := range tree.Nodes[0].Children {
			switch hit := hits>>(box*lanes)&(1<<count-1) != 0; {
			case ref == bvh.Empty:
			case touches>>box&1 != 0:
				touched++
			case hit:
				t.Fatalf("%+v hits %+v in %+v, and its beam does not", r, tree.Nodes[0].Box(box), own)
			default:
				culled++
			}
		}
	}
	if touched < 10_000 || culled < 10_000 {
		t.Fatalf("beams touched %d boxes and culled %d", touched, culled)
	}
}
