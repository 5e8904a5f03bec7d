@tool
extends RefCounted
# The lines that stand for each node, in the editor's gizmos and the game's overlay: both ends of
# each, in global space. 2D lies on the ground.

const _Agent := preload("../agent.gd")
const _Agent2D := preload("../agent_2d.gd")
const _Crowd := preload("../crowd.gd")
const _Crowd2D := preload("../crowd_2d.gd")
const _Dimension := preload("dimension.gd")
const _Dimension2D := preload("dimension_2d.gd")
const _Fence := preload("fence.gd")
const _FogLink := preload("fog_link.gd")
const _Geometry := preload("geometry.gd")
const _Light := preload("../light.gd")
const _Piece := preload("piece.gd")
const _Plan := preload("plan.gd")
const _Smoke := preload("../smoke.gd")
const _Source := preload("source.gd")

const SIGHT_COLOR := Color(1.0, 0.8, 0.25)
const SCENE_COLOR := Color(0.75, 0.6, 1.0)
const CROWD_COLOR := Color(0.3, 0.85, 1.0)

const _SEGMENTS := 24
# Past this many, a crowd's agents or an occluder's boxes are not drawn.
const _MAX_DRAWN := 5000


# The edge of an eye's view, at a distance.
static func of_eye(eye: Node, reach: float) -> PackedVector3Array:
	var lines := PackedVector3Array()
	var fov_x: float = eye.get(&"fov_x")
	var fov_y: float = eye.get(&"fov_y") if eye is Node3D else 0.0
	var yaw := minf(fov_x, TAU) / 2.0
	var pitch := minf(fov_y, PI) / 2.0
	for i: int in _SEGMENTS:
		var from := lerpf(-1.0, 1.0, float(i) / _SEGMENTS)
		var to := lerpf(-1.0, 1.0, float(i + 1) / _SEGMENTS)
		for side: float in [-1.0, 0.0, 1.0]:
			lines.append_array([_direction(yaw * from, pitch * side), _direction(yaw * to, pitch * side)])
			lines.append_array([_direction(yaw * side, pitch * from), _direction(yaw * side, pitch * to)])
	for corner: Vector2 in [Vector2(-1, -1), Vector2(-1, 1), Vector2(1, -1), Vector2(1, 1), Vector2.ZERO]:
		lines.append_array([Vector3.ZERO, _direction(yaw * corner.x, pitch * corner.y)])
	var place := _place_of(eye)
	if eye is Node2D:
		place.basis = Basis(Vector3.UP, atan2(-place.basis.x.x, -place.basis.x.z))
	return Transform3D(place.basis.orthonormalized() * reach, place.origin) * lines


# Of any other node.
static func of(node: Node) -> PackedVector3Array:
	if node is _Agent and node.get_parent() is Node3D:
		var agent := node as _Agent
		return _cylinder((agent.get_parent() as Node3D).global_position, agent.radius, agent.height, agent.velocity)
	if node is _Agent2D and node.get_parent() is Node2D:
		var agent := node as _Agent2D
		var points := _Plan.on_ground([(agent.get_parent() as Node2D).global_position, agent.velocity])
		return _cylinder(points[0], agent.radius, 0.0, points[1])
	if node is _Crowd:
		var crowd := node as _Crowd
		return _discs(crowd.positions, crowd.velocities, crowd.radius)
	if node is _Crowd2D:
		var crowd := node as _Crowd2D
		return _discs(_Plan.on_ground(crowd.positions), _Plan.on_ground(crowd.velocities), crowd.radius)
	if node is _Smoke:
		return _ball((node as _Smoke).global_position, (node as _Smoke)._global_radius())
	if node is _Light and node.get_parent() is Light3D:
		return _ball((node.get_parent() as Light3D).global_position, 0.25)
	if node is _Source:
		return _of_source(node as _Source)
	if node.get(&"_link") is _FogLink:
		var size: Vector2 = node.get(&"size")
		return _box(_place_of(node), AABB(Vector3(-size.x, 0.0, -size.y) / 2.0, Vector3(size.x, 0.0, size.y)))
	if node.get(&"_link") is _Fence:
		var fence: _Fence = node.get(&"_link")
		var plan := fence.plan()
		return of_walls(plan.segments + _border_of(plan.triangles), plan.height)
	return []


static func of_walls(ends: PackedVector3Array, height: float) -> PackedVector3Array:
	var lines := ends.duplicate()
	if height > 0.0:
		lines.append_array(Transform3D(Basis.IDENTITY, Vector3.UP * height) * ends)
		for end: Vector3 in ends:
			lines.append_array([end, end + Vector3.UP * height])
	return lines


static func flatten(lines: PackedVector3Array) -> PackedVector2Array:
	var flat := PackedVector2Array()
	for point: Vector3 in lines:
		flat.append(Vector2(point.x, point.z))
	return flat


static func _place_of(node: Node) -> Transform3D:
	return (_Dimension2D.new() if node is Node2D else _Dimension.new()).transform_of(node)


static func _direction(yaw: float, pitch: float) -> Vector3:
	return Vector3(sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch))


static func _circle(radius: float, segments: int) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for i: int in segments:
		lines.append_array([_direction(TAU * i / segments, 0.0) * radius, _direction(TAU * (i + 1) / segments, 0.0) * radius])
	return lines


static func _cylinder(foot: Vector3, radius: float, height: float, velocity: Vector3) -> PackedVector3Array:
	var lines := _circle(radius, _SEGMENTS)
	if height > 0.0:
		lines.append_array(Transform3D(Basis.IDENTITY, Vector3.UP * height) * lines)
		for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
			lines.append_array([side * radius, side * radius + Vector3.UP * height])
	lines.append_array([Vector3.ZERO, velocity / 2.0])
	return Transform3D(Basis.IDENTITY, foot) * lines


static func _discs(positions: PackedVector3Array, velocities: PackedVector3Array, radius: float) -> PackedVector3Array:
	var disc := _circle(radius, 8)
	var lines := PackedVector3Array()
	for i: int in mini(mini(positions.size(), velocities.size()), _MAX_DRAWN):
		lines.append_array(Transform3D(Basis.IDENTITY, positions[i]) * disc)
		lines.append_array([positions[i], positions[i] + velocities[i] / 2.0])
	return lines


static func _ball(center: Vector3, radius: float) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for basis: Basis in [Basis.IDENTITY, Basis(Vector3.RIGHT, PI / 2.0), Basis(Vector3.BACK, PI / 2.0)]:
		lines.append_array(Transform3D(basis, center) * _circle(radius, _SEGMENTS))
	return lines


static func _box(transform: Transform3D, box: AABB) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for corner: int in 8:
		for axis: int in [1, 2, 4]:
			if not corner & axis:
				lines.append_array([box.get_endpoint(corner), box.get_endpoint(corner | axis)])
	return transform * lines


# A capsule, or a box around each mesh or the outlines that a target or an occluder takes.
static func _of_source(source: _Source) -> PackedVector3Array:
	var lines := PackedVector3Array()
	var anchor := source._anchor()
	source._choose_geometry()
	if anchor is Node2D if source._is_flat() else anchor is Node3D:
		var own := source._own_pieces()
		for piece: _Piece in own:
			piece.capsule = source._dials.resized(piece.capsule)
		_add_pieces(own, _place_of(anchor), lines)
	var nodes: Array[Node] = [anchor]
	while not nodes.is_empty() and lines.size() < _MAX_DRAWN * _SEGMENTS:
		var node: Node = nodes.pop_back()
		if node.is_in_group(_Geometry.IGNORED_GROUP) or (node != anchor and node.get_children().any(func(child: Node) -> bool: return child is _Source)):
			continue
		if source._takes(node):
			_add_pieces(source._pieces_of(node), _place_of(node), lines)
		nodes.append_array(node.get_children())
	return lines


static func _add_pieces(pieces: Array[_Piece], transform: Transform3D, lines: PackedVector3Array) -> void:
	for piece: _Piece in pieces:
		if piece.points or piece.origin is TileSet:
			lines.append_array(transform * _of_outlines(piece))
			continue
		var places: Array = piece.places if piece.places is Array else []
		for place: Transform3D in places.slice(0, _MAX_DRAWN):
			if piece.mesh:
				lines.append_array(_box(transform * place, piece.mesh.get_aabb()))
			elif piece.capsule == Vector2.ZERO:
				lines.append_array(_box(transform * place, AABB(Vector3.ZERO, Vector3(1, 1, 0))))
			else:
				lines.append_array(transform * place * _cylinder(Vector3.ZERO, piece.capsule.x, piece.capsule.y, Vector3.ZERO))


static func _of_outlines(piece: _Piece) -> PackedVector3Array:
	var plan := _Plan.new()
	var first := 0
	for i: int in mini(piece.point_counts.size(), _MAX_DRAWN):
		var corners := _Plan.on_ground(piece.points.slice(first, first + piece.point_counts[i]))
		first += corners.size()
		plan.add_outline(corners, not piece.open_ends[i])
		for corner: Vector3 in corners if piece.radius > 0.0 else PackedVector3Array():
			plan.segments.append_array(Transform3D(Basis.IDENTITY, corner) * _circle(piece.radius, _SEGMENTS))
	return plan.segments


# The edges that only one triangle has. The game's walls are also open where regions meet.
static func _border_of(triangles: PackedVector3Array) -> PackedVector3Array:
	var edges: Dictionary[Array, bool] = {}
	for i: int in triangles.size():
		var ends := [triangles[i], triangles[i - i % 3 + (i + 1) % 3]]
		ends.sort()
		if not edges.erase(ends):
			edges[ends] = true
	var lines := PackedVector3Array()
	for ends: Array in edges:
		lines.append_array(PackedVector3Array(ends))
	return lines
