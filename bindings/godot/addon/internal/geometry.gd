@tool
extends RefCounted
# Reads Godot's kinds of geometry as pieces.

const _Finish := preload("finish.gd")
const _Piece := preload("piece.gd")
const _Sprites := preload("sprites.gd")

# A node in this group is left out, with all that is below it.
const IGNORED_GROUP := &"seeway_ignore"

# A GridMap with more copies than this is too slow to check for edits, and of such a MultiMesh only a sample is checked.
const MAX_CHECKED_COPIES := 4096
const _SAMPLED_COPIES := 256


static func is_mesh(node: Node) -> bool:
	return node is MeshInstance3D or node is MultiMeshInstance3D or node is GridMap or (node is CSGShape3D and node.get_parent() is not CSGShape3D)


static func is_collider(node: Node) -> bool:
	return (node is CollisionShape3D or node is CollisionPolygon3D) and node.get_parent() is not Area3D


# Colliders, and the meshes that make their own.
static func is_solid(node: Node) -> bool:
	return is_collider(node) or node is GridMap or (node is CSGShape3D and is_mesh(node))


static func is_any(node: Node) -> bool:
	return is_mesh(node) or is_collider(node) or node is SpriteBase3D


static func is_ignored(node: Node) -> bool:
	while node and not node.is_in_group(IGNORED_GROUP):
		node = node.get_parent()
	return node != null


# A node and those below it, but for the ignored ones and those of another World3D.
static func gather(node: Node, found: Array[Node] = []) -> Array[Node]:
	if not node.is_in_group(IGNORED_GROUP):
		found.append(node)
		for child: Node in node.get_children():
			var viewport := child as Viewport
			if not (viewport and (viewport.own_world_3d or (node.is_inside_tree() and viewport.find_world_3d() != node.get_viewport().find_world_3d()))):
				gather(child, found)
	return found


# Colliders are often hidden just to clear the editor's view, so they go by their body.
static func is_shown(node: Node3D) -> bool:
	var shown := node.get_parent_node_3d() if is_collider(node) else node
	return shown == null or shown.is_visible_in_tree()


# With ignores_visibility, they are as if nothing were done to hide or fade them.
static func pieces_of(node: Node3D, ignores_visibility := false) -> Array[_Piece]:
	var instance := node as GeometryInstance3D
	if instance and instance.visibility_range_begin > 0.0:
		return [] # A farther level of detail.
	if instance and instance.layers == 0 and not ignores_visibility:
		return []
	var pieces: Array[_Piece]
	if node is MeshInstance3D:
		pieces = surfaces_of((node as MeshInstance3D).mesh, instance)
	elif node is CSGShape3D:
		pieces = surfaces_of(_mesh_of_csg(node as CSGShape3D), instance)
	elif node is MultiMeshInstance3D:
		pieces = _pieces_of_multimesh(node as MultiMeshInstance3D)
	elif node is GridMap:
		pieces = _pieces_of_grid(node as GridMap)
	elif node is SpriteBase3D:
		pieces = _Sprites.pieces_of(node as SpriteBase3D)
	else:
		pieces = _pieces_of_collider(node)
	for piece: _Piece in pieces:
		if instance:
			piece.take_shadows(instance.cast_shadow)
			piece.transparency = lerpf(piece.transparency, 1.0, instance.transparency)
		if ignores_visibility:
			piece.flags &= ~_Piece.HIDES_NOTHING
			piece.transparency = 0.0
	return pieces


# A number that changes when a node is edited in a way that sends no signal.
static func fingerprint(node: Node3D, copies: int) -> int:
	if node is GridMap:
		var grid := node as GridMap
		return hash([grid.mesh_library, grid.cell_size, grid.cell_scale, grid.get(&"data") if copies <= MAX_CHECKED_COPIES else null])
	if node is MultiMeshInstance3D and copies > MAX_CHECKED_COPIES:
		var multimesh := (node as MultiMeshInstance3D).multimesh
		if not multimesh:
			return 0
		var facts := [multimesh, multimesh.mesh, multimesh.instance_count, multimesh.visible_instance_count, (node as MultiMeshInstance3D).cast_shadow]
		for i: int in range(0, multimesh.instance_count, ceili(float(multimesh.instance_count + 1) / _SAMPLED_COPIES)):
			facts.append(multimesh.get_instance_transform(i))
		return hash(facts)
	if node is SpriteBase3D:
		return _Sprites.fingerprint(node as SpriteBase3D)
	return fingerprint_of_pieces(pieces_of(node))


static func fingerprint_of_pieces(pieces: Array[_Piece]) -> int:
	var facts := []
	for piece: _Piece in pieces:
		facts.append_array([piece.shape_key(), piece.capsule, piece.finish, piece.flags, piece.transparency, piece.count, piece.places])
	return hash(facts)


# The surfaces that have triangles, with the materials that a node gives them.
static func surfaces_of(mesh: Mesh, node: GeometryInstance3D = null) -> Array[_Piece]:
	var pieces: Array[_Piece] = []
	if not mesh:
		return pieces
	# A placeholder has no surfaces. Its piece is there to be complained of.
	for surface: int in 1 if mesh is PlaceholderMesh else mesh.get_surface_count():
		if primitive_of(mesh, surface) < Mesh.PRIMITIVE_TRIANGLES:
			continue
		var piece := _Piece.new()
		piece.mesh = mesh
		piece.origin = mesh
		piece.surface = surface
		if node is MeshInstance3D and mesh is not PlaceholderMesh:
			piece.take_material((node as MeshInstance3D).get_active_material(surface))
		else:
			piece.take_material(node.material_override if node and node.material_override else mesh.surface_get_material(surface))
		pieces.append(piece)
	return pieces


static func primitive_of(mesh: Mesh, surface: int) -> int:
	if mesh is ArrayMesh:
		return (mesh as ArrayMesh).surface_get_primitive_type(surface)
	if mesh is ImmediateMesh:
		return RenderingServer.mesh_get_surface(mesh.get_rid(), surface).get("primitive", Mesh.PRIMITIVE_POINTS)
	return Mesh.PRIMITIVE_POINTS if mesh is PointMesh else Mesh.PRIMITIVE_TRIANGLES


# A MultiMesh's buffer, without a wait for the GPU each time.
static func buffer_of(multimesh: MultiMesh) -> PackedFloat32Array:
	if multimesh.instance_count == 0:
		return PackedFloat32Array()
	# Reading one instance makes Godot keep a copy in memory.
	if multimesh.transform_format == MultiMesh.TRANSFORM_3D:
		multimesh.get_instance_transform(0)
	else:
		multimesh.get_instance_transform_2d(0)
	return multimesh.buffer


static func stride_of(multimesh: MultiMesh) -> int:
	return (12 if multimesh.transform_format == MultiMesh.TRANSFORM_3D else 8) + 4 * int(multimesh.use_colors) + 4 * int(multimesh.use_custom_data)


static func _mesh_of_csg(shape: CSGShape3D) -> Mesh:
	var meshes := shape.get_meshes()
	return null if meshes.is_empty() else meshes[1]


static func _pieces_of_multimesh(node: MultiMeshInstance3D) -> Array[_Piece]:
	var multimesh := node.multimesh
	if not multimesh or multimesh.transform_format != MultiMesh.TRANSFORM_3D:
		return []
	var buffer := buffer_of(multimesh)
	var stride := stride_of(multimesh)
	var count := mini(multimesh.instance_count, floori(buffer.size() / float(stride)))
	var pieces := surfaces_of(multimesh.mesh, node)
	for piece: _Piece in pieces:
		piece.places = buffer
		piece.stride = stride
		piece.count = count if multimesh.visible_instance_count < 0 else mini(count, multimesh.visible_instance_count)
	return pieces


static func _pieces_of_grid(grid: GridMap) -> Array[_Piece]:
	var places_of: Dictionary[Mesh, Array] = {}
	var cells := grid.get_meshes()
	for i: int in range(0, cells.size(), 2):
		var places: Array = places_of.get_or_add(cells[i + 1], [])
		places.append(cells[i])
	var shadows_of: Dictionary[Mesh, int] = {}
	for item: int in grid.mesh_library.get_item_list() if grid.mesh_library else PackedInt32Array():
		shadows_of[grid.mesh_library.get_item_mesh(item)] = grid.mesh_library.get_item_mesh_cast_shadow(item)
	var pieces: Array[_Piece] = []
	for mesh: Mesh in places_of:
		for piece: _Piece in surfaces_of(mesh):
			piece.take_shadows(shadows_of[mesh])
			piece.places = places_of[mesh]
			piece.count = places_of[mesh].size()
			pieces.append(piece)
	return pieces


static func _pieces_of_collider(node: Node3D) -> Array[_Piece]:
	var pieces: Array[_Piece] = []
	if node.get(&"disabled"):
		return pieces
	for shape: Shape3D in _shapes_of(node):
		# Besides its lines, a shape's debug mesh has a surface with its faces.
		for piece: _Piece in surfaces_of(shape.get_debug_mesh()):
			piece.origin = shape
			piece.finish = _Finish.SOLID
			piece.transparency = 0.0
			pieces.append(piece)
	return pieces


static func _shapes_of(collider: Node3D) -> Array[Shape3D]:
	var shapes: Array[Shape3D] = []
	if collider is CollisionShape3D:
		if (collider as CollisionShape3D).shape:
			shapes.append((collider as CollisionShape3D).shape)
		return shapes
	var body := collider.get_parent() as CollisionObject3D
	for owner_id: int in body.get_shape_owners() if body else PackedInt32Array():
		if body.shape_owner_get_owner(owner_id) == collider:
			for i: int in body.shape_owner_get_shape_count(owner_id):
				shapes.append(body.shape_owner_get_shape(owner_id, i))
	return shapes
