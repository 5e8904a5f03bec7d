extends "suite.gd"
## What real projects have in their scenes: HUDs, effects, shadows, first-person players and sprites. One occluder takes the level.

const HALF_WAY := Vector3(0, 0, -5)
const FAR := Vector3(0, 0, -10)


func test_another_world_neither_blocks_nor_is_seen() -> void:
	var eye := _level_with_eye()
	var target := new_target()
	var own_hud: SubViewport = add(body_of(target), SubViewport.new(), {"own_world_3d": true})
	_screen(own_hud)
	var hud: SubViewport = add(world, SubViewport.new(), {"own_world_3d": true})
	_screen(hud)
	var preview := new_target(hud)
	var other_eye := new_eye(hud)
	await shows(eye, target, 1.0, "behind a HUD")
	equal([eye.get_seen_targets(), other_eye.get_seen_targets().size(), preview.is_seen()], [[target], 0, false], "who sees whom")
	body_of(target).position.z = 25.0
	await shows(eye, target, 0.0, "of one who has only his HUD in view")
	eye.free()
	await shows(other_eye, preview, 0.0, "behind the HUD's own wall, where all eyes are in there")
	body_of(preview).position.z = -4.0
	await shows(other_eye, preview, 1.0, "before it")


func test_effects_block_nothing_and_other_materials_do() -> void:
	var eye := _level_with_eye()
	var target := new_target()
	var screen := _screen()
	var blend := BaseMaterial3D.TRANSPARENCY_ALPHA
	var shares: Dictionary[Material, float] = {
		_material({"shading_mode": 0, "transparency": blend}): 1.0,
		_material({"no_depth_test": true, "transparency": blend}): 1.0,
		_material({"blend_mode": BaseMaterial3D.BLEND_MODE_MUL}): 1.0,
		_material({"shading_mode": 0}): 0.0,
		_material({"shading_mode": 0, "transparency": BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR}): 0.0,
		_shader("render_mode cull_disabled,\n\tblend_add;"): 1.0,
		_shader("render_mode unshaded; void fragment() { ALPHA *= 0.3; }"): 1.0,
		_shader("render_mode unshaded; // blend_add\nvoid fragment() { /* ALPHA = 0.3; */ }"): 0.0,
		_shader("render_mode unshaded; void fragment() { ALPHA = 1.0; ALPHA_SCISSOR_THRESHOLD = 0.5; }"): 0.0,
		_shader("void fragment() { ALPHA = 0.9; }"): 0.0,
	}
	for material: Material in shares:
		screen.material_override = material
		await shows(eye, target, shares[material], "behind material %d" % shares.keys().find(material))


func test_a_targets_effects_show_only_if_it_has_nothing_else() -> void:
	var eye := _level_with_eye()
	var body: Node3D = add(world, Node3D.new(), {"position": Vector3(0, 0, 10)})
	var target: SeewayTarget = add(body, SeewayTarget.new())
	var trunk := box(body, Vector3.ZERO, Vector3.ONE)
	var cone := box(body, FAR * 2.0, Vector3.ONE)
	cone.material_override = _material({"blend_mode": BaseMaterial3D.BLEND_MODE_ADD})
	await shows(eye, target, 0.0, "of a guard whose cone reaches into view")
	trunk.free()
	await frames(2)
	await shows(eye, target, 1.0, "of a ghost")
	cone.material_override = null
	await frames(2)
	await shows(eye, target, 1.0, "of one who has turned solid")


func test_shadows_and_sight_are_blocked_apart() -> void:
	world.ambient_light = 0.0
	var eye := _level_with_eye()
	var target := new_target()
	var sun: Node = add(world, DirectionalLight3D.new())
	add(sun, SeewayLight.new())
	var screen := _screen()
	var spot := PackedVector3Array([FAR + Vector3.DOWN])
	for row: Array in [[GeometryInstance3D.SHADOW_CASTING_SETTING_OFF, 1, 0.0, 1.0], [GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY, 1, 1.0, 0.0], [1, 1, 0.0, 0.0], [1, 0, 1.0, 1.0]]:
		screen.cast_shadow = row[0]
		screen.layers = row[1]
		var share: float = row[2]
		var light: float = row[3]
		await shows(eye, target, share, "for %s" % [row])
		near((await world.query_light(spot, target))[0], light, 0.01, "the light for %s" % [row])
	(body_of(target) as MeshInstance3D).cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	await shows(eye, target, 1.0, "of a body that is only a shadow")


func test_a_lamps_colour_counts() -> void:
	world.ambient_light = 0.0
	var sun: DirectionalLight3D = add(world, DirectionalLight3D.new())
	add(sun, SeewayLight.new())
	var lights: Dictionary[Color, float] = {Color.BLACK: 0.0, Color.RED: 1.0, Color(0.5, 0.5, 0.5): 0.214}
	for color: Color in lights:
		sun.light_color = color
		near((await world.query_light([Vector3.ZERO]))[0], lights[color], 0.01, "the light of %s" % color)


func test_the_ignored_group_leaves_out_all_below_it() -> void:
	var eye := _level_with_eye()
	var target := new_target()
	var props: Node3D = add(world, Node3D.new())
	_screen(props)
	await shows(eye, target, 0.0, "behind a prop")
	props.add_to_group(&"seeway_ignore")
	await shows(eye, target, 1.0, "once that is ignored")
	new_wall(props)
	await shows(eye, target, 1.0, "behind an occluder of its own")


func test_a_shaders_leaves_take_the_occluders_texture_and_the_trunk_does_not() -> void:
	var eye := new_eye()
	var target := new_target()
	var image := Image.create_empty(2, 1, false, Image.FORMAT_RGBA8)
	image.set_pixel(0, 0, Color.GREEN)
	var plant: Node3D = add(world, Node3D.new(), {"position": HALF_WAY * 0.99})
	var occluder: SeewayOccluder = add(plant, SeewayOccluder.new())
	add(plant, MeshInstance3D.new(), {"mesh": QuadMesh.new(), "material_override": _shader("void fragment() { if (UV.x > 0.5) { discard; } }")})
	add(plant, MeshInstance3D.new(), {"mesh": QuadMesh.new(), "position": Vector3.DOWN / 2.0})
	await shows(eye, target, 0.0, "with no texture")
	occluder.alpha_texture = ImageTexture.create_from_image(image)
	await shows(eye, target, 0.25, "with one")


func test_a_first_person_player_is_seen_as_a_person() -> void:
	var eye := _level_with_eye()
	for is_under_camera: bool in [true, false]:
		var player := _character()
		var head: Node3D = add(player, Node3D.new(), {"position": Vector3.UP * 0.7})
		var camera: Node3D = add(head, Camera3D.new())
		var gun := box(camera if is_under_camera else head, Vector3.RIGHT * 0.2, Vector3(0.1, 0.2, 1.2))
		for is_shown: bool in [true, false]:
			gun.visible = is_shown
			await settle()
			near(eye.sighting_of(player).get("size", 0.0), 0.01, 0.001, "his size")
		var body := box(player, Vector3.ZERO, Vector3(1, 2, 0.01))
		await settle()
		near(eye.sighting_of(player).get("size", 0.0), 0.02, 0.002, "his size with a body")
		body.hide()
		await shows(eye, player, 0.0, "of one whose body is hidden")
		player.free()


func test_a_body_that_its_skin_scales_up_is_no_gun() -> void:
	var eye := _level_with_eye()
	var player := _character()
	add(player, Camera3D.new())
	var skeleton: Skeleton3D = add(player, Skeleton3D.new())
	skeleton.add_bone("root")
	var skin := Skin.new()
	skin.add_bind(0, Transform3D.IDENTITY.scaled(Vector3.ONE * 100.0))
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner: Vector3 in [Vector3.UP, Vector3(-1, -1, 0), Vector3(1, -1, 0)]:
		tool.set_bones([0, 0, 0, 0])
		tool.set_weights([1, 0, 0, 0])
		tool.add_vertex(corner / 100.0)
	add(skeleton, MeshInstance3D.new(), {"mesh": tool.commit(), "skeleton": ^"..", "skin": skin})
	await settle()
	near(eye.sighting_of(player).get("size", 0.0), 0.02, 0.002, "his size")


func test_a_sprite_is_seen_without_its_margin_and_a_billboard_from_every_side() -> void:
	var eye := _level_with_eye()
	var image := Image.create_empty(400, 200, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(250, 100, 50, 100), Color.WHITE)
	var sprite: Sprite3D = add(world, Sprite3D.new(), {"position": FAR, "texture": ImageTexture.create_from_image(image), "hframes": 2, "frame": 1})
	var target: SeewayTarget = add(sprite, SeewayTarget.new())
	await shows(eye, target, 1.0, "of a sprite")
	near(eye.last_known_position_of(target).distance_to(FAR + Vector3(-0.25, -0.5, 0)), 0.0, 0.01, "the error of its middle")
	near(eye.sighting_of(target).get("size", 0.0), 0.005, 0.0005, "its size")
	sprite.rotation.y = PI / 2.0
	sprite.billboard = BaseMaterial3D.BILLBOARD_FIXED_Y
	await settle()
	near(eye.sighting_of(target).get("size", 0.0), 0.005, 0.0005, "a billboard's size from the side")


func test_what_ignores_visibility_counts_while_it_is_hidden_or_faded() -> void:
	var eye := new_eye()
	var target := new_target()
	target.ignore_visibility = true
	body_of(target).hide()
	await shows(eye, target, 1.0, "of a hidden enemy")
	var occluder := new_wall()
	occluder.ignore_visibility = true
	var wall := body_of(occluder) as MeshInstance3D
	wall.transparency = 0.8
	wall.material_override = _material({"transparency": BaseMaterial3D.TRANSPARENCY_ALPHA, "albedo_color": Color(1, 1, 1, 0.2)})
	await shows(eye, target, 0.0, "behind a faded wall")
	wall.hide()
	await shows(eye, target, 0.0, "behind a hidden one")
	occluder.ignore_visibility = false
	await shows(eye, target, 1.0, "by default")


func test_an_eye_sees_through_chosen_targets_and_lists_those_it_knows() -> void:
	var eye := new_eye()
	var enemy := new_target()
	var ally: SeewayTarget = add(_screen(), SeewayTarget.new(), {"layers": 6})
	await shows(eye, enemy, 0.0, "behind an ally")
	equal(eye.get_known_targets(), [ally], "whom it knows")
	eye.see_through_mask = 2
	await shows(eye, enemy, 1.0, "through him")
	check(eye.can_see(ally), "it still sees him")
	await frames(60)
	body_of(enemy).position.z = 10.0
	ally.free()
	await settle()
	equal([eye.get_seen_targets().size(), eye.get_known_targets()], [0, [enemy]], "whom it sees and knows")


func test_cover_holds_whichever_way_the_chosen_eyes_face() -> void:
	var eye := _level_with_eye()
	_screen()
	new_eye().position = FAR / 1.5
	var spots := PackedVector3Array([FAR + Vector3.DOWN, -FAR])
	for row: Array in [[[eye], [0, 1]], [null, [1, 1]], [[], [0, 0]]]:
		var counts := []
		for answer: Dictionary in await world.query_cover(spots, row[0]):
			counts.append(answer["observers"])
		equal(counts, row[1], "the observers among %s" % [row[0]])


func test_a_crouch_by_colliders_shows_at_once_among_a_thousand() -> void:
	var eye := new_eye()
	add(world, SeewayOccluder.new(), {"source": SeewayOccluder.Source.COLLIDERS})
	var shape := BoxShape3D.new()
	shape.size = Vector3(4, 4, 0.1)
	for i: int in 1000:
		var wall: Node = add(world, StaticBody3D.new(), {"position": Vector3(5 * i, -2, -5)})
		add(wall, CollisionShape3D.new(), {"shape": shape})
	for kind: SeewayTarget.Shape in [SeewayTarget.Shape.CAPSULE, SeewayTarget.Shape.MESHES]:
		var player := _character()
		player.get_child(0).set(&"shape", kind)
		var standing: CollisionShape3D = player.get_child(1)
		var crouching: CollisionShape3D = add(player, CollisionShape3D.new(), {"shape": standing.shape, "position": Vector3.DOWN, "disabled": true})
		await shows(eye, player, 0.5, "standing")
		standing.disabled = true
		crouching.disabled = false
		await frames(4)
		await shows(eye, player, 0.0, "crouching")
		player.free()


func test_a_light_that_changes_in_every_frame_is_followed() -> void:
	world.ambient_light = 0.0
	var eye := new_eye()
	var target := new_target()
	for i: int in 10:
		target.light = i / 10.0
		await frames(1)
	await settle()
	near(eye.sighting_of(target).get("light", -1.0), 0.9, 0.001, "the light")


func test_a_large_crowd_is_followed_as_it_walks_away() -> void:
	var eye := _level_with_eye()
	var target := new_target()
	var copies := MultiMesh.new()
	copies.transform_format = MultiMesh.TRANSFORM_3D
	copies.mesh = box_mesh(Vector3(4, 4, 4))
	var positions := PackedVector3Array()
	for i: int in 5000:
		positions.append(HALF_WAY if i == 1 else Vector3(i, 0, 20))
	var people: Node = add(world, MultiMeshInstance3D.new(), {"multimesh": copies})
	var crowd: SeewayCrowd = add(people, SeewayCrowd.new(), {"positions": positions, "max_speed": 8.0})
	await frames(6)
	await shows(eye, target, 0.0, "behind one of them")
	crowd.mesh_offset = -2.0
	await frames(6)
	await shows(eye, target, 0.5, "over one who is drawn lower")
	crowd.goals[1] = HALF_WAY + Vector3.LEFT * 6.0
	await frames(120)
	await shows(eye, target, 1.0, "once he has gone")


func _level_with_eye() -> SeewayEye:
	add(world, SeewayOccluder.new())
	return new_eye()


func _screen(parent: Node = world) -> MeshInstance3D:
	return box(parent, HALF_WAY, Vector3(4, 4, 0.01))


# A target with a capsule collider, whose outline has 1 m².
func _character() -> Node3D:
	var body: Node3D = add(world, CharacterBody3D.new(), {"position": FAR})
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = 1.8
	add(body, SeewayTarget.new())
	add(body, CollisionShape3D.new(), {"shape": capsule})
	return body


func _material(properties: Dictionary[StringName, Variant]) -> Material:
	var material := StandardMaterial3D.new()
	for property: StringName in properties:
		material.set(property, properties[property])
	return material


func _shader(code: String) -> Material:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type spatial;\n" + code
	return material
