extends RefCounted
# Hands a world's queries to the library, and reads their answers.

const _Bodies := preload("bodies.gd")
const _Eyes := preload("eyes.gd")
const _Native := preload("native.gd")
const _Query := preload("query.gd")

# Those that the library has yet to get. The list is the world node's, and outlives a change of backend.
var waiting: Array[_Query]
# Those whose signal has yet to be sent.
var ended: Array[_Query] = []

var _native: _Native
var _bodies: _Bodies
var _eyes: _Eyes
var _open: Dictionary[int, _Query] = {}
var _last_number := 0


func _init(native: _Native, bodies: _Bodies, eyes: _Eyes, its_waiting: Array[_Query]) -> void:
	_native = native
	_bodies = bodies
	_eyes = eyes
	waiting = its_waiting


# Leaves every query that has not been told its answer for the world's next hub.
func close() -> void:
	waiting.append_array(ended + _open.values())


func is_empty() -> bool:
	return waiting.is_empty() and _open.is_empty()


func ask(world: Node) -> void:
	for query: _Query in waiting:
		var target := instance_from_id(query.target_id)
		var body := _bodies.number_of(target) if target else 0
		var eyes := PackedInt64Array()
		for id: int in query.eye_ids:
			eyes.append(_eyes.number_of(id))
		_last_number += 1
		if _native.run(&"ask", [_last_number, query.positions, body, query.layers, query.radius, query.height, query.flags, eyes], world) == 0:
			_open[_last_number] = query
		else:
			ended.append(query)
	waiting.clear()


func answer(number: int) -> void:
	var query := _open[number]
	var best_eyes := PackedInt64Array()
	var eye_counts := PackedInt32Array()
	var fractions := PackedFloat32Array()
	var lights := PackedFloat32Array()
	var status := _native.run(&"answer", [number, query.positions.size(), best_eyes, eye_counts, fractions, lights])
	query.exposures.clear()
	for i: int in query.positions.size() if status == 0 else 0:
		query.exposures.append({
			"position": query.positions[i],
			"observer": _eyes.node_of(best_eyes[i]),
			"observers": eye_counts[i],
			"visible_fraction": fractions[i],
			"light": lights[i],
		})
	_end(number)


func refuse(number: int, reason: String, world: Node) -> void:
	_native.report("%s() has no answer: %s" % [_open[number].title, reason], world)
	_end(number)


func _end(number: int) -> void:
	ended.append(_open[number])
	_open.erase(number)
