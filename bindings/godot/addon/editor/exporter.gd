@tool
extends EditorExportPlugin
# Warns of an export that will have no library. For a dedicated server, it keeps from being stripped what eyes need: meshes,
# materials, and the textures that have holes. A game may put any of them under an occluder as it runs.

const _Finish := preload("../internal/finish.gd")


# Godot asks export plugins in the order of their names, and the one that strips is DedicatedServer.
func _get_name() -> String:
	return "Addon Seeway"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var script: Script = get_script()
	var addon := script.resource_path.get_base_dir().get_base_dir()
	var libraries := ConfigFile.new()
	libraries.load(addon.path_join("seeway.gdextension"))
	for key: String in libraries.get_section_keys("libraries"):
		var file: String = libraries.get_value("libraries", key)
		if Array(key.split(".")).all(func(tag: String) -> bool: return features.has(tag)) and FileAccess.file_exists(addon.path_join(file)):
			return
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Seeway",
			"The addon has no library for this export. In it, eyes will see nothing, and agents will go straight on and avoid nothing.")


func _begin_customize_resources(_platform: EditorExportPlatform, _features: PackedStringArray) -> bool:
	return get_export_preset().get_export_filter() == EditorExportPreset.EXPORT_CUSTOMIZED


func _get_customization_configuration_hash() -> int:
	return hash(get_export_preset().get_customized_files())


# To return a resource keeps it from the other plugins.
func _customize_resource(resource: Resource, path: String) -> Resource:
	if resource is Mesh or resource is Material:
		return resource
	var holes := _Finish.holes_of(resource as Texture2D) if resource is Texture2D else null
	if not holes:
		return null
	if resource is not CompressedTexture2D or path.is_empty():
		return resource
	# An imported texture only names its file of pixels, which is not exported once a plugin has had it.
	if not _is_stripped(path):
		return null
	var kept := ImageTexture.create_from_image(holes)
	kept.set_size_override((resource as Texture2D).get_size())
	return kept


func _is_stripped(path: String) -> bool:
	const UNSET := EditorExportPreset.MODE_FILE_NOT_CUSTOMIZED
	var mode := get_export_preset().get_file_export_mode(path, UNSET)
	while mode == UNSET and path != "res://":
		path = path.get_base_dir()
		mode = get_export_preset().get_file_export_mode(path if path == "res://" else path + "/", UNSET)
	return mode == EditorExportPreset.MODE_FILE_STRIP
