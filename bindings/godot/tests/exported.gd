extends SceneTree
## For a project of its own, in which the addon's plugin is not ticked. By the argument after "--", it makes a level of
## imported files, looks at that level in a server's export, or walks where the addon has no library.

const ADDON := "res://addons/seeway/"


func _initialize() -> void:
	await process_frame
	var problem: String = await call(OS.get_cmdline_user_args()[0])
	print("FAILED: " + problem if problem else "PASSED")
	quit()


# The wall hides the lower half of the view, and the fence the left half.
func make() -> String:
	var fence := Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	fence.fill_rect(Rect2i(0, 0, 4, 8), Color.WHITE)
	fence.save_png("res://fence.png")
	fence.fill(Color.WHITE)
	fence.save_png("res://paint.png")
	var level := Node3D.new()
	var wall := _add(level, MeshInstance3D.new(), {"mesh": BoxMesh.new(), "position": Vector3(0, -2, -5), "scale": Vector3(4, 4, 0.01)})
	wall.owner = level
	var state := GLTFState.new()
	var document := GLTFDocument.new()
	document.append_from_scene(level, state)
	document.write_to_filesystem(state, "res://wall.glb")
	level.free()
	var presets := ConfigFile.new()
	var server := {"dedicated_server": true, "export_filter": "customized", "customized_files": {"res://": "strip"}}
	_add_preset(presets, "Server", "Linux", {"binary_format/architecture": Engine.get_architecture_name()}, server)
	# Godot asks no more of a template than that its header is of a 32-bit program.
	FileAccess.open("res://template", FileAccess.WRITE).store_buffer("7f454c4601010100000000000000000002000300".rpad(128, "0").hex_decode())
	var old := {"binary_format/architecture": "x86_32", "custom_template/release": ProjectSettings.globalize_path("res://template")}
	_add_preset(presets, "Old", "Linux", old)
	_add_preset(presets, "Waived", "Linux", old.merged({"seeway/allow_no_library": true}))
	_add_preset(presets, "Phone", "Android", {"architectures/arm64-v8a": true, "gradle_build/min_sdk": "29"})
	_add_preset(presets, "Phones", "Android", {"architectures/arm64-v8a": true, "architectures/armeabi-v7a": true})
	presets.save("res://export_presets.cfg")
	return ""


func look() -> String:
	var world := _add(root, _new("world"), {"latency": 1})
	_add(world, _new("occluder"))
	var eye := _add(world, _new("eye"))
	var wall: PackedScene = load("res://wall.glb")
	_add(world, wall.instantiate())
	var material := StandardMaterial3D.new()
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	material.albedo_texture = load("res://fence.png")
	_add(world, MeshInstance3D.new(), {"mesh": QuadMesh.new(), "material_override": material, "position": Vector3(0, 0, -2)})
	var target := _add(_add(world, MeshInstance3D.new(), {"mesh": QuadMesh.new(), "position": Vector3(0, 0, -10)}), _new("target"))
	for i: int in 10:
		await physics_frame
	var share: float = eye.call(&"visibility_of", target)
	if load("res://paint.png") is not PlaceholderTexture2D:
		return "a texture with no holes was kept"
	return "" if absf(share - 0.25) < 0.05 else "%s of the target shows" % share


func walk() -> String:
	var world := _add(root, _new("world"))
	var body: Node3D = _add(world, Node3D.new())
	var agent := _add(body, _new("agent"), {"preferred_velocity": Vector3.RIGHT})
	agent.connect(&"velocity_computed", func(velocity: Vector3) -> void: body.position += velocity / 60.0)
	var copies := MultiMesh.new()
	var crowd := _add(world, _new("crowd_2d"), {"count": 1, "goals": PackedVector2Array([Vector2(10, 0)]), "multimesh": copies})
	for i: int in 120:
		await physics_frame
	var positions: PackedVector2Array = crowd.get(&"positions")
	var has_walked := absf(body.position.x - 2.0) < 0.1 and positions[0].distance_to(Vector2(10, 0)) < 0.1 and copies.instance_count == 1
	return "" if has_walked else "they are at %s and %s" % [body.position, positions]


func _add_preset(presets: ConfigFile, title: String, platform: String, options: Dictionary, more := {}) -> void:
	@warning_ignore("integer_division")
	var section := "preset.%d" % (presets.get_sections().size() / 2)
	var preset := more.merged({"name": title, "platform": platform, "runnable": false, "export_filter": "all_resources", "include_filter": "", "exclude_filter": ""})
	for key: String in preset:
		presets.set_value(section, key, preset[key])
	for key: String in options:
		presets.set_value(section + ".options", key, options[key])


func _new(kind: String) -> Node:
	var script: GDScript = load(ADDON + kind + ".gd")
	return script.new()


func _add(parent: Node, node: Node, properties: Dictionary[StringName, Variant] = {}) -> Node:
	for property: StringName in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node
