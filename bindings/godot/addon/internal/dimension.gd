@tool
extends RefCounted
# How the nodes of 3D become the library's rows. dimension_2d.gd is the same for 2D, and the scripts
# that gather rows know the two apart only through these.

const _Geometry := preload("geometry.gd")
const _Watcher := preload("watcher.gd")

var is_flat := false
# In one unit of its nodes.
var metres := 1.0


# A global position, as the library takes it.
func lift(point: Variant) -> Vector3:
	return point


# The reverse.
func lower(point: Vector3) -> Variant:
	return point


# An empty packed array of its kind of point.
func no_points() -> Variant:
	return PackedVector3Array()


# Whether a node has a place in it.
func has(node: Node) -> bool:
	return node is Node3D


# From a node's space to the world, both in metres.
func transform_of(node: Node) -> Transform3D:
	return (node as Node3D).global_transform


# Fills a list with a transform for each eye or ear, whose -Z is the way that it faces.
func read_poses(eyes: Array[Node], poses: Array) -> void:
	for slot: int in eyes.size():
		var eye: Node3D = eyes[slot]
		poses[slot] = eye.global_transform


# The id of the World3D that a node is in. What is in another, such as a HUD's preview, does not count.
func space_of(node: Node) -> int:
	return (node as Node3D).get_world_3d().get_instance_id()


func space_of_world(world: Node) -> int:
	return space_of(world)


# Whether a target or an occluder might take a node, or be changed by it.
func matters(node: Node) -> bool:
	return _Geometry.is_any(node) or node is CSGShape3D or node is Camera3D


func is_collider(node: Node) -> bool:
	return _Geometry.is_collider(node)


func is_shown(node: Node) -> bool:
	return _Geometry.is_shown(node as Node3D)


# A number that changes when a node is edited in a way that sends no signal.
func fingerprint(node: Node, copies: int) -> int:
	return _Geometry.fingerprint(node as Node3D, copies)


func is_moving_body(node: Node) -> bool:
	return node is CharacterBody3D or node is RigidBody3D


# The global AABB of a node's own geometry in metres, or null if it has none. That of a whole level is not finite.
func bounds_of(node: Node) -> Variant:
	if node is GridMap:
		return AABB(Vector3.ZERO, Vector3.INF)
	var mesh := node as GeometryInstance3D
	if not mesh:
		return null
	return mesh.global_transform * mesh.get_aabb()


# A child that notes a key whenever its parent moves or hides.
func new_watcher(changed: Dictionary[int, bool], key: int) -> Node:
	return _watching(Node3D.new(), changed, key)


func _watching(node: Node, changed: Dictionary[int, bool], key: int) -> Node:
	node.set_script(_Watcher)
	node.call(&"watch", changed, key)
	return node
