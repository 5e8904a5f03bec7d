@tool
extends RefCounted
# One eye's side of the library's world: it reads what the eye sees and knows, and sends its signals.
#
# It notes which signals it has sent, and stays with the eye from world to world. So each target_seen
# gets its target_lost even where no world can give that event in time: for a target that is being
# freed, or an eye that has lost its world. Targets are held by their instance ids.

const _Bodies := preload("bodies.gd")
const _Native := preload("native.gd")

# Where each value starts in a sighting, and in a memory.
enum { VISIBLE_FRACTION, VIEW_FRACTION, DISTANCE, LIGHT, SIZE, POINT, CENTER = 8, VISIBLE_SAMPLES = 11, SILHOUETTE_SAMPLES }
enum { LEVEL, POSITION, VELOCITY = 4 }

var eye_id: int
# Its id in the library.
var number := 0
# That of the world which serves the eye, or null.
var native: _Native
# The targets between target_seen and target_lost, and whether it was the present world that said so.
var seen: Dictionary[int, bool] = {}
# [target id, position, level] for each alert that the world has yet to take.
var alerts: Array[Array] = []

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


func _init(eye: Node) -> void:
	eye_id = eye.get_instance_id()


func join(its_native: _Native, its_number: int, bodies: _Bodies, changed_eyes: Dictionary[int, bool]) -> void:
	native = its_native
	number = its_number
	_bodies = bodies
	_changed_eyes = changed_eyes
	for target_id: int in seen:
		seen[target_id] = false


# A world that still has the eye takes it for a new one when it next looks at the node.
func leave() -> void:
	native = null
	_bodies = null


func close() -> void:
	for target_id: int in seen.keys() + _known.keys():
		_watchers_of(target_id).erase(self)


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


func known_target_ids() -> Array[int]:
	var bodies := PackedInt64Array()
	if native:
		native.run(&"read_known", [number, bodies])
	var ids: Array[int] = []
	for body: int in bodies:
		if is_instance_id_valid(_bodies.target_id_of(body)):
			ids.append(_bodies.target_id_of(body))
	return ids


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
