@tool
extends EditorExportPlugin
# Stops an export that will have no library. For a dedicated server, it keeps from being stripped what eyes need: meshes,
# materials, and the textures that have holes. A game may put any of them under an occluder as it runs.

const _Finish := preload("../internal/finish.gd")

const _WAIVER := &"seeway/allow_no_library"
const _PROCESSORS: Array[String] = ["x86_32", "x86_64", "arm32", "arm64", "rv64", "ppc64", "loongarch64", "wasm32"]
# The API level of Android 10.
const _OLDEST_ANDROID := 29


# Godot asks export plugins in the order of their names, and the one that strips is DedicatedServer.
func _get_name() -> String:
	return "Addon Seeway"


func _supports_platform(_platform: EditorExportPlatform) -> bool:
	return true


func _get_export_options(_platform: EditorExportPlatform) -> Array[Dictionary]:
	return [{"option": {"name": _WAIVER, "type": TYPE_BOOL}, "default_value": false}]


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var platform := get_export_platform()
	var lacking := _processors_with_no_library(features)
	if lacking.is_empty():
		if features.has("android") and str(get_option(&"gradle_build/min_sdk")).to_int() < _OLDEST_ANDROID:
			platform.add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Seeway",
					"The addon has no library for Android 9 and earlier. To keep the game off those, use a Gradle build with a Min SDK of %d." % _OLDEST_ANDROID)
		return
	var message := "The addon has no library for %s on %s. Without one, eyes see nothing, and agents go straight on and avoid nothing." % [
			platform.get_os_name(), " or ".join(lacking)]
	if get_option(_WAIVER):
		platform.add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Seeway", message)
		return
	platform.add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Seeway", message + " To export all the same, tick Seeway > Allow No Library in the preset.")
	# A plugin cannot stop an export, but a library that is not there does.
	add_shared_object("res://Seeway has no library for this export", PackedStringArray(), "")


# One export can be for several processors, as on Android, and each needs its own.
func _processors_with_no_library(features: PackedStringArray) -> PackedStringArray:
	var script: Script = get_script()
	var addon := script.resource_path.get_base_dir().get_base_dir()
	var libraries := ConfigFile.new()
	libraries.load(addon.path_join("seeway.gdextension"))
	var processors := _PROCESSORS.filter(features.has)
	var lacking := PackedStringArray()
	for processor: String in processors if not processors.is_empty() else ["any processor"]:
		var suits := func(tag: String) -> bool: return tag == processor or (features.has(tag) and not _PROCESSORS.has(tag))
		var is_there := func(key: String) -> bool:
			return Array(key.split(".")).all(suits) and FileAccess.file_exists(addon.path_join(str(libraries.get_value("libraries", key))))
		if not Array(libraries.get_section_keys("libraries")).any(is_there):
			lacking.append(processor)
	return lacking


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
