extends RefCounted
# Steps the world's one crowd, which holds every agent node and every crowd node's agents.

const _Avoider := preload("avoider.gd")
const _Bulk := preload("bulk.gd")
const _Native := preload("native.gd")
const _Walker := preload("walker.gd")
const _Barriers := preload("barriers.gd")

var rate := 20.0
var metres_per_pixel := 1.0

var walkers: Dictionary[int, _Walker] = {}
var crowds: Dictionary[int, _Bulk] = {}
var barriers: _Barriers

var _native: _Native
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
	if walkers.has(id) or crowds.has(id):
		return
	node._first_id = _next_id << 32
	_next_id += 1
	if walker:
		walker._last_position = Vector3.INF
		walker._is_blocked = false
		walkers[id] = walker
	else:
		crowds[id] = node


func dismiss(id: int) -> void:
	walkers.erase(id)
	crowds.erase(id)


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


# Sends the signals. A handler may free any node, so each is looked up as its turn comes.
func announce() -> void:
	for id: int in walkers.keys():
		var walker: _Walker = instance_from_id(id)
		if walker and walker.enabled and walker.is_inside_tree():
			walker.emit_signal(&"velocity_computed", walker._safe_velocity)
	if not _has_stepped:
		return
	for id: int in _newly_blocked:
		_send(id, &"blocked")
	for id: int in crowds.keys():
		_send(id, &"stepped")


func _send(id: int, event: StringName) -> void:
	var node: _Avoider = instance_from_id(id)
	if node and node.enabled and node.is_inside_tree():
		node.emit_signal(event)


func _step(dt: float) -> void:
	var stepping: Array[_Walker] = walkers.values()
	var api := _native.api
	for walker: _Walker in stepping:
		walker._add_row(api, _elapsed, metres_per_pixel)
	var first_rows: Dictionary[int, int] = {}
	var rows := stepping.size()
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
	_native.run(&"read_motions", [0, stepping.size(), 1.0, velocities, blocked, invalid])
	for i: int in velocities.size():
		stepping[i]._take_velocity(velocities[i], metres_per_pixel)
	for i: int in invalid:
		_native.report("it stands still, since a number of its is not finite, or a size or limit is out of range", stepping[i])
	_mark_blocked(stepping, blocked)


func _mark_blocked(stepping: Array[_Walker], indices: PackedInt32Array) -> void:
	var before := _blocked
	_blocked = PackedInt64Array()
	_newly_blocked.clear()
	for i: int in indices:
		_blocked.append(stepping[i].get_instance_id())
		if not stepping[i]._is_blocked:
			_newly_blocked.append(_blocked[-1])
	for id: int in before:
		if walkers.has(id):
			walkers[id]._is_blocked = false
	for i: int in indices:
		stepping[i]._is_blocked = true
