extends RefCounted
# A call of SeewayWorld.query_exposure() that waits for its batch.

@warning_ignore("unused_signal")
signal answered(exposures: Array[Dictionary])

var positions: PackedVector3Array
var body: int
var layers: int
var radius: float
var height: float
var exposures: Array[Dictionary] = []
