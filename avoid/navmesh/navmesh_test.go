package navmesh_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/avoid/navmesh"
	"seeway/internal/axes"
)

// quad returns two triangles with Z up, which rise from low at x0 to high at x1.
func quad(x0, y0, x1, y1, low, high float32) []mgl32.Vec3 {
	a, b, c, d := mgl32.Vec3{x0, y0, low}, mgl32.Vec3{x1, y0, high}, mgl32.Vec3{x1, y1, high}, mgl32.Vec3{x0, y1, low}
	return []mgl32.Vec3{a, b, c, a, d, c}
}

func wallsOf(t *testing.T, pieces ...[]mgl32.Vec3) []avoid.Wall {
	t.Helper()
	mesh := navmesh.Mesh{Axes: avoid.ZUpRightHanded}
	for _, piece := range pieces {
		mesh.Positions = append(mesh.Positions, piece...)
	}
	walls, err := navmesh.Walls(mesh)
	if err != nil {
		t.Fatal(err)
	}
	return walls
}

func totalLength(walls []avoid.Wall) (sum float32) {
	for _, w := range walls {
		sum += w.To.Sub(w.From).Vec2().Len()
	}
	return sum
}

func TestTheWallsAreAsLongAsTheBorder(t *testing.T) {
	floor := quad(0, 0, 4, 4, 0, 0)
	for name, c := range map[string]struct {
		beside []mgl32.Vec3
		want   float32
	}{
		"nothing":                     {nil, 16},
		"itself again":                {floor, 16},
		"its other side":              {quad(4, 0, 0, 4, 0, 0), 16},
		"one of its triangles again":  {floor[:3], 16},
		"a triangle with no area":     {[]mgl32.Vec3{{0, 0, 0}, {4, 0, 0}, {2, 0, 1}}, 16},
		"a tile":                      {quad(4, 0, 8, 4, 0, 0), 24},
		"a tile 8 mm off":             {quad(4.008, 0, 8, 4, 0, 0), 24},
		"a tile that overlaps 8 mm":   {quad(3.992, 0, 8, 4, 0, 0), 24},
		"a tile 5 cm off":             {quad(4.05, 0, 8.05, 4, 0, 0), 32},
		"a corridor at a T-junction":  {quad(4, 1, 8, 2, 0, 0), 24},
		"a tile that is staggered":    {quad(4, 3, 8, 7, 0, 0), 30},
		"a tile at its corner":        {quad(4, 4, 8, 8, 0, 0), 32},
		"a step up":                   {quad(4, 0, 8, 4, 0.4, 0.4), 24},
		"a ledge":                     {quad(4, 0, 8, 4, 0.6, 0.6), 32},
		"a floor above":               {quad(0, 0, 4, 4, 3, 3), 32},
		"a ramp that rises beside it": {quad(0, 4, 4, 5, 0, 2), 24},
		"a sliver on its rim":         {[]mgl32.Vec3{{4, 0, 0}, {4, 4, 0}, {4.002, 2, 0}}, 16},
		"a triangle on top of it":     {[]mgl32.Vec3{{1, 1, 0}, {3, 1, 0.2}, {2, 3, 0}}, 16},
		"one that shares a corner":    {[]mgl32.Vec3{{0, 0, 0}, {3, 1, 0}, {3, 3, 0}}, 16},
		"a rug on it":                 {quad(1, 1, 3, 3, 0.1, 0.1), 16},
		"a table on it":               {quad(1, 1, 3, 3, 0.8, 0.8), 24},
		"a sharp spike":               {[]mgl32.Vec3{{4, 1, 0}, {4, 1.1, 0}, {14, 1.05, 0}}, 35.9},
	} {
		if got := totalLength(wallsOf(t, floor, c.beside)); mgl32.Abs(got-c.want) > 0.02 {
			t.Errorf("a floor and %s have %g m of walls, want %g", name, got, c.want)
		}
	}
}

// Cells of a board are cut into strips of their own, shaken, and turned about the origin.
func TestAShakenBoardHasTheClosedBorderOfItsCells(t *testing.T) {
	const side = 12
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		var board [side + 2][side + 2]bool
		var corners []mgl32.Vec3
		for cell := range side * side {
			x, y, strips := float32(cell/side+1), float32(cell%side+1), float32(random.IntN(4))
			board[int(x)][int(y)] = strips > 0
			for s := float32(0); s < strips; s++ {
				corners = append(corners, quad(x, y+s/strips, x+1, y+(s+1)/strips, 0, 0)...)
			}
		}
		turn := mgl32.Rotate3DZ(7 * random.Float32())
		for i, corner := range corners {
			corners[i] = turn.Mul3x1(corner).Add(mgl32.Vec3{0.004 * random.Float32(), 0.004 * random.Float32(), 0.1 * random.Float32()})
		}
		var want float32
		for cell := range (side + 1) * (side + 1) {
			x, y := cell/(side+1), cell%(side+1)
			for _, next := range []bool{board[x+1][y], board[x][y+1]} {
				if next != board[x][y] {
					want++
				}
			}
		}
		walls, loose := wallsOf(t, corners), map[mgl32.Vec2]int{}
		for _, w := range walls {
			loose[w.From.Vec2()]++
			loose[w.To.Vec2()]--
		}
		for end, count := range loose {
			if count != 0 {
				t.Fatalf("the border is open at %v", end)
			}
		}
		if got := totalLength(walls); mgl32.Abs(got-want) > 0.2 {
			t.Fatalf("there are %g m of walls, want %g", got, want)
		}
	}
}

func TestWallsGetTheirIDsLayersAndHeightsInTheHostsUnits(t *testing.T) {
	walls, err := navmesh.Walls(navmesh.Mesh{
		Positions: []mgl32.Vec3{{0, 300, 0}, {100, 300, 0}, {0, 300, 100}}, Indices: []uint32{2, 1, 0},
		FirstID: 40, Layers: 6, UnitsPerMeter: 100,
	})
	if err != nil || len(walls) != 3 {
		t.Fatal(walls, err)
	}
	for i, w := range walls {
		if w.ID != uint64(40+i) || w.Layers != 6 || w.Flags != avoid.WallStopsCenter|avoid.WallOneWay || w.From.Y() != 240 || mgl32.Abs(w.Height-190) > 1e-3 {
			t.Errorf("wall %d is %+v", i, w)
		}
	}
}

func TestTheHighEndOfARampLeavesTheFloorBeneathItFree(t *testing.T) {
	for _, w := range wallsOf(t, quad(0, 0, 10, 2, 0, 5)) {
		if bottom := min(w.From.Z(), w.To.Z()); max(w.From.X(), w.To.X()) > 6 && bottom < 2 {
			t.Errorf("%+v reaches down to %g", w, bottom)
		}
	}
}

// Engines snap a position to the nearest point of the mesh, which rounding leaves on either side of its border.
func TestAnAgentThatIsSnappedToTheBorderStaysOnTheMesh(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for run := range 400 {
		system := avoid.Axes(run % 4)
		across, _ := axes.Ground(system)
		ground := func(x, y float32) (v mgl32.Vec3) {
			v[0], v[across] = x, y
			return v
		}
		origin, side, inward := ground(1, 2).Mul(float32(run)), ground(8, 6), ground(-0.6, 0.8)
		walls, meshErr := navmesh.Walls(navmesh.Mesh{Axes: system, Positions: []mgl32.Vec3{origin, origin.Add(side), origin.Add(inward.Mul(9))}})
		crowd, crowdErr := avoid.NewCrowd(avoid.Options{Axes: system})
		if err := errors.Join(meshErr, crowdErr, crowd.SetWalls(walls)); err != nil {
			t.Fatal(err)
		}
		agents, motions := []avoid.Agent{{Position: origin.Add(side.Mul(0.2 + random.Float32()/2)), Radius: 0.3, MaxSpeed: 1}}, make([]avoid.Motion, 1)
		agents[0].PreferredVelocity = []mgl32.Vec3{{}, side, inward, inward.Mul(-1), side.Mul(-1)}[run%5]
		for range 20 {
			if err := crowd.Step(0.05, agents, motions); err != nil {
				t.Fatal(err)
			}
			agents[0].Position, agents[0].Velocity = motions[0].Position, motions[0].Velocity
		}
		if inside := agents[0].Position.Sub(origin).Dot(inward); inside < 0.002 {
			t.Fatalf("in axes %d, heading for %v, it ends %g inside", system, agents[0].PreferredVelocity, inside)
		}
	}
}

func TestAWrongMeshNamesItsCause(t *testing.T) {
	floor, random := quad(0, 0, 4, 4, 0, 0), rand.New(rand.NewPCG(2, 2))
	heap := make([]mgl32.Vec3, 30_000)
	for i := range heap {
		heap[i] = mgl32.Vec3{9 * random.Float32(), 9 * random.Float32()}
	}
	for _, c := range []struct {
		mesh navmesh.Mesh
		kind error
		text string
	}{
		{navmesh.Mesh{Positions: floor[:4]}, avoid.ErrArgument, "positions.count is 4"},
		{navmesh.Mesh{Positions: floor, Indices: []uint32{0, 1}}, avoid.ErrArgument, "indices.count is 2"},
		{navmesh.Mesh{Positions: floor, Indices: []uint32{0, 1, 6}}, avoid.ErrArgument, "indices[2] is 6"},
		{navmesh.Mesh{Positions: []mgl32.Vec3{{}, {mgl32.NaN}, {}}}, avoid.ErrArgument, "positions[1]"},
		{navmesh.Mesh{WeldHeight: -1}, avoid.ErrArgument, "weld_height is -1"},
		{navmesh.Mesh{Positions: floor, FirstID: math.MaxUint64 - 2}, avoid.ErrArgument, "first_id"},
		{navmesh.Mesh{Indices: make([]uint32, 3*navmesh.MaxTriangles+3)}, avoid.ErrLimit, "indices.count"},
		{navmesh.Mesh{Positions: heap}, avoid.ErrLimit, "heap of triangles"},
	} {
		c.mesh.Axes = avoid.ZUpRightHanded
		if _, err := navmesh.Walls(c.mesh); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("the error is %v, want %v with %q", err, c.kind, c.text)
		}
	}
}

func TestExtremeNumbersGiveWallsThatACrowdTakes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	sizes := []float32{0, 0, 1e-44, 1e-12, 0.004, 1, 1, 2, 1e12, math.MaxFloat32}
	size := func() float32 { return sizes[random.IntN(len(sizes))] }
	signed := func() float32 { return size() * float32(2*random.IntN(2)-1) }
	for range 1000 {
		mesh := navmesh.Mesh{WeldDistance: size(), WeldHeight: size(), WallDepth: size()}
		for range 12 {
			mesh.Positions = append(mesh.Positions, mgl32.Vec3{signed(), signed(), signed()})
		}
		walls, meshErr := navmesh.Walls(mesh)
		crowd, crowdErr := avoid.NewCrowd(avoid.Options{})
		if err := errors.Join(meshErr, crowdErr, crowd.SetWalls(walls)); err != nil {
			t.Fatalf("%+v: %v", mesh, err)
		}
	}
}

func TestALinkOpensTheBorderOnlyWhereItLeadsOff(t *testing.T) {
	across := avoid.Link{From: mgl32.Vec3{3.5, 2, 0}, To: mgl32.Vec3{6.5, 2, 0}}
	for name, c := range map[string]struct {
		change func(*avoid.Link)
		opened float32
	}{
		"both ways":        {func(*avoid.Link) {}, 4},
		"one way":          {func(l *avoid.Link) { l.Flags = avoid.LinkOneWay }, 2},
		"beside a side":    {func(l *avoid.Link) { l.From[1], l.To[1] = 0.5, 0.5 }, 3},
		"on a floor above": {func(l *avoid.Link) { l.From[2], l.To[2] = 3, 3 }, 0},
		"within the mesh":  {func(l *avoid.Link) { l.To[0] = 2.5; l.From[0] = 1.5 }, 0},
	} {
		link := across
		c.change(&link)
		walls, err := navmesh.Walls(navmesh.Mesh{
			Axes: avoid.ZUpRightHanded, Positions: append(quad(0, 0, 4, 4, 0, 0), quad(6, 0, 10, 4, 0, 0)...), Links: []avoid.Link{link, link},
		})
		if opened := 32 - totalLength(walls); err != nil || mgl32.Abs(opened-c.opened) > 1e-4 {
			t.Errorf("%s: it opens %v m, want %v (%v)", name, opened, c.opened, err)
		}
	}
}
