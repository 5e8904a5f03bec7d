@tool
@icon("icons/occluder.svg")
class_name SeewayOccluder
extends "internal/any_occluder.gd"
## Makes its parent block sight.
##
## It takes every mesh, CSG shape, [GridMap] and [MultiMesh] at or below its parent, but for those that have a target or an occluder
## of their own. So one at the root serves a whole level. It follows them as they move, hide, come and go,
## and what stands still costs nothing.
## [br][br]
## Sight passes through the holes of a [StandardMaterial3D] with alpha, and is dimmed by one that is blended.
## Effects, such as a glow or a vision cone, block nothing, and nor does what is in the group [code]seeway_ignore[/code].
## A mesh that casts no shadow lets light through, and one that is only a shadow lets sight through.

## Where its geometry comes from.
enum Source {
	MESHES, ## The meshes, as they are drawn.
	COLLIDERS, ## The collision shapes of bodies. CSG shapes and GridMaps give their meshes.
	MESH, ## [member mesh], where the parent is.
}

## Where its geometry comes from.
@export var source: SeewayOccluder.Source = Source.MESHES:
	set(value):
		if value != source:
			source = value
			_link.touch()
## For [constant MESH]: a simpler stand-in, or the baked mesh of a terrain.
@export var mesh: Mesh:
	set(value):
		if value != mesh:
			mesh = value
			_link.touch()
## For leaves or a fence with a [ShaderMaterial], which Seeway cannot run: sight passes where this has an alpha below a half.
## It is for the surfaces whose shaders write [code]ALPHA[/code] or discard, and for all of them if there are none.
@export var alpha_texture: Texture2D:
	set(value):
		if value != alpha_texture:
			alpha_texture = value
			_link.touch()

var _cuts_all := false


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _occluder_warnings()
	if not get_parent():
		return warnings
	if source == Source.MESH:
		if not mesh or get_parent() is not Node3D:
			warnings.append("This source needs a mesh, and a Node3D as its parent.")
	elif not _has_geometry():
		warnings.append("Its parent has no %s to block sight. In 2D, use SeewayOccluder2D." % ("mesh" if source == Source.MESHES else "collision shape"))
	return warnings


func _takes(node: Node) -> bool:
	return _Geometry.is_mesh(node) if source == Source.MESHES else source == Source.COLLIDERS and _Geometry.is_solid(node)


func _choose_geometry() -> void:
	_cuts_all = alpha_texture != null and not _Geometry.gather(_anchor()).any(_is_cut_by_shader)


func _is_cut_by_shader(node: Node) -> bool:
	return _takes(node) and _Geometry.pieces_of(node as Node3D, true).any(func(piece: _Piece) -> bool: return piece.is_cut_by_shader())


func _pieces_of(node: Node) -> Array[_Piece]:
	return _blocking(_Geometry.pieces_of(node as Node3D, ignore_visibility))


func _own_pieces() -> Array[_Piece]:
	return _blocking(_Geometry.surfaces_of(mesh if source == Source.MESH else null))


func _blocking(pieces: Array[_Piece]) -> Array[_Piece]:
	var kept: Array[_Piece] = []
	for piece: _Piece in pieces:
		var is_cut := alpha_texture != null and (_cuts_all or piece.is_cut_by_shader())
		if is_cut:
			piece.mask = alpha_texture
		if not piece.is_effect() or (is_cut and piece.is_cut_by_shader()):
			kept.append(piece)
	return kept
