@tool
@icon("icons/fog.svg")
class_name SeewayFog
extends Node3D
## Fog of war: what eyes see now and have ever seen of a level rectangle.
##
## The node is the rectangle's middle, and turns and scales it. Put it a little above the ground. Only occluders hide a place, and targets do not.
## It draws nothing itself: give its [member texture] to a shader. What is explored stays in its place when the node moves.

## Sent when the texture has changed.
@warning_ignore("unused_signal")
signal updated

const _FogLink := preload("internal/fog_link.gd")

## While off, no eye reveals it. What is explored stays.
@export var enabled := true:
	set(value):
		enabled = _link.change(enabled, value)
## Along the node's X and Z.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector2(64.0, 64.0):
	set(value):
		size = _link.change(size, value)
## The number of cells along its longer side.
@export_range(1, 4096) var resolution := 128:
	set(value):
		resolution = _link.change(resolution, value)
## The eyes whose [member SeewayEye.target_mask] has any of these reveal it. Take them out of the enemy's masks.
@export_flags_3d_physics var layers := 1:
	set(value):
		layers = _link.change(layers, value)
## Seconds between its updates; 0 is every batch.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var update_interval := 0.1:
	set(value):
		update_interval = _link.change(update_interval, value)
## For hills: how far each cell is above the rectangle, row by row, as many as [member texture] has texels. Set it again after a change.
@export var heights := PackedFloat32Array():
	set(value):
		heights = value
		_link.touch()

## A texel for each cell, from the corner at -X and -Z. Red is how well it is seen now, and green the best that it has been.
## It stays the same object.
var texture: Texture2D:
	get:
		return _link.texture()

var _link := _FogLink.new(self)


func _notification(what: int) -> void:
	_link.notify(what)


## How well the cell at a global position is seen now, from 0 to 1. Outside the rectangle it is 0.
func visibility_at(point: Vector3) -> float:
	return _link.value_at(point, _FogLink.SEEN)


## Whether the cell at a global position has ever been seen.
func is_explored(point: Vector3) -> bool:
	return _link.value_at(point, _FogLink.EXPLORED) > 0.0


## Forgets what was explored, from the next physics frame.
func clear() -> void:
	_link.forget()


func _get_configuration_warnings() -> PackedStringArray:
	return _link.warnings()
