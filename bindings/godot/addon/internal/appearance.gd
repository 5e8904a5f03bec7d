@tool
extends RefCounted
# Decides what a target is seen by. That is the first of these that it has.

enum { MESHES, COLLIDERS, SPRITES, EFFECTS }

const _Geometry := preload("geometry.gd")
const _Piece := preload("piece.gd")
const _Rig := preload("rig.gd")

# The meshes of a character who has a camera are only his hands and his gun if they have less than this share of his colliders' height.
const _LEAST_BODY := 0.5


static func choose(anchor: Node, ignores_visibility: bool) -> int:
	var has_camera := false
	var has_meshes := false
	var has_colliders := false
	var has_sprites := false
	# Each is a range of heights, from x to y.
	var drawn := Vector2(INF, -INF)
	var solid := drawn
	for node: Node in _Geometry.gather(anchor):
		has_camera = has_camera or node is Camera3D
		has_sprites = has_sprites or node is SpriteBase3D
		if _Geometry.is_collider(node):
			has_colliders = true
			solid = _grown(solid, node as Node3D, _Geometry.pieces_of(node as Node3D))
		elif _Geometry.is_mesh(node):
			var pieces := _Geometry.pieces_of(node as Node3D, ignores_visibility)
			if not is_body(node, pieces):
				continue
			has_meshes = true
			if not _is_view_model(node, anchor):
				drawn = _grown(drawn, node as Node3D, pieces)
	if has_meshes and not (has_camera and solid.y > solid.x and drawn.y - drawn.x < _LEAST_BODY * (solid.y - solid.x)):
		return MESHES
	return COLLIDERS if has_colliders else SPRITES if has_sprites else EFFECTS


# Whether a mesh has more than effects. A CSG shape has no pieces until Godot has built it.
static func is_body(node: Node, pieces: Array[_Piece]) -> bool:
	return node is CSGShape3D if pieces.is_empty() else pieces.any(func(piece: _Piece) -> bool: return not piece.is_effect())


static func _is_view_model(node: Node, anchor: Node) -> bool:
	while node != anchor and node is not Camera3D and node is not Viewport:
		node = node.get_parent()
	return node != anchor


static func _grown(heights: Vector2, node: Node3D, pieces: Array[_Piece]) -> Vector2:
	if not node.is_inside_tree():
		return heights
	# A skin may scale its mesh, as models that were made in other units do.
	var skeleton := _Rig.skeleton_of(node)
	var bound := _Rig.first_joint_at_rest(skeleton, (node as MeshInstance3D).skin) if skeleton else Transform3D.IDENTITY
	for piece: _Piece in pieces:
		var box := node.global_transform * bound * piece.mesh.get_aabb()
		heights = Vector2(minf(heights.x, box.position.y), maxf(heights.y, box.end.y))
	return heights
