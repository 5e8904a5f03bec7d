package main

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/tools/picture"
	"seeway/tools/scenario"
	"seeway/tools/scenes"
)

const (
	demoScenario    = "crossing"
	guardFov        = 60 // In degrees.
	guardResolution = 512
	firstGuardBody  = targetBody + 1
	firstSceneryID  = 100
)

type demoCommand struct {
	Out string `default:"." placeholder:"DIR" help:"The folder for sight.png, awareness.png and crowd.gif (default: this one)."`
	backendFlag
}

// Run implements the command.
func (c *demoCommand) Run() error {
	sight, err := core.NewContext(core.Options{Backend: backends[c.Backend], Threads: runtime.NumCPU()})
	if err != nil {
		return inFlagWords(err)
	}
	defer sight.Close()
	sightPath, awarenessPath, crowdPath := filepath.Join(c.Out, "sight.png"), filepath.Join(c.Out, "awareness.png"), filepath.Join(c.Out, "crowd.gif")

	var bar progress
	defer bar.clear()
	bar.show("looking", 0)
	watched, batchTime, err := watch(sight)
	if err != nil {
		return err
	}
	bar.show("drawing", 0.2)
	if err := savePNG(sightPath, picture.Comparison(overview, courtyardRadius, watched)); err != nil {
		return err
	}
	bar.show("sneaking", 0.5)
	sneaked, err := sneak(backends[c.Backend])
	if err == nil {
		err = savePNG(awarenessPath, sneaked.Draw())
	}
	if err != nil {
		return err
	}
	bar.show("timing", 0.8)
	game, err := timeStealth(backends[c.Backend])
	if err != nil {
		return err
	}
	info, err := probe(backends[c.Backend])
	if err != nil {
		return err
	}
	bar.clear()
	crowd, err := scenario.Builtin(demoScenario, 1, 1)
	if err != nil {
		return err
	}
	figures, err := play(crowd, crowd.Play, scenario.Options{}, crowdPath)
	if err != nil {
		return err
	}

	var t table
	t.line("player\tguard\tbehind\tSeeway\tone ray to the chest")
	for _, stance := range watched {
		for i, guard := range stance.Guards {
			t.line("%s\t%s\t%s\t%s\t%s", stance.Name, guard.Name, guards[i].cover, guard.Percent(), guard.RayAnswer())
		}
	}
	t.line("")
	t.events(sneaked)
	t.line("")
	t.info(info)
	t.line("sight\t%.2f ms for a batch of %d guards, %d x %[3]d samples each", milliseconds(batchTime), len(guards), guardResolution)
	t.line("a game's sight\t%.2f ms of one thread for %d guards, %d running intruders and %d lamps in a town, on the %s",
		milliseconds(game.took), scenes.Guards, scenes.Intruders, scenes.Lamps, strings.ToUpper(game.Backend.String()))
	t.line("crowd\t%d agents in two groups that cross; arrived: %s", len(crowd.Agents), outcome(figures))
	t.line("crowd step\t%s", stepCost(figures))
	t.line("pictures\t%s", sightPath)
	t.line("\t%s", awarenessPath)
	t.line("\t%s", crowdPath)
	return t.print()
}

func timeStealth(backend core.Backend) (timing, error) {
	p, err := newPlayer(scenes.StealthInTown(), backend)
	if err != nil {
		return timing{}, err
	}
	defer p.Close()
	return p.time(scenes.Guards, true)
}

// watch asks what the guards see of each stance. It times the last batch, since the first also
// loads the scene.
func watch(sight *core.Context) (watched []picture.Stance, batchTime time.Duration, err error) {
	scenery, err := furnish(sight)
	if err != nil {
		return nil, 0, err
	}
	for _, stance := range stances {
		player := figure{radius: personRadius, height: stance.height}
		instance, err := player.instance(sight, targetBody)
		if err == nil {
			err = sight.SetInstances([]core.Instance{instance})
		}
		if err != nil {
			return nil, 0, err
		}
		s := staged(stance.name, player, scenery)
		var observers []core.Observer
		for i, guard := range s.Guards {
			eye := observer(guard.View.Eye)
			eye.ID, eye.Body = uint64(i), firstGuardBody+uint64(i)
			// The one sample of a view of one pixel runs straight along forward.
			ray := eye
			ray.ID, ray.Forward, ray.Width, ray.Height = uint64(len(guards)+i), s.Chest.Sub(eye.Position), 1, 1
			observers = append(observers, eye, ray)
		}
		var results core.Results
		if results, batchTime, err = look(sight, core.Batch{Observers: observers}); err != nil {
			return nil, 0, err
		}
		for _, seen := range results.Sightings {
			switch guard := &s.Guards[int(seen.Observer)%len(guards)]; {
			case seen.Body != targetBody:
			case int(seen.Observer) < len(guards):
				guard.View.Sighting = seen
			default:
				guard.SeesChest = seen.VisibleSamples > 0
			}
		}
		watched = append(watched, s)
	}
	return watched, batchTime, nil
}

// furnish puts the guards and the courtyard into the scene, and returns their solids in that order.
func furnish(sight *core.Context) (solids []picture.Solid, err error) {
	var instances []core.Instance
	for i, guard := range guards {
		body := figure{guard.feet, personRadius, personHeight}
		instance, err := body.instance(sight, firstGuardBody+uint64(i))
		if err != nil {
			return nil, err
		}
		instances, solids = append(instances, instance), append(solids, body.solid(core.YUpRightHanded, guardColor))
	}
	world := scene{Context: sight, instances: firstSceneryID}
	return append(solids, courtyard()...), cmp.Or(sight.SetInstances(instances), world.add("the courtyard", partsOf(courtyard()), 0))
}

// staged is a stance whose guards have not looked yet.
func staged(name string, player figure, scenery []picture.Solid) picture.Stance {
	up, target := mgl32.Vec3{0, 1, 0}, player.solid(core.YUpRightHanded, playerColor)
	s := picture.Stance{Name: name, Solids: append(slices.Clone(scenery), target), Chest: up.Mul(chestShare * player.height)}
	for i, guard := range guards {
		position := guard.feet.Add(up.Mul(eyeHeight))
		s.Guards = append(s.Guards, picture.Guard{Name: guard.name, View: picture.View{
			Eye: picture.Eye{
				Position: position, Forward: up.Mul(player.height / 2).Sub(position), Up: up,
				Fov: mgl32.DegToRad(guardFov), Resolution: guardResolution,
			},
			// A guard's own body does not block its eye.
			Scenery: slices.Delete(slices.Clone(scenery), i, i+1),
			Target:  []picture.Solid{target},
		}})
	}
	return s
}
