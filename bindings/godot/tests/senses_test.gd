extends "suite.gd"
## Rays, cones and fog.


func test_rays_end_at_the_nearest_box() -> void:
	var blocks: Array[MeshInstance3D] = []
	add(world, SeewayOccluder.new())
	for i: int in 12:
		var block := box(world, _somewhere(6.0), Vector3(1, 2, 3))
		block.rotation = _somewhere(PI)
		blocks.append(block)
	var from := PackedVector3Array()
	var to := PackedVector3Array()
	for i: int in 1000:
		from.append(_somewhere(1.0).normalized() * 20.0)
		to.append(_somewhere(6.0))
	var hits := await world.query_rays(from, to)
	var packed := await world.query_rays_packed(from, to)
	var blocked := 0
	for i: int in from.size():
		var end := to[i]
		for block: MeshInstance3D in blocks:
			var entry: Variant = block.get_aabb().intersects_segment(block.to_local(from[i]), block.to_local(end))
			end = end if entry == null else block.transform * entry
		blocked += int(end != to[i])
		equal(hits[i]["blocked"], end != to[i], "whether ray %d is blocked" % i)
		near(hits[i]["distance"], from[i].distance_to(end), 0.01, "its distance")
		equal([packed["blocked"][i] == 1, packed["distance"][i], packed["transmittance"][i]], hits[i].values(), "its packed answer")
	check(blocked > 50, "%d are blocked" % blocked)


func test_a_ray_can_leave_things_out() -> void:
	var glass := new_wall()
	glass.layers = 2
	glass.transparency = 0.25
	var target := new_target()
	var ends := [[Vector3.ZERO], [Vector3(0.1, 0, -20)]]
	var cases := [[[], 10.0, 0.25], [[body_of(target)], 20.0, 0.25], [[null, 1], 10.0, 1.0], [[null, 2, 2], 20.0, 0.25]]
	for case: Array in cases:
		var options: Array = case[0]
		var hits: Array[Dictionary] = await world.query_rays.callv(ends + options)
		var wanted: Array[float] = [case[1], case[2]]
		near(hits[0]["distance"], wanted[0], 0.01, "the distance with %s" % [case[0]])
		near(hits[0]["transmittance"], wanted[1], 0.01, "the transmittance with %s" % [case[0]])


func test_a_cone_is_what_its_eye_sees_of_the_floor() -> void:
	add(box(world, Vector3(0, -0.5, 0), Vector3(40, 1, 40)), SeewayOccluder.new())
	add(box(world, Vector3(0, 1, -4), Vector3(3, 2, 0.2)), SeewayOccluder.new())
	var guard: Node3D = add(world, Node3D.new(), {"position": Vector3(1, 0, 0), "rotation": Vector3(0, 0.2, 0), "scale": Vector3.ONE * 2.0})
	var eye: SeewayEye = add(guard, SeewayEye.new(), {"position": Vector3(0, 0.8, 0), "max_range": 10.0, "fov_y": PI})
	var cone: SeewayCone = add(eye, SeewayCone.new())
	await sense()
	var corners: PackedVector3Array = cone.global_transform * cone.mesh.get_faces()
	var plan := PackedVector2Array(Array(corners).map(func(corner: Vector3) -> Vector2: return Vector2(corner.x, corner.z)))
	near(cone.mesh.get_aabb().get_center().y, 0.1, 0.01, "its height")
	check(Plane(corners[0], corners[1], corners[2]).normal.y > 0.99, "it faces up")
	var wall := AABB(Vector3(-1.5, 0, -4.1), Vector3(3, 2, 0.2))
	var wrong := 0
	for i: int in 400:
		var point := Vector3(randf_range(-11, 11), 0.1, randf_range(-11, 3))
		var way := point - eye.global_position
		var is_in_view := way.length() < 10.0 and (way * Vector3(1, 0, 1)).angle_to(-eye.global_basis.z) < eye.fov_x / 2.0
		wrong += int(_covers(plan, Vector2(point.x, point.z)) != (is_in_view and wall.intersects_segment(eye.global_position, point) == null))
	check(wrong <= 8, "%d points of 400 are wrong" % wrong)

	for change: Array in [[cone, &"visible"], [cone, &"enabled"], [eye, &"enabled"]]:
		for is_on: bool in [false, true]:
			Callable.create(change[0], &"set").call(change[1], is_on)
			await sense()
			equal(cone.mesh.get_surface_count(), int(is_on), "the number of surfaces with %s %s" % [change, is_on])


func test_a_2d_cone_stays_on_its_walls() -> void:
	wall_2d(Vector2(100, 0), Vector2(20, 60))
	var eye: SeewayEye2D = add(world, SeewayEye2D.new(), {"fov_x": TAU, "max_range": 300.0, "scale": Vector2(2, -3)})
	var cone: SeewayCone2D = add(eye, SeewayCone2D.new(), {"max_range": 250.0})
	for turn: float in [0.0, 2.0]:
		eye.rotation = turn
		await sense()
		var corners: PackedVector2Array = cone.mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
		var covered := [Vector2(80, 5), Vector2(200, 5), Vector2(200, 90), Vector2(-240, 7), Vector2(-260, 7)].map(
				func(point: Vector2) -> bool: return _covers(cone.global_transform * corners, point))
		equal(covered, [true, false, true, true, false], "what it covers before, behind and beside a wall, and at its range")


func test_a_turned_fog_and_its_texture_show_the_same_ground() -> void:
	var eye: SeewayEye = add(world, SeewayEye.new(), {"position": Vector3(8, 1, 3), "fov_x": TAU, "fov_y": PI, "max_range": 6.0})
	var fog: SeewayFog = add(world, SeewayFog.new(), {"position": Vector3(5, 1, 0), "rotation": Vector3(0, 0.7, 0), "scale": Vector3(2, 1, -1), "size": Vector2(20, 30), "resolution": 60})
	var texture := fog.texture
	await sense()
	check(texture == fog.texture and texture.get_size() == Vector2(40, 60), "the texture is the same, with a size of %s" % texture.get_size())
	# Without a screen, Godot keeps a texture's first image.
	var image := texture.get_image() if DisplayServer.get_name() != "headless" else null
	for row: int in 60:
		for column: int in 40:
			var point := fog.to_global(Vector3(column - 19.5, 0, row - 29.5) / 2.0)
			var wanted := float(point.distance_to(eye.position) < 6.0)
			equal(fog.visibility_at(point), wanted, "the visibility at %s" % point)
			check(not image or image.get_pixel(column, row) == Color(wanted, wanted, 0), "the texel for %s" % point)


func test_a_wall_hides_2d_ground_from_an_eye_at_the_origin() -> void:
	wall_2d(Vector2(100, 0), Vector2(20, 60))
	add(world, SeewayEye2D.new())
	var fog: SeewayFog2D = add(world, SeewayFog2D.new())
	await sense()
	equal([Vector2(70, 0), Vector2(200, 0), Vector2(200, 150)].map(fog.visibility_at), [1.0, 0.0, 1.0], "what shows before, behind and beside it")


func test_what_is_explored_stays_until_it_is_cleared() -> void:
	var eye: SeewayEye2D = add(world, SeewayEye2D.new(), {"max_range": 200.0})
	var fog: SeewayFog2D = add(world, SeewayFog2D.new(), {"size": Vector2(1000, 1000)})
	var updates: Array[int] = []
	fog.updated.connect(updates.append.bind(1))
	await sense()
	updates.clear()
	await sense()
	equal(updates.size(), 0, "the number of uploads while nothing moves")
	equal(_state_of(fog), "seen unknown", "ahead and behind")
	fog.enabled = false
	eye.rotation = PI
	await sense()
	equal(_state_of(fog), "explored unknown", "while it is off")
	check(not updates.is_empty(), "it says that it has changed")
	world.remove_child(fog)
	fog.enabled = true
	await sense()
	add(world, fog, {"position": Vector2(210, 30), "resolution": 200})
	await sense()
	equal(_state_of(fog), "explored seen", "once it is back in another place")
	for step: int in 2:
		fog.position.x -= 200.0
		await sense()
	check(not fog.is_explored(Vector2(-720, 0)) and fog.visibility_at(Vector2(-100, 0)) == 1.0, "it follows its node")
	fog.clear()
	await sense()
	equal(_state_of(fog), "unknown seen", "once it is cleared")
	fog.layers = 2
	eye.target_mask = 1
	await sense()
	equal(_state_of(fog), "unknown explored", "for another team")


func _state_of(fog: SeewayFog2D) -> String:
	var words := PackedStringArray()
	for point: Vector2 in [Vector2(100, 0), Vector2(-100, 0)]:
		words.append("seen" if fog.visibility_at(point) > 0.5 else "explored" if fog.is_explored(point) else "unknown")
	return " ".join(words)


func _covers(triangles: PackedVector2Array, point: Vector2) -> bool:
	for i: int in range(0, triangles.size(), 3):
		if Geometry2D.is_point_in_polygon(point, triangles.slice(i, i + 3)):
			return true
	return false


func _somewhere(reach: float) -> Vector3:
	return Vector3(randf_range(-1, 1), randf_range(-1, 1), randf_range(-1, 1)) * reach
