extends RefCounted
# A question to a world's eyes, such as a call of SeewayWorld.query_exposure(), that waits for its answer.

@warning_ignore("unused_signal")
signal answered(exposures: Array[Dictionary])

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
var exposures: Array[Dictionary] = []
