extends RefCounted
# The library's instances for one node of geometry, or for a source's own shape.

const _Appearance := preload("appearance.gd")
const _Dials := preload("dials.gd")
const _Geometry := preload("geometry.gd")
const _Native := preload("native.gd")
const _Piece := preload("piece.gd")
const _Rig := preload("rig.gd")
const _Shape := preload("shape.gd")
const _Source := preload("source.gd")
const _Store := preload("store.gd")

# The id of its node, or of the source whose own shape it is.
var key: int
var node_id: int
var source_id: int

var body := 0
var layers := 0
var is_of_target := false
var ignores_visibility := false

# Whether its pieces must be read again.
var stale := true
var needs_pose := false
var copies := 0
# Of a tile map.
var cells := 0

var _store: _Store
var _is_new := true
var _watcher_id: int
var _pieces: Array[_Piece] = []
var _shapes: Array[_Shape] = []
var _origins: Array[Resource] = []
var _rig: _Rig
var _fingerprint := 0
var _first_id := 0
var _placed := false
var _transform: Transform3D
var _dials: _Dials
var _dial_keys: Dictionary[int, bool] = {}
# Those of the dials when its rows were sent.
var _turns := 0
# Whether its mesh could be a target's body, or null before it has been read.
var _was_body: Variant


func _init(store: _Store, its_key: int, node: Node) -> void:
	_store = store
	key = its_key
	node_id = node.get_instance_id()
	var child := store.dimension.new_watcher(store.changed, key)
	_watcher_id = child.get_instance_id()
	node.add_child(child, false, Node.INTERNAL_MODE_BACK)
	node.tree_exiting.connect(spoil)
	if node is MeshInstance3D:
		# It is the only sign that a MeshInstance3D gives of a new mesh.
		node.property_list_changed.connect(spoil)
	elif node is MultiMeshInstance3D:
		store.copies_moved.connect(_on_copies_moved)
	elif node is Node2D and node is not TileMapLayer and key == node_id:
		# Godot draws a shape, a polygon or a sprite again after each edit.
		(node as Node2D).draw.connect(check)


# With null, it has no source any more.
func turn_by(dials: _Dials) -> void:
	_dial_keys.erase(key)
	_dials = dials
	if dials:
		_dial_keys = dials.keys
		_dial_keys[key] = true


func spoil() -> void:
	stale = true
	_store.changed[key] = true


func watcher() -> Node:
	return instance_from_id(_watcher_id)


# Has its meshes read again, even if they seem to be the same. Outlines are known by their points, so they cannot only seem so.
func retire_shapes() -> void:
	for shape: _Shape in _shapes if not _store.dimension.is_flat else []:
		shape.retire()


func update(node: Node) -> void:
	var was_stale := stale
	# A CSG shape has no mesh until Godot's deferred calls have run.
	if _is_new and key != source_id and node is CSGShape3D and (node as CSGShape3D).get_meshes().is_empty():
		_is_new = false
		_store.is_incomplete = true
		spoil()
		return
	_is_new = false
	if stale:
		_rebuild(node)
	var transform := _store.dimension.transform_of(node)
	if not (ignores_visibility or _store.dimension.is_shown(node)):
		withdraw()
		return
	if _placed and not was_stale and transform == _transform and _turns == _dials.turns:
		return
	needs_pose = _rig != null and (needs_pose or was_stale or not _placed)
	_transform = transform
	_turns = _dials.turns
	_placed = true
	var id := _first_id
	for i: int in _pieces.size():
		var piece := _pieces[i]
		var size := _dials.resized(piece.capsule) if key == source_id else piece.capsule
		var row := [
			id, piece.count, _shapes[i].handle, body, layers, transform, piece.places, piece.stride,
			lerpf(_dials.transparency, 1.0, piece.transparency), _dials.weight, _dials.light, piece.flags, size.x, size.y,
		]
		if _store.native.run(&"add_instances", row, node) < 0:
			withdraw()
			return
		id += piece.count


func add_pose() -> void:
	needs_pose = false
	var skinned := PackedInt64Array()
	for i: int in _shapes.size() if _placed and _rig else 0:
		if _shapes[i].has_bones:
			skinned.append(_first_id + i)
	if not skinned.is_empty():
		_store.native.run(&"add_pose", [skinned, _rig.joints])


func withdraw() -> void:
	if _placed and copies:
		_store.native.run(&"remove_instances", [_first_id, copies])
	_placed = false


# Looks for the edits that send no signal.
func check() -> void:
	var node := instance_from_id(node_id) as Node
	if node and not stale and (_fingerprint_now(node) != _fingerprint or _Geometry.is_ignored(node)):
		spoil()


func _source() -> _Source:
	return instance_from_id(source_id)


func _fingerprint_now(node: Node) -> int:
	if key == source_id:
		return _Geometry.fingerprint_of_pieces(_source()._own_pieces())
	var skin: Skin = node.get(&"skin")
	return hash([_store.dimension.fingerprint(node, copies + cells), _Rig.skeleton_of(node), skin])


func _rebuild(node: Node) -> void:
	var found := _source()._own_pieces() if key == source_id else _source()._pieces_of(node)
	if is_of_target and key != source_id and _Geometry.is_mesh(node):
		_watch_appearance(node as Node3D)
	var skeleton := _Rig.skeleton_of(node) if key != source_id else null
	var pieces: Array[_Piece] = []
	var shapes: Array[_Shape] = []
	var count := 0
	var has_bones := false
	cells = 0
	for piece: _Piece in found:
		cells += piece.cells
		piece.skinned = skeleton != null
		var shape := _store.shape_for(piece, node)
		if shape.handle or piece.capsule != Vector2.ZERO:
			pieces.append(piece)
			shapes.append(shape)
			count += piece.count
			has_bones = has_bones or shape.has_bones
	if count != copies:
		withdraw()
		copies = count
		_first_id = _store.take_ids(count)

	_follow_origins(found)
	_pieces = pieces
	_shapes = shapes
	_wear(_store.rig_for(skeleton, (node as MeshInstance3D).skin) if has_bones else null)
	_fingerprint = _fingerprint_now(node)
	stale = false


func _follow_origins(pieces: Array[_Piece]) -> void:
	for origin: Resource in _origins:
		origin.changed.disconnect(spoil)
	_origins.clear()
	for piece: _Piece in pieces:
		if piece.origin and not piece.origin.changed.is_connected(spoil):
			piece.origin.changed.connect(spoil)
			_origins.append(piece.origin)


# A new mesh or material may change what the target is seen by.
func _watch_appearance(node: Node3D) -> void:
	var is_body := _Appearance.is_body(node, _Geometry.pieces_of(node, ignores_visibility))
	if _was_body != null and is_body != _was_body:
		_source()._link.touch()
	_was_body = is_body


func _on_copies_moved(multimesh: MultiMesh) -> void:
	var node := instance_from_id(node_id) as MultiMeshInstance3D
	if node and node.multimesh == multimesh:
		spoil()


func _wear(rig: _Rig) -> void:
	if _rig:
		_rig.posed.disconnect(_on_posed)
	_rig = rig
	if rig:
		rig.posed.connect(_on_posed)


func _on_posed() -> void:
	needs_pose = true
	_store.changed[key] = true
