@tool
extends EditorNode3DGizmoPlugin
# A node with no place of its own, such as an agent, is drawn by its parent's gizmo.

const _Avoider := preload("../internal/avoider.gd")
const _Eye := preload("../eye.gd")
const _Eye2D := preload("../eye_2d.gd")
const _Fog := preload("../fog.gd")
const _Fog2D := preload("../fog_2d.gd")
const _Light := preload("../light.gd")
const _Outlines := preload("../internal/outlines.gd")
const _Smoke := preload("../smoke.gd")
const _Source := preload("../internal/source.gd")
const _Walls := preload("../walls.gd")
const _Walls2D := preload("../walls_2d.gd")

# In metres: the view of an eye that is not selected, and of one that has no limit.
const _SHORT_REACH := 1.5
const _ENDLESS_REACH := 100.0
# In pixels.
const _ENDLESS_REACH_2D := 3200.0

var _materials: Dictionary[Color, StandardMaterial3D] = {}


static func is_flat(node: Node) -> bool:
	if node is _Source:
		return (node as _Source)._is_flat()
	return node is _Outlines._Agent2D or node is _Outlines._Crowd2D or node is _Walls2D or node is _Eye2D or node is _Fog2D


static func color_of(node: Node) -> Color:
	if node is _Eye or node is _Eye2D:
		return _Outlines.SIGHT_COLOR
	return _Outlines.CROWD_COLOR if node is _Avoider or node is _Walls or node is _Walls2D else _Outlines.SCENE_COLOR


static func is_drawn(node: Node) -> bool:
	return (node is _Eye or node is _Fog or node is _Smoke or node is _Walls or node is _Light or node is _Source or node is _Avoider) and not is_flat(node)


func _init() -> void:
	# Those of create_material() are too faint to read, unless their node is selected.
	for color: Color in [_Outlines.SIGHT_COLOR, _Outlines.SCENE_COLOR, _Outlines.CROWD_COLOR]:
		var material := StandardMaterial3D.new()
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.disable_fog = true
		material.albedo_color = color
		_materials[color] = material


func _get_gizmo_name() -> String:
	return "Seeway"


func _has_gizmo(node: Node3D) -> bool:
	return not _drawn_by(node).is_empty()


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var holder := gizmo.get_node_3d()
	if holder.global_basis.determinant() == 0.0:
		return
	var selection := EditorInterface.get_selection().get_selected_nodes()
	for node: Node in _drawn_by(holder):
		var lines := holder.global_transform.affine_inverse() * lines_of(node, selection.has(node))
		if lines.is_empty():
			continue
		gizmo.add_lines(lines, _materials[color_of(node)])
		if node == holder and not selection.has(node):
			gizmo.add_collision_segments(lines)


# A whole view, and the boxes of a whole level, would hide the scene; they show only for a selected node.
static func lines_of(node: Node, is_selected: bool) -> PackedVector3Array:
	if node is _Eye2D:
		return _Outlines.of_eye(node, (node as _Eye2D).max_range if (node as _Eye2D).max_range > 0.0 else _ENDLESS_REACH_2D)
	var eye := node as _Eye
	if eye:
		var reach := eye.max_range if eye.max_range > 0.0 else _ENDLESS_REACH
		return _Outlines.of_eye(eye, minf(reach, _SHORT_REACH)) + (_Outlines.of_eye(eye, reach) if is_selected else PackedVector3Array())
	return _Outlines.of(node) if is_selected or node is not _Source else PackedVector3Array()


func _drawn_by(holder: Node3D) -> Array[Node]:
	var nodes: Array[Node] = []
	for node: Node in holder.get_children() + [holder]:
		if is_drawn(node) and (node == holder or node is not Node3D):
			nodes.append(node)
	return nodes
