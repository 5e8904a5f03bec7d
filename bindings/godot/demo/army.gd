extends MultiMeshInstance3D
## A click sends every unit there.

const COUNT := 2000
const COLUMNS := 50

@export var world: SeewayWorld
@export var flag: Node3D

@onready var _crowd: SeewayCrowd = $SeewayCrowd


func _ready() -> void:
	await get_tree().physics_frame # The world takes in the town's region.
	await get_tree().physics_frame
	var starts := PackedVector3Array()
	var place := 0
	while starts.size() < COUNT:
		var spot := Vector3(-68.0 + 1.1 * (place % COLUMNS), 0.0, 68.0 - 1.1 * floorf(place / float(COLUMNS)))
		var nearest := world.find_nearest_point(spot)
		if Vector2(nearest.x - spot.x, nearest.z - spot.z).length() < 0.01 or not nearest.is_finite():
			starts.append(nearest if nearest.is_finite() else spot)
		place += 1
	_crowd.positions = starts
	send_to(Vector3(35, 0, -35))


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var camera := get_viewport().get_camera_3d()
		var hit: Variant = Plane.PLANE_XZ.intersects_ray(camera.project_ray_origin(click.position), camera.project_ray_normal(click.position))
		if hit != null:
			var goal: Vector3 = hit
			send_to(goal)


func send_to(goal: Vector3) -> void:
	var goals := PackedVector3Array()
	goals.resize(_crowd.count)
	goals.fill(goal)
	_crowd.goals = goals
	flag.position = goal
