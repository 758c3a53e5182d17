extends RefCounted
## The rules. Fireflies gather sparks, and plant lanterns that gather for them.
## Everything is a whole number, so every machine gets the same results.

const TURN_US: int = 33333
const SIDES: Array[int] = [128, 129, 130, 131, 132, 133]
const PIXEL: int = 64
const SIZE: Vector2i = Vector2i(960, 600) * PIXEL
const MARGIN: Vector2i = Vector2i(24, 64) * PIXEL
const SPARKS_MAX: int = 28
const LANTERNS_EACH: int = 3
const FIREFLY_REACH: int = 20 * PIXEL
const LANTERN_REACH: int = 52 * PIXEL
const BURST_REACH: int = 150 * PIXEL
const GOAL: int = 40
const VICTORY_TURNS: int = 120

## The bits of a side's input.
enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8 }
## A command's payload is one of these, in one byte.
enum { PLANT = 1, BURST = 2 }
enum Kind { FIREFLY, LANTERN, SPARK }

class Thing:
	var kind: int
	var id: int
	var side: int
	var position: Vector2i
	var velocity: Vector2i
	var score: int

## Called with a thing that has just been gathered or has burst, and the side that did it.
var on_effect: Callable

var things: Array[Thing] = []
var random: int = 1
var spark_count: int = 0
var winner: int = 0
var victory_turns: int = 0


func all(kind: Kind, side: int = 0) -> Array[Thing]:
	var found: Array[Thing] = []
	for thing: Thing in things:
		if thing.kind == kind and (side == 0 or thing.side == side):
			found.append(thing)
	return found


func change_side(side: int, state: Lockstep.SideState) -> void:
	if state == Lockstep.SIDE_OPEN:
		for thing: Thing in all(Kind.FIREFLY, side) + all(Kind.LANTERN, side):
			things.erase(thing)
	elif side in SIDES and all(Kind.FIREFLY, side).is_empty():
		_add(Kind.FIREFLY, 0, side, _random_place())


func run_turn(turn: LockstepTurn, session: LockstepSession) -> void:
	for change: LockstepSideChange in turn.changes:
		change_side(change.player, change.state)
	for command: LockstepCommand in turn.commands:
		_run_command(command)
	for firefly: Thing in all(Kind.FIREFLY):
		var keys: int = turn.get_input(firefly.side)[0]
		var push: Vector2i = Vector2i(
			signi(keys & RIGHT) - signi(keys & LEFT), signi(keys & DOWN) - signi(keys & UP)
		)
		@warning_ignore("integer_division")
		firefly.velocity = firefly.velocity * 7 / 8 + push * (50 if push.x and push.y else 70)
	for thing: Thing in things:
		_move(thing)
	for thing: Thing in all(Kind.FIREFLY) + all(Kind.LANTERN):
		_gather(thing, FIREFLY_REACH if thing.kind == Kind.FIREFLY else LANTERN_REACH)
	if turn.number % 6 == 0 and all(Kind.SPARK).size() < SPARKS_MAX:
		spark_count += 1
		var id: int = session.derive_id_for(Lockstep.ID_NONE, spark_count)
		var spark: Thing = _add(Kind.SPARK, id, 0, _random_place())
		spark.velocity.x = _roll(81) - 40
		spark.velocity.y = _roll(81) - 40
	_judge()


# Any peer can send any command for its own side, so nothing in one is taken on trust.
func _run_command(command: LockstepCommand) -> void:
	var lanterns: Array[Thing] = all(Kind.LANTERN, command.player)
	if command.payload == PackedByteArray([PLANT]) and command.create_count == 1:
		if lanterns.size() == LANTERNS_EACH:
			things.erase(lanterns[0])
		for firefly: Thing in all(Kind.FIREFLY, command.player):
			_add(Kind.LANTERN, command.first_id, command.player, firefly.position)
	elif command.payload == PackedByteArray([BURST]):
		for lantern: Thing in lanterns:
			if command.refs == PackedInt64Array([lantern.id]):
				_burst(lantern)


func _burst(lantern: Thing) -> void:
	things.erase(lantern)
	on_effect.call(lantern, lantern.side)
	for firefly: Thing in all(Kind.FIREFLY):
		if firefly.side != lantern.side and _is_near(firefly, lantern, BURST_REACH):
			firefly.velocity = (firefly.position - lantern.position).sign() * 24 * PIXEL


func _move(thing: Thing) -> void:
	var wanted: Vector2i = thing.position + thing.velocity
	thing.position = wanted.clamp(MARGIN, SIZE - MARGIN)
	for axis: int in 2:
		if thing.position[axis] != wanted[axis]:
			thing.velocity[axis] *= -1


func _gather(gatherer: Thing, reach: int) -> void:
	for spark: Thing in all(Kind.SPARK):
		if _is_near(spark, gatherer, reach):
			things.erase(spark)
			on_effect.call(spark, gatherer.side)
			for firefly: Thing in all(Kind.FIREFLY, gatherer.side):
				firefly.score += 0 if winner else 1


func _judge() -> void:
	victory_turns = maxi(victory_turns - 1, 0)
	for firefly: Thing in all(Kind.FIREFLY):
		if winner and victory_turns == 0:
			firefly.score = 0
		elif not winner and firefly.score >= GOAL:
			winner = firefly.side
			victory_turns = VICTORY_TURNS
	if victory_turns == 0:
		winner = 0


func _is_near(one: Thing, other: Thing, reach: int) -> bool:
	return (one.position - other.position).length_squared() < reach * reach


func _add(kind: int, id: int, side: int, position: Vector2i) -> Thing:
	var thing: Thing = Thing.new()
	thing.kind = kind
	thing.id = id
	thing.side = side
	thing.position = position
	things.append(thing)
	return thing


func _roll(choices: int) -> int:
	random = (random * 1103515245 + 12345) & 0x7fffffff
	return (random >> 8) % choices


func _random_place() -> Vector2i:
	var x: int = _roll(SIZE.x - 2 * MARGIN.x)
	return MARGIN + Vector2i(x, _roll(SIZE.y - 2 * MARGIN.y))
