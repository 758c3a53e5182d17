extends Node
## What the tests share. A test's sessions are its children, so they poll by themselves.

const PATIENCE_MS: int = 30000

class Errors extends Logger:
	var _lines: PackedStringArray = []

	func _log_error(
		_function: String, _file: String, _line: int, code: String, reason: String,
		_notify: bool, _type: int, _backtraces: Array[ScriptBacktrace]
	) -> void:
		_lines.append(code + reason)

	func take() -> PackedStringArray:
		var taken: PackedStringArray = _lines
		_lines = []
		return taken

## Keeps what each signal gave, and answers the start.
class Peer extends LockstepSession:
	var heard: Dictionary[String, Array] = {}

	func _init() -> void:
		for each: Dictionary in ClassDB.class_get_signal_list("LockstepSession", true):
			var signal_name: String = each.name
			heard[signal_name] = []
			connect(signal_name, _note.bindv([signal_name] if each.args else [null, signal_name]))
		started.connect(loaded.unbind(1))

	func _note(detail: RefCounted, signal_name: String) -> void:
		heard[signal_name].append(detail)

	func commands() -> Array[LockstepCommand]:
		var all: Array[LockstepCommand] = []
		for turn: LockstepTurn in heard["turn_verified"]:
			all.append_array(turn.commands)
		return all

var errors: Errors


func check(is_so: bool) -> void:
	if not is_so:
		push_error("a check failed")


func same(found: Variant, wanted: Variant) -> void:
	if (wanted != null and typeof(found) != typeof(wanted)) or found != wanted:
		push_error("found %s in place of %s" % [var_to_str(found), var_to_str(wanted)])


func ok(result: Lockstep.Result) -> void:
	same(Lockstep.get_result_name(result), "LSTEP_OK")


## Exactly one error has been pushed, and it has those words.
func pushed(words: String) -> void:
	var lines: PackedStringArray = errors.take()
	if lines.size() != 1 or words not in lines[0]:
		push_error("found the errors %s in place of one with '%s'" % [lines, words])


func until(condition: Callable) -> void:
	var end_ms: int = Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call() and Time.get_ticks_msec() < end_ms:
		await get_tree().process_frame
	if not condition.call():
		push_error("the wait ran out")


## Waits for the signal's `count`th coming, and returns what that gave.
func hear(peer: Peer, signal_name: String, count: int = 1) -> RefCounted:
	await until(func() -> bool: return peer.heard[signal_name].size() >= count)
	return peer.heard[signal_name][count - 1]


func settings(flags: int = 0) -> LockstepConfig:
	var config: LockstepConfig = LockstepConfig.new()
	config.flags = flags
	config.game = "tests"
	config.bind_address = "" if flags & Lockstep.OFFLINE else "127.0.0.1"
	config.silence_ms = 10000
	config.join_ms = PATIENCE_MS
	return config


func opened(config: LockstepConfig) -> Peer:
	var peer: Peer = Peer.new()
	add_child(peer)
	ok(peer.open(config))
	return peer


## It has the side 128, and 129 is free.
func hosting(config: LockstepConfig) -> Peer:
	var host: Peer = opened(config)
	ok(host.host())
	ok(host.set_sides([LockstepSide.create(128), LockstepSide.create(129)]))
	ok(host.claim(128))
	ok(host.set_ready(true))
	await hear(host, "joined")
	return host


func joining(host: Peer, config: LockstepConfig) -> Peer:
	var guest: Peer = opened(config)
	ok(guest.join("127.0.0.1:%d" % host.get_port()))
	await hear(guest, "joined")
	return guest


func begin(peers: Array[Peer], mode: Lockstep.Mode) -> void:
	for peer: Peer in peers:
		ok(peer.set_ready(true))
	await until(func() -> bool:
		var state: LockstepMatchInfo = peers[0].get_match()
		return state.peer_count == peers.size() and state.unready_count == 0)
	var options: LockstepStartOptions = LockstepStartOptions.new()
	options.mode = mode
	options.seed = -2
	options.turn_us = 5000 if mode == Lockstep.MODE_CLOCK else 0
	ok(peers[0].start(options))
	for peer: Peer in peers:
		await hear(peer, "started")


func alone(mode: Lockstep.Mode, flags: int = 0) -> Peer:
	var peer: Peer = await hosting(settings(Lockstep.OFFLINE | flags))
	await begin([peer], mode)
	return peer


## A command from the second peer runs on both.
func play_a_command(host: Peer, guest: Peer) -> void:
	await begin([host, guest], Lockstep.MODE_CLOCK)
	check(guest.submit(129, [7]) != null)
	for peer: Peer in [host, guest]:
		await until(func() -> bool: return peer.commands().size() == 1)
		same(peer.commands()[0].payload, PackedByteArray([7]))
