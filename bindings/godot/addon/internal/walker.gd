@tool
extends "avoider.gd"
## What [SeewayAgent] and [SeewayAgent2D] share.

## Sent once when the agent has been unable to go on for about two seconds. Find it another path.
@warning_ignore("unused_signal")
signal blocked
## Sent when the agent has come to rest at its goal, or as near as the others there allow. It comes once for each arrival.
@warning_ignore("unused_signal")
signal settled
## Sent when an agent that navigates finds that it cannot reach its goal. It still goes as near as it can.
@warning_ignore("unused_signal")
signal no_path

## For players and vehicles. The game moves it as it likes, and the others get out of its way.
## Its speed is measured from how it moves, and its preferred velocity comes back unchanged.
@export var driven := false:
	set(value):
		if value != driven:
			driven = value
			_link.touch()

# Its velocity, goal and flags are one item of these: its world's arrays while it has one, so that a step need not visit it.
@warning_ignore_start("unused_private_class_variable")
var _velocities := PackedVector3Array([Vector3.ZERO])
var _goals := PackedVector3Array([Vector3.INF])
var _flags := PackedByteArray([0])
var _slot := 0
@warning_ignore_restore("unused_private_class_variable")
var _last_walked := 0


## Whether it is still stuck since [signal blocked] was sent.
func is_blocked() -> bool:
	return _flags[_slot] & _BLOCKED != 0


## Whether it is at its goal, or as near as the others there allow.
func is_settled() -> bool:
	return _flags[_slot] & _SETTLED != 0


## Whether it navigates, and cannot reach its goal.
func has_no_path() -> bool:
	return _flags[_slot] & _NO_PATH != 0


## Whether it is crossing a navigation link. Move it by its whole velocity meanwhile, with no gravity.
func is_on_link() -> bool:
	return _flags[_slot] & _ON_LINK != 0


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


# It is found anew only as this agent changes, or as that one finds a path on other layers.
func _walked_layers() -> int:
	_last_walked = navigation_layers
	for sibling: Node in get_parent().get_children():
		if sibling is NavigationAgent3D or sibling is NavigationAgent2D:
			_last_walked = sibling.get(&"navigation_layers")
			if not sibling.is_connected(&"path_changed", _on_path_changed):
				sibling.connect(&"path_changed", _on_path_changed.bind(sibling))
	return _last_walked


func _on_path_changed(navigation: Node) -> void:
	if navigation.get(&"navigation_layers") != _last_walked:
		_link.touch()


func _navigation_warnings() -> PackedStringArray:
	for sibling: Node in get_parent().get_children() if get_parent() else []:
		if (sibling is NavigationAgent3D or sibling is NavigationAgent2D) and sibling.get(&"avoidance_enabled"):
			return ["Turn off avoidance_enabled on %s, or the two will steer against each other." % sibling.name]
	return []
