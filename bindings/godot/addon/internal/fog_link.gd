@tool
extends "link.gd"
# What SeewayFog and SeewayFog2D share, which can have no base script: the cells as they were last read, and their texture.

const _Dimension := preload("dimension.gd")

# The bytes of a cell.
enum { SEEN, EXPLORED, CELL_BYTES }

const _MAX_RESOLUTION := 4096

var cells := PackedByteArray()
# Until the world has acted on forget().
var is_forgetting := false

var _grid := Vector2i.ZERO
# From metres to cells, whose X and Z are the column and the row.
var _to_cells := Transform3D.IDENTITY
var _dimension: _Dimension
var _texture: ImageTexture


func notify(what: int) -> void:
	super(what)
	follow_moves(what)


func forget() -> void:
	is_forgetting = true
	touch()


func warnings() -> PackedStringArray:
	var found := super()
	var size: Vector2 = _node().get(&"size")
	if not (size.x > 0.0 and size.y > 0.0):
		found.append("Both sides of its size must be above zero.")
	if _node().get(&"layers") == 0:
		found.append("It is on no layer, so no eye reveals it.")
	return found


# The columns and rows that its properties ask for.
func wanted_grid() -> Vector2i:
	var size: Vector2 = _node().get(&"size")
	var resolution: int = _node().get(&"resolution")
	if not (size.x > 0.0 and size.y > 0.0 and size.is_finite()):
		return Vector2i.ONE
	return Vector2i((size / maxf(size.x, size.y) * clampi(resolution, 1, _MAX_RESOLUTION)).round()).maxi(1)


# Takes the grid that the library now has. from_cells goes from a column and a row to metres.
func lay_out(grid: Vector2i, from_cells: Transform3D, dimension: _Dimension) -> void:
	_grid = grid
	_to_cells = from_cells.affine_inverse()
	_dimension = dimension
	cells.resize(grid.x * grid.y * CELL_BYTES)


# Call it once the cells have been read.
func upload() -> void:
	if not _texture:
		return
	if Vector2i(_texture.get_size()) == _grid:
		_texture.update(_image())
	else:
		_texture.set_image(_image())


# It is made when it is first wanted, so that a server uploads nothing.
func texture() -> Texture2D:
	if not _texture:
		_texture = ImageTexture.create_from_image(_image())
	return _texture


func value_at(point: Variant, byte: int) -> float:
	if not _dimension:
		return 0.0
	var cell := _to_cells * _dimension.lift(point)
	if not (cell.x >= 0.0 and cell.x < _grid.x and cell.z >= 0.0 and cell.z < _grid.y):
		return 0.0
	return cells[(int(cell.z) * _grid.x + int(cell.x)) * CELL_BYTES + byte] / 255.0


func _image() -> Image:
	if not _dimension:
		return Image.create_empty(wanted_grid().x, wanted_grid().y, false, Image.FORMAT_RG8)
	return Image.create_from_data(_grid.x, _grid.y, false, Image.FORMAT_RG8, cells)
