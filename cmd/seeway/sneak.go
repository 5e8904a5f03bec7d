package main

import (
	"math"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/core/awareness"
	"seeway/tools/picture"
)

// The demo's second scene, in metres with y up. The player creeps along x, from cover to cover, across
// a dark gap and then across one under a lamp.

const (
	sneakRate    = 20 // Frames a second.
	sneakSeconds = 30
	sneakSpeed   = 0.8
	sneakStart   = -10
	sneakEnd     = 9.5
	sneakHeight  = 1.1
	moonlight    = 0.1

	lampColor picture.Color = 0xffd75e
)

var (
	sentry    = figure{mgl32.Vec3{0, 0, -7}, personRadius, personHeight}
	lampLight = core.Light{Position: mgl32.Vec3{2.5, 2.4, -0.5}, Intensity: 1.6, Range: 5.5}
)

func yard() []picture.Solid {
	return []picture.Solid{
		box(groundColor, 0, -1, 0, 400, 1, 400),
		box(stoneColor, -7.9, 0, -0.8, 5.4, 1.3, 0.4),
		box(woodColor, -2.1, 0, -0.9, 1, 1.3, 0.9),
		box(woodColor, -1.05, 0, -0.9, 1, 1.4, 0.9),
		box(woodColor, 0, 0, -0.9, 1, 1.3, 0.9),
		box(stoneColor, 7.2, 0, -0.8, 6.4, 1.3, 0.4),
		box(stoneColor, 2.5, 0, -1.3, 0.1, 2.7, 0.1), // The lamp's post, its arm and its shade.
		box(stoneColor, 2.5, 2.7, -0.9, 0.08, 0.08, 0.9),
		box(lampColor, 2.5, 2.45, -0.5, 0.36, 0.25, 0.36),
	}
}

// sneak plays the scene, with the loop that a game has: move, submit, and update with the results.
func sneak(backend core.Backend) (*picture.Sneak, error) {
	sight, err := core.NewContext(core.Options{Backend: backend, Threads: runtime.NumCPU()})
	if err != nil {
		return nil, err
	}
	defer sight.Close()
	world, eye := scene{Context: sight, instances: firstSceneryID}, sentry.feet.Add(mgl32.Vec3{0, eyeHeight, 0})
	s := &picture.Sneak{
		Overview: picture.Eye{Position: mgl32.Vec3{0, 17, 19}, Forward: mgl32.Vec3{0, -16.3, -21.8}, Up: mgl32.Vec3{0, 1, 0}, Fov: mgl32.DegToRad(48)},
		Radius:   courtyardRadius, Guard: eye, Solids: append(yard(), sentry.solid(core.YUpRightHanded, guardColor)),
		Figure: func(m *picture.Moment, color picture.Color) picture.Solid {
			return figure{m.Feet, personRadius, m.Height}.solid(core.YUpRightHanded, color)
		},
	}
	if err := world.add("the yard", partsOf(yard()), 0); err != nil {
		return nil, err
	}
	player, err := figure{radius: personRadius, height: sneakHeight}.instance(sight, targetBody)
	if err != nil {
		return nil, err
	}
	mind, err := awareness.New(awareness.Options{})
	if err != nil {
		return nil, err
	}
	batch := core.Batch{
		Observers:    []core.Observer{{Position: eye, Forward: mgl32.Vec3{0, 0, 1}, FovX: mgl32.DegToRad(defaultGuardFov), RaysPerTarget: 512}},
		AmbientLight: moonlight, Lights: []core.Light{lampLight},
	}
	for frame := range sneakSeconds * sneakRate {
		feet := mgl32.Vec3{min(sneakStart+sneakSpeed*float32(frame)/sneakRate, sneakEnd), 0, 0}
		player.Transform.SetCol(3, feet)
		if err := sight.SetInstances([]core.Instance{player}); err != nil {
			return nil, err
		}
		results, _, err := look(sight, batch)
		if err != nil {
			return nil, err
		}
		events, err := mind.Update(awareness.Update{Dt: 1.0 / sneakRate, Served: results.Served, Sightings: results.Sightings}, math.MaxInt)
		if err != nil {
			return nil, err
		}
		moment := picture.Moment{Time: mind.Time(), Feet: feet, Height: sneakHeight, Events: append([]awareness.Memory{}, events...)}
		for _, seen := range results.Sightings {
			moment.Share, moment.Light = seen.VisibleFraction, seen.Light
		}
		for _, memory := range mind.AppendMemories(nil) {
			moment.Memory = memory
		}
		s.Moments = append(s.Moments, moment)
	}
	return s, nil
}

func (t *table) events(s *picture.Sneak) {
	t.line("time\tthe guard has\tlevel\tplayer at x\tlast seen at x")
	for _, m := range s.Moments {
		for _, event := range m.Events {
			t.line("%.2f s\t%v\t%.2f\t%.1f\t%.1f", m.Time, event.State, event.Level, m.Feet.X(), event.Position.X())
		}
	}
}
