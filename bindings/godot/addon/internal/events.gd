extends RefCounted
# Takes the library's events, and sorts them into signals to send and errors that name a node.

const _Native := preload("native.gd")
const _Senses := preload("senses.gd")
const _Steering := preload("steering.gd")

# The kinds and the sources of seeway_event, and the values and measures of one as the extension gives them, four of each.
enum { _BLOCKED = 7, _ANSWERED, _REFUSED, _SETTLED, _NO_PATH, _HEARD, _REDRAWN }
enum { _FROM_WORLD, _FROM_EYE, _FROM_AGENT, _FROM_QUERY, _FROM_SMOKE, _FROM_LIGHT, _FROM_STIMULUS, _FROM_NOISE, _FROM_EAR, _FROM_CONE, _FROM_FOG }
enum { _KIND, _SOURCE, _SUBJECT, _BODY, _STRIDE }
enum { _X, _Y, _Z, _AMOUNT }

const _EYE_SIGNALS: Array[StringName] = [&"", &"target_seen", &"target_lost", &"target_glimpsed", &"target_noticed", &"target_escaped", &"target_forgotten"]
const _AGENT_SIGNALS: Dictionary[int, StringName] = {_BLOCKED: &"blocked", _SETTLED: &"settled", _NO_PATH: &"no_path"}
const _BAD_NUMBER := "its transform or a property is not finite, or is out of range: "

var _native: _Native
var _senses: _Senses
var _steering: _Steering


func _init(senses: _Senses, steering: _Steering) -> void:
	_native = senses.native
	_senses = senses
	_steering = steering


# It runs none of the game's code.
func take(world: Node) -> void:
	var events := PackedInt64Array()
	var measures := PackedFloat32Array()
	_native.run(&"take_events", [events, measures], world)
	for at: int in range(0, events.size(), _STRIDE):
		var kind := events[at + _KIND]
		var subject := events[at + _SUBJECT]
		if kind < _EYE_SIGNALS.size():
			_note_for_eye(_EYE_SIGNALS[kind], subject, events[at + _BODY])
		elif _AGENT_SIGNALS.has(kind):
			_steering.note(_AGENT_SIGNALS[kind], subject)
		elif kind == _HEARD:
			_senses.hearing.note(subject, Vector3(measures[at + _X], measures[at + _Y], measures[at + _Z]), measures[at + _AMOUNT], events[at + _BODY])
		elif kind == _REDRAWN and events[at + _SOURCE] == _FROM_CONE:
			_senses.cones.redraw(subject)
		elif kind == _REDRAWN:
			_senses.fogs.redraw(subject)
		elif kind == _ANSWERED:
			_senses.queries.answer(subject)
		elif kind == _REFUSED:
			@warning_ignore("integer_division")
			_report(world, events[at + _SOURCE], subject, _reason_of(at / _STRIDE))


# An eye that has left, and a target that has been freed, have sent their last signals themselves.
func _note_for_eye(event: StringName, eye_number: int, body: int) -> void:
	var mind := _senses.eyes.mind_of(eye_number)
	var target_id := _senses.bodies.target_id_of(body)
	if mind and target_id:
		_senses.news.append([mind, event, target_id])


func _reason_of(index: int) -> String:
	var text := PackedByteArray()
	_native.run(&"read_reason", [index, text])
	return text.get_string_from_utf8()


func _report(world: Node, source: int, subject: int, reason: String) -> void:
	match source:
		_FROM_EYE:
			_native.report(_BAD_NUMBER + reason, _senses.eyes.node_of(subject))
		_FROM_SMOKE:
			_native.report(_BAD_NUMBER + reason, _node_in(_senses.air.smoke_rows, subject))
		_FROM_LIGHT:
			_native.report(_BAD_NUMBER + reason, _node_in(_senses.air.light_rows, subject))
		_FROM_STIMULUS:
			_native.report("alert() was ignored: " + reason, _node_in(_senses.eyes.alerted, subject))
		_FROM_NOISE:
			_native.report("make_noise() was ignored: " + reason, world)
		_FROM_EAR:
			_native.report(_BAD_NUMBER + reason, _senses.hearing.node_of(subject))
		_FROM_CONE:
			_native.report(_BAD_NUMBER + reason, instance_from_id(subject) as Node)
		_FROM_FOG:
			_native.report(reason, _senses.fogs.node_of(subject))
		_FROM_AGENT:
			_steering.report_refused(subject, reason)
		_FROM_QUERY:
			_senses.queries.refuse(subject, reason, world)
		_:
			_native.report(reason, world)


func _node_in(rows: PackedInt64Array, row: int) -> Node:
	return instance_from_id(rows[row]) if row < rows.size() else null
