extends RefCounted
# A world's cones, as rows.

const _ConeLink := preload("cone_link.gd")
const _Dimension := preload("dimension.gd")
const _Eyes := preload("eyes.gd")
const _Native := preload("native.gd")

var _native: _Native
var _dimension: _Dimension
var _eyes: _Eyes
# The instance id of the eye of each, by its own. That is also its id in the library, where no result depends on it.
var _eye_ids: Dictionary[int, int] = {}
# Those that had a row in the last look.
var _asked: Dictionary[int, bool] = {}


func _init(native: _Native, dimension: _Dimension, eyes: _Eyes) -> void:
	_native = native
	_dimension = dimension
	_eyes = eyes


func is_empty() -> bool:
	return _eye_ids.is_empty()


func admit(cone: Node) -> void:
	var link: _ConeLink = cone.get(&"_link")
	if not link.eye():
		_native.report(link.no_eye(), cone)
	if not _asked.has(cone.get_instance_id()):
		link.show([])
	_eye_ids[cone.get_instance_id()] = link.eye().get_instance_id() if link.eye() else 0


func dismiss(id: int) -> void:
	_eye_ids.erase(id)
	_withdraw(id)


func add_rows() -> void:
	for id: int in _eye_ids:
		var cone := instance_from_id(id) as Node
		var eye := _eyes.number_of(_eye_ids[id])
		if not eye or not cone.call(&"is_visible_in_tree"):
			_withdraw(id)
			continue
		_asked[id] = true
		var reach: float = cone.get(&"max_range")
		var plane := [0.0, 0.0] if _dimension.is_flat else [cone.get(&"height"), cone.get(&"eye_height")]
		_native.run(&"add_cone", [id, eye, plane[0], plane[1], reach * _dimension.metres if reach > 0.0 and is_finite(reach) else 0.0], cone)


func redraw(id: int) -> void:
	var corners: Variant = _dimension.no_points()
	if _asked.has(id) and _native.run(&"read_cone", [id, _dimension.metres, corners]) == 0:
		_show(id, corners)


func _withdraw(id: int) -> void:
	if _asked.erase(id):
		_show(id, [])


func _show(id: int, corners: Variant) -> void:
	if is_instance_id_valid(id):
		var link: _ConeLink = instance_from_id(id).get(&"_link")
		link.show(corners)
