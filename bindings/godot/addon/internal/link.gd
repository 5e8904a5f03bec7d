@tool
extends RefCounted
# Ties a node to the nearest SeewayWorld above it.
#
# A node only leaves its id in the world's inbox. The world looks at it in the next physics frame,
# so the order in which nodes are made, moved and freed does not matter.

const _NO_WORLD := "It does nothing without a SeewayWorld above it in the tree."
const _PATIENCE_SECONDS := 3.0

# Zero outside the tree, and where there is no world.
var world_id := 0

var _node_id: int
var _inbox: Dictionary[int, bool]


# By a method, since naming the class would tie the scripts in a loop, which Godot can leak at exit.
static func is_world(node: Node) -> bool:
	return node.has_method(&"_seeway_inbox")


# The id of the nearest world at or above a node, or zero.
static func world_of(node: Node) -> int:
	while node and not is_world(node):
		node = node.get_parent()
	return node.get_instance_id() if node else 0


func _init(node: Node) -> void:
	_node_id = node.get_instance_id()


func notify(what: int) -> void:
	if what == Node.NOTIFICATION_ENTER_TREE:
		world_id = world_of(_node())
		if world_id:
			_inbox = instance_from_id(world_id).call(&"_seeway_inbox")
		touch()
		if not world_id and OS.is_debug_build() and not Engine.is_editor_hint():
			_node().get_tree().create_timer(_PATIENCE_SECONDS).timeout.connect(_warn_if_alone)
	elif what == Node.NOTIFICATION_EXIT_TREE:
		touch()
		world_id = 0


# For a node with a place that the world reads only when it has changed.
func follow_moves(what: int) -> void:
	if what == Node.NOTIFICATION_ENTER_TREE:
		_node().call(&"set_notify_transform", true)
	elif what == Node3D.NOTIFICATION_TRANSFORM_CHANGED:
		touch()
		# A Node2D is told of the next move only once this has been read.
		if _node() is Node2D and world_id:
			(_node() as Node2D).get_global_transform()


func follow_pauses(what: int) -> void:
	if what in [Node.NOTIFICATION_PAUSED, Node.NOTIFICATION_UNPAUSED, Node.NOTIFICATION_DISABLED, Node.NOTIFICATION_ENABLED]:
		touch()


# For the setter of a setting. Returns the new value.
func change(old: Variant, value: Variant) -> Variant:
	if value != old and Engine.is_editor_hint():
		redraw.call_deferred()
	elif value != old:
		touch()
	return value


# Has the world look at the node again.
func touch() -> void:
	if Engine.is_editor_hint():
		redraw()
	elif world_id:
		_inbox[_node_id] = true


# Updates the node's warnings and gizmo. A node with no place of its own is drawn with its parent.
func redraw() -> void:
	if not Engine.is_editor_hint() or not _node() or not _node().is_inside_tree():
		return
	_node().update_configuration_warnings()
	var drawn := (_node() if _node() is Node3D else _node().get_parent()) as Node3D
	if drawn:
		drawn.update_gizmos()


func warnings() -> PackedStringArray:
	return PackedStringArray([] if world_of(_node()) else [_NO_WORLD])


func _node() -> Node:
	return instance_from_id(_node_id)


func _warn_if_alone() -> void:
	if _node() and _node().is_inside_tree() and not world_id:
		push_warning("Seeway: %s: %s" % [_node().get_path(), _NO_WORLD])
