extends RefCounted
## What the suites share. They run with a fixed time step and as fast as they can, so they count
## frames, and wait for batches and never for the clock.

var tree: SceneTree
var backend: SeewayWorld.Backend
var world: SeewayWorld
## The names of the eye signals that have been sent, in order.
var signals: Array[String] = []
## Leaves the world at work when the test ends, for the game to quit on.
var keeps_world := false

var _test: String
var _checks := 0
var _failures := 0


func run(its_tree: SceneTree, its_backend: SeewayWorld.Backend, test: String) -> bool:
	tree = its_tree
	backend = its_backend
	_test = test
	await tree.process_frame
	world = add(tree.root, new_world())
	await call(test)
	if is_instance_valid(world) and not keeps_world:
		world.free()
	tree.paused = false
	check(_checks > 0, "it checked nothing")
	return _failures == 0


func check(holds: bool, what: String) -> void:
	_checks += 1
	if not holds:
		_failures += 1
		print("FAILED %s: %s" % [_test, what])


func equal(got: Variant, wanted: Variant, what: String) -> void:
	var same: bool = typeof(got) == typeof(wanted) and got == wanted
	check(same, "%s is %s, and should be %s" % [what, got, wanted])


func near(got: Variant, wanted: float, tolerance: float, what: String) -> void:
	var number: float = got
	check(absf(number - wanted) <= tolerance, "%s is %s, and should be %s within %s" % [what, got, wanted, tolerance])


## Checks the signals since the last call.
func sent(wanted: Array[String], when: String) -> void:
	equal(signals, wanted, "the list of signals " + when)
	signals = []


func frames(count: int) -> void:
	for i: int in count:
		await tree.physics_frame
	await tree.process_frame


## Waits until the eyes have seen the scene as it is now.
func settle(in_world: SeewayWorld = world) -> void:
	await frames(2)
	await batch(in_world)


## Waits for one whole batch, leaving the processor to it.
func batch(in_world: SeewayWorld = world) -> void:
	var rest := OS.delay_usec.bind(500)
	tree.process_frame.connect(rest)
	await in_world.query_exposure([Vector3(0, -1000, 0)])
	tree.process_frame.disconnect(rest)
	await tree.process_frame


func new_world() -> SeewayWorld:
	var made := SeewayWorld.new()
	made.backend = backend
	return made


func add(parent: Node, node: Node, properties: Dictionary[StringName, Variant] = {}) -> Variant:
	for property: StringName in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func box_mesh(size: Vector3) -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = size
	return mesh


func box(parent: Node, at: Vector3, size: Vector3) -> MeshInstance3D:
	return add(parent, MeshInstance3D.new(), {"position": at, "mesh": box_mesh(size)})


## An eye at the origin, whose sight signals are noted.
func new_eye(parent: Node = world) -> SeewayEye:
	var eye: SeewayEye = add(parent, SeewayEye.new(), {"rays_per_target": 1024})
	note(eye, ["target_seen", "target_lost"])
	return eye


func note(node: Node, names: Array[String]) -> void:
	for event: String in names:
		node.connect(event, _note.bind(event))


## A thin target of 2 by 2 m, 10 m in front of the origin. What is 1 m wide at half the way just hides it.
func new_target(parent: Node = world) -> SeewayTarget:
	return add(box(parent, Vector3(0, 0, -10), Vector3(2, 2, 0.01)), SeewayTarget.new())


## An occluder that hides all of new_target().
func new_wall(parent: Node = world) -> SeewayOccluder:
	return add(box(parent, Vector3(0, 0, -5), Vector3(4, 4, 0.01)), SeewayOccluder.new())


## A static body with a collision shape and an occluder, in 2D.
func wall_2d(at: Vector2, size: Vector2, parent: Node = world) -> StaticBody2D:
	var wall: StaticBody2D = add(parent, StaticBody2D.new(), {"position": at})
	var shape := RectangleShape2D.new()
	shape.size = size
	add(wall, CollisionShape2D.new(), {"shape": shape})
	add(wall, SeewayOccluder2D.new())
	return wall


## A round character of radius 10 with a target, in 2D.
func person_2d(at: Vector2, parent: Node = world) -> CharacterBody2D:
	var body: CharacterBody2D = add(parent, CharacterBody2D.new(), {"position": at})
	add(body, CollisionShape2D.new(), {"name": "Shape", "shape": CircleShape2D.new()})
	add(body, SeewayTarget2D.new(), {"name": "Target"})
	return body


## Waits until every sense has caught up, in 2D too, and a fog has had an update.
func sense(in_world: SeewayWorld = world) -> void:
	in_world.latency = 1
	await frames(14)


func body_of(node: Node) -> Node3D:
	return node.get_parent()


## Settles, and checks how much of a target an eye sees.
func shows(eye: SeewayEye, target: Node, wanted: float, when: String) -> void:
	await settle()
	near(eye.visibility_of(target), wanted, 0.0 if wanted == 0.0 else 0.04, "the visibility " + when)


func _note(_target: Node, event: String) -> void:
	signals.append(event)
