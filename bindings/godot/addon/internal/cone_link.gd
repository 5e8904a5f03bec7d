@tool
extends "link.gd"
# What SeewayCone and SeewayCone2D share, which can have no base script.

const _Geometry := preload("geometry.gd")
const _Mind := preload("mind.gd")

var _mesh: ArrayMesh
var _material: StandardMaterial3D


func notify(what: int) -> void:
	super(what)
	if what == Node.NOTIFICATION_ENTER_TREE and not Engine.is_editor_hint():
		_dress()


func warnings() -> PackedStringArray:
	return super() + PackedStringArray([] if eye() else [no_eye()])


# The nearest above it, if that is of its own kind; or null.
func eye() -> Node:
	var found := _Mind.eye_above(_node())
	return found if found and (found is Node2D) == (_node() is Node2D) else null


func no_eye() -> String:
	return "It needs a SeewayEye%s above it in the tree." % ("2D" if _node() is Node2D else "")


func paint() -> void:
	if _material:
		_material.albedo_color = _node().get(&"color")
	elif _mesh:
		_node().set(&"self_modulate", _node().get(&"color"))


# Takes a packed array of global corners, three to a triangle.
func show(corners: Variant) -> void:
	_mesh.clear_surfaces()
	var flat := _node() as Node2D
	if flat:
		flat.queue_redraw()
	if len(corners) == 0:
		return
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	_node().set(&"transform", _identity())
	if not flat:
		var normals := PackedVector3Array()
		normals.resize(len(corners))
		normals.fill(Vector3.UP)
		arrays[Mesh.ARRAY_NORMAL] = normals
	_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	_mesh.surface_set_material(0, _material)


# Its corners are global, so it must not move with the eye, or its cuts would slide off the walls.
func _dress() -> void:
	var cone := _node()
	cone.set(&"top_level", true)
	cone.set(&"transform", _identity())
	if _mesh:
		return
	_mesh = ArrayMesh.new()
	cone.set(&"mesh", _mesh)
	cone.add_to_group(_Geometry.IGNORED_GROUP)
	if cone is MeshInstance3D:
		(cone as MeshInstance3D).cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		_material = StandardMaterial3D.new()
		_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	paint()


func _identity() -> Variant:
	if _node() is Node2D:
		return Transform2D.IDENTITY
	return Transform3D.IDENTITY
