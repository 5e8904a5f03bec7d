extends RefCounted
# Hands a world's queries to the library, and reads their answers.

const _Bodies := preload("bodies.gd")
const _Dimension := preload("dimension.gd")
const _Eyes := preload("eyes.gd")
const _Mind := preload("mind.gd")
const _Native := preload("native.gd")
const _Query := preload("query.gd")
const _Scene := preload("scene.gd")

# Those that the library has yet to get. The list is the world node's, and outlives a change of backend.
var waiting: Array[_Query]
# Those whose signal has yet to be sent.
var ended: Array[_Query] = []

var _native: _Native
var _dimension: _Dimension
var _bodies: _Bodies
var _scene: _Scene
var _eyes: _Eyes
var _open: Dictionary[int, _Query] = {}
var _last_number := 0


func _init(native: _Native, dimension: _Dimension, bodies: _Bodies, scene: _Scene, eyes: _Eyes, its_waiting: Array[_Query]) -> void:
	_native = native
	_dimension = dimension
	_bodies = bodies
	_scene = scene
	_eyes = eyes
	waiting = its_waiting


# Leaves every query that has not been told its answer for the world's next hub.
func close() -> void:
	waiting.append_array(ended + _open.values())
	ended = []


func is_empty() -> bool:
	return waiting.is_empty() and _open.is_empty()


func ask(world: Node) -> void:
	for query: _Query in waiting:
		_last_number += 1
		if (_ask_places(query, world) if query.from == null else _ask_rays(query, world)) == 0:
			_open[_last_number] = query
		else:
			ended.append(query)
	waiting.clear()


func answer(number: int) -> void:
	if _open[number].from == null:
		_read_exposures(number, _open[number])
	else:
		_read_hits(number, _open[number])
	_end(number)


func refuse(number: int, reason: String, world: Node) -> void:
	_native.report("%s() has no answer: %s" % [_open[number].title, reason], world)
	_end(number)


func _ask_places(query: _Query, world: Node) -> int:
	var target := instance_from_id(query.target_id)
	var body := _bodies.number_of(target) if target else 0
	var eyes := PackedInt64Array()
	for id: int in query.eye_ids:
		eyes.append(_eyes.number_of(id))
	return _native.run(&"ask", [_last_number, query.positions, body, query.layers, query.radius, query.height, query.flags, eyes], world)


func _ask_rays(query: _Query, world: Node) -> int:
	var excluded := instance_from_id(query.excluded_id) as Node
	var target := instance_from_id(_Mind.id_of(excluded))
	var body := _bodies.number_of(target) if target else _scene.body_around(excluded)
	return _native.run(&"ask_rays", [_last_number, query.from, query.to, _dimension.metres, body, query.ignored_layers], world)


func _read_hits(number: int, query: _Query) -> void:
	var columns := [PackedByteArray(), PackedFloat32Array(), PackedFloat32Array()]
	if _native.run(&"answer_rays", [number, len(query.from), _dimension.metres] + columns) != 0:
		return
	if query.is_packed:
		query.packed_answers = {"blocked": columns[0], "distance": columns[1], "transmittance": columns[2]}
	else:
		query.answers.resize(len(query.from))
		_native.run(&"fill_hits", columns + [query.answers])


func _read_exposures(number: int, query: _Query) -> void:
	var best_eyes := PackedInt64Array()
	var eye_counts := PackedInt32Array()
	var fractions := PackedFloat32Array()
	var lights := PackedFloat32Array()
	var status := _native.run(&"answer", [number, query.positions.size(), best_eyes, eye_counts, fractions, lights])
	query.answers.clear()
	for i: int in query.positions.size() if status == 0 else 0:
		query.answers.append({
			"position": query.positions[i],
			"observer": _eyes.node_of(best_eyes[i]),
			"observers": eye_counts[i],
			"visible_fraction": fractions[i],
			"light": lights[i],
		})


func _end(number: int) -> void:
	ended.append(_open[number])
	_open.erase(number)
