extends "suite.gd"
## Real models from the folder that SEEWAY_TEST_DATA names. It needs a screen, for Godot to bake a pose.


func test_an_animated_character_is_seen_as_godot_poses_it() -> void:
	var eye := new_eye()
	body_of(new_wall()).position.y = -2.0
	var character := _load("mannequiny.glb")
	character.position = Vector3(0, -1.0, -6)
	var target: SeewayTarget = add(character, SeewayTarget.new())
	var player: AnimationPlayer = character.find_children("*", "AnimationPlayer")[0]
	var skinned: MeshInstance3D = character.find_children("*", "MeshInstance3D")[0]
	var fractions: Array[float] = []
	for animation: String in player.get_animation_list().slice(0, 4):
		player.play(animation)
		player.seek(0.3, true)
		player.pause()
		character.show()
		eye.adaptive = true
		eye.rays_per_target = 512
		await settle()
		var estimated := eye.visibility_of(target)
		eye.adaptive = false
		eye.rays_per_target = 1024
		await settle()
		var posed := eye.visibility_of(target)
		check(estimated != posed and absf(estimated - posed) < 0.12, "an adaptive eye sees %s of %s" % [estimated, posed])
		fractions.append(posed)
		RenderingServer.force_draw()
		var baked: MeshInstance3D = add(world, MeshInstance3D.new(), {"mesh": skinned.bake_mesh_from_current_skeleton_pose(), "transform": skinned.global_transform})
		add(baked, SeewayTarget.new())
		character.hide()
		await shows(eye, baked, posed, "of the baked pose " + animation)
		baked.free()
	var spread: float = fractions.max() - fractions.min()
	check(spread > 0.1, "the poses differ: %s" % [fractions])


func test_sight_passes_between_a_trees_leaves() -> void:
	var eye := new_eye()
	var target := new_target()
	var plant := _load("tree/scene.gltf")
	var bounds := AABB()
	var meshes := plant.find_children("*", "MeshInstance3D")
	for mesh: MeshInstance3D in meshes:
		bounds = bounds.merge(mesh.global_transform * mesh.get_aabb())
	plant.scale /= bounds.size.y / 2.0
	plant.position = Vector3(0, -1.3, -5)
	add(plant, SeewayOccluder.new())
	await settle()
	var through_leaves := eye.visibility_of(target)
	for mesh: MeshInstance3D in meshes:
		mesh.material_override = StandardMaterial3D.new()
	await frames(meshes.size())
	await settle()
	check(through_leaves > eye.visibility_of(target) + 0.05, "%s shows through leaves, and %s through solid cards" % [through_leaves, eye.visibility_of(target)])


func test_a_runners_last_known_velocity_is_that_of_his_body() -> void:
	world.latency = 1
	var eye := new_eye()
	eye.rays_per_target = 128
	var character := _load("mannequiny.glb")
	character.rotation.y = PI / 2.0
	add(character, SeewayTarget.new())
	var player: AnimationPlayer = character.find_children("*", "AnimationPlayer")[0]
	player.get_animation("run_root_001").loop_mode = Animation.LOOP_LINEAR
	player.play("run_root_001")
	for speed: float in [0.0, 1.5]:
		character.position = Vector3(-3, -1, -8)
		var errors: Array[float] = []
		for frame: int in 240:
			character.position.x += speed / 60.0
			await frames(1)
			errors.append(eye.last_known_velocity_of(character).distance_to(Vector3(speed, 0, 0)))
		near(errors.slice(120).max(), 0.0, 0.3, "the largest error at %s m/s" % speed)


# The judge is the pixel in the middle of a white card that faces the lamp.
func test_a_lamp_fades_as_godot_draws_it() -> void:
	world.ambient_light = 0.0
	var view: SubViewport = add(world, SubViewport.new(), {"size": Vector2i(32, 32), "render_target_update_mode": SubViewport.UPDATE_ALWAYS})
	var camera: Camera3D = add(view, Camera3D.new(), {"position": Vector3(0, 0, 1), "environment": Environment.new()})
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	var card := box(world, Vector3.ZERO, Vector3(0.3, 0.3, 0.01))
	card.material_override = StandardMaterial3D.new()
	card.material_override.set(&"specular_mode", BaseMaterial3D.SPECULAR_DISABLED)
	var lamps: Array[Dictionary] = [
		{"omni_range": 10.0}, {"omni_range": 6.0, "omni_attenuation": 0.4, "light_color": Color(0.7, 0.7, 0.7)}, {"omni_range": 20.0, "omni_attenuation": 2.0, "light_energy": 9.0},
		{"spot_range": 12.0, "rotation": Vector3(0, 0.5, 0), "light_energy": 3.0}, {"spot_range": 12.0, "rotation": Vector3(0, 0.4, 0), "spot_angle_attenuation": 2.0, "light_energy": 3.0},
	]
	for settings: Dictionary in lamps:
		var lamp: Light3D = ClassDB.instantiate(&"OmniLight3D" if settings.has("omni_range") else &"SpotLight3D")
		add(world, lamp, {"position": Vector3(0, 0, 4)})
		for property: StringName in settings:
			lamp.set(property, settings[property])
		add(lamp, SeewayLight.new())
		var light := (await world.query_light([Vector3.DOWN * 0.02], null, 0.02, 0.04))[0]
		RenderingServer.force_draw()
		near(light, view.get_texture().get_image().get_pixel(16, 16).srgb_to_linear().r, 0.04 * light + 0.004, "the light of %s" % settings)
		lamp.free()


func _load(path: String) -> Node3D:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	equal(document.append_from_file(OS.get_environment("SEEWAY_TEST_DATA").path_join(path), state), OK, "reading " + path)
	return add(world, document.generate_scene(state))
