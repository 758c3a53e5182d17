extends Node2D
## Draws the scores, the state of the connection and the keys.

const World = preload("world.gd")
const Network = preload("network.gd")
const Lights = preload("lights.gd")
const HELP: String = (
	"Arrows  fly      Space  plant a lantern      E  burst it      "
	+ "J  join a match      L  bad network      Esc  quit"
)
const DIM: Color = Color("8fa3bf")
const NEWS_MS: int = 5000

var _network: Network
var _config: LockstepConfig
var _news: String = ""
var _news_until_ms: int = 0
var _address: String = ""


func watch(network: Network, config: LockstepConfig) -> void:
	_network = network
	_config = config
	_network.news.connect(_on_news)
	_network.joined.connect(_on_joined)


## What another player needs to join.
func invitation() -> String:
	var invite: LockstepInviteInfo = _network.get_invite()
	return invite.code if invite and (invite.listed or not _is_coordinator()) else _address


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	_write(HELP, 586, 13, DIM)
	if Time.get_ticks_msec() < _news_until_ms or not _network.is_open():
		_write(_news, 110, 17, Color.WHITE)
	if not _network.is_open():
		_write("Press H to host a match, or J to join one.", 250, 22, Color.WHITE)
		return
	var state: LockstepMatchInfo = _network.get_match()
	var world: World = _network.shown_world()
	if state.cut_off:
		_write("Reconnecting. Press C to go on without the others.", 250, 22, Color.WHITE)
	elif state.phase != Lockstep.PHASE_RUNNING:
		_write("Connecting…", 250, 22, Color.WHITE)
	elif world.winner:
		_write("%s wins!" % _name_of(world.winner), 250, 44, Lights.colour_of(world.winner))
	var fireflies: Array[World.Thing] = world.all(World.Kind.FIREFLY)
	for index: int in fireflies.size():
		_draw_score(fireflies[index], 480 - 76 * fireflies.size() + 152 * index + 10)
	_write(_status(), 564, 13, DIM.lightened(0.5))


func _draw_score(firefly: World.Thing, x: float) -> void:
	var font: Font = ThemeDB.fallback_font
	var colour: Color = Lights.colour_of(firefly.side)
	var label: String = "You" if firefly.side == _network.own_side() else _name_of(firefly.side)
	draw_string(font, Vector2(x, 30), label, HORIZONTAL_ALIGNMENT_LEFT, 104, 15, colour)
	draw_string(font, Vector2(x, 30), str(firefly.score), HORIZONTAL_ALIGNMENT_RIGHT, 132, 15)
	draw_rect(Rect2(x, 38, 132, 4), Color(colour, 0.2))
	draw_rect(Rect2(x, 38, 132 * clampf(float(firefly.score) / World.GOAL, 0, 1), 4), colour)


func _status() -> String:
	var stats: LockstepStats = _network.get_stats()
	var parts: PackedStringArray = []
	if invitation():
		parts.append("Others join by %s (K copies it)" % invitation())
	parts.append("%d ms round trip" % roundi(stats.round_trip_us / 1000.0))
	parts.append("%d rollbacks" % stats.rewinds)
	if _config.simulated_delay_ms or _config.simulated_loss_percent:
		var added: Array[int] = [_config.simulated_delay_ms, _config.simulated_loss_percent]
		parts.append("adding %d ms and %d%% loss" % added)
	return "   ·   ".join(parts)


func _name_of(side: int) -> String:
	var info: LockstepSideInfo = _network.get_side(side)
	var peer: LockstepPeerInfo = _network.get_peer(info.peer) if info else null
	return peer.name if peer else "Nobody"


func _is_coordinator() -> bool:
	return _network.get_coordinator() == _network.get_self()


func _write(text: String, y: float, size: int, colour: Color) -> void:
	draw_multiline_string(
		ThemeDB.fallback_font, Vector2(20, y), text, HORIZONTAL_ALIGNMENT_CENTER, 920, size, 3,
		colour
	)


func _on_joined() -> void:
	var addresses: PackedStringArray = _network.get_own_addresses()
	_address = addresses[0] if addresses else "127.0.0.1:%d" % _network.get_port()


func _on_news(text: String) -> void:
	_news = text
	_news_until_ms = Time.get_ticks_msec() + NEWS_MS
