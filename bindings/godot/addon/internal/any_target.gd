@tool
extends "source.gd"
## What [SeewayTarget] and [SeewayTarget2D] share.

const _Mind := preload("mind.gd")
const _Native := preload("native.gd")

## While off, the parent is not seen and hides nothing.
@export var enabled := true:
	set(value):
		if value != enabled:
			enabled = value
			_link.touch()
## An eye sees it if [member SeewayEye.target_mask] has any of these. On none, it is as if it were off.
@export_flags_3d_physics var layers := 1:
	set(value):
		if value != layers:
			layers = value
			_link.touch()
## Light that is on it besides the ambient light and in 3D each [SeewayLight], such as baked light.
@export_range(0.0, 1.0, 0.01, "or_greater") var light := 0.0:
	set(value):
		if value != light:
			light = value
			_dials.light = maxf(value, 0.0)
			_dials.turned()
## What its geometry counts for in the visibility of the whole target. See [code]part_of[/code].
@export_range(0.0, 10.0, 0.01, "or_greater") var weight := 1.0:
	set(value):
		weight = value
		_dials.weight = maxf(value, _Native.ALMOST_ZERO)
		_dials.turned()
## It is seen even while it is hidden, as for an enemy under fog of war whom you show only once [method is_seen].
@export var ignore_visibility := false:
	set(value):
		if value != ignore_visibility:
			ignore_visibility = value
			_link.touch()

# The minds of the eyes that have announced something of it.
@warning_ignore("unused_private_class_variable")
var _watchers := {}
var _when_freed: Array[Callable] = []


func _notification(what: int) -> void:
	# On leaving the tree it still has a position, which the handlers of target_lost may want.
	if what == NOTIFICATION_PREDELETE or (what == NOTIFICATION_EXIT_TREE and _Mind.is_doomed(self)):
		_Mind.bury(get_instance_id())
	if what == NOTIFICATION_PREDELETE:
		for callback: Callable in _when_freed:
			if callback.is_valid():
				callback.call()


## Whether any eye sees it.
func is_seen() -> bool:
	return _Mind.is_seen(_whole().get_instance_id())


func _target_warnings() -> PackedStringArray:
	var warnings := _shared_warnings()
	if layers == 0:
		warnings.append("It is on no layer, so no eye sees it.")
	if _next_link() and _whole() == self:
		warnings.append("Its chain of part_of leads back to itself, so it counts as a whole target.")
	if get_parent() and get_parent().get_children().slice(0, get_index()).any(_Mind.is_target):
		warnings.append("Its parent has a target already, and only one counts.")
	return warnings


# For each world that has had it, since that one's eyes may remember it.
func _call_when_freed(callback: Callable) -> void:
	_when_freed.assign(_when_freed.filter(func(earlier: Callable) -> bool: return earlier.is_valid()))
	_when_freed.append(callback)


# The end of its chain of part_of. A chain that runs into a ring ends where it meets the ring.
func _whole() -> Node:
	if not _next_link():
		return self
	var chain: Array[Node] = []
	var whole: Node = self
	while not chain.has(whole):
		chain.append(whole)
		var next: Node = whole.call(&"_next_link")
		whole = next if next else whole
	return whole


# The target that it is a part of, or null. The property has another type in 2D, so this script lacks it.
func _next_link() -> Node:
	return null


func _link_to(part_of: Variant) -> Node:
	return part_of if is_instance_valid(part_of) and part_of._link.world_id == _link.world_id else null
