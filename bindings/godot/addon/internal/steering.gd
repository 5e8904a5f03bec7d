extends RefCounted
# Gathers a frame of the world's one crowd, which holds every agent node and every crowd node's agents.

const _Avoider := preload("avoider.gd")
const _Barriers := preload("barriers.gd")
const _Bulk := preload("bulk.gd")
const _Fixtures := preload("fixtures.gd")
const _Native := preload("native.gd")
const _Walker := preload("walker.gd")
const _Walkers := preload("walkers.gd")

# An agent's id is its node's number, above its own in a crowd node.
const _INDEX_BITS := 32

var metres_per_pixel := 1.0

# By instance id. They go by the order of joining, so that a game that is played again gives the same results.
var numbers: Dictionary[int, int] = {}
var walkers: _Walkers
var crowds: Dictionary[int, _Bulk] = {}
var barriers: _Barriers
var fixtures: _Fixtures

var _native: _Native
var _node_ids: Dictionary[int, int] = {}
var _last_number := 0
var _last_step_had_rows := false
# These three are of this frame.
var _has_stepped := false
var _news: Array[Array] = []
var _last_refused_id := 0


func _init(native: _Native, world: Node) -> void:
	_native = native
	barriers = _Barriers.new(native)
	walkers = _Walkers.new(native, barriers.borders)
	fixtures = _Fixtures.new(native, barriers, world)


func admit(node: _Avoider) -> void:
	var id := node.get_instance_id()
	var walker := node as _Walker
	if walker and not walker._find_parent():
		_native.report("its parent is of the wrong kind: SeewayAgent needs a Node3D, and SeewayAgent2D a Node2D", node)
		dismiss(id)
		return
	if not numbers.has(id):
		_last_number += 1
		numbers[id] = _last_number
		_node_ids[_last_number] = id
	node._first_id = numbers[id] << _INDEX_BITS
	if walker:
		walkers.admit(walker)
	else:
		crowds[id] = node


func dismiss(id: int) -> void:
	if numbers.has(id):
		_node_ids.erase(numbers[id])
		numbers.erase(id)
		walkers.dismiss(id)
		crowds.erase(id)


# Returns whether the agents were stepped.
func update(delta: float) -> bool:
	_has_stepped = false
	_news.clear()
	_last_refused_id = 0
	if numbers.is_empty() and not _last_step_had_rows:
		return false
	if _native.run(&"step_due", [delta]) == 0:
		update_ground()
		_step(delta)
	else:
		# The nodes keep their velocities, so the library needs only the time.
		_native.run(&"step", [delta])
		walkers.follow_jumps()
	for id: int in crowds:
		crowds[id]._advance(_native, delta)
	return _has_stepped


func update_ground() -> void:
	barriers.update(metres_per_pixel)
	fixtures.update()


# The library's ids of a node's agents, by index.
func agent_ids_of(id: int) -> PackedInt64Array:
	var ids := PackedInt64Array()
	for own: int in crowds[id]._numbers if crowds.has(id) else PackedInt32Array([0]):
		ids.append((numbers[id] << _INDEX_BITS) + own)
	return ids


func note(event: StringName, agent_id: int) -> void:
	var id: int = _node_ids.get(agent_id >> _INDEX_BITS, 0)
	if walkers.has(id):
		_news.append([id, event])


# A bad setting refuses all of a crowd node's agents, so only the first is named.
func report_refused(agent_id: int, reason: String) -> void:
	var id: int = _node_ids.get(agent_id >> _INDEX_BITS, 0)
	if id != _last_refused_id:
		_last_refused_id = id
		var who := "agent %d" % crowds[id]._numbers.find(agent_id % (1 << _INDEX_BITS)) if crowds.has(id) else "it"
		_native.report("%s stands still: %s" % [who, reason], instance_from_id(id) as Node)


# Sends the signals. A handler may free any node, so each is looked up as its turn comes.
func announce(inbox: Dictionary[int, bool]) -> void:
	walkers.announce(inbox, _is_active)
	if not _has_stepped:
		return
	for news: Array in _news:
		_send.callv(news)
	for id: int in crowds.keys():
		_send(id, &"stepped")


func _is_active(id: int) -> bool:
	var node: _Avoider = instance_from_id(id)
	return node != null and node.enabled and node.is_inside_tree()


func _send(id: int, event: StringName) -> void:
	if _is_active(id):
		instance_from_id(id).emit_signal(event)


func _step(delta: float) -> void:
	walkers.add_rows(metres_per_pixel)
	var first_rows: Dictionary[int, int] = {}
	var rows := walkers.nodes.size()
	for id: int in crowds:
		first_rows[id] = rows
		rows += crowds[id]._add_rows(_native, metres_per_pixel, barriers.borders.layers_for(crowds[id]))
	fixtures.add_rows()
	barriers.update_borders()
	_last_step_had_rows = rows > 0
	_has_stepped = _native.run(&"step", [delta]) == 0
	if not _has_stepped:
		return
	for id: int in crowds:
		crowds[id]._take_motions(_native, first_rows[id], metres_per_pixel)
	walkers.take_motions()
