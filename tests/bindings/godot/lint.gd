extends SceneTree
## Parses the scripts in the folders that it is given, with Godot's warnings as errors.

const PREFIX: String = "debug/gdscript/warnings/"
## Only matters of taste, and results that most calls may ignore.
const IGNORED: Array[String] = ["inferred_declaration", "return_value_discarded", "missing_await"]
const COLUMNS_MAX: int = 100


func _initialize() -> void:
	for setting: Dictionary in ProjectSettings.get_property_list():
		var name: String = setting.name
		if name.begins_with(PREFIX) and setting.type == TYPE_INT:
			ProjectSettings.set_setting(name, 0 if name.trim_prefix(PREFIX) in IGNORED else 2)
	ProjectSettings.settings_changed.emit()
	var faults: int = 0
	for folder: String in OS.get_cmdline_user_args():
		for file: String in DirAccess.get_files_at(folder):
			if file.ends_with(".gd"):
				faults += count_faults(folder.path_join(file))
	quit(mini(faults, 1))


func count_faults(path: String) -> int:
	var script: GDScript = load(path)
	var faults: int = 0 if script and script.can_instantiate() else 1
	for line: String in FileAccess.get_file_as_string(path).split("\n"):
		if line.replace("\t", "    ").length() > COLUMNS_MAX:
			printerr("%s: too long: %s" % [path, line])
			faults += 1
	return faults
