package scenes

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/tools/walker"
)

// The cast of a stealth game. Person i is instance and body i + 1, and the intruders come first.
const (
	Intruders = 8
	Guards    = 56
	Lamps     = 16

	// Frames is how many there are before it starts again.
	Frames = 64

	intruderLayer, guardLayer = 2, 4
	personFineness            = 24
)

// Stealth is a game's work: guards with the engines' default eyes look for intruders under lamps. Everyone
// runs round a home, and is posed anew for each batch.
type Stealth struct {
	Name   string
	Level  Mesh
	Person walker.Mesh
	Joints []mgl32.Mat3x4 // Those of each of Frames poses.
	Lights []core.Light

	homes []mgl32.Vec3
	yaws  []float64
	mesh  *core.Mesh
}

// StealthIn spreads the game over the floors of a level.
func StealthIn(name string, level Mesh) *Stealth {
	random, f := seeded(), newFloors(level)
	point := func() mgl32.Vec3 { return f.point(random) }
	return cast(name, level, ground{point, point, f.roomy}, random)
}

// StealthInTown plays it in the streets around the town's square.
func StealthInTown() *Stealth {
	random := seeded()
	level, g := townGround(random, 25, 25)
	return cast("town", level, g, random)
}

func cast(name string, level Mesh, g ground, random *rand.Rand) *Stealth {
	s := &Stealth{Name: name, Level: level, Person: walker.New(personFineness)}
	for frame := range Frames {
		s.Joints = append(s.Joints, walker.Pose(2*math.Pi*float64(3*frame)/Frames)...)
	}
	around := func(home mgl32.Vec3, nearest, farthest float32) mgl32.Vec3 {
		for {
			feet := g.anywhere()
			crowds := func(other mgl32.Vec3) bool { return other.Sub(feet).Len() < 1.5 }
			if way := home.Sub(feet); way.Len() >= nearest && way.Len() <= farthest && mgl32.Abs(way[1]) < 2.5 && !slices.ContainsFunc(s.homes, crowds) && g.free(feet) {
				return feet
			}
		}
	}
	for len(s.homes) < Intruders {
		if home := g.home(); g.free(home) {
			s.homes, s.yaws = append(s.homes, home), append(s.yaws, 7*random.Float64())
		}
	}
	for i := range Guards {
		feet := around(s.homes[i%Intruders], 3, 25)
		way := s.homes[i%Intruders].Sub(feet)
		s.homes, s.yaws = append(s.homes, feet), append(s.yaws, math.Atan2(float64(way[0]), float64(way[2]))+2*random.Float64()-1)
	}
	for i := range Lamps {
		s.Lights = append(s.Lights, core.Light{Position: around(s.homes[i%Intruders], 1, 6).Add(mgl32.Vec3{0, 1.95, 0}), Intensity: 0.6, Range: 12})
	}
	return s
}

// Transform places a person in a frame.
func (s *Stealth) Transform(person, frame int) mgl32.Mat3x4 {
	turn := 2*math.Pi*float64(frame)/Frames + float64(person)
	up, forward := mgl32.Vec3{0, 1, 0}, heading(s.yaws[person]+0.2*math.Sin(2*turn))
	return mgl32.Mat3x4FromCols(up.Cross(forward), up, forward, s.homes[person].Add(heading(turn).Mul(0.3)))
}

// Load puts the level into a context, and makes the person.
func (s *Stealth) Load(world *core.Context) error {
	level, err := world.NewMesh(core.MeshSource{Positions: s.Level.Positions, Indices: s.Level.Indices})
	if err != nil {
		return err
	}
	if s.mesh, err = world.NewMesh(core.MeshSource{Positions: s.Person.Positions, Indices: s.Person.Indices, Joints: s.Person.Joints, Weights: s.Person.Weights}); err != nil {
		return err
	}
	return world.SetInstances([]core.Instance{{Mesh: level}})
}

// Frame is the input of one batch.
type Frame struct {
	game      *Stealth
	instances []core.Instance
	poses     []core.Pose
	batch     core.Batch
}

// Frame is for the context that was last loaded. With more eyes than guards, several share each head.
func (s *Stealth) Frame(frame, eyes int, adaptive bool) *Frame {
	f := &Frame{game: s, batch: core.Batch{Lights: s.Lights, AmbientLight: 0.1}}
	for i := range s.homes {
		id, layers := uint64(i+1), uint64(guardLayer)
		if i < Intruders {
			layers = intruderLayer
		}
		f.instances = append(f.instances, core.Instance{ID: id, Body: id, Layers: layers, Mesh: s.mesh, Transform: s.Transform(i, frame)})
		f.poses = append(f.poses, core.Pose{ID: id, FirstJoint: uint32((frame + 5*i) % Frames * walker.Joints), JointCount: walker.Joints})
	}
	for i := range eyes {
		guard := &f.instances[Intruders+i%Guards]
		f.batch.Observers = append(f.batch.Observers, core.Observer{
			ID: uint64(i), Body: guard.Body, TargetLayers: intruderLayer, Position: guard.Transform.Col(3).Add(mgl32.Vec3{0, 1.6 - 0.001*float32(i/Guards), 0}),
			Forward: guard.Transform.Col(2), FovX: mgl32.DegToRad(120), FovY: mgl32.DegToRad(100), MaxRange: 50, RaysPerTarget: 128, Adaptive: adaptive,
		})
	}
	return f
}

// Play moves and poses everyone, and waits for what the guards see.
func (f *Frame) Play(world *core.Context) (core.Results, error) {
	if err := world.SetInstances(f.instances); err != nil {
		return core.Results{}, err
	}
	if err := world.PoseInstances(f.poses, f.game.Joints); err != nil {
		return core.Results{}, err
	}
	return answer(world, f.batch)
}

func answer(world *core.Context, batch core.Batch) (core.Results, error) {
	ticket, err := world.Submit(batch)
	if err == nil {
		err = ticket.Wait(context.Background())
	}
	if err != nil {
		return core.Results{}, err
	}
	return ticket.Poll()
}
