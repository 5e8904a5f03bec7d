@tool
extends RefCounted
# What a game may set on a target or an occluder in every frame. Its parts then only send their rows again.

var transparency := 0.0
var weight := 1.0
var light := 0.0
# Zero leaves a capsule as it was found.
var radius := 0.0
var height := 0.0
# How often they have changed.
var turns := 0
# Those of its parts, in the world that has them.
var keys: Dictionary[int, bool] = {}

var _changed: Dictionary[int, bool] = {}


# Takes the keys that a world looks at in its next frame.
func join(changed: Dictionary[int, bool]) -> void:
	if not is_same(changed, _changed):
		_changed = changed
		keys = {}


func resized(capsule: Vector2) -> Vector2:
	return Vector2(radius if radius > 0.0 else capsule.x, height if height > 0.0 else capsule.y)


func turned() -> void:
	turns += 1
	_changed.merge(keys)
