extends RefCounted
# A world's smoke and lights, as rows.

const _Characters := preload("characters.gd")
const _Light := preload("../light.gd")
const _Native := preload("native.gd")
const _Smoke := preload("../smoke.gd")

# The kinds of seeway_light.
enum { _POINT, _SPOT, _SUN }

var smoke: Dictionary[int, _Smoke] = {}
var lights: Dictionary[int, _Light] = {}
# The instance id of the node of each row in the last look.
var smoke_rows := PackedInt64Array()
var light_rows := PackedInt64Array()

var _native: _Native
var _characters: _Characters


func _init(native: _Native, characters: _Characters) -> void:
	_native = native
	_characters = characters


func admit(node: Node) -> void:
	if node is _Smoke:
		smoke[node.get_instance_id()] = node
	else:
		lights[node.get_instance_id()] = node


func dismiss(id: int) -> void:
	smoke.erase(id)
	lights.erase(id)


# Takes the id of the World3D that counts.
func add_rows(space: int) -> void:
	smoke_rows.clear()
	light_rows.clear()
	for id: int in smoke:
		if smoke[id].get_world_3d().get_instance_id() == space and _add_smoke(smoke[id]):
			smoke_rows.append(id)
	for id: int in lights:
		if _add_light(lights[id], _characters.bodies[id], space):
			light_rows.append(id)


func _add_smoke(ball: _Smoke) -> bool:
	var radius := ball._global_radius()
	if not (ball.is_visible_in_tree() and ball.density > 0.0 and radius > 0.0):
		return false
	return _native.run(&"add_smoke", [ball.global_position, radius, ball.density], ball) == 0


func _add_light(node: _Light, body: int, space: int) -> bool:
	var light := node.get_parent() as Light3D
	if not light or not light.is_visible_in_tree() or light.light_negative or light.editor_only or light.get_world_3d().get_instance_id() != space:
		return false
	var kind := _SUN
	var reach := 0.0
	var angle := 0.0
	if light is not DirectionalLight3D:
		kind = _SPOT if light is SpotLight3D else _POINT
		reach = light.get_param(Light3D.PARAM_RANGE)
		angle = minf(2.0 * deg_to_rad(light.get_param(Light3D.PARAM_SPOT_ANGLE)), TAU - _Native.ALMOST_ZERO) if kind == _SPOT else 0.0
	var color := light.light_color.srgb_to_linear()
	var intensity := node.intensity * light.light_energy * maxf(color.r, maxf(color.g, color.b))
	var direction := -light.global_basis.z
	if not (intensity > 0.0 and (kind == _SUN or reach > 0.0) and (kind != _SPOT or angle > 0.0)) or direction.is_zero_approx():
		return false
	var decay := light.get_param(Light3D.PARAM_ATTENUATION)
	var softness := maxf(light.get_param(Light3D.PARAM_SPOT_ATTENUATION), 0.0)
	return _native.run(&"add_light", [kind, body, light.global_position, direction, intensity, reach, decay, angle, softness], node) == 0
