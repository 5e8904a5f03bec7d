extends RefCounted
# A question to a world, such as a call of SeewayWorld.query_exposure() or query_rays(), that waits for its answer.

@warning_ignore("unused_signal")
signal answered(answer: Variant)

# The flags of seeway_query.
enum { ALL_ROUND = 1, LIGHT_ONLY = 2 }

# The method that asks it, for errors.
var title := ""
var flags := 0
# The instance ids of the eyes to ask; none is all.
var eye_ids := PackedInt64Array()
var positions := PackedVector3Array()
# The instance id of the target that would stand there, or zero.
var target_id := 0
var layers := 0
var radius := 0.0
var height := 0.0

# For rays: packed arrays of their ends, in place of the positions.
var from: Variant
var to: Variant
var ignored_layers := 0
# The instance id of the node whose character does not block them, or zero.
var excluded_id := 0
var is_packed := false

# One for each place or ray, or none after an error.
var answers: Array[Dictionary] = []
var packed_answers := no_hits()


static func no_hits() -> Dictionary:
	return {"blocked": PackedByteArray(), "distance": PackedFloat32Array(), "transmittance": PackedFloat32Array()}


# A packed copy of an array of Vector3 or of Vector2, and null for anything else.
static func points_of(array: Variant) -> Variant:
	if array is PackedVector3Array or array is PackedVector2Array:
		return array + type_convert([], typeof(array))
	if array is not Array:
		return null
	var list: Array = array
	for type: int in [TYPE_VECTOR3, TYPE_VECTOR2]:
		if list.all(func(point: Variant) -> bool: return typeof(point) == type):
			return type_convert(list, TYPE_PACKED_VECTOR3_ARRAY if type == TYPE_VECTOR3 else TYPE_PACKED_VECTOR2_ARRAY)
	return null


func send() -> void:
	if is_packed:
		answered.emit(packed_answers)
	else:
		answered.emit(answers)
