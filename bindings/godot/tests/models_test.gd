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


func _load(path: String) -> Node3D:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	equal(document.append_from_file(OS.get_environment("SEEWAY_TEST_DATA").path_join(path), state), OK, "reading " + path)
	return add(world, document.generate_scene(state))
