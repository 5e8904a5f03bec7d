extends RefCounted
## What a guard makes of its eye's signals, in 3D and 2D. The eye's awareness holds what the guard's ear hears too.

enum { CALM, SUSPICIOUS, ALARMED, SEARCHING }

const TITLES: Array[String] = ["Calm", "Suspicious", "Alarmed", "Searching"]
const COLORS: Array[Color] = [Color(0.45, 0.9, 0.75), Color(1.0, 0.8, 0.25), Color(1.0, 0.3, 0.25), Color(1.0, 0.55, 0.2)]

var state: int = CALM


func _init(eye: Node) -> void:
	eye.connect(&"target_glimpsed", _become.bind(SUSPICIOUS))
	eye.connect(&"target_noticed", _become.bind(ALARMED))
	eye.connect(&"target_escaped", _become.bind(SEARCHING))
	eye.connect(&"target_forgotten", _become.bind(CALM))


func _become(_target: Node, new_state: int) -> void:
	state = new_state
