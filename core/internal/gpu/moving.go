package gpu

// The moving instances are written anew for each batch, under a tree of their own. It leaves out those
// whose triangles would have to be made and that no ray can meet, and it has a leaf for each outfit.

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

type movingMirror struct {
	references []reference // By leaf, and then one for each outfit.
	taken      []span      // The rows that serve only the last batch.
	tree       bvh.Midpoint
	instances  []instance
	outfits    []outfit

	culled   []bool // By leaf: it is yet to be made, and no ray has been found to meet it.
	trees    [2]bvh.Midpoint
	walked   map[*plan.Target]bool
	surfaces map[*scene.Form]int // The first row of each that this batch makes.
}

func (m *mirror) dropMoving() {
	for _, g := range slices.Backward(m.moving.taken) {
		m.pool.free(g.first, g.end-g.first)
	}
	m.moving.taken = m.moving.taken[:0]
}

func (m *mirror) allocateForBatch(rows int) (first int) {
	first, taken := m.pool.allocate(rows), m.moving.taken
	if last := len(taken) - 1; last >= 0 && taken[last].end == first {
		taken[last].end += rows
	} else {
		m.moving.taken = append(m.moving.taken, span{first, first + rows})
	}
	return first
}

// syncMoving returns where a search of the moving instances starts.
func (m *mirror) syncMoving(p *plan.Plan, f *Flight) reference {
	g, movers := &m.moving, p.Scene.Groups[scene.Moving].Instances
	if g.surfaces == nil {
		g.surfaces, g.walked = map[*scene.Form]int{}, map[*plan.Target]bool{}
	}
	defer clear(g.surfaces)
	g.cull(p)
	g.tree.Reset()
	g.instances, g.outfits, g.references = g.instances[:0], g.outfits[:0], append(g.references[:0], make([]reference, len(movers))...)
	for leaf, placed := range movers {
		if g.culled[leaf] {
			m.keepRig(placed)
			continue
		}
		g.tree.Add(leaf, &placed.Box)
		g.references[leaf] = instanceKind | reference(len(g.instances)*instanceRows)
		if g.instances = append(g.instances, newInstance(placed, m.movingSurface(placed, f), m.cutout(placed.Mesh))); p.OutfitOf(placed) != nil {
			g.instances[len(g.instances)-1].facet = hasOutfit
		}
	}
	for _, placed := range movers {
		if o := p.OutfitOf(placed); o != nil && o.Parts[0] == placed {
			g.addOutfit(o, f)
		}
	}
	if len(g.instances)+len(g.outfits) == 0 {
		return nothing
	}
	g.tree.Build()
	leaves := len(g.instances)*instanceRows + len(g.outfits)*outfitRows
	first := m.allocateForBatch(leaves + len(g.tree.Nodes)*nodeRows)
	for i := range g.references {
		g.references[i] += reference(first)
	}
	node := func(i int) reference { return nodeKind | reference(first+leaves+i*nodeRows) }
	m.pool.write(first, leaves+len(g.tree.Nodes)*nodeRows, func(_ int, to []row) {
		copy(to[copy(to, cast[row](g.instances)):], cast[row](g.outfits))
		for i, nodes := 0, cast[bvh.Node](to[leaves:]); i < len(nodes); i++ {
			link(&nodes[i], &g.tree.Nodes[i], node, func(leaf int) reference { return g.references[leaf] })
		}
	})
	return node(0)
}

func (g *movingMirror) addOutfit(o *plan.Outfit, f *Flight) {
	box := bvh.NoBox()
	for _, part := range o.Parts {
		box.Add(&part.Box)
	}
	g.tree.Add(len(g.references), &box)
	g.references = append(g.references, leafKind|reference(len(g.instances)*instanceRows+len(g.outfits)*outfitRows))
	g.outfits = append(g.outfits, outfit{body: o.Parts[0].Body, layers: o.Parts[0].Layers, ellipsoids: f.addEllipsoids(o), passes: float32(o.Parts[0].Passes)})
}

// addEllipsoids returns where they are in the data.
func (f *Flight) addEllipsoids(o *plan.Outfit) uint32 {
	first := add(f, []mgl32.Vec3{o.Parts[0].Origin})[0]
	add(f, o.Ellipsoids())
	return first
}

// The trees of the instances that are yet to be made.
const (
	culledForSamples = iota // All of them.
	culledForLines          // Those with no outfit.
)

// buildCullingTrees builds those trees, and returns how many instances they hold.
func (g *movingMirror) buildCullingTrees(p *plan.Plan) (count int) {
	g.trees[culledForSamples].Reset()
	g.trees[culledForLines].Reset()
	for leaf, placed := range p.Scene.Groups[scene.Moving].Instances {
		if !g.culled[leaf] {
			continue
		}
		count++
		g.trees[culledForSamples].Add(leaf, &placed.Box)
		if p.OutfitOf(placed) == nil {
			g.trees[culledForLines].Add(leaf, &placed.Box)
		}
	}
	g.trees[culledForSamples].Build()
	g.trees[culledForLines].Build()
	return count
}

func (g *movingMirror) cull(p *plan.Plan) {
	movers := p.Scene.Groups[scene.Moving].Instances
	g.culled = g.culled[:0]
	for _, placed := range movers {
		g.culled = append(g.culled, (placed.Pose() != nil || !placed.IsMade()) && !p.MayCastAt(placed))
	}
	inTrees := g.buildCullingTrees(p)
	left := inTrees
	keep := func(leaf int, ignoredBody uint64) {
		if g.culled[leaf] && (ignoredBody == 0 || movers[leaf].Body != ignoredBody) {
			g.culled[leaf] = false
			left--
		}
	}
	defer clear(g.walked)
	for i := 0; i < len(p.Patches) && left > 0; i++ {
		if left <= inTrees/2 { // The walks get shorter as instances are kept.
			inTrees = g.buildCullingTrees(p)
		}
		if patch := &p.Patches[i]; !p.Explains(patch) {
			g.walkShafts(p, patch, keep)
		}
	}
}

// walkShafts gives keep the body that the rays pass through, or 0.
func (g *movingMirror) walkShafts(p *plan.Plan, patch *plan.Patch, keep func(leaf int, ignoredBody uint64)) {
	tree := &g.trees[culledForSamples].Tree
	if patch.Kind == plan.OnFigure {
		tree = &g.trees[culledForLines].Tree
	}
	if !tree.IsEmpty() {
		p.WalkToEye(patch, tree, func(leaf int) { keep(leaf, p.Views[patch.View].Body) })
	}
	if len(patch.Lights) == 0 {
		return
	}
	// A target's lights are walked at most once for its lines, and once for its samples.
	if forSamples, known := g.walked[patch.Target]; !known || !forSamples && patch.Kind != plan.OnFigure {
		if patch.Kind == plan.OnFigure && slices.ContainsFunc(patch.Lights, func(i uint32) bool { return !patch.Figure.CanBeLitFrom(&p.Lights[i]) }) {
			tree = &g.trees[culledForSamples].Tree
		}
		p.WalkToLights(patch.Target, tree, func(leaf int) { keep(leaf, 0) })
		g.walked[patch.Target] = patch.Kind != plan.OnFigure
	}
}
