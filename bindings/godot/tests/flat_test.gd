extends "suite.gd"
## Sight in 2D. Shapes and tiles are held against Godot's own physics.

const WEDGE: PackedVector2Array = [Vector2(-16, -16), Vector2(12, -16), Vector2(-16, 2)]


func test_an_eye_sees_along_x_in_pixels() -> void:
	world.pixels_per_meter = 100.0
	var guard := person_2d(Vector2(50, 50))
	var eye: SeewayEye2D = add(guard, SeewayEye2D.new(), {"max_range": 300.0})
	note(eye, ["target_seen", "target_lost"])
	var ahead := person_2d(Vector2(250, 50))
	var behind := person_2d(Vector2(-150, 50))
	person_2d(Vector2(350, 250))
	await sense()
	equal(eye.get_seen_targets(), [ahead.get_node("Target")], "what it sees")
	near(eye.sighting_of(ahead)["distance"], 195.0, 6.0, "the distance")
	near(eye.last_known_position_of(ahead).distance_to(ahead.position), 0.0, 1.0, "the error in his place")
	for i: int in 60:
		ahead.position.y += 1.0
		await frames(1)
	near(eye.last_known_velocity_of(ahead).distance_to(Vector2(0, 60)), 0.0, 5.0, "the error in his velocity")
	equal(eye.last_known_position_of(behind), Vector2.INF, "the place of one that it never saw")
	guard.scale.x = -1.0
	await sense()
	check(eye.can_see(behind) and not eye.can_see(ahead), "a flipped guard looks the other way")
	signals.clear()
	behind.free()
	sent(["target_lost"], "as he is freed")


func test_the_scale_sets_how_fast_it_notices() -> void:
	var eye: SeewayEye2D = add(world, SeewayEye2D.new(), {"max_range": 0.0})
	var player := person_2d(Vector2(640, 0))
	player.scale *= 2.0
	world.pixels_per_meter = 64.0
	await sense()
	var level := eye.awareness_of(player)
	player.position /= 2.0
	player.scale /= 2.0
	world.pixels_per_meter = 32.0
	await sense()
	check(level > 0.05 and level < 0.9, "the awareness is %s" % level)
	near(eye.awareness_of(player), level, 0.03, "that of the same scene at half the size")


func test_shapes_block_as_they_do_in_physics() -> void:
	var capsule := CapsuleShape2D.new()
	capsule.height = 70.0
	var convex := ConvexPolygonShape2D.new()
	convex.points = WEDGE
	var concave := ConcavePolygonShape2D.new()
	concave.segments = [Vector2(-20, 0), Vector2(0, 30), Vector2(5, -20), Vector2(30, 5)]
	var segment := SegmentShape2D.new()
	segment.b = Vector2(40, 25)
	add(world, SeewayOccluder2D.new())
	var bodies: Array[Node2D] = []
	for shape: Shape2D in [RectangleShape2D.new(), CircleShape2D.new(), capsule, convex, concave, segment, null]:
		bodies.append(add(world, StaticBody2D.new()))
		if shape:
			add(bodies[-1], CollisionShape2D.new(), {"shape": shape, "position": Vector2(5, 3), "rotation": 0.3})
		else:
			add(bodies[-1], CollisionPolygon2D.new(), {"polygon": PackedVector2Array([Vector2.ZERO, Vector2(40, 0), Vector2(10, 10), Vector2(0, 40)])})
	for turn: int in 3:
		for body: Node2D in bodies:
			body.transform = Transform2D(randf() * TAU, Vector2(randf_range(1, 2), randf_range(1, 2) * (1 if turn else -1)), 0.0, Vector2(randf_range(-90, 90), randf_range(-90, 90)))
		await _agrees_with_physics("shapes")


func test_turned_and_flipped_tiles_block_as_they_do_in_physics() -> void:
	var tiles := _tile_map()
	for i: int in 8:
		tiles.set_cell(Vector2i(i % 3 * 2 - 3, floori(i / 3.0) * 2 - 3), 0, Vector2i.ZERO, i * TileSetAtlasSource.TRANSFORM_FLIP_H)
	await _agrees_with_physics("tiles")
	tiles.transform = Transform2D(0.4, Vector2(1.5, -1.5), 0.0, Vector2(9, 4))
	await _agrees_with_physics("a turned map")
	tiles.erase_cell(Vector2i(-1, -1))
	tiles.set_cell(Vector2i(0, 0), 0, Vector2i.ZERO)
	await _agrees_with_physics("edited cells")
	var atlas: TileSetAtlasSource = tiles.tile_set.get_source(0)
	atlas.get_tile_data(Vector2i.ZERO, 0).set_collision_polygon_points(0, 0, [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)])
	await _agrees_with_physics("an edited tile")
	for i: int in 2500:
		tiles.set_cell(Vector2i(100 + i % 50, floori(i / 50.0)), 0, Vector2i.ZERO)
	await _agrees_with_physics("a large map")
	tiles.erase_cell(Vector2i.ZERO)
	(tiles.get_child(0) as SeewayOccluder2D).rebuild()
	await _agrees_with_physics("a large map that was dug")


func test_what_blocks_and_what_does_not() -> void:
	var eye: SeewayEye2D = add(world, SeewayEye2D.new())
	var player := person_2d(Vector2(200, 0))
	var occluder: SeewayOccluder2D = add(world, SeewayOccluder2D.new())
	var screen := PackedVector2Array([Vector2(90, -50), Vector2(110, -50), Vector2(110, 50), Vector2(90, 50)])
	var hud: Node = add(world, CanvasLayer.new())
	var trigger: Node = add(world, Area2D.new())
	add(hud, Polygon2D.new(), {"polygon": screen})
	add(trigger, CollisionPolygon2D.new(), {"polygon": screen})
	add(world, Polygon2D.new(), {"polygon": screen, "color": Color(1, 1, 1, 0.5)})
	await _shows(eye, player, 1.0, "past a HUD, a trigger and a glow")
	var polygon: Polygon2D = add(world, Polygon2D.new(), {"polygon": screen})
	await _shows(eye, player, 0.0, "behind a polygon")
	polygon.offset.y = 50.0
	await _shows(eye, player, 0.5, "once that has an offset")
	polygon.hide()
	await _shows(eye, player, 1.0, "once it is hidden")
	occluder.ignore_visibility = true
	occluder.sources = 1
	await _shows(eye, player, 1.0, "with only collision shapes")
	var water: Node = add(world, StaticBody2D.new(), {"collision_layer": 2})
	var shore: CollisionPolygon2D = add(water, CollisionPolygon2D.new(), {"polygon": screen})
	await _shows(eye, player, 0.0, "behind a body")
	occluder.collision_mask = 1
	await _shows(eye, player, 1.0, "with its layer left out")
	occluder.collision_mask = 2
	occluder.transparency = 0.4
	await _shows(eye, player, 0.4, "through it as glass")
	shore.disabled = true
	await _shows(eye, player, 1.0, "once it is disabled")


func test_a_target_is_seen_by_the_best_that_it_has() -> void:
	var eye: SeewayEye2D = add(world, SeewayEye2D.new())
	wall_2d(Vector2(100, 50), Vector2(2, 100))
	var body: Node2D = add(world, Node2D.new(), {"position": Vector2(200, 10)})
	var target: SeewayTarget2D = add(body, SeewayTarget2D.new())
	var picture := ImageTexture.create_from_image(Image.create_empty(2, 80, false, Image.FORMAT_RGBA8))
	add(body, Sprite2D.new(), {"texture": picture})
	var reach: Node = add(body, Area2D.new(), {"position": Vector2(0, -50)})
	add(reach, CollisionShape2D.new(), {"shape": CircleShape2D.new()})
	await _shows(eye, body, 30.0 / 80.0, "of a sprite")
	var collider: Node = add(body, CollisionShape2D.new(), {"shape": CircleShape2D.new(), "position": Vector2(0, -40)})
	await _shows(eye, body, 1.0, "of a collision shape")
	target.radius = 5.0
	await _shows(eye, body, 0.0, "of a circle")
	target.radius = 0.0
	collider.free()
	await _shows(eye, body, 30.0 / 80.0, "of the sprite again")


func test_a_turret_sees_out_of_its_own_shape() -> void:
	var turret := wall_2d(Vector2.ZERO, Vector2(30, 30))
	var eye: SeewayEye2D = add(turret, SeewayEye2D.new())
	await _shows(eye, person_2d(Vector2(200, 0)), 1.0, "from inside it")


func _shows(eye: SeewayEye2D, target: Node, wanted: float, when: String) -> void:
	eye.rays_per_target = 1024
	await sense()
	near(eye.visibility_of(target), wanted, 0.04, "the visibility " + when)


func _tile_map() -> TileMapLayer:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(32, 32, false, Image.FORMAT_RGBA8))
	atlas.texture_region_size = Vector2i(32, 32)
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(32, 32)
	tile_set.add_physics_layer()
	tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	atlas.get_tile_data(Vector2i.ZERO, 0).add_collision_polygon(0)
	atlas.get_tile_data(Vector2i.ZERO, 0).set_collision_polygon_points(0, 0, WEDGE)
	var tiles: TileMapLayer = add(world, TileMapLayer.new(), {"tile_set": tile_set})
	add(tiles, SeewayOccluder2D.new())
	return tiles


# A round shape is a polygon to Seeway, so a few rays that graze one may differ.
func _agrees_with_physics(what: String) -> void:
	await sense()
	var from := PackedVector2Array()
	var to := PackedVector2Array()
	for i: int in 500:
		from.append(Vector2.from_angle(randf() * TAU) * 400.0)
		to.append(Vector2(randf_range(-100, 100), randf_range(-100, 100)))
	var hits := await world.query_rays(from, to)
	var space := tree.root.world_2d.direct_space_state
	var wrong := 0
	var blocked := 0
	for i: int in from.size():
		var theirs := space.intersect_ray(PhysicsRayQueryParameters2D.create(from[i], to[i]))
		var end: Vector2 = theirs.get("position", to[i])
		var distance: float = hits[i]["distance"]
		blocked += int(not theirs.is_empty())
		var is_blocked: bool = hits[i]["blocked"]
		wrong += int(is_blocked == theirs.is_empty() or absf(distance - from[i].distance_to(end)) > 1.5)
	check(wrong <= 5 and blocked > 50, "among %s, %d rays of 500 differ, and physics blocks %d" % [what, wrong, blocked])
