extends Label
## The keys that the scenes share.

@export var world: SeewayWorld
@export_file("*.tscn") var other_scene: String


## Where WASD point, with Y toward the bottom of the screen.
static func way() -> Vector2:
	return Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S)).limit_length()


static func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))


func _ready() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key.pressed or key.echo:
		return
	if key.physical_keycode == KEY_F1:
		world.debug_enabled = not world.debug_enabled
	elif key.physical_keycode == KEY_TAB:
		get_tree().change_scene_to_file(other_scene)
