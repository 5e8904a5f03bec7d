extends Node3D
## Races query_rays() against intersect_ray() in a level, with the same rays between places at a person's eye height.

const RAYS := 100000
const ROUNDS := 9
const EYE_HEIGHT := 1.6

var from := PackedVector3Array()
var to := PackedVector3Array()
## Whether the two found the same rays blocked, but for a few that graze an edge.
var agree := true

var _world := SeewayWorld.new()


## Milliseconds in each round. For Seeway there are two figures: by the clock from the call to the answer, and of those, what
## the game's own thread spent in the call and in the frames until then. Freeing the answers is counted on both sides.
func race(obj_path: String) -> Dictionary[String, PackedFloat64Array]:
	await _build(obj_path)
	var times: Dictionary[String, PackedFloat64Array] = {}
	for turn: int in ROUNDS:
		var figures: Dictionary[String, float] = {}
		var start := Time.get_ticks_usec()
		var theirs := _blocked_in_physics()
		figures["Godot"] = (Time.get_ticks_usec() - start) / 1000.0
		for title: String in ["dictionaries", "packed"]:
			var ours := await _time(title, figures)
			agree = agree and absi(ours - theirs) < 0.001 * RAYS
		for title: String in figures:
			var all: PackedFloat64Array = times.get_or_add(title, PackedFloat64Array())
			all.append(figures[title])
	return times


# Returns how many rays are blocked. Counting them is not timed.
func _time(title: String, figures: Dictionary[String, float]) -> int:
	var rested: Array[int] = [0]
	var rest := func() -> void:
		var before := Time.get_ticks_usec()
		OS.delay_usec(500)
		rested[0] += Time.get_ticks_usec() - before
	get_tree().process_frame.connect(rest)
	var start := Time.get_ticks_usec()
	var answer: Variant = await (_world.query_rays_packed if title == "packed" else _world.query_rays).call(from, to)
	start -= Time.get_ticks_usec()
	get_tree().process_frame.disconnect(rest)
	var blocked := 0
	for i: int in RAYS:
		blocked += 1 if (answer["blocked"][i] if title == "packed" else answer[i]["blocked"]) else 0
	await get_tree().process_frame
	start += Time.get_ticks_usec()
	answer = null
	figures[title] = (Time.get_ticks_usec() - start) / 1000.0
	figures[title + " on the game's thread"] = figures[title] - rested[0] / 1000.0
	return blocked


# One query is used again for all, which is the fastest way.
func _blocked_in_physics() -> int:
	var space := get_world_3d().direct_space_state
	var query := PhysicsRayQueryParameters3D.new()
	var blocked := 0
	for i: int in RAYS:
		query.from = from[i]
		query.to = to[i]
		if space.intersect_ray(query):
			blocked += 1
	return blocked


func _build(obj_path: String) -> void:
	var faces := _faces_of(obj_path)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = faces
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var level := MeshInstance3D.new()
	level.mesh = mesh
	var shape := ConcavePolygonShape3D.new()
	shape.backface_collision = true
	shape.set_faces(faces)
	var body := StaticBody3D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	_world.backend = SeewayWorld.Backend.CPU
	for node: Node in [level, body, SeewayOccluder.new()]:
		_world.add_child(node)
	add_child(_world)
	_choose_rays(faces)
	await _world.query_rays(from, to)


# Each end is above a random point of the floors.
func _choose_rays(faces: PackedVector3Array) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var areas := PackedFloat32Array()
	for i: int in range(0, faces.size(), 3):
		var normal := (faces[i + 1] - faces[i]).cross(faces[i + 2] - faces[i])
		areas.append(normal.length() if normal.normalized().y > 0.8 else 0.0)
	var ends := PackedVector3Array()
	for i: int in 2000:
		var first := 3 * random.rand_weighted(areas)
		ends.append(faces[first].lerp(faces[first + 1].lerp(faces[first + 2], random.randf()), sqrt(random.randf())) + Vector3.UP * EYE_HEIGHT)
	for i: int in RAYS:
		from.append(ends[random.randi() % ends.size()])
		to.append(ends[random.randi() % ends.size()])


func _faces_of(obj_path: String) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var faces := PackedVector3Array()
	for line: String in FileAccess.get_file_as_string(obj_path).split("\n"):
		var words := line.strip_edges().split(" ", false)
		if line.begins_with("v "):
			corners.append(Vector3(float(words[1]), float(words[2]), float(words[3])))
		for last: int in range(3, words.size()) if line.begins_with("f ") else []:
			for word: int in [1, last - 1, last]:
				faces.append(corners[int(words[word].get_slice("/", 0)) - 1])
	return faces
