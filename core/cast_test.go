package core_test

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
)

func cube() (source core.MeshSource) {
	for corner := range 8 {
		source.Positions = append(source.Positions, vec{float32(corner & 1), float32(corner >> 1 & 1), float32(corner >> 2)})
	}
	source.Indices = []uint32{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}
	return source
}

func boxAt(low, size vec) mgl32.Mat3x4 {
	return affine(mgl32.Translate3D(low.Elem()).Mul4(mgl32.Scale3D(size.Elem())))
}

// clutter is a scene that is known both to a context and to brute force.
type clutter struct {
	models    []model
	triangles [][][3]mgl64.Vec3 // Of each model, in the world.
	smoke     []core.Smoke
}

func (c *clutter) add(w *world, instance core.Instance, source core.MeshSource) {
	instance.ID, instance.Mesh = 1<<40+uint64(len(c.models)), w.mesh(source)
	w.set(instance)
	x, y, z, origin := instance.Transform.Cols()
	var triangles [][3]mgl64.Vec3
	for corners := range slices.Chunk(source.Indices, 3) {
		var triangle [3]mgl64.Vec3
		for i, corner := range corners {
			triangle[i] = mgl64.Mat3FromCols(wide(x), wide(y), wide(z)).Mul3x1(wide(source.Positions[corner])).Add(wide(origin))
		}
		triangles = append(triangles, triangle)
	}
	c.models, c.triangles = append(c.models, model{instance, source}), append(c.triangles, triangles)
}

// newClutter has bent boxes and heaps of triangles round a spot. Some are bodies, glass, or on other layers.
func newClutter(w *world, d dice, spot vec, count int) *clutter {
	c := &clutter{}
	for i := range count {
		source := cube()
		if i%8 == 0 {
			source = core.MeshSource{}
			for range 40 {
				at := d.within(3)
				for range 3 {
					source.Indices, source.Positions = append(source.Indices, uint32(len(source.Positions))), append(source.Positions, at.Add(d.within(0.6)))
				}
			}
		}
		at := spot.Add(vec{d.between(-12, 12), d.between(-1, 2), d.between(-12, 12)})
		instance := core.Instance{Layers: 1 << d.IntN(3), Transform: affine(mgl32.Translate3D(at.Elem()).Mul4(d.distortion()))}
		switch d.IntN(8) {
		case 0:
			instance.Body = 1<<33 + uint64(d.IntN(2))
		case 1:
			instance.Transparency = d.between(0.2, 0.9)
		case 2:
			instance.Flags = core.InstanceFlags(1 + i%2)
		}
		c.add(w, instance, source)
	}
	for range d.IntN(3) {
		c.smoke = append(c.smoke, core.Smoke{Center: spot.Add(d.within(6)), Radius: d.between(2, 5), Density: d.between(0, 0.3)})
	}
	return c
}

func (c *clutter) remove(w *world) {
	for _, m := range c.models {
		must(w.t, w.RemoveInstances([]uint64{m.ID}))
	}
}

// follow tests a ray against every triangle, by Möller and Trumbore's method.
func (c *clutter) follow(from, to mgl64.Vec3, near float64, meets func(*model) bool) core.Hit {
	length := to.Sub(from).Len()
	way, nearest := to.Sub(from).Mul(1/length), make([]float64, len(c.models))
	hit := core.Hit{Distance: float32(length)}
	for i := range c.models {
		m := &c.models[i]
		if nearest[i] = math.Inf(1); m.Flags == core.InstanceHidesNothing || !meets(m) {
			continue
		}
		for _, t := range c.triangles[i] {
			b, e, offset := t[1].Sub(t[0]), t[2].Sub(t[0]), from.Sub(t[0])
			area := b.Dot(way.Cross(e))
			u, v, at := offset.Dot(way.Cross(e))/area, way.Dot(offset.Cross(b))/area, e.Dot(offset.Cross(b))/area
			if u >= 0 && v >= 0 && u+v <= 1 && at > near && at < length {
				nearest[i] = min(nearest[i], at)
			}
		}
		if m.Transparency == 0 && nearest[i] < float64(hit.Distance) {
			hit = core.Hit{Instance: m.ID, Body: m.Body, Distance: float32(nearest[i]), Blocked: true}
		}
	}
	passed := 1.0
	for i, m := range c.models {
		if m.Transparency > 0 && nearest[i] < float64(hit.Distance) {
			passed *= float64(m.Transparency)
		}
	}
	for _, ball := range c.smoke {
		center := wide(ball.Center).Sub(from)
		half := math.Sqrt(max(float64(ball.Radius*ball.Radius)-center.Cross(way).LenSqr(), 0))
		passed *= math.Exp(-float64(ball.Density) * max(min(center.Dot(way)+half, float64(hit.Distance))-max(center.Dot(way)-half, 0), 0))
	}
	hit.Transmittance = float32(passed)
	return hit
}

func TestRaysMatchBruteForce(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		wrong, blocked, dimmed, all := 0, 0, 0, 0
		for seed := range seeds(4, 40) {
			d, spot := newDice(seed), vec{300, 20, -200}.Mul(float32(seed%2))
			c := newClutter(w, d, spot, 80)
			rays := make([]core.Ray, 700+seed)
			for i := range rays {
				rays[i] = core.Ray{From: spot.Add(vec{d.between(-14, 14), d.between(0, 2), d.between(-14, 14)}), To: spot.Add(d.within(9)),
					Body: 1<<33 + uint64(d.IntN(4)), IgnoredLayers: uint64(d.IntN(4)), Flags: uint32(d.IntN(4) / 3)}
			}
			for i, got := range w.ask(core.Batch{Rays: rays, Smoke: c.smoke}).Hits {
				r := &rays[i]
				want := c.follow(wide(r.From), wide(r.To), 0, func(m *model) bool {
					return m.Layers&^r.IgnoredLayers != 0 && (m.Body == 0 || m.Body != r.Body && r.Flags == 0)
				})
				if all++; got.Blocked != want.Blocked || got.Instance != want.Instance || got.Body != want.Body ||
					!near(got.Distance, want.Distance, 0.005) || !near(got.Transmittance, want.Transmittance, 0.002) {
					wrong++
					t.Logf("seed %d, ray %d: got %+v, want %+v", seed, i, got, want)
				}
				if want.Blocked {
					blocked++
				}
				if want.Transmittance < 1 {
					dimmed++
				}
			}
			c.remove(w)
		}
		// A ray that grazes an edge may go either way.
		if wrong > all/1000 || blocked < all/5 || blocked > all*4/5 || dimmed < all/10 {
			t.Errorf("of %d rays, %d are wrong, %d blocked and %d dimmed", all, wrong, blocked, dimmed)
		}
	})
}

func TestARayMayStartAndEndOnSurfacesAndSlipsThroughNoJoint(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		box := w.mesh(cube())
		for turn := range 60 {
			place := mgl32.Translate3D(float32(turn%3)*700, 0, -50).Mul4(mgl32.HomogRotate3DY(float32(turn) * 0.107))
			at := func(x, y, z float32) vec { return place.Mul4x1(mgl32.Vec4{x, y, z, 1}).Vec3() }
			for i, part := range [][2]vec{{{-20, -1, -20}, {40, 1, 40}}, {{-3, 0, 0}, {3, 3, 0.2}}, {{0, 0, 0}, {3, 3, 0.2}}} {
				w.set(core.Instance{ID: uint64(i), Mesh: box, Transform: affine(place.Mul4(mgl32.Translate3D(part[0].Elem())).Mul4(mgl32.Scale3D(part[1].Elem())))})
			}
			hits := w.ask(core.Batch{Rays: []core.Ray{
				{From: at(5, 1.6, -15), To: at(7, 0, -1)}, {From: at(7, 0, -1), To: at(1, 1, 0)}, {From: at(1, 1, 0), To: at(-9, 0, -9)}, {From: at(1, 1, -1), To: at(1, 1, -1)},
				{From: at(0, 1.6, -4), To: at(0, 1, 4)}, {From: at(1, 1, 0), To: at(1, 1, 4)}, {From: at(1, 1, -4), To: at(1, 1, 0.2)},
			}}).Hits
			for i, hit := range hits {
				if hit.Blocked != (i >= 4) || hit.Transmittance != 1 {
					t.Errorf("turn %d, ray %d: got %+v", turn, i, hit)
				}
			}
		}
	})
}

func TestRaysAndMapsPassThroughTheHolesOfAMaskAndMeetAPosedMesh(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		// Its left half is solid at rest, and the pose moves it 10 to the right.
		fence := core.MeshSource{
			Positions: []vec{{-12, -5, -3}, {-8, -5, -3}, {-8, 5, -3}, {-12, 5, -3}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
			UVs: []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, Mask: []uint8{255, 0}, MaskWidth: 2,
			Joints: make([][4]uint16, 4), Weights: slices.Repeat([][4]float32{{1}}, 4),
		}
		w.set(core.Instance{ID: 5, Mesh: w.mesh(fence)})
		must(t, w.PoseInstance(5, []mgl32.Mat3x4{moved(10, 0, 0)}))
		hits := w.ask(core.Batch{Rays: []core.Ray{{To: vec{-2, 0, -6}}, {To: vec{2, 0, -6}}}}).Hits
		if !hits[0].Blocked || hits[0].Instance != 5 || !near(hits[0].Distance, float32(math.Sqrt(10)), 1e-4) || hits[1].Blocked {
			t.Errorf("got %+v", hits)
		}
		row := core.Map{Origin: vec{-5, -1, -6}, ColumnStep: vec{2, 0, 0}, RowStep: vec{0, 0, 1}, Columns: 6, Rows: 1}
		if cells := w.ask(core.Batch{Observers: []core.Observer{gaze}, Maps: []core.Map{row}}).Cells; !slices.Equal(cells, []uint8{255, 0, 0, 255, 255, 255}) {
			t.Errorf("got %v", cells)
		}
	})
}

// inView works with angles, where the library works with products.
func inView(o *core.Observer, point mgl64.Vec3) bool {
	at := newFrame(*o).toCamera.Mul3x1(point.Sub(wide(o.Position)))
	if at.Len() < float64(o.MinRange) || o.MaxRange != 0 && at.Len() > float64(o.MaxRange) {
		return false
	}
	above := math.Atan2(at[1], math.Hypot(at[0], at[2]))
	if o.RaysPerTarget == 0 {
		above = math.Atan2(at[1], at[2])
	}
	return math.Abs(math.Atan2(at[0], at[2])) <= cmp.Or(float64(o.FovX), math.Pi/2)/2 && math.Abs(above) <= cmp.Or(float64(o.FovY), math.Pi/2)/2
}

// shows is the share of a point that an observer sees past the scenery.
func (c *clutter) shows(o *core.Observer, point mgl64.Vec3) float64 {
	if !inView(o, point) {
		return 0
	}
	hit := c.follow(wide(o.Position), point, float64(o.MinRange), func(m *model) bool {
		return m.Body == 0 && m.Layers&^o.IgnoredLayers != 0 && m.Layers&o.SeeThroughLayers == 0
	})
	if hit.Blocked {
		return 0
	}
	return float64(hit.Transmittance)
}

func randomScout(d dice, spot vec) core.Observer {
	o := core.Observer{
		Position: spot.Add(vec{d.between(-12, 12), d.between(0, 3), d.between(-12, 12)}), Forward: vec{d.between(-1, 1), d.between(-0.5, 0.1), d.between(-1, 1)},
		FovX: d.between(1, 9), FovY: d.between(1, 4), MaxRange: d.between(5, 20) * float32(min(d.IntN(6), 1)), RaysPerTarget: 1,
		TargetLayers: uint64(d.IntN(4)), IgnoredLayers: uint64(d.IntN(2)) << 2, SeeThroughLayers: uint64(d.IntN(4)/3) << 1, MinRange: 2 * float32(d.IntN(4)/3),
	}
	switch d.IntN(5) {
	case 0:
		o.RaysPerTarget, o.FovX, o.FovY, o.Width, o.Height = 0, 2, 1.3, 7, 3
	case 1:
		o.FovX, o.FovY = 7, 4
	}
	return o
}

func TestMapsMatchBruteForce(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		wrong, seen, dimmed, all := 0, 0, 0, 0
		for seed := range seeds(4, 40) {
			d, spot := newDice(seed), vec{300, 20, -200}.Mul(float32(seed%2))
			c := newClutter(w, d, spot, 40)
			observers := []core.Observer{randomScout(d, spot), randomScout(d, spot), randomScout(d, spot), randomScout(d, spot)}
			maps := []core.Map{
				{Origin: spot.Add(vec{-14, 0.3, -9}), ColumnStep: vec{0.19, 0, 0}, RowStep: vec{0, 0, 2.1}, Columns: 150, Rows: 9},                 // Wider than a window.
				{Origin: spot.Add(vec{11, 3, -12}), ColumnStep: vec{-2, -0.2, 0.5}, RowStep: vec{0.01, 0, 0.17}, Columns: 9, Rows: 140, Layers: 2}, // Taller, tilted and skewed.
				{Origin: spot.Add(vec{-10, 0, -10}), ColumnStep: vec{1, 0, 0}, RowStep: vec{0, 0, 1}, Columns: 20, Rows: 20, Layers: 3},
				{Origin: spot.Add(vec{-10, 1, -10}), ColumnStep: vec{0.5, 0, 0.5}, Columns: 40, Rows: 1},                                                   // A line.
				{Origin: vec{spot[0] - 9, observers[0].Position[1], spot[2] + 9}, ColumnStep: vec{1, 0, 0}, RowStep: vec{0, 0, -1}, Columns: 19, Rows: 19}, // As in 2D.
			}
			for range 400 {
				maps[2].Heights = append(maps[2].Heights, d.between(-1, 2))
			}
			cells := w.ask(core.Batch{Observers: observers, Maps: maps, Smoke: c.smoke, MaxRays: 1}).Cells
			for _, m := range maps {
				for i := range m.Points() {
					point, want := wide(m.Origin).Add(wide(m.ColumnStep).Mul(float64(i%int(m.Columns)))).Add(wide(m.RowStep).Mul(float64(i/int(m.Columns)))), 0.0
					if len(m.Heights) > 0 {
						point[1] += float64(m.Heights[i])
					}
					for k := range observers {
						if o := &observers[k]; o.TargetLayers == 0 || o.TargetLayers&cmp.Or(m.Layers, 1) != 0 {
							want = max(want, 255*c.shows(o, point))
						}
					}
					if all++; math.Abs(float64(cells[i])-want) > 1 {
						wrong++
						t.Logf("seed %d, point %d of %d: got %d, want %.0f", seed, i, m.Points(), cells[i], want)
					}
					if want == 255 {
						seen++
					} else if want > 0 {
						dimmed++
					}
				}
				cells = cells[m.Points():]
			}
			c.remove(w)
		}
		if wrong > all/1000 || seen < all/10 || seen+dimmed > all*4/5 || dimmed < all/50 {
			t.Errorf("of %d points, %d are wrong, %d in plain view and %d dimmed", all, wrong, seen, dimmed)
		}
	})
}

// Whole numbers put the eye, the points and the joints of the walls on common lines and planes.
func TestAMapOnTheFloorOfARoomOfTilesShowsTheRoomAndNothingElse(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		box := w.mesh(cube())
		for _, spot := range []vec{{}, {1000, 30, -3000}} {
			instances := []core.Instance{{Mesh: box, Transform: boxAt(spot.Add(vec{-50, -1, -50}), vec{100, 1, 100})}}
			for i := float32(-5); i < 5; i++ {
				for _, low := range []vec{{i, 0, -5}, {i, 0, 4}, {-5, 0, i}, {4, 0, i}} {
					instances = append(instances, core.Instance{ID: uint64(len(instances)), Mesh: box, Transform: boxAt(spot.Add(low), vec{1, 3, 1})})
				}
			}
			w.set(instances...)
			for _, at := range []vec{{0, 2, 0}, {4, 1, 1}, {-2, 0.001, 3}} {
				eye := core.Observer{Position: spot.Add(at), Forward: vec{1, 0, 0}, FovX: 7, FovY: 4, RaysPerTarget: 1}
				floor := core.Map{Origin: spot.Add(vec{-10, 0, -10}), ColumnStep: vec{1, 0, 0}, RowStep: vec{0, 0, 1}, Columns: 21, Rows: 21}
				for i, cell := range w.ask(core.Batch{Observers: []core.Observer{eye}, Maps: []core.Map{floor}}).Cells {
					// The points at the walls' feet may go either way.
					if out := max(i%21-10, 10-i%21, i/21-10, 10-i/21); out < 4 && cell != 255 || out > 5 && cell != 0 {
						t.Errorf("at %v, from %v, point (%d, %d) has %d", spot, at, i%21-10, i/21-10, cell)
					}
				}
			}
		}
	})
}

func covers(corners []vec, x, z float64) bool {
	for triangle := range slices.Chunk(corners, 3) {
		var sides [3]float64
		for i := range sides {
			a, b := wide(triangle[i]), wide(triangle[(i+1)%3])
			sides[i] = (b[0]-a[0])*(z-a[2]) - (b[2]-a[2])*(x-a[0])
		}
		if min(sides[0], sides[1], sides[2]) > 0 || max(sides[0], sides[1], sides[2]) < 0 {
			return true
		}
	}
	return false
}

func TestAConeCoversWhatBruteForceSees(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		wrong, seen, hidden := 0, 0, 0
		for seed := range seeds(10, 60) {
			d := newDice(seed)
			c, o := newClutter(w, d, vec{}, 90), randomScout(d, vec{})
			o.MaxRange, o.MinRange = 12, 0
			c.add(w, core.Instance{Layers: 1, Transform: boxAt(vec{-50, -4, -50}, vec{100, 3, 100})}, cube())
			down := c.follow(wide(o.Position), wide(o.Position).Sub(mgl64.Vec3{0, 9, 0}), 0, func(m *model) bool {
				return m.Body == 0 && m.Layers&^o.IgnoredLayers != 0 && m.Layers&o.SeeThroughLayers == 0
			})
			height := float64(o.Position[1]-down.Distance) + 0.4
			corners := w.ask(core.Batch{Cones: []core.Cone{{Observer: o, Height: 0.4, MinVisibility: 0.3}}, Smoke: c.smoke}).Cones[0]
			if slices.ContainsFunc(corners, func(v vec) bool { return !near(v[1], float32(height), 1e-3) }) {
				t.Fatalf("seed %d: it is not at the height %g: %v", seed, height, corners[0])
			}
			for range 600 {
				point := mgl64.Vec3{float64(o.Position[0] + d.between(-12, 12)), height, float64(o.Position[2] + d.between(-12, 12))}
				want := c.shows(&o, point) >= 0.3
				if covers(corners, point[0], point[2]) != want {
					wrong++
				}
				if want {
					seen++
				} else if inView(&o, point) {
					hidden++
				}
			}
			c.remove(w)
		}
		if t.Logf("%d points are wrong, where %d are seen and %d hidden", wrong, seen, hidden); wrong > seen/50 || min(seen, hidden) < 500 {
			t.Fail()
		}
	})
}

func TestAConeShowsTheShadowOfAThinPoleAndTheLightOfAThinSlit(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		o := core.Observer{Position: vec{0, 1.6, 0}, Forward: vec{0, 0, -1}, MaxRange: 20}
		for step := range 12 {
			x := 0.001 + 0.037*float32(step) // Both are 0.8 degrees wide, and 5 m away.
			for _, slit := range []bool{false, true} {
				c, boxes := &clutter{}, [][2]vec{{{x - 0.035, 0, -5}, {0.07, 3, 0.01}}}
				if slit {
					boxes = [][2]vec{{{x - 9.035, 0, -5}, {9, 3, 0.01}}, {{x + 0.035, 0, -5}, {9, 3, 0.01}}}
				}
				for _, box := range boxes {
					c.add(w, core.Instance{Layers: 1, Transform: boxAt(box[0], box[1])}, cube())
				}
				corners := w.ask(core.Batch{Cones: []core.Cone{{Observer: o, Height: 0.1, Depth: 1.6}}}).Cones[0]
				if behind := 3 * float64(x); covers(corners, behind, -15) != slit || covers(corners, behind+0.3, -15) == slit {
					t.Errorf("at x = %g, with a slit %t, the cone is wrong behind it", x, slit)
				}
				c.remove(w)
			}
		}
	})
}

func TestBadRaysAndMapsAreRefusedByName(t *testing.T) {
	w, nan := newWorld(t, core.Options{Backend: core.BackendCPU}), float32(math.NaN())
	for _, c := range []struct {
		batch core.Batch
		kind  error
		words string
	}{
		{core.Batch{Rays: []core.Ray{{}, {To: vec{0, nan, 0}}}}, core.ErrArgument, "rays[1].to"},
		{core.Batch{Rays: []core.Ray{{From: vec{2e12}}}}, core.ErrLimit, "rays[0].from"},
		{core.Batch{Rays: []core.Ray{{Flags: 2}}}, core.ErrArgument, "rays[0].flags"},
		{core.Batch{Maps: make([]core.Map, core.MaxMaps+1)}, core.ErrLimit, "maps"},
		{core.Batch{Maps: []core.Map{{Columns: 1 << 16, Rows: 1 << 16}}}, core.ErrLimit, "maps[0].columns x rows"},
		{core.Batch{Maps: []core.Map{{Columns: 4096, Rows: 4096}, {Columns: 1, Rows: 1}}}, core.ErrLimit, "maps[1].columns x rows"},
		{core.Batch{Maps: []core.Map{{Columns: 2, Rows: 2, Heights: []float32{1}}}}, core.ErrArgument, "maps[0].heights"},
		{core.Batch{Maps: []core.Map{{Columns: 2, Rows: 1, Heights: []float32{1, nan}}}}, core.ErrArgument, "maps[0].heights[1]"},
	} {
		if _, err := w.Submit(c.batch); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.words) {
			t.Errorf("got %v, want %v about %s", err, c.kind, c.words)
		}
	}
	vast := core.Map{ColumnStep: vec{1}, RowStep: vec{0, 0, 1}, Columns: 4096, Rows: 4096}
	ticket := w.submit(core.Batch{Observers: slices.Repeat([]core.Observer{gaze}, 257), Maps: []core.Map{vast}})
	must(t, ticket.Wait(t.Context()))
	if _, err := ticket.Poll(); !errors.Is(err, core.ErrLimit) || !strings.Contains(err.Error(), "observers[256]") {
		t.Errorf("got %v", err)
	}
}
