extends RefCounted
# Steps the world's one crowd, which holds every agent node and every crowd node's agents.

const _Avoider := preload("avoider.gd")
const _Bulk := preload("bulk.gd")
const _Native := preload("native.gd")
const _Walker := preload("walker.gd")
const _Barriers := preload("barriers.gd")

var rate := 20.0
var metres_per_pixel := 1.0

var walkers: Array[_Walker] = []
var crowds: Dictionary[int, _Bulk] = {}
var barriers: _Barriers

var _native: _Native
# For each walker, so that sending thousands of signals in a frame need not visit their scripts.
var _ids := PackedInt64Array()
var _signals: Array[Signal] = []
var _safe_velocities := []
var _index_of: Dictionary[int, int] = {}
# Ids go by the order of joining, so that a game that is played again gives the same results.
var _next_id := 1
var _frames_left := 0
var _elapsed := 0.0
var _has_stepped := false
var _newly_blocked := PackedInt64Array()
var _blocked := PackedInt64Array()


func _init(native: _Native) -> void:
	_native = native
	barriers = _Barriers.new(native)


func admit(node: _Avoider) -> void:
	var id := node.get_instance_id()
	var walker := node as _Walker
	if walker and not walker._find_parent():
		_native.report("its parent is of the wrong kind: SeewayAgent needs a Node3D, and SeewayAgent2D a Node2D", node)
		dismiss(id)
		return
	if _index_of.has(id) or crowds.has(id):
		return
	node._first_id = _next_id << 32
	_next_id += 1
	if walker:
		walker._last_position = Vector3.INF
		walker._is_blocked = false
		_index_of[id] = walkers.size()
		walkers.append(walker)
		_ids.append(id)
		_signals.append(Signal(walker, &"velocity_computed"))
		_safe_velocities.append(walker.get(&"preferred_velocity" if walker.driven else &"velocity"))
	else:
		crowds[id] = node


func dismiss(id: int) -> void:
	crowds.erase(id)
	if not _index_of.has(id):
		return
	# The last takes its place. That one may have been freed too.
	var index := _index_of[id]
	_index_of[_ids[-1]] = index
	_index_of.erase(id)
	_ids[index] = _ids[-1]
	_ids.resize(_ids.size() - 1)
	walkers[index] = instance_from_id(_ids[index]) if index < _ids.size() else null
	_signals[index] = _signals[-1]
	_safe_velocities[index] = _safe_velocities[-1]
	for list: Array in [walkers, _signals, _safe_velocities]:
		list.resize(_ids.size())


func update(delta: float) -> void:
	_has_stepped = false
	_elapsed += delta
	if walkers.is_empty() and crowds.is_empty():
		_frames_left = 0
		return
	var frames := maxi(roundi(Engine.physics_ticks_per_second / rate), 1) if rate > 0.0 else 1
	_frames_left = mini(_frames_left, frames) - 1
	if _frames_left <= 0:
		_frames_left = frames
		barriers.update(metres_per_pixel)
		_step(frames * delta)
		_elapsed = 0.0
	for id: int in crowds:
		crowds[id]._advance(_native, delta)


# Sends the signals. A node that a handler has moved, freed or turned off is in the world's inbox.
func announce(inbox: Dictionary[int, bool]) -> void:
	for i: int in _signals.size():
		if not inbox.has(_ids[i]) or _is_active(_ids[i]):
			_signals[i].emit(_safe_velocities[i])
	if not _has_stepped:
		return
	for id: int in _newly_blocked:
		_send(id, &"blocked")
	for id: int in crowds.keys():
		_send(id, &"stepped")


func _is_active(id: int) -> bool:
	var node: _Avoider = instance_from_id(id)
	return node != null and node.enabled and node.is_inside_tree()


func _send(id: int, event: StringName) -> void:
	if _is_active(id):
		instance_from_id(id).emit_signal(event)


func _step(dt: float) -> void:
	var api := _native.api
	for i: int in walkers.size():
		walkers[i]._add_row(api, _elapsed, metres_per_pixel)
	var first_rows: Dictionary[int, int] = {}
	var rows := walkers.size()
	for id: int in crowds:
		first_rows[id] = rows
		rows += crowds[id]._add_rows(_native, metres_per_pixel)
	_has_stepped = _native.run(&"step", [dt]) == 0
	if not _has_stepped:
		return
	for id: int in crowds:
		crowds[id]._take_motions(_native, first_rows[id], metres_per_pixel)

	var velocities := PackedVector3Array()
	var blocked := PackedInt32Array()
	var invalid := PackedInt32Array()
	_native.run(&"read_motions", [0, walkers.size(), 1.0, velocities, blocked, invalid])
	for i: int in velocities.size():
		_safe_velocities[i] = walkers[i]._take_velocity(velocities[i], metres_per_pixel)
	for i: int in invalid:
		_native.report("it stands still, since a number of its is not finite, or a size or limit is out of range", walkers[i])
	_mark_blocked(blocked)


func _mark_blocked(indices: PackedInt32Array) -> void:
	var before := _blocked
	_blocked = PackedInt64Array()
	_newly_blocked.clear()
	for i: int in indices:
		_blocked.append(_ids[i])
		if not walkers[i]._is_blocked:
			_newly_blocked.append(_blocked[-1])
	for id: int in before:
		if _index_of.has(id):
			walkers[_index_of[id]]._is_blocked = false
	for i: int in indices:
		walkers[i]._is_blocked = true
