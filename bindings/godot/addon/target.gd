@tool
@icon("icons/target.svg")
class_name SeewayTarget
extends "internal/source.gd"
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
const _Mind := preload("internal/mind.gd")
const _Native := preload("internal/native.gd")

## While off, the parent is not seen and hides nothing.
@export var enabled := true:
	set(value):
		if value != enabled:
			enabled = value
			_link.touch()
## An eye sees it if [member SeewayEye.target_mask] has any of these. On none, it is as if it were off.
@export_flags_3d_physics var layers := 1:
	set(value):
		if value != layers:
			layers = value
			_link.touch()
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
## Light that is on it besides the ambient light and each [SeewayLight], such as baked light.
@export_range(0.0, 1.0, 0.01, "or_greater") var light := 0.0:
	set(value):
		if value != light:
			light = value
			_dials.light = maxf(value, 0.0)
			_dials.turned()
## Makes its geometry a part of another target, such as a head with a greater [member weight]. Eyes then report only that target.
## That one may be a part too, and so on.
@export var part_of: SeewayTarget:
	set(value):
		if value != part_of:
			part_of = value
			_link.touch()
## What its geometry counts for in the visibility of the whole target. See [member part_of].
@export_range(0.0, 10.0, 0.01, "or_greater") var weight := 1.0:
	set(value):
		weight = value
		_dials.weight = maxf(value, _Native.ALMOST_ZERO)
		_dials.turned()
## It is seen even while it is hidden, as for an enemy under fog of war whom you show only once [method is_seen].
@export var ignore_visibility := false:
	set(value):
		if value != ignore_visibility:
			ignore_visibility = value
			_link.touch()

# The minds of the eyes that have announced something of it.
@warning_ignore("unused_private_class_variable")
var _watchers := {}
var _appearance: int = _Appearance.MESHES
var _when_freed: Array[Callable] = []


# The instance id of the whole target that a node is, or is the parent of; or zero.
static func _id_of(target: Variant) -> int:
	var node: Node = target if is_instance_valid(target) and target is Node else null
	for i: int in node.get_child_count() if node and not _is_target(node) else 0:
		if _is_target(node.get_child(i)):
			return _id_of(node.get_child(i))
	var whole: Node = node.call(&"_whole") if node and _is_target(node) else null
	return whole.get_instance_id() if whole else 0


# By a method, since a script that names its own class holds itself, and Godot can leak it at exit.
static func _is_target(node: Node) -> bool:
	return node.has_method(&"_whole")


func _notification(what: int) -> void:
	# On leaving the tree it still has a position, which the handlers of target_lost may want.
	if what == NOTIFICATION_PREDELETE or (what == NOTIFICATION_EXIT_TREE and _Mind.is_doomed(self)):
		_Mind.bury(get_instance_id())
	if what == NOTIFICATION_PREDELETE:
		for callback: Callable in _when_freed:
			if callback.is_valid():
				callback.call()


## Whether any eye sees it.
func is_seen() -> bool:
	return _Mind.is_seen(_whole().get_instance_id())


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _shared_warnings()
	if not get_parent():
		return warnings
	if shape == Shape.CAPSULE and get_parent() is not Node3D:
		warnings.append("A capsule needs a Node3D as its parent.")
	elif shape == Shape.MESHES and not _has_geometry():
		warnings.append("Its parent has no mesh, collision shape or sprite to be seen. Add one, or set the shape to a capsule.")
	if layers == 0:
		warnings.append("It is on no layer, so no eye sees it.")
	if _next_link() and _whole() == self:
		warnings.append("Its chain of part_of leads back to itself, so it counts as a whole target.")
	for sibling: Node in get_parent().get_children().slice(0, get_index()):
		if _is_target(sibling):
			warnings.append("Its parent has a target already, and only one counts.")
			break
	return warnings


# For each world that has had it, since that one's eyes may remember it.
func _call_when_freed(callback: Callable) -> void:
	_when_freed.assign(_when_freed.filter(func(earlier: Callable) -> bool: return earlier.is_valid()))
	_when_freed.append(callback)


# The end of its chain of part_of. A chain that runs into a ring ends where it meets the ring.
func _whole() -> Node:
	if not part_of:
		return self
	var chain: Array[Node] = []
	var whole: Node = self
	while not chain.has(whole):
		chain.append(whole)
		var next: Node = whole.call(&"_next_link")
		whole = next if next else whole
	return whole


func _next_link() -> Node:
	return part_of if is_instance_valid(part_of) and part_of._link.world_id == _link.world_id else null


func _choose_geometry() -> void:
	if shape == Shape.MESHES:
		_appearance = _Appearance.choose(_anchor(), ignore_visibility)


# It takes meshes even where it is not seen by them, so that it learns when one becomes a body.
func _takes(node: Node) -> bool:
	if shape != Shape.MESHES:
		return false
	return _Geometry.is_mesh(node) or (_Geometry.is_collider(node) if _appearance == _Appearance.COLLIDERS else _appearance == _Appearance.SPRITES and node is SpriteBase3D)


func _pieces_of(node: Node3D) -> Array[_Piece]:
	var pieces := _Geometry.pieces_of(node, ignore_visibility)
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
