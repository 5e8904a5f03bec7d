@tool
@icon("icons/eye_2d.svg")
class_name SeewayEye2D
extends Node2D
## Sees how much of each [SeewayTarget2D] shows, and grows aware of it.
##
## It is [SeewayEye] in pixels, and looks along +X. Awareness goes by metres, so set [member SeewayWorld.pixels_per_meter] to the scale of your art.
## [br][br]
## Signals carry the [SeewayTarget2D]. Methods take either that or its parent.

@warning_ignore_start("unused_signal")
## At least [member min_visibility] of a target has come into sight.
signal target_seen(target: _Target)
## See [signal SeewayEye.target_lost].
signal target_lost(target: _Target)
## See [signal SeewayEye.target_glimpsed].
signal target_glimpsed(target: _Target)
## Awareness of a target has reached 1.
signal target_noticed(target: _Target)
## See [signal SeewayEye.target_escaped].
signal target_escaped(target: _Target)
## See [signal SeewayEye.target_forgotten].
signal target_forgotten(target: _Target)
@warning_ignore_restore("unused_signal")

const _Link := preload("internal/link.gd")
const _Mind := preload("internal/mind.gd")
const _Target := preload("target_2d.gd")

## Turning it off loses and forgets every target.
@export var enabled := true:
	set(value):
		enabled = value
		_link.touch()
		_mind.settle.call_deferred()
## The whole width of the view, up to a full turn. In code it is in radians.
@export_range(1.0, 360.0, 0.1, "radians_as_degrees") var fov_x := deg_to_rad(120.0):
	set(value):
		fov_x = _mind.change(fov_x, value)
		_mind.check_radians("fov_x", value)
## How far it sees, whatever its scale; 0 is no limit.
@export_range(0.0, 4000.0, 1.0, "or_greater", "suffix:px") var max_range := 500.0:
	set(value):
		max_range = _mind.change(max_range, value)
## It sees through what is nearer than this.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:px") var min_range := 0.0:
	set(value):
		min_range = _mind.change(min_range, value)
## It sees the targets on any of these layers, and reveals the fogs on any of them.
@export_flags_2d_physics var target_mask := 0xFFFFFFFF:
	set(value):
		target_mask = _mind.change(target_mask, value)
## The occluders and other targets on any of these layers block its sight.
@export_flags_2d_physics var occluder_mask := 0xFFFFFFFF:
	set(value):
		occluder_mask = _mind.change(occluder_mask, value)
## The targets on any of these layers hide nothing from it.
@export_flags_2d_physics var see_through_mask := 0:
	set(value):
		see_through_mask = _mind.change(see_through_mask, value)
## See [member SeewayEye.min_visibility].
@export_range(0.0, 1.0, 0.01) var min_visibility := 0.05:
	set(value):
		min_visibility = _mind.change(min_visibility, value)
## See [member SeewayEye.update_interval].
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var update_interval := 0.0:
	set(value):
		update_interval = _mind.change(update_interval, value)
## See [member SeewayEye.lose_delay].
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var lose_delay := 0.0:
	set(value):
		lose_delay = _mind.change(lose_delay, value)
## See [member SeewayEye.rays_per_target].
@export_range(1, 1024, 1, "or_greater") var rays_per_target := 128:
	set(value):
		rays_per_target = _mind.change(rays_per_target, value)
## See [member SeewayEye.adaptive].
@export var adaptive := true:
	set(value):
		adaptive = _mind.change(adaptive, value)
## Multiplies how fast its awareness rises.
@export_range(0.0, 5.0, 0.01, "or_greater") var alertness := 1.0:
	set(value):
		alertness = _mind.change(alertness, value)
## The node whose geometry it ignores. If this is empty, that is the nearest node above it that has a [SeewayTarget2D] or is a
## [CharacterBody2D] or [RigidBody2D]; or else one that is under 3 m in size and has a shape where the eye is.
@export var character: Node2D:
	set(value):
		character = value
		_link.touch()

var _link := _Link.new(self)
var _mind := _Mind.new(self, _link)


func _notification(what: int) -> void:
	_mind.notify(what)


## Whether it is between [signal target_seen] and [signal target_lost] for a target.
func can_see(target: Variant) -> bool:
	return _mind.can_see(_Mind.id_of(target))


## The share of a target's width that shows, from 0 to 1.
func visibility_of(target: Variant) -> float:
	return _mind.visibility_of(target)


## [method SeewayEye.sighting_of], with its points and distance in pixels.
func sighting_of(target: Variant) -> Dictionary:
	return _mind.details_of(target)


## The targets for which [method can_see] is true, in the order in which they were seen.
func get_seen_targets() -> Array[_Target]:
	return Array(_mind.seen_targets(), TYPE_OBJECT, &"Node", _Target)


## The targets that it has any awareness of, seen or not.
func get_known_targets() -> Array[_Target]:
	return Array(_mind.known_targets(), TYPE_OBJECT, &"Node", _Target)


## How aware it is of a target, from 0 to 1.
func awareness_of(target: Variant) -> float:
	return _mind.awareness_of(target)


## Where the middle of a target was when it was last seen or sensed, or [constant Vector2.INF] if the eye knows nothing of it.
func last_known_position_of(target: Variant) -> Vector2:
	return _mind.recall(target, _Mind.POSITION, Vector2.INF)


## How a target was moving when it was last seen, or zero.
func last_known_velocity_of(target: Variant) -> Vector2:
	return _mind.recall(target, _Mind.VELOCITY, Vector2.ZERO)


## See [method SeewayEye.alert].
func alert(target: Variant, level: float, at: Vector2) -> void:
	_mind.alert(target, level, at)


func _get_configuration_warnings() -> PackedStringArray:
	return _mind.warnings()
