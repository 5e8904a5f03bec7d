@tool
extends EditorPlugin
## Checks each node's icon, help, warnings and gizmo in the real editor. Given a folder after
## "-- editor", it also leaves pictures of the editor there.

const NODES: Array[String] = [
	"World", "Eye", "Target", "Occluder", "Smoke", "Light", "Ear", "Cone", "Fog", "Agent", "Walls", "Crowd",
	"Eye2D", "Target2D", "Occluder2D", "Ear2D", "Cone2D", "Fog2D", "Agent2D", "Walls2D", "Crowd2D",
]
const Gizmos := preload("res://addons/seeway/editor/gizmos.gd")

var _failures := 0


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty() or arguments[0] != "editor":
		return
	# Drawing in software is slow.
	RenderingServer.render_loop_enabled = false
	# The scene on the command line is the last thing that the editor opens as it starts.
	while not EditorInterface.get_edited_scene_root():
		await _frames(1)
	await _frames(10)
	_check_classes()
	await _check_scene("res://stealth.tscn")
	await _check_gizmos()
	await _photograph("3D", "Guards/North/Head/SeewayEye")
	_check_lamp()
	await _check_flat_gizmos()
	await _check_scene("res://tests/fixtures/0.1.0.tscn")
	EditorInterface.get_edited_scene_root().get_node("Sprite").set(&"position", Vector2(200, 100))
	await _photograph("2D", "Sprite")
	EditorInterface.set_plugin_enabled("seeway", false)
	await _frames(2)
	print("FAILED: %d checks in the editor" % _failures if _failures else "PASSED: the editor")
	get_tree().quit(int(_failures > 0))


func _check(holds: bool, what: String) -> void:
	if not holds:
		_failures += 1
		print("FAILED: ", what)


func _frames(count: int) -> void:
	for i: int in count:
		await get_tree().process_frame


func _check_classes() -> void:
	var found := 0
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		var title: String = entry["class"]
		if not title.begins_with("Seeway"):
			continue
		found += 1
		var icon: String = entry["icon"]
		var path: String = entry["path"]
		_check(NODES.has(title.trim_prefix("Seeway")), title + " is meant to be public")
		_check(load(icon) is Texture2D, title + " has an icon")
		var script: GDScript = load(path)
		var node: Node = script.new()
		var parent := Node.new()
		parent.add_child(node)
		_check(not _warnings_of(node).is_empty(), title + " warns when it is alone")
		parent.free()
	_check(found == NODES.size(), "the editor knows %d of the nodes" % found)


func _warnings_of(node: Node) -> PackedStringArray:
	return node.call(&"_get_configuration_warnings") if node.has_method(&"_get_configuration_warnings") else PackedStringArray()


func _check_scene(path: String) -> void:
	EditorInterface.open_scene_from_path(path)
	await _frames(5)
	var root := EditorInterface.get_edited_scene_root()
	var nodes := root.find_children("*")
	for node: Node in nodes + [root]:
		var is_shadowless: bool = node is SeewayLight and not node.get_parent().get(&"shadow_enabled")
		_check(_warnings_of(node).size() == int(is_shadowless), "%s of %s warns: %s" % [node.name, path, _warnings_of(node)])
		if Gizmos.is_drawn(node):
			_check(not Gizmos.lines_of(node, true).is_empty(), "%s of %s has lines to draw" % [node.name, path])
	_check(root.find_children("SeewayWatcher", "", true, false).is_empty(), "the world stays idle in the editor")


func _check_gizmos() -> void:
	var root := EditorInterface.get_edited_scene_root()
	var eye: SeewayEye = root.get_node("Guards/North/Head/SeewayEye")
	_check(_has_gizmo(eye), "an eye has a gizmo")
	_check(is_equal_approx(_reach(Gizmos.lines_of(eye, true), eye.global_position), eye.max_range), "an eye's gizmo ends at its range")

	var holder := Node3D.new()
	root.add_child(holder)
	holder.owner = root
	holder.position = Vector3(-2, 0, 3.5)
	await _frames(3)
	_check(not _has_gizmo(holder), "another node has none")
	var agent := SeewayAgent.new()
	agent.radius = 0.75
	agent.height = 0.0
	holder.add_child(agent)
	agent.owner = root
	await _frames(3)
	_check(_has_gizmo(holder), "an agent that is added later has a gizmo on its parent")
	_check(is_equal_approx(_reach(Gizmos.lines_of(agent, false), holder.position), 0.75), "an agent's gizmo has its radius")
	agent.height = 1.8


func _check_flat_gizmos() -> void:
	EditorInterface.open_scene_from_path("res://cellar.tscn")
	await _frames(5)
	var root := EditorInterface.get_edited_scene_root()
	var reaches: Dictionary[String, float] = {"Player/SeewayEye2D": 330.0, "Player/SeewayTarget2D": 11.0, "SeewayFog2D": Vector2(576, 304).length()}
	for path: String in reaches:
		var node := root.get_node(path)
		var middle := ((node if node is Node2D else node.get_parent()) as Node2D).global_position
		var reach := _reach(Gizmos.lines_of(node, true), Vector3(middle.x, 0.0, middle.y))
		_check(Gizmos.is_flat(node) and is_equal_approx(reach, reaches[path]), "the lines of %s reach %s px" % [path, reach])
		_check(_warnings_of(node).is_empty(), "%s warns: %s" % [path, _warnings_of(node)])
	await _photograph("2D", "Player")


func _check_lamp() -> void:
	var lamp: Light3D = EditorInterface.get_edited_scene_root().get_node("Lamp")
	var changes: Dictionary[String, Variant] = {"shadow_enabled": false, "light_cull_mask": 2}
	for property: String in changes:
		var before: Variant = lamp.get(property)
		lamp.set(property, changes[property])
		var warnings := _warnings_of(lamp.get_node("SeewayLight"))
		_check(warnings.size() == 1 and warnings[0].contains(property), "a lamp warns of its " + property)
		lamp.set(property, before)


func _has_gizmo(node: Node3D) -> bool:
	return node.get_gizmos().any(func(gizmo: EditorNode3DGizmo) -> bool: return gizmo.get_plugin() is Gizmos)


func _reach(lines: PackedVector3Array, from: Vector3) -> float:
	var reach := 0.0
	for point: Vector3 in lines:
		reach = maxf(reach, point.distance_to(from))
	return reach


func _photograph(screen: String, selected: NodePath) -> void:
	EditorInterface.edit_node(EditorInterface.get_edited_scene_root().get_node(selected))
	EditorInterface.set_main_screen_editor(screen)
	await _frames(5)
	if OS.get_cmdline_user_args().size() > 1:
		for i: int in 2:
			EditorInterface.get_editor_viewport_3d().get_camera_3d().look_at_from_position(Vector3(3, 7, 8), Vector3(-1.5, 0.5, -0.5))
			RenderingServer.force_draw()
			await _frames(2)
		get_viewport().get_texture().get_image().save_png(OS.get_cmdline_user_args()[1].path_join("editor-%s.png" % screen))
