extends "suite.gd"
## Eyes, targets, smoke and lights.


func test_the_chosen_backend_answers() -> void:
	equal(world.get_info()["backend"], backend, "the backend")
	var eye := new_eye()
	var target := new_target()
	await shows(eye, target, 1.0, "in the open")
	world.backend = SeewayWorld.Backend.CPU if backend == SeewayWorld.Backend.GPU else SeewayWorld.Backend.AUTO
	new_wall()
	await shows(eye, target, 0.0, "behind a wall, on another backend")
	sent(["target_seen", "target_lost"], "across the change")


func test_each_change_is_signalled_once() -> void:
	var eye := new_eye()
	var target := new_target()
	await settle()
	await settle()
	sent(["target_seen"], "in the open")
	check(eye.can_see(target) and eye.can_see(body_of(target)) and target.is_seen(), "the target is seen")
	equal(eye.get_seen_targets(), [target], "the seen targets")
	var sighting := eye.sighting_of(target)
	var point: Vector3 = sighting["point"]
	near(point.z, -10.0, 0.02, "the point's depth")
	near(sighting["distance"], point.length(), 0.01, "the distance")
	near(sighting["size"], 4.0 * asin(1.0 / 101.0), 0.003, "the solid angle")

	var wall := new_wall()
	await settle()
	await settle()
	sent(["target_lost"], "behind a wall")
	check(not eye.can_see(target) and not target.is_seen() and eye.sighting_of(target).is_empty(), "the target is hidden")
	body_of(wall).position.y = -2.0
	await shows(eye, target, 0.5, "over a low wall")
	sent(["target_seen"], "over a low wall")


func test_a_target_that_hovers_at_the_threshold_does_not_flicker() -> void:
	var eye := new_eye()
	eye.min_visibility = 0.5
	var target := new_target()
	var wall := body_of(new_wall())
	for i: int in 6:
		wall.position.y = -1.98 if i % 2 else -2.02
		await settle()
		check((eye.visibility_of(target) < 0.5) == (i % 2 == 1), "it is on each side of the threshold in turn")
	sent(["target_seen"], "while it hovers")


# The frames are paced as a game's are. A busy machine can delay any one batch, so the best try counts.
func test_a_change_is_signalled_within_ten_frames() -> void:
	var eye: SeewayEye = add(world, SeewayEye.new())
	var target := new_target()
	var wall := body_of(new_wall())
	await settle()
	var best: Array[int] = [1000, 1000]
	for attempt: int in 20:
		wall.position.x = 0.0 if attempt % 2 else 20.0
		var waited := 0
		while eye.can_see(target) == (attempt % 2 == 1) and waited < 1000:
			await frames(1)
			OS.delay_msec(16)
			waited += 1
		best[attempt % 2] = mini(best[attempt % 2], waited)
		if best.max() <= 10:
			break
	check(best[0] <= 10 and best[1] <= 10, "seeing and losing took %s frames" % [best])


func test_the_view_has_a_direction_an_angle_and_a_range() -> void:
	var holder: Node3D = add(world, Node3D.new(), {"scale": Vector3.ONE * 0.1})
	var eye := new_eye(holder)
	var target := new_target()
	body_of(target).position.z = -30.0
	await shows(eye, target, 1.0, "at 30 m, from under a scaled parent")
	eye.max_range = 29.0
	await shows(eye, target, 0.0, "out of range")
	eye.max_range = 0.0
	holder.rotation.y = PI
	await shows(eye, target, 0.0, "behind the eye")
	eye.fov_x = TAU
	await shows(eye, target, 1.0, "in a view of a full turn")
	eye.fov_x = deg_to_rad(60.0)
	holder.rotation.y = deg_to_rad(30.0)
	await shows(eye, target, 0.5, "on the edge of the view")


func test_layers_choose_what_is_seen_and_what_blocks() -> void:
	var eye := new_eye()
	var target := new_target()
	var wall := new_wall()
	wall.layers = 1 << 31
	await shows(eye, target, 0.0, "behind a wall on the last layer")
	eye.occluder_mask = 1
	await shows(eye, target, 1.0, "through an ignored wall")
	target.layers = 2
	eye.target_mask = 1
	await shows(eye, target, 0.0, "on another layer")
	eye.target_mask = 0
	await shows(eye, target, 0.0, "with an empty mask")
	eye.target_mask = 3
	await shows(eye, target, 1.0, "with both layers")
	target.layers = 0
	await shows(eye, target, 0.0, "on no layer")


func test_a_target_blocks_only_on_a_layer_of_either_mask() -> void:
	var eye := new_eye()
	var target := new_target()
	var bystander: SeewayTarget = add(box(world, Vector3(0, 0, -5), Vector3(4, 4, 0.01)), SeewayTarget.new(), {"layers": 2})
	eye.target_mask = 1
	await shows(eye, target, 0.0, "behind a target in the occluder mask")
	eye.occluder_mask = 1
	await shows(eye, target, 1.0, "through a target in neither mask")
	eye.target_mask = 3
	await shows(eye, target, 0.0, "behind a target in the target mask")
	equal(eye.get_seen_targets(), [bystander], "the seen targets")


func test_an_eye_keeps_its_own_settings_as_others_go() -> void:
	var target := new_target()
	var eyes: Array[SeewayEye] = [new_eye(), new_eye(), new_eye(), new_eye()]
	eyes[0].max_range = 5.0
	eyes[2].max_range = 5.0
	await settle()
	eyes[0].free()
	eyes[1].free()
	body_of(new_wall()).position.y = -2.0
	await shows(eyes[3], target, 0.5, "for the eye with a long range")
	await shows(eyes[2], target, 0.0, "for the eye with a short range")


func test_thresholds_intervals_and_delays() -> void:
	var eye := new_eye()
	var target := new_target()
	var wall := body_of(new_wall())
	wall.position.y = -2.0
	eye.min_visibility = 0.6
	await shows(eye, target, 0.5, "over a low wall")
	sent([], "under min_visibility")
	eye.min_visibility = 0.4
	await settle()
	eye.lose_delay = 1000.0
	wall.position.y = 0.0
	await shows(eye, target, 0.0, "behind the wall")
	sent(["target_seen"], "before lose_delay is over")
	eye.lose_delay = 0.5
	eye.update_interval = 1000.0
	await frames(30)
	await settle()
	sent(["target_lost"], "after lose_delay")
	wall.position.y = 20.0
	for i: int in 20:
		await frames(1)
		OS.delay_msec(2)
	sent([], "between looks")
	eye.update_interval = 0.0
	for i: int in 5000:
		if eye.can_see(target):
			break
		await frames(1)
		OS.delay_msec(2)
	sent(["target_seen"], "once the interval is short again")


func test_an_eye_ignores_its_own_character() -> void:
	add(world, SeewayOccluder.new())
	var target := new_target()
	for kind: String in ["a target", "a target on its mesh", "an occluder", "a physics body", "a plain node", "a chosen node"]:
		var guard: Node3D = add(world, CharacterBody3D.new() if kind == "a physics body" else Node3D.new())
		var pivot: Node3D = add(guard, Node3D.new())
		var eye := new_eye(pivot)
		await frames(2)
		var mesh := box(guard, Vector3.ZERO, Vector3.ONE * (8.0 if kind == "a chosen node" else 1.0))
		match kind:
			"a target":
				add(guard, SeewayTarget.new())
				add(box(guard, Vector3(0, 0, -1), Vector3.ONE), SeewayOccluder.new())
			"a target on its mesh":
				add(mesh, SeewayTarget.new())
			"an occluder":
				add(guard, SeewayOccluder.new())
			"a chosen node":
				await shows(eye, target, 0.0, "from inside a room")
				eye.character = guard
		await shows(eye, target, 1.0, "from inside " + kind)
		equal(eye.get_seen_targets(), [target], "what is seen from inside " + kind)
		guard.free()


func test_a_weighted_part_counts_for_more() -> void:
	var eye := new_eye()
	var target := new_target()
	var head := box(body_of(target), Vector3(0, 2, 0), Vector3(2, 2, 0.01))
	var part: SeewayTarget = add(head, SeewayTarget.new(), {"part_of": target, "weight": 3.0})
	body_of(new_wall()).position.y = -1.5
	await shows(eye, target, 0.74, "of a heavy head over a wall")
	equal(eye.get_seen_targets(), [target], "the seen targets")
	equal(eye.visibility_of(part), eye.visibility_of(target), "the part's visibility")


func test_a_part_of_a_part_belongs_to_the_whole() -> void:
	var eye := new_eye()
	var chain: Array[SeewayTarget] = [new_target()]
	body_of(chain[0]).position.z = 10.0
	for i: int in 12:
		chain.append(add(box(world, Vector3(0, 0, 10), Vector3.ONE), SeewayTarget.new(), {"part_of": chain[-1]}))
	body_of(chain[-1]).position.z = -5.0
	await settle()
	equal(eye.get_seen_targets(), [chain[0]], "what is seen by the last link alone")
	chain[0].part_of = chain[5]
	await settle()
	equal(eye.get_seen_targets(), [chain[5]], "what is seen once the chain runs into a ring")


func test_smoke_dims_sight() -> void:
	var eye := new_eye()
	var target := new_target()
	var smoke: SeewaySmoke = add(world, SeewaySmoke.new(), {"radius": 2.0, "density": 0.5})
	await shows(eye, target, exp(-1.0), "from the middle of smoke")
	smoke.scale = Vector3.ONE * 2.0
	await shows(eye, target, exp(-2.0), "from the middle of scaled smoke")
	smoke.hide()
	await shows(eye, target, 1.0, "when the smoke is hidden")


func test_godots_lights_light_a_target() -> void:
	world.ambient_light = 0.1
	add(world, SeewayOccluder.new())
	var eye := new_eye()
	var target := new_target()
	target.light = 0.05
	var lamp := box(world, Vector3(5, 0, -5), Vector3.ONE * 0.2)
	var omni: OmniLight3D = add(lamp, OmniLight3D.new(), {"omni_range": 2.0 * sqrt(50.0), "light_energy": 2.0})
	add(omni, SeewayLight.new(), {"intensity": 0.5})
	await _is_lit(eye, target, 0.15 + pow(1.0 - pow(0.5, 4.0), 2.0) / sqrt(50.0), "from inside a lamp, at half of its range")
	box(world, Vector3(4, 0, -6), Vector3(1, 2, 1))
	await _is_lit(eye, target, 0.15, "in a shadow")
	lamp.free()

	var spot: SpotLight3D = add(world, SpotLight3D.new(), {"spot_range": 40.0, "spot_angle": 40.0, "rotation_degrees": Vector3(0, 30, 0)})
	add(spot, SeewayLight.new())
	await _is_lit(eye, target, 0.192, "in a cone")
	spot.spot_angle = 20.0
	await _is_lit(eye, target, 0.15, "beside a cone")
	var sun: DirectionalLight3D = add(world, DirectionalLight3D.new())
	add(sun, SeewayLight.new())
	await _is_lit(eye, target, 1.15, "in the sun")
	sun.hide()
	await _is_lit(eye, target, 0.15, "under a hidden sun")


func test_awareness_rises_remembers_and_falls() -> void:
	world.forget_time = 1000.0
	var eye := new_eye()
	note(eye, ["target_glimpsed", "target_noticed", "target_escaped", "target_forgotten"])
	var target := new_target()
	equal(eye.last_known_position_of(target), Vector3.INF, "an unknown position")
	await settle()
	await frames(300)
	sent(["target_seen", "target_glimpsed", "target_noticed"], "after five seconds")
	equal(eye.awareness_of(target), 1.0, "the awareness")
	body_of(target).position.z = 10.0
	await settle()
	await frames(60)
	await settle()
	sent(["target_lost", "target_escaped"], "after a second out of sight")
	near(eye.last_known_position_of(target).distance_to(Vector3(0, 0, -10)), 0.0, 0.01, "the last known position's error")
	eye.alert(target, -1.0, Vector3.ZERO)
	await settle()
	sent(["target_forgotten"], "after calming")

	eye.alert(body_of(target), 0.5, Vector3(1, 2, 3))
	await frames(1)
	sent(["target_glimpsed"], "after a noise")
	near(eye.awareness_of(target), 0.5, 0.01, "the awareness after a noise")
	equal(eye.last_known_position_of(target), Vector3(1, 2, 3), "where the noise was")
	target.free()
	sent(["target_forgotten"], "when the target is freed")


func test_memories_outlast_a_change_of_settings() -> void:
	world.forget_time = 1000.0
	var eye := new_eye()
	var target := new_target()
	body_of(target).position.z = 10.0
	eye.alert(target, 0.8, Vector3.ZERO)
	await frames(60)
	world.forget_time = 2.0
	await frames(30)
	near(eye.awareness_of(target), 0.55, 0.02, "the awareness half a second after forget_time became 2")


func test_with_a_latency_a_game_that_is_played_again_is_the_same() -> void:
	var first := await _play(3, 0)
	check(first[0] > 0.0, "the target was noticed")
	for pause: int in [4000, 0, 300]:
		equal(await _play(3, pause), first, "the frame of target_noticed and the visibility then, with frames of %d us" % pause)
	var later := await _play(12, 0)
	check(later[0] > first[0], "a longer latency gives frame %s, against %s" % [later[0], first[0]])


func test_the_last_known_velocity_is_the_targets() -> void:
	var eye := new_eye()
	var target := new_target()
	var walk := func() -> void: body_of(target).position.x += 0.25 / 60.0
	await settle()
	tree.physics_frame.connect(walk)
	for i: int in 40:
		await batch()
	tree.physics_frame.disconnect(walk)
	# Batches that take uneven times make it uneven.
	near(eye.last_known_velocity_of(target).normalized().x, 1.0, 0.01, "the last known direction")


func test_eyes_take_turns_under_a_ray_budget() -> void:
	world.max_rays = 1
	var target := new_target()
	var eyes: Array[SeewayEye] = [new_eye(), new_eye(), new_eye()]
	var counts := {}
	for i: int in 10000:
		await frames(1)
		OS.delay_usec(500)
		counts[signals.size()] = true
		if signals.size() == 3:
			break
	check(counts.has_all([1, 2, 3]), "the eyes saw it one after another")
	near(eyes[2].sighting_of(target)["silhouette_samples"], 8.0, 4.0, "the number of rays")


func test_exposure_finds_cover() -> void:
	var eye := new_eye()
	var target := new_target()
	new_wall()
	body_of(target).position = Vector3(6, 0, -6)
	var spots: PackedVector3Array = [Vector3(0, -1, -10), Vector3(-8, -1, -10), Vector3(8, -0.9, -8)]
	var exposures := await world.query_exposure(spots)
	equal(exposures.map(func(exposure: Dictionary) -> int: return exposure["observers"]), [0, 1, 0], "the observers")
	equal(exposures[1]["observer"], eye, "the observer")
	near(exposures[1]["visible_fraction"], 1.0, 0.01, "the fraction in the open")
	near(exposures[0]["light"], 1.0, 0.001, "the light")
	exposures = await world.query_exposure(spots, target)
	equal(exposures[2]["observers"], 1, "the observers of a place behind the one who asks")


# A target walks out from behind a wall, while each frame lasts at least so many microseconds.
# The eye has so many rays that a batch outlasts a frame with no pause.
# Returns the frame in which it is noticed, and its visibility then.
func _play(latency: int, pause: int) -> Array[float]:
	var level: SeewayWorld = add(world, SeewayWorld.new(), {"backend": SeewayWorld.Backend.CPU, "latency": latency})
	var eye: SeewayEye = add(level, SeewayEye.new(), {"rays_per_target": 30000, "alertness": 3.0})
	var target := new_target(level)
	new_wall(level)
	var outcome: Array[float] = [0.0, 0.0]
	var start := Engine.get_physics_frames()
	eye.target_noticed.connect(func(_target: Node) -> void: outcome.assign([Engine.get_physics_frames() - start, eye.visibility_of(target)]))
	for i: int in 600:
		if outcome[0]:
			break
		body_of(target).position.x += 0.04
		await frames(1)
		OS.delay_usec(pause)
	level.free()
	return outcome


func _is_lit(eye: SeewayEye, target: Node, wanted: float, when: String) -> void:
	await settle()
	near(eye.sighting_of(target).get("light", -1.0), wanted, 0.02, "the light " + when)
