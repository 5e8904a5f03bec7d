extends "suite.gd"
## Ears and noises. Most tests run in 3D and then in 2D, on a plan in metres.

const PIXELS := 50.0

var _is_flat := false
var _heard: Array[Array] = []


func test_loudness_falls_evenly_to_the_range() -> void:
	for is_flat: bool in [false, true]:
		var ear := _begin(is_flat)
		for distance: float in [1.0, 5.0, 9.0, 11.0]:
			near(await _loudness(Vector2(0.6, 0.8) * distance, 10.0), maxf(1.0 - distance / 10.0, 0.0), 0.001, "the loudness at %s m" % distance)
		ear.set(&"sensitivity", 2.0)
		near(await _loudness(Vector2(11, 0), 10.0), 0.45, 0.001, "the loudness for a keen ear")
		equal(typeof(_heard[0][0]), typeof(_point(Vector2.ZERO)), "the kind of position")
		near(_heard[0][0].x, 11.0 * (PIXELS if is_flat else 1.0), 0.001, "where it was heard")
		ear.set(&"sensitivity", 0.0)
		equal(await _loudness(Vector2(1, 0), 10.0), 0.0, "the loudness for a deaf ear")


func test_a_wall_muffles_unless_the_ear_ignores_it() -> void:
	for is_flat: bool in [false, true]:
		var ear := _begin(is_flat)
		_wall(Vector2(1, 0), Vector2(0.2, 40))
		near(await _loudness(Vector2(2, 0), 10.0), 1.0 - 2.0 / 4.0, 0.001, "the loudness through a wall that leaves 4 m of 10")
		equal(await _loudness(Vector2(5, 0), 10.0), 0.0, "the loudness farther behind it")
		ear.set(&"occluder_mask", 2)
		near(await _loudness(Vector2(5, 0), 10.0), 0.5, 0.001, "the loudness with the wall left out")


# Two rooms, with a wall between them at x = 2 and a door at y = 4. The way from (4, 0) is 2 + 2 * sqrt(10) m.
func test_a_noise_goes_round_through_an_open_door() -> void:
	for is_flat: bool in [false, true]:
		_begin(is_flat)
		_wall(Vector2(2, -1), Vector2(1.8, 7.8))
		for room: Rect2 in [Rect2(-1, -1, 2, 4), Rect2(-1, 3, 2, 2), Rect2(3, -1, 2, 4), Rect2(3, 3, 2, 2)]:
			_region(room)
		var door := _region(Rect2(1, 3, 2, 2))
		near(await _loudness(Vector2(4, 0), 9.5), 1.0 - (2.0 + 2.0 * sqrt(10.0)) / 9.5, 0.02, "the loudness through the door")
		door.set(&"enabled", false)
		equal(await _loudness(Vector2(4, 0), 9.5), 0.0, "the loudness once it is shut")


func test_an_ear_feeds_its_own_eye_and_not_with_its_own_steps() -> void:
	var player := body_of(new_target())
	player.position.z = 20.0
	var eyes: Array[SeewayEye] = []
	var guards: Array[Node] = []
	for i: int in 5:
		guards.append(add(world, CharacterBody3D.new()))
		var head: Node = add(guards[i], Node3D.new())
		eyes.append(add(head, SeewayEye.new()))
	for holder: Node in [eyes[0], eyes[1].get_parent(), guards[2]]:
		_listen(add(holder, SeewayEar.new()))
	add(world, SeewayEar.new(), {"eye": eyes[3]})
	world.make_noise(Vector3(0, 0, 5), 10.0, player, 0.8)
	await sense()
	for i: int in 4:
		near(eyes[i].awareness_of(player), 0.4, 0.01, "the awareness of guard %d" % i)
		equal(eyes[i].last_known_position_of(player), Vector3(0, 0, 5), "where it takes the player to be")
	equal(eyes[4].awareness_of(player), 0.0, "the awareness of the guard with no ear")
	_heard.clear()
	world.make_noise(Vector3.ZERO, 10.0, guards[0])
	await sense()
	equal(_heard.size(), 2, "how many of three hear the first one's step")
	equal(eyes[1].get_known_targets().size(), 1, "the number of targets that another knows of")


func test_an_ear_follows_its_moves_its_pauses_and_a_new_eye() -> void:
	var ear: Node3D = _begin(false)
	var player := new_target()
	near(await _loudness(Vector2(5, 0), 10.0), 0.5, 0.001, "the loudness")
	ear.position.x = 4.0
	near(await _loudness(Vector2(5, 0), 10.0), 0.9, 0.001, "that once the ear is nearer")
	ear.process_mode = Node.PROCESS_MODE_DISABLED
	equal(await _loudness(Vector2(5, 0), 10.0), 0.0, "that while it is paused")
	ear.process_mode = Node.PROCESS_MODE_INHERIT
	for i: int in 2:
		var eye: SeewayEye = add(world, SeewayEye.new(), {"max_range": 1.0})
		world.make_noise(ear.position, 10.0, player)
		await sense()
		near(eye.awareness_of(player), 0.5, 0.01, "the awareness of a new eye beside it")
		eye.free()


func test_a_handler_may_free_the_source_and_the_next_ear() -> void:
	var source: Node = add(world, Node3D.new())
	var ears: Array[Node] = [add(world, SeewayEar.new()), add(world, SeewayEar.new()), add(world, SeewayEar.new())]
	ears[0].connect(&"heard", source.free.unbind(3))
	ears[0].connect(&"heard", ears[1].free.unbind(3))
	_listen(ears[1])
	_listen(ears[2])
	world.make_noise(Vector3.RIGHT, 2.0, source)
	await sense()
	check(_heard.size() == 1 and _heard[0][2] == null, "the other two hear %s, where one should, with no source" % [_heard])


func test_a_noise_is_not_kept_for_later() -> void:
	world.make_noise(Vector3.ZERO, 5.0)
	await sense()
	_listen(add(world, SeewayEar.new()))
	world.enabled = false
	world.make_noise(Vector3.ZERO, 5.0)
	world.enabled = true
	world.make_noise(Vector2.ZERO, 5.0)
	await sense()
	equal(_heard, [], "what a 3D ear hears of an old noise, one made while the world was off, and one in 2D")


# Starts a world with an ear at the origin.
func _begin(is_flat: bool) -> Node:
	_is_flat = is_flat
	world.free()
	world = add(tree.root, new_world(), {"pixels_per_meter": PIXELS})
	var ear: Node = add(world, SeewayEar2D.new()) if is_flat else add(world, SeewayEar.new(), {"position": Vector3.UP})
	_listen(ear)
	return ear


func _listen(ear: Variant) -> void:
	var node: Node = ear
	node.connect(&"heard", func(position: Variant, loudness: float, source: Node) -> void: _heard.append([position, loudness, source]))


func _point(at: Vector2) -> Variant:
	if _is_flat:
		return at * PIXELS
	return Vector3(at.x, 1.0, at.y)


func _loudness(at: Vector2, reach: float) -> float:
	await sense()
	_heard.clear()
	world.make_noise(_point(at), reach * (PIXELS if _is_flat else 1.0))
	await sense()
	check(_heard.size() < 2, "one noise was heard %d times" % _heard.size())
	return _heard[0][1] if _heard else 0.0


func _wall(at: Vector2, size: Vector2) -> void:
	if _is_flat:
		wall_2d(at * PIXELS, size * PIXELS)
	else:
		add(box(world, Vector3(at.x, 1.0, at.y), Vector3(size.x, 6.0, size.y)), SeewayOccluder.new())


func _region(room: Rect2) -> Node:
	var corners: Array[Vector2] = [room.position, Vector2(room.end.x, room.position.y), room.end, Vector2(room.position.x, room.end.y)]
	var region: Node
	if _is_flat:
		var polygon := NavigationPolygon.new()
		polygon.vertices = corners.map(_point)
		polygon.add_polygon([0, 1, 2, 3])
		region = add(world, NavigationRegion2D.new(), {"navigation_polygon": polygon})
		add(region, SeewayWalls2D.new())
	else:
		var mesh := NavigationMesh.new()
		mesh.vertices = corners.map(_point)
		mesh.add_polygon([0, 1, 2, 3])
		region = add(world, NavigationRegion3D.new(), {"navigation_mesh": mesh, "position": Vector3.DOWN})
		add(region, SeewayWalls.new())
	return region
