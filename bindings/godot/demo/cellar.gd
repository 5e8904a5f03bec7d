extends NavigationRegion2D
## Lays the tiles of the 2D level, bakes the floor between its walls, and hangs the fog's texture over it.

const TILE := 32
const PLAN: Array[String] = [
	"####################################",
	"#........#............#............#",
	"#........#............#............#",
	"#........#...##..##...#....####....#",
	"#............##..##................#",
	"#..................................#",
	"#........#............#............#",
	"####..####............#....####....#",
	"#........#...##..##...#............#",
	"#........#...##..##...#######..#####",
	"#..##....#............#............#",
	"#..##....#............#............#",
	"#........######..######...##.......#",
	"#........#............#...##.......#",
	"#..................................#",
	"#..................................#",
	"#........#....##......#............#",
	"#........#....##......#............#",
	"####################################",
]

@export var fog: SeewayFog2D
@export var shroud: Sprite2D

@onready var _tiles: TileMapLayer = $Tiles


func _ready() -> void:
	var source := NavigationMeshSourceGeometryData2D.new()
	source.add_traversable_outline(_outline_of(Rect2(0, 0, PLAN[0].length() * TILE, PLAN.size() * TILE)))
	_tiles.tile_set = _draw_tiles()
	for y: int in PLAN.size():
		for x: int in PLAN[y].length():
			var is_wall := PLAN[y][x] == "#"
			_tiles.set_cell(Vector2i(x, y), 0, Vector2i(int(is_wall), 0))
			if is_wall:
				source.add_obstruction_outline(_outline_of(Rect2(x * TILE, y * TILE, TILE, TILE)))
	var ground := NavigationPolygon.new()
	ground.agent_radius = 13.0
	NavigationServer2D.bake_from_source_geometry_data(ground, source)
	navigation_polygon = ground
	add_child(SeewayWalls2D.new())
	shroud.texture = fog.texture
	shroud.scale = fog.size / fog.texture.get_size()


# A floor, and a wall with a collision polygon, which is what blocks sight.
func _draw_tiles() -> TileSet:
	var picture := Image.create_empty(2 * TILE, TILE, false, Image.FORMAT_RGB8)
	picture.fill(Color(0.24, 0.26, 0.3))
	picture.fill_rect(Rect2i(1, 1, TILE - 1, TILE - 1), Color(0.28, 0.3, 0.35))
	picture.fill_rect(Rect2i(TILE, 0, TILE, TILE), Color(0.68, 0.62, 0.54))
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(picture)
	atlas.texture_region_size = Vector2i(TILE, TILE)
	var tiles := TileSet.new()
	tiles.tile_size = atlas.texture_region_size
	tiles.add_physics_layer()
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2i(0, 0))
	atlas.create_tile(Vector2i(1, 0))
	var wall := atlas.get_tile_data(Vector2i(1, 0), 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(0, 0, _outline_of(Rect2(-TILE / 2.0, -TILE / 2.0, TILE, TILE)))
	return tiles


func _outline_of(box: Rect2) -> PackedVector2Array:
	return [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]
