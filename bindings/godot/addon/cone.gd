@tool
@icon("icons/cone.svg")
class_name SeewayCone
extends MeshInstance3D
## Draws the area of a level plane that the [SeewayEye] above it sees.
##
## Its [member MeshInstance3D.mesh] is an [ArrayMesh] of triangles in global space, cut by the occluders and by the eye's view and range.
## It blocks nothing, and costs nothing while it is hidden. For a look of your own, give it a [member GeometryInstance3D.material_override].

const _ConeLink := preload("internal/cone_link.gd")

## While off, its mesh is empty.
@export var enabled := true:
	set(value):
		enabled = value
		_link.touch()
## Change it as the guard grows suspicious.
@export var color := Color(1.0, 0.8, 0.25, 0.3):
	set(value):
		color = value
		_link.paint()
## It goes no farther than this, or than the eye sees; 0 is the eye's range, or 30 m if that has no limit.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:m") var max_range := 0.0
## Of its plane above the ground, which is the nearest occluder straight below the eye. A low wall hides the floor behind it, and not a head.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:m") var height := 0.1
## How far below the eye the ground is taken to be, where no occluder is below it.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var eye_height := 1.6

var _link := _ConeLink.new(self)


func _notification(what: int) -> void:
	_link.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _link.warnings()
