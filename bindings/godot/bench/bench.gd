extends Node
## Races Seeway against Godot's own avoidance, paths and rays, and times frames among still occluders.
##
## The contenders take turns. A whole headless frame is timed by the clock, as the mean of three in a row,
## which hold one step of a crowd at 20 Hz. A figure is the median of those, and a ratio the median of its rounds.

const _Rays := preload("rays.gd")
const _Travellers := preload("travellers.gd")

const AGENTS := 2000
const COLUMNS := 45
const SPACING := 1.4
const RADIUS := 0.3
const SPEED := 1.5
const OCCLUDERS := 5000
const ROUNDS := 7
const WARM_FRAMES := 30
const FRAMES := 60
const FRAMES_IN_A_STEP := 3

var _missed := false


func _ready() -> void:
	await _race_rays()
	if not OS.get_cmdline_user_args().has("rays"):
		await _race_frames()
	print("FAILED: a limit was missed" if _missed else "PASSED: every limit")
	get_tree().quit(int(_missed))


func _race_rays() -> void:
	var dungeon := OS.get_environment("SEEWAY_TEST_DATA").path_join("dungeon.obj")
	if not FileAccess.file_exists(dungeon):
		print("Leaving out the rays: there is no %s. Set SEEWAY_TEST_DATA to its folder." % dungeon)
		return
	var rays := _Rays.new()
	add_child(rays)
	var times := await rays.race(dungeon)
	print("%d rays in the dungeon: ms, and over the %.1f ms of intersect_ray" % [_Rays.RAYS, _median(times["Godot"])])
	for title: String in times.keys().slice(1):
		_report(title, times[title], times["Godot"], 0.2)
	if not rays.agree:
		print("FAILED: the two found other rays blocked")
		_missed = true
	rays.free()


func _race_frames() -> void:
	var times := await _race({
		"Godot": _nodes.bind(GodotBody, 0.0),
		"nodes": _nodes.bind(SeewayBody, 0.0),
		"bulk": _bulk.bind(0.0),
		"nodes at 20 Hz": _nodes.bind(SeewayBody, 20.0),
		"bulk at 20 Hz": _bulk.bind(20.0),
	})
	print("%d agents in two flows at right angles: ms in a frame, and over Godot's %.2f ms" % [AGENTS, _median(times["Godot"])])
	_report("SeewayAgent nodes, at 60 Hz as Godot", times["nodes"], times["Godot"], INF)
	_report("SeewayCrowd, at 60 Hz as Godot", times["bulk"], times["Godot"], INF)
	_report("SeewayAgent nodes, at the default 20 Hz", times["nodes at 20 Hz"], times["Godot"], 1.0)
	_report("SeewayCrowd, at the default 20 Hz", times["bulk at 20 Hz"], times["Godot"], 0.2)

	var travellers := _Travellers.new()
	times = await _race({
		"held": travellers.with_godot.bind(true),
		"loose": travellers.with_godot.bind(false),
		"bulk": travellers.with_seeway.bind(0.0),
		"bulk at 20 Hz": travellers.with_seeway.bind(20.0),
	}, 3)
	print("%d agents, each to its own goal in a town: ms in a frame, and over the %.2f ms of Godot's, held to the mesh" % [AGENTS, _median(times["held"])])
	_report("SeewayCrowd, at 60 Hz as Godot", times["bulk"], times["held"], 0.1)
	print("The same, over the %.2f ms of Godot's that may leave the mesh" % _median(times["loose"]))
	_report("SeewayCrowd, at 60 Hz as Godot", times["bulk"], times["loose"], INF)
	_report("SeewayCrowd, at the default 20 Hz", times["bulk at 20 Hz"], times["loose"], INF)

	times = await _race({"few": _level.bind(50), "many": _level.bind(OCCLUDERS)})
	print("An eye and a moving target among still occluders: ms in a frame, and over the %.3f ms with 50" % _median(times["few"]))
	_report("%d SeewayOccluder nodes" % OCCLUDERS, times["many"], times["few"], 1.5)


func _race(contenders: Dictionary[String, Callable], rounds := ROUNDS) -> Dictionary[String, PackedFloat64Array]:
	var times: Dictionary[String, PackedFloat64Array] = {}
	for turn: int in rounds:
		for title: String in contenders:
			var world := SeewayWorld.new()
			world.backend = SeewayWorld.Backend.CPU
			var has_worked: Callable = contenders[title].call(world)
			add_child(world)
			await _frames(WARM_FRAMES, false)
			await world.query_exposure([Vector3.ZERO])
			var all: PackedFloat64Array = times.get_or_add(title, PackedFloat64Array())
			all.append(await _frames(FRAMES, world.has_node("Eye")))
			if not has_worked.call():
				print("FAILED: '%s' did not do its job" % title)
				_missed = true
			world.free()
	return times


# Milliseconds for each. A rest between frames, which is not counted, lets every frame's batch finish.
func _frames(count: int, rests: bool) -> float:
	var means := PackedFloat64Array()
	await get_tree().process_frame
	for i: int in count:
		if i % FRAMES_IN_A_STEP == 0:
			means.append(0.0)
		if rests:
			OS.delay_msec(2)
		var start := Time.get_ticks_usec()
		await get_tree().process_frame
		means[-1] += (Time.get_ticks_usec() - start) / 1000.0 / FRAMES_IN_A_STEP
	return _median(means)


func _report(title: String, ours: PackedFloat64Array, theirs: PackedFloat64Array, limit: float) -> void:
	var ratios := PackedFloat64Array()
	for i: int in ours.size():
		ratios.append(ours[i] / theirs[i])
	var ratio := _median(ratios)
	_missed = _missed or ratio > limit
	print("  %-44s %6.3f  %.2f  %s" % [title, _median(ours), ratio, "" if limit == INF else "(limit %s)%s" % [limit, " MISSED" if ratio > limit else ""]])


func _median(numbers: PackedFloat64Array) -> float:
	var sorted := numbers.duplicate()
	sorted.sort()
	return sorted[sorted.size() >> 1]


func _start(i: int) -> Vector3:
	return Vector3(i % COLUMNS + 0.3 * sin(i), 0.0, floorf(i / float(COLUMNS)) + 0.3 * cos(i * 1.7)) * SPACING


func _way(i: int) -> Vector3:
	return (Vector3.RIGHT if i % 2 else Vector3.BACK) * SPEED


# Whether the agents have kept at least half of their speed.
func _made_headway(position_of: Callable) -> bool:
	var seconds := 0.0
	for i: int in AGENTS:
		var position: Vector3 = position_of.call(i)
		seconds += (position - _start(i)).dot(_way(i)) / (SPEED * SPEED) / AGENTS
	return seconds > 0.5 * (WARM_FRAMES + FRAMES) / 60.0


# Each node sets its wish in every frame, and moves in the signal's handler.
func _nodes(world: SeewayWorld, kind: GDScript, rate: float) -> Callable:
	world.crowd_rate = rate
	var bodies: Array[Node3D] = []
	for i: int in AGENTS:
		var body: Body = kind.new()
		body.position = _start(i)
		body.way = _way(i)
		world.add_child(body)
		bodies.append(body)
	return _made_headway.bind(func(i: int) -> Vector3: return bodies[i].position)


func _bulk(world: SeewayWorld, rate: float) -> Callable:
	world.crowd_rate = rate
	var crowd := SeewayCrowd.new()
	crowd.radius = RADIUS
	crowd.max_speed = SPEED
	crowd.multimesh = MultiMesh.new()
	crowd.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	crowd.count = AGENTS
	for i: int in AGENTS:
		crowd.positions[i] = _start(i)
		crowd.preferred_velocities[i] = _way(i)
	world.add_child(crowd)
	return _made_headway.bind(func(i: int) -> Vector3: return crowd.positions[i])


func _level(world: SeewayWorld, occluders: int) -> Callable:
	var mesh := BoxMesh.new()
	for i: int in occluders:
		var block := MeshInstance3D.new()
		block.mesh = mesh
		block.position = Vector3(i % 100 - 49.5, 0.0, -2.0 - floorf(i / 100.0)) * 3.0
		block.add_child(SeewayOccluder.new())
		world.add_child(block)
	var eye := SeewayEye.new()
	eye.name = "Eye"
	world.add_child(eye)
	var body := SeewayBody.new()
	body.position.z = -10.0
	body.way = Vector3.FORWARD
	var target := SeewayTarget.new()
	target.shape = SeewayTarget.Shape.CAPSULE
	body.add_child(target)
	world.add_child(body)
	return eye.can_see.bind(target)


class Body:
	extends Node3D

	var way: Vector3

	func move(velocity: Vector3) -> void:
		position += velocity / 60.0


class SeewayBody:
	extends Body

	var agent := SeewayAgent.new()

	func _init() -> void:
		agent.radius = RADIUS
		agent.max_speed = SPEED
		agent.velocity_computed.connect(move)
		add_child(agent)

	func _physics_process(_delta: float) -> void:
		agent.preferred_velocity = way


class GodotBody:
	extends Body

	var agent := NavigationAgent3D.new()

	func _init() -> void:
		agent.radius = RADIUS
		agent.max_speed = SPEED
		agent.avoidance_enabled = true
		# Without a target it does not avoid. No path is ever asked for.
		agent.target_position = Vector3(1e4, 0, 1e4)
		agent.velocity_computed.connect(move)
		add_child(agent)

	func _physics_process(_delta: float) -> void:
		agent.velocity = way
