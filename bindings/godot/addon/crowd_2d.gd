@tool
@icon("icons/crowd_2d.svg")
class_name SeewayCrowd2D
extends "internal/bulk.gd"
## Thousands of like agents in packed arrays, with no node for each, in 2D.
##
## It is [SeewayCrowd] in pixels. Give it [member positions] and [member goals], and put it under a [MultiMeshInstance2D]
## to show them. Set [member SeewayWorld.pixels_per_meter] to the scale of your art.

## Each agent's size.
@export_range(0.1, 200.0, 0.1, "or_greater", "suffix:px") var radius := 10.0:
	set(value):
		radius = value
		_link.redraw()
## Never exceeded.
@export_range(0.0, 1000.0, 0.1, "or_greater", "suffix:px/s") var max_speed := 50.0
## Lower is smoother; 0 is 8 m/s² at the world's scale. Only braking for a contact may exceed it.
@export_range(0.0, 5000.0, 0.1, "or_greater", "suffix:px/s²") var max_acceleration := 0.0
## The number of agents. Setting it resizes every array, and new agents stand idle at the origin.
@export_range(0, 10000, 1, "or_greater") var count := 0:
	get:
		return positions.size()
	set(value):
		positions = _resized(positions, maxi(value, 0), Vector2.ZERO)
## Where each agent is. It changes in every physics frame. Setting it sets [member count].
@export var positions := PackedVector2Array():
	set(value):
		var before := velocities.size()
		positions = value.duplicate()
		if positions.size() != before:
			velocities = _resized(velocities, count, Vector2.ZERO)
			preferred_velocities = _resized(preferred_velocities, count, Vector2.ZERO)
			goals = _resized(goals, count, Vector2.INF)
		_link.redraw()
## Where each agent walks to, in a straight line, and comes to rest. [constant Vector2.INF] is no goal,
## and setting an empty array clears them all.
@export var goals := PackedVector2Array():
	set(value):
		goals = _resized(value, maxi(count, value.size()), Vector2.INF)

## How each agent that has no goal would move if it were alone.
var preferred_velocities := PackedVector2Array():
	set(value):
		preferred_velocities = _resized(value, maxi(count, value.size()), Vector2.ZERO)
## How each agent is moving. It changes with each step.
var velocities := PackedVector2Array():
	set(value):
		velocities = _resized(value, maxi(count, value.size()), Vector2.ZERO)


func _get_configuration_warnings() -> PackedStringArray:
	return _shared_warnings(radius) + _multimesh_warnings(MultiMesh.TRANSFORM_2D)


func _add_rows(native: _Native, metres_per_pixel: float) -> int:
	var added := native.run(&"add_agents", [_first_id, avoidance_layers, avoidance_mask, radius, 0.0, max_speed, max_acceleration,
			avoidance_priority, max_samples, metres_per_pixel, positions, velocities, preferred_velocities, goals], self)
	return count if added == 0 else 0


# These two write to copies, so that an array which the game has read stays as it was.
func _take_motions(native: _Native, first_row: int, metres_per_pixel: float) -> void:
	var computed := PackedVector2Array()
	_read_motions(native, first_row, count, metres_per_pixel, computed)
	velocities = computed


func _advance(native: _Native, delta: float) -> void:
	var moved := positions.duplicate()
	native.run(&"advance", [delta, max_speed, velocities, moved, _headings], self)
	positions = moved
	_fill_multimesh(native, positions, count)


static func _resized(array: PackedVector2Array, size: int, filler: Vector2) -> PackedVector2Array:
	var copy := array.duplicate()
	if size != array.size():
		copy.resize(size)
		for i: int in range(array.size(), size):
			copy[i] = filler
	return copy
