extends "case.gd"

const NEED_NO_SESSION: Array[String] = [
	"open", "close", "is_open", "get_error", "get_error_code", "_auto_poll",
	"get_auto_poll", "set_auto_poll", "get_turns_per_poll_max", "set_turns_per_poll_max",
]


func session_methods() -> Array[Dictionary]:
	return ClassDB.class_get_method_list("LockstepSession", true).filter(
		func(method: Dictionary) -> bool: return method.name not in NEED_NO_SESSION)


## Each integer is `number`, and the rest are empty or null.
func arguments_for(method: Dictionary, number: int) -> Array:
	var arguments: Array = []
	for argument: Dictionary in method.args:
		var type: Variant.Type = argument.type
		if type == TYPE_STRING:
			arguments.append("")
		else:
			arguments.append(number if type == TYPE_INT else type_convert(null, type))
	return arguments


func test_every_method_refuses_a_closed_session() -> void:
	var peer: Peer = await alone(Lockstep.MODE_WAIT)
	peer.close()
	check(session_methods().size() > 60)
	for method: Dictionary in session_methods():
		var called: String = method.name
		var result: Variant = peer.callv(called, arguments_for(method, 0))
		pushed("%s(): the session is not open" % called)
		if method["return"]["class_name"] == "Lockstep.Result":
			same(result, Lockstep.ERR_STATE)
	same(peer.get_error(), "the session is not open")


func test_every_method_survives_wild_arguments() -> void:
	for number: int in [0, -1, 128, 0x7fffffff, 1 << 53, ~0x7fffffffffffffff]:
		var peer: Peer = await alone(Lockstep.MODE_WAIT, Lockstep.SNAPSHOTS)
		for method: Dictionary in session_methods():
			var called: String = method.name
			if called not in ["wait", "leave"]:
				peer.callv(called, arguments_for(method, number))
		var lines: PackedStringArray = errors.take()
		check(lines.size() > 5)
		for line: String in lines:
			same(line.left(10), "lockstep: ")


func test_bad_arguments_are_named() -> void:
	var peer: Peer = await alone(Lockstep.MODE_WAIT)
	same(peer.claim((1 << 32) + 129), Lockstep.ERR_ARGUMENT)
	pushed("player is 4294967425")
	same(peer.submit(128, [], -1), null)
	pushed("create_count is -1")
	same(peer.set_sides([null]), Lockstep.ERR_ARGUMENT)
	pushed("sides[0] is not a LockstepSide")
	same(peer.callv("predict", [self]), Lockstep.ERR_ARGUMENT)
	pushed("prediction is not a LockstepPrediction")
	same(peer.callv("predict", [LockstepLimits.new()]), Lockstep.ERR_ARGUMENT)
	pushed("prediction is not a LockstepPrediction")
	same(peer.fetch_content(LockstepContent.new()), Lockstep.ERR_ARGUMENT)
	pushed("hash has 0 bytes, and must have 32")
	same(peer.join_address("x".repeat(33).to_utf8_buffer()), Lockstep.ERR_ARGUMENT)
	pushed("address has 33 bytes")
	same(peer.open(settings()), Lockstep.ERR_STATE)
	pushed("already open")
	peer.callv("claim", ["128"])
	pushed("Cannot convert argument 1")
	peer.callv("claim", [])
	pushed("expected 1 argument")
	peer.callv("claim", [128, 129])
	pushed("expected 1 argument")


func test_an_id_is_not_derived_outside_a_turn() -> void:
	var peer: Peer = await alone(Lockstep.MODE_WAIT)
	same(peer.derive_id(), Lockstep.ID_NONE)
	pushed("derive_id(): IDs can be derived only in a handler of turn_verified")
	same(peer.derive_id_for(1, 2), Lockstep.ID_NONE)
	pushed("derive_id_for(): IDs can be derived only in a handler of turn_verified")
	same(peer.get_error_code(), Lockstep.ERR_STATE)


func test_a_bad_config_leaves_the_session_closed() -> void:
	var peer: Peer = Peer.new()
	add_child(peer)
	same(peer.open(null), Lockstep.ERR_ARGUMENT)
	pushed("config is null")
	var faults: Dictionary[String, Variant] = {
		"identity": PackedByteArray([1]), "port": -1, "game": "x".repeat(64), "silence_ms": 1
	}
	for property: String in faults:
		var config: LockstepConfig = settings()
		config.set(property, faults[property])
		check(peer.open(config) != Lockstep.OK and not peer.is_open())
		pushed(property)
	ok(peer.open(settings()))


func test_a_handler_may_not_poll() -> void:
	var peer: Peer = await alone(Lockstep.MODE_CLOCK)
	var results: Array[int] = []
	peer.turn_verified.connect(
		func(_turn: LockstepTurn) -> void: results.append(peer.poll()), CONNECT_ONE_SHOT)
	await until(func() -> bool: return not results.is_empty())
	same(results, [Lockstep.ERR_STATE])
	pushed("may not poll")


func test_a_handler_may_close_and_open_again() -> void:
	var peer: Peer = await alone(Lockstep.MODE_WAIT)
	peer.submit(128, [], 1)
	peer.ids_remapped.connect(func(_table: LockstepRemap) -> void:
		peer.close()
		ok(peer.open(settings(Lockstep.OFFLINE)))
		ok(peer.host()))
	ok(peer.end_turn(128, 0))
	await hear(peer, "joined", 2)
	same(peer.heard["turn_verified"], [])


func test_a_handler_may_free_the_node() -> void:
	var peer: Peer = await alone(Lockstep.MODE_WAIT)
	var parent: Node = Node.new()
	add_child(parent)
	peer.reparent(parent)
	for turn: int in 3:
		ok(peer.end_turn(128, turn))
	var numbers: Array[int] = []
	peer.turn_verified.connect(func(turn: LockstepTurn) -> void:
		parent.free()
		numbers.append(turn.number))
	await until(func() -> bool: return not numbers.is_empty())
	same(numbers, [0])
	check(not is_instance_valid(peer))
	# Godot itself objects to this in some versions.
	for line: String in errors.take():
		check("while a signal is being emitted" in line)


func test_empty_details_are_harmless() -> void:
	same(LockstepTurn.new().get_input(128).size(), Lockstep.INPUT_BYTES_MAX)
	same(LockstepTurn.new().commands, [])
	same(LockstepContentInfo.new().content, null)
	same(LockstepRemap.new().map(5), 5)
	same(LockstepBrowser.new().poll(), [])
	pushed("the browser is not open")
