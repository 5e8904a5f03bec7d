@tool
extends "avoider.gd"
## What [SeewayCrowd] and [SeewayCrowd2D] share.

## Sent after each step of the world's crowd, when the velocities are new.
@warning_ignore("unused_signal")
signal stepped

const _Geometry := preload("geometry.gd")

## Gets a transform for each agent in every physics frame, turned the way that it walks: -Z in 3D, and +X in 2D.
## It grows to fit, and its colours are kept. If it is empty, that of a parent MultiMesh instance is used.
@export var multimesh: MultiMesh:
	set(value):
		multimesh = value
		_link.redraw()
## A radius for each agent. Those past its end have the crowd's [code]radius[/code].
@export var radii := PackedFloat32Array()
## A top speed for each agent. Those past its end have the crowd's [code]max_speed[/code].
@export var max_speeds := PackedFloat32Array()

# What the library knows each agent by, so that one keeps its memory when its index changes.
var _numbers := PackedInt32Array()
var _next_number := 0
var _flags := PackedByteArray()
var _headings := PackedVector2Array()
var _buffer := PackedFloat32Array()


## The indices of the agents that have been unable to go on for about two seconds.
func get_blocked() -> PackedInt32Array:
	return _having(_BLOCKED)


## The indices of the agents that are at their goals, or as near as the others there allow.
func get_settled() -> PackedInt32Array:
	return _having(_SETTLED)


## The indices of the agents that navigate, and cannot reach their goals.
func get_without_path() -> PackedInt32Array:
	return _having(_NO_PATH)


## The indices of the agents that are crossing a navigation link.
func get_on_link() -> PackedInt32Array:
	return _having(_ON_LINK)


## Takes an agent out of every array, and out of the [MultiMesh]'s colours. Those after it move up by one index, and go on as they were.
func remove_agent(index: int) -> void:
	if index < 0 or index >= _count():
		push_error("Seeway: remove_agent() was given the index %d, and there are %d agents" % [index, _count()])
		return
	var arrays: Dictionary[StringName, Variant] = {}
	for array_name: StringName in [&"_numbers", &"_flags", &"_headings", &"radii", &"max_speeds", &"velocities", &"preferred_velocities", &"goals"]:
		arrays[array_name] = _without(get(array_name), index)
	set(&"positions", _without(get(&"positions"), index))
	for array_name: StringName in arrays:
		set(array_name, arrays[array_name])
	var shown := _shown_multimesh()
	if shown and (shown.use_colors or shown.use_custom_data) and index < shown.instance_count:
		var old := _Geometry.buffer_of(shown)
		var stride := _Geometry.stride_of(shown)
		shown.buffer = old.slice(0, index * stride) + old.slice((index + 1) * stride) + old.slice(-stride)


func _having(flag: int) -> PackedInt32Array:
	var indices := PackedInt32Array()
	for i: int in mini(_flags.size(), _count()):
		if _flags[i] & flag:
			indices.append(i)
	return indices


func _path_at(index: int) -> PackedVector3Array:
	return _path_of(_numbers[index]) if index >= 0 and index < _numbers.size() else PackedVector3Array()


# The arrays have one name but different types in 2D and 3D, so this script reaches them by name.
# Gives every array as many items as there are positions.
func _fit_arrays(zero: Variant, no_goal: Variant) -> void:
	var count := _count()
	if len(get(&"velocities")) != count:
		set(&"velocities", _resized(get(&"velocities"), count, zero))
		set(&"preferred_velocities", _resized(get(&"preferred_velocities"), count, zero))
		set(&"goals", _resized(get(&"goals"), count, no_goal))
	for i: int in range(_numbers.size(), count):
		_numbers.append(_next_number)
		_next_number = (_next_number + 1) & 0x7FFFFFFF
	_numbers.resize(count)
	_link.redraw()


func _count() -> int:
	return len(get(&"positions"))


# Adds its rows to a step, and returns how many.
func _add_rows(native: _Native, metres_per_pixel: float, ground_layers: int) -> int:
	var arrays := [get(&"positions"), get(&"velocities"), get(&"preferred_velocities"), get(&"goals"), radii, max_speeds, _numbers]
	return _count() if native.run(&"add_agents", _settings(metres_per_pixel, ground_layers) + arrays, self) == 0 else 0


# This and the next write to copies, so that an array which the game has read stays as it was.
func _take_motions(native: _Native, first_row: int, metres_per_pixel: float) -> void:
	var computed: Variant = _copy_of(get(&"velocities"))
	native.run(&"read_motions", [first_row, _count(), _scale(metres_per_pixel), computed, _flags], self)
	set(&"velocities", computed)


# Moves the agents on at their velocities.
func _advance(native: _Native, delta: float) -> void:
	var moved: Variant = _copy_of(get(&"positions"))
	native.run(&"advance", [delta, get(&"max_speed"), get(&"velocities"), moved, _headings], self)
	set(&"positions", moved)
	_fill_multimesh(native, moved, _count())


func _shown_multimesh() -> MultiMesh:
	return multimesh if multimesh or not get_parent() else get_parent().get(&"multimesh")


# From the world to the space of a parent that shows the MultiMesh. 2D lies on the ground.
func _to_instances() -> Transform3D:
	var shown := Transform3D.IDENTITY
	if get_parent() is MultiMeshInstance3D and get_parent().get(&"multimesh") == _shown_multimesh():
		shown = (get_parent() as Node3D).global_transform
	elif get_parent() is MultiMeshInstance2D and get_parent().get(&"multimesh") == _shown_multimesh():
		var flat := (get_parent() as Node2D).global_transform
		shown = Transform3D(Vector3(flat.x.x, 0, flat.x.y), Vector3.UP, Vector3(flat.y.x, 0, flat.y.y), Vector3(flat.origin.x, 0, flat.origin.y))
	return shown.affine_inverse() if shown.basis.determinant() != 0.0 else shown


func _fill_multimesh(native: _Native, positions: Variant, count: int) -> void:
	var shown := _shown_multimesh()
	if not shown:
		return
	var flat := shown.transform_format == MultiMesh.TRANSFORM_2D
	var stride := _Geometry.stride_of(shown)
	var has_extras := shown.use_colors or shown.use_custom_data
	if has_extras:
		_buffer = _Geometry.buffer_of(shown)
	if shown.instance_count < count:
		shown.instance_count = count
	if shown.visible_instance_count != count:
		shown.visible_instance_count = count
	var kept := _buffer.size()
	_buffer.resize(shown.instance_count * stride)
	for i: int in range(kept, _buffer.size()):
		var column := i % stride - (8 if flat else 12)
		_buffer[i] = 1.0 if shown.use_colors and column >= 0 and column < 4 else 0.0
	if count and native.run(&"fill_multimesh", [_to_instances(), positions, _headings, flat, stride, _buffer], self) == 0:
		shown.buffer = _buffer


# The same where there is no library, and they are not turned.
func _place_copies() -> void:
	var shown := _shown_multimesh()
	if not shown:
		return
	var positions: Variant = get(&"positions")
	var flat: PackedVector2Array = positions if positions is PackedVector2Array else PackedVector2Array()
	var points: PackedVector3Array = _to_instances() * (positions if positions is PackedVector3Array else _Plan.on_ground(flat))
	if shown.instance_count < points.size():
		shown.instance_count = points.size()
	shown.visible_instance_count = points.size()
	for i: int in points.size():
		if shown.transform_format == MultiMesh.TRANSFORM_2D:
			shown.set_instance_transform_2d(i, Transform2D(0.0, Vector2(points[i].x, points[i].z)))
		else:
			shown.set_instance_transform(i, Transform3D(Basis.IDENTITY, points[i]))


func _multimesh_warnings(format: MultiMesh.TransformFormat) -> PackedStringArray:
	if _shown_multimesh() and _shown_multimesh().transform_format != format:
		return ["The MultiMesh's transform format should be %s." % ("2D" if format == MultiMesh.TRANSFORM_2D else "3D")]
	return []


@warning_ignore_start("unsafe_method_access")
static func _copy_of(array: Variant) -> Variant:
	return array.duplicate()


static func _without(array: Variant, index: int) -> Variant:
	var copy: Variant = array.duplicate()
	if index < len(array):
		copy.remove_at(index)
	return copy


# A copy of a packed array, cut or filled to a size.
static func _resized(array: Variant, size: int, filler: Variant) -> Variant:
	var copy: Variant = array.duplicate()
	copy.resize(size)
	for i: int in range(len(array), size):
		copy[i] = filler
	return copy
