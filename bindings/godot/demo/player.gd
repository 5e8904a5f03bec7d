extends CharacterBody3D
## Walks and crouches. Its SeewayTarget follows the meshes by itself.

const WALKING_SPEED := 4.0
const CROUCHING_SPEED := 2.0

@onready var _figure: Node3D = $Figure


func _physics_process(delta: float) -> void:
	var is_crouching := Input.is_physical_key_pressed(KEY_C)
	_figure.scale.y = move_toward(_figure.scale.y, 0.5 if is_crouching else 1.0, 4.0 * delta)
	var way := Vector3(_axis(KEY_A, KEY_D), 0.0, _axis(KEY_W, KEY_S)).limit_length()
	velocity = way * (CROUCHING_SPEED if is_crouching else WALKING_SPEED)
	move_and_slide()


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
