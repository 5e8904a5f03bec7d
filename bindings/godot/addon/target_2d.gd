@tool
@icon("icons/target_2d.svg")
class_name SeewayTarget2D
extends "internal/any_target.gd"
## Makes its parent something that a [SeewayEye2D] can see.
##
## It is seen by the first of these that it has at or below its parent: collision shapes, polygons, light occluders, tiles, or the rectangles of sprites.
## The shapes of an [Area2D] count only if that is its parent. What has a target or an occluder of its own is left out, and so is
## the group [code]seeway_ignore[/code]. It follows them as they move, hide, come and go.
## [br][br]
## A target also hides what is behind it, as a [SeewayTarget] does.

const _Geometry2D := preload("internal/geometry_2d.gd")

## Above 0, it is seen as a circle round its parent's origin, and by nothing else.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:px") var radius := 0.0:
	set(value):
		if value != radius:
			radius = value
			_link.touch()
## Makes its geometry a part of another target, such as a head with a greater [member weight]. Eyes then report only that target.
@export var part_of: SeewayTarget2D:
	set(value):
		part_of = value
		_link.touch()

var _kind: int = _Geometry2D.NOTHING


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _target_warnings()
	if get_parent() and not (get_parent() is Node2D if radius > 0.0 else _has_geometry()):
		warnings.append("Its parent has no 2D collision shape, polygon or sprite to be seen. Add one, or give it a radius and a Node2D as its parent.")
	return warnings


func _is_flat() -> bool:
	return true


func _next_link() -> Node:
	return _link_to(part_of)


func _choose_geometry() -> void:
	var kinds := 0
	for node: Node in _own_nodes():
		if not (_Geometry2D.is_trigger(node, _anchor()) or _Geometry2D.is_effect(node)):
			kinds |= _Geometry2D.kind_of(node)
	# The lowest bit. A polygon that blends is better than nothing.
	_kind = kinds & -kinds if kinds else _Geometry2D.POLYGONS


func _takes(node: Node) -> bool:
	return not radius > 0.0 and _Geometry2D.kind_of(node) == _kind and not _Geometry2D.is_trigger(node, _anchor())


func _pieces_of(node: Node) -> Array[_Piece]:
	if _Geometry2D.is_effect(node) and not ignore_visibility and _own_nodes().any(_is_solid_polygon):
		return []
	return _Geometry2D.pieces_of(node)


func _is_solid_polygon(node: Node) -> bool:
	return node is Polygon2D and not _Geometry2D.is_effect(node)


# Those at and below its parent that no nearer target or occluder has.
func _own_nodes() -> Array[Node]:
	var found: Array[Node] = []
	var waiting: Array[Node] = [_anchor()]
	while not waiting.is_empty():
		var node: Node = waiting.pop_back()
		var children := node.get_children()
		var is_apart := node is CanvasLayer or node is Viewport or children.any(func(child: Node) -> bool: return child.has_method(&"_anchor"))
		if not node.is_in_group(_Geometry.IGNORED_GROUP) and (node == _anchor() or not is_apart):
			found.append(node)
			waiting.append_array(children)
	return found


func _own_pieces() -> Array[_Piece]:
	if not radius > 0.0:
		return []
	return [_Geometry2D.circle(radius)]
