extends RefCounted
# A world's ears and noises, as rows. Only a frame that has noises reads where the ears are, and their settings only after a change.

const _Bodies := preload("bodies.gd")
const _Characters := preload("characters.gd")
const _Dimension := preload("dimension.gd")
const _Eyes := preload("eyes.gd")
const _Mind := preload("mind.gd")
const _Native := preload("native.gd")
const _Scene := preload("scene.gd")

# SEEWAY_MAX_NOISES.
const _MAX_NOISES := 4096

# [position, range, source's instance id, level, muffling] for each that the library has yet to get.
var noises: Array[Array] = []
# [ear's instance id, position, loudness, source's instance id] for each signal that has yet to be sent.
var news: Array[Array] = []

var _native: _Native
var _dimension: _Dimension
var _bodies: _Bodies
var _scene: _Scene
var _characters: _Characters
var _eyes: _Eyes
# The library's ids by instance id, and the reverse. They go by the order of joining.
var _numbers: Dictionary[int, int] = {}
var _ear_ids: Dictionary[int, int] = {}
var _last_number := 0
# The ears that can hear, by slot.
var _listening: Array[Node] = []
var _is_stale := true


func _init(native: _Native, dimension: _Dimension, bodies: _Bodies, scene: _Scene, characters: _Characters, eyes: _Eyes) -> void:
	_native = native
	_dimension = dimension
	_bodies = bodies
	_scene = scene
	_characters = characters
	_eyes = eyes
	characters.body_changed.connect(spoil.unbind(1))


func is_empty() -> bool:
	return _numbers.is_empty()


# Call it when an eye comes, goes or moves in the tree, since an ear may then feed another.
func spoil() -> void:
	_is_stale = true


func admit(id: int) -> void:
	spoil()
	if not _numbers.has(id):
		_last_number += 1
		_numbers[id] = _last_number
		_ear_ids[_last_number] = id


func dismiss(id: int) -> void:
	if _numbers.has(id) or _eyes.numbers.has(id):
		spoil()
	_ear_ids.erase(_numbers.get(id, 0))
	_numbers.erase(id)


func node_of(number: int) -> Node:
	var id: int = _ear_ids.get(number, 0)
	return instance_from_id(id)


func add_noise(noise: Array, world: Node) -> void:
	if noises.size() < _MAX_NOISES:
		noises.append(noise)
	else:
		_native.report("make_noise() was called more than %d times in one frame, and the rest were ignored" % _MAX_NOISES, world)


func add_rows() -> void:
	if not noises.is_empty() and not is_empty():
		for noise: Array in noises:
			_add_noise_row.callv(noise)
		if _is_stale:
			_set_ears()
		var poses := []
		poses.resize(_listening.size())
		_dimension.read_poses(_listening, poses)
		_native.run(&"add_ears", [poses])
	noises.clear()


func note(number: int, position: Vector3, loudness: float, source_id: int) -> void:
	news.append([_ear_ids.get(number, 0), _dimension.lower(position), loudness, source_id])


# A handler may free any node, so each is looked up as its turn comes.
func announce() -> void:
	var items := news
	news = []
	for item: Array in items:
		_send.callv(item)


func _send(ear_id: int, position: Variant, loudness: float, source_id: int) -> void:
	var ear := instance_from_id(ear_id) as Node
	if ear and ear.is_inside_tree() and ear.get(&"enabled"):
		ear.emit_signal(&"heard", position, loudness, instance_from_id(source_id))


# Only a target's noise feeds awareness. Any other that comes from within a character has its body, so that its own ears skip it.
func _add_noise_row(position: Variant, reach: float, source_id: int, level: float, muffling: float) -> void:
	var source := instance_from_id(source_id) as Node
	var target := instance_from_id(_Mind.id_of(source))
	var is_ours: bool = target != null and target.call(&"_is_flat") == _dimension.is_flat
	var layers: int = target.get(&"layers") & _Scene.ALL_LAYERS if is_ours and target.get(&"enabled") and level != 0.0 else 0
	_native.run(&"add_noise", [
		source_id, _bodies.number_of(target) if is_ours else _scene.body_around(source), layers if layers else _Scene.NO_LAYER,
		_dimension.lift(position), reach * _dimension.metres, level, clampf(muffling, _Native.ALMOST_ZERO, 1.0),
	], source)


func _set_ears() -> void:
	_is_stale = false
	_listening.clear()
	# The first eye under each node, and of each character.
	var under: Dictionary[Node, Node] = {}
	var of_body: Dictionary[int, Node] = {}
	for eye: Node in _eyes.nodes:
		under.get_or_add(eye.get_parent(), eye)
		of_body.get_or_add(_characters.bodies[eye.get_instance_id()], eye)
	of_body.erase(0)
	for id: int in _numbers:
		var ear := instance_from_id(id) as Node
		var sensitivity: float = ear.get(&"sensitivity")
		if sensitivity <= 0.0 or not ear.can_process():
			continue
		var chosen: Variant = ear.get(&"eye")
		var eye: Node = chosen if is_instance_valid(chosen) else _Mind.eye_above(ear)
		if not eye:
			eye = under.get(ear.get_parent(), of_body.get(_characters.bodies[id]))
		var eye_id := eye.get_instance_id() if eye else 0
		var body: int = _characters.bodies[id] if _characters.bodies[id] else _characters.bodies.get(eye_id, 0)
		var mask: int = ear.get(&"occluder_mask")
		if _native.run(&"set_ear", [_listening.size(), _numbers[id], body, _eyes.number_of(eye_id), _Eyes.ignored_layers(mask, 0), sensitivity], ear) == 0:
			_listening.append(ear)
