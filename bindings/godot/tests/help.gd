extends SceneTree
## Checks the help that Godot has written into the folder after "--": all that is public has a description.

const DESCRIBED: Array[String] = ["class", "member", "method", "signal", "constant"]


func _init() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	var pages := 0
	var missing := PackedStringArray()
	for file: String in DirAccess.get_files_at(folder):
		if file.begins_with("Seeway") or ["avoider.gd", "walker.gd", "bulk.gd", "any_target.gd", "any_occluder.gd"].any(file.contains):
			pages += 1
			for item: String in _undescribed(folder.path_join(file)):
				missing.append("%s: %s" % [file, item])
	var is_good := pages == 26 and missing.is_empty()
	print("PASSED: the help" if is_good else "FAILED: %d pages, with no help for %s" % [pages, missing])
	quit(int(not is_good))


func _undescribed(path: String) -> PackedStringArray:
	var missing := PackedStringArray()
	var xml := XMLParser.new()
	xml.open(path)
	var waiting := false
	while xml.read() == OK:
		if xml.get_node_type() == XMLParser.NODE_ELEMENT and xml.get_node_name() in DESCRIBED:
			var item := xml.get_named_attribute_value("name")
			waiting = not item.begins_with("_") and not item.begins_with("@")
			if waiting:
				missing.append(item)
		elif waiting and xml.get_node_type() == XMLParser.NODE_TEXT and not xml.get_node_data().strip_edges().is_empty():
			waiting = false
			missing.resize(missing.size() - 1)
	return missing
