extends RefCounted
# Moves agents where there is no library, so that a game on such a system can still be played. They avoid nothing.

const _Avoider := preload("avoider.gd")
const _Bulk := preload("bulk.gd")
const _Walker := preload("walker.gd")

# The properties that it reads have one name but different types in 2D and 3D.
@warning_ignore_start("unsafe_method_access", "unsafe_property_access")
static func move(node: _Avoider, delta: float) -> void:
	if node is _Bulk:
		_move_crowd(node as _Bulk, delta)
	elif (node as _Walker)._find_parent():
		var velocity: Variant = node.preferred_velocity
		if node.navigate:
			velocity = _toward(node.goal - node.get_parent().global_position, node, delta)
		node.velocity = velocity
		node.velocity_computed.emit(velocity)


static func _move_crowd(crowd: _Bulk, delta: float) -> void:
	var positions: Variant = crowd.positions.duplicate()
	var velocities: Variant = crowd.preferred_velocities.duplicate()
	for i: int in len(positions):
		if crowd.navigate or crowd.goals[i].is_finite():
			velocities[i] = _toward(crowd.goals[i] - positions[i], crowd, delta)
		positions[i] += velocities[i] * delta
	crowd.velocities = velocities
	crowd.positions = positions
	crowd._place_copies()
	crowd.stepped.emit()


static func _toward(way: Variant, node: _Avoider, delta: float) -> Variant:
	if not way.is_finite():
		return type_convert(null, typeof(way))
	if way is Vector3:
		way.y = 0.0
	var speed: float = node.max_speed
	var left: float = way.length() - node.goal_radius
	return way.normalized() * clampf(left / delta, 0.0, speed)
