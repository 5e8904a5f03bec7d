@tool
extends RefCounted
# Reads Godot's kinds of geometry as pieces.

const _Piece := preload("piece.gd")

# A GridMap or MultiMesh with more copies than this is too slow to check for edits.
const MAX_CHECKED_COPIES := 4096


static func is_mesh(node: Node) -> bool:
	return node is MeshInstance3D or node is MultiMeshInstance3D or node is GridMap or (node is CSGShape3D and node.get_parent() is not CSGShape3D)


static func is_collider(node: Node) -> bool:
	return (node is CollisionShape3D or node is CollisionPolygon3D) and node.get_parent() is not Area3D


# Colliders, and the meshes that make their own.
static func is_solid(node: Node) -> bool:
	return is_collider(node) or node is GridMap or (node is CSGShape3D and is_mesh(node))


# Whether a node, or one below it, passes a test.
static func any_below(node: Node, test: Callable) -> bool:
	if test.call(node):
		return true
	for i: int in node.get_child_count():
		if any_below(node.get_child(i), test):
			return true
	return false


# Colliders are often hidden just to clear the editor's view, so they go by their body.
static func is_shown(node: Node3D) -> bool:
	var shown := node.get_parent_node_3d() if is_collider(node) else node
	return shown == null or shown.is_visible_in_tree()


static func pieces_of(node: Node3D) -> Array[_Piece]:
	var instance := node as GeometryInstance3D
	if instance and instance.visibility_range_begin > 0.0:
		return [] # A farther level of detail.
	var pieces: Array[_Piece]
	if node is MeshInstance3D:
		pieces = surfaces_of((node as MeshInstance3D).mesh, instance)
	elif node is CSGShape3D:
		pieces = surfaces_of(_mesh_of_csg(node as CSGShape3D), instance)
	elif node is MultiMeshInstance3D:
		pieces = _pieces_of_multimesh(node as MultiMeshInstance3D)
	elif node is GridMap:
		pieces = _pieces_of_grid(node as GridMap)
	else:
		pieces = _pieces_of_collider(node)
	if instance and instance.transparency > 0.0:
		for piece: _Piece in pieces:
			piece.transparency = lerpf(piece.transparency, 1.0, instance.transparency)
	return pieces


# A number that changes when a node is edited in a way that sends no signal.
static func fingerprint(node: Node3D, copies: int) -> int:
	if node is GridMap:
		var grid := node as GridMap
		return hash([grid.mesh_library, grid.cell_size, grid.cell_scale, grid.get(&"data") if copies <= MAX_CHECKED_COPIES else null])
	if node is MultiMeshInstance3D and copies > MAX_CHECKED_COPIES:
		var multimesh := (node as MultiMeshInstance3D).multimesh
		return hash([multimesh, multimesh.mesh, multimesh.instance_count, multimesh.visible_instance_count]) if multimesh else 0
	return fingerprint_of_pieces(pieces_of(node))


static func fingerprint_of_pieces(pieces: Array[_Piece]) -> int:
	var facts := []
	for piece: _Piece in pieces:
		facts.append_array([piece.shape_key(), piece.transparency, piece.count, piece.places])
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
	var pieces: Array[_Piece] = []
	for mesh: Mesh in places_of:
		for piece: _Piece in surfaces_of(mesh):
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
