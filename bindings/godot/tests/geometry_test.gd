extends "suite.gd"
## Each kind of geometry, as it moves, changes, hides and is freed.

const HALF_WAY := Vector3(0, 0, -5)
const SLAB := Vector3(4, 4, 0.01)


func test_every_kind_blocks_and_is_followed() -> void:
	var eye := new_eye()
	var target := new_target()
	for kind: String in ["mesh", "strip", "csg", "grid", "multimesh", "box", "convex", "concave", "polygon", "given"]:
		var holder: Node3D = add(world, Node3D.new(), {"position": HALF_WAY})
		var occluder: SeewayOccluder = add(holder, SeewayOccluder.new())
		var slab: Node = _slab(kind, holder, occluder)
		await shows(eye, target, 0.0, "behind a " + kind)
		holder.position.y = -2.0
		await shows(eye, target, 0.5, "over a lowered " + kind)
		holder.hide()
		await shows(eye, target, 1.0, "with a hidden " + kind)
		holder.show()
		holder.position.y = 0.0
		holder.scale = Vector3(0.125, 1, 1)
		await shows(eye, target, 0.5, "around a narrowed " + kind)
		slab.free()
		await shows(eye, target, 1.0, "with a freed " + kind)
		if is_instance_valid(holder):
			holder.free()


func test_every_kind_is_seen() -> void:
	var eye := new_eye()
	body_of(new_wall()).position.y = -2.0
	for kind: String in ["mesh", "csg", "grid", "multimesh", "box"]:
		var holder: Node3D = add(world, Node3D.new(), {"position": Vector3(0, 0, -20)})
		var target: SeewayTarget = add(holder, SeewayTarget.new())
		var slab: Node = _slab(kind, holder, null)
		await shows(eye, target, 0.5, "of a " + kind)
		slab.free()
		await shows(eye, target, 0.0, "of a freed " + kind)
		holder.free()


func test_edits_that_send_no_signal_are_found() -> void:
	var eye := new_eye()
	var target := new_target()
	var holder: Node3D = add(world, Node3D.new(), {"position": HALF_WAY})
	add(holder, SeewayOccluder.new())
	var csg: CSGBox3D = _slab("csg", holder, null)
	await shows(eye, target, 0.0, "behind CSG")
	add(csg, CSGBox3D.new(), {"size": Vector3(0.5, 2, 1), "operation": CSGShape3D.OPERATION_SUBTRACTION})
	await shows(eye, target, 0.5, "through a slit in CSG")
	csg.free()

	var grid: GridMap = _slab("grid", holder, null)
	await shows(eye, target, 0.0, "behind cells")
	grid.set_cell_item(Vector3i.ZERO, GridMap.INVALID_CELL_ITEM)
	await shows(eye, target, 0.25, "with one cell gone")
	grid.free()

	var copies: MultiMeshInstance3D = _slab("multimesh", holder, null)
	await shows(eye, target, 0.0, "behind copies")
	copies.multimesh.visible_instance_count = 1
	await shows(eye, target, 0.5, "with one copy gone")
	copies.free()

	var mesh: MeshInstance3D = _slab("mesh", holder, null)
	await shows(eye, target, 0.0, "behind a mesh")
	(mesh.mesh as BoxMesh).size.x = 0.5
	await shows(eye, target, 0.5, "when the mesh is resized")
	mesh.mesh = box_mesh(Vector3(0.25, 4, 0.01))
	await shows(eye, target, 0.75, "when the mesh is replaced")
	mesh.visibility_range_begin = 20.0
	await shows(eye, target, 1.0, "behind a far level of detail")


func test_rebuild_reads_a_multimesh_too_large_to_check() -> void:
	var eye := new_eye()
	var target := new_target()
	var copies: MultiMeshInstance3D = _slab("multimesh", world, null)
	copies.position = HALF_WAY
	var occluder: SeewayOccluder = add(copies, SeewayOccluder.new())
	var buffer := copies.multimesh.buffer
	buffer.resize(16 * 5000)
	copies.multimesh.instance_count = 5000
	copies.multimesh.buffer = buffer
	await shows(eye, target, 0.0, "behind two copies, among thousands of no size")
	buffer[3] = 100.0
	copies.multimesh.buffer = buffer
	occluder.rebuild()
	await shows(eye, target, 0.5, "after rebuild()")


func test_the_nearest_target_or_occluder_has_the_geometry() -> void:
	var level: SeewayOccluder = add(world, SeewayOccluder.new())
	var eye := new_eye()
	var target := new_target()
	await shows(eye, target, 1.0, "inside a level's occluder")
	var door := box(world, HALF_WAY, SLAB)
	await shows(eye, target, 0.0, "behind a mesh that came later")
	var own: SeewayOccluder = add(door, SeewayOccluder.new(), {"transparency": 0.25})
	await shows(eye, target, 0.25, "behind a door with its own occluder")
	own.enabled = false
	await shows(eye, target, 1.0, "when that is off")
	own.free()
	await shows(eye, target, 0.0, "when that is freed")
	door.reparent(tree.root)
	await shows(eye, target, 1.0, "when the door has left the world")
	equal(door.get_child_count(true), 0, "the number of nodes left on the door")
	door.reparent(world)
	var copy := door.duplicate()
	equal(copy.get_child_count(true), 0, "the number of nodes on a copy")
	copy.free()
	await shows(eye, target, 0.0, "when the door is back")
	level.free()
	await shows(eye, target, 1.0, "when the level's occluder is freed")


func test_a_capsule_is_a_body() -> void:
	var eye := new_eye()
	body_of(new_wall()).position.y = -2.0
	var body: CharacterBody3D = add(world, CharacterBody3D.new(), {"position": Vector3(0, -0.9, -10)})
	var target: SeewayTarget = add(body, SeewayTarget.new(), {"shape": SeewayTarget.Shape.CAPSULE})
	await shows(eye, target, 0.5, "of the default capsule")
	target.height = 0.8
	await shows(eye, target, 0.0, "of a crouching capsule")
	target.height = 0.0
	var capsule := CapsuleShape3D.new()
	add(body, CollisionShape3D.new(), {"shape": capsule, "position": Vector3(0, 2, 0)})
	await shows(eye, target, 1.0, "of a capsule like the collider")
	body.position.y = -2.0
	target.shape = SeewayTarget.Shape.MESHES
	await shows(eye, target, 0.5, "of the collider itself")
	add(body, MeshInstance3D.new(), {"mesh": CapsuleMesh.new(), "position": Vector3(0, 4, 0)})
	await shows(eye, target, 1.0, "of a capsule mesh, which takes the collider's place")


func test_materials_let_sight_through() -> void:
	var eye := new_eye()
	var target := new_target()
	var material := StandardMaterial3D.new()
	material.albedo_color.a = 0.75
	var quad := QuadMesh.new()
	quad.material = material
	var pane: MeshInstance3D = add(world, MeshInstance3D.new(), {"mesh": quad, "position": HALF_WAY * 0.99})
	var occluder: SeewayOccluder = add(pane, SeewayOccluder.new())
	await shows(eye, target, 0.0, "behind a material whose alpha is not used")
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	await shows(eye, target, 0.25, "behind glass")

	var image := Image.create_empty(1, 4, false, Image.FORMAT_RGBA8)
	for y: int in 4:
		image.set_pixel(0, y, Color(1, 1, 1, 0.1 + 0.25 * y))
	material.albedo_texture = ImageTexture.create_from_image(image)
	material.albedo_color.a = 1.0
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	material.alpha_scissor_threshold = 0.2
	await shows(eye, target, 0.25, "through one row of holes")
	var point: Vector3 = eye.sighting_of(target).get("point", Vector3.ZERO)
	check(point.y > 0.5, "the image's first row is at the top")
	material.alpha_scissor_threshold = 0.7
	await shows(eye, target, 0.75, "through three rows of holes")
	material.uv1_scale.y = 0.25
	material.uv1_offset.y = 0.75
	await shows(eye, target, 0.0, "when only the solid row is shown")
	if DisplayServer.get_name() == "headless":
		return # There, a texture keeps its first image.
	image.fill(Color.TRANSPARENT)
	(material.albedo_texture as ImageTexture).set_image(image)
	occluder.rebuild()
	await shows(eye, target, 1.0, "when the texture has been cleared")


func test_a_skinned_mesh_follows_its_bones_and_their_modifiers() -> void:
	var eye := new_eye()
	body_of(new_wall()).position.y = -2.0
	for kind: String in ["named", "eight weights", "rest"]:
		var skeleton: Skeleton3D = add(world, Skeleton3D.new(), {"position": Vector3(0, 0, -10)})
		skeleton.add_bone("root")
		skeleton.add_bone("limb")
		skeleton.set_bone_parent(1, 0)
		skeleton.set_bone_rest(1, Transform3D(Basis.IDENTITY, Vector3.RIGHT))
		skeleton.reset_bone_poses()
		var skin := Skin.new()
		skin.add_named_bind("limb", Transform3D(Basis.IDENTITY, Vector3.LEFT))
		var mesh := _skinned_mesh(1 if kind == "rest" else 0, 8 if kind == "eight weights" else 4)
		add(skeleton, MeshInstance3D.new(), {"mesh": mesh, "skin": null if kind == "rest" else skin, "skeleton": ^".."})
		var target: SeewayTarget = add(skeleton, SeewayTarget.new())
		await shows(eye, target, 0.5, "at rest, bound by " + kind)
		skeleton.set_bone_pose_position(0, Vector3(0, -0.5, 0))
		await shows(eye, target, 0.25, "on a lowered bone, bound by " + kind)
		skeleton.hide()
		await settle()
		skeleton.show()
		await shows(eye, target, 0.25, "when shown again")
		add(skeleton, Lifter.new())
		await shows(eye, target, 0.75, "under a modifier")
		skeleton.free()


# Godot's physics is the independent judge, with its own rays at its own copy of each shape.
func test_visibility_agrees_with_godots_rays() -> void:
	var eye := new_eye()
	var target := new_target()
	for trial: int in 4:
		var level: Node3D = add(world, Node3D.new(), {"rotation": Vector3(0, 0, randf() * TAU), "position": HALF_WAY})
		add(level, SeewayOccluder.new())
		for i: int in 6:
			var size := Vector3(randf_range(0.1, 0.6), randf_range(0.1, 0.6), randf_range(0.1, 0.6))
			var mesh := box(level, Vector3(randf_range(-0.6, 0.6), randf_range(-0.6, 0.6), randf_range(-1, 1)), size)
			mesh.rotation = Vector3(randf(), randf(), randf()) * TAU
			mesh.create_trimesh_collision()
		await frames(2)
		await tree.physics_frame
		var space := world.get_world_3d().direct_space_state
		var clear := 0
		for x: int in 50:
			for y: int in 50:
				clear += int(space.intersect_ray(PhysicsRayQueryParameters3D.create(Vector3.ZERO, Vector3(x / 25.0 - 0.98, y / 25.0 - 0.98, -10))).is_empty())
		await settle()
		near(eye.visibility_of(target), clear / 2500.0, 0.04, "the visibility among boxes")
		level.free()


# A slab of 4 by 4 m around the parent's origin. Returns the node without which it is gone.
func _slab(kind: String, parent: Node, occluder: SeewayOccluder) -> Variant:
	match kind:
		"mesh":
			return box(parent, Vector3.ZERO, SLAB)
		"strip":
			var strip := ImmediateMesh.new()
			strip.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
			for corner: Vector3 in [Vector3(-2, -2, 0), Vector3(-2, 2, 0), Vector3(2, -2, 0), Vector3(2, 2, 0)]:
				strip.surface_add_vertex(corner)
			strip.surface_end()
			return add(parent, MeshInstance3D.new(), {"mesh": strip})
		"csg":
			return add(parent, CSGBox3D.new(), {"size": SLAB})
		"grid":
			var library := MeshLibrary.new()
			library.create_item(0)
			library.set_item_mesh(0, box_mesh(Vector3(2, 2, 0.01)))
			var grid: GridMap = add(parent, GridMap.new(), {"mesh_library": library, "cell_center_z": false})
			for cell: Vector3i in [Vector3i(0, 0, 0), Vector3i(-1, 0, 0), Vector3i(0, -1, 0), Vector3i(-1, -1, 0)]:
				grid.set_cell_item(cell, 0)
			return grid
		"multimesh":
			var multimesh := MultiMesh.new()
			multimesh.transform_format = MultiMesh.TRANSFORM_3D
			multimesh.use_colors = true
			multimesh.mesh = box_mesh(Vector3(4, 2, 0.01))
			multimesh.instance_count = 2
			# Each is turned by a quarter, and stands on one side.
			multimesh.buffer = [0, -1, 0, -1, 1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 0, -1, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1]
			return add(parent, MultiMeshInstance3D.new(), {"multimesh": multimesh})
		"given":
			occluder.source = SeewayOccluder.Source.MESH
			occluder.mesh = box_mesh(SLAB)
			return parent
	if occluder:
		occluder.source = SeewayOccluder.Source.COLLIDERS
	var body: StaticBody3D = add(parent, StaticBody3D.new())
	if kind == "polygon":
		return add(body, CollisionPolygon3D.new(), {"polygon": [Vector2(-2, -2), Vector2(2, -2), Vector2(2, 2), Vector2(-2, 2)], "depth": 0.01})
	var shape: Shape3D = BoxShape3D.new()
	shape.set(&"size", SLAB)
	if kind == "convex":
		shape = box_mesh(SLAB).create_convex_shape(false)
	elif kind == "concave":
		shape = box_mesh(SLAB).create_trimesh_shape()
	return add(body, CollisionShape3D.new(), {"shape": shape})


# A thin box of 2 by 2 m, all on one bind.
func _skinned_mesh(bind: int, influences: int) -> ArrayMesh:
	var arrays := box_mesh(Vector3(2, 2, 0.01)).get_mesh_arrays()
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var bones := PackedInt32Array()
	var weights := PackedFloat32Array()
	for i: int in vertices.size() * influences:
		bones.append(bind)
		weights.append(1.0 if i % influences == influences - 1 else 0.0)
	arrays[Mesh.ARRAY_BONES] = bones
	arrays[Mesh.ARRAY_WEIGHTS] = weights
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS * int(influences == 8))
	return mesh


class Lifter:
	extends SkeletonModifier3D

	func _process_modification_with_delta(_delta: float) -> void:
		get_skeleton().set_bone_pose_position(0, Vector3(0, 0.5, 0))
