extends RefCounted
# The walls along the regions, for agents that do not navigate. Which edges are a border depends on which regions and links an
# agent uses. So each kind of agent, by its avoidance mask and navigation layers, gets a bit, and a wall has those of the kinds that it stops.

const _Avoider := preload("avoider.gd")
const _Native := preload("native.gd")
const _Plan := preload("plan.gd")

# In metres. Regions that are baked side by side meet to within a fraction of Godot's cell.
const WELD_DISTANCE := 0.05
# The library has room for so many. Any more count as the first.
const _MAX_KINDS := 31

# Both ends of each wall on the ground, by whether it is 2D. For the overlay.
var segments: Array[PackedVector3Array] = [PackedVector3Array(), PackedVector3Array()]

# A game whose agents all navigate needs none, and would pay for them each time that a link or a region moves.
var is_wanted := false

var _native: _Native
var _bits: Dictionary[Vector2i, int] = {Vector2i.ONE: 1}
# The navigation layers and the crossings of each link, by its number.
var _links: Dictionary[int, Array] = {}
# The first id, the number and the ends of the walls of each border, by all that decides them.
var _made: Dictionary[Array, Array] = {}
var _next_id := 1 << 62
var _is_stale := false


func _init(native: _Native) -> void:
	_native = native


# What an agent's row has for navigation layers.
func layers_for(node: _Avoider) -> int:
	if node.navigate:
		return node.navigation_layers
	is_wanted = is_wanted or not node.get(&"driven")
	var kind := Vector2i(node.avoidance_mask, node._walked_layers())
	if not _bits.has(kind) and _bits.size() < _MAX_KINDS:
		_bits[kind] = 1 << _bits.size()
		_is_stale = true
	return _bits.get(kind, 1)


# Takes both ends, in metres, of each way that a link leads. With none, it is gone.
func set_link(number: int, navigation_layers: int, crossings: PackedVector3Array) -> void:
	if crossings.is_empty():
		_is_stale = _links.erase(number) or _is_stale
	else:
		_links[number] = [navigation_layers, crossings]
		_is_stale = true


func spoil() -> void:
	_is_stale = true


func update(plans: Dictionary[int, _Plan], metres_per_pixel: float) -> void:
	if not (_is_stale and is_wanted):
		return
	_is_stale = false
	var made: Dictionary[Array, Array] = {}
	segments = [PackedVector3Array(), PackedVector3Array()]
	var wanted := _borders_of(plans)
	for border: Array in wanted:
		var regions: Array = border[0]
		var flat: bool = regions[0].flat
		var key := border + [wanted[border], metres_per_pixel if flat else 1.0]
		made[key] = _made[key] if _made.has(key) else _make.callv(key)
		_made.erase(key)
		segments[int(flat)] += made[key][2]
	for walls: Array in _made.values():
		_native.run(&"remove_walls", walls.slice(0, 2))
	_made = made


# The bits of each border, which is its regions and its crossings. Regions join if their walls are on the same layers.
func _borders_of(plans: Dictionary[int, _Plan]) -> Dictionary[Array, int]:
	var groups: Dictionary[Array, Array] = {}
	for plan: _Plan in plans.values():
		if not plan.triangles.is_empty():
			var group: Array = groups.get_or_add([plan.flat, plan.layers], [])
			group.append(plan)
	var borders: Dictionary[Array, int] = {}
	for kind: Vector2i in _bits:
		var crossings := PackedVector3Array()
		for link: Array in _links.values():
			crossings += link[1] if link[0] & kind.y else PackedVector3Array()
		var has_ground := plans.values().any(func(plan: _Plan) -> bool: return not plan.triangles.is_empty() and plan.navigation_layers & kind.y != 0)
		for group: Array in groups:
			# An agent with no region on its layers is held by all.
			var regions := groups[group].filter(func(plan: _Plan) -> bool: return not has_ground or plan.navigation_layers & kind.y != 0)
			if group[1] & kind.x and not regions.is_empty():
				borders[[regions, crossings]] = borders.get([regions, crossings], 0) | _bits[kind]
	return borders


func _make(regions: Array, crossings: PackedVector3Array, bits: int, metres: float) -> Array:
	var triangles := PackedVector3Array()
	var heights: Array[float] = []
	var weld := WELD_DISTANCE
	for plan: _Plan in regions:
		triangles.append_array(plan.triangles)
		heights.append(plan.height)
		if regions.size() > 1:
			weld = maxf(weld, plan.margin * metres)
	var scaled := Transform3D.IDENTITY.scaled(Vector3.ONE * metres)
	var ends := PackedVector3Array()
	var count := maxi(_native.run(&"set_navmesh", [_next_id, bits, 0.0 if heights.has(0.0) else heights.max(), weld, scaled * triangles, crossings, ends]), 0)
	_next_id += count
	return [_next_id - count, count, scaled.affine_inverse() * ends]
