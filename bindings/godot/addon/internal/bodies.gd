@tool
extends RefCounted
# The numbers by which the library knows a world's targets. They go by the order of joining, where
# instance ids differ from run to run, so that a game that is played again gives the same results.

const _Native := preload("native.gd")

# By instance id.
var numbers: Dictionary[int, int] = {}

var _native: _Native
var _target_ids: Dictionary[int, int] = {}
var _last_number := 0
# Those that the library has yet to be told of.
var _lost := PackedInt64Array()
var _freed := PackedInt64Array()


func _init(native: _Native) -> void:
	_native = native


# A number that no target has, for a character without one.
func take_number() -> int:
	_last_number += 1
	return _last_number


# A target keeps its number until it is freed, since eyes remember one that has left the world.
func number_of(target: Object) -> int:
	var id := target.get_instance_id()
	if not numbers.has(id):
		numbers[id] = take_number()
		_target_ids[numbers[id]] = id
		target.call(&"_call_when_freed", _forget.bind(id))
	return numbers[id]


# Zero for a target that has been freed.
func target_id_of(number: int) -> int:
	return _target_ids.get(number, 0)


func lose(target_id: int) -> void:
	if numbers.has(target_id):
		_lost.append(numbers[target_id])


# Each call visits every eye, so the targets that go in one frame are sent together.
func send_departures() -> void:
	_native.send_ids(&"lose_bodies", _lost)
	_native.send_ids(&"forget_bodies", _freed)


func _forget(target_id: int) -> void:
	_freed.append(numbers[target_id])
	_target_ids.erase(numbers[target_id])
	numbers.erase(target_id)
