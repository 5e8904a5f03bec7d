@tool
@icon("icons/occluder_2d.svg")
class_name SeewayOccluder2D
extends "internal/any_occluder.gd"
## Makes its parent block the sight of a [SeewayEye2D], and muffle noises.
##
## It takes every collision shape, [Polygon2D], [LightOccluder2D] and [TileMapLayer] at or below its parent, but for those that have
## a target or an occluder of their own. So one at the root serves a whole level. Tiles block by their collision polygons.
## [br][br]
## The shapes of an [Area2D] count only if that is its parent. A polygon that is not opaque blocks nothing, unless it is the parent;
## nor does what is in another [CanvasLayer] than the eyes, or in the group [code]seeway_ignore[/code].

const _Geometry2D := preload("internal/geometry_2d.gd")

## The kinds of node that it takes. Turn polygons off where they also draw the floor.
@export_flags("Collision shapes", "Polygons", "Light occluders", "Tiles") var sources := 15:
	set(value):
		sources = value
		_link.touch()
## Only the bodies and tiles on any of these physics layers block. Leave out those of water or pits, which stop feet and not sight.
@export_flags_2d_physics var collision_mask := 0xFFFFFFFF:
	set(value):
		collision_mask = value
		_link.touch()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _occluder_warnings()
	if get_parent() and not _has_geometry():
		warnings.append("Its parent has no 2D collision shape, polygon, light occluder or tile set with a physics layer to block sight.")
	return warnings


func _is_flat() -> bool:
	return true


func _takes(node: Node) -> bool:
	return _Geometry2D.kind_of(node) & sources & ~_Geometry2D.SPRITES != 0 and not _Geometry2D.is_trigger(node, _anchor())


func _pieces_of(node: Node) -> Array[_Piece]:
	if _Geometry2D.is_effect(node) and not ignore_visibility and node != _anchor():
		return []
	return _Geometry2D.pieces_of(node, collision_mask)
