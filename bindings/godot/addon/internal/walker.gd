@tool
extends "avoider.gd"
## What [SeewayAgent] and [SeewayAgent2D] share.

## Sent once when the agent has been unable to go on for about two seconds. Find it another path.
@warning_ignore("unused_signal")
signal blocked

## For players and vehicles. The game moves it as it likes, and the others get out of its way.
## Its speed is measured from how it moves, and its preferred velocity comes back unchanged.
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


## Whether it is still stuck since [signal blocked] was sent.
func is_blocked() -> bool:
	return _is_blocked


# Its position and preferred velocity on the ground. Only a 2D agent is asked; the world reads the others directly.
func _state() -> PackedVector3Array:
	return []


# Takes the step's result, in metres. Returns what velocity_computed carries until the next step.
# Only a 2D or a driven agent is asked.
func _take_velocity(_result: Vector3, _metres_per_pixel: float) -> Variant:
	return null


# Whether its parent is of a kind that it can follow.
func _find_parent() -> bool:
	return false


func _navigation_warnings() -> PackedStringArray:
	for sibling: Node in get_parent().get_children() if get_parent() else []:
		if (sibling is NavigationAgent3D or sibling is NavigationAgent2D) and sibling.get(&"avoidance_enabled"):
			return ["Turn off avoidance_enabled on %s, or the two will steer against each other." % sibling.name]
	return []
