extends "case.gd"

const SEED: int = 18

var _member: PackedInt64Array = [10, 11]


func small_table() -> LockstepRemap:
	return LockstepRemap.create([LockstepRange.create(10, 500, 2)])


func test_it_agrees_with_a_dictionary() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = SEED
	for _round: int in 200:
		var base: int = [1, Lockstep.ID_PROVISIONAL_MIN, Lockstep.ID_END - 2000][random.randi() % 3]
		var model: Dictionary[int, int] = {}
		var ranges: Array[LockstepRange] = []
		var from: int = base
		for _range: int in random.randi() % 40:
			from += random.randi() % 10
			var count: int = 1 + random.randi() % 20
			var to: int = 0 if random.randi() % 5 == 0 else base + random.randi() % 1000
			var place: int = random.randi() % (ranges.size() + 1)
			ranges.insert(place, LockstepRange.create(from, to, count))
			for i: int in count:
				model[from + i] = to + i if to else 0
			from += count
		var ids: PackedInt64Array = []
		var wanted: PackedInt64Array = []
		for _id: int in random.randi() % 200:
			ids.append(base - 3 + random.randi() % 700)
			var mapped: int = model.get(ids[-1], ids[-1])
			wanted.append(mapped)
		var table: LockstepRemap = LockstepRemap.create(ranges)
		var bytes: PackedByteArray = ids.to_byte_array()
		table.apply(ids)
		same(ids, wanted)
		ok(LockstepRemap.create(table.get_ranges()).apply_strided(bytes, 0, 8, ids.size()))
		same(bytes, wanted.to_byte_array())


## Typed code makes a pointer call, and call() passes variants.
func test_both_kinds_of_call_rewrite_in_place() -> void:
	var table: LockstepRemap = small_table()
	var ids: PackedInt64Array = [10, 11]
	var untyped: Variant = PackedInt64Array([10, 11])
	var inner: Array[PackedInt64Array] = [PackedInt64Array([10, 11])]
	table.apply(ids)
	table.call("apply", untyped)
	table.apply(_member)
	table.apply(inner[0])
	for rewritten: PackedInt64Array in [ids, untyped, _member, inner[0]]:
		same(rewritten, PackedInt64Array([500, 501]))


func test_a_duplicate_keeps_its_ids() -> void:
	var table: LockstepRemap = small_table()
	var ids: PackedInt64Array = [10]
	var other: PackedInt64Array = ids.duplicate()
	var copy: PackedInt64Array = ids.duplicate()
	table.apply(ids)
	table.call("apply", other)
	same([ids[0], other[0], copy[0]], [500, 500, 10])


## A copy would raise Godot's peak of memory, since the array is larger than any before it.
func test_neither_kind_of_call_copies() -> void:
	var table: LockstepRemap = small_table()
	var ids: PackedInt64Array = []
	ids.resize(OS.get_static_memory_peak_usage() >> 3)
	ids.fill(10)
	var limit: int = OS.get_static_memory_peak_usage() + ids.size()
	table.apply(ids)
	ids[0] = 11
	table.call("apply", ids)
	same([ids[0], ids[-1]], [501, 500])
	check(OS.get_static_memory_peak_usage() < limit)


func test_a_stride_skips_other_fields() -> void:
	var bytes: PackedByteArray = [7]
	bytes.append_array(PackedInt64Array([10, 10, 11]).to_byte_array())
	ok(small_table().apply_strided(bytes, 1, 16, 2))
	same(bytes.slice(1).to_int64_array(), PackedInt64Array([500, 10, 501]))


func test_bad_tables_and_arrays_are_refused() -> void:
	var table: LockstepRemap = small_table()
	var bytes: PackedByteArray = PackedInt64Array([10, 10]).to_byte_array()
	same(table.apply_strided(bytes, 1, 8, 2), Lockstep.ERR_ARGUMENT)
	pushed("outside the 16 bytes")
	same(table.apply_strided(bytes, 0, 0xffffffff, 0xffffffff), Lockstep.ERR_ARGUMENT)
	pushed("outside the 16 bytes")
	same(table.apply_strided(bytes, 0, 7, 1), Lockstep.ERR_ARGUMENT)
	pushed("stride is 7")
	same(bytes.to_int64_array(), PackedInt64Array([10, 10]))
	# Godot would convert it, and the result would be lost with the converted copy.
	table.callv("apply", [[10]])
	pushed("Cannot convert argument 1")
	same(LockstepRemap.create([LockstepRange.create(1, 9, 2), LockstepRange.create(2, 9, 1)]), null)
	pushed("overlap")
