@tool
extends "avoider.gd"
## What [SeewayAgent] and [SeewayAgent2D] share.

## Sent once when the agent has been unable to go on for about two seconds. Find it another path.
@warning_ignore("unused_signal")
signal blocked

# In metres a second. A driven agent that seems to be faster has been put somewhere else.
const _TELEPORT_SPEED := 60.0

## For players and vehicles. The game moves it as it likes, and the others get out of its way.
## Its preferred velocity comes back unchanged. If that is zero, its speed is measured from how it moves.
@export var driven := false:
	set(value):
		if value != driven:
			driven = value
			_link.touch()

var _is_blocked := false
# Its velocity is one item of these: its world's array while it has one, so that a step need not visit it.
@warning_ignore_start("unused_private_class_variable")
var _velocities := PackedVector3Array([Vector3.ZERO])
var _slot := 0
@warning_ignore_restore("unused_private_class_variable")
var _last_position := Vector3.INF


## Whether it is still stuck since [signal blocked] was sent.
func is_blocked() -> bool:
	return _is_blocked


# The arguments of the native set_walker, but for the index.
func _settings(_metres_per_pixel: float) -> Array:
	return []


# Its position, velocity and preferred velocity. Since the last step, so many seconds have passed.
func _state(_elapsed: float, _metres_per_pixel: float) -> PackedVector3Array:
	return []


# Takes the step's result, in metres. Returns what velocity_computed carries until the next step.
func _take_velocity(_velocity: Vector3, _metres_per_pixel: float) -> Variant:
	return null


# Whether its parent is of a kind that it can follow.
func _find_parent() -> bool:
	return false


func _driven_velocity(position: Vector3, preferred: Vector3, elapsed: float, scale: float) -> Vector3:
	var measured := (position - _last_position) / elapsed
	_last_position = position
	if preferred != Vector3.ZERO:
		return preferred
	return measured if measured.is_finite() and measured.length() * scale <= _TELEPORT_SPEED else Vector3.ZERO


func _navigation_warnings() -> PackedStringArray:
	for sibling: Node in get_parent().get_children() if get_parent() else []:
		if (sibling is NavigationAgent3D or sibling is NavigationAgent2D) and sibling.get(&"avoidance_enabled"):
			return ["Turn off avoidance_enabled on %s, or the two will steer against each other." % sibling.name]
	return []
