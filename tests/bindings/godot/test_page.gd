extends "case.gd"


func start_program(address: String) -> LockstepSession:
	var script: GDScript = load(OS.get_environment("LOCKSTEP_PAGE"))
	var program: LockstepSession = script.new()
	var config: LockstepConfig = settings()
	config.rendezvous = OS.get_environment("LOCKSTEP_RENDEZVOUS")
	program.set("config", config)
	program.set("address", address)
	add_child(program)
	return program


func test_the_program_on_the_page_plays() -> void:
	var host: LockstepSession = start_program("")
	await until(func() -> bool: return host.get_invite() and host.get_invite().listed)
	var guest: LockstepSession = start_program(host.get_invite().code)
	Input.action_press("ui_right")
	for program: LockstepSession in [host, guest]:
		var worlds: Array[PackedInt64Array] = program.get("worlds")
		await until(func() -> bool: return worlds[0][0] > 0 and worlds[0][1] > 0)
		await until(func() -> bool: return program.get_shown_world() == Lockstep.WORLD_PREDICTED)
	Input.action_release("ui_right")
