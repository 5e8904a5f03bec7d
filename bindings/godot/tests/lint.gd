extends SceneTree
## Compiles every script with all of Godot's warnings as errors, but for two of pure style.

const ALLOWED: Array[String] = ["inferred_declaration", "return_value_discarded"]


func _init() -> void:
	for property: Dictionary in ProjectSettings.get_property_list():
		var setting: String = property["name"]
		if setting.begins_with("debug/gdscript/warnings/") and property["type"] == TYPE_INT and setting.get_file() not in ALLOWED:
			ProjectSettings.set_setting(setting, 2)
	ProjectSettings.set_setting("debug/gdscript/warnings/directory_rules", {})
	ProjectSettings.settings_changed.emit()

	var scripts := scripts_in("res://")
	var failures := 0
	for path: String in scripts:
		var script: GDScript = ResourceLoader.load(path)
		failures += int(script == null or script.get_instance_base_type().is_empty())
	print("PASSED: %d scripts have no warning" % scripts.size() if failures == 0 else "FAILED: %d scripts" % failures)
	quit(int(failures > 0))


static func scripts_in(folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			found.append_array(scripts_in(folder.path_join(entry)))
		elif entry.ends_with(".gd"):
			found.append(folder.path_join(entry))
	return found
