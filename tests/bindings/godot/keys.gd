extends SceneTree
## Tests the example's snapshots, and plays it by its keys. Run it in the example's project, with
## -- --bind=127.0.0.1.

const PATIENCE_MS: int = 30000

var _has_failed: bool = false


func _initialize() -> void:
	await process_frame
	_check_snapshots()
	var windows: Array[Viewport] = [_start_game(), _start_game()]
	var host: LockstepSession = windows[0].get_node("Main/Network")
	var guest: LockstepSession = windows[1].get_node("Main/Network")
	await _until("hosting", func() -> bool: return _plays(host, 1) and _plays(guest, 1))

	# The second address comes while the game is still leaving its own match.
	_join(windows[1], "127.0.0.1:%d" % guest.get_port())
	_join(windows[1], "127.0.0.1:%d" % host.get_port())
	await _until("joining", func() -> bool: return _plays(guest, 2))

	windows[0].free()
	await _until("being cut off", func() -> bool: return guest.get_match().cut_off)
	_press(windows[1], KEY_C)
	var turn: int = guest.get_match().next_turn + 10
	await _until("going on", func() -> bool: return guest.get_match().next_turn > turn)
	_press(windows[1], KEY_SPACE)
	await _until("planting", func() -> bool:
		var lanterns: PackedInt64Array = guest.get("lanterns")
		return lanterns and Lockstep.get_id_kind(lanterns[0]) == Lockstep.KIND_GLOBAL)
	if not _has_failed:
		print("Godot: the example went on without its host")
	_press(windows[1], KEY_ESCAPE)


## A world with too many of one thing would grow without end.
func _check_snapshots() -> void:
	var archive: GDScript = load("res://archive.gd")
	var world: GDScript = load("res://world.gd")
	# Each is a kind of thing, its side, and the most that there can be.
	for limit: Vector3i in [Vector3i(0, 128, 1), Vector3i(1, 128, 3), Vector3i(2, 0, 28)]:
		var numbers: PackedInt64Array = [1, 0, 0, 0]
		for count: int in range(1, limit[2] + 2):
			numbers.append_array([limit[0], count, limit[1], 0, 9, 9, 0, 0])
			if archive.call("restore", world.new(), numbers.to_byte_array()) != (count <= limit[2]):
				_fail("a snapshot with %d things of kind %d" % [count, limit[0]])


func _start_game() -> Viewport:
	var window: SubViewport = SubViewport.new()
	var scene: PackedScene = load("res://main.tscn")
	window.add_child(scene.instantiate())
	root.add_child(window)
	return window


func _plays(session: LockstepSession, peer_count: int) -> bool:
	return session.call("own_side") != 0 and session.get_match().peer_count == peer_count


func _press(window: Viewport, key: Key) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key
	event.pressed = true
	window.push_input(event)


func _join(window: Viewport, address: String) -> void:
	_press(window, KEY_J)
	var field: LineEdit = window.get_node("Main/Address")
	field.text = address
	_press(window, KEY_ENTER)


func _until(step: String, condition: Callable) -> void:
	var end_ms: int = Time.get_ticks_msec() + PATIENCE_MS
	while not _has_failed and not condition.call():
		await process_frame
		if Time.get_ticks_msec() > end_ms:
			_fail(step)


func _fail(step: String) -> void:
	printerr("FAILED: ", step)
	_has_failed = true
	quit(1)
