@tool
extends Node
# What targets and occluders share, in 3D and 2D: each claims the geometry under its parent.

const _Dials := preload("dials.gd")
const _Link := preload("link.gd")
const _Geometry := preload("geometry.gd")
const _Piece := preload("piece.gd")

var _link := _Link.new(self)
@warning_ignore("unused_private_class_variable")
var _dials := _Dials.new()


func _notification(what: int) -> void:
	_link.notify(what)


func _validate_property(property: Dictionary) -> void:
	if _is_flat() and property["hint"] == PROPERTY_HINT_LAYERS_3D_PHYSICS:
		property["hint"] = PROPERTY_HINT_LAYERS_2D_PHYSICS


func _is_flat() -> bool:
	return false


# The node whose geometry it takes. Only the root of a CSG tree has any.
func _anchor() -> Node:
	var anchor := get_parent()
	while anchor is CSGShape3D and anchor.get_parent() is CSGShape3D:
		anchor = anchor.get_parent()
	return anchor


# Called before its geometry is gathered.
func _choose_geometry() -> void:
	pass


# Whether it takes a node that is at or below its anchor.
func _takes(_node: Node) -> bool:
	return false


# What it makes of such a node.
func _pieces_of(_node: Node) -> Array[_Piece]:
	return []


# Whether it has anything to show or to block with, for the editor's warnings.
func _has_geometry() -> bool:
	_choose_geometry()
	return _Geometry.gather(_anchor()).any(func(node: Node) -> bool: return _takes(node) and (node is CSGShape3D or not _pieces_of(node).is_empty()))


# The shapes that it brings itself, in the anchor's space.
func _own_pieces() -> Array[_Piece]:
	return []


func _shared_warnings() -> PackedStringArray:
	var warnings := _link.warnings()
	if _anchor() != get_parent():
		warnings.append("Its parent is inside a CSG tree, so it takes the whole tree. Put it under the root shape.")
	return warnings
