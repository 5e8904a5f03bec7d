extends SceneTree
## Uses the addon in a project that the editor has never opened, from a folder of another name.


func _initialize() -> void:
	var world := _add(root, "world")
	var eye := _add(world, "eye")
	var body := MeshInstance3D.new()
	body.mesh = CapsuleMesh.new()
	body.position.z = -5.0
	world.add_child(body)
	_add(body, "target")
	_add(body, "agent")
	for kind: String in ["occluder", "smoke", "light", "walls", "crowd", "walls_2d", "crowd_2d", "ear", "cone", "fog", "eye_2d", "target_2d", "occluder_2d", "ear_2d", "cone_2d", "fog_2d"]:
		_add(world, kind).set(&"enabled", false)
	await Signal(eye, &"target_seen")
	print("PASSED: a project with no cache")
	quit()


func _add(parent: Node, kind: String) -> Node:
	var script: GDScript = load("res://third party/seeway/%s.gd" % kind)
	var node: Node = script.new()
	parent.add_child(node)
	return node
