extends CharacterBody3D
## Looks from side to side until it glimpses the player, and then at where it last knew the player to be.

const CALM := Color(0.75, 0.82, 0.9)
const SUSPICIOUS := Color(1.0, 0.8, 0.25)
const ALARMED := Color(1.0, 0.3, 0.25)

@export var player: Node3D

var _state := "Calm"
var _color := CALM
var _time := 0.0

@onready var _head: Node3D = $Head
@onready var _eye: SeewayEye = $Head/SeewayEye
@onready var _card: Control = $Card
@onready var _title: Label = $Card/Rows/Title
@onready var _sight_text: Label = $Card/Rows/SightText
@onready var _sight: ProgressBar = $Card/Rows/Sight
@onready var _awareness_text: Label = $Card/Rows/AwarenessText
@onready var _awareness: ProgressBar = $Card/Rows/Awareness


func _ready() -> void:
	_eye.target_glimpsed.connect(_become.bind("Suspicious", SUSPICIOUS))
	_eye.target_noticed.connect(_become.bind("Alarmed", ALARMED))
	_eye.target_escaped.connect(_become.bind("Searching", SUSPICIOUS))
	_eye.target_forgotten.connect(_become.bind("Calm", CALM))


func _physics_process(delta: float) -> void:
	_time += delta
	var heading := 0.6 * sin(0.5 * _time)
	var known := _eye.last_known_position_of(player)
	if _color != CALM and known.is_finite():
		var way := to_local(known)
		heading = atan2(-way.x, -way.z)
	_head.rotation.y = rotate_toward(_head.rotation.y, heading, 2.0 * delta)


func _process(_delta: float) -> void:
	_sight.value = 100.0 * _eye.visibility_of(player)
	_awareness.value = 100.0 * _eye.awareness_of(player)
	_sight_text.text = "Sees %d%% of you" % _sight.value
	_awareness_text.text = "Awareness %d%%" % _awareness.value
	_title.text = _state
	_title.modulate = _color
	_awareness.modulate = _color
	var above := get_viewport().get_camera_3d().unproject_position(global_position + Vector3.UP * 2.9)
	_card.position = above - _card.size * Vector2(0.5, 1.0)


func _become(_target: SeewayTarget, state: String, color: Color) -> void:
	_state = state
	_color = color
