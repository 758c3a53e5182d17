extends SceneTree
## A port of tests/bindings/peer.c, which describes the match.

const FIRST_SIDE: int = 128
const ENTITIES_MAX: int = 64
const DERIVING_TURNS: int = 4
const MODULUS: int = 1000003
enum { CREATE = 1, TOUCH = 2, DONE = 3 }
## A world is these three numbers, and then three for each entity.
enum { SUM, DONE_COUNT, ENTITY_COUNT }
enum { ID, OWNER, TOUCHES }

var session: LockstepSession = LockstepSession.new()
var side: int
var peer_count: int
var is_host: bool
var has_started: bool
var has_lost_host: bool
var has_ended: bool
var worlds: Array[PackedInt64Array] = [[0, 0, 0], [0, 0, 0]]
var own: int
var provisional: int
var creations: int
var swaps: int
var predictions: int
var copies: int
var turns: int


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	if arguments.size() != 3:
		quit(2)
		return
	is_host = arguments[0] == "host"
	side = arguments[1].to_int()
	peer_count = arguments[2].to_int()
	Engine.max_fps = 100
	root.add_child(session)
	connect_signals()
	var config: LockstepConfig = LockstepConfig.new()
	config.game = "bindings 1"
	config.bind_address = "127.0.0.1"
	config.silence_ms = 2000
	config.join_ms = 60000
	config.absence_ms = 60000
	config.simulated_delay_ms = 50
	config.simulated_loss_percent = 2
	check(session.open(config))
	if is_host:
		host()
	else:
		check(session.join(arguments[0]))
	check(session.predict(LockstepPrediction.new()))


func _process(_delta: float) -> bool:
	if session.is_open():
		act()
	return false


func connect_signals() -> void:
	session.ids_remapped.connect(func(table: LockstepRemap) -> void: own = table.map(own))
	session.joined.connect(on_joined)
	session.lobby_changed.connect(start_if_ready)
	session.started.connect(on_started)
	session.turn_verified.connect(on_turn)
	session.turn_predicted.connect(on_prediction)
	session.copy_wanted.connect(on_copy)
	session.coordinator_changed.connect(on_coordinator)
	for bad: Signal in [session.refused, session.command_dropped, session.desynced, session.ended]:
		bad.connect(fail.bind("with signal %s" % bad.get_name()).unbind(1))


func fail(reason: String) -> void:
	print("failed ", reason)
	quit(1)


func check(result: Lockstep.Result) -> void:
	if result != Lockstep.OK:
		fail("%s: %s" % [Lockstep.get_result_name(result), session.get_error()])


func hex(bits: int) -> String:
	return String.num_uint64(bits, 16).lpad(16, "0")


func add_entity(world: PackedInt64Array, id: int, owner: int) -> void:
	if world[ENTITY_COUNT] < ENTITIES_MAX:
		world[ENTITY_COUNT] += 1
		world.append_array([id, owner, 0])


func run_command(world: PackedInt64Array, command: LockstepCommand) -> void:
	match command.payload[0]:
		CREATE:
			add_entity(world, command.first_id, command.player)
		DONE:
			world[DONE_COUNT] += 1
		_:
			for at: int in range(3, world.size(), 3):
				world[at + TOUCHES] += int(world[at + ID] == command.refs[0])


func run_turn(world: PackedInt64Array, turn: LockstepTurn) -> int:
	for player: int in range(FIRST_SIDE, FIRST_SIDE + peer_count):
		world[SUM] = (world[SUM] * 31 + turn.get_input(player)[0]) % MODULUS
	if turn.number < DERIVING_TURNS:
		add_entity(world, session.derive_id(), Lockstep.PLAYER_NONE)
	for command: LockstepCommand in turn.commands:
		run_command(world, command)
	return Lockstep.hash_bytes(world.to_byte_array())


func submit(kind: int) -> int:
	var refs: PackedInt64Array = [own] if kind == TOUCH else []
	var receipt: LockstepReceipt = session.submit(side, [kind], int(kind == CREATE), refs)
	check(Lockstep.OK if receipt else session.get_error_code())
	return receipt.first_id


func is_settled() -> bool:
	var world: PackedInt64Array = worlds[Lockstep.WORLD_VERIFIED]
	for at: int in range(3, world.size(), 3):
		if world[at + ID] == own:
			return world[at + OWNER] == side and world[at + TOUCHES] == 1
	return false


func is_voter() -> bool:
	return session.get_peer(session.get_self()).flags & Lockstep.PEER_VOTER


func act() -> void:
	if side not in session.get_sides() or not session.get_side(side).commandable:
		return
	@warning_ignore("integer_division")
	check(session.set_input(side, [(turns / 5 + side) & 255]))
	if swaps < creations and is_settled():
		print("swapped %d %d" % [provisional, own])
		swaps += 1
		if swaps == 2:
			submit(DONE)
	if swaps == creations and creations < 1 + int(has_lost_host) and is_voter():
		provisional = submit(CREATE)
		own = provisional
		submit(TOUCH)
		creations += 1


func on_joined() -> void:
	check(session.claim(side))
	check(session.set_ready(true))


func start_if_ready() -> void:
	var state: LockstepMatchInfo = session.get_match()
	if not is_host or has_started or state.peer_count < peer_count or state.unready_count:
		return
	var options: LockstepStartOptions = LockstepStartOptions.new()
	options.mode = Lockstep.MODE_CLOCK
	options.turn_us = 20000
	options.seed = ~0x0123456789abcdee
	check(session.start(options))
	has_started = true


func on_started(start: LockstepStartInfo) -> void:
	print("seed ", hex(start.seed))
	worlds[Lockstep.WORLD_VERIFIED] = PackedInt64Array([0, 0, 0])
	check(session.loaded())


func on_turn(turn: LockstepTurn) -> void:
	var world: PackedInt64Array = worlds[Lockstep.WORLD_VERIFIED]
	var state: int = run_turn(world, turn)
	check(session.report_state(turn.number, "world", state))
	turns = turn.number + 1
	if not has_ended and world[DONE_COUNT] == peer_count - 1:
		has_ended = true
		print("ended %d %s %d %d" % [turn.number, hex(state), predictions, copies])


func on_prediction(turn: LockstepTurn) -> void:
	run_turn(worlds[Lockstep.WORLD_PREDICTED], turn)
	predictions += 1


func on_copy(copy: LockstepWorldCopy) -> void:
	worlds[copy.to] = worlds[copy.from].duplicate()
	copies += 1


func on_coordinator(roles: LockstepRoles) -> void:
	if roles.coordinator != roles.previous_coordinator:
		print("failover")
		has_lost_host = true


func host() -> void:
	check(session.host())
	var sides: Array[LockstepSide] = []
	for index: int in peer_count:
		sides.append(LockstepSide.create(FIRST_SIDE + index))
	check(session.set_sides(sides))
	print("hosting %d" % session.get_port())
