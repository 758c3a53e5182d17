extends LockstepSession
## All of the game's network code.

## Something was gathered or has burst. It comes once, however often its turn runs.
signal effect(thing: World.Thing, side: int)
## Something that the player should read.
signal news(text: String)

const World = preload("world.gd")
const Archive = preload("archive.gd")

## The verified world and the predicted one.
var worlds: Array[World] = [World.new(), World.new()]
## The IDs of this player's lanterns, oldest first. Each is provisional until its turn is verified.
var lanterns: PackedInt64Array = []
var _has_started: bool = false


func _ready() -> void:
	for world: World in worlds:
		world.on_effect = _on_effect
	joined.connect(_on_joined)
	lobby_changed.connect(_on_lobby_changed)
	started.connect(_on_started)
	ids_remapped.connect(func(table: LockstepRemap) -> void: table.apply(lanterns))
	turn_verified.connect(_on_turn_verified)
	turn_predicted.connect(worlds[Lockstep.WORLD_PREDICTED].run_turn.bind(self))
	copy_wanted.connect(_on_copy_wanted)
	snapshot_wanted.connect(_on_snapshot_wanted)
	snapshot_received.connect(_on_snapshot_received)
	coordinator_changed.connect(_on_coordinator_changed)
	desynced.connect(_on_desynced)
	refused.connect(func(notice: LockstepNotice) -> void: news.emit(notice.text))
	ended.connect(_on_ended)


## Joins by an address or an invite code, or hosts if there is none.
func enter(config: LockstepConfig, address: String) -> void:
	close()
	_has_started = false
	for world: World in worlds:
		world.things.clear()
	config.game = "fireflies 1"
	config.flags = Lockstep.SNAPSHOTS | Lockstep.ADMIT_BY_ADDRESS
	config.snapshot_turns = 150
	var result: Lockstep.Result = open(config)
	if result == Lockstep.OK:
		result = join(address) if address else _host()
	if result == Lockstep.OK:
		result = predict(LockstepPrediction.new())
	if result != Lockstep.OK:
		news.emit(get_error())
		close()


func shown_world() -> World:
	return worlds[get_shown_world() if is_open() else Lockstep.WORLD_VERIFIED]


## The side that this player can command now, or 0.
func own_side() -> int:
	if is_open():
		for side: int in get_sides():
			if get_side(side).commandable:
				return side
	return Lockstep.PLAYER_NONE


func steer(keys: int) -> void:
	if own_side():
		set_input(own_side(), [keys])


func plant() -> void:
	var receipt: LockstepReceipt = submit(own_side(), [World.PLANT], 1) if own_side() else null
	if receipt:
		lanterns.append(receipt.first_id)
		lanterns = lanterns.slice(-World.LANTERNS_EACH)


## Bursts the newest lantern. This works even while its ID is provisional.
func burst() -> void:
	if own_side() and lanterns and submit(own_side(), [World.BURST], 0, lanterns.slice(-1)):
		lanterns.resize(lanterns.size() - 1)


func _host() -> Lockstep.Result:
	var sides: Array[LockstepSide] = []
	for side: int in World.SIDES:
		sides.append(LockstepSide.create(side))
	var result: Lockstep.Result = host()
	return set_sides(sides) if result == Lockstep.OK else result


func _on_joined() -> void:
	if claim(Lockstep.PLAYER_ANY) != Lockstep.OK:
		news.emit("Every side is taken, so you are watching.")
	set_ready(true)


# The host starts at once, and the others join late.
func _on_lobby_changed() -> void:
	var state: LockstepMatchInfo = get_match()
	if state.host == get_self() and state.unready_count == 0 and not _has_started:
		var options: LockstepStartOptions = LockstepStartOptions.new()
		options.mode = Lockstep.MODE_CLOCK
		options.turn_us = World.TURN_US
		_has_started = start(options) == Lockstep.OK


func _on_started(info: LockstepStartInfo) -> void:
	_has_started = true
	var world: World = worlds[Lockstep.WORLD_VERIFIED]
	Archive.restore(world, Archive.save(World.new()))
	world.random = info.seed & 0x7fffffff
	for side: int in get_sides():
		world.change_side(side, get_side(side).state)
	lanterns.clear()
	loaded()


func _on_turn_verified(turn: LockstepTurn) -> void:
	var world: World = worlds[Lockstep.WORLD_VERIFIED]
	world.run_turn(turn, self)
	report_state(turn.number, "world", Lockstep.hash_bytes(Archive.save(world)))


func _on_copy_wanted(copy: LockstepWorldCopy) -> void:
	Archive.restore(worlds[copy.to], Archive.save(worlds[copy.from]))


func _on_snapshot_wanted(snapshot: LockstepSnapshot) -> void:
	give_snapshot(snapshot.next_turn, Archive.save(worlds[Lockstep.WORLD_VERIFIED]))


func _on_snapshot_received(snapshot: LockstepSnapshot) -> void:
	if not Archive.restore(worlds[Lockstep.WORLD_VERIFIED], snapshot.bytes):
		news.emit("Another player sent a damaged snapshot.")
		close()


func _on_effect(thing: World.Thing, side: int) -> void:
	if first_time(thing.id, 0):
		effect.emit(thing, side)


func _on_coordinator_changed(roles: LockstepRoles) -> void:
	var peer: LockstepPeerInfo = get_peer(roles.coordinator)
	if peer and roles.coordinator != roles.previous_coordinator:
		news.emit("%s now runs the match." % peer.name)


func _on_desynced(desync: LockstepDesync) -> void:
	news.emit("The players' worlds differed in turn %d." % desync.turn)


func _on_ended(notice: LockstepNotice) -> void:
	if notice.result != Lockstep.OK:
		news.emit(notice.text)
	close()
