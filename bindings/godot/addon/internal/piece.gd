@tool
extends RefCounted
# One surface of a mesh, a square, a capsule or some 2D outlines, and the places where a node shows it.

const _Finish := preload("finish.gd")

# The flags of seeway_instance.
enum { NO_SHADOW = 1, HIDES_NOTHING = 2 }

# With no mesh, capsule or outline, it is a square from (0, 0) to (1, 1).
var mesh: Mesh
var surface := 0
# Radius and height.
var capsule := Vector2.ZERO
# The resource whose edits make this piece out of date.
var origin: Resource
var skinned := false

# The points of all its outlines in pixels, with how many each has, whether it is open, and how far they are all rounded.
var points := PackedVector2Array()
var point_counts := PackedInt32Array()
var open_ends := PackedByteArray()
var radius := 0.0
# How many cells of a tile map were read for it.
var cells := 0

# Sight passes where this has less alpha than the threshold.
var mask: Texture2D
var uv_transform := Transform2D.IDENTITY
var threshold := 0.5
var transparency := 0.0
var finish: int = _Finish.SOLID
var flags := 0

# In the node's space: an Array of Transform3D, or a MultiMesh's buffer with its stride.
var places: Variant = [Transform3D.IDENTITY]
var stride := 0
var count := 1


func add_outline(corners: PackedVector2Array, is_closed: bool) -> void:
	if corners.size() > 1 or (corners and radius > 0.0):
		points.append_array(corners)
		point_counts.append(corners.size())
		open_ends.append(int(not is_closed or corners.size() < 3))


func take_material(material: Material) -> void:
	var custom := material as ShaderMaterial
	if custom and custom.shader:
		finish = _Finish.kind_of(custom.shader)
	var standard := material as BaseMaterial3D
	if not standard:
		return
	uv_transform = Transform2D(Vector2(standard.uv1_scale.x, 0), Vector2(0, standard.uv1_scale.y), Vector2(standard.uv1_offset.x, standard.uv1_offset.y))
	if _Finish.is_effect(standard):
		finish = _Finish.EFFECT
	if standard.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED:
		return
	if standard.albedo_texture and not standard.uv1_triplanar:
		mask = standard.albedo_texture
	var alpha := clampf(standard.albedo_color.a, 0.0, 1.0)
	if standard.transparency != BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		transparency = 1.0 - alpha
	elif alpha < standard.alpha_scissor_threshold:
		transparency = 1.0
	elif alpha > 0.0:
		threshold = standard.alpha_scissor_threshold / alpha


# Takes a GeometryInstance3D.ShadowCastingSetting.
func take_shadows(setting: int) -> void:
	flags = NO_SHADOW if setting == GeometryInstance3D.SHADOW_CASTING_SETTING_OFF else HIDES_NOTHING if setting == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY else 0


func is_effect() -> bool:
	return finish == _Finish.EFFECT or finish == _Finish.UNSHADED_ALPHA


# Whether its shader makes holes that only a texture can tell.
func is_cut_by_shader() -> bool:
	return finish == _Finish.CUTS or finish == _Finish.UNSHADED_ALPHA


# Equal for pieces that can share one of the library's meshes.
func shape_key() -> Array:
	if points:
		return [points, point_counts, open_ends, radius]
	if not mesh:
		return [capsule == Vector2.ZERO]
	var key: Array = [mesh.get_instance_id(), surface, skinned]
	if mask:
		key.append_array([mask.get_instance_id(), threshold, uv_transform])
	return key
