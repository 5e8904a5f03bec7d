@tool
@icon("icons/eye.svg")
class_name SeewayEye
extends Node3D
## Sees how much of each [SeewayTarget] shows, and grows aware of it.
##
## It looks along -Z, like a camera, and ignores its own character. Up to about [member rays_per_target] samples
## fall on each target in its view, however far away that is. Results are two or three physics frames old.
## [br][br]
## [signal target_seen] and [signal target_lost] follow sight at once. The other signals follow awareness,
## which takes time to rise and fall, by the settings of the [SeewayWorld].
## [br][br]
## Signals carry the [SeewayTarget]. Methods take either that or its parent; of one that has been freed, nothing is seen or known.

## At least [member min_visibility] of a target has come into sight.
@warning_ignore("unused_signal")
signal target_seen(target: _Target)
## A target that was seen is not any more. If it is being freed, it is still valid during this signal.
@warning_ignore("unused_signal")
signal target_lost(target: _Target)
## Awareness of a target has reached [member SeewayWorld.glimpse_level].
@warning_ignore("unused_signal")
signal target_glimpsed(target: _Target)
## Awareness of a target has reached 1.
@warning_ignore("unused_signal")
signal target_noticed(target: _Target)
## A glimpsed or noticed target has been out of sight for [member SeewayWorld.grace_time], and unsensed for 1.5 s.
## Look for it at [method last_known_position_of].
@warning_ignore("unused_signal")
signal target_escaped(target: _Target)
## Awareness of a glimpsed or noticed target is back at 0, or the target is being freed.
@warning_ignore("unused_signal")
signal target_forgotten(target: _Target)

const _Link := preload("internal/link.gd")
const _Mind := preload("internal/mind.gd")
const _Target := preload("target.gd")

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
## The whole height of the view, up to half a turn. In code it is in radians.
@export_range(1.0, 180.0, 0.1, "radians_as_degrees") var fov_y := deg_to_rad(100.0):
	set(value):
		fov_y = _mind.change(fov_y, value)
		_mind.check_radians("fov_y", value)
## How far it sees, whatever its scale; 0 is no limit.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:m") var max_range := 50.0:
	set(value):
		max_range = _mind.change(max_range, value)
## It sees through what is nearer than this.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:m") var min_range := 0.0:
	set(value):
		min_range = _mind.change(min_range, value)
## It sees the targets on any of these layers. Other targets block its sight if they are on a layer of [member occluder_mask].
@export_flags_3d_physics var target_mask := 0xFFFFFFFF:
	set(value):
		target_mask = _mind.change(target_mask, value)
## The occluders on any of these layers block its sight. It sees through the other occluders, and through a target
## that is on no layer of this mask or of [member target_mask].
@export_flags_3d_physics var occluder_mask := 0xFFFFFFFF:
	set(value):
		occluder_mask = _mind.change(occluder_mask, value)
## The targets on any of these layers hide nothing from it, as for a squad that sees past its own members.
## It still sees them if they are on a layer of [member target_mask].
@export_flags_3d_physics var see_through_mask := 0:
	set(value):
		see_through_mask = _mind.change(see_through_mask, value)
## The share of a target that must show for it to be seen. So that it does not flicker, it is lost only once it is
## a little lower: by 0.05, or by half if that is less.
@export_range(0.0, 1.0, 0.01) var min_visibility := 0.05:
	set(value):
		min_visibility = _mind.change(min_visibility, value)
## Seconds between looks; 0 looks in every physics frame. Eyes that start together drift apart, so that they do not all look in one frame.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var update_interval := 0.0:
	set(value):
		update_interval = _mind.change(update_interval, value)
## How long a target stays seen after the first look that misses it. One that is turned off, removed or freed is lost at once.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var lose_delay := 0.0:
	set(value):
		lose_delay = _mind.change(lose_delay, value)
## More rays find smaller gaps, and take longer. Above 1,000, an [member adaptive] eye is as exact and as slow as any other.
@export_range(1, 1024, 1, "or_greater") var rays_per_target := 128:
	set(value):
		rays_per_target = _mind.change(rays_per_target, value)
## Trades a little accuracy for a lot of speed: it sees a character by short lines on its surface, and sends rays only where those would
## be wrong. Turn it off for exact counts, or for the debug view to show the samples of a target that is fully hidden.
@export var adaptive := true:
	set(value):
		adaptive = _mind.change(adaptive, value)
## Multiplies how fast its awareness rises.
@export_range(0.0, 5.0, 0.01, "or_greater") var alertness := 1.0:
	set(value):
		alertness = _mind.change(alertness, value)
## The node whose geometry it ignores. If this is empty, that is the nearest node above it that has a [SeewayTarget] or is a
## [CharacterBody3D] or [RigidBody3D]; or else one that is under 3 m in size and has a mesh where the eye is.
@export var character: Node3D:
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


## The share of a target that shows, from 0 to 1. Glass and smoke dim it.
func visibility_of(target: Variant) -> float:
	return _mind.visibility_of(target)


## All that it sees of a target. It is empty if nothing shows.
## [br]- [code]visible_fraction[/code]: as [method visibility_of].
## [br]- [code]point[/code] and [code]distance[/code]: a visible point to look or aim at, and how far that is.
## [br]- [code]center[/code]: the middle of the target's bounds.
## [br]- [code]light[/code]: the mean light on the visible part.
## [br]- [code]view_fraction[/code] and [code]size[/code]: how much of the view the visible part fills, as a share and in steradians.
## [br]- [code]visible_samples[/code] and [code]silhouette_samples[/code]: the samples that reach it, and those that would if nothing were in the way.
func sighting_of(target: Variant) -> Dictionary:
	return _mind.details_of(target)


## The targets for which [method can_see] is true, in the order in which they were seen.
func get_seen_targets() -> Array[_Target]:
	return Array(_mind.seen_targets(), TYPE_OBJECT, &"Node", _Target)


## The targets that it has any awareness of, seen or not: those for which [method last_known_position_of] has an answer.
func get_known_targets() -> Array[_Target]:
	return Array(_mind.known_targets(), TYPE_OBJECT, &"Node", _Target)


## How aware it is of a target, from 0 to 1.
func awareness_of(target: Variant) -> float:
	return _mind.awareness_of(target)


## Where the middle of a target was when it was last seen or sensed, or [constant Vector3.INF] if the eye knows nothing of it.
func last_known_position_of(target: Variant) -> Vector3:
	return _mind.recall(target, _Mind.POSITION, Vector3.INF)


## How a target was moving when it was last seen, or zero.
func last_known_velocity_of(target: Variant) -> Vector3:
	return _mind.recall(target, _Mind.VELOCITY, Vector3.ZERO)


## Makes it sense a target that it need not see, as by a shout. In the next physics frame [param level] is
## added to its awareness, and it takes the target to be at the global position [param at]. A level below zero calms it.
func alert(target: Variant, level: float, at: Vector3) -> void:
	_mind.alert(target, level, at)


func _get_configuration_warnings() -> PackedStringArray:
	return _mind.warnings()
