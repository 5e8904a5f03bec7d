extends RefCounted
# One of the library's worlds, and the rows of its frame. A SeewayWorld has one for 3D, and another once it serves a 2D sense.

const _Air := preload("air.gd")
const _Bodies := preload("bodies.gd")
const _Characters := preload("characters.gd")
const _ConeLink := preload("cone_link.gd")
const _Cones := preload("cones.gd")
const _Dimension := preload("dimension.gd")
const _Eyes := preload("eyes.gd")
const _FogLink := preload("fog_link.gd")
const _Fogs := preload("fogs.gd")
const _Hearing := preload("hearing.gd")
const _Light := preload("../light.gd")
const _Mind := preload("mind.gd")
const _Native := preload("native.gd")
const _Queries := preload("queries.gd")
const _Query := preload("query.gd")
const _Scene := preload("scene.gd")
const _Smoke := preload("../smoke.gd")
const _Source := preload("source.gd")
const _Target := preload("any_target.gd")

var native := _Native.new()
var dimension: _Dimension
var bodies: _Bodies
var scene: _Scene
var eyes: _Eyes
var air: _Air
var hearing: _Hearing
var cones: _Cones
var fogs: _Fogs
var queries: _Queries
# The instance ids of the nodes that it serves.
var members: Dictionary[int, bool] = {}
# For _Mind.announce.
var news: Array[Array] = []
var may_have_events := false

var _characters: _Characters
# The last arguments of each method that configures the library's world.
var _options: Dictionary[StringName, Array] = {}
var _is_held := false
var _since_look := 0.0


# With a crowd of 0 it makes its own.
func _init(world: Node, its_dimension: _Dimension, backend: int, crowd: int, waiting: Array[_Query]) -> void:
	var world_id := world.get_instance_id()
	dimension = its_dimension
	native.open(backend, crowd, world)
	bodies = _Bodies.new(native)
	scene = _Scene.new(native, dimension, bodies, world_id)
	_characters = _Characters.new(dimension, scene, bodies, world_id)
	eyes = _Eyes.new(native, dimension, bodies, _characters)
	air = _Air.new(native, _characters)
	hearing = _Hearing.new(native, dimension, bodies, scene, _characters, eyes)
	cones = _Cones.new(native, dimension, eyes)
	fogs = _Fogs.new(native, dimension, world_id)
	queries = _Queries.new(native, dimension, bodies, scene, eyes, waiting)


func close(dying_world: Node) -> void:
	native.close()
	scene.close(dying_world)
	queries.close()


# Calls the library only where the options have changed.
func configure(options: Dictionary[StringName, Array], world: Node) -> void:
	for method: StringName in options:
		if options[method] != _options.get(method, []):
			_options[method] = options[method]
			native.run(method, options[method], world)


func admit(node: Node) -> void:
	var id := node.get_instance_id()
	members[id] = true
	if node is _Source:
		scene.admit(node as _Source)
		var target := node as _Target
		if target and not (target.enabled and target._whole() == target):
			bodies.lose(id)
	elif node.get(&"_link") is _ConeLink:
		cones.admit(node)
	elif node.get(&"_link") is _FogLink:
		fogs.admit(node)
	elif node is _Smoke:
		air.admit(node)
	else:
		_characters.admit(id)
		if node is _Light:
			air.admit(node)
		elif not _Mind.is_eye(node):
			hearing.admit(id)
		else:
			hearing.spoil()
			if eyes.admit(node):
				_hand_over(eyes.minds[eyes.number_of(id)])


func dismiss(id: int) -> void:
	if not members.erase(id):
		return
	bodies.lose(id)
	for part: RefCounted in [scene, _characters, hearing, eyes, air, cones, fogs]:
		part.call(&"dismiss", id)


func send_departures() -> void:
	eyes.send_departures()
	bodies.send_departures()
	fogs.send_departures()


# Godot has just told the watchers of every move, so only now do eyes and geometry agree.
func look(world: Node, delta: float, ambient_light: float, max_rays: int) -> void:
	eyes.choose_space(dimension.space_of_world(world))
	scene.set_space(eyes.space)
	_characters.update()
	# Eyes would see through what is missing. But a game that adds shapes in every frame must not blind them.
	_is_held = not scene.update() and not _is_held
	_since_look += delta
	if _is_held:
		return
	hearing.add_rows()
	if not (eyes.nodes.is_empty() and queries.is_empty() and hearing.is_empty() and cones.is_empty() and fogs.numbers.is_empty()):
		eyes.add_rows()
		air.add_rows(eyes.space)
		cones.add_rows()
		queries.ask(world)
		native.run(&"look", [_since_look, 1.0 - maxf(ambient_light, 0.0), max_rays, eyes.transforms], world)
		may_have_events = true
	_since_look = 0.0


# The library now has the saved eyes and options, where the nodes' should count.
func follow_load() -> void:
	_options.clear()
	eyes.touch_all()
	news.clear()
	hearing.news.clear()
	for mind: _Mind in eyes.minds.values():
		mind.follow_load(news)
	for number: int in fogs.numbers.values():
		fogs.redraw(number)


func announce() -> void:
	var items := news
	news = []
	_Mind.announce(items)
	hearing.announce()
	fogs.announce()


func answer_queries() -> void:
	var ended := queries.ended
	queries.ended = []
	for query: _Query in ended:
		query.send()


# An eye brings no memories from another world, but a target that stays in plain view sends no signal.
# An empty query is answered once the eye has had its first look here.
func _hand_over(mind: _Mind) -> void:
	mind.forget_all(news)
	if not mind.seen.is_empty():
		var first_look := _Query.new()
		first_look.answered.connect(mind.lose_unconfirmed.unbind(1))
		queries.waiting.append(first_look)
