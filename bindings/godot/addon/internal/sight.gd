extends RefCounted
# Gathers a frame of sight for the library's world: eyes, smoke, lights and queries.

const _Air := preload("air.gd")
const _Bodies := preload("bodies.gd")
const _Characters := preload("characters.gd")
const _Eye := preload("../eye.gd")
const _Eyes := preload("eyes.gd")
const _Native := preload("native.gd")
const _Queries := preload("queries.gd")
const _Query := preload("query.gd")
const _Smoke := preload("../smoke.gd")

var ambient_light := 1.0
var max_rays := 0

var eyes: _Eyes
var air: _Air
var queries: _Queries
# For _Mind.announce.
var news: Array[Array] = []

var _native: _Native
var _characters: _Characters


func _init(native: _Native, bodies: _Bodies, characters: _Characters, waiting: Array[_Query]) -> void:
	_native = native
	_characters = characters
	eyes = _Eyes.new(native, bodies, characters)
	air = _Air.new(native, characters)
	queries = _Queries.new(native, bodies, eyes, waiting)


func admit(node: Node) -> void:
	if node is not _Smoke:
		_characters.admit(node.get_instance_id())
	var eye := node as _Eye
	if not eye:
		air.admit(node)
	elif eyes.admit(eye):
		_hand_over(eye)


func dismiss(id: int) -> void:
	_characters.dismiss(id)
	eyes.dismiss(id)
	air.dismiss(id)


# Returns whether there was anything to look for.
func look(world: Node, delta: float) -> bool:
	if eyes.nodes.is_empty() and queries.is_empty():
		return false
	eyes.add_rows()
	air.add_rows(eyes.space)
	queries.ask(world)
	_native.run(&"look", [delta, 1.0 - maxf(ambient_light, 0.0), max_rays, eyes.transforms], world)
	return true


# An eye brings no memories from another world, but a target that stays in plain view sends no signal.
# An empty query is answered once the eye has had its first look here.
func _hand_over(eye: _Eye) -> void:
	eye._mind.forget_all(news)
	if not eye._mind.seen.is_empty():
		var first_look := _Query.new()
		first_look.answered.connect(eye._mind.lose_unconfirmed.unbind(1))
		queries.waiting.append(first_look)
