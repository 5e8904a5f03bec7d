extends RefCounted
# Steps the world's one crowd, which holds every agent node and every crowd node's agents.

const _Avoider := preload("avoider.gd")
const _Barriers := preload("barriers.gd")
const _Bulk := preload("bulk.gd")
const _Native := preload("native.gd")
const _Walker := preload("walker.gd")
const _Walkers := preload("walkers.gd")

var rate := 20.0
var metres_per_pixel := 1.0

var walkers: _Walkers
var crowds: Dictionary[int, _Bulk] = {}
var barriers: _Barriers

var _native: _Native
# Ids go by the order of joining, so that a game that is played again gives the same results.
var _next_id := 1
var _frames_left := 0
var _elapsed := 0.0
var _has_stepped := false


func _init(native: _Native) -> void:
	_native = native
	walkers = _Walkers.new(native)
	barriers = _Barriers.new(native)


func admit(node: _Avoider) -> void:
	var id := node.get_instance_id()
	var walker := node as _Walker
	if walker and not walker._find_parent():
		_native.report("its parent is of the wrong kind: SeewayAgent needs a Node3D, and SeewayAgent2D a Node2D", node)
		dismiss(id)
		return
	if not walkers.has(id) and not crowds.has(id):
		node._first_id = _next_id << 32
		_next_id += 1
	if walker:
		walkers.admit(walker)
	else:
		crowds[id] = node


func dismiss(id: int) -> void:
	walkers.dismiss(id)
	crowds.erase(id)


func update(delta: float) -> void:
	_has_stepped = false
	_elapsed += delta
	if walkers.nodes.is_empty() and crowds.is_empty():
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
func announce(inbox: Dictionary[int, bool]) -> void:
	walkers.announce(inbox, _is_active)
	if not _has_stepped:
		return
	for id: int in walkers.newly_blocked:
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
	walkers.add_rows(_elapsed, metres_per_pixel)
	var first_rows: Dictionary[int, int] = {}
	var rows := walkers.nodes.size()
	for id: int in crowds:
		first_rows[id] = rows
		rows += crowds[id]._add_rows(_native, metres_per_pixel)
	_has_stepped = _native.run(&"step", [dt]) == 0
	if not _has_stepped:
		return
	for id: int in crowds:
		crowds[id]._take_motions(_native, first_rows[id], metres_per_pixel)
	walkers.take_motions()
