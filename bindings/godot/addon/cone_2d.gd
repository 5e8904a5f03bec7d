@tool
@icon("icons/cone_2d.svg")
class_name SeewayCone2D
extends MeshInstance2D
## Draws the area that the [SeewayEye2D] above it sees.
##
## It is [SeewayCone] in pixels. In a running game it is [member CanvasItem.top_level], so use its [member CanvasItem.z_index] to put it under your characters.

const _ConeLink := preload("internal/cone_link.gd")

## While off, its mesh is empty.
@export var enabled := true:
	set(value):
		enabled = value
		_link.touch()
## Change it as the guard grows suspicious. In a running game it is the node's [member CanvasItem.self_modulate].
@export var color := Color(1.0, 0.8, 0.25, 0.3):
	set(value):
		color = value
		_link.paint()
## It goes no farther than this, or than the eye sees; 0 is the eye's range, or 30 m if that has no limit.
@export_range(0.0, 4000.0, 1.0, "or_greater", "suffix:px") var max_range := 0.0

var _link := _ConeLink.new(self)


func _notification(what: int) -> void:
	_link.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _link.warnings()
