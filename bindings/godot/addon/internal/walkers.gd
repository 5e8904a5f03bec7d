extends RefCounted
# A world's agent nodes, side by side in arrays. There may be thousands, and a call into a script costs
# as much as steering an agent, so the usual kind is read and written without one.

const _Borders := preload("borders.gd")
const _Native := preload("native.gd")
const _Walker := preload("walker.gd")

var nodes: Array[_Walker] = []

var _native: _Native
var _borders: _Borders
var _ids: Array[int] = []
var _signals: Array[Signal] = []
var _velocities := PackedVector3Array()
var _goals := PackedVector3Array()
var _flags := PackedByteArray()
var _safe_velocities := []
# The parent of each 3D agent, and null for a 2D one.
var _parents: Array[Node3D] = []
# The indices of the 2D agents, of those and the driven ones, and of those whose parent is a CharacterBody3D.
var _flat := PackedInt32Array()
var _unusual := PackedInt32Array()
var _bodies := PackedInt32Array()
# The indices of those whose upward speed is the game's, and by index the preferred one that each safe velocity is for.
var _jumpers := PackedInt32Array()
var _rises := PackedFloat32Array()
var _is_sorted := false
var _index_of: Dictionary[int, int] = {}
var _metres_per_pixel := 1.0


func _init(native: _Native, borders: _Borders) -> void:
	_native = native
	_borders = borders


func has(id: int) -> bool:
	return _index_of.has(id)


# Adds a node, or takes in its new settings.
func admit(walker: _Walker) -> void:
	var id := walker.get_instance_id()
	if not _index_of.has(id):
		_index_of[id] = nodes.size()
		nodes.append(walker)
		_ids.append(id)
		_signals.append(Signal(walker, &"velocity_computed"))
		_safe_velocities.append(walker.get(&"preferred_velocity" if walker.driven else &"velocity"))
		_parents.append(null)
		_velocities.append(walker._velocities[walker._slot])
		_goals.append(walker._goals[walker._slot])
		_flags.append(0)
		_rises.append(_velocities[-1].y)
	walker._velocities = _velocities
	walker._goals = _goals
	walker._flags = _flags
	walker._slot = _index_of[id]
	_is_sorted = false
	_parents[_index_of[id]] = walker.get_parent() as Node3D
	_native.run(&"set_walker", walker._settings(_metres_per_pixel, _borders.layers_for(walker)) + [walker.driven, _index_of[id]], walker)


# The last takes its place. That one may be on its way out too, even freed.
func dismiss(id: int) -> void:
	if not _index_of.has(id):
		return
	var index := _index_of[id]
	var leaving: _Walker = instance_from_id(id)
	var last: _Walker = instance_from_id(_ids[-1])
	if _is_ours(leaving):
		leaving._velocities = _velocities.slice(index, index + 1)
		leaving._goals = _goals.slice(index, index + 1)
		leaving._flags = PackedByteArray([0])
		leaving._slot = 0
	_is_sorted = false
	_velocities[index] = _velocities[-1]
	_velocities.resize(_velocities.size() - 1)
	_goals[index] = _goals[-1]
	_goals.resize(_goals.size() - 1)
	_flags[index] = _flags[-1]
	_flags.resize(_flags.size() - 1)
	_rises[index] = _rises[-1]
	_rises.resize(_rises.size() - 1)
	_index_of[_ids[-1]] = index
	_index_of.erase(id)
	nodes[index] = last
	_ids[index] = _ids[-1]
	_signals[index] = _signals[-1]
	_safe_velocities[index] = _safe_velocities[-1]
	for list: Array in [nodes, _ids, _signals, _safe_velocities, _parents]:
		list.resize(list.size() - 1)
	if _is_ours(last):
		admit(last)


# Starts a step with their rows.
func add_rows(metres_per_pixel: float) -> void:
	if metres_per_pixel != _metres_per_pixel:
		_metres_per_pixel = metres_per_pixel
		for walker: _Walker in nodes:
			admit(walker)
	if not _is_sorted:
		_sort()
	var positions := PackedVector3Array()
	var preferred := PackedVector3Array()
	var goal_distances := PackedFloat32Array()
	positions.resize(nodes.size())
	preferred.resize(nodes.size())
	goal_distances.resize(nodes.size())
	# These properties have one name but different types in 2D and 3D, so the base class lacks them.
	@warning_ignore_start("unsafe_property_access")
	for i: int in nodes.size():
		goal_distances[i] = nodes[i].goal_distance
		if _parents[i]:
			positions[i] = _parents[i].global_position
			preferred[i] = nodes[i].preferred_velocity
			_rises[i] = preferred[i].y
	@warning_ignore_restore("unsafe_property_access")
	for i: int in _bodies:
		var body := _parents[i] as CharacterBody3D
		if body.is_on_wall():
			_velocities[i] = body.get_real_velocity()
	for i: int in _flat:
		var state := nodes[i]._state()
		positions[i] = state[0]
		preferred[i] = state[1]
	_native.run(&"add_walkers", [positions, _velocities, preferred, _goals, goal_distances])


func take_motions() -> void:
	if _native.run(&"read_motions", [0, nodes.size(), 1.0, _velocities, _flags]) < 0:
		return
	_safe_velocities = Array(_velocities)
	for i: int in _unusual:
		_safe_velocities[i] = nodes[i]._take_velocity(_velocities[i], _metres_per_pixel)


# Between steps, the upward part is still this frame's, so that a jump is not late. The last step may have held some of it back.
func follow_jumps() -> void:
	if not _is_sorted:
		_sort()
	@warning_ignore_start("unsafe_property_access")
	for i: int in _jumpers:
		var rise: float = nodes[i].preferred_velocity.y
		if rise != _rises[i]:
			var velocity: Vector3 = _safe_velocities[i]
			velocity.y = rise - (_rises[i] - velocity.y)
			_safe_velocities[i] = velocity
			_velocities[i].y = velocity.y
			_rises[i] = rise
	@warning_ignore_restore("unsafe_property_access")


# Sends velocity_computed. A node that a handler has moved, freed or turned off is in the world's inbox.
func announce(inbox: Dictionary[int, bool], is_active: Callable) -> void:
	for i: int in _signals.size():
		if inbox.is_empty() or not inbox.has(_ids[i]) or is_active.call(_ids[i]):
			_signals[i].emit(_safe_velocities[i])


# One that is on its way out may have joined another world already.
func _is_ours(walker: _Walker) -> bool:
	return walker != null and is_same(walker._velocities, _velocities)


func _sort() -> void:
	_is_sorted = true
	_flat.clear()
	_unusual.clear()
	_bodies.clear()
	_jumpers.clear()
	for i: int in _parents.size():
		if not _parents[i]:
			_flat.append(i)
		elif _parents[i] is CharacterBody3D:
			_bodies.append(i)
		if not _parents[i] or nodes[i].driven:
			_unusual.append(i)
		if _parents[i] and (nodes[i].driven or not nodes[i].navigate):
			_jumpers.append(i)
