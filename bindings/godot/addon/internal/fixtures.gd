extends RefCounted
# Keeps the crowd like the engine's own NavigationLink and NavigationObstacle nodes below a world, in 2D and 3D.
# They report no changes, so each is looked at before every step.

const _Barriers := preload("barriers.gd")
const _Link := preload("link.gd")
const _Native := preload("native.gd")
const _Plan := preload("plan.gd")
const _Walker := preload("walker.gd")

# A round obstacle's id as an agent. It is below those of every node's agents.
const _MOST_NUMBERS := 1 << 32

var _native: _Native
var _barriers: _Barriers
var _world_id: int
var _fixtures: Dictionary[int, Fixture] = {}
var _last_number := 0


func _init(native: _Native, barriers: _Barriers, world: Node) -> void:
	_native = native
	_barriers = barriers
	_world_id = world.get_instance_id()
	for kind: String in ["NavigationLink3D", "NavigationLink2D", "NavigationObstacle3D", "NavigationObstacle2D"]:
		for node: Node in world.find_children("*", kind, true, false):
			notice(node)


func notice(node: Node) -> void:
	if (_is_link(node) or node is NavigationObstacle3D or node is NavigationObstacle2D) and _Link.world_of(node) == _world_id:
		var fixture: Fixture = _fixtures.get_or_add(node.get_instance_id(), Fixture.new())
		if not fixture.number:
			_last_number = _last_number % (_MOST_NUMBERS - 1) + 1
			fixture.number = _last_number
		# One on a character that Seeway steers would be in that character's own way.
		fixture.is_agent = not _is_link(node) and node.get_parent().get_children().any(func(other: Node) -> bool: return other is _Walker)
		if not fixture.is_watched:
			fixture.is_watched = true
			node.tree_exiting.connect(fixture.leave, CONNECT_ONE_SHOT)


func update() -> void:
	for id: int in _fixtures.keys():
		var fixture := _fixtures[id]
		var node := instance_from_id(id) as Node
		if not fixture.is_watched:
			_native.run(&"remove_link", [fixture.number])
			_barriers.borders.set_link(fixture.number, 0, [])
			_barriers.remove(id)
			_fixtures.erase(id)
		elif _is_link(node):
			_update_link(node, fixture)
		else:
			_update_outline(node, fixture)


# Adds the round obstacles to a step, after the agents.
func add_rows() -> void:
	for id: int in _fixtures:
		var node := instance_from_id(id) as Node
		if _is_link(node) or not _is_avoided(node, _fixtures[id]) or not node.get(&"radius") > 0.0:
			continue
		var place := _barriers.to_metres(node is Node2D) * _place_of(node)
		var size := place.basis.get_scale().abs()
		var radius: float = node.get(&"radius") * maxf(size.x, size.z)
		if radius > 0.0:
			_native.run(&"add_obstacle", [_fixtures[id].number, node.get(&"avoidance_layers"), radius, _height_of(node), place.origin], node)


func _update_link(node: Node, fixture: Fixture) -> void:
	var place := _barriers.to_metres(node is Node2D) * _place_of(node)
	var ends: Array[Vector3] = []
	for end: Variant in [node.get(&"start_position"), node.get(&"end_position")]:
		ends.append(place * _lifted(end))
	var row := [fixture.number, node.get(&"navigation_layers"), node.get(&"travel_cost"), ends[0], ends[1], node.get(&"bidirectional")]
	if not fixture.becomes(row + [node.get(&"enabled")]):
		return
	var crossings := PackedVector3Array(ends + [ends[1], ends[0]] if node.get(&"bidirectional") else ends)
	if not node.get(&"enabled") or _native.run(&"set_link", row, node) < 0:
		_native.run(&"remove_link", [fixture.number])
		crossings.clear()
	var layers: int = node.get(&"navigation_layers")
	_barriers.borders.set_link(fixture.number, layers, crossings)


func _update_outline(node: Node, fixture: Fixture) -> void:
	var place := _place_of(node)
	var vertices: Variant = node.get(&"vertices")
	var velocity := _lifted(node.get(&"velocity"))
	var is_avoided := _is_avoided(node, fixture)
	if not fixture.becomes([is_avoided, place, vertices, velocity, node.get(&"avoidance_layers"), _height_of(node), _barriers.to_metres(true)]):
		return
	var plan := _Plan.new()
	plan.flat = node is Node2D
	plan.layers = node.get(&"avoidance_layers")
	plan.height = _height_of(node)
	var corners := PackedVector3Array()
	for i: int in len(vertices) if is_avoided else 0:
		corners.append(place * (_lifted(vertices[i]) * Vector3(1.0, 0.0, 1.0)))
	plan.add_outline(corners, true)
	_barriers.set_outline(node, plan, velocity)


func _is_link(node: Node) -> bool:
	return node is NavigationLink3D or node is NavigationLink2D


func _is_avoided(obstacle: Node, fixture: Fixture) -> bool:
	return obstacle.get(&"avoidance_enabled") and not fixture.is_agent


func _height_of(obstacle: Node) -> float:
	var solid := obstacle as NavigationObstacle3D
	return maxf(solid.height * absf(solid.global_basis.get_scale().y), 0.0) if solid else 0.0


# 2D lies on the ground.
func _place_of(node: Node) -> Transform3D:
	if node is Node3D:
		return (node as Node3D).global_transform
	var flat := (node as Node2D).global_transform
	return Transform3D(_lifted(flat.x), Vector3.UP, _lifted(flat.y), _lifted(flat.origin))


func _lifted(point: Variant) -> Vector3:
	if point is Vector3:
		return point
	var flat: Vector2 = point
	return Vector3(flat.x, 0.0, flat.y)


class Fixture:
	var number := 0
	var is_watched := false
	var is_agent := false
	var _state := []

	func leave() -> void:
		is_watched = false

	# Returns whether that is a change.
	func becomes(state: Array) -> bool:
		var is_changed := state != _state
		_state = state
		return is_changed
