extends "suite.gd"
## Random abuse of a busy level. Whoever runs it looks for errors and leaks in the output.

const Crowds := preload("crowd_test.gd")

# For each eye and target, whether the last of target_seen and target_lost was the first.
var _seen: Dictionary[Array, bool] = {}
var _changes := 0
var _saved := PackedByteArray()
# Not while the test waits for a batch.
var _may_pause := false


func test_any_node_can_go_at_any_moment() -> void:
	world.debug_enabled = randi() % 4 == 0
	add(world, new_world())
	for frame: int in 240:
		if frame % 40 == 0:
			_populate(world)
			tree.paused = false
			_may_pause = false
			await batch()
			_may_pause = true
		await (tree.physics_frame if randi() % 2 else tree.process_frame)
		_abuse(null)
		OS.delay_usec(randi() % 1000)
	check(_changes > 0, "eyes saw something")


func test_scenes_change_with_work_in_flight() -> void:
	var counts: Array[int] = []
	for i: int in 6:
		var level := new_world()
		_populate(level)
		tree.change_scene_to_node(level)
		await tree.scene_changed
		await frames(randi() % 6)
		for query: Callable in [level.query_exposure, level.query_cover, level.query_light]:
			query.call_deferred([Vector3.ZERO])
		for query: Callable in [level.query_rays, level.query_rays_packed]:
			query.call_deferred([Vector3.ZERO], [Vector3.ONE])
			query.call_deferred([Vector2.ZERO], [Vector2.ONE])
		await frames(1)
		tree.unload_current_scene()
		await frames(1)
		counts.append(int(Performance.get_monitor(Performance.OBJECT_COUNT)))
	# Godot frees some of its own objects a frame late, so the least of three counts.
	equal(counts.slice(3).min(), counts.slice(0, 3).min(), "the number of objects after three more scenes")


func test_quitting_with_work_in_flight() -> void:
	keeps_world = true
	_populate(world)
	await settle()
	check(_changes > 0, "eyes saw something")
	for i: int in 20:
		add(world, SeewayEye.new(), {"rays_per_target": 20000})
	world.query_exposure.call_deferred([Vector3.ZERO])
	await frames(1 + randi() % 3)


func _populate(parent: Node) -> void:
	var level: Node3D = add(parent, Node3D.new())
	add(level, SeewayOccluder.new())
	add(level, SeewayCrowd.new(), {"count": 20, "multimesh": MultiMesh.new()})
	add(level, SeewayCrowd2D.new(), {"count": 20})
	add(level, SeewaySmoke.new(), {"position": _somewhere(), "density": 0.1})
	add(level, CSGSphere3D.new(), {"position": _somewhere()})
	var mesh := NavigationMesh.new()
	mesh.vertices = [Vector3(-9, 0, -9), Vector3(9, 0, -9), Vector3(0, 0, 9)]
	mesh.add_polygon([0, 1, 2])
	var region: NavigationRegion3D = add(level, NavigationRegion3D.new(), {"navigation_mesh": mesh, "position": _somewhere() * 3.0})
	add(level, SeewayWalls.new(), {"navigation_region": region})
	add(level, SeewayWalls2D.new(), {"vertices": PackedVector2Array([Vector2.ONE, Vector2.RIGHT])})
	for i: int in 4:
		box(level, _somewhere(), Vector3.ONE)
		var guard: Crowds.Walker = add(level, Crowds.Walker.new(), {"position": _somewhere(), "goal": _somewhere()})
		guard.agent.velocity_computed.connect(_abuse_rarely.bind(guard.agent).unbind(1))
		var target: SeewayTarget = add(guard, SeewayTarget.new(), {"shape": i % 2})
		var skeleton: Skeleton3D = add(guard, Skeleton3D.new())
		skeleton.add_bone("root")
		var tool := SurfaceTool.new()
		tool.begin(Mesh.PRIMITIVE_TRIANGLES)
		for corner: Vector3 in [Vector3.UP, Vector3.LEFT, Vector3.BACK]:
			tool.set_bones([0, 0, 0, 0])
			tool.set_weights([1, 0, 0, 0])
			tool.add_vertex(corner)
		add(skeleton, MeshInstance3D.new(), {"mesh": tool.commit(), "skeleton": ^".."})
		add(box(guard, Vector3.UP, Vector3.ONE * 0.3), SeewayTarget.new(), {"part_of": target})
		var torch: OmniLight3D = add(guard, OmniLight3D.new())
		add(torch, SeewayLight.new())
		var eye: SeewayEye = add(guard, SeewayEye.new(), {"fov_x": TAU, "rays_per_target": 16, "alertness": 20.0, "character": guard if i == 0 else null})
		eye.target_seen.connect(_on_change.bind(eye, true))
		eye.target_lost.connect(_on_change.bind(eye, false))
		eye.target_noticed.connect(_abuse_rarely.bind(eye).unbind(1))
		var flat_guard := person_2d(Vector2(randf_range(-99, 99), randf_range(-99, 99)), level)
		var flat_eye: SeewayEye2D = add(flat_guard, SeewayEye2D.new(), {"fov_x": TAU, "rays_per_target": 16})
		flat_eye.target_seen.connect(_on_change.bind(flat_eye, true))
		flat_eye.target_lost.connect(_on_change.bind(flat_eye, false))
		for sensor: Node in [add(eye, SeewayEar.new()), add(flat_eye, SeewayEar2D.new())]:
			sensor.connect(&"heard", _abuse_rarely.bind(sensor).unbind(3))
		if i == 0:
			add(eye, SeewayCone.new(), {"max_range": 5.0})
			add(flat_eye, SeewayCone2D.new())
			wall_2d(flat_guard.position / 2.0, Vector2(5, 30), level)
	for fog: Node in [add(level, SeewayFog.new(), {"resolution": 16}), add(level, SeewayFog2D.new(), {"resolution": 16})]:
		fog.connect(&"updated", _abuse_rarely.bind(fog))


func _somewhere() -> Vector3:
	return Vector3(randf_range(-5, 5), 0, randf_range(-5, 5))


func _on_change(target: Node, eye: Node, is_seen: bool) -> void:
	var key := [eye.get_instance_id(), target.get_instance_id()]
	var was_seen: bool = _seen.get(key, false)
	check(was_seen != is_seen, "target_seen and target_lost take turns")
	_seen[key] = is_seen
	_changes += 1
	if is_seen:
		_abuse_rarely(eye)


func _abuse_rarely(sender: Node) -> void:
	if is_instance_valid(world) and not keeps_world and randi() % 40 == 0:
		_abuse(sender)


# Godot itself forbids freeing the node whose signal is being handled.
func _abuse(sender: Node) -> void:
	var nodes := world.find_children("*", "", true, false).filter(func(each: Node) -> bool: return each.get_index(true) < each.get_parent().get_child_count())
	if nodes.is_empty():
		return
	var node: Node = nodes.pick_random()
	var other: Node = nodes.pick_random()
	match randi() % 11:
		0 when not sender or not (node == sender or node.is_ancestor_of(sender)):
			node.free()
		1:
			node.queue_free()
		2, 3 when node != other and not node.is_ancestor_of(other) and _may_hold(other, node):
			node.reparent(other, false)
		4:
			node.set(&"enabled", randi() % 2 == 0)
			node.set(&"visible", randi() % 2 == 0)
		5:
			node.process_mode = [Node.PROCESS_MODE_INHERIT, Node.PROCESS_MODE_DISABLED, Node.PROCESS_MODE_ALWAYS].pick_random()
		6:
			tree.paused = _may_pause and randi() % 4 == 0
		7 when randi() % 8 == 0:
			world.backend = SeewayWorld.Backend.CPU if world.backend == backend else backend
			world.grace_time = randf()
		8:
			world.make_noise(_somewhere(), 10.0, node)
			world.make_noise(Vector2.ONE, 300.0, other)
		9:
			_saved = world.save_state()
		10 when _saved and randi() % 4 == 0:
			equal(world.load_state(_saved), OK, "loading")


# Any other parent would be a mistake, of which Seeway prints an error.
func _may_hold(parent: Node, node: Node) -> bool:
	return (parent is Node3D or node is not SeewayAgent) and node is not SeewayCone and node is not SeewayCone2D
