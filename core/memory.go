package core

// What sight's calls and batches take of memory. The figures are bytes, a little above what was measured.

import (
	"seeway/core/internal/plan"
	"seeway/internal/memory"
)

const (
	triangleBuilding = 128 // At the peak of a mesh's build.
	edgeBuilding     = 128 // Of an outline, before its mesh is built.
	instanceKept     = 1100
	editKept         = 300 // The note of a change to an instance, until the next batch.
	slotGrowing      = 200 // Of the scene's tables, while they grow.
	jointKept        = 2 * 48

	observerAsking, placeAsking, rayAsking = 400, 150, 48
	sightingKept, hitKept, sampleKept      = 80, 32, 64
)

// Account is what a context holds of memory, with its crowds, awareness and worlds.
type Account = memory.Account

// Account returns the context's, to be given a budget, or for a crowd or an awareness to be charged to.
func (c *Context) Account() *Account { return c.account }

// bytes is what a mesh keeps of its source, and what building it takes besides.
func (s *MeshSource) bytes() (copies, building int) {
	triangles := len(s.Indices) / 3
	if triangles == 0 {
		triangles = len(s.Positions) / 3
	}
	if building = triangleBuilding * triangles; len(s.Mask) > 0 {
		building += 32 * triangles
	}
	return 12*len(s.Positions) + 8*len(s.UVs) + len(s.Mask)/8 + 8*len(s.Joints) + 16*len(s.Weights), building
}

// borrowForEdits needs the lock. It asks for so many new instances and joints, and changes to so many others.
func (c *Context) borrowForEdits(what string, added, changed, joints int) (memory.Loan, error) {
	return c.account.Borrow(what, added*instanceKept+c.scene.SlotsLacking(added)*slotGrowing+c.scene.EditsLacking(added+changed)*editKept+joints*jointKept)
}

// noteScene needs the lock.
func (c *Context) noteScene() {
	bytes := c.scene.Len()*instanceKept + c.scene.Joints()*jointKept
	memory.Drop(c.sceneShare.Bytes() - bytes)
	c.sceneShare.Set(bytes)
}

// bytes is that of a job's copy of it.
func (b *Batch) bytes() int {
	bytes := (len(b.Observers)+len(b.Cones)+len(b.Lights)+len(b.Smoke))*observerAsking + len(b.Places)*placeAsking + len(b.Rays)*rayAsking
	for i := range b.DepthPairs {
		bytes += observerAsking + 8*min(len(b.DepthPairs[i].Target), MaxDepthPixels)
	}
	for i := range b.Maps {
		bytes += 4 * len(b.Maps[i].Heights)
	}
	return bytes
}

func (r *Results) bytes() int {
	return (len(r.Sightings)+len(r.PlaceSightings))*sightingKept + len(r.Hits)*hitKept + len(r.Cells) + len(r.Samples)*sampleKept
}

// room is the memory of a plan and its answers.
type room struct {
	kept   memory.Share // What earlier plans have left, to be used again.
	loan   memory.Loan
	needed int
	afford func(bytes int) error // For plan.Batch. It is bound once, since a closure allocates.
}

func newAnswer(account *Account) *answer {
	a := &answer{room: room{kept: account.NewShare()}}
	a.loan, _ = account.Borrow("", 0)
	a.afford = func(bytes int) error {
		a.needed = max(a.needed, bytes)
		return a.loan.RaiseTo("the batch", memory.Room(a.kept.Bytes()).Lacks(bytes))
	}
	return a
}

// settle follows the plan's Forget.
func (r *room) settle(kept bool) {
	r.loan.Return()
	if r.needed > r.kept.Bytes() || r.needed < r.kept.Bytes()/plan.MostUnused {
		memory.Drop(r.kept.Bytes() - r.needed)
		r.kept.Set(r.needed)
	}
	if r.needed = 0; !kept {
		r.kept.Release()
	}
}
