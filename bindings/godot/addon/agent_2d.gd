@tool
@icon("icons/agent_2d.svg")
class_name SeewayAgent2D
extends "internal/walker.gd"
## Steers its parent [Node2D] past other agents and [SeewayWalls2D].
##
## It is [SeewayAgent] in pixels. Set [member goal] and [code]navigate[/code], or [member preferred_velocity], and move the parent in [signal velocity_computed].
## Set [member SeewayWorld.pixels_per_meter] to the scale of your art.

## Sent in every physics frame, whatever [member SeewayWorld.crowd_rate].
@warning_ignore("unused_signal")
signal velocity_computed(safe_velocity: Vector2)

## Its size, whatever the parent's scale.
@export_range(0.1, 200.0, 0.1, "or_greater", "suffix:px") var radius := 10.0:
	set(value):
		if value != radius:
			radius = value
			_link.touch()
## Never exceeded. At 0 it stays where it is.
@export_range(0.0, 1000.0, 0.1, "or_greater", "suffix:px/s") var max_speed := 100.0:
	set(value):
		if value != max_speed:
			max_speed = value
			_link.touch()
## Lower is smoother; 0 is 8 m/s² at the world's scale. Only braking for a contact may exceed it.
@export_range(0.0, 5000.0, 0.1, "or_greater", "suffix:px/s²") var max_acceleration := 0.0:
	set(value):
		if value != max_acceleration:
			max_acceleration = value
			_link.touch()
## How it would move if it were alone, in global space. At zero it is idle, and makes way for walkers.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var preferred_velocity := Vector2.ZERO
## What is left of its path, so that a group comes to rest around one goal; 0 gives no hint.
@export_range(0.0, 5000.0, 0.1, "or_greater", "suffix:px") var goal_distance := 0.0
## Where it is bound for, in global space; [constant Vector2.INF] is nowhere. With [code]navigate[/code] it finds its way there.
## Without, the game still steers it, and this only says where that path ends, so that a group settles round it.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var goal := Vector2.INF:
	set(value):
		goal = value
		_goals[_slot] = Vector3(value.x, 0.0, value.y)

## How it is moving: the last step's result. Set it where the game moves it otherwise, as after a teleport.
## A [CharacterBody2D] that is against a wall gives its real velocity instead.
var velocity: Vector2:
	get:
		return Vector2(_velocities[_slot].x, _velocities[_slot].z)
	set(value):
		_velocities[_slot] = Vector3(value.x, 0.0, value.y)

var _parent: Node2D
var _body: CharacterBody2D


## With [code]navigate[/code], the corners of what is left of its path, from where it is.
func get_current_path() -> PackedVector2Array:
	return _Plan.from_ground(_path_of(0))


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _shared_warnings(radius) + _navigation_warnings()
	if get_parent() is not Node2D:
		warnings.append("Its parent must be a Node2D. In 3D, use SeewayAgent.")
	return warnings


func _find_parent() -> bool:
	_parent = get_parent() as Node2D
	_body = _parent as CharacterBody2D
	return _parent != null


func _scale(metres_per_pixel: float) -> float:
	return metres_per_pixel


func _state() -> PackedVector3Array:
	if _body and _body.get_slide_collision_count() > 0:
		velocity = _body.get_real_velocity()
	var position := _parent.global_position
	return [Vector3(position.x, 0.0, position.y), Vector3(preferred_velocity.x, 0.0, preferred_velocity.y)]


func _take_velocity(result: Vector3, metres_per_pixel: float) -> Variant:
	velocity = Vector2(result.x, result.z) / metres_per_pixel
	return preferred_velocity if driven else velocity
