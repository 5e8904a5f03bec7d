extends RefCounted
## 2,000 agents who walk through the demo's town, each to a goal of its own.

const _Town := preload("../town.gd")

const AGENTS := 2000
const RADIUS := 0.3
const SPEED := 3.0

var _starts := PackedVector3Array()
var _goals := PackedVector3Array()
var _streets: NavigationMesh


func _init() -> void:
	var town := _Town.new()
	_streets = town.navigation_mesh
	town.free()
	var corners := _streets.vertices
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var taken: Dictionary[Vector3i, bool] = {}
	while _goals.size() < AGENTS:
		var polygon := _streets.get_polygon(random.randi() % _streets.get_polygon_count())
		var spot := corners[polygon[0]].lerp(corners[polygon[1]], random.randf()).lerp(corners[polygon[2]], random.randf())
		if not taken.has(Vector3i(spot)):
			taken[Vector3i(spot)] = true
			(_starts if _starts.size() < AGENTS else _goals).append(spot)


## Godot's avoidance knows nothing of the mesh, so a game that keeps its agents on it has to put them back.
func with_godot(world: SeewayWorld, is_held: bool) -> Callable:
	_add_streets(world)
	var bodies: Array[Body] = []
	for i: int in AGENTS:
		var body := Body.new()
		body.position = _starts[i]
		body.goal = _goals[i]
		body.is_held = is_held
		world.add_child(body)
		bodies.append(body)
	return _have_set_out.bind(func(i: int) -> Vector3: return bodies[i].position)


func with_seeway(world: SeewayWorld, rate: float) -> Callable:
	_add_streets(world).add_child(SeewayWalls.new())
	world.crowd_rate = rate
	var crowd := SeewayCrowd.new()
	crowd.navigate = true
	crowd.radius = RADIUS
	crowd.max_speed = SPEED
	crowd.multimesh = MultiMesh.new()
	crowd.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	crowd.positions = _starts
	crowd.goals = _goals
	world.add_child(crowd)
	return _have_set_out.bind(func(i: int) -> Vector3: return crowd.positions[i])


func _add_streets(world: SeewayWorld) -> Node:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = _streets
	world.add_child(region)
	return region


func _have_set_out(position_of: Callable) -> bool:
	var walked := 0.0
	for i: int in AGENTS:
		var position: Vector3 = position_of.call(i)
		walked += position.distance_to(_starts[i]) / AGENTS
	return walked > 1.5


class Body:
	extends Node3D

	var agent := NavigationAgent3D.new()
	var goal: Vector3
	var is_held := false

	func _ready() -> void:
		agent.radius = RADIUS
		agent.max_speed = SPEED
		agent.avoidance_enabled = true
		agent.velocity_computed.connect(_move)
		add_child(agent)
		agent.target_position = goal

	func _physics_process(_delta: float) -> void:
		agent.velocity = position.direction_to(agent.get_next_path_position()) * SPEED

	func _move(velocity: Vector3) -> void:
		position += velocity / 60.0
		if is_held and velocity:
			position = NavigationServer3D.map_get_closest_point(agent.get_navigation_map(), position)
