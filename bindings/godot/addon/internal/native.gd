@tool
extends RefCounted
# Holds the native class, whose methods are described in its C source.
#
# It is found by name, so that the scripts load in a project that the editor has not yet scanned,
# and on a system for which the addon has no library.

# For values where 0 means nothing in Godot, but a default to the library.
const ALMOST_ZERO := 1e-6
# In seconds. The library takes no INF, which a game may set for "never".
const FOREVER := 1e12
# SEEWAY_BACKEND_CPU.
const CPU := 2

const _CLASS := &"SeewayNative"
const _MAX_REPORTS := 100

var is_open := false

var _api: Object
var _reported: Dictionary[String, bool] = {}


# Opens a context, whose world has the crowd with this handle, or with 0 its own.
# Where there is no GPU to insist on, the game goes on with the CPU.
func open(backend: int, crowd: int, world: Node) -> void:
	if not ClassDB.class_exists(_CLASS):
		var script: Script = get_script()
		GDExtensionManager.load_extension(script.resource_path.get_base_dir().get_base_dir().path_join("seeway.gdextension"))
	if not ClassDB.class_exists(_CLASS):
		report("the addon has no library that loads on %s %s" % [OS.get_name(), Engine.get_architecture_name()], world)
		return
	_api = ClassDB.instantiate(_CLASS)
	is_open = true
	is_open = run(&"open", [backend, crowd], world) == 0 or run(&"open", [CPU, crowd], world) == 0


func close() -> void:
	run(&"close", [])
	is_open = false


# Calls a method, and reports a failure as the culprit's. Below zero is a failure.
func run(method: StringName, arguments: Array, culprit: Node = null) -> int:
	if not is_open:
		return -1
	var result: int = _api.callv(method, arguments)
	if result < 0:
		report(last_error(), culprit)
	return result


func last_error() -> String:
	if not is_open:
		return "the addon's library did not load"
	var text := PackedByteArray()
	_api.call(&"last_error", text)
	return text.get_string_from_utf8()


# Calls a method, and reports nothing. Returns whether it succeeded.
func attempt(method: StringName, arguments := []) -> bool:
	return is_open and _api.callv(method, arguments) == 0


# Gives a list of ids to a method if there are any, and empties it.
func send_ids(method: StringName, ids: PackedInt64Array) -> void:
	if not ids.is_empty():
		run(method, [ids])
		ids.clear()


# Prints an error once, however many frames it lasts.
func report(problem: String, culprit: Node) -> void:
	var where := "%s: " % culprit.get_path() if culprit and culprit.is_inside_tree() else ""
	var message := "Seeway: %s%s" % [where, problem]
	if not _reported.has(message) and _reported.size() < _MAX_REPORTS:
		_reported[message] = true
		push_error(message)
