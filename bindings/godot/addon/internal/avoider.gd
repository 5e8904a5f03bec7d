@tool
extends Node
## What Seeway's agents and crowds share, in 2D and 3D.

# The flags of a motion.
enum { _BLOCKED = 1, _SETTLED = 4, _NO_PATH = 8, _ON_LINK = 16 }

const _Link := preload("link.gd")
const _Native := preload("native.gd")
const _Plan := preload("plan.gd")

## While off, or paused, it is not moved or avoided and sends no signals.
@export var enabled := true:
	set(value):
		enabled = value
		_link.touch()
## The lower gives way to the higher, and an idle agent stands firm against lower ones.
@export_range(0.0, 1.0, 0.01, "or_greater", "or_less") var avoidance_priority := 1.0:
	set(value):
		if value != avoidance_priority:
			avoidance_priority = value
			_link.touch()
## The layers that it is on. On none, nobody avoids it.
@export_flags_avoidance var avoidance_layers := 1:
	set(value):
		if value != avoidance_layers:
			avoidance_layers = value
			_link.touch()
## It avoids the agents and walls on any of these layers.
@export_flags_avoidance var avoidance_mask := 1:
	set(value):
		if value != avoidance_mask:
			avoidance_mask = value
			_link.touch()
## The most velocities that are scored for an agent. Fewer steer more coarsely; 0 adapts to the surroundings.
@export_range(0, 40) var max_samples := 0:
	set(value):
		if value != max_samples:
			max_samples = value
			_link.touch()
## Seconds that an agent keeps behind the one ahead, so that a dense crowd slows as people do. About 0.4 suits people; 0 is none.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var time_gap := 0.0:
	set(value):
		if value != time_gap:
			time_gap = value
			_link.touch()
## Whether an agent finds its own way to its goal, over the navigation regions that have a [SeewayWalls] or [SeewayWalls2D].
## It then crosses links, follows the ground, stands while it has no goal, and takes no preferred velocity.
@export var navigate := false:
	set(value):
		if value != navigate:
			navigate = value
			_link.touch()
## It uses the regions and links on any of these layers, or beside a navigation agent on any of that one's. Layers 31 and 32 count as one.
@export_flags_3d_navigation var navigation_layers := 1:
	set(value):
		if value != navigation_layers:
			navigation_layers = value
			_link.touch()
## An agent stops within this distance of its goal, such as a weapon's reach. It is in metres, or in 2D in pixels.
@export_range(0.0, 20.0, 0.01, "or_greater") var goal_radius := 0.0:
	set(value):
		if value != goal_radius:
			goal_radius = value
			_link.touch()

var _link := _Link.new(self)
# The id of its first agent in the world's crowd.
@warning_ignore("unused_private_class_variable")
var _first_id := 0


func _notification(what: int) -> void:
	_link.notify(what)
	_link.follow_pauses(what)


# How many metres one of its own units is.
func _scale(_metres_per_pixel: float) -> float:
	return 1.0


# The arguments that the native set_walker and add_agents start with.
func _settings(metres_per_pixel: float, ground_layers: int) -> Array:
	return [
		_scale(metres_per_pixel), _first_id, avoidance_layers, avoidance_mask, ground_layers, get(&"radius"), _height(),
		get(&"max_speed"), get(&"max_acceleration"), avoidance_priority, max_samples, goal_radius, time_gap, navigate,
	]


# Those of the regions whose border holds it, while it does not navigate.
func _walked_layers() -> int:
	return navigation_layers


# What is left of the path of one of its agents, in its own unit. 2D lies on the ground.
func _path_of(number: int) -> PackedVector3Array:
	var world := instance_from_id(_link.world_id) if _link.world_id and enabled else null
	return world.call(&"_seeway_path", self, _first_id + number) if world else PackedVector3Array()


# Zero overlaps everything, as 2D agents do.
func _height() -> float:
	return 0.0


func _shared_warnings(radius: float) -> PackedStringArray:
	var warnings := _link.warnings()
	if radius <= 0.0:
		warnings.append("The radius must be above zero.")
	return warnings
