extends CharacterBody2D
## The player of the 2D level. Its eye lifts the fog, and guards hear it unless it sneaks.

signal got_away

const Keys := preload("keys.gd")

const STRIDE := 44.0
const FOOTSTEP_REACH := 220.0

@export var world: SeewayWorld
@export var exit: Node2D

var _since_footstep := 0.0


func _physics_process(delta: float) -> void:
	var is_sneaking := Input.is_physical_key_pressed(KEY_C)
	velocity = Keys.way() * (70.0 if is_sneaking else 130.0)
	move_and_slide()
	if not is_sneaking:
		_since_footstep += get_real_velocity().length() * delta
	if _since_footstep > STRIDE:
		_since_footstep = 0.0
		world.make_noise(global_position, FOOTSTEP_REACH, self)
	if global_position.distance_to(exit.global_position) < 24.0:
		got_away.emit()
