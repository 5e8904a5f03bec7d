@tool
extends "dimension.gd"
# 2D lies on the ground and is measured in metres, as it is for the crowd, over whose regions noises travel.

const _Geometry2D := preload("geometry_2d.gd")
const _Piece := preload("piece.gd")


func _init(metres_per_pixel := 1.0) -> void:
	is_flat = true
	metres = metres_per_pixel


func lift(point: Variant) -> Vector3:
	var flat: Vector2 = point
	return Vector3(flat.x * metres, 0.0, flat.y * metres)


func lower(point: Vector3) -> Variant:
	return Vector2(point.x / metres, point.z / metres)


func no_points() -> Variant:
	return PackedVector2Array()


func has(node: Node) -> bool:
	return node is Node2D


func transform_of(node: Node) -> Transform3D:
	var flat := (node as Node2D).global_transform
	return Transform3D(Vector3(flat.x.x, 0.0, flat.x.y), Vector3.UP, Vector3(flat.y.x, 0.0, flat.y.y), lift(flat.origin))


func read_poses(eyes: Array[Node], poses: Array) -> void:
	for slot: int in eyes.size():
		var flat := (eyes[slot] as Node2D).global_transform
		poses[slot] = Transform3D(Vector3.ZERO, Vector3.UP, Vector3(-flat.x.x, 0.0, -flat.x.y), lift(flat.origin))


# Each CanvasLayer, such as a HUD, is a space of its own.
func space_of(node: Node) -> int:
	return (node as Node2D).get_canvas().get_id()


func space_of_world(world: Node) -> int:
	return world.get_viewport().find_world_2d().canvas.get_id()


func matters(node: Node) -> bool:
	return _Geometry2D.kind_of(node) != _Geometry2D.NOTHING


func is_collider(node: Node) -> bool:
	return _Geometry2D.kind_of(node) == _Geometry2D.COLLIDERS


# Colliders are often hidden just to clear the editor's view, so they go by their body.
func is_shown(node: Node) -> bool:
	var shown := (node.get_parent() if is_collider(node) else node) as CanvasItem
	return shown == null or shown.is_visible_in_tree()


func fingerprint(node: Node, copies: int) -> int:
	return _Geometry2D.fingerprint(node, copies)


func is_moving_body(node: Node) -> bool:
	return node is CharacterBody2D or node is RigidBody2D


func bounds_of(node: Node) -> Variant:
	if node is TileMapLayer:
		return AABB(Vector3.ZERO, Vector3.INF)
	var bounds: Variant = null
	for piece: _Piece in _Geometry2D.pieces_of(node):
		for point: Vector2 in piece.points:
			var box := AABB(lift(point), Vector3.ZERO).grow(piece.radius * metres)
			var before: AABB = box if bounds == null else bounds
			bounds = before.merge(box)
	if bounds == null:
		return null
	return transform_of(node) * bounds


func new_watcher(changed: Dictionary[int, bool], key: int) -> Node:
	return _watching(Node2D.new(), changed, key)
