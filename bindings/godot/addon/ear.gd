@tool
@icon("icons/ear.svg")
class_name SeewayEar
extends Node3D
## Hears the noises of [method SeewayWorld.make_noise].
##
## A noise is fainter with distance and through occluders, and goes round corners over the navigation regions that have a [SeewayWalls].
## The ear does not hear its own character.
## [br][br]
## Beside or under a [SeewayEye], it feeds that eye's awareness: if the source of a noise is a target or its parent, the eye takes that target to be at the noise.

## A noise has reached it, a few physics frames after it was made. The loudness falls from 1 at the noise to 0 at its range.
## The source is [code]null[/code] if there was none, or if it has been freed.
@warning_ignore("unused_signal")
signal heard(position: Vector3, loudness: float, source: Node)

const _Eye := preload("eye.gd")
const _Link := preload("internal/link.gd")

## While off, or paused, it hears nothing.
@export var enabled := true:
	set(value):
		enabled = _link.change(enabled, value)
## Multiplies the range of every noise.
@export_range(0.0, 4.0, 0.01, "or_greater") var sensitivity := 1.0:
	set(value):
		sensitivity = _link.change(sensitivity, value)
## The occluders on any of these layers muffle noises.
@export_flags_3d_physics var occluder_mask := 0xFFFFFFFF:
	set(value):
		occluder_mask = _link.change(occluder_mask, value)
## The eye whose awareness it feeds. If this is empty, that is the nearest one above it, or else one beside it, or else one of the same character.
@export var eye: _Eye:
	set(value):
		eye = value
		_link.touch()

var _link := _Link.new(self)


func _notification(what: int) -> void:
	_link.notify(what)
	_link.follow_pauses(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _link.warnings() + PackedStringArray([] if sensitivity > 0.0 else ["With no sensitivity, it hears nothing."])
