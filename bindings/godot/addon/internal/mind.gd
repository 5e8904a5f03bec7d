@tool
extends RefCounted
# What one eye sees and knows. It stays with the eye from world to world, so that each target_seen
# is followed by one target_lost. Targets are held by their instance ids.

const _Native := preload("native.gd")

# The floats of one sighting in values.
enum { VISIBLE_FRACTION, VIEW_FRACTION, DISTANCE, LIGHT, SIZE, POINT, CENTER = 8, VISIBLE_SAMPLES = 11, SILHOUETTE_SAMPLES, STRIDE }

# A sampled fraction wavers by less than this, so a target at min_visibility is not seen and lost by turns.
const _SAMPLING_MARGIN := 0.05

var eye_id: int
# That of the world which serves the eye, or null.
var native: _Native
# The targets that are seen, and for how many seconds each has been missing.
var seen: Dictionary[int, float] = {}
# The last results: the targets of which something shows.
var bodies := PackedInt64Array()
var values := PackedFloat32Array()
var since_results := 0.0
# Since the batch of those results was submitted.
var since_look := INF
# The arguments of each add_stimulus that has yet to be made.
var stimuli: Array[Array] = []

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


func close() -> void:
	for target_id: int in seen.keys() + _known.keys():
		_watchers_of(target_id).erase(self)


func can_see(target_id: int) -> bool:
	return seen.has(target_id) and _is_in_tree(eye_id)


# Where a target's floats start in values, or -1.
func offset_of(target_id: int) -> int:
	var index := bodies.find(target_id)
	return index * STRIDE if index >= 0 and _is_in_tree(eye_id) and _is_in_tree(target_id) else -1


# The level, position and velocity, or nothing.
func memory_of(target_id: int) -> PackedFloat32Array:
	var memory := PackedFloat32Array()
	if native and target_id:
		native.run(&"read_memory", [eye_id, target_id, memory])
	return memory


# Compares new bodies and values with what is seen.
func compare(min_visibility: float, lose_delay: float, news: Array[Array]) -> void:
	var keeps_seen := min_visibility - minf(min_visibility / 2.0, _SAMPLING_MARGIN)
	var still_seen := 0
	for i: int in bodies.size():
		var fraction := values[i * STRIDE]
		if seen.has(bodies[i]):
			if fraction >= keeps_seen:
				seen[bodies[i]] = 0.0
				still_seen += 1
		elif fraction >= min_visibility:
			news.append([self, &"target_seen", bodies[i]])
	if still_seen < seen.size():
		for target_id: int in seen:
			var index := bodies.find(target_id)
			if index < 0 or values[index * STRIDE] < keeps_seen:
				seen[target_id] += since_results
				if seen[target_id] >= lose_delay:
					news.append([self, &"target_lost", target_id])
	since_results = 0.0


func lose_all(news: Array[Array]) -> void:
	bodies.clear()
	for target_id: int in seen:
		news.append([self, &"target_lost", target_id])


func forget_all(news: Array[Array]) -> void:
	for target_id: int in _known:
		news.append([self, &"target_forgotten", target_id])


func _announce(event: StringName, target_id: int) -> void:
	var ends := event == &"target_lost" or event == &"target_forgotten"
	if not ends and not (native and _is_in_tree(eye_id) and _is_in_tree(target_id)):
		return
	match event:
		&"target_seen":
			if seen.has(target_id):
				return
			seen[target_id] = 0.0
		&"target_lost":
			if not seen.erase(target_id):
				return
		&"target_forgotten":
			if not _known.erase(target_id):
				return
		_:
			_known[target_id] = true
	if seen.has(target_id) or _known.has(target_id):
		_watchers_of(target_id)[self] = true
	else:
		_watchers_of(target_id).erase(self)
	# An eye that is being freed with the target's scene has nobody left to tell.
	if _is_in_tree(eye_id) and not is_doomed(instance_from_id(eye_id) as Node) and is_instance_id_valid(target_id):
		instance_from_id(eye_id).emit_signal(event, instance_from_id(target_id))


static func _watchers_of(target_id: int) -> Dictionary:
	var target := instance_from_id(target_id)
	return target.get(&"_watchers") if target else {}


static func _is_in_tree(id: int) -> bool:
	var node := instance_from_id(id) as Node
	return node != null and node.is_inside_tree()
