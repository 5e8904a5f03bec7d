extends "suite.gd"
## Goals, paths, links and obstacles. The ground is squares of 2 m, and agents walk at 2 m/s.

const GOAL := Vector3(10, 0, 0)
const DEAD_END: Array[String] = ["...#..", ".###..", "......"]


func test_an_agent_finds_its_way_and_settles_once_for_each_goal() -> void:
	_region(DEAD_END)
	var agent := _navigator()
	var told := _record(agent.settled)
	await frames(30)
	var path := agent.get_current_path()
	equal(path.slice(1), PackedVector3Array([Vector3(1, 0, 3), Vector3(7, 0, 3), GOAL]), "its path")
	equal(world.find_path(Vector3(0, 5, 0), GOAL).slice(1), path.slice(1), "the world's path")
	equal([world.find_nearest_point(Vector3(4, 1, 1.5)), world.find_nearest_point(GOAL, 2)], [Vector3(4, 0, 1), Vector3.INF], "the nearest points")
	await frames(480)
	check(_place(agent).distance_to(GOAL) < 0.3 and agent.is_settled() and told.size() == 1, "it is at %v, and settled %d times" % [_place(agent), told.size()])
	agent.goal = Vector3(8, 0, 4)
	await frames(60)
	agent.goal = Vector3.INF
	await frames(120)
	check(agent.velocity.is_zero_approx() and not agent.is_settled() and told.size() == 1, "with no goal it stands")


func test_regions_count_by_their_layers_costs_and_margins() -> void:
	_region(["..##..", "..##..", "..##.."])
	var near_bridge := _region([".."], Vector3(4.1, 0, 0))
	_region([".."], Vector3(4, 0, 4))
	await frames(2)
	equal(world.find_path(Vector3.ZERO, GOAL).size(), 2, "the corners over a crack of 0.1 m")
	near_bridge.travel_cost = 9.0
	equal(world.find_path(Vector3.ZERO, GOAL).size(), 4, "the corners round a dear bridge")
	near_bridge.travel_cost = 1.0
	near_bridge.navigation_layers = 1 << 31
	equal([world.find_path(Vector3.ZERO, GOAL).size(), world.find_path(Vector3.ZERO, GOAL, 1 | 1 << 31).size()], [4, 2], "the corners without and with its layer")


func test_a_link_is_crossed_while_it_is_there() -> void:
	_region(["..##.."])
	var link: NavigationLink3D = add(world, NavigationLink3D.new(), {"start_position": Vector3(2.5, 0, 0), "end_position": Vector3(7.5, 0, 0)})
	var agent := _navigator()
	var lost := _record(agent.no_path)
	await frames(150)
	check(agent.is_on_link(), "it is on the link")
	await frames(240)
	link.free()
	agent.goal = Vector3.ZERO
	await frames(180)
	near(_place(agent).x, 7.0, 0.2, "where it stops without the link")
	check(agent.has_no_path() and lost.size() == 1, "it says so once")


func test_obstacles_are_avoided_but_for_an_agents_own() -> void:
	_region(["......", "......"])
	var door: NavigationObstacle3D = add(world, NavigationObstacle3D.new(), {"vertices": [Vector3(7, 0, -2), Vector3(7.2, 0, -2), Vector3(7.2, 0, 4), Vector3(7, 0, 4)]})
	add(world, NavigationObstacle3D.new(), {"position": Vector3(3, 0, -0.1), "radius": 0.8})
	var agent := _navigator()
	add(agent.get_parent(), NavigationObstacle3D.new(), {"radius": 0.5})
	var least := INF
	for i: int in 300:
		await frames(1)
		least = minf(least, _place(agent).distance_to(Vector3(3, 0, -0.1)))
	check(least > 1.05, "it passed %s m from the barrel" % least)
	near(_place(agent).x, 6.6, 0.3, "where the door stops it")
	door.avoidance_enabled = false
	await frames(240)
	check(agent.is_settled(), "it arrives once the door is open")


func test_a_crowd_navigates_and_keeps_each_agent_whole_when_one_is_removed() -> void:
	_region(DEAD_END)
	var crowd: SeewayCrowd = add(world, SeewayCrowd.new(), {"navigate": true, "positions": [Vector3(4, 0, 0), Vector3.ZERO, Vector3(0, 0, 4)]})
	crowd.goals = [Vector3(4, 0, 0), GOAL, Vector3(8, 0, 4)]
	crowd.max_speeds = [1.0, 3.0, 0.5]
	await frames(30)
	equal(crowd.get_settled(), PackedInt32Array([0]), "the settled")
	crowd.remove_agent(0)
	equal([crowd.count, crowd.get_settled().size(), crowd.get_current_path(0)[-1]], [2, 0, GOAL], "the count, the settled and the first one's path")
	await frames(420)
	equal(crowd.get_settled(), PackedInt32Array([0]), "the settled in the end")
	near(crowd.velocities[1].length(), 0.5, 0.01, "the speed of the slow one")


func test_a_2d_agent_finds_its_way_in_pixels() -> void:
	var polygon := NavigationPolygon.new()
	polygon.vertices = [Vector2(0, 0), Vector2(64, 0), Vector2(64, 128), Vector2(0, 192), Vector2(256, 128), Vector2(256, 192)]
	polygon.add_polygon([0, 1, 2, 3])
	polygon.add_polygon([2, 4, 5, 3])
	var region: NavigationRegion2D = add(world, NavigationRegion2D.new(), {"navigation_polygon": polygon})
	add(region, SeewayWalls2D.new())
	var body: Node2D = add(world, Node2D.new(), {"position": Vector2(32, 16)})
	var agent: SeewayAgent2D = add(body, SeewayAgent2D.new(), {"navigate": true, "goal": Vector2(240, 144), "goal_radius": 32.0})
	agent.velocity_computed.connect(func(velocity: Vector2) -> void: body.position += velocity / 60.0)
	await frames(10)
	var corners := PackedVector2Array([Vector2(64, 128), agent.goal])
	equal([agent.get_current_path().slice(1), world.find_path_2d(body.position, agent.goal).slice(1)], [corners, corners], "the paths")
	await frames(240)
	near(body.position.distance_to(agent.goal), 28.0, 5.0, "how far from the goal it rests")


func test_a_steered_agent_crosses_a_seam_that_godot_would_join() -> void:
	_region(["..."])
	var beyond := _region(["..."], Vector3(6.2, 0, 0))
	await _steers_to(GOAL.x, "over a gap of 0.2 m")
	beyond.position.x = 6.5
	await _steers_to(5.0, "at a gap of 0.5 m")


func test_a_steered_agent_leaves_the_mesh_only_by_its_own_links() -> void:
	_region(["..##.."])
	var link: NavigationLink3D = add(world, NavigationLink3D.new(), {"start_position": Vector3(2.5, 0, 0), "end_position": Vector3(7.5, 0, 0)})
	await _steers_to(GOAL.x, "by a link")
	link.navigation_layers = 2
	await _steers_to(3.0, "by a link on another layer")
	link.navigation_layers = 1
	link.enabled = false
	await _steers_to(3.0, "by one that is off")


func test_a_steered_agent_is_held_by_the_regions_of_its_own_layers() -> void:
	_region(["...."])
	_region(["."], Vector3(0.3, 0, 0.3)).navigation_layers = 2
	_region([".."], Vector3(8, 0, 0)).navigation_layers = 4
	for row: Vector2 in [Vector2(1, 7), Vector2(2, 1.3), Vector2(5, GOAL.x)]:
		await _steers_to(row.y, "on the layers %d" % row.x, int(row.x))


func test_an_agent_that_is_held_does_not_climb_and_a_jump_is_never_late() -> void:
	_region([".."])
	var body: Node3D = add(world, Node3D.new())
	var agent: SeewayAgent = add(body, SeewayAgent.new(), {"preferred_velocity": Vector3(2, 0.5, 0)})
	var rises: Array[float] = []
	agent.velocity_computed.connect(func(velocity: Vector3) -> void:
		body.position += velocity / 60.0
		rises.append(velocity.y))
	await frames(600)
	check(body.position.x <= 3.0 and body.position.y < 1.0, "it is at %s" % body.position)
	agent.preferred_velocity.y = 0.0
	await frames(6)
	for i: int in 30:
		agent.preferred_velocity.y = 4.0 - i * 0.16
		await frames(1)
		near(rises[-1], agent.preferred_velocity.y, 1e-5, "the upward speed in frame %d of a jump" % i)


# A game steers a new agent straight for GOAL, beside a navigation agent.
func _steers_to(x: float, when: String, layers := 1) -> void:
	var body: Node3D = add(world, Node3D.new())
	add(body, NavigationAgent3D.new(), {"navigation_layers": layers})
	var agent: SeewayAgent = add(body, SeewayAgent.new())
	agent.velocity_computed.connect(func(velocity: Vector3) -> void:
		body.position += velocity / 60.0
		agent.preferred_velocity = (2.0 * (GOAL - body.position)).limit_length(2.0))
	await frames(480)
	near(body.position.x, x, 0.35, "where it ends " + when)
	body.free()


func _region(rows: Array[String], at := Vector3.ZERO) -> NavigationRegion3D:
	var mesh := NavigationMesh.new()
	var corners := PackedVector3Array()
	for z: int in rows.size():
		for x: int in rows[z].length():
			if rows[z][x] == ".":
				mesh.add_polygon([corners.size(), corners.size() + 1, corners.size() + 2, corners.size() + 3])
				for corner: Vector3 in [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)]:
					corners.append(Vector3(2 * x, 0, 2 * z) + corner)
	mesh.vertices = corners
	var region: NavigationRegion3D = add(world, NavigationRegion3D.new(), {"position": at, "navigation_mesh": mesh})
	add(region, SeewayWalls.new())
	return region


func _navigator() -> SeewayAgent:
	var body: Node3D = add(world, Node3D.new())
	var agent: SeewayAgent = add(body, SeewayAgent.new(), {"navigate": true, "goal": GOAL, "max_speed": 2.0})
	agent.velocity_computed.connect(func(velocity: Vector3) -> void: body.position += velocity / 60.0)
	return agent


func _place(agent: SeewayAgent) -> Vector3:
	return (agent.get_parent() as Node3D).position


func _record(event: Signal) -> Array[bool]:
	var times: Array[bool] = []
	event.connect(func() -> void: times.append(true))
	return times
