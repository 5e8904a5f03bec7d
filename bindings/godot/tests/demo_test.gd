extends "suite.gd"
## Plays the demo. Where there is a screen, it leaves pictures in the folder that SEEWAY_PICTURES names.


func test_crouching_behind_cover_hides_the_player() -> void:
	var level := _open("res://stealth.tscn")
	var player: Node3D = level.get_node("Player")
	var eye: SeewayEye = level.get_node("Guards/North/Head/SeewayEye")
	await settle(level)
	var standing := eye.visibility_of(player)
	check(standing > 0.1 and standing < 0.6, "%s of the standing player shows over the low wall" % standing)
	level.debug_enabled = true
	for i: int in 30:
		await batch(level)
	check(eye.awareness_of(player) > 0.0, "the guard grows aware")
	await _photograph("stealth")

	_press(KEY_C, true)
	await frames(30)
	await settle(level)
	equal(eye.visibility_of(player), 0.0, "the visibility of the crouching player")
	await _photograph("crouching")
	_press(KEY_C, false)
	var start := player.position
	_press(KEY_D, true)
	await frames(60)
	_press(KEY_D, false)
	check(player.position.x > start.x + 2.0, "the player walks")
	level.free()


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
