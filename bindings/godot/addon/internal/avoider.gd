@tool
extends Node
## What Seeway's agents and crowds share, in 2D and 3D.

const _Link := preload("link.gd")
const _Native := preload("native.gd")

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

var _link := _Link.new(self)
# The id of its first agent in the world's crowd.
@warning_ignore("unused_private_class_variable")
var _first_id := 0


func _notification(what: int) -> void:
	if what in [NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED]:
		_link.touch()
	else:
		_link.notify(what)


# How many metres one of its own units is.
func _scale(_metres_per_pixel: float) -> float:
	return 1.0


# The arguments that the native set_walker and add_agents start with.
func _settings(metres_per_pixel: float) -> Array:
	return [
		_scale(metres_per_pixel), _first_id, avoidance_layers, avoidance_mask, get(&"radius"), _height(),
		get(&"max_speed"), get(&"max_acceleration"), avoidance_priority, max_samples,
	]


# Zero overlaps everything, as 2D agents do.
func _height() -> float:
	return 0.0


func _shared_warnings(radius: float) -> PackedStringArray:
	var warnings := _link.warnings()
	if radius <= 0.0:
		warnings.append("The radius must be above zero.")
	return warnings
