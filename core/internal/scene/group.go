package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
)

// Group is instances under one tree.
type Group struct {
	Instances []*Placed // In the order of Tree's leaves.
	Tree      bvh.Tree
	Targets   []int // The instances that belong to a body, in the order of TargetTree's leaves.
	// TargetTree lets an observer find bodies without passing through the scenery.
	TargetTree bvh.Tree

	Plain     bool    // Every instance is opaque and solid, with no weight or light of its own.
	Brightest float32 // The most light that an instance has of its own.

	byBody []int // Targets, by body and then by id.
}

func newGroup(instances []*Placed) *Group {
	g := &Group{Plain: true, Tree: bvh.Build(len(instances), func(i int) bvh.Box { return instances[i].Box })}
	for leaf, item := range g.Tree.Items {
		p := instances[item]
		g.Instances = append(g.Instances, p)
		g.Plain, g.Brightest = g.Plain && p.plain(), max(g.Brightest, p.Light)
		// A part that has shrunk to a point would still stretch its body's bounds.
		if p.Body != 0 && p.Span != (mgl64.Mat3{}) {
			g.byBody = append(g.byBody, leaf)
		}
	}
	slices.SortFunc(g.byBody, func(i, j int) int {
		a, b := g.Instances[i], g.Instances[j]
		return cmp.Or(cmp.Compare(a.Body, b.Body), cmp.Compare(a.id, b.id))
	})
	g.TargetTree = bvh.Build(len(g.byBody), func(i int) bvh.Box { return g.Instances[g.byBody[i]].Box })
	for _, item := range g.TargetTree.Items {
		g.Targets = append(g.Targets, g.byBody[item])
	}
	return g
}

// Parts returns the instances of a body.
func (g *Group) Parts(body uint64) []int {
	first, _ := slices.BinarySearchFunc(g.byBody, body, func(i int, body uint64) int { return cmp.Compare(g.Instances[i].Body, body) })
	end := first
	for end < len(g.byBody) && g.Instances[g.byBody[end]].Body == body {
		end++
	}
	return g.byBody[first:end]
}
