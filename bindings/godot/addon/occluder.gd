@tool
@icon("icons/occluder.svg")
class_name SeewayOccluder
extends "internal/source.gd"
## Makes its parent block sight.
##
## It takes every mesh, CSG shape, [GridMap] and [MultiMesh] at or below its parent, but for those that have a target or an occluder
## of their own. So one at the root serves a whole level. It follows them as they move, hide, come and go,
## and what stands still costs nothing.
## [br][br]
## Sight passes through the holes of a [StandardMaterial3D] with alpha, and is dimmed by one that is blended.

## Where its geometry comes from.
enum Source {
	MESHES, ## The meshes, as they are drawn.
	COLLIDERS, ## The collision shapes of bodies. CSG shapes and GridMaps give their meshes.
	MESH, ## [member mesh], where the parent is.
}

## While off, the parent blocks nothing.
@export var enabled := true:
	set(value):
		enabled = value
		_link.touch()
## It blocks an eye if [member SeewayEye.occluder_mask] has any of these. On none, it is as if it were off.
@export_flags_3d_physics var layers := 1:
	set(value):
		layers = value
		_link.touch()
## The share of sight that passes through each of its meshes.
@export_range(0.0, 1.0, 0.01) var transparency := 0.0:
	set(value):
		transparency = value
		_link.touch()
## Where its geometry comes from.
@export var source: SeewayOccluder.Source = Source.MESHES:
	set(value):
		source = value
		_link.touch()
## For [constant MESH]: a simpler stand-in, or the baked mesh of a terrain.
@export var mesh: Mesh:
	set(value):
		mesh = value
		_link.touch()

# Until the world has acted on rebuild().
var _rereads := false


## Reads the geometry again in the next physics frame. Godot sends no signal for edits to CSG shapes, cells, MultiMesh buffers and materials.
## Without this they are found in turn, a few nodes in each frame, and never in a [GridMap] or [MultiMesh] of over 4,096 copies.
func rebuild() -> void:
	_rereads = true
	_link.touch()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _shared_warnings()
	if not get_parent():
		return warnings
	if source == Source.MESH:
		if not mesh or get_parent() is not Node3D:
			warnings.append("This source needs a mesh, and a Node3D as its parent.")
	elif not _Geometry.any_below(_anchor(), _takes):
		warnings.append("Its parent has no %s to block sight." % ("mesh" if source == Source.MESHES else "collision shape"))
	if layers == 0:
		warnings.append("It is on no layer, so it blocks nothing.")
	return warnings


func _takes(node: Node) -> bool:
	return _Geometry.is_mesh(node) if source == Source.MESHES else source == Source.COLLIDERS and _Geometry.is_solid(node)


func _own_pieces() -> Array[_Piece]:
	return _Geometry.surfaces_of(mesh if source == Source.MESH else null)
