extends RefCounted
# Finds the character that an eye, an ear or a light belongs to, so that it does not get in its own way.

signal body_changed(id: int)

const _Bodies := preload("bodies.gd")
const _Dimension := preload("dimension.gd")
const _Geometry := preload("geometry.gd")
const _Patrol := preload("patrol.gd")
const _Scene := preload("scene.gd")

# In metres: the most that a character without a target or a physics body can measure, and how far
# beside one of its meshes an eye can be.
const _MAX_SIZE := 3.0
const _MAX_REACH := 0.25

# By the id of each eye, ear and light.
var bodies: Dictionary[int, int] = {}

var _world_id: int
var _dimension: _Dimension
var _scene: _Scene
var _numbers: _Bodies
# The body that each character has while it has no target.
var _own_bodies: Dictionary[int, int] = {}
var _character_of: Dictionary[int, int] = {}
var _users: Dictionary[int, int] = {}
var _patrol := _Patrol.new()
var _newcomers: Dictionary[int, bool] = {}


func _init(dimension: _Dimension, scene: _Scene, numbers: _Bodies, world_id: int) -> void:
	_dimension = dimension
	_scene = scene
	_numbers = numbers
	_world_id = world_id


func admit(id: int) -> void:
	_patrol.add(id)
	_newcomers[id] = true


func dismiss(id: int) -> void:
	_patrol.remove(id)
	_newcomers.erase(id)
	_release(id)
	bodies.erase(id)


func update() -> void:
	if _scene.targets_changed:
		_scene.targets_changed = false
		for id: int in bodies:
			_newcomers[id] = true
	# Meshes may come later than the eye.
	if _patrol.size():
		_newcomers[_patrol.next()] = true
	for id: int in _newcomers:
		_resolve(instance_from_id(id) as Node)
	_newcomers.clear()


func _resolve(member: Node) -> void:
	var id := member.get_instance_id()
	var chosen: Variant = member.get(&"character")
	var character: Node = chosen if is_instance_valid(chosen) else _find(member)
	var character_id := character.get_instance_id() if character else 0
	if _character_of.get(id, 0) != character_id:
		_release(id)
		if character:
			_character_of[id] = character_id
			_users[character_id] = _users.get(character_id, 0) + 1
	var body := 0
	if character:
		if not _own_bodies.has(character_id):
			_own_bodies[character_id] = _numbers.take_number()
		var target_body := _first_body_below(character)
		body = target_body if target_body else _own_bodies[character_id]
		_scene.set_character(character_id, body)
	if body != bodies.get(id, -1):
		bodies[id] = body
		body_changed.emit(id)


func _release(id: int) -> void:
	var character_id: int = _character_of.get(id, 0)
	if not _character_of.erase(id):
		return
	_users[character_id] -= 1
	if _users[character_id] == 0:
		_users.erase(character_id)
		_own_bodies.erase(character_id)
		_scene.set_character(character_id, 0)


func _find(member: Node) -> Node:
	var ancestors: Array[Node] = []
	var node := member.get_parent()
	while node.get_instance_id() != _world_id:
		if _dimension.is_moving_body(node) or _scene.body_at(node):
			return node
		ancestors.append(node)
		node = node.get_parent()

	# Failing that, the lowest node that is no larger than a person and has a mesh where the member is.
	var placed := member if _dimension.has(member) else member.get_parent()
	if not _dimension.has(placed):
		return null
	var point := _dimension.transform_of(placed).origin
	for ancestor: Node in ancestors:
		var boxes: Array[AABB] = []
		if not _is_small(ancestor, point, boxes):
			break
		for box: AABB in boxes:
			var level := Vector3(point.x, box.get_center().y, point.z)
			if box.grow(_MAX_REACH).has_point(level):
				return ancestor
	return null


# Whether all meshes below a node are near a point. It gathers their bounds, and gives up at the first that is not.
func _is_small(node: Node, point: Vector3, boxes: Array[AABB]) -> bool:
	if node.is_in_group(_Geometry.IGNORED_GROUP):
		return true
	var bounds: Variant = _dimension.bounds_of(node)
	if bounds != null:
		var box: AABB = bounds
		if not box.is_finite() or box.expand(point).get_longest_axis_size() > _MAX_SIZE:
			return false
		boxes.append(box)
	for i: int in node.get_child_count():
		if not _is_small(node.get_child(i), point, boxes):
			return false
	return true


func _first_body_below(node: Node) -> int:
	var body := _scene.body_at(node)
	for i: int in node.get_child_count():
		if body:
			break
		body = _first_body_below(node.get_child(i))
	return body
