package model

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/internal/fault"
	"seeway/tools/textfile"
)

func (o Options) parseGLTF(path string, content []byte) (*Model, error) {
	d, err := readDocument(path, content)
	if err != nil {
		return nil, err
	}
	d.readSideFile = sideFiles(filepath.Dir(path))
	model, err := d.build(o, maxTriangles)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	return model, nil
}

// A copy of a surface with no more triangles than this takes less memory than an instance would.
// So does one of a triangle for each so many texels, since a mesh has a mask of its own.
const fewTriangles, texelsInATriangle = 4, 1024

// shape is a surface in one pose, and the nodes that show it so.
type shape struct {
	*surface
	pose
	users []user
	count int // Of all their copies.
}

type user struct {
	node int
	copies
}

func (s *shape) instanced() bool {
	size := s.material.size()
	return s.joints == nil && s.triangles > fewTriangles && (s.count-1)*s.triangles > size.X*size.Y/texelsInATriangle
}

// build keeps a surface that is shown many times once, and joins the others by material.
func (d *document) build(o Options, triangleLimit int) (_ *Model, err error) {
	if d.opaque = o.Opaque; o.Animation != "" {
		if d.Animation, d.Duration, err = d.animate(o.Animation, o.Time); err != nil {
			return nil, err
		}
	}
	world, roots, err := d.worldTransforms()
	if err != nil {
		return nil, err
	}
	shown, err := d.shownNodes(roots)
	if err != nil {
		return nil, err
	}
	shapes, err := d.shapes(shown, world)
	if err != nil {
		return nil, err
	}
	if err := d.count(shapes, triangleLimit); err != nil {
		return nil, err
	}
	b := builder{joined: map[*material]*sheet{}}
	for _, s := range shapes {
		if err := b.addShape(s, world); err != nil {
			return nil, err
		}
	}
	return d.add(b.sheets)
}

func (d *document) shapes(shown []int, world []mgl64.Mat4) (shapes []*shape, err error) {
	type key struct {
		*surface
		pose string
	}
	known, meshes, skins := map[key]*shape{}, map[int][]*surface{}, map[int][]mgl64.Mat4{}
	for _, i := range shown {
		node, skin := d.Nodes[i], -1
		if node.Mesh == nil {
			continue
		}
		mesh, err := lookUp(d.Meshes, "meshes", *node.Mesh, fmt.Sprintf("nodes[%d].mesh", i))
		if _, opened := meshes[*node.Mesh]; err == nil && !opened {
			meshes[*node.Mesh], err = d.surfacesOf(*node.Mesh)
		}
		if err == nil && node.Skin != nil {
			if skin = *node.Skin; skins[skin] == nil {
				skins[skin], err = d.jointTransforms(skin, fmt.Sprintf("nodes[%d].skin", i), world)
			}
		}
		copies, copiesErr := d.copies(i)
		if err := cmp.Or(err, copiesErr); err != nil {
			return nil, err
		}
		p := pose{morphWeights: node.Weights, joints: skins[skin]}
		if p.morphWeights == nil {
			p.morphWeights = mesh.Weights
		}
		for _, s := range meshes[*node.Mesh] {
			k := key{s, fmt.Sprint(skin, p.morphWeights)}
			if known[k] == nil {
				known[k] = &shape{surface: s, pose: p}
				shapes = append(shapes, known[k])
			}
			known[k].users, known[k].count = append(known[k].users, user{i, copies}), known[k].count+copies.count
		}
	}
	return shapes, nil
}

// count holds the limits before anything is built, since a small file can ask for billions.
func (d *document) count(shapes []*shape, triangleLimit int) error {
	var kept, instances int
	for _, s := range shapes {
		all := s.triangles * min(s.count, maxShown+1)
		if d.Triangles += all; s.instanced() {
			kept, instances = kept+s.triangles, instances+s.count
		} else {
			kept += all
		}
		switch node := s.users[0].node; {
		case kept > triangleLimit:
			return fmt.Errorf("nodes[%d]: the scene has more than the limit of %d triangles", node, triangleLimit)
		case instances > min(maxInstances, triangleLimit):
			return fmt.Errorf("nodes[%d]: the scene has more than the limit of %d instances", node, maxInstances)
		case d.Triangles > maxShown:
			return fmt.Errorf("nodes[%d]: the scene's instances have more than the limit of %d triangles together", node, maxShown)
		}
	}
	if kept == 0 {
		return errors.New("the scene has no triangles")
	}
	return nil
}

type builder struct {
	sheets  []*sheet
	joined  map[*material]*sheet
	objects int32
	// For each vertex of the surface at hand, the last object that used it, and its index there.
	added []struct {
		object int32
		index  uint32
	}
}

func (b *builder) addShape(s *shape, world []mgl64.Mat4) error {
	to, instanced := b.joined[s.material], s.instanced()
	if to == nil || instanced {
		to = &sheet{material: s.material}
	}
	fresh := to.indices == nil
	for _, u := range s.users {
		for i := range u.count {
			var err error
			if s.transform = world[u.node].Mul4(u.transform(i)); instanced {
				err = to.addCopy(s.transform)
			} else {
				err = b.add(to, s.surface, &s.pose)
			}
			if err != nil {
				return fmt.Errorf("nodes[%d]: %w", u.node, err)
			}
		}
	}
	if s.transform = mgl64.Ident4(); instanced && to.copies != nil {
		if err := b.add(to, s.surface, &s.pose); err != nil {
			return err
		}
	}
	if fresh && to.indices != nil {
		if b.sheets = append(b.sheets, to); !instanced {
			b.joined[s.material] = to
		}
	}
	return nil
}

// addCopy leaves out one that is scaled to nothing, whose zeros sight would take for the identity.
func (s *sheet) addCopy(transform mgl64.Mat4) error {
	var place mgl32.Mat3x4
	for i := range place {
		place[i] = float32(transform.At(i%3, i/3))
	}
	if !fault.Finite(place[:]...) {
		return errors.New("its transform is not finite")
	}
	if mgl32.Mat3(place[:9]) != (mgl32.Mat3{}) {
		s.copies = append(s.copies, place)
	}
	return nil
}

// add keeps only the vertices that the surface's triangles use.
func (b *builder) add(to *sheet, s *surface, p *pose) error {
	b.objects++
	to.indices = slices.Grow(to.indices, 3*s.triangles)
	mirrored := p.joints == nil && p.transform.Mat3().Det() < 0
	for triangle := range s.triangles {
		corners := s.corners(triangle)
		if mirrored {
			corners[1], corners[2] = corners[2], corners[1]
		}
		for _, corner := range corners {
			vertex, err := s.vertex(corner)
			if err != nil {
				return err
			}
			if vertex >= len(b.added) {
				b.added = slices.Grow(b.added, vertex+1-len(b.added))[:vertex+1]
			}
			added := &b.added[vertex]
			if added.object != b.objects {
				added.object, added.index = b.objects, uint32(len(to.positions))
				if err := b.addVertex(to, s, p, vertex); err != nil {
					return err
				}
			}
			to.indices = append(to.indices, added.index)
		}
	}
	return nil
}

func (b *builder) addVertex(to *sheet, s *surface, p *pose, vertex int) error {
	exact, err := s.position(vertex, p)
	if err != nil {
		return err
	}
	position := mgl32.Vec3{float32(exact[0]), float32(exact[1]), float32(exact[2])}
	if !fault.Finite(position[:]...) {
		return fmt.Errorf("%s: vertex %d comes to lie at %v, which is not finite", s.place, vertex, position)
	}
	if to.positions = append(to.positions, position); s.material == nil {
		return nil
	}
	painted := paint{alpha: 1, object: b.objects}
	if s.uvs != nil {
		painted.uv = s.material.mapping.place(s.uvs.at(vertex, 0), s.uvs.at(vertex, 1))
	}
	if s.colors != nil {
		painted.alpha = float32(share(s.colors.at(vertex, 3)))
	}
	if !fault.Finite(painted.uv[0], painted.uv[1], painted.alpha) {
		return fmt.Errorf("%s: vertex %d has the texture coordinates %v and the alpha %g, which are not finite", s.place, vertex, painted.uv, painted.alpha)
	}
	to.paints = append(to.paints, painted)
	return nil
}
