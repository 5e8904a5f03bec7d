@tool
extends RefCounted
# Reads Godot's kinds of 2D geometry as pieces, in pixels.

const _Geometry := preload("geometry.gd")
const _Piece := preload("piece.gd")

# The first four are the bits of SeewayOccluder2D.sources.
enum { NOTHING = 0, COLLIDERS = 1, POLYGONS = 2, LIGHT_OCCLUDERS = 4, TILES = 8, SPRITES = 16 }

const ALL_LAYERS := 0xFFFFFFFF

# A TileMapLayer with more cells than this is too slow to check for edits.
const _MAX_CHECKED_CELLS := 16384
# One with more than this is cut into squares of 32 cells, so that an edit builds only one mesh again.
const _MAX_WHOLE_CELLS := 2048
const _CHUNK_BITS := 5
# In pixels: how far a world boundary reaches each way.
const _BOUNDARY_REACH := 1e5
const _TURNS := TileSetAtlasSource.TRANSFORM_FLIP_H | TileSetAtlasSource.TRANSFORM_FLIP_V | TileSetAtlasSource.TRANSFORM_TRANSPOSE


static func kind_of(node: Node) -> int:
	if node is not Node2D:
		return NOTHING
	if node is CollisionShape2D or node is CollisionPolygon2D:
		return COLLIDERS
	if node is Sprite2D or node is AnimatedSprite2D:
		return SPRITES
	return POLYGONS if node is Polygon2D else LIGHT_OCCLUDERS if node is LightOccluder2D else TILES if node is TileMapLayer else NOTHING


# The shape of an area, such as a trigger or a weapon's reach, is no thing, unless the area itself was chosen.
static func is_trigger(node: Node, anchor: Node) -> bool:
	return kind_of(node) == COLLIDERS and node.get_parent() is Area2D and node.get_parent() != anchor and node != anchor


# A polygon that blends is drawn over the world, as a shadow, a marker or a vision cone is.
static func is_effect(node: Node) -> bool:
	var polygon := node as Polygon2D
	if not polygon:
		return false
	var material := polygon.material as CanvasItemMaterial
	return polygon.color.a * polygon.self_modulate.a * polygon.modulate.a < 1.0 or (material != null and material.blend_mode in [
		CanvasItemMaterial.BLEND_MODE_ADD, CanvasItemMaterial.BLEND_MODE_SUB, CanvasItemMaterial.BLEND_MODE_MUL,
	])


# A mask other than ALL_LAYERS leaves out the bodies and tiles that are on none of its physics layers.
static func pieces_of(node: Node, collision_mask := ALL_LAYERS) -> Array[_Piece]:
	if node is TileMapLayer:
		return _pieces_of_tiles(node as TileMapLayer, collision_mask)
	var piece := _Piece.new()
	match kind_of(node):
		COLLIDERS:
			var body := node.get_parent() as CollisionObject2D
			if not node.get(&"disabled") and (not body or _is_on(body.collision_layer, collision_mask)):
				_add_collider(piece, node)
		POLYGONS:
			_add_polygon(piece, node as Polygon2D)
		LIGHT_OCCLUDERS:
			var occluder := (node as LightOccluder2D).occluder
			if occluder:
				piece.origin = occluder
				piece.add_outline(occluder.polygon, occluder.closed)
		SPRITES:
			_add_rectangle(piece, _rectangle_of_sprite(node))
	if piece.points.is_empty():
		return []
	return [piece]


static func circle(radius: float) -> _Piece:
	var piece := _Piece.new()
	piece.radius = radius
	piece.add_outline([Vector2.ZERO], false)
	return piece


static func fingerprint(node: Node, cells: int) -> int:
	var tiles := node as TileMapLayer
	if tiles:
		return hash([tiles.tile_set, tiles.enabled, tiles.collision_enabled, tiles.tile_map_data if cells <= _MAX_CHECKED_CELLS else PackedByteArray()])
	return hash([_Geometry.fingerprint_of_pieces(pieces_of(node)), is_effect(node), node.get(&"shape"), node.get(&"occluder"), node.get_parent().get(&"collision_layer")])


static func _is_on(layers: int, mask: int) -> bool:
	return mask & ALL_LAYERS == ALL_LAYERS or layers & mask != 0


static func _add_collider(piece: _Piece, node: Node) -> void:
	if node is CollisionPolygon2D:
		piece.add_outline((node as CollisionPolygon2D).polygon, true)
		return
	var shape := (node as CollisionShape2D).shape
	piece.origin = shape
	if shape is RectangleShape2D:
		_add_rectangle(piece, shape.get_rect())
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		piece.radius = shape.get(&"radius")
		var end := Vector2(0.0, (shape as CapsuleShape2D).height / 2.0 - piece.radius) if shape is CapsuleShape2D else Vector2.ZERO
		if piece.radius > 0.0:
			piece.add_outline([-end, end] if end.y > 0.0 else [Vector2.ZERO], false)
	elif shape is ConvexPolygonShape2D:
		piece.add_outline((shape as ConvexPolygonShape2D).points, true)
	elif shape is SegmentShape2D:
		piece.add_outline([(shape as SegmentShape2D).a, (shape as SegmentShape2D).b], false)
	elif shape is ConcavePolygonShape2D:
		var ends := (shape as ConcavePolygonShape2D).segments
		for i: int in range(0, ends.size() - 1, 2):
			piece.add_outline(ends.slice(i, i + 2), false)
	elif shape is WorldBoundaryShape2D:
		var boundary := shape as WorldBoundaryShape2D
		var middle := boundary.normal * boundary.distance
		var along := boundary.normal.orthogonal() * _BOUNDARY_REACH
		piece.add_outline([middle - along, middle + along], false)


static func _add_polygon(piece: _Piece, node: Polygon2D) -> void:
	var points := Transform2D(0.0, node.offset) * node.polygon
	if node.polygons.is_empty() or node.invert_enabled:
		piece.add_outline(points.slice(0, maxi(points.size() - node.internal_vertex_count, 0)), true)
		return
	for indices: PackedInt32Array in node.polygons:
		var corners := PackedVector2Array()
		for index: int in indices:
			if index >= 0 and index < points.size():
				corners.append(points[index])
		piece.add_outline(corners, true)


static func _add_rectangle(piece: _Piece, box: Rect2) -> void:
	if box.size != Vector2.ZERO:
		piece.add_outline([box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)], true)


static func _rectangle_of_sprite(node: Node) -> Rect2:
	if node is Sprite2D:
		return (node as Sprite2D).get_rect() if (node as Sprite2D).texture else Rect2()
	var sprite := node as AnimatedSprite2D
	var frames := sprite.sprite_frames
	var has_frame := frames and frames.has_animation(sprite.animation) and sprite.frame < frames.get_frame_count(sprite.animation)
	var texture := frames.get_frame_texture(sprite.animation, sprite.frame) if has_frame else null
	if not texture:
		return Rect2()
	return Rect2(sprite.offset - (texture.get_size() / 2.0 if sprite.centered else Vector2.ZERO), texture.get_size())


# The first has no outlines, and is there so that any edit of the tile set is noticed.
static func _pieces_of_tiles(tiles: TileMapLayer, collision_mask: int) -> Array[_Piece]:
	var layers := range(tiles.tile_set.get_physics_layers_count()) if tiles.tile_set and tiles.enabled and tiles.collision_enabled else []
	if layers.is_empty():
		return []
	layers = layers.filter(func(layer: int) -> bool: return _is_on(tiles.tile_set.get_physics_layer_collision_layer(layer), collision_mask))
	var cells := tiles.get_used_cells()
	var pieces: Array[_Piece] = [_Piece.new()]
	pieces[0].origin = tiles.tile_set
	pieces[0].cells = cells.size()
	var polygons_of: Dictionary[Vector4i, Array] = {}
	var chunks: Dictionary[Vector2i, _Piece] = {}
	for cell: Vector2i in cells:
		var coordinates := tiles.get_cell_atlas_coords(cell)
		var kind := Vector4i(tiles.get_cell_source_id(cell), coordinates.x, coordinates.y, tiles.get_cell_alternative_tile(cell))
		if not polygons_of.has(kind):
			polygons_of[kind] = _polygons_at(tiles, cell, layers)
		for polygon: PackedVector2Array in polygons_of[kind]:
			var chunk := Vector2i(cell.x >> _CHUNK_BITS, cell.y >> _CHUNK_BITS) if cells.size() > _MAX_WHOLE_CELLS else Vector2i.ZERO
			if not chunks.has(chunk):
				chunks[chunk] = _Piece.new()
				pieces.append(chunks[chunk])
			chunks[chunk].add_outline(Transform2D(0.0, tiles.map_to_local(cell)) * polygon, true)
	return pieces


# Round the cell's middle. A scene has none, and nor has a tile that the set has lost, of which Godot would print an error.
static func _polygons_at(tiles: TileMapLayer, cell: Vector2i, layers: Array) -> Array[PackedVector2Array]:
	var source_id := tiles.get_cell_source_id(cell)
	var atlas := tiles.tile_set.get_source(source_id) as TileSetAtlasSource if tiles.tile_set.has_source(source_id) else null
	var coordinates := tiles.get_cell_atlas_coords(cell)
	var alternative := tiles.get_cell_alternative_tile(cell) & ~_TURNS
	if not (atlas and atlas.has_tile(coordinates) and atlas.has_alternative_tile(coordinates, alternative)):
		return []
	var tile := atlas.get_tile_data(coordinates, alternative)
	# A tile is transposed first, and then flipped.
	var turn := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if tiles.is_cell_transposed(cell) else Transform2D.IDENTITY
	turn = turn.scaled(Vector2(-1.0 if tiles.is_cell_flipped_h(cell) else 1.0, -1.0 if tiles.is_cell_flipped_v(cell) else 1.0))
	var polygons: Array[PackedVector2Array] = []
	for layer: int in layers:
		for i: int in tile.get_collision_polygons_count(layer):
			polygons.append(turn * tile.get_collision_polygon_points(layer, i))
	return polygons
