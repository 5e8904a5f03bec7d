@tool
@icon("icons/walls.svg")
class_name SeewayWalls
extends Node3D
## Walls that agents stay out of: an outline, or the border of a [NavigationRegion3D].
##
## Put one under each region, or give it [member vertices]. Walls stop agents from both sides, and do not block sight.
## Where regions that have walls on the same layers meet, the seam stays open.

const _Link := preload("internal/link.gd")
const _Plan := preload("internal/plan.gd")

## While off, agents walk through.
@export var enabled := true:
	set(value):
		enabled = value
		rebuild()
## The corners of an outline, in this node's space.
@export var vertices := PackedVector3Array():
	set(value):
		vertices = value
		rebuild()
## Whether a wall also joins the last corner to the first.
@export var closed := true:
	set(value):
		closed = value
		rebuild()
## The region whose border becomes walls. These stop an agent's centre, since the mesh already allows for its radius.
## If this and [member vertices] are empty, it is the parent.
@export var navigation_region: NavigationRegion3D:
	set(value):
		navigation_region = value
		rebuild()
## How far the walls reach above the outline or the mesh; 0 blocks on every floor.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var height := 1.5:
	set(value):
		height = value
		rebuild()
## They stop the agents whose avoidance mask has any of these.
@export_flags_avoidance var avoidance_layers := 1:
	set(value):
		avoidance_layers = value
		rebuild()

var _link := _Link.new(self)


func _notification(what: int) -> void:
	_link.notify(what)
	if what == NOTIFICATION_ENTER_TREE:
		set_notify_transform(true)
	elif what == NOTIFICATION_TRANSFORM_CHANGED:
		rebuild()


## Reads the outline and the region again before the next step. Moving, baking and setting properties need no call;
## changing an array or a mesh in place does.
func rebuild() -> void:
	_link.touch()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _link.warnings()
	var region := _region()
	if region and (not region.navigation_mesh or region.navigation_mesh.get_polygon_count() == 0):
		warnings.append("The navigation region has no polygons. Bake it.")
	elif not region and vertices.size() < 2:
		warnings.append("It needs two or more vertices, or a NavigationRegion3D. In 2D, use SeewayWalls2D.")
	return warnings


func _region() -> NavigationRegion3D:
	if is_instance_valid(navigation_region):
		return navigation_region
	return get_parent() as NavigationRegion3D if vertices.is_empty() else null


# What can change about the region without a signal. It is empty if there is no region.
func _region_state() -> Array:
	var region := _region()
	if not region:
		return []
	return [region.global_transform, region.navigation_mesh] if region.is_inside_tree() and region.enabled else [null]


func _plan() -> _Plan:
	var plan := _Plan.new()
	plan.layers = avoidance_layers
	plan.height = maxf(height, 0.0)
	plan.add_outline(global_transform * vertices, closed)
	var region := _region()
	_Plan.listen_to(region, [&"navigation_mesh_changed", &"bake_finished"], rebuild)
	if region and region.is_inside_tree() and region.enabled and region.navigation_mesh:
		var corners := region.global_transform * region.navigation_mesh.get_vertices()
		for i: int in region.navigation_mesh.get_polygon_count():
			plan.add_polygon(corners, region.navigation_mesh.get_polygon(i))
	return plan
