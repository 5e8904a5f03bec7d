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
		_settle.call_deferred()
## The whole width of the view, up to a full turn. In code it is in radians.
@export_range(1.0, 360.0, 0.1, "radians_as_degrees") var fov_x := deg_to_rad(120.0):
	set(value):
		if value != fov_x:
			fov_x = value
			_check_radians("fov_x", value)
			_mind.touch()
			_link.redraw()
## The whole height of the view, up to half a turn. In code it is in radians.
@export_range(1.0, 180.0, 0.1, "radians_as_degrees") var fov_y := deg_to_rad(100.0):
	set(value):
		if value != fov_y:
			fov_y = value
			_check_radians("fov_y", value)
			_mind.touch()
			_link.redraw()
## How far it sees, whatever its scale; 0 is no limit.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:m") var max_range := 50.0:
	set(value):
		if value != max_range:
			max_range = value
			_mind.touch()
			_link.redraw()
## It sees through what is nearer than this.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:m") var min_range := 0.0:
	set(value):
		if value != min_range:
			min_range = value
			_mind.touch()
			_link.redraw()
## It sees the targets on any of these layers. Other targets block its sight if they are on a layer of [member occluder_mask].
@export_flags_3d_physics var target_mask := 0xFFFFFFFF:
	set(value):
		if value != target_mask:
			target_mask = value
			_mind.touch()
			_link.redraw()
## The occluders on any of these layers block its sight. It sees through the other occluders, and through a target
## that is on no layer of this mask or of [member target_mask].
@export_flags_3d_physics var occluder_mask := 0xFFFFFFFF:
	set(value):
		if value != occluder_mask:
			occluder_mask = value
			_mind.touch()
## The targets on any of these layers hide nothing from it, as for a squad that sees past its own members.
## It still sees them if they are on a layer of [member target_mask].
@export_flags_3d_physics var see_through_mask := 0:
	set(value):
		if value != see_through_mask:
			see_through_mask = value
			_mind.touch()
## The share of a target that must show for it to be seen. So that it does not flicker, it is lost only once it is
## a little lower: by 0.05, or by half if that is less.
@export_range(0.0, 1.0, 0.01) var min_visibility := 0.05:
	set(value):
		if value != min_visibility:
			min_visibility = value
			_mind.touch()
## Seconds between looks; 0 looks in every physics frame. Eyes that start together drift apart, so that they do not all look in one frame.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var update_interval := 0.0:
	set(value):
		if value != update_interval:
			update_interval = value
			_mind.touch()
## How long a target stays seen after the first look that misses it. One that is turned off, removed or freed is lost at once.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var lose_delay := 0.0:
	set(value):
		if value != lose_delay:
			lose_delay = value
			_mind.touch()
## More rays find smaller gaps, and take longer. Above 1,000, an [member adaptive] eye is as exact and as slow as any other.
@export_range(1, 1024, 1, "or_greater") var rays_per_target := 128:
	set(value):
		if value != rays_per_target:
			rays_per_target = value
			_mind.touch()
## Trades a little accuracy for a lot of speed: it sees a character by short lines on its surface, and sends rays only where those would
## be wrong. Turn it off for exact counts, or for the debug view to show the samples of a target that is fully hidden.
@export var adaptive := true:
	set(value):
		if value != adaptive:
			adaptive = value
			_mind.touch()
## Multiplies how fast its awareness rises.
@export_range(0.0, 5.0, 0.01, "or_greater") var alertness := 1.0:
	set(value):
		if value != alertness:
			alertness = value
			_mind.touch()
## The node whose geometry it ignores. If this is empty, that is the nearest node above it that has a [SeewayTarget] or is a
## [CharacterBody3D] or [RigidBody3D]; or else one that is under 3 m in size and has a mesh where the eye is.
@export var character: Node3D:
	set(value):
		character = value
		_link.touch()

var _link := _Link.new(self)
var _mind := _Mind.new(self)
var _has_warned := false


func _notification(what: int) -> void:
	_link.notify(what)
	if what == NOTIFICATION_ENTER_TREE:
		_settle.call_deferred()
	elif what in [NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED]:
		_mind.touch()
	elif what == NOTIFICATION_PREDELETE:
		_mind.close()


## Whether it is between [signal target_seen] and [signal target_lost] for a target.
func can_see(target: Variant) -> bool:
	return _mind.can_see(_Target._id_of(target))


## The share of a target that shows, from 0 to 1. Glass and smoke dim it.
func visibility_of(target: Variant) -> float:
	var sighting := _mind.sighting_of(_Target._id_of(target))
	return sighting[_Mind.VISIBLE_FRACTION] if sighting else 0.0


## All that it sees of a target. It is empty if nothing shows.
## [br]- [code]visible_fraction[/code]: as [method visibility_of].
## [br]- [code]point[/code] and [code]distance[/code]: a visible point to look or aim at, and how far that is.
## [br]- [code]center[/code]: the middle of the target's bounds.
## [br]- [code]light[/code]: the mean light on the visible part.
## [br]- [code]view_fraction[/code] and [code]size[/code]: how much of the view the visible part fills, as a share and in steradians.
## [br]- [code]visible_samples[/code] and [code]silhouette_samples[/code]: the samples that reach it, and those that would if nothing were in the way.
func sighting_of(target: Variant) -> Dictionary:
	var values := _mind.sighting_of(_Target._id_of(target))
	if not values:
		return {}
	return {
		"visible_fraction": values[_Mind.VISIBLE_FRACTION],
		"point": _Mind.vector_at(values, _Mind.POINT),
		"distance": values[_Mind.DISTANCE],
		"center": _Mind.vector_at(values, _Mind.CENTER),
		"light": values[_Mind.LIGHT],
		"view_fraction": values[_Mind.VIEW_FRACTION],
		"size": values[_Mind.SIZE],
		"visible_samples": int(values[_Mind.VISIBLE_SAMPLES]),
		"silhouette_samples": int(values[_Mind.SILHOUETTE_SAMPLES]),
	}


## The targets for which [method can_see] is true, in the order in which they were seen.
func get_seen_targets() -> Array[_Target]:
	var targets: Array[_Target] = []
	for id: int in _mind.seen:
		if _mind.can_see(id):
			targets.append(instance_from_id(id))
	return targets


## The targets that it has any awareness of, seen or not: those for which [method last_known_position_of] has an answer.
func get_known_targets() -> Array[_Target]:
	var targets: Array[_Target] = []
	for id: int in _mind.known_target_ids():
		targets.append(instance_from_id(id))
	return targets


## How aware it is of a target, from 0 to 1.
func awareness_of(target: Variant) -> float:
	var memory := _mind.memory_of(_Target._id_of(target))
	return memory[_Mind.LEVEL] if memory else 0.0


## Where the middle of a target was when it was last seen or sensed, or [constant Vector3.INF] if the eye knows nothing of it.
func last_known_position_of(target: Variant) -> Vector3:
	var memory := _mind.memory_of(_Target._id_of(target))
	return _Mind.vector_at(memory, _Mind.POSITION) if memory else Vector3.INF


## How a target was moving when it was last seen, or zero.
func last_known_velocity_of(target: Variant) -> Vector3:
	var memory := _mind.memory_of(_Target._id_of(target))
	return _Mind.vector_at(memory, _Mind.VELOCITY) if memory else Vector3.ZERO


## Makes it sense a target that it need not see, as by a noise or a shout. In the next physics frame [param level] is
## added to its awareness, and it takes the target to be at the global position [param at]. A level below zero calms it.
func alert(target: Variant, level: float, at: Vector3) -> void:
	var id := _Target._id_of(target)
	if not id and is_instance_valid(target):
		push_error("Seeway: alert() needs a SeewayTarget or its parent, and was given %s" % target)
	elif id and enabled and _link.world_id:
		_mind.alerts.append([id, at, level])
		_mind.touch()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _link.warnings()
	if target_mask == 0:
		warnings.append("The target mask is empty, so it sees nothing.")
	if max_range > 0.0 and min_range >= max_range:
		warnings.append("The minimum range is not below the maximum, so it sees nothing.")
	return warnings


func _check_radians(property: String, angle: float) -> void:
	const ROUNDING := 0.1
	if angle > TAU + ROUNDING and is_finite(angle) and not _has_warned:
		_has_warned = true
		push_warning("Seeway: %s was set to %s, which looks like degrees. In code it is in radians, so write deg_to_rad(%s)." % [property, angle, angle])


# No world will tell an eye that is off, or has been moved out of its world, what it has lost.
func _settle() -> void:
	if is_inside_tree() and not (enabled and _link.world_id):
		var news: Array[Array] = []
		_mind.alerts.clear()
		_mind.leave()
		_mind.lose_all(news)
		_mind.forget_all(news)
		_Mind.announce.call_deferred(news)
