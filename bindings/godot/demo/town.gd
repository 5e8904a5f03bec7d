extends NavigationRegion3D
## Builds turned houses on a square, and bakes the streets between them.

const LOTS := 10
const LOT := 14.0
const HEIGHT := 3.0


func _init() -> void:
	var half := LOTS * LOT / 2.0
	var source := NavigationMeshSourceGeometryData3D.new()
	source.add_faces([Vector3(-half, 0, -half), Vector3(half, 0, -half), Vector3(half, 0, half), Vector3(-half, 0, -half), Vector3(half, 0, half), Vector3(-half, 0, half)], Transform3D.IDENTITY)
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var stone := StandardMaterial3D.new()
	stone.albedo_color = Color(0.62, 0.6, 0.58)
	for i: int in LOTS * LOTS:
		if random.randf() < 0.15:
			continue
		var box := BoxMesh.new()
		box.size = Vector3(random.randf_range(5, 10), HEIGHT, random.randf_range(5, 10))
		box.material = stone
		var house := MeshInstance3D.new()
		house.mesh = box
		house.position = Vector3(i % LOTS + 0.5, 0, floorf(i / float(LOTS)) + 0.5) * LOT + Vector3(-half, HEIGHT / 2.0, -half)
		house.rotation.y = random.randf_range(-0.4, 0.4)
		add_child(house)
		var outline := PackedVector3Array()
		for corner: Vector3 in [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)]:
			outline.append(house.transform * (corner * box.size / 2.0))
		source.add_projected_obstruction(outline, -1.0, HEIGHT, false)
	var streets := NavigationMesh.new()
	NavigationServer3D.bake_from_source_geometry_data(streets, source)
	navigation_mesh = streets
	add_child(SeewayWalls.new())
