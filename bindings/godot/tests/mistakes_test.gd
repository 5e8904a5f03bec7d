extends "suite.gd"
## Each mistake prints one error that names the node, and the rest of the game goes on.

var _log := Log.new()


func test_one_bad_node_spoils_no_other() -> void:
	OS.add_logger(_log)
	var eye := new_eye()
	var target := new_target()
	add(world, SeewayEye.new(), {"name": "BadEye", "fov_x": NAN, "position": Vector3(1e20, 0, 0)})
	await shows(eye, target, 1.0, "beside a bad eye")
	_complained("BadEye: its transform or a property is not finite")

	var stripped: MeshInstance3D = add(world, MeshInstance3D.new(), {"name": "Stripped", "mesh": PlaceholderMesh.new()})
	add(stripped, SeewayOccluder.new())
	await shows(eye, target, 1.0, "beside a stripped mesh")
	_complained("Stripped: the export stripped its mesh")

	var wall := body_of(new_wall())
	wall.name = "Far"
	await shows(eye, target, 0.0, "behind a wall")
	wall.position.x = 1e15
	await shows(eye, target, 1.0, "when the wall is too far out")
	_complained("Far: its transform or a property is not finite")

	var crowd: SeewayCrowd = add(world, SeewayCrowd.new(), {"name": "Crowd", "positions": PackedVector3Array([Vector3.ZERO, Vector3(NAN, 0, 0)])})
	crowd.goals[0] = Vector3.RIGHT
	await frames(240)
	near(crowd.positions[0].x, 1.0, 0.1, "the walk of the good agent")
	_complained("Crowd: agent 1 stands still")

	add(eye, SeewayAgent.new(), {"name": "Thin", "radius": -1.0})
	await frames(10)
	_complained("Thin: it stands still")
	add(eye, SeewayAgent2D.new(), {"name": "Flat"})
	await frames(10)
	_complained("Flat: its parent is of the wrong kind")
	equal(await world.query_exposure([Vector3.INF]), [], "the answer for no place")
	_complained("query_exposure() was given the position")
	OS.remove_logger(_log)


func test_a_refused_row_names_its_node() -> void:
	OS.add_logger(_log)
	var eye := new_eye()
	eye.name = "Guard"
	var target := new_target()
	for title: String in ["Hidden", "Good", "Dense"]:
		add(world, SeewaySmoke.new(), {"name": title, "position": Vector3(0, 0, 20), "visible": title != "Hidden", "density": INF if title == "Dense" else 1.0})
	await shows(eye, target, 1.0, "beside bad smoke")
	_complained("Dense: its transform or a property")
	for title: String in ["Good", "Blinding"]:
		var lamp: Node = add(world, OmniLight3D.new())
		add(lamp, SeewayLight.new(), {"name": title, "intensity": INF if title == "Blinding" else 1.0})
	await shows(eye, target, 1.0, "beside a bad light")
	_complained("Blinding: its transform or a property")
	eye.alert(target, NAN, Vector3.ZERO)
	await frames(1)
	_complained("Guard: alert() was ignored")

	eye.position.x = 1e20
	await shows(eye, target, 0.0, "for an eye that is too far out")
	_complained("Guard: its transform or a property")
	eye.position.x = 0.0
	await shows(eye, target, 1.0, "once it is back")
	sent(["target_seen", "target_lost", "target_seen"], "over all that")
	OS.remove_logger(_log)


func test_a_bad_pose_spoils_no_other() -> void:
	OS.add_logger(_log)
	var eye := new_eye()
	var skeletons: Array[Skeleton3D] = [_skinned("Torn", 3.0), _skinned("Whole", -3.0)]
	await shows(eye, skeletons[1], 1.0, "at rest")
	skeletons[0].set_bone_pose_position(0, Vector3(1e30, 0, 0))
	skeletons[1].set_bone_pose_position(0, Vector3(0, 0, 20))
	await shows(eye, skeletons[1], 0.0, "of one that is posed behind the eye")
	_complained("Torn: ")
	OS.remove_logger(_log)


func test_a_node_without_a_world_says_so() -> void:
	OS.add_logger(_log)
	var eye: SeewayEye = add(tree.root, SeewayEye.new(), {"name": "Alone"})
	await frames(200)
	_complained("Alone: It does nothing without a SeewayWorld")
	eye.free()
	OS.remove_logger(_log)


func test_a_view_in_degrees_is_named_once() -> void:
	OS.add_logger(_log)
	var eye := new_eye()
	eye.fov_x = TAU
	eye.fov_x = 90.0
	eye.fov_x = 91.0
	_complained("deg_to_rad(90.0)")
	equal(await world.query_cover([Vector3.ZERO], [world]), [], "the answer of no eye")
	_complained("query_cover() needs SeewayEye nodes")
	OS.remove_logger(_log)


func test_a_bad_call_to_the_senses_says_why() -> void:
	OS.add_logger(_log)
	add(world, SeewayEar.new())
	world.make_noise(Vector3i.ONE, 1.0)
	_complained("make_noise() needs a Vector3 or a Vector2")
	world.make_noise(Vector3.ZERO, NAN)
	await sense()
	_complained("make_noise() was ignored")
	for i: int in 5000:
		world.make_noise(Vector3.ONE * 9.0, 1.0)
	_complained("more than 4096 times")
	equal(await world.query_rays([Vector3.ZERO], [Vector2.ZERO]), [], "the answer for mixed ends")
	_complained("query_rays() needs two arrays")
	equal(await world.query_rays([Vector3.ZERO], []), [], "the answer for too few ends")
	_complained("1 starts and 0 ends")
	equal(await world.query_rays([Vector3.ZERO], [Vector3.INF]), [], "the answer for an endless ray")
	_complained("rays[0]")
	add(world, SeewayCone.new(), {"name": "Blind"})
	await sense()
	_complained("Blind: It needs a SeewayEye above it")
	add(world, SeewayFog2D.new(), {"name": "Thin", "size": Vector2(5, 0)})
	await sense()
	_complained("Thin: it covers no ground")
	add(world, SeewayFog.new(), {"name": "Hilly", "heights": PackedFloat32Array([1.0])})
	await sense()
	_complained("Hilly: ")

	var bytes := world.save_state()
	world.load_state("a letter".to_utf8_buffer())
	_complained("did not come from save_state()")
	world.load_state(bytes.slice(0, -1))
	_complained("damaged or cut short")
	world.pixels_per_meter = 16.0
	world.load_state(bytes)
	_complained("pixels_per_meter of 32.00")
	bytes[4] = 2
	world.load_state(bytes)
	_complained("of format 2")
	OS.remove_logger(_log)


# A target of one triangle on one bone.
func _skinned(title: String, x: float) -> Skeleton3D:
	var skeleton: Skeleton3D = add(world, Skeleton3D.new(), {"position": Vector3(x, 0, -10)})
	skeleton.add_bone("root")
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner: Vector3 in [Vector3.UP, Vector3.LEFT, Vector3.RIGHT]:
		tool.set_bones([0, 0, 0, 0])
		tool.set_weights([1, 0, 0, 0])
		tool.add_vertex(corner)
	add(skeleton, MeshInstance3D.new(), {"name": title, "mesh": tool.commit(), "skeleton": ^".."})
	add(skeleton, SeewayTarget.new())
	return skeleton


func _complained(words: String) -> void:
	check(_log.messages.size() == 1 and _log.messages[0].contains(words), "the errors are %s, and should be one with: %s" % [_log.messages, words])
	_log.messages.clear()


class Log:
	extends Logger

	var messages := PackedStringArray()

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
		messages.append(code + rationale)
