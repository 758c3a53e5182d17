extends RefCounted
## Turns a world into bytes and back, for hashes, snapshots and copies.

const World = preload("world.gd")
const HEADER: int = 4
const ROW: int = 8
## The most fireflies, lanterns and sparks that one side can have. Sparks have the side 0.
const COUNTS_MAX: Array[int] = [1, World.LANTERNS_EACH, World.SPARKS_MAX]


static func save(world: World) -> PackedByteArray:
	var numbers: PackedInt64Array = [
		world.random, world.spark_count, world.winner, world.victory_turns
	]
	for thing: World.Thing in world.things:
		numbers.append_array([thing.kind, thing.id, thing.side, thing.score])
		numbers.append_array([thing.position.x, thing.position.y])
		numbers.append_array([thing.velocity.x, thing.velocity.y])
	return numbers.to_byte_array()


## A snapshot comes from another peer, so this returns false for one that makes no sense.
static func restore(world: World, bytes: PackedByteArray) -> bool:
	if bytes.size() % (8 * ROW) != 8 * HEADER:
		return false
	var numbers: PackedInt64Array = bytes.to_int64_array()
	var things: Array[World.Thing] = []
	var counts: Dictionary[Vector2i, int] = {}
	for at: int in range(HEADER, numbers.size(), ROW):
		var thing: World.Thing = World.Thing.new()
		thing.kind = numbers[at]
		thing.id = numbers[at + 1]
		thing.side = numbers[at + 2]
		thing.score = numbers[at + 3]
		thing.position = Vector2i(numbers[at + 4], numbers[at + 5])
		thing.velocity = Vector2i(numbers[at + 6], numbers[at + 7])
		var group: Vector2i = Vector2i(thing.kind, thing.side)
		counts[group] = counts.get(group, 0) + 1
		if not _is_sound(thing) or counts[group] > COUNTS_MAX[thing.kind]:
			return false
		things.append(thing)
	if numbers[2] != 0 and numbers[2] not in World.SIDES:
		return false
	world.random = numbers[0]
	world.spark_count = numbers[1]
	world.winner = numbers[2]
	world.victory_turns = numbers[3]
	world.things = things
	return true


static func _is_sound(thing: World.Thing) -> bool:
	return (
		thing.kind in World.Kind.values()
		and (thing.side == 0 if thing.kind == World.Kind.SPARK else thing.side in World.SIDES)
		and Rect2i(Vector2i.ZERO, World.SIZE).has_point(thing.position)
		and Rect2i(-World.SIZE, 2 * World.SIZE).has_point(thing.velocity)
	)
