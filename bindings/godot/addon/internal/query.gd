extends RefCounted
# A question to a world's eyes, such as a call of SeewayWorld.query_exposure(), that waits for its answer.

@warning_ignore("unused_signal")
signal answered(exposures: Array[Dictionary])

var positions := PackedVector3Array()
# The instance id of the target that would stand there, or zero.
var target_id := 0
var layers := 0
var radius := 0.0
var height := 0.0
var exposures: Array[Dictionary] = []
