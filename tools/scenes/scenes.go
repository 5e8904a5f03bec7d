// Package scenes makes the scenes in which sight is timed, in metres with y up.
package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// The size of a batch. Every observer has the default grid of 128 x 128 over 90 degrees.
const (
	Observers = 256
	Targets   = 16
	Side      = 128
)

// Scene is a level, targets that circle their homes, and observers who stay still.
type Scene struct {
	Name          string
	Level, Target Mesh
	Homes         []mgl32.Vec3
	Observers     []core.Observer
}

func heading(angle float64) mgl32.Vec3 {
	sin, cos := math.Sincos(angle)
	return mgl32.Vec3{float32(sin), 0, float32(cos)}
}

// Transform places a target in a batch: 0.3 from its home, and facing away from it.
func (s *Scene) Transform(target, batch int) mgl32.Mat3x4 {
	up, forward := mgl32.Vec3{0, 1, 0}, heading(float64(target)+float64(batch)/10)
	return mgl32.Mat3x4FromCols(up.Cross(forward), up, forward, s.Homes[target].Add(forward.Mul(0.3)))
}

// ground is where people can stand.
type ground struct {
	home, anywhere func() mgl32.Vec3
	free           func(feet mgl32.Vec3) bool
}

func populate(name string, level Mesh, g ground, nearest, farthest float32, random *rand.Rand) *Scene {
	s := &Scene{Name: name, Level: level, Target: person()}
	for len(s.Homes) < Targets {
		if home := g.home(); g.free(home) {
			s.Homes = append(s.Homes, home)
		}
	}
	for len(s.Observers) < Observers {
		feet := g.anywhere()
		way := s.Homes[len(s.Observers)%Targets].Sub(feet)
		if way.Len() < nearest || way.Len() > farthest || !g.free(feet) {
			continue
		}
		s.Observers = append(s.Observers, core.Observer{
			ID:       uint64(len(s.Observers)),
			Position: feet.Add(mgl32.Vec3{0, 1.6, 0}),
			Forward:  heading(math.Atan2(float64(way[0]), float64(way[2])) + random.Float64() - 0.5),
		})
	}
	return s
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

// Dungeon spreads people over the floors of a level.
func Dungeon(level Mesh) *Scene {
	random, f := seeded(), newFloors(level)
	point := func() mgl32.Vec3 { return f.point(random) }
	return populate("dungeon", level, ground{point, point, f.roomy}, 2, 12, random)
}

// Town spreads people through the streets.
func Town() *Scene { return outdoors("town", 40, 3, 20) }

// Crowded gathers them in the town's square.
func Crowded() *Scene { return outdoors("crowded", 10, 4, 10) }

func outdoors(name string, reach, nearest, farthest float32) *Scene {
	random := seeded()
	level, g := townGround(random, reach, farthest)
	return populate(name, level, g, nearest, farthest, random)
}

// townGround has homes within a reach of the middle, and everything else up to so much farther.
func townGround(random *rand.Rand, reach, farther float32) (Mesh, ground) {
	level, houses := town(random)
	within := func(reach float32) func() mgl32.Vec3 {
		return func() mgl32.Vec3 {
			return mgl32.Vec3{between(random, -reach, reach), 0, between(random, -reach, reach)}
		}
	}
	free := func(p mgl32.Vec3) bool {
		for _, h := range houses {
			from := p.Sub(h.low)
			if (mgl32.Vec2{max(-from[0], from[0]-h.size[0], 0), max(-from[2], from[2]-h.size[2], 0)}).Len() < 0.7 {
				return false
			}
		}
		return true
	}
	return level, ground{within(reach), within(reach + farther), free}
}

// Load puts the scene of batch 0 into a context. Target i is body i + 1.
func (s *Scene) Load(world *core.Context) error {
	level, err := world.NewMesh(core.MeshSource{Positions: s.Level.Positions, Indices: s.Level.Indices})
	if err != nil {
		return err
	}
	target, err := world.NewMesh(core.MeshSource{Positions: s.Target.Positions, Indices: s.Target.Indices})
	if err != nil {
		return err
	}
	instances := []core.Instance{{Mesh: level}}
	for i := range s.Homes {
		instances = append(instances, core.Instance{ID: uint64(i + 1), Body: uint64(i + 1), Mesh: target, Transform: s.Transform(i, 0)})
	}
	return world.SetInstances(instances)
}

// Look answers the scene's observers in a context that it was loaded into.
func (s *Scene) Look(world *core.Context) ([]core.Sighting, error) {
	results, err := answer(world, core.Batch{Observers: s.Observers})
	return results.Sightings, err
}
