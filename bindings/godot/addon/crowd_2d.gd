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
		positions = value.duplicate()
		_fit_arrays(Vector2.ZERO, Vector2.INF)
## Where each agent walks to and comes to rest: in a straight line, or with [code]navigate[/code] by its path. [constant Vector2.INF] is no goal,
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


## With [code]navigate[/code], the corners of what is left of an agent's path, from where it is.
func get_current_path(index: int) -> PackedVector2Array:
	return _Plan.from_ground(_path_at(index))


func _get_configuration_warnings() -> PackedStringArray:
	return _shared_warnings(radius) + _multimesh_warnings(MultiMesh.TRANSFORM_2D)


func _scale(metres_per_pixel: float) -> float:
	return metres_per_pixel
