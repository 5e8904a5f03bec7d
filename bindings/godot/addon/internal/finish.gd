@tool
extends RefCounted
# Reads what a material or a texture lets through.

# What a shader's code says of it. One that only CUTS is solid, unless an occluder is given its texture.
enum { SOLID, CUTS, EFFECT, UNSHADED_ALPHA }

const _MAX_MASK_SIDE := 1024
const _MAX_INCLUDE_DEPTH := 8
const _COMMENTS := r"(?s)/\*.*?\*/|//[^\n]*"
const _WORDS := r'\b(?:blend_add|blend_sub|blend_mul|unshaded|discard|ALPHA_SCISSOR_THRESHOLD|ALPHA_HASH_SCALE)\b|\bALPHA(?=\s*[-+*/]?=[^=])|#include\s*"([^"]+)"'


# A glow, a marker or a vision cone: something that is drawn over the world, and is no thing in it.
static func is_effect(material: BaseMaterial3D) -> bool:
	if material.blend_mode in [BaseMaterial3D.BLEND_MODE_ADD, BaseMaterial3D.BLEND_MODE_SUB, BaseMaterial3D.BLEND_MODE_MUL]:
		return true
	var blends := material.transparency in [BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS]
	return blends and (material.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED or material.no_depth_test)


static func kind_of(shader: Shader) -> int:
	var words: Dictionary[String, bool] = {}
	_find_words(shader.code, shader.resource_path, words, 0)
	if words.has("blend_add") or words.has("blend_sub") or words.has("blend_mul"):
		return EFFECT
	if words.has("ALPHA") and words.has("unshaded") and not (words.has("ALPHA_SCISSOR_THRESHOLD") or words.has("ALPHA_HASH_SCALE")):
		return UNSHADED_ALPHA
	return CUTS if words.has("ALPHA") or words.has("discard") else SOLID


# A texture as luminance and alpha, or null if it has no holes.
static func holes_of(texture: Texture2D) -> Image:
	var image := texture.get_image() if texture is not ViewportTexture and texture is not PlaceholderTexture2D else null
	if not image or image.is_empty():
		return null
	image = image.duplicate()
	if image.is_compressed() and image.decompress() != OK:
		return null
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RGBA8)
	if image.detect_alpha() == Image.ALPHA_NONE:
		return null
	if maxi(image.get_width(), image.get_height()) > _MAX_MASK_SIDE:
		image.resize(mini(image.get_width(), _MAX_MASK_SIDE), mini(image.get_height(), _MAX_MASK_SIDE), Image.INTERPOLATE_NEAREST)
	image.convert(Image.FORMAT_LA8)
	return image


static func _find_words(code: String, path: String, words: Dictionary[String, bool], depth: int) -> void:
	if not (code.contains("ALPHA") or code.contains("blend_") or code.contains("discard") or code.contains("#include")):
		return
	for found: RegExMatch in RegEx.create_from_string(_COMMENTS + "|" + _WORDS).search_all(code):
		var file := found.get_string(1)
		if file.is_empty():
			words[found.get_string()] = true
			continue
		file = file if file.is_absolute_path() else path.get_base_dir().path_join(file)
		var included := load(file) as ShaderInclude if depth < _MAX_INCLUDE_DEPTH and ResourceLoader.exists(file) else null
		if included:
			_find_words(included.code, file, words, depth + 1)
