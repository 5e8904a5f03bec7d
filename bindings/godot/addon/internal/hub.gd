extends RefCounted
# A world's contexts and all that they serve. A change of backend makes a new one.
#
# It is not part of the world's node, so that a signal's handler can free that node in mid-frame.

const _Avoider := preload("avoider.gd")
const _Dimension := preload("dimension.gd")
const _Dimension2D := preload("dimension_2d.gd")
const _Events := preload("events.gd")
const _Fence := preload("fence.gd")
const _FogLink := preload("fog_link.gd")
const _Link := preload("link.gd")
const _Native := preload("native.gd")
const _Overlay := preload("overlay.gd")
const _Query := preload("query.gd")
const _Saved := preload("saved.gd")
const _Senses := preload("senses.gd")
const _Source := preload("source.gd")
const _Steering := preload("steering.gd")
const _Stopgap := preload("stopgap.gd")

# That of 3D, which also has the crowd.
var native: _Native
# Those of 3D, and then those of 2D if any are wanted.
var senses: Array[_Senses] = []
var steering: _Steering
var overlay: _Overlay

var ambient_light := 1.0
var max_rays := 0
# The arguments of each method that configures the library's worlds.
var options: Dictionary[StringName, Array] = {}

var _world_id: int
var _members: Dictionary[int, bool] = {}
var _inbox: Dictionary[int, bool]
var _flat_queries: Array[_Query]
# A saved game that has yet to be loaded, or to be loaded again once the rest of the level is there. The list is the world node's.
var _loads: Array[_Saved]
var _is_closed := false
var _is_announcing := false


func _init(world: Node, backend: int, inbox: Dictionary[int, bool], queries: Array[_Query], flat_queries: Array[_Query], loads: Array[_Saved]) -> void:
	_world_id = world.get_instance_id()
	_inbox = inbox
	_flat_queries = flat_queries
	_loads = loads
	senses.append(_Senses.new(world, _Dimension.new(), backend, 0, queries))
	native = senses[0].native
	steering = _Steering.new(native, world)


# Ends the contexts, and leaves the members and the open queries for the world's next hub.
func close(dying_world: Node) -> void:
	_is_closed = true
	_close_flat(dying_world)
	senses[0].close(dying_world)
	overlay = null
	_inbox.merge(_members)


# What 2D eyes and fogs know is in metres, so a new scale starts them afresh.
func set_scale(metres_per_pixel: float) -> void:
	if metres_per_pixel == steering.metres_per_pixel:
		return
	steering.metres_per_pixel = metres_per_pixel
	_close_flat(null)


# 2D is always on the CPU, so that it starts no second GPU. It shares the crowd, over whose regions noises travel.
func senses_of(is_flat: bool) -> _Senses:
	if is_flat and senses.size() == 1:
		var crowd := PackedInt64Array([0])
		native.run(&"get_crowd", [crowd])
		senses.append(_Senses.new(_world(), _Dimension2D.new(steering.metres_per_pixel), _Native.CPU, crowd[0], _flat_queries))
	return senses[int(is_flat)]


func notice(node: Node) -> void:
	for each: _Senses in senses:
		each.scene.notice(node)
	steering.fixtures.notice(node)


func start_frame(delta: float) -> void:
	if not native.is_open:
		_pass_through.call_deferred(delta)
		return
	_read_inbox()
	if not _loads.is_empty():
		_load()
		_loads.clear()
	if not _flat_queries.is_empty():
		senses_of(true)
	for each: _Senses in senses:
		if not each.hearing.noises.is_empty() and not each.hearing.is_empty():
			steering.update_ground()
		each.configure(options, _world())
		each.eyes.explains = overlay != null
		each.look(_world(), delta, ambient_light, max_rays)
	_end_frame.call_deferred(delta)


func save() -> PackedByteArray:
	return _loads[0].bytes.duplicate() if _loads else _Saved.write(_world(), senses, steering)


# Loads at once what it can. A signal's handler must not change who is served, so from one it waits for the next frame.
func load_saved(saved: _Saved) -> void:
	_loads.assign([saved])
	for each: _Senses in senses:
		each.hearing.noises.clear()
	if _is_announcing or not _world().is_inside_tree():
		return
	_admit_arrivals()
	if _load():
		_loads.clear()
	_is_announcing = true
	for each: _Senses in senses.duplicate():
		each.announce()
	_is_announcing = false


func _world() -> Node3D:
	return instance_from_id(_world_id)


# Returns whether all that was saved has found its node.
func _load() -> bool:
	var saved := _loads[0]
	if saved.worlds.size() > 1:
		senses_of(true)
	elif senses.size() > 1:
		_close_flat(null)
		_admit_arrivals()
	return saved.give(_world(), senses, steering)


func _close_flat(dying_world: Node) -> void:
	if senses.size() > 1:
		_inbox.merge(senses[1].members)
		senses[1].close(dying_world)
		senses.resize(1)


# The game has set its preferred velocities. None of its code runs until all else is done.
func _end_frame(delta: float) -> void:
	var world := _world()
	if not native.is_open or not world or not world.is_inside_tree():
		return
	_read_inbox()
	var has_stepped := steering.update(delta)
	for id: int in steering.crowds if has_stepped and senses[0].may_have_events else {}:
		senses[0].scene.follow_copies(steering.crowds[id]._shown_multimesh())
	for each: _Senses in senses:
		if each.may_have_events or (has_stepped and each.native == native):
			each.may_have_events = false
			_Events.new(each, steering).take(world)
	if overlay:
		steering.barriers.borders.is_wanted = true
		overlay.draw(world, senses, steering)

	var served := senses.duplicate()
	_is_announcing = true
	for each: _Senses in served:
		each.announce()
	steering.announce(_inbox)
	_is_announcing = false
	for each: _Senses in served:
		each.answer_queries()


# With no library, agents still move.
func _pass_through(delta: float) -> void:
	if _is_closed:
		return
	for id: int in _inbox:
		_members[id] = true
	_inbox.clear()
	for id: int in _members.keys():
		var node := instance_from_id(id) as _Avoider
		if _belongs(node):
			_Stopgap.move(node, delta)
		else:
			_members.erase(id)


# Those that are leaving wait for the frame, since Godot may be in the middle of removing them.
func _admit_arrivals() -> void:
	for id: int in _inbox.keys():
		var node := instance_from_id(id) as Node
		if _belongs(node):
			_inbox.erase(id)
			_members[id] = true
			_admit(node)


func _read_inbox() -> void:
	_admit_arrivals()
	for id: int in _inbox:
		if _members.erase(id):
			for each: _Senses in senses:
				each.dismiss(id)
			steering.dismiss(id)
			steering.barriers.dismiss(id)
	_inbox.clear()
	for each: _Senses in senses:
		each.send_departures()


func _belongs(node: Node) -> bool:
	if not node:
		return false
	var link: _Link = node.get(&"_link")
	if link.world_id != _world_id:
		return false
	# A target or an occluder that is off still keeps its geometry from an occluder higher up, and a fog what was explored.
	if node is _Source or link is _FogLink:
		return true
	return node.get(&"enabled") and (node is not _Avoider or node.can_process())


func _admit(node: Node) -> void:
	if node is _Avoider:
		steering.admit(node as _Avoider)
	elif node.get(&"_link") is _Fence:
		steering.barriers.admit(node.get_instance_id())
	else:
		senses_of((node as _Source)._is_flat() if node is _Source else node is Node2D).admit(node)
