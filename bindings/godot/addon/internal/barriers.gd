extends RefCounted
# Keeps the crowd's walls and regions like the SeewayWalls and SeewayWalls2D nodes.

const _Borders := preload("borders.gd")
const _Fence := preload("fence.gd")
const _Native := preload("native.gd")
const _Plan := preload("plan.gd")

# The last plan of each node.
var plans: Dictionary[int, _Plan] = {}
var borders: _Borders

var _native: _Native
var _changed: Dictionary[int, bool] = {}
# Where the region of each node that has one was, and whether it was enabled.
var _region_states: Dictionary[int, Array] = {}
# The first id and the number of the walls that are set, by a node's id.
var _ranges: Dictionary[int, PackedInt64Array] = {}
var _next_id := 1
# The id of the region of each node that has had one. They go by the order of joining, so that a replay gives the same results.
var _region_ids: Dictionary[int, int] = {}
var _metres_per_pixel := 0.0


func _init(native: _Native) -> void:
	_native = native
	borders = _Borders.new(native)


func admit(id: int) -> void:
	_changed[id] = true


func dismiss(id: int) -> void:
	_region_states.erase(id)
	if plans.has(id):
		_changed[id] = false
	else:
		_changed.erase(id)


func update(metres_per_pixel: float) -> void:
	var rescaled := metres_per_pixel != _metres_per_pixel
	_metres_per_pixel = metres_per_pixel
	for id: int in plans.keys() if rescaled else _region_states.keys():
		if not _changed.has(id) and (rescaled or _fence_of(id).region_state() != _region_states[id]):
			_changed[id] = true

	for id: int in _changed:
		var before: _Plan = plans.get(id)
		var plan := _replan(id, _changed[id])
		if before and plan and not rescaled and before.has_border_of(plan):
			# A border is known by its plans, so it keeps the one that it was made from.
			before.segments = plan.segments
			plans[id] = before
		elif (before and before.triangles) or (plan and plan.triangles):
			borders.spoil()
	_changed.clear()


func update_borders() -> void:
	borders.update(plans, _metres_per_pixel)


func _fence_of(id: int) -> _Fence:
	return instance_from_id(id).get(&"_link")


func _replan(id: int, is_present: bool) -> _Plan:
	remove(id)
	_region_states.erase(id)
	if not is_present:
		plans.erase(id)
		_native.run(&"remove_region", [_region_ids.get(id, 0)])
		_region_ids.erase(id)
		return null
	var node := instance_from_id(id) as Node
	var plan := _fence_of(id).plan()
	plans[id] = plan
	var state := _fence_of(id).region_state()
	if not state.is_empty():
		_region_states[id] = state
	set_outline(node, plan, Vector3.ZERO)
	_set_region(node, plan)
	return plan


# Replaces the walls of a node's outline. The velocity is in the plan's unit.
func set_outline(node: Node, plan: _Plan, velocity: Vector3) -> void:
	remove(node.get_instance_id())
	if not plan.segments.is_empty():
		var scaled := to_metres(plan.flat)
		_note(node.get_instance_id(), _native.run(&"set_segments", [_next_id, plan.layers, plan.height, scaled * plan.segments, scaled * velocity], node))


func _set_region(node: Node, plan: _Plan) -> void:
	var id: int = _region_ids.get_or_add(node.get_instance_id(), _next_id)
	_next_id += 1
	var scaled := to_metres(plan.flat)
	var weld := maxf(plan.margin * scaled.basis.x.x, _Borders.WELD_DISTANCE)
	if plan.triangles.is_empty() or _native.run(&"set_region", [id, plan.navigation_layers, plan.travel_cost, weld, scaled * plan.triangles], node) < 0:
		_native.run(&"remove_region", [id])


func to_metres(flat: bool) -> Transform3D:
	return Transform3D.IDENTITY.scaled(Vector3.ONE * (_metres_per_pixel if flat else 1.0))


func _note(key: int, count: int) -> void:
	if count > 0:
		_ranges[key] = PackedInt64Array([_next_id, count])
		_next_id += count


func remove(key: int) -> void:
	if _ranges.has(key):
		_native.run(&"remove_walls", [_ranges[key][0], _ranges[key][1]])
		_ranges.erase(key)
