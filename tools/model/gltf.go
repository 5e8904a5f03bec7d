package model

import (
	"errors"
	"fmt"
	"path/filepath"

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
	model, err := d.flatten(o, maxTriangles)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	return model, nil
}

// placement is a node that shows a mesh.
type placement struct {
	node     int
	surfaces []*surface
	copies   copies
}

// flatten turns the scene into one list of triangles.
func (d *document) flatten(o Options, triangleLimit int) (*Model, error) {
	var b builder
	var err error
	if d.opaque = o.Opaque; o.Animation != "" {
		if b.Animation, b.Duration, err = d.animate(o.Animation, o.Time); err != nil {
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
	placements, triangles, err := d.placements(shown, triangleLimit)
	if err != nil {
		return nil, err
	}
	b.Indices = make([]uint32, 0, 3*triangles)
	skins := map[int][]mgl64.Mat4{}
	for _, placed := range placements {
		node := &d.nodes[placed.node]
		p := pose{morphWeights: node.Weights}
		if p.morphWeights == nil {
			p.morphWeights = d.meshes[*node.Mesh].Weights
		}
		if node.Skin != nil {
			if p.joints = skins[*node.Skin]; p.joints == nil {
				if p.joints, err = d.jointTransforms(*node.Skin, fmt.Sprintf("nodes[%d].skin", placed.node), world); err != nil {
					return nil, err
				}
				skins[*node.Skin] = p.joints
			}
		}
		for i := range placed.copies.count {
			p.transform = world[placed.node].Mul4(placed.copies.transform(i))
			for _, s := range placed.surfaces {
				if err := b.add(s, &p); err != nil {
					return nil, fmt.Errorf("nodes[%d]: %w", placed.node, err)
				}
			}
		}
	}
	return d.divide(&b)
}

// placements counts the triangles before any is built, since a small file can ask for billions.
func (d *document) placements(shown []int, triangleLimit int) (placements []placement, triangles int, err error) {
	meshes := map[int][]*surface{}
	for _, i := range shown {
		index := d.nodes[i].Mesh
		if index == nil {
			continue
		}
		if _, err := lookUp(d.meshes, "meshes", *index, fmt.Sprintf("nodes[%d].mesh", i)); err != nil {
			return nil, 0, err
		}
		if _, opened := meshes[*index]; !opened {
			if meshes[*index], err = d.surfaces(*index); err != nil {
				return nil, 0, err
			}
		}
		placed := placement{node: i, surfaces: meshes[*index]}
		if placed.copies, err = d.copies(i); err != nil {
			return nil, 0, err
		}
		for _, s := range placed.surfaces {
			if triangles += s.triangles * placed.copies.count; triangles > triangleLimit {
				return nil, 0, fmt.Errorf("nodes[%d]: the scene has more than the limit of %d triangles", i, triangleLimit)
			}
		}
		if len(placed.surfaces) > 0 {
			placements = append(placements, placed)
		}
	}
	if triangles == 0 {
		return nil, 0, errors.New("the scene has no triangles")
	}
	return placements, triangles, nil
}

type builder struct {
	Model
	// For each vertex of the surface at hand, 1 + its place in Positions. What earlier surfaces
	// left here points before this one's first position, so it needs no clearing.
	added []uint32
	runs  []run
}

// add keeps only the vertices that the surface's triangles use.
func (b *builder) add(s *surface, p *pose) error {
	first := uint32(len(b.Positions))
	added := run{material: s.material, firstPosition: len(b.Positions), firstIndex: len(b.Indices)}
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
				b.added = append(b.added, make([]uint32, vertex+1-len(b.added))...)
			}
			if b.added[vertex] <= first {
				exact, err := s.position(vertex, p)
				if err != nil {
					return err
				}
				position := mgl32.Vec3{float32(exact[0]), float32(exact[1]), float32(exact[2])}
				if !fault.Finite(position[:]...) {
					return fmt.Errorf("%s: vertex %d comes to lie at %v, which is not finite", s.place, vertex, position)
				}
				if s.uvs != nil {
					uv := s.material.texture.place(s.uvs.at(vertex, 0), s.uvs.at(vertex, 1))
					if !fault.Finite(uv[:]...) {
						return fmt.Errorf("%s: vertex %d has the texture coordinates %v, which are not finite", s.place, vertex, uv)
					}
					added.uvs = append(added.uvs, uv)
				}
				b.Positions = append(b.Positions, position)
				b.added[vertex] = uint32(len(b.Positions))
			}
			b.Indices = append(b.Indices, b.added[vertex]-1)
		}
	}
	added.endPosition, added.endIndex = len(b.Positions), len(b.Indices)
	if last := len(b.runs) - 1; last >= 0 && s.material == nil && b.runs[last].material == nil {
		b.runs[last].endPosition, b.runs[last].endIndex = added.endPosition, added.endIndex
	} else {
		b.runs = append(b.runs, added)
	}
	return nil
}
