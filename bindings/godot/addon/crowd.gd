@tool
@icon("icons/crowd.svg")
class_name SeewayCrowd
extends "internal/bulk.gd"
## Thousands of like agents in packed arrays, with no node for each.
##
## Give it [member positions] and [member goals], and it moves them. They avoid each other, and the world's other agents and
## [SeewayWalls]. To show them, put it under a [MultiMeshInstance3D] or set its [code]multimesh[/code].
## [codeblock]
## $SeewayCrowd.positions = starts
## $SeewayCrowd.goals = ends
## $SeewayCrowd.goals[7] = player.global_position
## [/codeblock]
## The arrays are in global space, and an agent is the same index in each.

## Each agent's size on the ground.
@export_range(0.01, 5.0, 0.01, "or_greater", "suffix:m") var radius := 0.3:
	set(value):
		radius = value
		_link.redraw()
## An agent avoids only what overlaps it in height; 0 overlaps everything.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:m") var height := 1.8
## Never exceeded along the ground.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:m/s") var max_speed := 1.5
## Lower is smoother; 0 is 8. Only braking for a contact may exceed it.
@export_range(0.0, 100.0, 0.01, "or_greater", "suffix:m/s²") var max_acceleration := 8.0
## How far above its position each agent's mesh is drawn. A baked navigation mesh floats up to 0.5 m over the floor,
## so for agents that [code]navigate[/code] on one, lower this until their feet touch.
@export_range(-2.0, 2.0, 0.01, "or_greater", "or_less", "suffix:m") var mesh_offset := 0.0
## The number of agents. Setting it resizes every array, and new agents stand idle at the origin.
@export_range(0, 10000, 1, "or_greater") var count := 0:
	get:
		return positions.size()
	set(value):
		positions = _resized(positions, maxi(value, 0), Vector3.ZERO)
## Where each agent's feet are. It changes in every physics frame. Setting it sets [member count].
@export var positions := PackedVector3Array():
	set(value):
		positions = value.duplicate()
		_fit_arrays(Vector3.ZERO, Vector3.INF)
## Where each agent walks to and comes to rest: along the ground in a straight line, or with [code]navigate[/code] by its path. [constant Vector3.INF] is no goal,
## and setting an empty array clears them all.
@export var goals := PackedVector3Array():
	set(value):
		goals = _resized(value, maxi(count, value.size()), Vector3.INF)

## How each agent that has no goal would move if it were alone.
var preferred_velocities := PackedVector3Array():
	set(value):
		preferred_velocities = _resized(value, maxi(count, value.size()), Vector3.ZERO)
## How each agent is moving. It changes with each step.
var velocities := PackedVector3Array():
	set(value):
		velocities = _resized(value, maxi(count, value.size()), Vector3.ZERO)


## With [code]navigate[/code], the corners of what is left of an agent's path, from where it is.
func get_current_path(index: int) -> PackedVector3Array:
	return _path_at(index)


func _get_configuration_warnings() -> PackedStringArray:
	return _shared_warnings(radius) + _multimesh_warnings(MultiMesh.TRANSFORM_3D)


func _height() -> float:
	return height


func _to_instances() -> Transform3D:
	return super().translated_local(Vector3.UP * mesh_offset)
