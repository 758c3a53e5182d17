extends SceneTree
## Runs each test_ method of each test_*.gd, or of the files that the arguments name.

const Case = preload("case.gd")


func _initialize() -> void:
	var errors: Case.Errors = Case.Errors.new()
	OS.add_logger(errors)
	var files: PackedStringArray = OS.get_cmdline_user_args()
	var passed: int = 0
	var failed: int = 0
	await process_frame
	for file: String in files if files else DirAccess.get_files_at("res://"):
		if not file.match("test_*.gd"):
			continue
		var script: GDScript = load(file)
		failed += int(not script.can_instantiate())
		for method: Dictionary in script.get_script_method_list():
			var test: String = method.name
			if not test.begins_with("test_"):
				continue
			var case: Case = script.new()
			case.errors = errors
			root.add_child(case)
			await case.call(test)
			await process_frame
			case.free()
			# Failed checks, errors in the script and errors that it did not expect are all here.
			var faults: PackedStringArray = errors.take()
			if faults:
				print("FAILED %s %s:\n  %s" % [file, test, "\n  ".join(faults)])
			failed += int(not faults.is_empty())
			passed += int(faults.is_empty())
	print("Godot: %d tests passed, and %d failed" % [passed, failed])
	OS.remove_logger(errors)
	quit(int(failed > 0 or passed == 0))
