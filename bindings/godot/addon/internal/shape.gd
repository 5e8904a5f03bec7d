extends RefCounted
# One of the library's meshes. It is shared by the pieces that have its key, and ends with the last.

const _Geometry := preload("geometry.gd")
const _Native := preload("native.gd")
const _Piece := preload("piece.gd")

const _MAX_MASK_SIDE := 1024

# Zero where there is nothing to see.
var handle := 0
var has_bones := false

var _native: _Native
# The world's shapes by key, as instance ids so as not to keep them alive.
var _shapes: Dictionary[Array, int]
var _key: Array


func _init(native: _Native, shapes: Dictionary[Array, int], piece: _Piece, node: Node) -> void:
	_native = native
	_shapes = shapes
	_key = piece.shape_key()
	var made := PackedInt64Array([0])
	if not piece.mesh:
		native.run(&"create_capsule", [piece.capsule.x, piece.capsule.y, made], node)
	elif piece.mesh is PlaceholderMesh:
		native.report("the export stripped its mesh. Mark the mesh Keep in the export's resources, or use colliders.", node)
	else:
		_create_mesh(piece, made, node)
		piece.mesh.changed.connect(retire)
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
	var mask := _mask_of(piece.masked_by.albedo_texture, node) if piece.masked_by and arrays[Mesh.ARRAY_TEX_UV] else null
	if mask:
		var scale := piece.masked_by.uv1_scale
		var offset := piece.masked_by.uv1_offset
		uvs = arrays[Mesh.ARRAY_TEX_UV]
		uvs = Transform2D(Vector2(scale.x, 0), Vector2(0, scale.y), Vector2(offset.x, offset.y)) * uvs

	has_bones = piece.skinned and arrays[Mesh.ARRAY_BONES] != null and arrays[Mesh.ARRAY_WEIGHTS] != null
	var bones: PackedInt32Array = arrays[Mesh.ARRAY_BONES] if has_bones else PackedInt32Array()
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS] if has_bones else PackedFloat32Array()
	var texels := mask.get_data() if mask else PackedByteArray()
	_native.run(&"create_mesh", [positions, indices, uvs, texels, mask.get_width() if mask else 0, piece.threshold, bones, weights, made], node)


# A texture as luminance and alpha, or null if it has no holes.
func _mask_of(texture: Texture2D, node: Node) -> Image:
	if texture is PlaceholderTexture2D:
		_native.report("the export stripped its texture, so the holes in it block sight. Mark the texture Keep in the export's resources.", node)
		return null
	var image := texture.get_image() if texture is not ViewportTexture else null
	if not image or image.is_empty():
		return null
	image = image.duplicate()
	if image.is_compressed() and image.decompress() != OK:
		return null
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RGBA8)
	if image.detect_alpha() == Image.ALPHA_NONE:
		return null
	if maxi(image.get_width(), image.get_height()) > _MAX_MASK_SIDE:
		image.resize(mini(image.get_width(), _MAX_MASK_SIDE), mini(image.get_height(), _MAX_MASK_SIDE), Image.INTERPOLATE_NEAREST)
	image.convert(Image.FORMAT_LA8)
	return image


static func _unroll_strip(strip: PackedInt32Array) -> PackedInt32Array:
	var triangles := PackedInt32Array()
	for i: int in strip.size() - 2:
		triangles.append_array(strip.slice(i, i + 3))
	return triangles
