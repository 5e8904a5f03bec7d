@tool
@icon("icons/walls.svg")
class_name SeewayWalls
extends Node3D
## Walls that agents stay out of: an outline, or the border of a [NavigationRegion3D].
##
## Put one under each region, or give it [member vertices]. An outline stops agents from both sides, and a border lets them back onto the mesh. Neither blocks sight.
## Where regions that have walls on the same layers meet, the seam stays open. Agents with [code]navigate[/code] find their way on these regions.

const _Fence := preload("internal/fence.gd")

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

var _link := _Fence.new(self)


func _notification(what: int) -> void:
	_link.notify(what)


## Reads the outline and the region again before the next step. Moving, baking and setting properties need no call;
## changing an array or a mesh in place does.
func rebuild() -> void:
	_link.touch()


func _get_configuration_warnings() -> PackedStringArray:
	return _link.warnings()
