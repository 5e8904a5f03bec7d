extends CharacterBody3D
## Walks, which guards hear, and crouches, which they do not. Its SeewayTarget follows the meshes by itself.

signal got_away

const Keys := preload("keys.gd")

const WALKING_SPEED := 4.0
const CROUCHING_SPEED := 2.0
const STRIDE := 1.3
const FOOTSTEP_REACH := 8.0

@export var world: SeewayWorld
@export var exit: Node3D

var _walked := 0.0

@onready var _figure: Node3D = $Figure


func _physics_process(delta: float) -> void:
	var is_crouching := Input.is_physical_key_pressed(KEY_C)
	_figure.scale.y = move_toward(_figure.scale.y, 0.5 if is_crouching else 1.0, 4.0 * delta)
	velocity = Vector3(Keys.way().x, 0.0, Keys.way().y) * (CROUCHING_SPEED if is_crouching else WALKING_SPEED)
	move_and_slide()
	_walked += 0.0 if is_crouching else get_real_velocity().length() * delta
	if _walked > STRIDE:
		_walked = 0.0
		world.make_noise(global_position, FOOTSTEP_REACH, self)
	if global_position.distance_to(exit.global_position) < 0.9:
		got_away.emit()
