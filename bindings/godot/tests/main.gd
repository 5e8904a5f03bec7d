extends Node
## Runs suites, by the arguments after "--": BACKEND SEED SUITE[:TEST]...
## A suite's tests are its methods that start with "test_". Each gets a new world.

const Suite := preload("suite.gd")


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments[0] == "bench":
		get_tree().change_scene_to_file.call_deferred("res://bench/bench.tscn")
		return
	# The runner outlives the scenes that the tests change to.
	get_tree().current_scene = null
	process_mode = Node.PROCESS_MODE_ALWAYS
	# Drawing in software is slow, so a test turns it on for the frames that it needs.
	RenderingServer.render_loop_enabled = false
	seed(int(arguments[1]))
	var passed := 0
	var failed := 0
	for choice: String in arguments.slice(2):
		var script: GDScript = load("res://tests/%s_test.gd" % choice.get_slice(":", 0))
		for method: Dictionary in script.get_script_method_list():
			var test: String = method["name"]
			if test.begins_with("test_") and (not choice.contains(":") or test.contains(choice.get_slice(":", 1))):
				var suite: Suite = script.new()
				var is_good: bool = await suite.run(get_tree(), SeewayWorld.Backend.CPU if arguments[0] == "cpu" else SeewayWorld.Backend.GPU, test)
				passed += int(is_good)
				failed += int(not is_good)
	print("PASSED: %d tests" % passed if passed and not failed else "FAILED: %d of %d tests" % [failed, passed + failed])
	get_tree().quit(int(failed > 0))
