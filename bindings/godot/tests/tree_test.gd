extends "suite.gd"
## Nodes that are made in any order, moved between worlds, paused and freed.


func test_a_world_can_come_later_and_be_moved() -> void:
	var level: Node3D = add(tree.root, Node3D.new())
	var eye := new_eye(level)
	var target := new_target(level)
	await frames(3)
	equal(eye.visibility_of(target), 0.0, "the visibility without a world")
	level.reparent(world)
	await shows(eye, target, 1.0, "once there is a world")
	var holder: Node3D = add(tree.root, Node3D.new())
	world.reparent(holder)
	await shows(eye, target, 1.0, "when the world has moved")
	holder.remove_child(world)
	await frames(3)
	tree.root.add_child(world)
	holder.free()
	await shows(eye, target, 1.0, "when the world is back in the tree")
	sent(["target_seen"], "over all that")
	new_wall(level)
	await shows(eye, target, 0.0, "behind a wall that came after")


func test_worlds_keep_apart_and_nodes_move_between_them() -> void:
	var inner: SeewayWorld = add(world, new_world())
	add(world, SeewayOccluder.new())
	var eye := new_eye()
	var target := new_target()
	var wall := body_of(new_wall(inner))
	await shows(eye, target, 1.0, "behind another world's wall")
	wall.reparent(world)
	await shows(eye, target, 0.0, "when the wall has moved here")
	eye.reparent(inner)
	body_of(target).reparent(inner)
	await settle(inner)
	near(eye.visibility_of(target), 1.0, 0.01, "the visibility in the other world")
	eye.reparent(world)
	body_of(target).reparent(world)
	wall.reparent(inner)
	inner.free()
	await shows(eye, target, 1.0, "back in the first")
	sent(["target_seen", "target_lost", "target_seen"], "over all that")
	eye.reparent(tree.root)
	await frames(1)
	sent(["target_lost"], "outside every world")
	eye.free()


func test_an_eye_loses_what_it_leaves_behind_in_another_world() -> void:
	var inner: SeewayWorld = add(world, new_world())
	var eye := new_eye()
	var follower := new_target()
	body_of(new_target()).position.x = 5.0
	await settle()
	eye.reparent(inner)
	body_of(follower).reparent(inner)
	await settle(inner)
	sent(["target_seen", "target_seen", "target_lost"], "so far")
	equal(eye.get_seen_targets(), [follower], "the seen targets")


func test_a_node_that_a_handler_takes_out_for_a_moment_misses_no_signal() -> void:
	for takes_eye: bool in [true, false]:
		var eye := new_eye()
		var targets: Array[SeewayTarget] = [new_target(), new_target()]
		body_of(targets[1]).position.x = 5.0
		var taken: Node = eye if takes_eye else body_of(targets[1])
		var take_out := func(_target: Node) -> void:
			world.remove_child(taken)
			world.add_child.call_deferred(taken)
		eye.target_seen.connect(take_out, CONNECT_ONE_SHOT)
		await settle()
		await settle()
		sent(["target_seen", "target_seen"], "when the %s was taken out" % ("eye" if takes_eye else "second target"))
		for node: Node in [eye, body_of(targets[0]), body_of(targets[1])]:
			node.free()


func test_a_target_that_is_off_or_gone_does_not_wait_for_the_delay() -> void:
	var eye := new_eye()
	eye.lose_delay = 1000.0
	world.forget_time = 1000.0
	for is_removed: bool in [false, true]:
		var target := new_target()
		await settle()
		eye.alert(target, 0.5, Vector3.ZERO)
		if is_removed:
			world.remove_child(body_of(target))
		else:
			target.enabled = false
		await frames(1)
		sent(["target_seen", "target_lost"], "a frame after it was %s" % ("removed" if is_removed else "turned off"))
		check(eye.awareness_of(target) > 0.4, "it is remembered")
		body_of(target).free()


func test_a_paused_eye_holds_what_it_saw() -> void:
	var eye := new_eye()
	var target := new_target()
	await settle()
	eye.process_mode = Node.PROCESS_MODE_DISABLED
	new_wall()
	await shows(eye, target, 1.0, "for a paused eye")
	eye.process_mode = Node.PROCESS_MODE_INHERIT
	await shows(eye, target, 0.0, "once it goes on")


func test_reparenting_in_plain_view_sends_nothing() -> void:
	var eye := new_eye()
	var target := new_target()
	await settle()
	var holder: Node3D = add(world, Node3D.new(), {"scale": Vector3(2, 2, 2), "position": Vector3(3, 4, 5)})
	body_of(target).reparent(holder)
	eye.reparent(holder)
	await shows(eye, target, 1.0, "under a new parent")
	sent(["target_seen"], "so far")
	var other := box(world, Vector3(0, 0, 10), Vector3.ONE)
	target.reparent(other)
	await shows(eye, target, 0.0, "when the target has gone to a mesh behind the eye")


func test_a_level_that_is_loaded_or_shifted_in_mid_frame_shows_nothing_false() -> void:
	var level: Node3D = add(world, Node3D.new())
	var build := func() -> void:
		add(level, SeewayOccluder.new())
		new_eye(level)
		new_target(level)
		for i: int in 20:
			add(level, CSGBox3D.new(), {"position": Vector3(i * 3, 0, -5), "size": Vector3.ONE * 2.0})
	# As with a game's first scene, the world starts its frame before any deferred call has run.
	tree.root.remove_child(world)
	tree.physics_frame.connect(build, CONNECT_ONE_SHOT)
	tree.root.add_child(world)
	for i: int in 5:
		await settle()
		await tree.physics_frame
		level.position.x += 20.0 if i % 2 else -20.0
	sent([], "of a target that was always hidden")


func test_a_target_that_goes_is_lost_while_it_is_valid() -> void:
	var eye := new_eye()
	var places: Array[Vector3] = []
	eye.target_lost.connect(func(lost: SeewayTarget) -> void: places.append(body_of(lost).global_position if lost.is_inside_tree() else Vector3.INF))
	for way: String in ["queue_free", "free", "disable", "hide", "free the parent", "remove", "disable the eye"]:
		var target := new_target()
		var body := body_of(target)
		await settle()
		match way:
			"queue_free":
				body.queue_free()
			"free":
				target.free()
			"disable":
				target.enabled = false
			"hide":
				body.hide()
			"free the parent":
				body.free()
			"remove":
				world.remove_child(body)
			"disable the eye":
				eye.enabled = false
		await settle()
		sent(["target_seen", "target_lost"], "with " + way)
		equal(places.pop_back(), Vector3.INF if way in ["free the parent", "remove"] else Vector3(0, 0, -10), "its place with " + way)
		equal([eye.get_seen_targets(), eye.can_see(target), eye.visibility_of(target)], [[], false, 0.0], "what is seen after " + way)
		if is_instance_valid(body):
			body.free()


func test_a_pause_stops_everything() -> void:
	var eye := new_eye()
	var target := new_target()
	var agent: SeewayAgent = add(body_of(target), SeewayAgent.new())
	var calls: Array[int] = [0]
	agent.velocity_computed.connect(func(_velocity: Vector3) -> void: calls[0] += 1)
	var crowd: SeewayCrowd = add(world, SeewayCrowd.new(), {"count": 1, "preferred_velocities": PackedVector3Array([Vector3.RIGHT])})
	await settle()
	tree.paused = true
	var before := [calls[0], crowd.positions[0], eye.awareness_of(target)]
	new_wall()
	await frames(30)
	equal([calls[0], crowd.positions[0], eye.awareness_of(target)], before, "the state after a pause")
	world.process_mode = Node.PROCESS_MODE_ALWAYS
	body_of(target).process_mode = Node.PROCESS_MODE_PAUSABLE
	await shows(eye, target, 0.0, "in a world that goes on")
	equal(calls[0], before[0], "the paused agent's signals")
	tree.paused = false
	await frames(2)
	equal(calls[0] - before[0], 2, "its signals after the pause")


func test_a_handler_may_free_the_world() -> void:
	var eyes: Array[SeewayEye] = [new_eye(), new_eye()]
	new_target()
	add(eyes[1], SeewayAgent.new())
	eyes[0].target_seen.connect(func(_target: Node) -> void:
		eyes[0].reparent(tree.root)
		world.free()
	)
	while is_instance_valid(world):
		await frames(1)
		OS.delay_usec(500)
	await frames(2)
	sent(["target_seen", "target_lost"], "of the eye that was left")
	eyes[0].free()


func test_scripts_may_extend_the_nodes() -> void:
	var eye: SeewayEye = add(world, OwnEye.new())
	await shows(eye, new_target(), 1.0, "for a subclass")


func test_the_scene_of_the_first_release_still_works() -> void:
	var saved: PackedScene = load("res://tests/fixtures/0.1.0.tscn")
	var state := saved.get_state()
	var scene: SeewayWorld = add(tree.root, saved.instantiate())
	var kinds := {}
	for node: int in state.get_node_count():
		for i: int in state.get_node_property_count(node):
			var property := state.get_node_property_name(node, i)
			var value: Variant = state.get_node_property_value(node, i)
			var loaded: Variant = scene.get_node(state.get_node_path(node)).get(property)
			if property == &"script":
				kinds[value] = true
			elif value is not NodePath:
				check(var_to_str(loaded) == var_to_str(value), "%s of %s is %s, and was saved as %s" % [property, state.get_node_name(node), loaded, value])
	equal(kinds.size(), 12, "the kinds of node in it")
	await settle(scene)
	var eye: SeewayEye = scene.get_node("Eye")
	near(eye.visibility_of(scene.get_node("Player")), (0.5 + 0.5 * 0.25) * exp(-0.25 * 0.875), 0.04, "the visibility through smoke and half through glass")
	await frames(300)
	var crowd: SeewayCrowd = scene.get_node("Crowd")
	near(crowd.positions[0].distance_to(crowd.goals[0]), 0.0, 0.1, "the crowd's distance from its goal")
	scene.free()


@warning_ignore("missing_tool")
class OwnEye:
	extends SeewayEye

	func _init() -> void:
		max_range = 20.0

	func _enter_tree() -> void:
		set_physics_process(false)

	func _notification(_what: int) -> void:
		pass
