@tool
extends "link.gd"
# What SeewayWalls and SeewayWalls2D share. One is a Node3D and the other a Node2D, so they can have
# no base script, and each has this as its link instead.

const _Plan := preload("plan.gd")


func notify(what: int) -> void:
	super(what)
	follow_moves(what)


func warnings() -> PackedStringArray:
	var found := super()
	var region := _region()
	if region and _polygon_count(_polygons_of(region)) == 0:
		found.append("The navigation region has no polygons. Bake it.")
	elif not region and len(_node().get(&"vertices")) < 2:
		var advice := "NavigationRegion2D. In 3D, use SeewayWalls." if _is_flat() else "NavigationRegion3D. In 2D, use SeewayWalls2D."
		found.append("It needs two or more vertices, or a " + advice)
	return found


# What can change about the region without a signal. It is empty if there is no region.
func region_state() -> Array:
	var region := _region()
	if not region:
		return []
	return [region.get(&"global_transform"), _polygons_of(region), region.get(&"navigation_layers"), region.get(&"travel_cost")] if _is_active(region) else [null]


func plan() -> _Plan:
	var walls := _node()
	var made := _Plan.new()
	made.flat = _is_flat()
	made.layers = walls.get(&"avoidance_layers")
	if not made.flat:
		var height: float = walls.get(&"height")
		made.height = maxf(height, 0.0)
	var closed: bool = walls.get(&"closed")
	made.add_outline(_in_world(walls, walls.get(&"vertices")), closed)

	var region := _region()
	if not region:
		return made
	for event: StringName in [&"navigation_polygon_changed" if made.flat else &"navigation_mesh_changed", &"bake_finished"]:
		if not region.is_connected(event, touch):
			region.connect(event, touch)
	var polygons := _polygons_of(region)
	if polygons and _is_active(region):
		made.navigation_layers = region.get(&"navigation_layers")
		made.travel_cost = region.get(&"travel_cost")
		made.margin = _margin_of(region)
		var corners := _in_world(region, polygons.call(&"get_vertices"))
		for i: int in _polygon_count(polygons):
			var polygon: PackedInt32Array = polygons.call(&"get_polygon", i)
			made.add_polygon(corners, polygon)
	return made


func _margin_of(region: Node) -> float:
	var map: RID = region.call(&"get_navigation_map")
	var server: Object = Engine.get_singleton(&"NavigationServer2D" if _is_flat() else &"NavigationServer3D")
	if not server or not map.is_valid() or not region.get(&"use_edge_connections") or not server.call(&"map_get_use_edge_connections", map):
		return 0.0
	return server.call(&"map_get_edge_connection_margin", map)


func _is_flat() -> bool:
	return _node() is Node2D


func _region() -> Node:
	var chosen: Variant = _node().get(&"navigation_region")
	if is_instance_valid(chosen):
		return chosen
	var parent := _node().get_parent()
	var is_region := parent is NavigationRegion2D if _is_flat() else parent is NavigationRegion3D
	return parent if is_region and len(_node().get(&"vertices")) == 0 else null


func _is_active(region: Node) -> bool:
	return region.is_inside_tree() and region.get(&"enabled")


# A NavigationMesh, a NavigationPolygon or null.
func _polygons_of(region: Node) -> Resource:
	return region.get(&"navigation_polygon" if _is_flat() else &"navigation_mesh")


func _polygon_count(polygons: Resource) -> int:
	return polygons.call(&"get_polygon_count") if polygons else 0


# From a node's space to global space, where 2D lies on the ground.
func _in_world(node: Node, points: Variant) -> PackedVector3Array:
	var placed: Variant = node.get(&"global_transform") * points
	if not _is_flat():
		return placed
	var flat: PackedVector2Array = placed
	return _Plan.on_ground(flat)
