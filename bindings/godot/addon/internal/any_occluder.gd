@tool
extends "source.gd"
## What [SeewayOccluder] and [SeewayOccluder2D] share.

## While off, the parent blocks nothing.
@export var enabled := true:
	set(value):
		if value != enabled:
			enabled = value
			_link.touch()
## It blocks an eye if [member SeewayEye.occluder_mask] has any of these. On none, it is as if it were off.
@export_flags_3d_physics var layers := 1:
	set(value):
		if value != layers:
			layers = value
			_link.touch()
## The share of sight that passes through each of its meshes or shapes.
@export_range(0.0, 1.0, 0.01) var transparency := 0.0:
	set(value):
		transparency = value
		_dials.transparency = clampf(value, 0.0, 1.0)
		_dials.turned()
## It blocks in full even while it is hidden or faded, as a wall that you cut away for the camera.
## That makes glass solid too, so give glass an occluder of its own.
@export var ignore_visibility := false:
	set(value):
		if value != ignore_visibility:
			ignore_visibility = value
			_link.touch()

# Until the world has acted on rebuild().
var _rereads := false


## Reads the geometry again in the next physics frame. Godot sends no signal for edits to CSG shapes, cells, MultiMesh buffers and materials.
## Without this they are found in turn, a few nodes in each frame, and not always in a [GridMap] or [MultiMesh] of over 4,096 copies
## or a [TileMapLayer] of over 16,384 cells.
func rebuild() -> void:
	_rereads = true
	_link.touch()


func _occluder_warnings() -> PackedStringArray:
	var warnings := _shared_warnings()
	if layers == 0:
		warnings.append("It is on no layer, so it blocks nothing.")
	return warnings
