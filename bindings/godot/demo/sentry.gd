extends CharacterBody2D
## A guard of the 2D level, who shows only while the player sees it. It walks its round, and goes to what it glimpses or hears.

signal caught

const Mood := preload("mood.gd")

const SPEEDS: Array[float] = [45.0, 20.0, 145.0, 60.0]
const REACH := 28.0

@export var player: Node2D
## It walks between its post and this.
@export var beat := Vector2.ZERO

@onready var _ends: Array[Vector2] = [global_position + beat, global_position]
@onready var _eye: SeewayEye2D = $SeewayEye2D
@onready var _cone: SeewayCone2D = $SeewayEye2D/SeewayCone2D
@onready var _target: SeewayTarget2D = $SeewayTarget2D
@onready var _agent: SeewayAgent2D = $SeewayAgent2D
@onready var mood := Mood.new(_eye)


func _ready() -> void:
	_agent.velocity_computed.connect(_move)
	_agent.settled.connect(_ends.reverse)


func _physics_process(delta: float) -> void:
	visible = _target.is_seen()
	_cone.color = Color(Mood.COLORS[mood.state], 0.35)
	_agent.max_speed = SPEEDS[mood.state]
	_agent.goal = _ends[0] if mood.state == Mood.CALM else _eye.last_known_position_of(player)
	rotation = rotate_toward(rotation, velocity.angle() if velocity.length() > 5.0 else rotation + 1.5 * delta, 4.0 * delta)
	if mood.state == Mood.ALARMED and global_position.distance_to(player.global_position) < REACH:
		caught.emit()


func _move(safe_velocity: Vector2) -> void:
	velocity = safe_velocity
	move_and_slide()
