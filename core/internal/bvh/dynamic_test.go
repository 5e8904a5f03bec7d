package bvh

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// checkBoxes holds a tree to having just these leaves, each within all the boxes above it.
func checkBoxes(t *testing.T, tree *Tree, want map[int]Box) {
	t.Helper()
	got := map[int]Box{}
	var visit func(at Ref, above Box, depth int)
	visit = func(at Ref, above Box, depth int) {
		for child, ref := range tree.Nodes[at].Children {
			box, both := tree.Nodes[at].Box(child), above
			_, twice := got[ref.Index()]
			switch both.Add(&box); {
			case ref == Empty:
			case both != above || depth > MaxDepth || ref.IsLeaf() && twice:
				t.Fatalf("child %x is in %v below %v, at depth %d", ref, box, above, depth)
			case ref.IsLeaf():
				got[ref.Index()] = box
			default:
				visit(ref, box, depth+1)
			}
		}
	}
	if visit(Root, tree.Bounds(), 1); !maps.Equal(got, want) {
		t.Fatalf("the tree has %d leaves, which are not the %d that it was given", len(got), len(want))
	}
}

func boxLayouts(random *rand.Rand) map[string]func(i int) Box {
	return map[string]func(i int) Box{
		"scattered": func(int) Box {
			return Around(mgl32.Vec3{random.Float32(), 0, random.Float32()}.Mul(100), random.Float32())
		},
		"in a row": func(i int) Box { return Around(mgl32.Vec3{float32(i)}, 0.4) },
		"the same": func(int) Box { return Around(mgl32.Vec3{}, 1) },
		"nested":   func(i int) Box { return Around(mgl32.Vec3{}, float32(1e12*math.Pow(0.98, float64(i)))) },
	}
}

func TestLeavesComeAndGoAndACopyFollowsByTheChangedNodes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, layout := range boxLayouts(random) {
		tree, boxes := NewDynamic(nil, nil), map[int]Box{}
		var copied Tree
		for step := range 4000 {
			if gone := random.IntN(step + 1); step%3 == 0 && boxes[gone] != (Box{}) {
				tree.Remove(gone)
				delete(boxes, gone)
			}
			box := layout(step)
			tree.Insert(step, &box)
			if boxes[step] = box; step%400 == 0 {
				for _, node := range tree.Changed.Take() {
					copied.Nodes = grownTo(copied.Nodes, int(node))
					copied.Nodes[node] = tree.Nodes[node]
				}
				checkBoxes(t, &copied, boxes)
			}
		}
		leaves := slices.Sorted(maps.Keys(boxes))
		if fresh := Build(len(leaves), func(i int) Box { return boxes[leaves[i]] }); tree.cost() > wornCost*fresh.cost() {
			t.Errorf("%s: a ray costs %v, and %v in a new tree", name, tree.cost(), fresh.cost())
		}
		for _, leaf := range leaves {
			tree.Remove(leaf)
		}
		checkBoxes(t, &tree.Tree, nil)
	}
}

func TestAMidpointTreeHoldsItsLeavesEachTimeThatItIsBuilt(t *testing.T) {
	var tree Midpoint
	for _, layout := range boxLayouts(rand.New(rand.NewPCG(1, 3))) {
		for _, count := range []int{3000, 0, 1, 4, 5, 17} {
			boxes := map[int]Box{}
			tree.Reset()
			for i := range count {
				box := layout(i)
				boxes[2*i] = box
				tree.Add(2*i, &box)
			}
			tree.Build()
			checkBoxes(t, &tree.Tree, boxes)
		}
	}
}
