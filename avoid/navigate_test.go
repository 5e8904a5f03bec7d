package avoid_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

func traveller(id uint64, from, to mgl32.Vec3) avoid.Agent {
	return avoid.Agent{ID: id, Position: from, Goal: to, Radius: 0.3, Height: 1.8, MaxSpeed: 3, Flags: avoid.AgentNavigates}
}

// slab is a rectangle that rises along x, from one height to another.
func slab(id uint64, x0, x1, y0, y1, z0, z1 float32) avoid.Region {
	return avoid.Region{ID: id, Positions: []mgl32.Vec3{{x0, y0, z0}, {x1, y0, z1}, {x1, y1, z1}, {x0, y1, z0}}, Indices: []uint32{0, 1, 2, 0, 2, 3}}
}

func (g *game) check(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *game) setRegions(regions ...avoid.Region) {
	g.Helper()
	for _, region := range regions {
		g.check(g.crowd.SetRegion(region))
	}
}

func (g *game) setLinks(links ...avoid.Link) { g.check(g.crowd.SetLinks(links)) }

func (g *game) findPath(from, to mgl32.Vec3) avoid.Path {
	path, err := g.crowd.FindPath(avoid.Trip{From: from, To: to})
	g.check(err)
	return path
}

func (g *game) pathOf(id uint64) avoid.Path {
	path, err := g.crowd.PathOf(id)
	g.check(err)
	return path
}

// arrive plays until the first agent rests at a place with some flags, and returns how far it walked.
func (g *game) arrive(seconds float32, place mgl32.Vec3, flags avoid.MotionFlags) (walked float32) {
	g.Helper()
	for ; seconds > 0; seconds -= g.dt {
		g.step()
		if walked += length(g.motions[0].Velocity) * g.dt; g.motions[0].Flags == flags && g.agents[0].Position.Sub(place).Len() < 0.3 {
			return walked
		}
	}
	g.Fatalf("it ends with %+v, and not at %v with the flags %d", g.motions[0], place, flags)
	return walked
}

func (g *game) walks(walked, right float32) {
	g.Helper()
	if walked < 0.97*right-0.3 || walked > 1.05*right {
		g.Errorf("it walks %.1f m, want %.1f", walked, right)
	}
}

var west, east = mgl32.Vec3{2, 2}, mgl32.Vec3{19, 2}

const nearDoor, farDoor, longWay = 3, 4, 35

// twoRooms has a door on the straight way from west to east, and one 16 m aside.
func twoRooms(t testing.TB, others ...avoid.Agent) *game {
	g := newGame(t, append([]avoid.Agent{traveller(1, west, east)}, others...)...)
	g.setRegions(slab(1, 0, 10, 0, 20, 0, 0), slab(2, 11, 21, 0, 20, 0, 0), slab(nearDoor, 10, 11, 1.5, 2.5, 0, 0), slab(farDoor, 10, 11, 17, 19, 0, 0))
	return g
}

func TestAnAgentFollowsDoorsThatShutAndOpen(t *testing.T) {
	g := twoRooms(t)
	g.step()
	g.crowd.RemoveRegions([]uint64{nearDoor})
	g.walks(g.arrive(20, east, avoid.MotionSettled), longWay)
	g.crowd.RemoveRegions([]uint64{farDoor})
	g.agents[0].Goal = west
	g.arrive(10, mgl32.Vec3{11, 2}, avoid.MotionSettled|avoid.MotionNoPath)
	if !g.pathOf(1).Partial {
		t.Error("its path is not partial")
	}
	g.setRegions(slab(nearDoor, 10, 11, 1.5, 2.5, 0, 0))
	g.walks(g.arrive(10, west, avoid.MotionSettled), 9)
}

func TestAnAgentUsesOnlyTheLayersThatItDoesNotIgnore(t *testing.T) {
	g, door := twoRooms(t), slab(nearDoor, 10, 11, 1.5, 2.5, 0, 0)
	door.Layers, g.agents[0].IgnoredLayers = 2, 2
	g.setRegions(door)
	g.walks(g.arrive(20, east, avoid.MotionSettled), longWay)
	door.ID, door.Layers, g.agents[0].Goal = 9, 4, west // Another door in the same place.
	g.setRegions(door)
	g.walks(g.arrive(20, west, avoid.MotionSettled), 17)
}

func TestAWayThatStaysBlockedIsGivenUpForAnother(t *testing.T) {
	post, guard, player := person(2, 10.5, 2), person(2, 10.5, 2), person(2, 10.5, 2)
	post.MaxSpeed, guard.Priority, player.Flags = 0, 1, avoid.AgentDriven
	for name, g := range map[string]*game{"a post": twoRooms(t, post), "a guard": twoRooms(t, guard), "a player": twoRooms(t, player), "a wall": twoRooms(t)} {
		t.Run(name, func(t *testing.T) {
			if g.TB = t; name == "a wall" {
				g.setWalls(wall(1, 10.5, 1, 10.5, 3))
			}
			if walked := g.arrive(35, east, avoid.MotionSettled); walked < longWay || walked > 50 {
				t.Errorf("it walks %.1f m", walked)
			}
		})
	}
}

func TestWithNoOtherWayABlockedAgentWaitsAndSaysSo(t *testing.T) {
	g := twoRooms(t)
	g.crowd.RemoveRegions([]uint64{farDoor})
	g.setWalls(wall(1, 10.5, 1, 10.5, 3))
	g.play(40)
	if m := g.motions[0]; m.Flags != avoid.MotionBlocked || m.Position.Sub(mgl32.Vec3{10.2, 2}).Len() > 0.6 {
		t.Errorf("it has %+v", m)
	}
	g.crowd.RemoveWalls([]uint64{1})
	g.walks(g.arrive(10, east, avoid.MotionSettled), 8.8)
}

func TestBordersStopOnlyThoseWhoNavigateAndAllAvoidEachOther(t *testing.T) {
	player, idle := walker(3, 6, 2.1, 0, 0), person(4, 14, 2)
	player.Flags, player.Velocity = avoid.AgentDriven|avoid.AgentNavigates, mgl32.Vec3{-1, 0}
	g := twoRooms(t, walker(2, 5, 6, 1.5, 0), player, idle)
	g.setWalls(wall(1, 16.5, 1.7, 16.5, 2.2))
	g.play(12, g.keepApart)
	if g.motions[0].Flags != avoid.MotionSettled || g.agents[1].Position.X() < 22 || g.agents[2].Position.X() > -5.9 {
		t.Errorf("they have %+v", g.motions)
	}
}

func TestAnAgentClimbsToAGoalOverheadAndStopsWithinItsRadiusOnFoot(t *testing.T) {
	g := newGame(t, traveller(1, mgl32.Vec3{5, 4}, mgl32.Vec3{5, 4, 3}))
	g.setRegions(slab(1, 0, 10, 0, 8, 0, 0), slab(2, 10, 20, 0, 3, 0, 1.5), slab(3, 20, 24, 0, 8, 1.5, 1.5), slab(4, 10, 20, 5, 8, 3, 1.5), slab(5, 0, 10, 0, 8, 3, 3))
	g.agents[0].GoalRadius = 4
	g.walks(g.arrive(20, mgl32.Vec3{8.9, 4.8, 3}, avoid.MotionSettled), 28.4)
}

func TestALinkIsCrossedInAStraightLineAndOnlyItsOwnWay(t *testing.T) {
	high, top, foot := mgl32.Vec3{2, 2, 3}, mgl32.Vec3{9.5, 8, 3}, mgl32.Vec3{12.5, 8, 0}
	g := newGame(t, traveller(1, high, east))
	g.setLinks(avoid.Link{ID: 1, From: top.Add(mgl32.Vec3{0, 0, 0.5}), To: foot, Flags: avoid.LinkOneWay})
	g.setRegions(slab(1, 0, 10, 0, 10, 3, 3), slab(2, 12, 22, 0, 10, 0, 0))
	want := []avoid.Corner{{Position: high}, {Position: top, Flags: avoid.CornerLink}, {Position: foot}, {Position: east}}
	if path := g.findPath(high, east); !slices.Equal(path.Corners, want) || mgl32.Abs(path.Length-(9.605+4.243+8.846)) > 0.01 {
		t.Errorf("the path is %+v", path)
	}
	var onLink float32
	g.play(10, func() {
		if m := g.motions[0]; m.Flags&avoid.MotionOnLink != 0 {
			if onLink += g.dt; m.Position.Sub(top).Len()+m.Position.Sub(foot).Len() > 4.7 || m.Velocity.Len() > 3.001 {
				t.Fatalf("on the link it has %+v", m)
			}
		}
	})
	if onLink < 1.4 || onLink > 1.6 || g.motions[0].Flags != avoid.MotionSettled {
		t.Errorf("it was on the link for %g s, and has %+v", onLink, g.motions[0])
	}
	g.agents[0].Goal = high
	g.arrive(10, mgl32.Vec3{12, 2}, avoid.MotionSettled|avoid.MotionNoPath)
}

func TestTheGameMayPutAnAgentAnywhereAndKeepItsOwnHeight(t *testing.T) {
	g := twoRooms(t)
	g.crowd.RemoveRegions([]uint64{nearDoor})
	g.play(1)
	g.agents[0].Position, g.agents[0].Velocity = mgl32.Vec3{23, 12, 2}, mgl32.Vec3{}
	g.walks(g.arrive(10, east, avoid.MotionSettled), 12.2)

	g.agents[0].Goal = west
	g.play(14, func() { g.agents[0].Position[2] = -0.5 }) // Its floor lies under the navmesh.
	if g.motions[0].Flags != avoid.MotionSettled || length(g.agents[0].Position.Sub(west)) > 0.3 {
		t.Errorf("it has %+v", g.motions[0])
	}
	g.crowd.RemoveRegions([]uint64{1, 2, farDoor})
	g.agents[0].Goal[0] = 19
	g.walks(g.arrive(10, mgl32.Vec3{19, 2, -0.5}, avoid.MotionSettled), 17)
}

func TestAPathCanBeReadAsItIsWalked(t *testing.T) {
	g := twoRooms(t, person(2, 5, 15))
	g.crowd.RemoveRegions([]uint64{nearDoor})
	g.play(3)
	path := g.pathOf(1)
	want := []avoid.Corner{{Position: g.agents[0].Position}, {Position: mgl32.Vec3{10, 17}}, {Position: mgl32.Vec3{11, 17}}, {Position: east}}
	if left := length(want[1].Position.Sub(want[0].Position)) + 18; !slices.Equal(path.Corners, want) || mgl32.Abs(path.Length-left) > 0.01 || path.Partial {
		t.Errorf("the path is %+v, want %v and %g m", path, want, left)
	}
	if _, err := g.crowd.PathOf(3); g.pathOf(2).Corners != nil || !errors.Is(err, avoid.ErrArgument) {
		t.Errorf("an idle agent has a path, or a stranger gives %v", err)
	}
}

func TestTheNearestPointIsOnTheRegionsThatMayBeUsed(t *testing.T) {
	g, deck, spots := twoRooms(t), slab(7, 0, 4, 0, 4, 3, 7), make([]avoid.Spot, 4)
	deck.Layers = 2
	g.setRegions(deck)
	above := mgl32.Vec3{1, 2, 6}
	g.check(g.crowd.Nearest([]avoid.Probe{{Position: above}, {Position: above, IgnoredLayers: 2}, {Position: mgl32.Vec3{24, 24}}, {IgnoredLayers: 3}}, spots))
	want := []avoid.Spot{{7, mgl32.Vec3{2, 2, 5}, math.Sqrt2}, {1, mgl32.Vec3{1, 2}, 6}, {2, mgl32.Vec3{21, 20}, 5}, {Distance: mgl32.InfPos}}
	if !slices.Equal(spots, want) {
		t.Errorf("the spots are %v, want %v", spots, want)
	}
}

func TestABrokenRegionIsRefusedByItsTriangleAndChangesNothing(t *testing.T) {
	g := twoRooms(t)
	before := g.crowd.Save(nil)
	for words, spoil := range map[string]func(r *avoid.Region){
		"indices[5] is 4, in triangle 1":         func(r *avoid.Region) { r.Indices[5] = 4 },
		"positions[3] is [NaN":                   func(r *avoid.Region) { r.Positions[3][0] = float32(math.NaN()) },
		"positions[3], of triangle 1, is [1e+30": func(r *avoid.Region) { r.Positions[3][0] = 1e30 },
		"triangle 1 rise by 6553":                func(r *avoid.Region) { r.Positions[3][2] = 6553 },
		"cost is -1":                             func(r *avoid.Region) { r.Cost = -1 },
		"a heap of triangles": func(r *avoid.Region) {
			r.Indices, r.Positions = nil, nil
			for i := range 20000 {
				r.Positions = append(r.Positions, mgl32.Vec3{float32(i) / 1e4, 0}, mgl32.Vec3{9, float32(i) / 1e4}, mgl32.Vec3{0, 9})
			}
		},
	} {
		region := slab(1, 0, 10, 0, 20, 0, 0)
		if spoil(&region); !strings.Contains(errors.Join(g.crowd.SetRegion(region), errors.New("")).Error(), words) {
			t.Errorf("want %q, got %v", words, g.crowd.SetRegion(region))
		}
	}
	if !slices.Equal(g.crowd.Save(nil), before) {
		t.Error("the crowd was changed")
	}
}

func TestExtremeNumbersNavigateToFiniteVelocities(t *testing.T) {
	g, far := twoRooms(t), slab(9, -9e5, 0, 0, 20, 0, 0)
	far.Cost, far.WeldDistance, far.WeldHeight = 1e38, 1e38, 1e38
	g.setRegions(far, avoid.Region{ID: 10})
	g.setLinks(avoid.Link{ID: 1, From: west, To: west, Cost: 1e-38}, avoid.Link{ID: 2, From: west, To: east, Cost: 1e38})
	for _, number := range []float32{1e-38, 1e9, 3e38} {
		for field := range 6 {
			a := traveller(uint64(len(g.agents)+1), mgl32.Vec3{float32(len(g.agents)), 9}, east)
			*[]*float32{&a.Position[0], &a.Position[2], &a.Goal[1], &a.Radius, &a.MaxSpeed, &a.GoalRadius}[field] = number
			g.agents = append(g.agents, a)
		}
	}
	for _, g.dt = range []float32{1e-30, 0.05, 0, 1e4, 0.05} {
		g.step()
		for _, m := range g.motions {
			if speed := float64(length(m.Velocity)) + math.Abs(float64(m.Velocity[2])); !(speed < math.MaxFloat32) {
				t.Fatalf("at %g s one has %+v", g.dt, m)
			}
		}
		g.load(g.crowd.Save(nil))
	}
}

func TestAWarmStepOfThoseWhoNavigateAllocatesNothing(t *testing.T) {
	g := twoRooms(t)
	g.crowd.RemoveRegions([]uint64{nearDoor})
	for id := range uint64(20) {
		g.agents = append(g.agents, traveller(id+2, mgl32.Vec3{1 + float32(id%5), 5 + float32(id/5)}, east))
	}
	thereAndBack := func() {
		for _, goal := range []mgl32.Vec3{east, west} {
			for i := range g.agents {
				g.agents[i].Goal = goal
			}
			g.play(25)
		}
	}
	thereAndBack()
	thereAndBack()
	if allocations := testing.AllocsPerRun(1, thereAndBack); allocations > 20 { // A list may still outgrow its room.
		t.Errorf("1,000 steps make %g allocations", allocations)
	}
}

func TestAnIdleNavigatorMakesWayWithinTheRegions(t *testing.T) {
	g := twoRooms(t, traveller(2, mgl32.Vec3{10.5, 2}, west))
	g.agents[1].Flags |= avoid.AgentIdle
	g.play(12, g.keepApart, func() {
		if p := g.agents[1].Position; p.X() > 10 && p.X() < 11 && mgl32.Abs(p.Y()-2) > 0.501 || g.motions[1].Flags != 0 {
			t.Fatalf("it has %+v", g.motions[1])
		}
	})
	if moved := g.agents[1].Position.Sub(mgl32.Vec3{10.5, 2}).Len(); g.motions[0].Flags != avoid.MotionSettled || moved < 0.1 || moved > 3 {
		t.Errorf("they have %+v", g.motions)
	}
}

func TestAWallCanSpareThoseWhoNavigate(t *testing.T) {
	g, border := twoRooms(t, walker(2, 2, 6, 1.5, 0)), wall(1, 5, -9, 5, 29)
	border.Flags = avoid.WallSparesNavigators
	g.setWalls(border, wall(2, 90, 0, 91, 0))
	if g.walks(g.arrive(10, east, avoid.MotionSettled), 17); g.agents[1].Position.X() > 5 {
		t.Errorf("the other is at %v", g.agents[1].Position)
	}
}

func TestAPathRoundASwampIsTaut(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 5))
	for range 300 {
		// The swamp lies on the field's south side, and both are paved with tiles.
		first, width, depth := 1+random.IntN(3), 1+random.IntN(3), 1+random.IntN(3)
		columns, rows := first+width+1+random.IntN(3), depth+1+random.IntN(2)
		field, swamp := avoid.Region{ID: 1}, avoid.Region{ID: 2, Cost: 50}
		for i := range columns * rows {
			x, y, region := float32(i%columns), float32(i/columns), &field
			if i%columns >= first && i%columns < first+width && i/columns < depth {
				region = &swamp
			}
			region.Positions = append(region.Positions, []mgl32.Vec3{{x, y}, {x, y + 1}, {x + 1, y + 1}, {x, y}, {x + 1, y + 1}, {x + 1, y}}...)
		}
		g := newGame(t)
		g.setRegions(field, swamp)
		from, to := mgl32.Vec3{0.5, 0.5}, mgl32.Vec3{float32(columns) - 0.5, 0.5}
		right := length(from.Sub(mgl32.Vec3{float32(first), float32(depth)})) + float32(width) + length(to.Sub(mgl32.Vec3{float32(first + width), float32(depth)}))
		if path := g.findPath(from, to); mgl32.Abs(path.Length-right) > 0.01 {
			t.Errorf("round a swamp of %d by %d from column %d of %d by %d, the path is %+v, want %.2f m", width, depth, first, columns, rows, path, right)
		}
	}
}

// Recast's detail meshes have such triangles.
func TestATriangleOnTopOfOthersTrapsNobody(t *testing.T) {
	for _, extra := range [][]mgl32.Vec3{{{0, 0}, {6, 1}, {10, 10}}, {{2, 1}, {6, 1}, {6, 4}}, {{2, 1, 0.05}, {6, 1, 0.05}, {6, 4, 0.05}}} {
		field := slab(1, 0, 10, 0, 10, 0, 0)
		field.Positions, field.Indices = append(field.Positions, extra...), append([]uint32{4, 5, 6}, field.Indices...)
		on, off := mgl32.Vec3{5, 2, extra[0].Z()}, mgl32.Vec3{9, 1}
		for _, trip := range [][2]mgl32.Vec3{{on, off}, {off, on}} {
			g := newGame(t, traveller(1, trip[0], trip[1]))
			g.setRegions(field)
			g.arrive(8, trip[1], avoid.MotionSettled)
		}
	}
}
