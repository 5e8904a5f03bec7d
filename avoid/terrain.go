package avoid

import (
	"cmp"
	"hash/crc64"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/steer"
	"seeway/avoid/internal/surface"
	"seeway/internal/fault"
	"seeway/internal/saved"
)

// terrain holds the regions and links as the host gave them, and the mesh that they make.
type terrain struct {
	mesh                 *surface.Mesh
	searcher             surface.Searcher // For the host's own questions.
	regions              map[uint64]builtRegion
	links                map[uint64]Link
	triangles, positions int

	// A digest is a sum over the regions and links, so it does not depend on how they came to be.
	digest  uint64
	planned uint64 // The digest that the agents' routes are for.
}

type builtRegion struct {
	*surface.Region
	bytes                []byte // As it is saved.
	triangles, positions int
}

func newTerrain(meter float32) terrain {
	return terrain{mesh: surface.NewMesh(meter), regions: map[uint64]builtRegion{}, links: map[uint64]Link{}}
}

var digestTable = crc64.MakeTable(crc64.ECMA)

func digestOf(bytes []byte) uint64 { return steer.Mix(crc64.Checksum(bytes, digestTable)) }

func (t *terrain) checkRoom(r *Region) error {
	old, has := t.regions[r.ID]
	count := len(t.regions)
	if !has {
		count++
	}
	return cmp.Or(
		fault.CheckCount("the crowd's count of regions", count, MaxRegions),
		fault.CheckCount("the count of triangles in the crowd's regions", t.triangles-old.triangles+r.triangles(), MaxNavmeshTriangles),
		fault.CheckCount("the count of positions in the crowd's regions", t.positions-old.positions+len(r.Positions), 3*MaxNavmeshTriangles))
}

func (t *terrain) setRegion(id uint64, r builtRegion) {
	t.removeRegion(id)
	t.regions[id], t.digest, t.triangles, t.positions = r, t.digest+digestOf(r.bytes), t.triangles+r.triangles, t.positions+r.positions
	t.mesh.SetRegion(r.Region)
}

func (t *terrain) removeRegion(id uint64) {
	if r, has := t.regions[id]; has {
		t.digest, t.triangles, t.positions = t.digest-digestOf(r.bytes), t.triangles-r.triangles, t.positions-r.positions
		delete(t.regions, id)
		t.mesh.RemoveRegion(id)
	}
}

func (t *terrain) setLink(l Link, g *ground) {
	// Adding 0 turns -0 into 0, so that links that are equal have equal bytes.
	l.Layers, l.Cost, l.From, l.To = layers(l.Layers), cmp.Or(l.Cost, 1), l.From.Add(mgl32.Vec3{}), l.To.Add(mgl32.Vec3{})
	if t.links[l.ID] != l {
		t.removeLink(l.ID)
		t.links[l.ID], t.digest = l, t.digest+digestOf(saved.Append(nil, l))
		t.mesh.SetLink(g.link(&l))
	}
}

func (t *terrain) removeLink(id uint64) {
	if l, has := t.links[id]; has {
		t.digest -= digestOf(saved.Append(nil, l))
		delete(t.links, id)
		t.mesh.RemoveLink(id)
	}
}
