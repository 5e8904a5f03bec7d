extends "suite.gd"
## Follows docs/godot.md: builds the scenes that it describes, and gives them its scripts.

const FLOATS_BY := 0.47
const NAVIGATOR := """
var navigation: NavigationAgent3D
func _physics_process(_delta: float) -> void:
"""


func test_the_guard_sees_and_notices() -> void:
	var level: SeewayWorld = _compile(_block(0)).new()
	var wall: Node = add(level, CSGBox3D.new(), {"position": Vector3(0, 0, -3), "size": Vector3(2, 3, 1)})
	var player: Node = add(level, MeshInstance3D.new(), {"name": "Player", "position": Vector3(0, 0, -6), "mesh": CapsuleMesh.new()})
	var guard: Node = add(level, Node3D.new(), {"name": "Guard"})
	add(wall, SeewayOccluder.new())
	add(player, SeewayTarget.new())
	var eye: SeewayEye = add(guard, SeewayEye.new(), {"name": "SeewayEye"})
	note(eye, ["target_seen", "target_noticed"])
	add(tree.root, level, {"backend": backend})
	await settle(level)
	sent([], "behind the wall")
	for i: int in 400:
		if signals.size() < 2:
			await batch(level)
	sent(["target_seen", "target_noticed"], "in the open")
	level.free()


func test_the_crowd_crosses_and_the_walker_gets_out() -> void:
	var level: SeewayWorld = _compile(_block(2)).new()
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = CapsuleMesh.new()
	var people: Node = add(level, MultiMeshInstance3D.new(), {"name": "People", "multimesh": multimesh})
	var crowd: SeewayCrowd = add(people, SeewayCrowd.new(), {"name": "SeewayCrowd"})
	var walker: Node3D = add(level, CharacterBody3D.new(), {"name": "Walker"})
	add(walker, SeewayAgent.new(), {"name": "SeewayAgent"})
	add(tree.root, level, {"backend": backend})
	await frames(3600)
	equal(multimesh.instance_count, 100, "the number drawn")
	for i: int in crowd.count:
		near(crowd.positions[i].distance_to(crowd.goals[i]), 0.0, 1.5, "agent %d's way to go" % i)
	check(walker.position.x > 20.0, "the walker is at %s" % walker.position)
	level.free()


func test_the_walker_reaches_its_goal() -> void:
	_square()
	var walker := _walker(_block(1))
	add(world, walker)
	await _arrives_on_foot(walker, 0.3)
	var agent: SeewayAgent = walker.get_node("SeewayAgent")
	check(agent.is_settled(), "it has not settled")


func test_an_agent_follows_a_navigation_agent() -> void:
	_square()
	# The map takes in a region some frames later.
	var map := tree.root.world_3d.navigation_map
	while NavigationServer3D.map_get_iteration_id(map) == 0 or NavigationServer3D.map_get_closest_point(map, Vector3.RIGHT).is_zero_approx():
		await frames(1)
	var walker := _walker(_block(1) + NAVIGATOR + _block(4).indent("\t"))
	var navigation: NavigationAgent3D = add(walker, NavigationAgent3D.new())
	add(world, walker, {"navigation": navigation})
	walker.get_node("SeewayAgent").set("navigate", false)
	navigation.target_position = Vector3(5, 0, 3)
	await _arrives_on_foot(walker, navigation.target_desired_distance)


func test_the_guard_hears() -> void:
	var eye := new_eye()
	var player := body_of(new_target())
	player.position.z = 2.0
	var script := _compile("static func play(world: SeewayWorld, ear: SeewayEar, player: Node3D) -> void:" + _block(3).indent("\t"))
	script.call(&"play", world, add(eye, SeewayEar.new()), player)
	await sense()
	equal(eye.last_known_position_of(player), player.position, "where the guard takes him to be")


func _walker(source: String) -> Node3D:
	var walker: Node3D = _compile(source).new()
	add(walker, CollisionShape3D.new(), {"position": Vector3.UP, "shape": CapsuleShape3D.new()})
	add(walker, SeewayAgent.new(), {"name": "SeewayAgent"})
	return walker


func _arrives_on_foot(walker: Node3D, within: float) -> void:
	var highest := 0.0
	for i: int in 480:
		await frames(1)
		highest = maxf(highest, walker.position.y)
	near(highest, 0.0, 0.02, "its greatest height")
	near(walker.position.distance_to(Vector3(5, 0, 3)), 0.0, within, "the way to go")


func _square() -> void:
	var mesh := NavigationMesh.new()
	mesh.vertices = [Vector3(-9, 0, -9), Vector3(9, 0, -9), Vector3(9, 0, 9), Vector3(-9, 0, 9)]
	mesh.add_polygon([0, 1, 2, 3])
	var region: Node = add(world, NavigationRegion3D.new(), {"navigation_mesh": mesh, "position": Vector3(0, FLOATS_BY, 0)})
	var ground: Node = add(world, StaticBody3D.new())
	add(ground, CollisionShape3D.new(), {"shape": WorldBoundaryShape3D.new()})
	add(region, SeewayWalls.new())


func _block(index: int) -> String:
	var blocks := RegEx.create_from_string("(?ms)^( *)```gdscript\n(.*?)^ *```").search_all(FileAccess.get_file_as_string("res://godot.md"))
	equal(blocks.size(), 5, "the number of scripts in the manual")
	return ("\n" + blocks[index].get_string(2)).replace("\n" + blocks[index].get_string(1), "\n")


func _compile(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	equal(script.reload(), OK, "compiling the manual's script")
	return script
