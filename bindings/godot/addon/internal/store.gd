extends RefCounted
# What the parts of one world share.

# A crowd node has moved them.
@warning_ignore("unused_signal")
signal copies_moved(multimesh: MultiMesh)

const _Dimension := preload("dimension.gd")
const _Native := preload("native.gd")
const _Piece := preload("piece.gd")
const _Rig := preload("rig.gd")
const _Shape := preload("shape.gd")

var native: _Native
var dimension: _Dimension
# The keys of the parts to look at in the next frame.
var changed: Dictionary[int, bool] = {}
# Whether a part is missing until the next frame.
var is_incomplete := false

var _shapes: Dictionary[Array, int] = {}
var _next_id := 1


func _init(its_native: _Native, its_dimension: _Dimension) -> void:
	native = its_native
	dimension = its_dimension


# The first of so many unused instance ids.
func take_ids(count: int) -> int:
	_next_id += count
	return _next_id - count


func shape_for(piece: _Piece, node: Node) -> _Shape:
	var id: int = _shapes.get(piece.shape_key(), 0)
	return instance_from_id(id) if id else _Shape.new(native, _shapes, piece, node, dimension)


# The rigs that are alive are those that listen to the skeleton.
func rig_for(skeleton: Skeleton3D, skin: Skin) -> _Rig:
	for connection: Dictionary in skeleton.skeleton_updated.get_connections():
		var callable: Callable = connection["callable"]
		var rig := callable.get_object() as _Rig
		if rig and rig._skin == skin:
			return rig
	return _Rig.new(skeleton, skin)
