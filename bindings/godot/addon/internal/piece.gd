@tool
extends RefCounted
# One surface of a mesh, or a capsule, and the places where a node shows it.

var mesh: Mesh
var surface := 0
# Radius and height, where there is no mesh.
var capsule := Vector2.ZERO
# The resource whose edits make this piece out of date.
var origin: Resource
var skinned := false

# Sight passes where this material's albedo texture has less alpha than the threshold.
var masked_by: BaseMaterial3D
var threshold := 0.5
var transparency := 0.0

# In the node's space: an Array of Transform3D, or a MultiMesh's buffer with its stride.
var places: Variant = [Transform3D.IDENTITY]
var stride := 0
var count := 1


func take_material(material: Material) -> void:
	var standard := material as BaseMaterial3D
	if not standard:
		return
	var alpha := clampf(standard.albedo_color.a, 0.0, 1.0)
	if standard.blend_mode == BaseMaterial3D.BLEND_MODE_ADD:
		transparency = 1.0
		return
	if standard.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED:
		return
	if standard.albedo_texture and not standard.uv1_triplanar:
		masked_by = standard
	if standard.transparency != BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		transparency = 1.0 - alpha
	elif alpha < standard.alpha_scissor_threshold:
		transparency = 1.0
	elif alpha > 0.0:
		threshold = standard.alpha_scissor_threshold / alpha


# Equal for pieces that can share one of the library's meshes.
func shape_key() -> Array:
	if not mesh:
		return [capsule]
	var key: Array = [mesh.get_instance_id(), surface, skinned]
	if masked_by:
		key.append_array([masked_by.albedo_texture.get_instance_id(), threshold, masked_by.uv1_scale, masked_by.uv1_offset])
	return key
