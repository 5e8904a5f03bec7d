extends RefCounted
# Keeps the library's fogs like the nodes, and their cells like the library's.

const _Dimension := preload("dimension.gd")
const _FogLink := preload("fog_link.gd")
const _Native := preload("native.gd")
const _Scene := preload("scene.gd")

# The library's ids by instance id.
var numbers: Dictionary[int, int] = {}
# The instance ids of those whose signal has yet to be sent.
var updated: Dictionary[int, bool] = {}

var _native: _Native
var _dimension: _Dimension
var _world_id: int
var _last_number := 0
# Those that are out of the tree. Each keeps what was explored until it is freed or joins another world.
var _absent: Dictionary[int, bool] = {}
# The last row of each that the library took.
var _rows: Dictionary[int, Array] = {}


func _init(native: _Native, dimension: _Dimension, world_id: int) -> void:
	_native = native
	_dimension = dimension
	_world_id = world_id


func admit(fog: Node) -> void:
	var id := fog.get_instance_id()
	var link := _link_of(id)
	_absent.erase(id)
	if link.is_forgetting:
		link.is_forgetting = false
		_remove(id)
	if not numbers.has(id):
		_last_number += 1
		numbers[id] = _last_number
	var grid := link.wanted_grid()
	var size: Vector2 = fog.get(&"size") * _dimension.metres
	var place := _dimension.transform_of(fog)
	var across := place.basis.x * size.x
	var down := place.basis.z * size.y
	var from_cells := Transform3D(across / grid.x, Vector3.UP, down / grid.y, place.origin - (across + down) / 2.0)
	if not (size.x > 0.0 and size.y > 0.0 and from_cells.is_finite() and from_cells.basis.determinant() != 0.0):
		_native.report("it covers no ground: its size is %v, or its transform is flat or not finite" % fog.get(&"size"), fog)
		return
	var layers: int = fog.get(&"layers") & _Scene.ALL_LAYERS if fog.get(&"enabled") else 0
	var interval: float = fog.get(&"update_interval")
	var row := [
		numbers[id], layers if layers else _Scene.NO_LAYER, clampf(interval, _Native.ALMOST_ZERO, _Native.FOREVER),
		from_cells * Vector3(0.5, 0.0, 0.5), from_cells.basis.x, from_cells.basis.z, grid.x, grid.y,
		PackedFloat32Array() if _dimension.is_flat else fog.get(&"heights"),
	]
	if _native.run(&"set_fog", row, fog) == 0:
		_rows[id] = row
		link.lay_out(grid, from_cells, _dimension)
		_read(id)


func dismiss(id: int) -> void:
	if not numbers.has(id):
		return
	_absent[id] = true
	if _rows.has(id):
		_rows[id][1] = _Scene.NO_LAYER
		_native.run(&"set_fog", _rows[id])


func send_departures() -> void:
	for id: int in _absent.keys():
		if not is_instance_id_valid(id) or _link_of(id).world_id not in [0, _world_id]:
			_remove(id)


func node_of(number: int) -> Node:
	var id: int = numbers.find_key(number) if numbers.values().has(number) else 0
	return instance_from_id(id)


func redraw(number: int) -> void:
	if node_of(number):
		_read(node_of(number).get_instance_id())


# A handler may free any node, so each is looked up as its turn comes.
func announce() -> void:
	var ids := updated
	updated = {}
	for id: int in ids:
		if is_instance_id_valid(id) and _link_of(id).world_id:
			instance_from_id(id).emit_signal(&"updated")


func _read(id: int) -> void:
	if _rows.has(id) and not _absent.has(id) and _native.run(&"read_fog", [numbers[id], _link_of(id).cells]) == 0:
		_link_of(id).upload()
		updated[id] = true


func _remove(id: int) -> void:
	if numbers.has(id):
		_native.send_ids(&"remove_fogs", [numbers[id]])
	numbers.erase(id)
	_rows.erase(id)
	_absent.erase(id)


func _link_of(id: int) -> _FogLink:
	return instance_from_id(id).get(&"_link")
