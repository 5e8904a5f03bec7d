extends RefCounted
# One of the library's meshes. It is shared by the pieces that have its key, and ends with the last.

const _Dimension := preload("dimension.gd")
const _Finish := preload("finish.gd")
const _Geometry := preload("geometry.gd")
const _Native := preload("native.gd")
const _Piece := preload("piece.gd")

# Zero where there is nothing to see, and for a capsule, whose meshes the extension keeps.
var handle := 0
var has_bones := false

var _native: _Native
# The world's shapes by key, as instance ids so as not to keep them alive.
var _shapes: Dictionary[Array, int]
var _key: Array


func _init(native: _Native, shapes: Dictionary[Array, int], piece: _Piece, node: Node, dimension: _Dimension) -> void:
	_native = native
	_shapes = shapes
	_key = piece.shape_key()
	var made := PackedInt64Array([0])
	if piece.mesh is PlaceholderMesh:
		native.report("the export stripped its mesh. Export from an editor in which Seeway's library loads, or use colliders.", node)
	elif piece.mesh:
		_create_mesh(piece, made, node)
		piece.mesh.changed.connect(retire)
	elif piece.points:
		var in_metres := Transform2D.IDENTITY.scaled(Vector2.ONE * dimension.metres) * piece.points
		native.run(&"create_outlines", [in_metres, piece.point_counts, piece.open_ends, piece.radius * dimension.metres, made], node)
	elif piece.capsule == Vector2.ZERO and not dimension.is_flat:
		var corners := PackedVector3Array([Vector3.ZERO, Vector3.RIGHT, Vector3(1, 1, 0), Vector3.UP])
		native.run(&"create_mesh", [
			corners, PackedInt32Array([0, 1, 2, 0, 2, 3]), PackedVector2Array(), PackedByteArray(), 0, 0.0, PackedInt32Array(), PackedFloat32Array(), made,
		], node)
	handle = made[0]
	shapes[_key] = get_instance_id()


func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	if handle:
		_native.run(&"destroy_mesh", [handle])
	if not _key.is_empty():
		_shapes.erase(_key)


# After an edit, its key belongs to the shape that replaces it.
func retire() -> void:
	if not _key.is_empty():
		_shapes.erase(_key)
		_key = []


func _create_mesh(piece: _Piece, made: PackedInt64Array, node: Node) -> void:
	var arrays := piece.mesh.surface_get_arrays(piece.surface)
	if arrays.size() != Mesh.ARRAY_MAX or arrays[Mesh.ARRAY_VERTEX] is not PackedVector3Array:
		return
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else PackedInt32Array()
	if _Geometry.primitive_of(piece.mesh, piece.surface) == Mesh.PRIMITIVE_TRIANGLE_STRIP:
		indices = _unroll_strip(indices if indices else PackedInt32Array(range(positions.size())))

	var uvs := PackedVector2Array()
	var mask := _Finish.holes_of(piece.mask) if piece.mask and arrays[Mesh.ARRAY_TEX_UV] else null
	if mask:
		uvs = arrays[Mesh.ARRAY_TEX_UV]
		uvs = piece.uv_transform * uvs

	has_bones = piece.skinned and arrays[Mesh.ARRAY_BONES] != null and arrays[Mesh.ARRAY_WEIGHTS] != null
	var bones: PackedInt32Array = arrays[Mesh.ARRAY_BONES] if has_bones else PackedInt32Array()
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS] if has_bones else PackedFloat32Array()
	var texels := mask.get_data() if mask else PackedByteArray()
	_native.run(&"create_mesh", [positions, indices, uvs, texels, mask.get_width() if mask else 0, piece.threshold, bones, weights, made], node)


static func _unroll_strip(strip: PackedInt32Array) -> PackedInt32Array:
	var triangles := PackedInt32Array()
	for i: int in strip.size() - 2:
		triangles.append_array(strip.slice(i, i + 3))
	return triangles
