@tool
extends RefCounted
# What SeewayEye and SeewayEye2D share, which can have no base script: one eye's side of the library's world.
# It reads what the eye sees and knows, and sends its signals.
#
# It notes which signals it has sent, and stays with the eye from world to world. So each target_seen
# gets its target_lost even where no world can give that event in time: for a target that is being
# freed, or an eye that has lost its world. Targets are held by their instance ids.

const _Bodies := preload("bodies.gd")
const _Dimension := preload("dimension.gd")
const _Link := preload("link.gd")
const _Native := preload("native.gd")

# Where each value starts in a sighting, and in a memory.
enum { VISIBLE_FRACTION, VIEW_FRACTION, DISTANCE, LIGHT, SIZE, POINT, CENTER = 8, VISIBLE_SAMPLES = 11, SILHOUETTE_SAMPLES }
enum { LEVEL, POSITION, VELOCITY = 4, STATE = 7 }

# The state of a memory that has given no event.
const _UNAWARE := 0

var eye_id: int
# Its id in the library.
var number := 0
# That of the world which serves the eye, or null.
var native: _Native
# The targets between target_seen and target_lost, and whether it was the present world that said so.
var seen: Dictionary[int, bool] = {}
# [target id, position, level] for each alert that the world has yet to take.
var alerts: Array[Array] = []

var _link: _Link
var _has_warned := false
var _dimension: _Dimension
var _bodies: _Bodies
var _changed_eyes: Dictionary[int, bool] = {}
# The targets that are glimpsed, noticed or escaped.
var _known: Dictionary[int, bool] = {}


# Sends the signals of a list of [mind, signal, target id]. A handler may free any node, so this is
# static, and each item is checked as its turn comes.
static func announce(news: Array[Array]) -> void:
	for item: Array in news:
		var mind: RefCounted = item[0]
		mind.call(&"_announce", item[1], item[2])


# The instance id of the whole target that a node is, or is the parent of; or zero.
static func id_of(target: Variant) -> int:
	var node: Node = target if is_instance_valid(target) and target is Node else null
	for i: int in node.get_child_count() if node and not is_target(node) else 0:
		if is_target(node.get_child(i)):
			return id_of(node.get_child(i))
	var whole: Node = node.call(&"_whole") if node and is_target(node) else null
	return whole.get_instance_id() if whole else 0


# By a method, since naming the class would tie the scripts in a loop.
static func is_target(node: Node) -> bool:
	return node.has_method(&"_whole")


static func is_eye(node: Node) -> bool:
	return node.has_method(&"last_known_velocity_of") and &"_mind" in node


# The nearest eye above a node, or null.
static func eye_above(node: Node) -> Node:
	var eye := node.get_parent()
	while eye and not is_eye(eye):
		eye = eye.get_parent()
	return eye


static func is_seen(target_id: int) -> bool:
	for mind: RefCounted in _watchers_of(target_id):
		if mind.call(&"can_see", target_id):
			return true
	return false


# Tells every eye that a target is being freed, while handlers can still use it.
static func bury(target_id: int) -> void:
	var news: Array[Array] = []
	for mind: RefCounted in _watchers_of(target_id):
		news.append_array([[mind, &"target_lost", target_id], [mind, &"target_forgotten", target_id]])
	announce(news)


static func is_doomed(node: Node) -> bool:
	while node and not node.is_queued_for_deletion():
		node = node.get_parent()
	return node != null


static func vector_at(floats: PackedFloat32Array, at: int) -> Vector3:
	return Vector3(floats[at], floats[at + 1], floats[at + 2])


func _init(eye: Node, link: _Link) -> void:
	eye_id = eye.get_instance_id()
	_link = link


func notify(what: int) -> void:
	_link.notify(what)
	if what == Node.NOTIFICATION_ENTER_TREE:
		settle.call_deferred()
	elif what in [Node.NOTIFICATION_PAUSED, Node.NOTIFICATION_UNPAUSED, Node.NOTIFICATION_DISABLED, Node.NOTIFICATION_ENABLED]:
		touch()
	elif what == NOTIFICATION_PREDELETE:
		for target_id: int in seen.keys() + _known.keys():
			_watchers_of(target_id).erase(self)


# For the setter of a setting. Returns the new value.
func change(old: Variant, value: Variant) -> Variant:
	if value != old:
		touch()
		if Engine.is_editor_hint():
			_link.redraw.call_deferred()
	return value


func check_radians(property: String, angle: float) -> void:
	const ROUNDING := 0.1
	if angle > TAU + ROUNDING and is_finite(angle) and not _has_warned:
		_has_warned = true
		push_warning("Seeway: %s was set to %s, which looks like degrees. In code it is in radians, so write deg_to_rad(%s)." % [property, angle, angle])


func warnings() -> PackedStringArray:
	var eye := instance_from_id(eye_id)
	var found := _link.warnings()
	if eye.get(&"target_mask") == 0:
		found.append("The target mask is empty, so it sees nothing.")
	if eye.get(&"max_range") > 0.0 and eye.get(&"min_range") >= eye.get(&"max_range"):
		found.append("The minimum range is not below the maximum, so it sees nothing.")
	return found


# No world will tell an eye that is off, or has been moved out of its world, what it has lost.
func settle() -> void:
	if _is_in_tree(eye_id) and not _is_served():
		var news: Array[Array] = []
		alerts.clear()
		leave()
		lose_all(news)
		forget_all(news)
		announce.call_deferred(news)


func join(its_native: _Native, its_number: int, dimension: _Dimension, bodies: _Bodies, changed_eyes: Dictionary[int, bool]) -> void:
	native = its_native
	number = its_number
	_dimension = dimension
	_bodies = bodies
	_changed_eyes = changed_eyes
	for target_id: int in seen:
		seen[target_id] = false


# A world that still has the eye takes it for a new one when it next looks at the node.
func leave() -> void:
	native = null
	_bodies = null


# Has the world read the eye's settings and alerts before its next look.
func touch() -> void:
	_changed_eyes[eye_id] = true


func can_see(target_id: int) -> bool:
	return seen.has(target_id) and _is_in_tree(eye_id)


# It is empty if nothing of the target shows.
func sighting_of(target_id: int) -> PackedFloat32Array:
	var values := PackedFloat32Array()
	if native and _bodies.numbers.has(target_id) and _is_in_tree(eye_id) and _is_in_tree(target_id):
		native.run(&"read_sighting", [number, _bodies.numbers[target_id], values])
	return values


# It is empty if the eye knows nothing of the target.
func memory_of(target_id: int) -> PackedFloat32Array:
	var values := PackedFloat32Array()
	if native and _bodies.numbers.has(target_id):
		native.run(&"read_memory", [number, _bodies.numbers[target_id], values])
	return values


func visibility_of(target: Variant) -> float:
	var sighting := sighting_of(id_of(target))
	return sighting[VISIBLE_FRACTION] if sighting else 0.0


# A sighting as the game gets it.
func details_of(target: Variant) -> Dictionary:
	var values := sighting_of(id_of(target))
	if not values:
		return {}
	var point := vector_at(values, POINT)
	var distance := values[DISTANCE]
	return {
		"visible_fraction": values[VISIBLE_FRACTION],
		"point": _dimension.lower(point),
		"distance": (sqrt(maxf(distance * distance - point.y * point.y, 0.0)) if _dimension.is_flat else distance) / _dimension.metres,
		"center": _dimension.lower(vector_at(values, CENTER)),
		"light": values[LIGHT],
		"view_fraction": values[VIEW_FRACTION],
		"size": values[SIZE],
		"visible_samples": int(values[VISIBLE_SAMPLES]),
		"silhouette_samples": int(values[SILHOUETTE_SAMPLES]),
	}


func awareness_of(target: Variant) -> float:
	var memory := memory_of(id_of(target))
	return memory[LEVEL] if memory else 0.0


# The POSITION or the VELOCITY of a memory.
func recall(target: Variant, vector: int, if_unknown: Variant) -> Variant:
	var memory := memory_of(id_of(target))
	return _dimension.lower(vector_at(memory, vector)) if memory else if_unknown


func seen_targets() -> Array:
	return seen.keys().filter(can_see).map(instance_from_id)


func known_targets() -> Array:
	return _read_targets(&"read_known").map(instance_from_id)


func alert(target: Variant, level: float, at: Variant) -> void:
	var id := id_of(target)
	var is_flat := instance_from_id(eye_id) is Node2D
	if is_instance_valid(target) and not (id and instance_from_id(id).call(&"_is_flat") == is_flat):
		push_error("Seeway: alert() needs a SeewayTarget%s or its parent, and was given %s" % ["2D" if is_flat else "", target])
	elif id and _is_served():
		alerts.append([id, at, level])
		touch()


# A load gives no events. This adds those that keep the eye's signals in pairs, and takes note of what it now knows.
func follow_load(news: Array[Array]) -> void:
	var now_seen := _read_targets(&"read_seen")
	for target_id: int in seen:
		if not now_seen.has(target_id):
			news.append([self, &"target_lost", target_id])
	for target_id: int in now_seen:
		news.append([self, &"target_seen", target_id])
	var now_known := _read_targets(&"read_known").filter(func(target_id: int) -> bool: return memory_of(target_id)[STATE] != _UNAWARE)
	for target_id: int in _known:
		if not now_known.has(target_id):
			news.append([self, &"target_forgotten", target_id])
	for target_id: int in now_known:
		_known[target_id] = true
		_watchers_of(target_id)[self] = true


func lose_all(news: Array[Array]) -> void:
	for target_id: int in seen:
		news.append([self, &"target_lost", target_id])


func forget_all(news: Array[Array]) -> void:
	for target_id: int in _known:
		news.append([self, &"target_forgotten", target_id])


# A world gives no LOST event for what the eye saw only in the world before.
func lose_unconfirmed() -> void:
	for target_id: int in seen.keys():
		if not seen.get(target_id, true):
			_announce(&"target_lost", target_id)


func _is_served() -> bool:
	return _link.world_id != 0 and instance_from_id(eye_id).get(&"enabled")


func _read_targets(method: StringName) -> Array[int]:
	var bodies := PackedInt64Array()
	if native:
		native.run(method, [number, bodies])
	var ids: Array[int] = []
	for body: int in bodies:
		if is_instance_id_valid(_bodies.target_id_of(body)):
			ids.append(_bodies.target_id_of(body))
	return ids


func _announce(event: StringName, target_id: int) -> void:
	var ends := event == &"target_lost" or event == &"target_forgotten"
	if not ends and not (native and _is_in_tree(eye_id) and _is_in_tree(target_id)):
		if native and event == &"target_seen":
			_take_back_sight_of(target_id)
		return
	if not _note(event, target_id):
		return
	if seen.has(target_id) or _known.has(target_id):
		_watchers_of(target_id)[self] = true
	else:
		_watchers_of(target_id).erase(self)
	# An eye that is being freed with the target's scene has nobody left to tell.
	if _is_in_tree(eye_id) and not is_doomed(instance_from_id(eye_id) as Node) and is_instance_id_valid(target_id):
		instance_from_id(eye_id).emit_signal(event, instance_from_id(target_id))


# Returns whether the event is news to the game.
func _note(event: StringName, target_id: int) -> bool:
	match event:
		&"target_seen":
			var is_new := not seen.has(target_id)
			seen[target_id] = true
			return is_new
		&"target_lost":
			return seen.erase(target_id)
		&"target_forgotten":
			return _known.erase(target_id)
	_known[target_id] = true
	return true


# An earlier handler has taken the eye or the target out of the tree. If that is back before the next
# frame, the world would not notice, and would never give the event again.
func _take_back_sight_of(target_id: int) -> void:
	if _is_in_tree(eye_id):
		_bodies.lose(target_id)
	else:
		leave()


static func _watchers_of(target_id: int) -> Dictionary:
	var target := instance_from_id(target_id)
	return target.get(&"_watchers") if target else {}


static func _is_in_tree(id: int) -> bool:
	var node := instance_from_id(id) as Node
	return node != null and node.is_inside_tree()
