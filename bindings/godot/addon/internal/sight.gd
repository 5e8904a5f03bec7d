extends RefCounted
# Turns eyes, smoke and lights into batches, and their results into news for the eyes.
#
# One batch is open at a time. If it takes longer than a frame, eyes are served less often, and no
# queue builds up.

const _Characters := preload("characters.gd")
const _Eye := preload("../eye.gd")
const _Light := preload("../light.gd")
const _Mind := preload("mind.gd")
const _Native := preload("native.gd")
const _Query := preload("query.gd")
const _Scene := preload("scene.gd")
const _Smoke := preload("../smoke.gd")

const _EVENTS: Array[StringName] = [&"", &"target_glimpsed", &"target_noticed", &"target_escaped", &"target_forgotten"]
const _MAX_RAYS_PER_TARGET := 1048576

enum { _POINT, _SPOT, _SUN }

var ambient_light := 1.0
var max_rays := 0
var explains := false

var eyes: Dictionary[int, _Eye] = {}
var smoke: Dictionary[int, _Smoke] = {}
var lights: Dictionary[int, _Light] = {}
# For _Mind.announce.
var news: Array[Array] = []
# Those in the open batch, and those that are done.
var asked: Array[_Query] = []
var answered: Array[_Query] = []

var _native: _Native
var _characters: _Characters
var _awareness_settings := []
var _is_open := false
var _is_explained := false
var _batch_age := 0.0
# Eyes that have left. The open batch may still tell the awareness of them.
var _departed := PackedInt64Array()


func _init(native: _Native, characters: _Characters) -> void:
	_native = native
	_characters = characters


func admit(node: Node) -> void:
	var id := node.get_instance_id()
	if node is _Smoke:
		smoke[id] = node
		return
	_characters.admit(id)
	if node is _Light:
		lights[id] = node
	elif not eyes.has(id):
		var eye := node as _Eye
		eyes[id] = eye
		eye._mind.native = _native
		eye._mind.since_look = INF
		eye._mind.forget_all(news)


func dismiss(id: int) -> void:
	smoke.erase(id)
	if lights.erase(id):
		_characters.dismiss(id)
	if not eyes.erase(id):
		return
	_characters.dismiss(id)
	_native.run(&"forget", [PackedInt64Array([id])])
	if _is_open:
		_departed.append(id)
	var eye := instance_from_id(id) as _Eye
	if eye and eye._mind.native == _native:
		eye._mind.native = null


# The library takes these only for a new awareness, which knows nothing.
func configure_awareness(settings: Array, world: Node) -> void:
	if settings == _awareness_settings:
		return
	_awareness_settings = settings
	_native.run(&"create_awareness", settings, world)
	for eye: _Eye in eyes.values():
		eye._mind.forget_all(news)


func update(delta: float, queries: Array[_Query], may_submit: bool) -> void:
	_pass_time(delta)
	var results_came := _is_open and _poll()
	if results_came:
		_take_sightings()
		_answer_queries()
	if not eyes.is_empty() or results_came:
		_update_awareness(delta)
	if may_submit and not _is_open:
		_submit(queries)


func _pass_time(delta: float) -> void:
	_batch_age += delta
	for id: int in eyes:
		var mind := eyes[id]._mind
		mind.since_results += delta
		mind.since_look += delta
		if not mind.stimuli.is_empty():
			for stimulus: Array in mind.stimuli:
				_native.run(&"add_stimulus", stimulus, eyes[id])
			mind.stimuli.clear()


func _poll() -> bool:
	var status := _native.run(&"poll", [_is_explained])
	_is_open = status == _Native.PENDING
	if status < 0:
		_release_queries()
	return status == 0


func _release_queries() -> void:
	answered.append_array(asked)
	asked.clear()


func _take_sightings() -> void:
	var served := PackedInt64Array()
	var ends := PackedInt32Array()
	var bodies := PackedInt64Array()
	var values := PackedFloat32Array()
	if _native.run(&"read_sightings", [served, ends, bodies, values]) < 0:
		return
	for i: int in served.size():
		var eye: _Eye = eyes.get(served[i])
		if not eye:
			continue
		var start := ends[i - 1] if i else 0
		var mind := eye._mind
		mind.bodies = bodies.slice(start, ends[i])
		mind.values = values.slice(start * _Mind.STRIDE, ends[i] * _Mind.STRIDE)
		mind.since_look = _batch_age
		mind.compare(eye.min_visibility, eye.lose_delay, news)


func _answer_queries() -> void:
	if asked.is_empty():
		return
	var ids := PackedInt64Array()
	var values := PackedFloat32Array()
	_native.run(&"read_exposures", [ids, values])
	var at := 0
	for query: _Query in asked:
		query.exposures.clear()
		for position: Vector3 in query.positions if at < ids.size() else PackedVector3Array():
			var observer: _Eye = eyes.get(ids[at])
			query.exposures.append({
				"position": position,
				"observer": observer,
				"observers": ids[at + 1],
				"visible_fraction": values[at],
				"light": values[at + 1],
			})
			at += 2
	_release_queries()


func _update_awareness(delta: float) -> void:
	var events := PackedInt64Array()
	_native.run(&"update_awareness", [delta, events])
	for i: int in range(0, events.size(), 3):
		if eyes.has(events[i]):
			news.append([eyes[events[i]]._mind, _EVENTS[events[i + 2]], events[i + 1]])
	if not _is_open and not _departed.is_empty():
		_native.run(&"forget", [_departed])
		_departed.clear()


# A query must hear from every eye, whatever their intervals and the budget.
func _submit(queries: Array[_Query]) -> void:
	asked.assign(queries)
	queries.clear()
	var observers := 0
	for id: int in eyes:
		var eye := eyes[id]
		if (eye._mind.since_look + _Native.ALMOST_ZERO >= eye.update_interval or not asked.is_empty()) and eye.can_process():
			observers += int(_add_observer(eye))
	if observers == 0 and asked.is_empty():
		return
	for id: int in smoke:
		var ball := smoke[id]
		if ball.is_visible_in_tree() and ball.density > 0.0 and ball._global_radius() > 0.0:
			_native.run(&"add_smoke", [ball.global_position, ball._global_radius(), ball.density], ball)
	for id: int in lights:
		_add_light(lights[id])
	for query: _Query in asked:
		for position: Vector3 in query.positions:
			_native.run(&"add_place", [query.body, query.layers, position, query.radius, query.height])
	_is_explained = explains
	_batch_age = 0.0
	_is_open = _native.run(&"submit", [maxf(ambient_light, 0.0), maxi(max_rays, 0) if asked.is_empty() else 0]) == 0
	if not _is_open:
		_release_queries()


func _add_observer(eye: _Eye) -> bool:
	var id := eye.get_instance_id()
	var transform := eye.global_transform
	var target_layers := eye.target_mask & _Scene.ALL_LAYERS
	var min_range := maxf(eye.min_range, 0.0)
	var max_range := eye.max_range if eye.max_range > 0.0 and is_finite(eye.max_range) else 0.0
	# An eye that can see nothing is still served, so that it loses what it saw.
	if not target_layers or transform.basis.z.is_zero_approx() or (max_range > 0.0 and min_range >= max_range):
		transform.basis = Basis.IDENTITY
		target_layers = _Scene.ALL_LAYERS
		min_range = 0.0
		max_range = _Native.ALMOST_ZERO
	return _native.run(&"add_observer", [
		id, _characters.bodies[id], target_layers, ~eye.occluder_mask << _Scene.OCCLUDER_SHIFT, transform,
		maxf(eye.fov_x, _Native.ALMOST_ZERO), maxf(eye.fov_y, _Native.ALMOST_ZERO), min_range, max_range,
		clampi(eye.rays_per_target, 1, _MAX_RAYS_PER_TARGET), maxf(eye.alertness, _Native.ALMOST_ZERO), explains, eye.adaptive,
	], eye) == 0


func _add_light(node: _Light) -> void:
	var light := node.get_parent() as Light3D
	if not light or not light.is_visible_in_tree() or light.light_negative or light.editor_only:
		return
	var kind := _SUN
	var reach := 0.0
	var angle := 0.0
	if light is not DirectionalLight3D:
		kind = _SPOT if light is SpotLight3D else _POINT
		reach = light.get_param(Light3D.PARAM_RANGE)
		angle = minf(2.0 * deg_to_rad(light.get_param(Light3D.PARAM_SPOT_ANGLE)), TAU - _Native.ALMOST_ZERO) if kind == _SPOT else 0.0
	var intensity := node.intensity * light.light_energy
	var direction := -light.global_basis.z
	if intensity > 0.0 and (kind == _SUN or reach > 0.0) and (kind != _SPOT or angle > 0.0) and not direction.is_zero_approx():
		var body := _characters.bodies[node.get_instance_id()]
		_native.run(&"add_light", [kind, body, light.global_position, direction, intensity, reach, angle], node)
