extends RefCounted
# A saved game: the library's bytes for each of its worlds, and which node had which of the ids in them.
#
# Version 1 is the magic, the version as 4 bytes, the SHA-256 of the rest, and then var_to_bytes() of
# [metres in a pixel, agents, worlds]. A world is [bytes, eyes, targets, fogs]; that of 3D is first, and
# that of 2D follows if there was one. Agents, eyes, targets and fogs are each a dictionary from a node's
# path below the SeewayWorld to a PackedInt64Array of its ids. tests/fixtures has one, which every later release must load.

const _Mind := preload("mind.gd")
const _Native := preload("native.gd")
const _Senses := preload("senses.gd")
const _Steering := preload("steering.gd")

enum { _BYTES, _EYES, _TARGETS, _FOGS, _FIELDS }

const _MAGIC := "SWGD"
const _VERSION := 1
const _SUM_AT := 8
const _BODY_AT := 40

var bytes: PackedByteArray
var worlds := []

var _problem := ""
var _metres_per_pixel := 0.0
var _agents := {}
var _is_whole := true
# The number that Godot gives a node with no name of its own, as in @Node3D@12.
var _serial := RegEx.create_from_string(r"(?<=@)\d+(?=/|$)")


# It is empty if the library fails.
static func write(world: Node, senses: Array[_Senses], steering: _Steering) -> PackedByteArray:
	var parts := []
	for each: _Senses in senses:
		var own := PackedByteArray()
		if each.native.run(&"save", [own], world) != 0:
			return PackedByteArray()
		parts.append([own, _table(world, each.eyes.numbers), _table(world, each.bodies.numbers), _table(world, each.fogs.numbers)])
	var body := var_to_bytes([steering.metres_per_pixel, _agent_table(world, steering), parts])
	var head := _MAGIC.to_ascii_buffer()
	head.resize(_SUM_AT)
	head.encode_u32(_MAGIC.length(), _VERSION)
	return head + _sum_of(body) + body


func _init(its_bytes: PackedByteArray) -> void:
	bytes = its_bytes.duplicate()
	if bytes.slice(0, _MAGIC.length()) != _MAGIC.to_ascii_buffer():
		_problem = "these %d bytes did not come from save_state()" % bytes.size()
	elif bytes.size() > _BODY_AT and bytes.decode_u32(_MAGIC.length()) != _VERSION:
		_problem = "the bytes are of format %d, and this release reads format %d" % [bytes.decode_u32(_MAGIC.length()), _VERSION]
	elif bytes.size() <= _BODY_AT or _sum_of(bytes.slice(_BODY_AT)) != bytes.slice(_SUM_AT, _BODY_AT):
		_problem = "the bytes are damaged or cut short, since their checksum does not match"
	elif not _take(bytes_to_var(bytes.slice(_BODY_AT))):
		_problem = "the bytes are damaged, since they do not hold what save_state() writes"


# Why it cannot be loaded, or nothing.
func problem_in(native: _Native, metres_per_pixel: float) -> String:
	if _problem:
		return _problem
	if worlds.size() > 1 and not is_equal_approx(metres_per_pixel, _metres_per_pixel):
		return "it was saved with a pixels_per_meter of %.2f, and the world has %.2f" % [1.0 / _metres_per_pixel, 1.0 / metres_per_pixel]
	for world: Array in worlds:
		if not native.attempt(&"try_load", [world[_BYTES]]):
			return native.last_error()
	return ""


# Loads it into the library. Returns whether all that was saved has found its node.
func give(world: Node, senses: Array[_Senses], steering: _Steering) -> bool:
	_is_whole = true
	var agents := _pairs(_agents, _agent_table(world, steering))
	for i: int in worlds.size():
		var each := senses[i]
		for id: int in each.members:
			if is_instance_id_valid(id) and _Mind.is_target(instance_from_id(id) as Node):
				each.bodies.number_of(instance_from_id(id))
		var arguments := [worlds[i][_BYTES]]
		for numbers: Dictionary[int, int] in [each.eyes.numbers, each.bodies.numbers, each.fogs.numbers]:
			var saved: Dictionary = worlds[i][arguments.size()]
			arguments.append(_pairs(saved, _table(world, numbers)))
		if each.native.run(&"load", arguments + [agents], world) == 0:
			each.follow_load()
	return _is_whole


static func _sum_of(body: PackedByteArray) -> PackedByteArray:
	var sum := HashingContext.new()
	sum.start(HashingContext.HASH_SHA256)
	sum.update(body)
	return sum.finish()


# Takes an id, or a packed array of them, by the instance id of each node.
static func _table(world: Node, ids: Dictionary) -> Dictionary:
	var table := {}
	for id: int in ids:
		var node := instance_from_id(id) as Node
		if node and world.is_ancestor_of(node):
			table[String(world.get_path_to(node))] = ids[id] if ids[id] is PackedInt64Array else PackedInt64Array([ids[id]])
	return table


static func _agent_table(world: Node, steering: _Steering) -> Dictionary:
	var ids := {}
	for id: int in steering.numbers:
		if is_instance_id_valid(id):
			ids[id] = steering.agent_ids_of(id)
	return _table(world, ids)


func _take(body: Variant) -> bool:
	if not (_is_list(body, 3) and body[0] is float and _is_table(body[1]) and (_is_list(body[2], 1) or _is_list(body[2], 2))):
		return false
	_metres_per_pixel = body[0]
	_agents = body[1]
	worlds = body[2]
	return worlds.all(_is_world)


func _is_list(value: Variant, size: int) -> bool:
	return value is Array and len(value) == size


func _is_world(value: Variant) -> bool:
	return _is_list(value, _FIELDS) and value[_BYTES] is PackedByteArray and [value[_EYES], value[_TARGETS], value[_FOGS]].all(_is_table)


func _is_table(value: Variant) -> bool:
	if value is not Dictionary:
		return false
	var table: Dictionary = value
	return table.keys().all(func(path: Variant) -> bool: return path is String and table[path] is PackedInt64Array)


# Each saved id, followed by its new one. A node with no name of its own gets another number in each run, so it
# is matched without that where this leaves no doubt.
func _pairs(saved: Dictionary, present: Dictionary) -> PackedInt64Array:
	var saved_alike := _by_likeness(saved)
	var present_alike := _by_likeness(present)
	var pairs := PackedInt64Array()
	for path: String in saved:
		var likeness := _likeness_of(path)
		var now: String = path if present.has(path) or saved_alike[likeness] != path else present_alike.get(likeness, "")
		var old_ids: PackedInt64Array = saved[path]
		var new_ids: PackedInt64Array = present.get(now, PackedInt64Array())
		_is_whole = _is_whole and new_ids.size() >= old_ids.size()
		for i: int in mini(old_ids.size(), new_ids.size()):
			pairs.append(old_ids[i])
			pairs.append(new_ids[i])
	return pairs


# The one path that has each likeness, or nothing where there are several.
func _by_likeness(table: Dictionary) -> Dictionary[String, String]:
	var paths: Dictionary[String, String] = {}
	for path: String in table:
		var likeness := _likeness_of(path)
		paths[likeness] = "" if paths.has(likeness) else path
	return paths


func _likeness_of(path: String) -> String:
	return _serial.sub(path, "", true) if path.contains("@") else path
