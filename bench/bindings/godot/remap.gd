extends SceneTree
## A port of remap.c. It prints the least time of one pass in nanoseconds, and a checksum.

const IDS: int = 1000000
const RANGES: int = 16
const RANGE_IDS: int = 100
const PASSES: int = 300


func _init() -> void:
	var ranges: Array[LockstepRange] = []
	for i: int in RANGES:
		var from: int = Lockstep.ID_PROVISIONAL_MIN + i * RANGE_IDS
		ranges.append(LockstepRange.create(from, IDS + i * 2 * RANGE_IDS, RANGE_IDS))
	var table: LockstepRemap = LockstepRemap.create(ranges)
	var start: PackedInt64Array = range(IDS)
	for i: int in range(0, IDS, 100):
		@warning_ignore("integer_division")
		start[i] = Lockstep.ID_PROVISIONAL_MIN + i / 100 % (RANGES * RANGE_IDS)

	var ids: PackedInt64Array = []
	var least_us: int = 1 << 62
	for _pass: int in PASSES:
		# As in C, every ID is written just before the pass.
		ids.clear()
		ids.append_array(start)
		var start_us: int = Time.get_ticks_usec()
		table.apply(ids)
		least_us = mini(least_us, Time.get_ticks_usec() - start_us)
	var sum: int = 0
	for id: int in ids:
		sum += id
	print("godot %d %d" % [least_us * 1000, sum])
	quit()
