extends Node
# An internal child of a piece of geometry, on a Node3D or a Node2D. Godot tells it when its parent moves or hides,
# so geometry that stands still need not be looked at.

var _changed: Dictionary[int, bool]
var _key: int


func watch(changed: Dictionary[int, bool], key: int) -> void:
	_changed = changed
	_key = key
	name = &"SeewayWatcher"
	call(&"set_notify_transform", true)


func _notification(what: int) -> void:
	if what == Node3D.NOTIFICATION_TRANSFORM_CHANGED or what == Node3D.NOTIFICATION_VISIBILITY_CHANGED or what == CanvasItem.NOTIFICATION_VISIBILITY_CHANGED:
		_changed[_key] = true
		# A Node2D is told of the next move only once this has been read.
		if is_class("Node2D") and is_inside_tree():
			call(&"get_global_transform")
