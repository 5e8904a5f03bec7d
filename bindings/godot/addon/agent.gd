@tool
@icon("icons/agent.svg")
class_name SeewayAgent
extends "internal/walker.gd"
## Steers its parent [Node3D] past other agents and [SeewayWalls].
##
## Turn on [code]navigate[/code], set [member goal], and move the parent in [signal velocity_computed].
## [codeblock]
## func _ready():
##     $SeewayAgent.navigate = true
##     $SeewayAgent.goal = Vector3(10, 0, 5)
##
## func _on_velocity_computed(safe_velocity):
##     position += safe_velocity * get_physics_process_delta_time()
## [/codeblock]
## To follow a path of your own instead, set [member preferred_velocity] in every frame.
## For thousands, [SeewayCrowd] is faster.

## Sent in every physics frame, whatever [member SeewayWorld.crowd_rate]. Its upward part is that of [member preferred_velocity],
## but that it climbs no slope while it is held back. With [code]navigate[/code] it is what keeps it on the navigation mesh.
@warning_ignore("unused_signal")
signal velocity_computed(safe_velocity: Vector3)

## Its size on the ground, whatever the parent's scale.
@export_range(0.01, 5.0, 0.01, "or_greater", "suffix:m") var radius := 0.3:
	set(value):
		if value != radius:
			radius = value
			_link.touch()
## How far it reaches above the parent's origin. It avoids only what overlaps it in height; 0 overlaps everything.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:m") var height := 1.8:
	set(value):
		if value != height:
			height = value
			_link.touch()
## Never exceeded along the ground. At 0 it stays where it is.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:m/s") var max_speed := 3.0:
	set(value):
		if value != max_speed:
			max_speed = value
			_link.touch()
## Lower is smoother; 0 is 8. Only braking for a contact may exceed it.
@export_range(0.0, 100.0, 0.01, "or_greater", "suffix:m/s²") var max_acceleration := 8.0:
	set(value):
		if value != max_acceleration:
			max_acceleration = value
			_link.touch()
## How it would move if it were alone, in global space. At zero it is idle, and makes way for walkers.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var preferred_velocity := Vector3.ZERO
## What is left of its path, so that a group comes to rest around one goal; 0 gives no hint.
@export_range(0.0, 100.0, 0.01, "or_greater", "suffix:m") var goal_distance := 0.0
## Where it is bound for, in global space; [constant Vector3.INF] is nowhere. With [code]navigate[/code] it finds its way there.
## Without, the game still steers it, and this only says where that path ends, so that a group settles round it.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var goal := Vector3.INF:
	set(value):
		goal = value
		_goals[_slot] = value

## How it is moving: the last step's result. Set it where the game moves it otherwise, as after a teleport.
## A [CharacterBody3D] that is against a wall gives its real velocity instead.
var velocity: Vector3:
	get:
		return _velocities[_slot]
	set(value):
		_velocities[_slot] = value


## With [code]navigate[/code], the corners of what is left of its path, from where it is.
func get_current_path() -> PackedVector3Array:
	return _path_of(0)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _shared_warnings(radius) + _navigation_warnings()
	if get_parent() is not Node3D:
		warnings.append("Its parent must be a Node3D. In 2D, use SeewayAgent2D.")
	return warnings


func _find_parent() -> bool:
	return get_parent() is Node3D


func _height() -> float:
	return height


func _take_velocity(_result: Vector3, _metres_per_pixel: float) -> Variant:
	return preferred_velocity
