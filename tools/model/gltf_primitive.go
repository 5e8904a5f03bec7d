package model

import (
	"encoding/json"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

// surface is a primitive that has triangles.
type surface struct {
	place      string
	mode       gltf.PrimitiveMode
	triangles  int
	positions  *rows
	indices    *rows   // Without them, the positions are taken in order.
	targets    []*rows // Morph targets; nil for one that moves no position.
	influences []influence
	material   *material // Nil if it is opaque.
	uvs        *rows     // For the material's textures, if it has any.
	colors     *rows     // If their alpha counts.
}

// influence is up to four joints for each vertex.
type influence struct{ joints, weights *rows }

// surfacesOf skips points and lines, and as glTF asks, a primitive with no positions.
func (d *document) surfacesOf(mesh int) (surfaces []*surface, err error) {
	for i, p := range d.Meshes[mesh].Primitives {
		_, placed := p.Attributes[gltf.POSITION]
		if !placed || p.Mode != gltf.PrimitiveTriangles && p.Mode != gltf.PrimitiveTriangleStrip && p.Mode != gltf.PrimitiveTriangleFan {
			continue
		}
		text, _ := json.Marshal(p) // It came from JSON.
		s := d.surfaces[string(text)]
		if s == nil {
			s = &surface{place: fmt.Sprintf("meshes[%d].primitives[%d]", mesh, i), mode: p.Mode}
			for _, open := range []func(*surface, *gltf.Primitive) error{d.openTriangles, d.openDeformation, d.openMaterial} {
				if err := open(s, p); err != nil {
					return nil, err
				}
			}
			d.surfaces[string(text)] = s
		}
		if s.triangles > 0 {
			surfaces = append(surfaces, s)
		}
	}
	return surfaces, nil
}

func (d *document) openTriangles(s *surface, p *gltf.Primitive) (err error) {
	if s.positions, err = d.open(p.Attributes[gltf.POSITION], s.place+".attributes.POSITION", gltf.AccessorVec3, 0); err != nil {
		return err
	}
	corners := s.positions
	if p.Indices != nil {
		if s.indices, err = d.open(*p.Indices, s.place+".indices", gltf.AccessorScalar, 0); err != nil {
			return err
		}
		if corners = s.indices; !corners.unsigned() || corners.normalized {
			return fmt.Errorf("%s.indices: accessors[%d] must hold unsigned integers", s.place, *p.Indices)
		}
	}
	missing := corners.count > 0 && (s.positions.empty() || corners.empty())
	switch {
	case missing && p.Extensions[draco] != nil:
		return errCompressed(s.place, draco)
	case missing:
		return fmt.Errorf("%s: the accessor of its positions or indices has no bufferView", s.place)
	case s.mode != gltf.PrimitiveTriangles:
		s.triangles = max(corners.count-2, 0)
	case corners.count%3 != 0:
		return fmt.Errorf("%s has %d corners, which is not three to a triangle", s.place, corners.count)
	default:
		s.triangles = corners.count / 3
	}
	return nil
}

func (d *document) openDeformation(s *surface, p *gltf.Primitive) (err error) {
	vertices := s.positions.count
	s.targets = make([]*rows, len(p.Targets))
	for i, target := range p.Targets {
		if index, found := target[gltf.POSITION]; found {
			place := fmt.Sprintf("%s.targets[%d].POSITION", s.place, i)
			if s.targets[i], err = d.open(index, place, gltf.AccessorVec3, vertices); err != nil {
				return err
			}
		}
	}
	for set := 0; ; set++ {
		jointsName, weightsName := fmt.Sprint("JOINTS_", set), fmt.Sprint("WEIGHTS_", set)
		joints, hasJoints := p.Attributes[jointsName]
		weights, hasWeights := p.Attributes[weightsName]
		if !hasJoints || !hasWeights {
			return nil
		}
		var in influence
		if in.joints, err = d.open(joints, s.place+".attributes."+jointsName, gltf.AccessorVec4, vertices); err != nil {
			return err
		}
		if in.weights, err = d.open(weights, s.place+".attributes."+weightsName, gltf.AccessorVec4, vertices); err != nil {
			return err
		}
		s.influences = append(s.influences, in)
	}
}

// corners returns the places, in the list of indices, of a triangle's corners.
func (s *surface) corners(triangle int) [3]int {
	switch s.mode {
	case gltf.PrimitiveTriangleStrip:
		return [3]int{triangle, triangle + 1 + triangle%2, triangle + 2 - triangle%2}
	case gltf.PrimitiveTriangleFan:
		return [3]int{triangle + 1, triangle + 2, 0}
	}
	return [3]int{3 * triangle, 3*triangle + 1, 3*triangle + 2}
}

func (s *surface) vertex(corner int) (int, error) {
	if s.indices == nil {
		return corner, nil
	}
	vertex := int(s.indices.at(corner, 0))
	if vertex >= s.positions.count {
		return 0, fmt.Errorf("%s: index %d uses vertex %d, and there are %d, counted from 0", s.place, corner, vertex, s.positions.count)
	}
	return vertex, nil
}

// pose says where one copy of a mesh stands.
type pose struct {
	transform    mgl64.Mat4
	morphWeights []float64
	joints       []mgl64.Mat4 // From the mesh to the world; a skinned vertex ignores transform.
}

func (s *surface) position(vertex int, p *pose) (mgl64.Vec3, error) {
	local := s.positions.vec3(vertex)
	for i, weight := range p.morphWeights[:min(len(p.morphWeights), len(s.targets))] {
		if weight != 0 && s.targets[i] != nil {
			local = local.Add(s.targets[i].vec3(vertex).Mul(weight))
		}
	}
	var skinned mgl64.Vec3
	var total float64
	for _, in := range s.influences {
		for i := range in.joints.width {
			joint, weight := int(in.joints.at(vertex, i)), in.weights.at(vertex, i)
			if weight == 0 || p.joints == nil {
				continue
			}
			if joint < 0 || joint >= len(p.joints) {
				return local, fmt.Errorf("%s: vertex %d uses joint %d, and the skin has %d", s.place, vertex, joint, len(p.joints))
			}
			skinned = skinned.Add(p.joints[joint].Mul4x1(local.Vec4(1)).Vec3().Mul(weight))
			total += weight
		}
	}
	if total != 0 {
		// Rounded weights do not sum to 1, which far from the origin would tear the mesh.
		return skinned.Mul(1 / total), nil
	}
	return p.transform.Mul4x1(local.Vec4(1)).Vec3(), nil
}
