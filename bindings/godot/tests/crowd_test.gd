extends "suite.gd"
## Agents, walls and crowds, in 3D and 2D.

const STEP := 1.0 / 60.0


func test_agents_pass_each_other_at_any_rate() -> void:
	for rate: float in [0.0, 20.0, 5.0]:
		world.crowd_rate = rate
		var a := _walker(Vector3(-4, 0, 0), Vector3(4, 0, 0))
		var b := _walker(Vector3(4, 0, 0), Vector3(-4, 0, 0))
		var gap := await _closest(a, b, 360)
		check(gap > 0.58, "at %s Hz they came within %s m" % [rate, gap])
		check(a.has_arrived() and b.has_arrived(), "both arrived at %s Hz" % rate)
		equal(a.calls, 360, "the number of signals at %s Hz" % rate)
		check(a.fastest <= a.agent.max_speed + 0.001, "it kept to max_speed")
		a.free()
		b.free()


func test_layers_heights_and_priorities() -> void:
	for case: String in ["no mask", "no layers", "other layers", "other floors"]:
		var a := _walker(Vector3(-2, 0, 0), Vector3(2, 0, 0))
		var b := _walker(Vector3(2, 3 if case == "other floors" else 0, 0), Vector3(-2, 0, 0))
		for agent: SeewayAgent in [a.agent, b.agent]:
			agent.avoidance_mask = 0 if case == "no mask" else 1
			agent.avoidance_layers = 0 if case == "no layers" else 2 if case == "other layers" else 1
		await frames(150)
		check(a.has_arrived() and a.widest < 0.01, "it walked straight through with " + case)
		a.free()
		b.free()
	var high := _walker(Vector3(-4, 0, 0), Vector3(4, 0, 0))
	var low := _walker(Vector3(4, 0, 0), Vector3(-4, 0, 0))
	low.agent.avoidance_priority = 0.0
	await frames(240)
	check(low.widest > 2.0 * high.widest, "the lower gave way: %s m against %s m" % [low.widest, high.widest])


func test_an_agent_keeps_its_own_settings_as_others_go() -> void:
	var walkers: Array[Walker] = []
	for i: int in 4:
		walkers.append(_walker(Vector3(0, 0, 10 * i), Vector3(100, 0, 10 * i)))
		walkers[i].agent.max_speed = i + 1.0
	await frames(6)
	walkers[0].free()
	walkers[2].agent.enabled = false
	walkers[1].agent.max_speed = 0.5
	await frames(120)
	near(walkers[1].agent.velocity.x, 0.5, 0.02, "the speed after a change of max_speed")
	near(walkers[3].agent.velocity.x, 4.0, 0.02, "the speed of the last")
	equal(walkers[2].calls, 6, "the signals of one that was turned off")
	near(walkers[2].agent.velocity.x, 0.8, 0.01, "the speed that it was left with")
	var inner: SeewayWorld = add(world, new_world())
	walkers[3].reparent(inner)
	walkers[1].free()
	await frames(6)
	near(walkers[3].agent.velocity.x, 4.0, 0.02, "the speed of one that has moved to another world")
	walkers[3].agent.velocity = Vector3.ZERO
	await frames(3)
	near(walkers[3].agent.velocity.x, 0.4, 0.01, "its speed one step after the game stopped it")


func test_a_driven_agent_is_avoided_by_how_it_moves() -> void:
	var player: Node3D = add(world, Node3D.new(), {"position": Vector3(4, 0, 0)})
	var agent: SeewayAgent = add(player, SeewayAgent.new(), {"driven": true})
	var walker := _walker(Vector3(-4, 0, 0), Vector3(4, 0, 0))
	var drive := func() -> void: player.position.x -= 2.0 * STEP
	tree.physics_frame.connect(drive)
	var gap := await _closest(player, walker, 240)
	tree.physics_frame.disconnect(drive)
	check(gap > 0.55, "they came within %s m" % gap)
	near(agent.velocity.x, -2.0, 0.01, "the measured speed")


func test_an_outline_stops_an_agent_until_it_moves() -> void:
	var holder: Node3D = add(world, Node3D.new(), {"scale": Vector3.ONE * 2.0})
	var corners: PackedVector3Array = [Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(-1, 0, -1), Vector3(1, 0, -1)]
	var walls: SeewayWalls = add(holder, SeewayWalls.new(), {"vertices": corners})
	var walker := _walker(Vector3.ZERO, Vector3(6, 0, 0))
	var reports: Array[int] = [0]
	walker.agent.blocked.connect(func() -> void: reports[0] += 1)
	for i: int in 900:
		await frames(1)
		if walker.agent.is_blocked():
			break
	await frames(2)
	check(walker.position.x < 1.71, "the closing wall stopped it, and it is at %s" % walker.position)
	equal(reports[0], 1, "the number of blocked signals")
	walls.position.z = 20.0
	await frames(240)
	check(walker.has_arrived() and not walker.agent.is_blocked(), "it arrived once the walls had moved")


func test_a_character_that_runs_into_a_collider_is_known_to_stand() -> void:
	var shape := BoxShape3D.new()
	shape.size = Vector3(1, 4, 100)
	var wall: StaticBody3D = add(world, StaticBody3D.new(), {"position": Vector3(2, 0, 0)})
	add(wall, CollisionShape3D.new(), {"shape": shape})
	var body: CharacterBody3D = add(world, CharacterBody3D.new())
	add(body, CollisionShape3D.new(), {"shape": SphereShape3D.new()})
	var agent: SeewayAgent = add(body, SeewayAgent.new(), {"preferred_velocity": Vector3(2, 0, 0)})
	agent.velocity_computed.connect(func(velocity: Vector3) -> void:
		body.velocity = velocity
		body.move_and_slide()
	)
	await frames(120)
	near(agent.velocity.x, agent.max_acceleration / world.crowd_rate, 0.01, "its speed, which starts from rest in each step")


func test_regions_have_walls_but_none_at_their_seam() -> void:
	var regions: Array[NavigationRegion3D] = [_baked_region(0.0), _baked_region(10.0)]
	var walker := _walker(Vector3(2, 0, 0), Vector3(30, 0, 0))
	await frames(500)
	# Baking leaves 0.5 m for the radius. The walls must not count it again.
	check(walker.position.x > 19.3 and walker.position.x < 19.51, "it crossed the seam and stopped at the end, and is at %s" % walker.position)
	regions[0].enabled = false
	walker.goal = Vector3(0, 0, 0)
	await frames(400)
	near(walker.position.x, 10.15, 0.16, "where it stops once the first region is off")
	regions[1].free()
	await frames(400)
	check(walker.has_arrived(), "it arrived once the walls were gone")


func test_agents_follow_a_navigation_agents_path() -> void:
	_baked_region(0.0)
	_baked_region(10.0)
	var walkers: Array[Walker] = [_walker(Vector3(2, 0, 0), Vector3(18, 0, 0)), _walker(Vector3(18, 0, 0), Vector3(2, 0, 0))]
	# The navigation map takes some frames to be built.
	var map := world.get_world_3d().navigation_map
	for i: int in 5000:
		var path := NavigationServer3D.map_get_path(map, walkers[0].goal, walkers[1].goal, true) if NavigationServer3D.map_get_iteration_id(map) else PackedVector3Array()
		if path and path[0].x > 17.0 and path[-1].x < 3.0:
			break
		walkers[0].position.x = 2.0
		walkers[1].position.x = 18.0
		await frames(1)
		OS.delay_msec(1)
	for walker: Walker in walkers:
		walker.navigation = add(walker, NavigationAgent3D.new(), {"target_position": walker.goal})
	var gap := await _closest(walkers[0], walkers[1], 480)
	check(gap > 0.58, "they came within %s m" % gap)
	check(walkers[0].navigation.is_target_reached() and walkers[1].navigation.is_target_reached(), "both reached their targets")


func test_a_crowd_arrives_and_fills_its_multimesh() -> void:
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	var shown: MultiMeshInstance3D = add(world, MultiMeshInstance3D.new(), {"multimesh": multimesh, "position": Vector3(5, 1, 0)})
	var starts := PackedVector3Array()
	for i: int in 30:
		starts.append(Vector3(6, 0, 0).rotated(Vector3.UP, TAU * i / 30.0))
	var ends := Transform3D(Basis(Vector3.UP, PI), Vector3.ZERO) * starts
	var crowd: SeewayCrowd = add(shown, SeewayCrowd.new(), {"goals": ends, "positions": starts})
	var steps: Array[int] = [0]
	crowd.stepped.connect(func() -> void: steps[0] += 1)
	var post := _walker(Vector3(0.2, 0, 0), Vector3.ZERO)
	post.agent.max_speed = 0.0

	await frames(60)
	equal(steps[0], 20, "the steps in a second")
	var buffer := multimesh.buffer
	var transform := Transform3D(Vector3(buffer[0], buffer[4], buffer[8]), Vector3(buffer[1], buffer[5], buffer[9]), Vector3(buffer[2], buffer[6], buffer[10]), Vector3(buffer[3], buffer[7], buffer[11]))
	near((shown.transform * transform.origin).distance_to(crowd.positions[0]), 0.0, 0.001, "the first instance's distance from its agent")
	near(transform.basis.determinant(), 1.0, 0.001, "its determinant")
	near((-transform.basis.z).dot(crowd.velocities[0].normalized()), 1.0, 0.05, "how well it faces its way")
	equal(buffer[12], 1.0, "its colour")
	buffer[12] = 0.25
	multimesh.buffer = buffer

	var gap := INF
	var longest := 0.0
	for frame: int in 1200:
		var before := crowd.positions
		await frames(1)
		longest = maxf(longest, before[0].distance_to(crowd.positions[0]))
		for i: int in 30 if frame % 5 == 0 else 0:
			gap = minf(gap, crowd.positions[i].distance_to(post.position))
			for j: int in i:
				gap = minf(gap, crowd.positions[i].distance_to(crowd.positions[j]))
	check(gap > 0.57, "agents came within %s m of each other or the node" % gap)
	near(longest, crowd.max_speed * STEP, 0.003, "the longest move in a frame")
	for i: int in 30:
		near(crowd.positions[i].distance_to(ends[i]), 0.0, 0.3, "an agent's distance from its goal")
	equal(multimesh.buffer[12], 0.25, "a colour that the game set")
	equal(starts[0], Vector3(6, 0, 0), "the game's own array")


func test_a_crowd_is_resized_and_edited_in_place() -> void:
	var crowd: SeewayCrowd = add(world, SeewayCrowd.new(), {"count": 2})
	add(world, SeewayWalls.new(), {"vertices": PackedVector3Array([Vector3(22, 0, -50), Vector3(22, 0, 50)])})
	crowd.positions[1] = Vector3(10, 0, 0)
	crowd.preferred_velocities[0] = Vector3(0, 0, 1)
	crowd.goals[1] = Vector3(12, 0, 0)
	await frames(120)
	crowd.count = 3
	crowd.positions[2] = Vector3(21, 0, 0)
	crowd.goals[2] = Vector3(23, 0, 0)
	var was_blocked := false
	for i: int in 480:
		await frames(1)
		was_blocked = was_blocked or crowd.get_blocked() == PackedInt32Array([2])
	near(crowd.positions[0].z, 10.0, 0.3, "the walk at a preferred velocity")
	near(crowd.positions[1].x, 12.0, 0.1, "the walk to a goal")
	check(was_blocked, "the one behind a wall was blocked")
	crowd.count = 1
	await frames(5)
	equal([crowd.velocities.size(), crowd.goals.size(), crowd.preferred_velocities.size(), crowd.get_blocked().size()], [1, 1, 1, 0], "the sizes")


func test_agents_crowds_and_walls_work_in_2d() -> void:
	var bodies: Array[Node2D] = []
	for side: float in [-1.0, 1.0]:
		var body: Node2D = add(world, Node2D.new(), {"position": Vector2(0, 150 * side)})
		var agent: SeewayAgent2D = add(body, SeewayAgent2D.new(), {"preferred_velocity": Vector2(0, -100 * side)})
		agent.velocity_computed.connect(func(velocity: Vector2) -> void: body.position += velocity * STEP)
		bodies.append(body)
	var polygon := NavigationPolygon.new()
	polygon.vertices = [Vector2(-100, -200), Vector2(100, -200), Vector2(100, 200), Vector2(-100, 200)]
	polygon.add_polygon([0, 1, 2, 3])
	var region: NavigationRegion2D = add(world, NavigationRegion2D.new(), {"navigation_polygon": polygon})
	add(region, SeewayWalls2D.new())

	var multimesh := MultiMesh.new()
	var crowd: SeewayCrowd2D = add(world, SeewayCrowd2D.new(), {"multimesh": multimesh, "positions": PackedVector2Array([Vector2(500, 0), Vector2(900, 0)])})
	crowd.goals = [Vector2(500, 100), Vector2(900, 200)]
	add(world, SeewayWalls2D.new(), {"position": Vector2(900, 100), "vertices": PackedVector2Array([Vector2(-300, 0), Vector2(300, 0)])})

	var gap := INF
	for i: int in 360:
		await frames(1)
		gap = minf(gap, bodies[0].position.distance_to(bodies[1].position))
	check(gap > 19.3, "they came within %s px" % gap)
	near(bodies[0].position.y, 195.0, 5.0, "where the region's border stops one")
	near(crowd.positions[0].distance_to(Vector2(500, 100)), 0.0, 3.0, "an agent's distance from its goal")
	near(crowd.positions[1].y, 82.0, 8.5, "where a wall stops one")
	var buffer := multimesh.buffer
	equal(Vector2(buffer[3], buffer[7]), crowd.positions[0], "the first instance's position")
	near(buffer[4], 1.0, 0.01, "the downward part of its x axis")


func _walker(at: Vector3, goal: Vector3) -> Walker:
	var walker: Walker = add(world, Walker.new(), {"position": at, "goal": goal})
	return walker


func _closest(a: Node3D, b: Node3D, count: int) -> float:
	var gap := INF
	for i: int in count:
		await frames(1)
		gap = minf(gap, a.position.distance_to(b.position))
	return gap


# Ten metres of a floor that is 20 m long and 6 m wide, baked as one tile of it.
func _baked_region(from: float) -> NavigationRegion3D:
	var source := NavigationMeshSourceGeometryData3D.new()
	source.add_faces(box_mesh(Vector3(20, 0.2, 6)).get_faces(), Transform3D(Basis.IDENTITY, Vector3(10, -0.1, 0)))
	var mesh := NavigationMesh.new()
	mesh.filter_baking_aabb = AABB(Vector3(from - 2.0, -2, -10), Vector3(14, 4, 20))
	mesh.border_size = 2.0
	mesh.edge_max_error = 1.0
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	var region: NavigationRegion3D = add(world, NavigationRegion3D.new(), {"navigation_mesh": mesh})
	add(region, SeewayWalls.new())
	return region


class Walker:
	extends Node3D

	var agent := SeewayAgent.new()
	var navigation: NavigationAgent3D
	var goal: Vector3
	var calls := 0
	var fastest := 0.0
	# The farthest that it has been from the x axis.
	var widest := 0.0

	func _init() -> void:
		add_child(agent)
		agent.velocity_computed.connect(_move)

	func _physics_process(_delta: float) -> void:
		if not is_instance_valid(agent):
			return
		var way := ((navigation.get_next_path_position() if navigation else goal) - position) * Vector3(1, 0, 1)
		agent.preferred_velocity = (way * 4.0).limit_length(agent.max_speed)
		agent.goal_distance = position.distance_to(goal)

	func has_arrived() -> bool:
		return ((goal - position) * Vector3(1, 0, 1)).length() < 0.3

	func _move(velocity: Vector3) -> void:
		position += velocity * STEP
		calls += 1
		fastest = maxf(fastest, velocity.length())
		widest = maxf(widest, absf(position.z))
