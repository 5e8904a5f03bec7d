extends RefCounted
# A world's context and all that it serves. A change of backend makes a new one.
#
# It is not part of the world's node, so that a signal's handler can free that node in mid-frame.

const _Avoider := preload("avoider.gd")
const _Bodies := preload("bodies.gd")
const _Characters := preload("characters.gd")
const _Events := preload("events.gd")
const _Eye := preload("../eye.gd")
const _Light := preload("../light.gd")
const _Link := preload("link.gd")
const _Mind := preload("mind.gd")
const _Native := preload("native.gd")
const _Overlay := preload("overlay.gd")
const _Query := preload("query.gd")
const _Scene := preload("scene.gd")
const _Sight := preload("sight.gd")
const _Smoke := preload("../smoke.gd")
const _Source := preload("source.gd")
const _Steering := preload("steering.gd")
const _Stopgap := preload("stopgap.gd")
const _Target := preload("../target.gd")

var native := _Native.new()
var scene: _Scene
var sight: _Sight
var steering: _Steering
var overlay: _Overlay

var _world_id: int
var _bodies: _Bodies
var _characters: _Characters
var _events: _Events
var _members: Dictionary[int, bool] = {}
var _inbox: Dictionary[int, bool]
# The last arguments of each method that configures the library's world.
var _options: Dictionary[StringName, Array] = {}
var _is_closed := false
var _is_held := false
var _since_look := 0.0
var _may_have_events := false


func _init(world: Node, backend: int, inbox: Dictionary[int, bool], queries: Array[_Query]) -> void:
	_world_id = world.get_instance_id()
	_inbox = inbox
	native.open(backend, world)
	_bodies = _Bodies.new(native)
	scene = _Scene.new(native, _bodies, _world_id)
	_characters = _Characters.new(scene, _bodies, _world_id)
	sight = _Sight.new(native, _bodies, _characters, queries)
	steering = _Steering.new(native, world)
	_events = _Events.new(native, _bodies, sight, steering)


# Ends the context, and leaves the members and the open queries for the world's next hub.
func close(dying_world: Node) -> void:
	_is_closed = true
	native.close()
	scene.close(dying_world)
	overlay = null
	sight.queries.close()
	_inbox.merge(_members)


# Calls the library only where the options have changed.
func configure(method: StringName, options: Array, world: Node) -> void:
	if options != _options.get(method, []):
		_options[method] = options
		native.run(method, options, world)


# Godot has just told the watchers of every move, so only now do eyes and geometry agree.
func start_frame(world: Node3D, delta: float) -> void:
	if not native.is_open:
		_pass_through.call_deferred(delta)
		return
	_read_inbox()
	sight.eyes.choose_space(world.get_world_3d().get_instance_id())
	scene.set_space(sight.eyes.space)
	_characters.update()
	# Eyes would see through what is missing. But a game that adds shapes in every frame must not blind them.
	_is_held = not scene.update() and not _is_held
	_since_look += delta
	if not _is_held:
		_may_have_events = sight.look(world, _since_look) or _may_have_events
		_since_look = 0.0
	_end_frame.call_deferred(delta)


# The game has set its preferred velocities. None of its code runs until all else is done.
func _end_frame(delta: float) -> void:
	var world := instance_from_id(_world_id) as Node3D
	if not native.is_open or not world or not world.is_inside_tree():
		return
	_read_inbox()
	var has_stepped := steering.update(delta)
	for id: int in steering.crowds if has_stepped and not sight.eyes.nodes.is_empty() else {}:
		scene.follow_copies(steering.crowds[id]._shown_multimesh())
	if has_stepped or _may_have_events:
		_may_have_events = false
		_events.take(world)
	if overlay:
		steering.barriers.borders.is_wanted = true
		overlay.draw(world, native, sight, steering)

	var news := sight.news
	var ended := sight.queries.ended
	sight.news = []
	sight.queries.ended = []
	_Mind.announce(news)
	steering.announce(_inbox)
	for query: _Query in ended:
		query.answered.emit(query.exposures)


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


func _read_inbox() -> void:
	if not _inbox.is_empty():
		_update_members()
		sight.eyes.send_departures()
	_bodies.send_departures()


func _update_members() -> void:
	for id: int in _inbox:
		var node := instance_from_id(id) as Node
		if _belongs(node):
			_members[id] = true
			_admit(node)
		elif _members.erase(id):
			_bodies.lose(id)
			scene.dismiss(id)
			sight.dismiss(id)
			steering.dismiss(id)
			steering.barriers.dismiss(id)
	_inbox.clear()


func _belongs(node: Node) -> bool:
	if not node:
		return false
	var link: _Link = node.get(&"_link")
	if link.world_id != _world_id:
		return false
	# A target or an occluder that is off still keeps its geometry from an occluder higher up.
	if node is _Source:
		return true
	return node.get(&"enabled") and (node is not _Avoider or node.can_process())


func _admit(node: Node) -> void:
	if node is _Source:
		scene.admit(node as _Source)
		var target := node as _Target
		if target and not (target.enabled and target._whole() == target):
			_bodies.lose(target.get_instance_id())
	elif node is _Avoider:
		steering.admit(node as _Avoider)
	elif node is _Eye or node is _Smoke or node is _Light:
		sight.admit(node)
	else:
		steering.barriers.admit(node.get_instance_id())
