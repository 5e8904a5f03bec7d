extends Label
## Ends the game, when a guard catches the player or the player reaches the exit. R starts again.


func _ready() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).physical_keycode == KEY_R:
		get_tree().reload_current_scene()


func _exit_tree() -> void:
	get_tree().paused = false


func lose() -> void:
	_end("Caught!")


func win() -> void:
	_end("You got away!")


func _end(outcome: String) -> void:
	if not get_tree().paused:
		text = outcome + "\nR: play again"
		get_tree().paused = true
