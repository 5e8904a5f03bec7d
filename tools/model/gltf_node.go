package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

const noParent = -1

func compose(translation mgl64.Vec3, rotation mgl64.Vec4, scale mgl64.Vec3) mgl64.Mat4 {
	turn := mgl64.Quat{W: rotation.W(), V: rotation.Vec3()}.Normalize()
	return mgl64.Translate3D(translation.Elem()).Mul4(turn.Mat4()).Mul4(mgl64.Scale3D(scale.Elem()))
}

// worldTransforms places every node, since a skin's joints need not be in the scene. It also
// returns the nodes that have no parent.
func (d *document) worldTransforms() (world []mgl64.Mat4, roots []int, err error) {
	parents := slices.Repeat([]int{noParent}, len(d.Nodes))
	for i := range d.Nodes {
		for j, child := range d.Nodes[i].Children {
			place := fmt.Sprintf("nodes[%d].children[%d]", i, j)
			if _, err := lookUp(d.Nodes, "nodes", child, place); err != nil {
				return nil, nil, err
			}
			if parents[child] != noParent {
				return nil, nil, fmt.Errorf("%s: node %d is already a child of node %d; nodes must form trees, with no cycle",
					place, child, parents[child])
			}
			parents[child] = i
		}
	}
	for i, parent := range parents {
		if parent == noParent {
			roots = append(roots, i)
		}
	}
	world = make([]mgl64.Mat4, len(d.Nodes))
	placed := make([]bool, len(d.Nodes))
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		node := d.Nodes[i]
		if world[i], placed[i] = node.Matrix, true; node.Matrix == gltf.DefaultMatrix {
			world[i] = compose(node.Translation, node.Rotation, node.Scale)
		}
		if parents[i] != noParent {
			world[i] = world[parents[i]].Mul4(world[i])
		}
		queue = append(queue, node.Children...)
	}
	if i := slices.Index(placed, false); i >= 0 {
		return nil, nil, fmt.Errorf("nodes[%d]: its parents form a cycle; nodes must form trees", i)
	}
	return world, roots, nil
}

// shownNodes lists the visible nodes of the default scene, or else of the first. A file with no
// scene shows all of its trees.
func (d *document) shownNodes(roots []int) ([]int, error) {
	if len(d.Scenes) > 0 {
		index := *cmp.Or(d.Scene, new(0))
		scene, err := lookUp(d.Scenes, "scenes", index, "scene")
		if err != nil {
			return nil, err
		}
		roots = scene.Nodes
		for i, root := range roots {
			if _, err := lookUp(d.Nodes, "nodes", root, fmt.Sprintf("scenes[%d].nodes[%d]", index, i)); err != nil {
				return nil, err
			}
		}
	}
	var shown []int
	seen := make([]bool, len(d.Nodes))
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		state := struct {
			Visible bool `json:"visible"`
		}{true}
		if err := d.nodeExtension(i, visibility, &state); err != nil {
			return nil, err
		}
		if state.Visible && !seen[i] {
			seen[i] = true
			shown, queue = append(shown, i), append(queue, d.Nodes[i].Children...)
		}
	}
	return shown, nil
}

// nodeExtension leaves the target as it is where the node lacks the extension.
func (d *document) nodeExtension(node int, name string, target any) error {
	return convert(fmt.Sprintf("nodes[%d].extensions.%s", node, name), d.Nodes[node].Extensions[name], target)
}

// copies are the places of a node's mesh: one, unless the node uses GPU instancing.
type copies struct {
	count                        int
	translation, rotation, scale *rows
}

func (d *document) copies(node int) (copies, error) {
	var extension struct {
		Attributes map[string]int `json:"attributes"`
	}
	c := copies{count: 1}
	if err := d.nodeExtension(node, instancing, &extension); err != nil {
		return c, err
	}
	counted := false
	for _, attribute := range []struct {
		name string
		kind gltf.AccessorType
		rows **rows
	}{
		{"TRANSLATION", gltf.AccessorVec3, &c.translation},
		{"ROTATION", gltf.AccessorVec4, &c.rotation},
		{"SCALE", gltf.AccessorVec3, &c.scale},
	} {
		index, found := extension.Attributes[attribute.name]
		if !found {
			continue
		}
		place := fmt.Sprintf("nodes[%d].extensions.%s.attributes.%s", node, instancing, attribute.name)
		r, err := d.open(index, place, attribute.kind, 0)
		if err != nil {
			return c, err
		}
		if counted && r.count != c.count {
			return c, fmt.Errorf("%s has %d rows, and the attribute before it %d", place, r.count, c.count)
		}
		*attribute.rows, c.count, counted = r, r.count, true
	}
	return c, nil
}

func (c copies) transform(i int) mgl64.Mat4 {
	translation, rotation, scale := mgl64.Vec3{}, mgl64.Vec4(gltf.DefaultRotation), mgl64.Vec3(gltf.DefaultScale)
	if c.translation != nil {
		translation = c.translation.vec3(i)
	}
	if c.rotation != nil {
		rotation = c.rotation.vec3(i).Vec4(c.rotation.at(i, 3))
	}
	if c.scale != nil {
		scale = c.scale.vec3(i)
	}
	return compose(translation, rotation, scale)
}

// jointTransforms poses a skin as its nodes stand.
func (d *document) jointTransforms(index int, place string, world []mgl64.Mat4) ([]mgl64.Mat4, error) {
	skin, err := lookUp(d.Skins, "skins", index, place)
	if err != nil {
		return nil, err
	}
	joints := make([]mgl64.Mat4, len(skin.Joints))
	for i, node := range skin.Joints {
		transform, err := lookUp(world, "nodes", node, fmt.Sprintf("skins[%d].joints[%d]", index, i))
		if err != nil {
			return nil, err
		}
		joints[i] = transform
	}
	if skin.InverseBindMatrices == nil {
		return joints, nil
	}
	inverses, err := d.open(*skin.InverseBindMatrices, fmt.Sprintf("skins[%d].inverseBindMatrices", index), gltf.AccessorMat4, len(joints))
	if err != nil {
		return nil, err
	}
	for i := range joints {
		var inverse mgl64.Mat4
		for j := range inverse {
			inverse[j] = inverses.at(i, j)
		}
		joints[i] = joints[i].Mul4(inverse)
	}
	return joints, nil
}
