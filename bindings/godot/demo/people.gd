extends MultiMeshInstance3D
## Four groups cross a square, and turn back once they are over.

const COUNT := 2000
const COLUMNS := 25
const SPACING := 1.2
const COLORS: Array[Color] = [Color(0.95, 0.45, 0.25), Color(0.3, 0.65, 0.95), Color(0.95, 0.8, 0.3), Color(0.4, 0.8, 0.5)]

var _homes := PackedVector3Array()
var _next := 0

@onready var _crowd: SeewayCrowd = $SeewayCrowd


func _ready() -> void:
	multimesh.instance_count = COUNT
	for i: int in COUNT:
		var place := i >> 2
		var home := Vector3(place % COLUMNS - COLUMNS / 2.0 + randf() * 0.4, 0.0, 14.0 + floorf(place / float(COLUMNS)) + randf() * 0.4)
		_homes.append((home * SPACING).rotated(Vector3.UP, i % 4 * PI / 2.0))
		multimesh.set_instance_color(i, COLORS[i % 4])
	_crowd.positions = _homes
	for i: int in COUNT:
		_crowd.goals[i] = _far_side(i)
	_crowd.stepped.connect(_turn_some_back)


func _far_side(i: int) -> Vector3:
	return _homes[i] + Vector3(0.0, 0.0, -48.0 * SPACING).rotated(Vector3.UP, i % 4 * PI / 2.0)


# A few are looked at in each step, since a script that visits thousands would cost more than the step.
func _turn_some_back() -> void:
	for visit: int in 50:
		_next = (_next + 1) % COUNT
		if _crowd.positions[_next].distance_to(_crowd.goals[_next]) < 1.5:
			_crowd.goals[_next] = _far_side(_next) if _crowd.goals[_next] == _homes[_next] else _homes[_next]
