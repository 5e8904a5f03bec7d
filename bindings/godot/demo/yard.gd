extends NavigationRegion3D
## Bakes the ground between its boxes. Guards walk on it, and noises go round corners over it.


func _ready() -> void:
	var source := NavigationMeshSourceGeometryData3D.new()
	for box: CSGBox3D in find_children("*", "CSGBox3D"):
		var mesh := BoxMesh.new()
		mesh.size = box.size
		source.add_faces(mesh.get_faces(), box.transform)
	var ground := NavigationMesh.new()
	ground.region_min_size = 8.0
	NavigationServer3D.bake_from_source_geometry_data(ground, source)
	navigation_mesh = ground
	add_child(SeewayWalls.new())
