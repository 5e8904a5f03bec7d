extends CharacterBody3D
## Walks its round. It turns to what it glimpses or hears, chases the player once it has noticed him, searches where it lost him, and gives up.

signal caught

const Mood := preload("mood.gd")

const WALKING_SPEED := 1.3
const RUNNING_SPEED := 4.4
const REACH := 0.9

@export var player: Node3D
## It walks between its post and this, or stands if this is zero.
@export var beat := Vector3.ZERO

var _is_outward := true

@onready var _post := global_transform
@onready var _eye: SeewayEye = $Head/SeewayEye
@onready var _cone: SeewayCone = $Head/SeewayEye/SeewayCone
@onready var _agent: SeewayAgent = $SeewayAgent
@onready var _card: Control = $Card
@onready var _title: Label = $Card/Rows/Title
@onready var _awareness: ProgressBar = $Card/Rows/Awareness
@onready var mood := Mood.new(_eye)


func _ready() -> void:
	_agent.velocity_computed.connect(_move)
	_agent.settled.connect(func() -> void: _is_outward = not _is_outward)


func _physics_process(delta: float) -> void:
	var known := _eye.last_known_position_of(player) * Vector3(1.0, 0.0, 1.0)
	var facing := velocity if velocity.length() > 0.3 else -global_basis.z
	_agent.max_speed = RUNNING_SPEED if mood.state == Mood.ALARMED else WALKING_SPEED
	_agent.goal = known
	if mood.state == Mood.CALM or not known.is_finite():
		_agent.goal = _post.origin + (beat if _is_outward else Vector3.ZERO)
		facing = -_post.basis.z if _agent.is_settled() and not beat else facing
	elif mood.state == Mood.SUSPICIOUS:
		_agent.goal = Vector3.INF
		facing = known - global_position
	elif _agent.is_settled():
		facing = facing.rotated(Vector3.UP, 1.5 * delta)
	rotation.y = rotate_toward(rotation.y, atan2(-facing.x, -facing.z), 3.0 * delta)
	if mood.state == Mood.ALARMED and global_position.distance_to(player.global_position) < REACH:
		caught.emit()


func _process(_delta: float) -> void:
	_awareness.value = 100.0 * _eye.awareness_of(player)
	_title.text = Mood.TITLES[mood.state]
	_card.modulate = Mood.COLORS[mood.state]
	_cone.color = Color(Mood.COLORS[mood.state], 0.3)
	var above := get_viewport().get_camera_3d().unproject_position(global_position + Vector3.UP * 2.2)
	_card.position = above - _card.size * Vector2(0.5, 1.0)


func _move(safe_velocity: Vector3) -> void:
	velocity = safe_velocity * Vector3(1.0, 0.0, 1.0)
	move_and_slide()
