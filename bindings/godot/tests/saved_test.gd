extends "suite.gd"
## Saved games. fixtures/saved-1.json holds, in base 64, what _play() saved when the format was at version 1.

const Crowds := preload("crowd_test.gd")

const FIXTURE := "res://tests/fixtures/saved-1.json"

var _eye: SeewayEye
var _flat_eye: SeewayEye2D
var _player: Node3D
var _flat_player: Node2D


func test_a_level_that_is_made_in_another_order_goes_on() -> void:
	var bytes := await _play()
	_build(true)
	await sense()
	equal(world.load_state(bytes), OK, "loading")
	_remembers("at once")
	await sense()
	_remembers("later")
	sent([], "of the load")
	await frames(720)
	sent(["target_forgotten", "target_forgotten"], "as the guards give up")


func test_a_change_of_backend_keeps_what_is_known() -> void:
	await _play()
	world.backend = SeewayWorld.Backend.AUTO
	world.backend = SeewayWorld.Backend.CPU if backend == SeewayWorld.Backend.GPU else SeewayWorld.Backend.AUTO
	await sense()
	_remembers("on another backend")
	sent([], "of the change")


func test_the_first_format_loads() -> void:
	var fixture: JSON = load(FIXTURE)
	var text: String = fixture.data
	_build(true)
	equal(world.load_state(Marshalls.base64_to_raw(text)), OK, "loading")
	await sense()
	_remembers("from the fixture")


func test_it_may_be_loaded_before_the_level_is_made() -> void:
	var bytes := await _play()
	world.free()
	world = new_world()
	equal(world.load_state(bytes), OK, "loading")
	tree.root.add_child(world)
	_populate(true)
	await sense()
	_remembers("of nodes that came later")


func test_a_handler_may_go_back_to_before_the_alarm() -> void:
	_build(false)
	await sense()
	var bytes := world.save_state()
	_eye.target_noticed.connect(func(_target: Node) -> void:
		_player.position.z = 6.0
		world.load_state(bytes))
	_player.position.z = -3.0
	await frames(180)
	sent(["target_seen", "target_noticed", "target_lost", "target_forgotten"], "over all that")
	equal(_eye.awareness_of(_player), 0.0, "the awareness")
	_player.position.z = -3.0
	await shows(_eye, _player, 1.0, "after the load")


func test_it_may_be_loaded_as_the_player_is_freed() -> void:
	var bytes := await _play()
	var doomed: Node = add(world, Node3D.new(), {"position": Vector3(0, -1, -1.5)})
	add(doomed, SeewayTarget.new(), {"shape": SeewayTarget.Shape.CAPSULE})
	await frames(300)
	_eye.target_lost.connect(world.load_state.bind(bytes).unbind(1))
	doomed.queue_free()
	await sense()
	_remembers("after that")


func test_a_load_brings_back_who_was_seen_and_keeps_the_worlds_settings() -> void:
	_build(false)
	_player.position.z = -4.0
	await sense()
	var bytes := world.save_state()
	_build(true)
	_player.position.z = -4.0
	world.notice_time = 1000.0
	signals.clear()
	world.load_state(bytes)
	check(_eye.can_see(_player), "he is seen at once")
	await sense()
	var level := _eye.awareness_of(_player)
	await frames(120)
	sent(["target_seen"], "while he stays in view")
	near(_eye.awareness_of(_player), level, 0.01, "the awareness of a slow guard")


func test_damaged_bytes_change_nothing() -> void:
	var bytes := await _play()
	var damaged: Array[PackedByteArray] = [PackedByteArray(), bytes + bytes, var_to_bytes_with_objects(Resource.new())]
	for i: int in 40:
		var flipped := bytes.duplicate()
		flipped[i if i < 10 else randi() % bytes.size()] ^= 1 << randi() % 8
		damaged.append_array([flipped, bytes.slice(0, randi() % bytes.size())])
	# With a right checksum: the wrong layout, an object, and a 2D world that the library refuses after a good 3D one.
	_build(false)
	await sense()
	var calm: Array = bytes_to_var(world.save_state().slice(40))
	calm[2][1][0] = PackedByteArray([1, 2, 3])
	for body: PackedByteArray in [var_to_bytes([1.0, {}, [[]]]), var_to_bytes_with_objects(Resource.new()), var_to_bytes(calm)]:
		var sum := HashingContext.new()
		sum.start(HashingContext.HASH_SHA256)
		sum.update(body)
		damaged.append(bytes.slice(0, 8) + sum.finish() + body)
	world.load_state(bytes)
	var before := world.save_state()
	Engine.print_error_messages = false
	var results := damaged.map(world.load_state)
	Engine.print_error_messages = true
	equal(results.count(ERR_INVALID_DATA), damaged.size(), "the number that are refused")
	check(world.save_state() == before, "the world saves the same bytes as before")
	_remembers("after them")


func test_the_crowd_remembers_who_is_stuck() -> void:
	var bytes := PackedByteArray()
	var stuck: Array[PackedInt32Array] = []
	for run_number: int in 3:
		_build(false)
		add(world, SeewayWalls.new(), {"vertices": PackedVector3Array([Vector3(0.31, 0, -50), Vector3(0.31, 0, 50)])})
		for i: int in run_number:
			add(world, SeewayCrowd.new())
		var crowd: SeewayCrowd = add(world, SeewayCrowd.new(), {"name": "Crowd", "positions": PackedVector3Array([Vector3(-5, 0, 0), Vector3.ZERO])})
		crowd.goals[1] = Vector3(5, 0, 0)
		if run_number == 2:
			world.load_state(bytes)
		await frames(30 if run_number else 240)
		stuck.append(crowd.get_blocked())
		bytes = bytes if run_number else world.save_state()
	equal(stuck, [PackedInt32Array([1]), PackedInt32Array(), PackedInt32Array([1])], "who is stuck after 4 s, after half a second, and half a second after a load")


# Each guard notices its player, who then slips away. The guards' range shrinks, so that the ground ahead is only explored.
func _play() -> PackedByteArray:
	_build(false)
	_player.position.z = -4.0
	_flat_player.position.x = 100.0
	await sense()
	await frames(90)
	_player.position.z = 6.0
	_flat_player.position.x = -200.0
	_eye.max_range = 2.0
	_flat_eye.max_range = 50.0
	await frames(40)
	signals.clear()
	return world.save_state()


func _build(is_reversed: bool) -> void:
	world.free()
	world = add(tree.root, new_world())
	_populate(is_reversed)


# The eyes and the 3D target have no names of their own.
func _populate(is_reversed: bool) -> void:
	var titles: Array[String] = ["Guard", "Other"]
	if is_reversed:
		titles.reverse()
	for title: String in titles:
		var is_chosen := title == "Guard"
		var guard: Node = add(world, Node.new(), {"name": title})
		var eye: SeewayEye = add(guard, SeewayEye.new(), {"position": Vector3(0 if is_chosen else 500, 0, 0), "max_range": 5.0 if is_reversed else 20.0})
		var flat_eye: SeewayEye2D = add(guard, SeewayEye2D.new(), {"position": Vector2(0 if is_chosen else 9000, 0), "max_range": 50.0 if is_reversed else 400.0})
		var player := box(guard, Vector3(0 if is_chosen else 500, 0, 6), Vector3(0.6, 1.8, 0.01))
		var flat_player := person_2d(Vector2(-200 if is_chosen else 8000, 0), guard)
		add(player, SeewayTarget.new())
		add(guard, SeewayFog.new(), {"name": "Fog", "position": eye.position})
		add(guard, SeewayFog2D.new(), {"name": "Fog2D", "position": flat_eye.position})
		add(guard, Crowds.Walker.new(), {"name": "Walker", "position": eye.position + Vector3(0, 0, 90), "goal": Vector3(9, 0, 90)})
		if is_chosen:
			_eye = eye
			_flat_eye = flat_eye
			_player = player
			_flat_player = flat_player
	for eye: Node in [_eye, _flat_eye]:
		note(eye, ["target_seen", "target_lost", "target_noticed", "target_forgotten"])


func _remembers(when: String) -> void:
	var fog: SeewayFog = world.get_node("Guard/Fog")
	var flat_fog: SeewayFog2D = world.get_node("Guard/Fog2D")
	near(_eye.awareness_of(_player), 0.95, 0.05, "the awareness " + when)
	near(_flat_eye.awareness_of(_flat_player), 0.95, 0.05, "that in 2D " + when)
	near(_eye.last_known_position_of(_player).distance_to(Vector3(0, 0, -4)), 0.0, 0.1, "the error in his place " + when)
	near(_flat_eye.last_known_position_of(_flat_player).distance_to(Vector2(100, 0)), 0.0, 1.0, "that in 2D " + when)
	var explored := [fog.is_explored(Vector3(1, 0, -15)), fog.is_explored(Vector3(1, 0, 15)), flat_fog.is_explored(Vector2(300, 5)), flat_fog.is_explored(Vector2(-300, 5))]
	equal(explored, [true, false, true, false], "what is explored ahead and behind " + when)
