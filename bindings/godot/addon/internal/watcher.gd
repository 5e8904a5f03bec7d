extends Node3D
# An internal child of a piece of geometry. Godot tells it when its parent moves or hides, so
# geometry that stands still need not be looked at.

var _changed: Dictionary[int, bool]
var _key: int


func _init(changed: Dictionary[int, bool] = {}, key := 0) -> void:
	_changed = changed
	_key = key
	name = &"SeewayWatcher"
	set_notify_transform(true)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED or what == NOTIFICATION_VISIBILITY_CHANGED:
		_changed[_key] = true
