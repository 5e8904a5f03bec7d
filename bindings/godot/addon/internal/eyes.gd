extends RefCounted
# A world's eyes, as rows. A call into a script costs far more than reading a transform, so a frame
# reads only those, and an eye's settings when they have changed.

const _Bodies := preload("bodies.gd")
const _Characters := preload("characters.gd")
const _Dimension := preload("dimension.gd")
const _Mind := preload("mind.gd")
const _Native := preload("native.gd")
const _Scene := preload("scene.gd")

# The flags of seeway_eye.
enum { _EXPLAINED = 1, _EXACT = 2, _CLOSED = 4, _PAUSED = 8 }

const _MAX_RAYS_PER_TARGET := 1048576

# By slot.
var nodes: Array[Node] = []
var transforms := []
# The library's ids by instance id. They go by the order of joining, as those of bodies do.
var numbers: Dictionary[int, int] = {}
# By the library's id.
var minds: Dictionary[int, _Mind] = {}
# The instance id of the eye of each stimulus in the last look.
var alerted := PackedInt64Array()
var explains := false:
	set(value):
		if value != explains:
			explains = value
			touch_all()
# The id of the space that they look at. One in another, such as a HUD's preview, sees nothing.
var space := 0

var _native: _Native
var _dimension: _Dimension
var _bodies: _Bodies
var _characters: _Characters
# Instance ids by slot, and the reverse.
var _ids: Array[int] = []
var _slots: Dictionary[int, int] = {}
var _last_number := 0
# The space of each eye, and how many each of those has.
var _space_of: Dictionary[int, int] = {}
var _populations: Dictionary[int, int] = {}
var _changed: Dictionary[int, bool] = {}
var _departed := PackedInt64Array()


func _init(native: _Native, dimension: _Dimension, bodies: _Bodies, characters: _Characters) -> void:
	_native = native
	_dimension = dimension
	_bodies = bodies
	_characters = characters
	characters.body_changed.connect(_touch)


# Returns whether the eye is new to the world.
func admit(eye: Node) -> bool:
	var id := eye.get_instance_id()
	var mind: _Mind = eye.get(&"_mind")
	_changed[id] = true
	if _slots.has(id) and mind.native == _native:
		_move_to_space(id, _dimension.space_of(eye))
		return false
	dismiss(id)
	_move_to_space(id, _dimension.space_of(eye))
	_last_number += 1
	numbers[id] = _last_number
	minds[_last_number] = mind
	_slots[id] = nodes.size()
	_ids.append(id)
	nodes.append(eye)
	mind.join(_native, _last_number, _dimension, _bodies, _changed)
	return true


# The last takes its slot. That one may be on its way out too, even freed.
func dismiss(id: int) -> void:
	if not _slots.has(id):
		return
	_move_to_space(id, 0)
	var slot := _slots[id]
	var last_id: int = _ids.pop_back()
	nodes.resize(_ids.size())
	if last_id != id:
		_ids[slot] = last_id
		nodes[slot] = instance_from_id(last_id)
		_slots[last_id] = slot
		_changed[last_id] = true
	_slots.erase(id)

	var number := numbers[id]
	if minds[number].native == _native:
		minds[number].leave()
	minds.erase(number)
	numbers.erase(id)
	_departed.append(number)


# It is the world node's own, unless all eyes are elsewhere, as in a game that is drawn into a SubViewport.
func choose_space(own: int) -> void:
	var chosen: int = own if _populations.is_empty() or _populations.has(own) else _populations.keys()[0]
	if chosen != space:
		space = chosen
		touch_all()


# Null for an eye that has left.
func mind_of(number: int) -> _Mind:
	return minds.get(number)


# Zero, which no eye has, for one that is not in the world.
func number_of(id: int) -> int:
	return numbers.get(id, 0)


func node_of(number: int) -> Node:
	return instance_from_id(minds[number].eye_id) if minds.has(number) else null


func send_departures() -> void:
	_native.send_ids(&"remove_eyes", _departed)


func add_rows() -> void:
	alerted.clear()
	for id: int in _changed:
		if _slots.has(id):
			_send_settings(nodes[_slots[id]], id)
			_add_alerts(nodes[_slots[id]])
	_changed.clear()
	transforms.resize(nodes.size())
	_dimension.read_poses(nodes, transforms)


func _touch(id: int) -> void:
	_changed[id] = true


func touch_all() -> void:
	for id: int in _slots:
		_changed[id] = true


# Zero is none.
func _move_to_space(id: int, to: int) -> void:
	var from: int = _space_of.get(id, 0)
	if from == to:
		return
	if _space_of.erase(id):
		_populations[from] -= 1
		if _populations[from] == 0:
			_populations.erase(from)
	if to:
		_space_of[id] = to
		_populations[to] = _populations.get(to, 0) + 1


# Those of a ray, an ear or an eye, as the library takes them.
static func ignored_layers(occluder_mask: int, blocking_targets: int) -> int:
	return ~occluder_mask << _Scene.OCCLUDER_SHIFT | ~blocking_targets & _Scene.ALL_LAYERS


# SeewayEye and SeewayEye2D have these properties alike, and no base script.
@warning_ignore_start("unsafe_property_access", "unsafe_call_argument")
func _send_settings(eye: Node, id: int) -> void:
	const LEAST := _Native.ALMOST_ZERO
	var target_layers: int = eye.target_mask & _Scene.ALL_LAYERS
	var min_range := maxf(eye.min_range, 0.0) * _dimension.metres
	var max_range: float = eye.max_range * _dimension.metres if eye.max_range > 0.0 and is_finite(eye.max_range) else 0.0
	var flags := (_EXPLAINED if explains else 0) | (0 if eye.adaptive else _EXACT) | (0 if eye.can_process() else _PAUSED)
	if not target_layers or _space_of[id] != space or (max_range > 0.0 and min_range >= max_range):
		flags |= _CLOSED
		min_range = 0.0
	_native.run(&"set_eye", [
		_slots[id], numbers[id], _characters.bodies[id],
		target_layers, ignored_layers(eye.occluder_mask, eye.target_mask | eye.occluder_mask), eye.see_through_mask & _Scene.ALL_LAYERS,
		maxf(eye.fov_x, LEAST), PI if _dimension.is_flat else maxf(eye.fov_y, LEAST), min_range, max_range,
		clampi(eye.rays_per_target, 1, _MAX_RAYS_PER_TARGET), flags, maxf(eye.alertness, LEAST),
		clampf(eye.update_interval, 0.0, _Native.FOREVER), clampf(eye.min_visibility, LEAST, 1.0), clampf(eye.lose_delay, 0.0, _Native.FOREVER),
	], eye)
@warning_ignore_restore("unsafe_property_access", "unsafe_call_argument")


func _add_alerts(eye: Node) -> void:
	var mind: _Mind = eye.get(&"_mind")
	for alert: Array in mind.alerts:
		var target_id: int = alert[0]
		var target := instance_from_id(target_id)
		if target and _native.run(&"add_stimulus", [mind.number, _bodies.number_of(target), _dimension.lift(alert[1]), alert[2]], eye) == 0:
			alerted.append(mind.eye_id)
	mind.alerts.clear()
