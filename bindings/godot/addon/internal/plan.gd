@tool
extends RefCounted
# What a SeewayWalls or SeewayWalls2D asks for, in global space and its own unit. 2D lies on the ground.

var flat := false
var layers := 0
var height := 0.0
# Both ends of each wall of the outline.
var segments := PackedVector3Array()
# Those of the navigation region.
var triangles := PackedVector3Array()
var navigation_layers := 0
var travel_cost := 1.0
# The widest gap that Godot would join it to another across.
var margin := 0.0


static func on_ground(points: PackedVector2Array) -> PackedVector3Array:
	var lifted := PackedVector3Array()
	for point: Vector2 in points:
		lifted.append(Vector3(point.x, 0.0, point.y))
	return lifted


static func from_ground(points: PackedVector3Array) -> PackedVector2Array:
	var flattened := PackedVector2Array()
	for point: Vector3 in points:
		flattened.append(Vector2(point.x, point.z))
	return flattened


func has_border_of(other: RefCounted) -> bool:
	return [&"triangles", &"layers", &"height", &"navigation_layers", &"margin"].all(func(field: StringName) -> bool: return get(field) == other.get(field))


func add_outline(corners: PackedVector3Array, closed: bool) -> void:
	for i: int in corners.size() - (0 if closed and corners.size() > 2 else 1):
		segments.append(corners[i])
		segments.append(corners[(i + 1) % corners.size()])


# A navigation polygon is convex, so it is cut into a fan.
func add_polygon(corners: PackedVector3Array, polygon: PackedInt32Array) -> void:
	for index: int in polygon:
		if index < 0 or index >= corners.size():
			return
	for i: int in range(2, polygon.size()):
		triangles.append_array([corners[polygon[0]], corners[polygon[i - 1]], corners[polygon[i]]])
