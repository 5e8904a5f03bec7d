extends RefCounted
# Draws what a world knows over the running game. It adds no nodes.

const _Mind := preload("mind.gd")
const _Outlines := preload("outlines.gd")
const _Plan := preload("plan.gd")
const _Senses := preload("senses.gd")
const _Steering := preload("steering.gd")

const _SEEN_COLOR := Color(0.3, 1.0, 0.35)
const _HIDDEN_COLOR := Color(1.0, 0.25, 0.2)
const _OUT_OF_VIEW_COLOR := Color(0.55, 0.55, 0.6)
# In metres. The edge of a whole view would be far off the screen.
const _VIEW_REACH := 1.0

var _mesh := ArrayMesh.new()
var _instance := RenderingServer.instance_create()
var _canvas_item := RenderingServer.canvas_item_create()
var _materials: Dictionary[Array, StandardMaterial3D] = {}


func _init() -> void:
	RenderingServer.instance_set_base(_instance, _mesh.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(_instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)
	RenderingServer.canvas_item_set_z_index(_canvas_item, RenderingServer.CANVAS_ITEM_Z_MAX)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_instance)
		RenderingServer.free_rid(_canvas_item)


func draw(world: Node3D, senses: Array[_Senses], steering: _Steering) -> void:
	RenderingServer.instance_set_scenario(_instance, world.get_world_3d().scenario)
	RenderingServer.canvas_item_set_parent(_canvas_item, world.get_viewport().find_world_2d().canvas)
	RenderingServer.canvas_item_clear(_canvas_item)
	_mesh.clear_surfaces()
	for each: _Senses in senses:
		_draw_sight(each)
	_draw_crowd(steering)


func _draw_sight(senses: _Senses) -> void:
	var views := PackedVector3Array()
	var sight_lines := PackedVector3Array()
	for eye: Node in senses.eyes.nodes:
		var mind: _Mind = eye.get(&"_mind")
		views.append_array(_Outlines.of_eye(eye, _VIEW_REACH / senses.dimension.metres))
		for target_id: int in mind.seen:
			var sighting := mind.sighting_of(target_id)
			if sighting:
				sight_lines.append_array([senses.dimension.transform_of(eye).origin, _Mind.vector_at(sighting, _Mind.POINT)])
	if senses.dimension.is_flat:
		_add_flat(views, _Outlines.SIGHT_COLOR)
		_add_flat(Transform3D.IDENTITY.scaled(Vector3.ONE / senses.dimension.metres) * sight_lines, _SEEN_COLOR)
		return
	var balls := PackedVector3Array()
	for node: Node in senses.air.smoke.values() + senses.air.lights.values():
		balls.append_array(_Outlines.of(node))
	_add(Mesh.PRIMITIVE_LINES, views, _Outlines.SIGHT_COLOR)
	_add(Mesh.PRIMITIVE_LINES, sight_lines, _SEEN_COLOR)
	_add(Mesh.PRIMITIVE_LINES, balls, _Outlines.SCENE_COLOR)

	var visible := PackedVector3Array()
	var hidden := PackedVector3Array()
	var out_of_view := PackedVector3Array()
	senses.native.run(&"read_samples", [visible, hidden, out_of_view])
	_add(Mesh.PRIMITIVE_POINTS, out_of_view, _OUT_OF_VIEW_COLOR)
	_add(Mesh.PRIMITIVE_POINTS, hidden, _HIDDEN_COLOR)
	_add(Mesh.PRIMITIVE_POINTS, visible, _SEEN_COLOR)


func _draw_crowd(steering: _Steering) -> void:
	# Those in 3D, and those in 2D.
	var lines: Array[PackedVector3Array] = [PackedVector3Array(), PackedVector3Array()]
	var nodes := []
	nodes.append_array(steering.walkers.nodes)
	nodes.append_array(steering.crowds.values())
	for node: Node in nodes:
		lines[int(node is _Outlines._Agent2D or node is _Outlines._Crowd2D)].append_array(_Outlines.of(node))
	for plan: _Plan in steering.barriers.plans.values():
		lines[int(plan.flat)].append_array(_Outlines.of_walls(plan.segments, plan.height))
	for flat: int in 2:
		lines[flat].append_array(steering.barriers.borders.segments[flat])
	_add(Mesh.PRIMITIVE_LINES, lines[0], _Outlines.CROWD_COLOR)
	_add_flat(lines[1], _Outlines.CROWD_COLOR)


func _add_flat(lines: PackedVector3Array, color: Color) -> void:
	if not lines.is_empty():
		RenderingServer.canvas_item_add_multiline(_canvas_item, _Outlines.flatten(lines), [color])


func _add(primitive: Mesh.PrimitiveType, points: PackedVector3Array, color: Color) -> void:
	if points.is_empty():
		return
	var key := [primitive, color]
	if not _materials.has(key):
		var material := StandardMaterial3D.new()
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.albedo_color = color
		material.no_depth_test = true
		material.disable_fog = true
		material.use_point_size = primitive == Mesh.PRIMITIVE_POINTS
		material.point_size = 2.0
		material.render_priority = 1 if color == _SEEN_COLOR else 0
		_materials[key] = material
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	_mesh.add_surface_from_arrays(primitive, arrays)
	_mesh.surface_set_material(_mesh.get_surface_count() - 1, _materials[key])
