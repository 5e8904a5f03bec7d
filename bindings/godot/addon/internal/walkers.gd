extends RefCounted
# A world's agent nodes, side by side in arrays. There may be thousands, and a call into a script costs
# as much as steering an agent, so the usual kind is read and written without one.

const _Native := preload("native.gd")
const _Walker := preload("walker.gd")

var nodes: Array[_Walker] = []
var newly_blocked := PackedInt64Array()

var _native: _Native
var _ids: Array[int] = []
var _signals: Array[Signal] = []
var _safe_velocities := []
# The parent of each 3D agent that is not driven, and else null.
var _parents: Array[Node3D] = []
var _index_of: Dictionary[int, int] = {}
var _blocked := PackedInt64Array()
var _metres_per_pixel := 1.0


func _init(native: _Native) -> void:
	_native = native


func has(id: int) -> bool:
	return _index_of.has(id)


# Adds a node, or takes in its new settings.
func admit(walker: _Walker) -> void:
	var id := walker.get_instance_id()
	if not _index_of.has(id):
		walker._last_position = Vector3.INF
		walker._is_blocked = false
		_index_of[id] = nodes.size()
		nodes.append(walker)
		_ids.append(id)
		_signals.append(Signal(walker, &"velocity_computed"))
		_safe_velocities.append(walker.get(&"preferred_velocity" if walker.driven else &"velocity"))
		_parents.append(null)
	_parents[_index_of[id]] = walker.get_parent() as Node3D if not walker.driven else null
	_native.run(&"set_walker", walker._settings(_metres_per_pixel) + [_index_of[id]], walker)


# The last takes its place. That one may be on its way out too, even freed.
func dismiss(id: int) -> void:
	if not _index_of.has(id):
		return
	var index := _index_of[id]
	var last: _Walker = instance_from_id(_ids[-1])
	_index_of[_ids[-1]] = index
	_index_of.erase(id)
	nodes[index] = last
	_ids[index] = _ids[-1]
	_signals[index] = _signals[-1]
	_safe_velocities[index] = _safe_velocities[-1]
	for list: Array in [nodes, _ids, _signals, _safe_velocities, _parents]:
		list.resize(list.size() - 1)
	if last and index < nodes.size():
		admit(last)


# Starts a step with their rows. Since the last one, so many seconds have passed.
func add_rows(elapsed: float, metres_per_pixel: float) -> void:
	if metres_per_pixel != _metres_per_pixel:
		_metres_per_pixel = metres_per_pixel
		for walker: _Walker in nodes:
			admit(walker)
	var positions := PackedVector3Array()
	var velocities := PackedVector3Array()
	var preferred := PackedVector3Array()
	var goal_distances := PackedFloat32Array()
	positions.resize(nodes.size())
	velocities.resize(nodes.size())
	preferred.resize(nodes.size())
	goal_distances.resize(nodes.size())
	# These properties have one name but different types in 2D and 3D, so the base class lacks them.
	@warning_ignore_start("unsafe_property_access")
	for i: int in nodes.size():
		var walker := nodes[i]
		var parent := _parents[i]
		goal_distances[i] = walker.goal_distance
		if parent and not (parent is CharacterBody3D and (parent as CharacterBody3D).is_on_wall()):
			positions[i] = parent.global_position
			velocities[i] = walker.velocity
			preferred[i] = walker.preferred_velocity
		else:
			var state := walker._state(elapsed, metres_per_pixel)
			positions[i] = state[0]
			velocities[i] = state[1]
			preferred[i] = state[2]
	_native.run(&"add_walkers", [positions, velocities, preferred, goal_distances])


func take_motions() -> void:
	var velocities := PackedVector3Array()
	var blocked := PackedInt32Array()
	var invalid := PackedInt32Array()
	if _native.run(&"read_motions", [0, nodes.size(), 1.0, velocities, blocked, invalid]) < 0:
		return
	_safe_velocities = Array(velocities)
	for i: int in nodes.size():
		if _parents[i]:
			nodes[i].velocity = velocities[i]
		else:
			_safe_velocities[i] = nodes[i]._take_velocity(velocities[i], _metres_per_pixel)
	@warning_ignore_restore("unsafe_property_access")
	for i: int in invalid:
		_native.report("it stands still, since a number of its is not finite, or a size or limit is out of range", nodes[i])
	_mark_blocked(blocked)


# Sends velocity_computed. A node that a handler has moved, freed or turned off is in the world's inbox.
func announce(inbox: Dictionary[int, bool], is_active: Callable) -> void:
	for i: int in _signals.size():
		if inbox.is_empty() or not inbox.has(_ids[i]) or is_active.call(_ids[i]):
			_signals[i].emit(_safe_velocities[i])


func _mark_blocked(indices: PackedInt32Array) -> void:
	var before := _blocked
	_blocked = PackedInt64Array()
	newly_blocked.clear()
	for i: int in indices:
		_blocked.append(_ids[i])
		if not nodes[i]._is_blocked:
			newly_blocked.append(_ids[i])
	for id: int in before:
		if _index_of.has(id):
			nodes[_index_of[id]]._is_blocked = false
	for i: int in indices:
		nodes[i]._is_blocked = true
