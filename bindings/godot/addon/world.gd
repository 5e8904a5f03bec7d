@tool
@icon("icons/world.svg")
class_name SeewayWorld
extends Node3D
## Serves the Seeway nodes below it: eyes, ears, targets, occluders, cones, fogs, agents and crowds.
##
## Put it at or near the root of a level, in 3D or 2D. Each node belongs to the nearest world above it,
## and worlds know nothing of each other.
## [br][br]
## At the start of each physics frame it takes in the results of its last batch of sight, and submits the next.
## It never waits for one, unless [member latency] is set. After every [method Node._physics_process], it steps the crowd and sends the signals.

## What counts the rays.
enum Backend {
	AUTO, ## The CPU at first. If a hardware GPU would pay, it starts one in the background, and uses it for the batches on which it does.
	GPU, ## Any adapter, software ones too, whose first results can take seconds. Without one it prints an error and uses the CPU.
	CPU, ## The processor. It loads no graphics driver.
}

const _Eye := preload("eye.gd")
const _Eyes := preload("internal/eyes.gd")
const _Hub := preload("internal/hub.gd")
const _Mind := preload("internal/mind.gd")
const _Native := preload("internal/native.gd")
const _Plan := preload("internal/plan.gd")
const _Overlay := preload("internal/overlay.gd")
const _Query := preload("internal/query.gd")
const _Saved := preload("internal/saved.gd")
const _Target := preload("internal/any_target.gd")

const _MAX_LATENCY := 1024
const _MAX_RAYS := 4194304

## While off, nothing below it is updated, as in a pause.
@export var enabled := true
## What counts the rays. Changing it in a running game sends all geometry again. Eyes and fogs keep what they know.
@export var backend: SeewayWorld.Backend = Backend.AUTO:
	set(value):
		if value != backend and _hub:
			var known := _hub.save() if _hub.native.is_open else PackedByteArray()
			_close(null)
			if known:
				_loads.assign([_Saved.new(known)])
		backend = value
## Draws each eye's view and samples, and the agents and walls, over the running game.
## A sample is green if it is visible, red if it is hidden, and grey if it is out of view.
@export var debug_enabled := false

@export_group("Sight")
## The light that is on everything, besides that of each [SeewayLight]. Awareness rises at its full rate in a light of 1.
@export_range(0.0, 1.0, 0.01, "or_greater") var ambient_light := 1.0
## The most rays in one frame; 0 is no limit. Eyes then take turns, the most aware and the most overdue first.
@export_range(0, 100000, 1, "or_greater") var max_rays := 0
## For replays and lockstep: each batch of sight is answered exactly this many physics frames after it began, and the game waits if it must.
## With [member backend] set to [constant CPU], the same game then sends the same signals in the same frames. 0 never waits.
@export_range(0, 1024, 1, "suffix:frames") var latency := 0

@export_group("Awareness")
## Seconds for awareness to rise from 0 to 1, for a whole person who is near, lit and straight ahead.
## Any setting of this group can be changed in a running game, and eyes keep what they know.
@export_range(0.01, 10.0, 0.01, "or_greater", "suffix:s") var notice_time := 0.5
## Seconds for awareness to fall from 1 to 0, once [member grace_time] is over.
@export_range(0.01, 60.0, 0.01, "or_greater", "suffix:s") var forget_time := 10.0
## How long a target may be out of sight before [signal SeewayEye.target_escaped].
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var grace_time := 0.5
## The awareness at which [signal SeewayEye.target_glimpsed] is sent.
@export_range(0.01, 0.99, 0.01) var glimpse_level := 0.25
## Awareness does not rise while less than this share of a target shows.
@export_range(0.0, 1.0, 0.01) var min_visible_fraction := 0.05
## Beyond this distance, awareness rises more slowly.
@export_range(0.1, 50.0, 0.1, "or_greater", "suffix:m") var near_distance := 5.0
## The share of the rise that is left in no light at all.
@export_range(0.0, 1.0, 0.01) var dark_rate := 0.1
## The share of the rise that is left at the edge of the view.
@export_range(0.0, 1.0, 0.01) var edge_rate := 0.3

@export_group("Crowds")
## Steps of avoidance in a second, rounded to whole physics frames; 0 steps in every frame.
## Agents keep their velocity between steps.
@export_range(0.0, 60.0, 1.0, "or_greater", "suffix:Hz") var crowd_rate := 20.0

@export_group("2D")
## How many pixels make a metre. Steering and awareness are tuned for people who are about 0.6 m wide.
## Changing it in a running game makes 2D eyes and fogs forget what they knew.
@export_range(1.0, 256.0, 1.0, "or_greater", "suffix:px") var pixels_per_meter := 32.0

var _hub: _Hub
var _inbox: Dictionary[int, bool] = {}
var _queries: Array[_Query] = []
var _flat_queries: Array[_Query] = []
var _loads: Array[_Saved] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_close(self)
	elif Engine.is_editor_hint():
		return
	elif what == NOTIFICATION_ENTER_TREE:
		get_tree().node_added.connect(_on_node_added)
		get_tree().physics_frame.connect(_on_physics_frame)
	elif what == NOTIFICATION_READY:
		_open()
	elif what == NOTIFICATION_EXIT_TREE:
		get_tree().node_added.disconnect(_on_node_added)
		get_tree().physics_frame.disconnect(_on_physics_frame)
		if _hub:
			_hub.overlay = null


## What is in use: [code]backend[/code], which is [constant GPU] or [constant CPU];
## [code]adapter[/code], the GPU and its driver or why there is none; and [code]vector_path[/code], such as "avx2".
## It is empty if the library did not load.
func get_info() -> Dictionary:
	_open()
	var adapter := PackedByteArray()
	var vector_path := PackedByteArray()
	var in_use := _hub.native.run(&"info", [adapter, vector_path], self)
	return {"backend": in_use, "adapter": adapter.get_string_from_utf8(), "vector_path": vector_path.get_string_from_utf8()} if in_use >= 0 else {}


## Asks how exposed a person would be at each of some global positions, to find cover or a place to spawn.
## Call it with [code]await[/code]; the answer takes a few frames.
## [br][br]
## The person is a capsule that stands on the position. If it stands for a real [param target], or a target's parent,
## then it has that one's layers, and that one neither hides it nor looks at it. Every eye is asked, in a batch
## of the query's own, which takes no notice of [member max_rays] and leaves the eyes' turns as they are.
## [br][br]
## Each answer has the [code]position[/code], the number of [code]observers[/code] that see some of it, the
## [code]observer[/code] that sees the most or [code]null[/code], the [code]visible_fraction[/code] for that eye,
## and the [code]light[/code] there. After an error there are no answers.
## [codeblock]
## for exposure in await world.query_exposure(spots, player):
##     if exposure.observers == 0:
##         return exposure.position
## [/codeblock]
func query_exposure(positions: PackedVector3Array, target: Variant = null, radius := 0.3, height := 1.8) -> Array[Dictionary]:
	var answered := _ask("query_exposure", 0, [], positions, target, radius, height)
	if answered.is_null():
		return []
	return await answered


## [method query_exposure] for some [param eyes], whichever way they face, so that cover still holds once a guard turns.
## Give it an array of [SeewayEye] nodes, or [code]null[/code] for all.
func query_cover(positions: PackedVector3Array, eyes: Variant = null, target: Variant = null, radius := 0.3, height := 1.8) -> Array[Dictionary]:
	_open()
	var ids := PackedInt64Array()
	for eye: Variant in eyes if eyes is Array else [] if eyes == null else [eyes]:
		if typeof(eye) == TYPE_OBJECT and not is_instance_valid(eye):
			continue
		if eye is not _Eye:
			_hub.native.report("query_cover() needs SeewayEye nodes, and was given %s" % [eye], self)
			return []
		var node: Node = eye
		ids.append(node.get_instance_id())
	var answered := _ask("query_cover", _Query.LIGHT_ONLY if eyes != null and ids.is_empty() else _Query.ALL_ROUND, ids, positions, target, radius, height)
	if answered.is_null():
		return []
	return await answered


## The mean light on a person who stood at each of some global positions, as for a light gem. It asks no eye, so it is cheap.
## Call it with [code]await[/code]. The other arguments are those of [method query_exposure].
func query_light(positions: PackedVector3Array, target: Variant = null, radius := 0.3, height := 1.8) -> PackedFloat32Array:
	var lights := PackedFloat32Array()
	var answered := _ask("query_light", _Query.LIGHT_ONLY, [], positions, target, radius, height)
	if answered.is_null():
		return lights
	for exposure: Dictionary in await answered:
		var light: float = exposure["light"]
		lights.append(light)
	return lights


## Tests the line of sight between each point of [param from] and the one at the same index of [param to]. Both are a
## [PackedVector3Array], or for 2D both a [PackedVector2Array]. Call it with [code]await[/code]; the answer takes a few frames.
## [br][br]
## The occluders and the targets on any layer of their masks are in the way, but for the character that [param exclude] is part of.
## [br][br]
## Each answer says whether the ray is [code]blocked[/code]; the [code]distance[/code] to what blocks it, or else its whole length; and the
## [code]transmittance[/code], which is the share of sight that glass and smoke let through over that distance. After an error there are no answers.
func query_rays(from: Variant, to: Variant, exclude: Variant = null, occluder_mask := 0xFFFFFFFF, target_mask := 0xFFFFFFFF) -> Array[Dictionary]:
	var answered := _ask_rays(false, from, to, exclude, _Eyes.ignored_layers(occluder_mask, target_mask))
	if answered.is_null():
		return []
	return await answered


## [method query_rays] with one packed array for each of [code]blocked[/code], which is 0 or 1, [code]distance[/code] and [code]transmittance[/code].
## For thousands of rays it spares the game's thread most of its work. After an error the arrays are empty.
func query_rays_packed(from: Variant, to: Variant, exclude: Variant = null, occluder_mask := 0xFFFFFFFF, target_mask := 0xFFFFFFFF) -> Dictionary:
	var answered := _ask_rays(true, from, to, exclude, _Eyes.ignored_layers(occluder_mask, target_mask))
	if answered.is_null():
		return _Query.no_hits()
	return await answered


## Makes a noise at a global position, for each [SeewayEar] within [param reach] to hear. With a [Vector2] it is in pixels, for each [SeewayEar2D].
## [br][br]
## The [param source] is any node, or [code]null[/code]. If it is a target or its parent, the eye of each ear that hears takes it to be
## at the noise, and grows more aware of it by [param level] times the loudness. A wall takes the share [param muffling] of the reach.
## A world that is off or paused ignores it.
func make_noise(at: Variant, reach: float, source: Variant = null, level := 0.5, muffling := 0.6) -> void:
	if Engine.is_editor_hint() or not enabled or (is_inside_tree() and not can_process()):
		return
	_open()
	if at is not Vector3 and at is not Vector2:
		_hub.native.report("make_noise() needs a Vector3 or a Vector2, and was given a %s" % type_string(typeof(at)), self)
	elif reach != 0.0 and _hub.native.is_open:
		_hub.senses_of(at is Vector2).hearing.add_noise([at, reach, _id_of_node(source), level, muffling], self)


## What eyes see and know, what each fog has explored, and the crowd's memory of its agents, in 3D and 2D. The game saves where its nodes are.
## Every later release of Seeway loads these bytes.
func save_state() -> PackedByteArray:
	_open()
	return _hub.save()


## Takes what [method save_state] gave, and matches nodes by their paths below the world. An eye or a fog that was not saved starts afresh.
## Nodes that are added before the next physics frame are matched too.
## [br][br]
## Eyes then send [signal SeewayEye.target_seen], [signal SeewayEye.target_lost] and [signal SeewayEye.target_forgotten] for what has changed,
## and no other signal. Bytes that cannot be loaded change nothing, print why, and give [constant ERR_INVALID_DATA].
func load_state(bytes: PackedByteArray) -> Error:
	_open()
	var saved := _Saved.new(bytes)
	var problem := saved.problem_in(_hub.native, _hub.steering.metres_per_pixel)
	if problem:
		push_error("Seeway: load_state() changed nothing: " + problem)
		return ERR_INVALID_DATA
	_hub.load_saved(saved)
	return OK


func _id_of_node(value: Variant) -> int:
	var node: Node = value if is_instance_valid(value) and value is Node else null
	return node.get_instance_id() if node else 0


func _ask_rays(is_packed: bool, from: Variant, to: Variant, exclude: Variant, ignored_layers: int) -> Signal:
	_open()
	var query := _Query.new()
	query.title = "query_rays_packed" if is_packed else "query_rays"
	query.from = _Query.points_of(from)
	query.to = _Query.points_of(to)
	if query.from == null or typeof(query.from) != typeof(query.to):
		_hub.native.report("%s() needs two arrays of Vector3, or two of Vector2" % query.title, self)
	elif len(from) != len(to) or len(from) > _MAX_RAYS:
		_hub.native.report("%s() was given %d starts and %d ends; it needs as many of each, and at most %d" % [query.title, len(from), len(to), _MAX_RAYS], self)
	elif len(from) > 0 and _hub.native.is_open:
		query.is_packed = is_packed
		query.excluded_id = _id_of_node(exclude)
		query.ignored_layers = ignored_layers
		(_flat_queries if query.from is PackedVector2Array else _queries).append(query)
		return query.answered
	return Signal()


# The signal is null if no answer will come. A call that waits must hold neither the query nor another call of this node
# that waits, or the two would outlive the world.
func _ask(title: String, flags: int, eye_ids: PackedInt64Array, positions: PackedVector3Array, target: Variant, radius: float, height: float) -> Signal:
	_open()
	for point: Vector3 in positions:
		if not point.length() < 1e12:
			_hub.native.report("%s() was given the position %v" % [title, point], self)
			return Signal()
	if not (radius > 0.0 and height >= 2.0 * radius and height < 1e12):
		_hub.native.report("%s() needs a radius above zero, and a height of at least twice that" % title, self)
		return Signal()
	if positions.is_empty() or not _hub.native.is_open:
		return Signal()
	var query := _Query.new()
	query.title = title
	query.flags = flags
	query.eye_ids = eye_ids
	query.positions = positions.duplicate()
	query.target_id = _Mind.id_of(target)
	query.layers = (instance_from_id(query.target_id) as _Target).layers & 0xFFFFFFFF if query.target_id else 0xFFFFFFFF
	query.radius = radius
	query.height = height
	_queries.append(query)
	return query.answered


func _get_configuration_warnings() -> PackedStringArray:
	if not ClassDB.class_exists(&"SeewayNative"):
		return ["Seeway's library did not load. The addon needs a folder for this system under its bin folder."]
	if get_child_count() == 0:
		return ["It serves only the nodes below it. Make the level and its characters its children."]
	return []


# Where the nodes below it leave their ids when they come, change or go.
func _seeway_inbox() -> Dictionary[int, bool]:
	return _inbox


## The corners of the path that an agent with [code]navigate[/code] would take. It starts at the nearest point of the regions, and ends as near
## to [param to] as can be reached. It is empty if there is no region on those layers. A region counts from the physics frame after it is added.
func find_path(from: Vector3, to: Vector3, navigation_layers: int = 1) -> PackedVector3Array:
	return _ask_ground(&"find_path", [from, to, navigation_layers])


## [method find_path] in pixels.
func find_path_2d(from: Vector2, to: Vector2, navigation_layers: int = 1) -> PackedVector2Array:
	return _in_pixels(find_path(_in_metres(from), _in_metres(to), navigation_layers))


## The nearest point of the navigation regions on some layers, or [constant Vector3.INF] if there is none.
func find_nearest_point(point: Vector3, navigation_layers: int = 1) -> Vector3:
	var found := _ask_ground(&"nearest_point", [point, navigation_layers])
	return found[0] if found else Vector3.INF


## [method find_nearest_point] in pixels.
func find_nearest_point_2d(point: Vector2, navigation_layers: int = 1) -> Vector2:
	var found := _in_pixels(_ask_ground(&"nearest_point", [_in_metres(point), navigation_layers]))
	return found[0] if found else Vector2.INF


func _ask_ground(method: StringName, arguments: Array) -> PackedVector3Array:
	var points := PackedVector3Array()
	if _hub:
		_hub.steering.update_ground()
		_hub.native.run(method, arguments + [points], self)
	return points


func _seeway_path(node: Node, agent_id: int) -> PackedVector3Array:
	var points := PackedVector3Array()
	if not _hub or _hub.native.run(&"agent_path", [agent_id, points], node) < 0:
		return points
	var metres: float = node.call(&"_scale", _hub.steering.metres_per_pixel)
	return Transform3D.IDENTITY.scaled(Vector3.ONE / metres) * points


func _in_metres(point: Vector2) -> Vector3:
	return Vector3(point.x, 0.0, point.y) / pixels_per_meter


func _in_pixels(points: PackedVector3Array) -> PackedVector2Array:
	return _Plan.from_ground(Transform3D.IDENTITY.scaled(Vector3.ONE * pixels_per_meter) * points)


func _open() -> void:
	if not _hub:
		_hub = _Hub.new(self, backend, _inbox, _queries, _flat_queries, _loads)
	_hub.set_scale(1.0 / maxf(pixels_per_meter, _Native.ALMOST_ZERO))


func _close(dying_world: Node) -> void:
	if _hub:
		_hub.close(dying_world)
		_hub = null


func _on_node_added(node: Node) -> void:
	if _hub:
		_hub.notice(node)


func _on_physics_frame() -> void:
	const LEAST := _Native.ALMOST_ZERO
	if not enabled or not is_inside_tree() or not can_process():
		return
	_open()
	_hub.ambient_light = ambient_light
	_hub.max_rays = max_rays
	_hub.options[&"configure"] = [clampi(latency, 0, _MAX_LATENCY), crowd_rate if crowd_rate > 0.0 and is_finite(crowd_rate) else 0.0]
	_hub.options[&"configure_awareness"] = [
		maxf(notice_time, LEAST), maxf(forget_time, LEAST), maxf(grace_time, LEAST),
		clampf(glimpse_level, LEAST, 1.0 - LEAST), clampf(min_visible_fraction, LEAST, 1.0), maxf(near_distance, LEAST),
		clampf(dark_rate, LEAST, 1.0), clampf(edge_rate, LEAST, 1.0),
	]
	if debug_enabled != (_hub.overlay != null):
		_hub.overlay = _Overlay.new() if debug_enabled else null
	_hub.start_frame(get_physics_process_delta_time())
