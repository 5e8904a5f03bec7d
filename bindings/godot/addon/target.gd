@tool
@icon("icons/target.svg")
class_name SeewayTarget
extends "internal/any_target.gd"
## Makes its parent something that a [SeewayEye] can see.
##
## It takes every mesh, CSG shape, [GridMap] and [MultiMesh] at or below its parent, but for those that have a target or an occluder
## of their own. It follows them as they move, hide, come and go, and follows a [Skeleton3D].
## Effects, such as a glow or a vision cone, are no part of it, and nor is what is in the group [code]seeway_ignore[/code].
## [br][br]
## A parent with no such meshes is seen by its collision shapes, and so is a first-person player who has only hands and a gun.
## With no shapes either, it is seen by its sprites, and failing those by its effects.
## [br][br]
## A target also hides what is behind it, from each eye that has one of its [member layers] in [member SeewayEye.target_mask] or [member SeewayEye.occluder_mask].

## What is seen of the parent.
enum Shape {
	MESHES, ## Its meshes, as they are drawn.
	CAPSULE, ## One upright capsule, which is cheaper.
}

const _Appearance := preload("internal/appearance.gd")

## What is seen of the parent. A capsule is like the parent's own capsule collider, if there is one, and else stands on its origin.
@export var shape: SeewayTarget.Shape = Shape.MESHES:
	set(value):
		if value != shape:
			shape = value
			_link.touch()
## The capsule's radius; 0 is the collider's, or else 0.3 m.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:m") var radius := 0.0:
	set(value):
		radius = value
		_dials.radius = value
		_dials.turned()
		if Engine.is_editor_hint():
			_link.redraw()
## The capsule's whole height; 0 is the collider's, or else 1.8 m. Lower it to crouch.
@export_range(0.0, 4.0, 0.01, "or_greater", "suffix:m") var height := 0.0:
	set(value):
		height = value
		_dials.height = value
		_dials.turned()
		if Engine.is_editor_hint():
			_link.redraw()
## Makes its geometry a part of another target, such as a head with a greater [member weight]. Eyes then report only that target.
## That one may be a part too, and so on.
@export var part_of: SeewayTarget:
	set(value):
		if value != part_of:
			part_of = value
			_link.touch()

var _appearance: int = _Appearance.MESHES


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _target_warnings()
	if get_parent() and shape == Shape.CAPSULE and get_parent() is not Node3D:
		warnings.append("A capsule needs a Node3D as its parent.")
	elif get_parent() and shape == Shape.MESHES and not _has_geometry():
		warnings.append("Its parent has no mesh, collision shape or sprite to be seen. Add one, or set the shape to a capsule. In 2D, use SeewayTarget2D.")
	return warnings


func _next_link() -> Node:
	return _link_to(part_of)


func _choose_geometry() -> void:
	if shape == Shape.MESHES:
		_appearance = _Appearance.choose(_anchor(), ignore_visibility)


# It takes meshes even where it is not seen by them, so that it learns when one becomes a body.
func _takes(node: Node) -> bool:
	if shape != Shape.MESHES:
		return false
	return _Geometry.is_mesh(node) or (_Geometry.is_collider(node) if _appearance == _Appearance.COLLIDERS else _appearance == _Appearance.SPRITES and node is SpriteBase3D)


func _pieces_of(node: Node) -> Array[_Piece]:
	var pieces := _Geometry.pieces_of(node as Node3D, ignore_visibility)
	if not _Geometry.is_mesh(node):
		return pieces
	if _appearance == _Appearance.EFFECTS:
		for piece: _Piece in pieces:
			piece.transparency = 1.0
	else:
		pieces.assign(pieces.filter(func(piece: _Piece) -> bool: return _appearance == _Appearance.MESHES and not piece.is_effect()))
	return pieces


func _own_pieces() -> Array[_Piece]:
	if shape != Shape.CAPSULE:
		return []
	var piece := _Piece.new()
	piece.capsule = Vector2(0.3, 1.8)
	for i: int in get_parent().get_child_count():
		var collider := get_parent().get_child(i) as CollisionShape3D
		var capsule := collider.shape as CapsuleShape3D if collider and not collider.disabled else null
		if capsule:
			piece.origin = capsule
			piece.capsule = Vector2(capsule.radius, capsule.height)
			piece.places = [collider.transform.translated_local(Vector3.DOWN * capsule.height / 2.0)]
			break
	return [piece]
