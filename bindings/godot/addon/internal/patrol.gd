extends RefCounted
# Takes ids in turn, for checks whose cost in a frame must not grow with their number.

var _ids := PackedInt64Array()
var _index_of: Dictionary[int, int] = {}
var _next := 0


func size() -> int:
	return _ids.size()


func add(id: int) -> void:
	if not _index_of.has(id):
		_index_of[id] = _ids.size()
		_ids.append(id)


func remove(id: int) -> void:
	if _index_of.has(id):
		_ids[_index_of[id]] = _ids[-1]
		_index_of[_ids[-1]] = _index_of[id]
		_index_of.erase(id)
		_ids.resize(_ids.size() - 1)


func next() -> int:
	_next = (_next + 1) % _ids.size()
	return _ids[_next]
