@tool
extends RefCounted
# The joints of one skin on one skeleton, for all the meshes that wear it.

signal posed

var joints: Array[Transform3D] = []

var _skeleton_id: int
var _skin: Skin
var _bones := PackedInt32Array()


static func skeleton_of(node: Node) -> Skeleton3D:
	var instance := node as MeshInstance3D
	return instance.get_node_or_null(instance.skeleton) as Skeleton3D if instance and instance.skeleton else null


# What a skin makes of its mesh before any animation.
static func first_joint_at_rest(skeleton: Skeleton3D, skin: Skin) -> Transform3D:
	var bone := _bone_of(skeleton, skin, 0) if skin and skin.get_bind_count() > 0 else -1
	return skeleton.get_bone_global_rest(bone) * skin.get_bind_pose(0) if bone >= 0 and bone < skeleton.get_bone_count() else Transform3D.IDENTITY


# Imported skins name their bones.
static func _bone_of(skeleton: Skeleton3D, skin: Skin, bind: int) -> int:
	return skeleton.find_bone(skin.get_bind_name(bind)) if skin.get_bind_name(bind) else skin.get_bind_bone(bind)


# A mesh with no skin of its own is bound to the skeleton at rest.
func _init(skeleton: Skeleton3D, skin: Skin) -> void:
	_skeleton_id = skeleton.get_instance_id()
	_skin = skin
	_bind()
	# Only during this signal do the poses include IK and the other modifiers.
	skeleton.skeleton_updated.connect(_read)
	skeleton.bone_list_changed.connect(_bind)


func _bind() -> void:
	var skeleton := instance_from_id(_skeleton_id) as Skeleton3D
	_bones.resize(_skin.get_bind_count() if _skin else skeleton.get_bone_count())
	for i: int in _bones.size():
		_bones[i] = _bone_of(skeleton, _skin, i) if _skin else i
	joints.resize(_bones.size())
	_read()


func _read() -> void:
	var skeleton := instance_from_id(_skeleton_id) as Skeleton3D
	var bone_count := skeleton.get_bone_count()
	for i: int in mini(_bones.size(), _skin.get_bind_count() if _skin else bone_count):
		var bone := _bones[i]
		if bone >= 0 and bone < bone_count:
			joints[i] = skeleton.get_bone_global_pose(bone) * (_skin.get_bind_pose(i) if _skin else skeleton.get_bone_global_rest(bone).affine_inverse())
	posed.emit()
