extends Node
## Reads the command line and the keyboard.

const World = preload("world.gd")
const Archive = preload("archive.gd")
const Network = preload("network.gd")
const Lights = preload("lights.gd")
const Hud = preload("hud.gd")
const USAGE: String = """Options, each as --NAME or --NAME=VALUE:
  --join=ADDRESS        Join by HOST:PORT or by an invite code, and do not host.
  --rendezvous=SERVICE  The service that gives invite codes, as KEY@HOST:PORT.
  --name=NAME           Your name.
  --port=N, --bind=IP   Where to listen. The default is any free port, on every address.
  --delay=MS, --loss=N  Add this much to each round trip, and lose N percent of datagrams.
  --bot                 Let the computer play, and print a hash of the world every second."""
const OPTIONS: Array[String] = [
	"join", "rendezvous", "name", "port", "bind", "delay", "loss", "bot"
]
const KEYS: Dictionary[Key, int] = {
	KEY_LEFT: World.LEFT, KEY_RIGHT: World.RIGHT, KEY_UP: World.UP, KEY_DOWN: World.DOWN,
	KEY_A: World.LEFT, KEY_D: World.RIGHT, KEY_W: World.UP, KEY_S: World.DOWN,
}

var _config: LockstepConfig = LockstepConfig.new()
var _options: Dictionary[String, String] = {"name": "Player", "join": ""}
var _plant_at_ms: int = 0

@onready var _network: Network = $Network
@onready var _lights: Lights = $Lights
@onready var _hud: Hud = $Hud
@onready var _address: LineEdit = $Address


func _ready() -> void:
	_lights.watch(_network)
	_hud.watch(_network, _config)
	if not _read_options():
		printerr(USAGE)
		get_tree().quit(2)
		return
	get_tree().auto_accept_quit = false
	_address.text_submitted.connect(_on_address_submitted)
	_network.news.connect(func(text: String) -> void: print(text))
	_network.about_to_poll.connect(_play_bot if "bot" in _options else _steer)
	if "bot" in _options:
		_network.turn_verified.connect(_print_hash)
	_network.enter(_config, _options["join"])
	if _network.is_open() and not _options["join"]:
		print("hosting on port %d" % _network.get_port())


func _read_options() -> bool:
	for argument: String in OS.get_cmdline_user_args():
		var option: String = argument.get_slice("=", 0).trim_prefix("--")
		var value: String = argument.substr(option.length() + 3)
		if option not in OPTIONS or not argument.begins_with("--"):
			return false
		if option in ["port", "delay", "loss"] and not value.is_valid_int():
			return false
		_options[option] = value
	_config.player_name = _options["name"]
	_config.rendezvous = _options.get("rendezvous", "")
	_config.bind_address = _options.get("bind", "")
	_config.port = str(_options.get("port", 0)).to_int()
	_config.simulated_delay_ms = str(_options.get("delay", 0)).to_int()
	_config.simulated_loss_percent = str(_options.get("loss", 0)).to_int()
	_config.silence_ms = 1500
	return true


func _steer() -> void:
	var keys: int = 0
	for key: Key in KEYS:
		if Input.is_physical_key_pressed(key) and not _address.visible:
			keys |= KEYS[key]
	_network.steer(keys)


func _input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	if not key or not key.pressed or key.echo:
		return
	if key.keycode == KEY_ESCAPE and _address.visible:
		_address.hide()
	elif not _address.visible:
		_press(key.keycode)
		get_viewport().set_input_as_handled()


func _press(key: Key) -> void:
	match key:
		KEY_SPACE:
			_network.plant()
		KEY_E:
			_network.burst()
		KEY_L:
			_toggle_bad_network()
		KEY_J:
			_address.show()
			_address.grab_focus()
		KEY_H when not _network.is_open():
			_network.enter(_config, "")
		KEY_K when _network.is_open():
			DisplayServer.clipboard_set(_hud.invitation())
		KEY_C when _network.is_open() and _network.get_match().cut_off:
			_network.continue_alone()
		KEY_ESCAPE:
			_quit()


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		_quit()


func _toggle_bad_network() -> void:
	var is_bad: bool = _config.simulated_delay_ms or _config.simulated_loss_percent
	_config.simulated_delay_ms = 0 if is_bad else 150
	_config.simulated_loss_percent = 0 if is_bad else 5
	if _network.is_open():
		_network.simulate_network(_config.simulated_delay_ms, 0, _config.simulated_loss_percent)


func _on_address_submitted(address: String) -> void:
	_address.hide()
	if address.strip_edges():
		await _leave()
		_network.enter(_config, address.strip_edges())


# Closing without leaving would look like a crash to the others.
func _leave() -> void:
	if _network.is_open() and _network.leave() == Lockstep.OK:
		await _network.ended


func _quit() -> void:
	await _leave()
	get_tree().quit()


func _play_bot() -> void:
	var side: int = _network.own_side()
	var world: World = _network.shown_world()
	var fireflies: Array[World.Thing] = world.all(World.Kind.FIREFLY, side)
	var sparks: Array[World.Thing] = world.all(World.Kind.SPARK)
	if not side or not fireflies or not sparks:
		return
	var way: Vector2i = sparks[side % mini(sparks.size(), 3)].position - fireflies[0].position
	_network.steer(
		(World.LEFT if way.x < 0 else World.RIGHT) | (World.UP if way.y < 0 else World.DOWN)
	)
	if Time.get_ticks_msec() >= _plant_at_ms:
		_plant_at_ms = Time.get_ticks_msec() + 2000
		_network.plant()


func _print_hash(turn: LockstepTurn) -> void:
	var world: World = _network.worlds[Lockstep.WORLD_VERIFIED]
	if turn.number % 30 == 0:
		var state: int = Lockstep.hash_bytes(Archive.save(world))
		var players: int = world.all(World.Kind.FIREFLY).size()
		print("turn %d hash %d players %d lanterns %s" % [
			turn.number, state, players, _network.lanterns
		])
