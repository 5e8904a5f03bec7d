extends Label
## The keys that the scenes share.

@export var world: SeewayWorld
@export_file("*.tscn") var other_scene: String


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key.pressed or key.echo:
		return
	if key.physical_keycode == KEY_F1:
		world.debug_enabled = not world.debug_enabled
	elif key.physical_keycode == KEY_TAB:
		get_tree().change_scene_to_file(other_scene)
