package core_test

// What engines draw: lights that fade as theirs do, things that only some rays meet, and bodies of loose parts.

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/tools/walker"
)

func eachKindOfEye(t *testing.T, test func(*world, core.Observer)) {
	eachEye(t, test)
	glance := core.Observer{Forward: vec{0, 0, -1}, RaysPerTarget: 128, Adaptive: true}
	eachWorld(t, func(_ *testing.T, w *world) { test(w, glance) })
}

func TestLightsFadeByTheEnginesFormulas(t *testing.T) {
	window := math.Pow(1-math.Pow(0.5, 4), 2)
	aside, edge := math.Cos(0.4), math.Cos(0.6)
	rim := (1 - aside) / (1 - edge)
	spot := func(softness, innerAngle float32) core.Light {
		return core.Light{Kind: core.LightSpot, Direction: vec{float32(math.Sin(0.4)), float32(-aside), 0}, Angle: 1.2, Softness: softness, InnerAngle: innerAngle}
	}
	eachKindOfEye(t, func(w *world, eye core.Observer) {
		eye.FovX, eye.FovY = 0.02, 0.02
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(block(vec{-0.02, -0.02, -0.02}, vec{0.02, 0.02, 0.02})), Transform: moved(0, 0, -4)})
		for what, c := range map[string]struct {
			want  float64
			light core.Light
		}{
			"no decay":               {window, core.Light{Fade: core.FadePower, Range: 10}},
			"a decay of 1":           {window / 5, core.Light{Fade: core.FadePower, Range: 10, Decay: 1}},
			"a decay of 2, no range": {1.0 / 25, core.Light{Fade: core.FadePower, Decay: 2}},
			"a decay of 0.3":         {window * math.Pow(5, -0.3), core.Light{Fade: core.FadePower, Range: 10, Decay: 0.3}},
			"the most gain":          {100, core.Light{Fade: core.FadePower, Decay: -1e30}},
			"out of range":           {0, core.Light{Fade: core.FadePower, Range: 4.9}},
			"scaled":                 {1 / 7.25, core.Light{Fade: core.FadeScaled, Range: 10}},
			"scaled, near its end":   {0.5 / 21.25, core.Light{Fade: core.FadeScaled, Range: 5 / 0.9}},
			"a soft spot":            {1 - rim, spot(1, 0)},
			"a softer spot":          {1 - math.Sqrt(rim), spot(2, 0)},
			"outside an inner cone":  {math.Pow((aside-edge)/(math.Cos(0.1)-edge), 2), spot(0, 0.2)},
			"inside an inner cone":   {1, spot(0, 1)},
		} {
			c.light.Position, c.light.Intensity = vec{0, 5, -4}, 2
			w.about(what, w.lightOn(eye, core.Batch{Lights: []core.Light{c.light}})/2, c.want, 0.01*c.want+1e-6)
		}
	})
}

func TestADecayGoesByMetresInAnyUnit(t *testing.T) {
	w := newWorld(t, core.Options{Backend: core.BackendCPU, UnitsPerMeter: 100})
	w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(litSheet())})
	lamp := core.Light{Position: vec{0, 0, 190}, Intensity: 1, Fade: core.FadePower, Decay: 2}
	w.about("at 2 m", w.lightOn(gaze, core.Batch{Lights: []core.Light{lamp}}), 0.25, 1e-3)
}

func TestEachKindOfRayPassesWhatIsMarkedForIt(t *testing.T) {
	eachKindOfEye(t, func(w *world, eye core.Observer) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(runner()), Transform: moved(0, -0.9, -20)})
		must(w.t, w.PoseInstance(1, walker.Pose(0)))
		ball := skinnedTo(0, block(vec{-1, -1, -1}, vec{1, 1, 1}))
		for what, screen := range map[string]core.Instance{
			"a wall":   {Mesh: w.mesh(door(5))},
			"glass":    {Mesh: w.mesh(door(5)), Transparency: 1e-6},
			"a body":   {Mesh: w.mesh(ball), Body: 2, Transform: moved(0, 0, -5)},
			"a runner": {Mesh: w.mesh(runner()), Body: 2, Transform: moved(0, -1.2, -0.6)},
		} {
			look := func(flags core.InstanceFlags, seeThrough uint64) (seen core.Sighting, bodies int) {
				screen.ID, screen.Layers, screen.Flags, eye.SeeThroughLayers = 2, 3, flags, seeThrough
				if w.set(screen); screen.Body != 0 {
					must(w.t, w.PoseInstance(2, walker.Pose(0)))
				}
				sightings := w.ask(core.Batch{Observers: []core.Observer{eye}, Lights: []core.Light{{Intensity: 1}}}).Sightings
				for _, s := range sightings {
					if s.Body == 1 {
						seen = s
					} else if s.VisibleFraction > 0 {
						bodies++
					}
				}
				return seen, bodies
			}
			for _, c := range []struct {
				flags        core.InstanceFlags
				seeThrough   uint64
				share, light float64
			}{
				{0, 4, 0, 0}, {core.InstanceNoShadow, 0, 0, 0}, {core.InstanceHidesNothing, 0, 1, 0}, {0, 2, 1, 0},
				{core.InstanceNoShadow, 2, 1, 1}, {core.InstanceNoShadow | core.InstanceHidesNothing, 0, 1, 1},
			} {
				seen, others := look(c.flags, c.seeThrough)
				if w.about(what+": the share", seen.VisibleFraction, c.share, 0.01); c.share > 0 {
					w.about(what+": the light", seen.Light, c.light, 0.01)
				}
				if others != min(int(screen.Body), 1) {
					w.t.Errorf("%s, with %+v: %d other bodies are seen", what, c, others)
				}
			}
		}
	})
}

func TestABodysCenterFollowsItsTrunk(t *testing.T) {
	w := newWorld(t, core.Options{Backend: core.BackendCPU})
	w.set(core.Instance{ID: 1, Body: 1, Mesh: w.person(), Transform: moved(0, 0, -10)})
	for what, c := range map[string]struct{ size, at, most float32 }{"a limb": {0.3, 0.7, 0.03}, "a speck far off": {0.1, 40, 1e-4}, "a shield far off": {0.7, 40, 1e-4}} {
		w.set(core.Instance{ID: 2, Body: 1, Mesh: w.mesh(block(vec{}, vec{c.size, c.size, c.size})), Transform: moved(c.at, 0.5, -10)})
		w.about("with "+what, w.see(gaze).Center.Sub(vec{0, 0.9, -10}).Len(), 0, float64(c.most))
	}
	must(t, w.RemoveInstances([]uint64{2}))

	w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(runner()), Transform: moved(0, 0, -10)})
	var centers []vec
	for phase := 0.0; phase < 2*math.Pi; phase += 0.3 {
		must(t, w.PoseInstance(1, walker.Pose(phase)))
		centers = append(centers, w.see(gaze).Center)
		w.about("in a stride", centers[len(centers)-1].Sub(centers[0]).Len(), 0, 0.04)
	}
	w.about("a runner's height", centers[0].Sub(vec{0, 0.9, -10}).Len(), 0, 0.2)
	carried := walker.Pose(0)
	for i := range carried {
		carried[i].SetCol(3, carried[i].Col(3).Add(mgl32.Vec3{3, 0, 0}))
	}
	must(t, w.PoseInstance(1, carried))
	w.about("where its bones have gone", w.see(gaze).Center.Sub(centers[0]).X(), 3, 1e-4)
}
