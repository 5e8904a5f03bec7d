extends "suite.gd"
## Plays the demo. Where there is a screen, it leaves pictures in the folder that SEEWAY_PICTURES names.

const Guard := preload("res://guard.gd")
const Mood := preload("res://mood.gd")


func test_a_guard_hears_footsteps_searches_and_gives_up() -> void:
	var level := _play("res://stealth.tscn")
	var guard: Guard = level.get_node("Guards/East")
	var player: Node3D = level.get_node("Player")
	var post := guard.global_transform
	for other: String in ["North", "Far"]:
		level.get_node("Guards/" + other).free()
	player.position = Vector3(9.3, 0, 1.5)
	_press(KEY_C, true)
	await _walk(player, [Vector2(9.3, -3.0)])
	equal(guard.mood.state, Mood.CALM, "the mood of the guard behind whom the player sneaked")
	_press(KEY_C, false)
	await _walk(player, [Vector2(9.3, -4.5)])
	player.position = Vector3(-8.8, 0, 5.2)
	var moods: Array[int] = []
	var nearest := INF
	for i: int in 1200:
		await frames(1)
		nearest = minf(nearest, guard.position.distance_to(Vector3(9.3, 0, -4.3)))
		if not moods or moods[-1] != guard.mood.state:
			moods.append(guard.mood.state)
	equal(moods.slice(-3), [Mood.SUSPICIOUS, Mood.SEARCHING, Mood.CALM], "its moods after a footstep")
	near(nearest, 0.0, 1.0, "how near it came to the noise")
	check(guard.position.distance_to(post.origin) < 0.5 and guard.basis.z.dot(post.basis.z) > 0.99, "it is back at its post: %s" % guard.transform)
	level.free()


func test_running_across_the_yard_loses() -> void:
	var level := _play("res://stealth.tscn")
	var player: Node3D = level.get_node("Player")
	await frames(150)
	await _walk(player, [Vector2(-0.7, 5.2), Vector2(-0.7, 3.4)])
	await _photograph("stealth")
	await _walk(player, [Vector2(-0.7, 1.5), Vector2(8.4, -6.6)])
	await _ends(level, "Caught")


func test_sneaking_round_the_yard_wins() -> void:
	var level := _play("res://stealth.tscn")
	_press(KEY_C, true)
	await _walk(level.get_node("Player"), [Vector2(9.2, 5.2), Vector2(9.2, -6.6)])
	_press(KEY_C, false)
	await _ends(level, "You got away")


func test_running_at_a_sentry_loses() -> void:
	var level := _play("res://cellar.tscn")
	await _walk(level.get_node("Player"), [Vector2(240, 160), Vector2(380, 176), Vector2(512, 200)])
	await _ends(level, "Caught")


func test_sneaking_through_the_cellar_lifts_the_fog_and_wins() -> void:
	var level := _play("res://cellar.tscn")
	var player: Node2D = level.get_node("Player")
	var fog: SeewayFog2D = level.get_node("SeewayFog2D")
	var sentry: Node2D = level.get_node("Guards/Store")
	var start := player.position
	await frames(10)
	check(fog.visibility_at(start) == 1.0 and not fog.is_explored(sentry.position) and not sentry.visible, "at first, only the first room shows")
	_press(KEY_C, true)
	await _walk(player, [Vector2(160, 160), Vector2(160, 290), Vector2(220, 290), Vector2(220, 480), Vector2(660, 490)])
	await _until(func() -> bool: return absf(sentry.position.x - 820.0) < 10.0 and sentry.transform.x.x > 0.9)
	await _walk(player, [Vector2(760, 490), Vector2(865, 560)])
	await _until(func() -> bool: return absf(sentry.position.x - 940.0) < 10.0 and sentry.transform.x.x < -0.9)
	await _walk(player, [Vector2(900, 545)])
	check(fog.visibility_at(start) == 0.0 and fog.is_explored(start) and sentry.visible, "later, the first room is only explored, and a sentry shows")
	await _photograph("cellar")
	await _walk(player, [Vector2(960, 410), Vector2(960, 340), Vector2(960, 272), Vector2(1080, 272), Vector2(1080, 240)])
	_press(KEY_C, false)
	await _ends(level, "You got away")


func test_two_thousand_walk() -> void:
	var level := _open("res://crowd.tscn")
	var crowd: SeewayCrowd = level.get_node("People/SeewayCrowd")
	var starts := crowd.positions
	await frames(900 if _has_screen() else 240)
	equal(crowd.count, 2000, "the count")
	var walked := 0.0
	for i: int in crowd.count:
		walked += starts[i].distance_to(crowd.positions[i]) / crowd.count
	check(walked > 3.0, "they walked %s m on average" % walked)
	await _photograph("crowd")
	level.free()


func test_a_click_sends_an_army_through_the_town() -> void:
	var level := _open("res://town.tscn")
	var crowd: SeewayCrowd = level.get_node("Army/SeewayCrowd")
	await frames(10)
	var goal := Vector3(42, 0, -14)
	var camera: Camera3D = level.get_node("Camera")
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = camera.unproject_position(goal)
	tree.root.push_input(click, true)
	var starts := crowd.positions
	await frames(900)
	var gained := 0.0
	for i: int in crowd.count:
		gained += (starts[i].distance_to(goal) - crowd.positions[i].distance_to(goal)) / crowd.count
	check(crowd.count == 2000 and crowd.goals[0].distance_to(goal) < 0.5 and gained > 20.0, "%d came %s m nearer on average" % [crowd.count, gained])
	await _photograph("town")
	level.free()


func _open(path: String) -> SeewayWorld:
	var scene: PackedScene = load(path)
	return add(tree.root, scene.instantiate(), {"backend": backend})


# With a latency, each run is the same.
func _play(path: String) -> SeewayWorld:
	var level := _open(path)
	level.latency = 1
	return level


# Steers with the keys, until the player is past the last stop or the game is over.
func _walk(player: Node, stops: Array[Vector2]) -> void:
	for stop: Vector2 in stops:
		await _until(_steer.bind(player, stop))
	for key: Key in [KEY_A, KEY_D, KEY_W, KEY_S]:
		_press(key, false)


# Returns whether the player is there.
func _steer(player: Node, stop: Vector2) -> bool:
	var solid := player as Node3D
	var way := stop - Vector2(solid.position.x, solid.position.z) if solid else (stop - (player as Node2D).position) / 32.0
	var keys: Dictionary[Key, float] = {KEY_A: -way.x, KEY_D: way.x, KEY_W: -way.y, KEY_S: way.y}
	for key: Key in keys:
		_press(key, keys[key] > 0.08)
	return way.length() < 0.15


func _until(is_done: Callable) -> void:
	for i: int in 1800:
		if tree.paused or is_done.call():
			return
		await frames(1)
	check(false, "the game has gone on for 30 s without %s" % is_done)


func _ends(level: Node, outcome: String) -> void:
	await _until(tree.is_paused)
	var label: Label = level.find_child("Round")
	check(label.text.begins_with(outcome), "the game ends with '%s', and should with '%s'" % [label.text, outcome])
	level.free()


func _press(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


func _has_screen() -> bool:
	return DisplayServer.get_name() != "headless"


func _photograph(title: String) -> void:
	if not _has_screen():
		return
	RenderingServer.render_loop_enabled = true
	await frames(2)
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	equal(tree.root.get_texture().get_image().save_png(OS.get_environment("SEEWAY_PICTURES").path_join(title + ".png")), OK, "saving the picture")
