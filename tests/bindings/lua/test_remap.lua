local ffi = require("ffi")
local lockstep = require("lockstep")
local lu = require("luaunit")
local support = require("support")

local SEED = 18
local P = lockstep.ID_PROVISIONAL_MIN
local Units = ffi.typeof("$[?]",
    ffi.typeof("struct __attribute__((packed)) { uint8_t tag; uint64_t id; int32_t health; }"))

local function sample()
    return lockstep.new_remap({ { from = P, to = 10, count = 2 }, { from = P + 2, count = 1 } })
end

local function model(ranges, id)
    for _, range in ipairs(ranges) do
        if id >= range.from and id < range.from + range.count then
            return range.to and range.to + (id - range.from) or 0
        end
    end
    return id
end

local function random_ranges(base)
    local ranges, from = {}, base
    for i = 1, math.random(0, 40) do
        local to = math.random(5) > 1 and math.random(2 ^ 30) * 2 ^ math.random(0, 22) or nil
        from = from + math.random(0, 3)
        local range = { from = from, to = to, count = math.random(5) }
        table.insert(ranges, math.random(i), range)
        from = from + range.count
    end
    return ranges
end

local T = {}

function T.test_every_form_agrees_with_a_plain_model()
    math.randomseed(SEED)
    for round = 1, 300 do
        local base = ({ 1, lockstep.ID_DERIVED_MIN - 50, P, lockstep.ID_END - 400 })[round % 4 + 1]
        local ranges, count = random_ranges(base), math.random(0, 200)
        local remap = assert(lockstep.new_remap(ranges))
        local ids, list, items = {}, {}, {}
        local array, units = ffi.new("uint64_t[?]", count), Units(count)
        for i = 1, count do
            local id = base + math.random(0, 399)
            ids[i], list[i], items[i], array[i - 1] = id, id, { id = id }, id
            units[i - 1] = { 255, id, -1 }
        end
        remap:apply(list)
        remap:apply(array)
        remap:apply_field(items, "id")
        remap:apply_field(units, "id")
        for i, id in ipairs(ids) do
            local expected, unit = model(ranges, id), units[i - 1]
            local optional = expected ~= 0 and expected or nil
            assert(list[i] == expected and array[i - 1] == expected and unit.id == expected
                and unit.tag == 255 and unit.health == -1 and items[i].id == optional
                and remap:id(id) == optional, ("seed %d, round %d"):format(SEED, round))
        end
        local set, expected_set = {}, {}
        for _, id in ipairs(ids) do
            set[id], expected_set[model(ranges, id)] = true, true
        end
        expected_set[0] = nil
        remap:apply_keys(set)
        lu.assertEquals(set, expected_set)
        remap:close()
    end
end

function T.test_keys_move_once_and_the_lost_are_returned()
    local sprites = { [P] = "a", [P + 2] = "c", [5] = "e", name = "n", [0.5] = "h" }
    lu.assertEquals(sample():apply_keys(sprites), { [P + 2] = "c" })
    lu.assertEquals(sprites, { [10] = "a", [5] = "e", name = "n", [0.5] = "h" })
    local pair = { "one", false }
    lockstep.new_remap({ { from = 1, to = 2, count = 1 }, { from = 2, to = 1, count = 1 } })
        :apply_keys(pair)
    lu.assertEquals(pair, { false, "one" })
end

function T.test_a_failure_changes_nothing()
    local remap, map, list = sample(), { [P] = "new", [P + 1] = "b", [10] = "old" }, { P, "x" }
    support.raises("the key 10", remap.apply_keys, remap, map)
    lu.assertEquals(map, { [P] = "new", [P + 1] = "b", [10] = "old" })
    support.raises("must be an ID", remap.apply, remap, list)
    lu.assertEquals(list, { P, "x" })
    support.raises("must be a sequence", remap.apply, remap, { [P] = true })
end

function T.test_counts_strides_and_pointers()
    local remap, array = sample(), ffi.new("uint64_t[5]", P)
    remap:apply(array + 1, 1)
    lu.assertTrue(array[0] == P and array[1] == 10 and array[2] == P)
    remap:apply_strided(array, 16, 16)
    lu.assertTrue(array[0] == P and array[2] == 10 and array[3] == P and array[4] == 10)
    local holder = ffi.new("struct { uint64_t ids[2], after; }", { { P, P }, P })
    remap:apply(holder.ids)
    lu.assertTrue(holder.ids[1] == 10 and holder.after == P)
    remap:apply_strided(holder, 16, 8)
    lu.assertTrue(holder.after == 10)
    local list = { P, P }
    remap:apply(list, 1)
    lu.assertEquals(list, { 10, P })
end

function T.test_bounds_and_types_are_checked()
    local remap, array = sample(), ffi.new("uint64_t[4]")
    support.raises("room for only 4", remap.apply, remap, array, 5)
    support.raises("count must be", remap.apply, remap, array, -1)
    support.raises("a pointer has no length", remap.apply, remap, array + 0)
    support.raises("null pointer", remap.apply, remap, ffi.new("uint64_t *"), 1)
    support.raises("const", remap.apply, remap, ffi.new("const uint64_t[4]"))
    for _, ctype in ipairs({ "uint32_t[4]", "double[4]", "uint64_t *[4]", "uint64_t" }) do
        support.raises("array of uint64_t", remap.apply, remap, ffi.new(ctype))
    end
    support.raises("at least 8", remap.apply_strided, remap, array, 0, 7)
    support.raises("room for only 1", remap.apply_strided, remap, array, 9, 16, 2)
    support.raises("room for only 0", remap.apply_strided, remap, array, 25, 8, 1)
    support.raises("has no field", remap.apply_field, remap, Units(2), "target")
    support.raises("must be a uint64_t", remap.apply_field, remap, Units(2), "health")
    support.raises("room for only 2", remap.apply_field, remap, Units(2), "id", 3)
end

function T.test_ranges_and_closing()
    local remap = sample()
    lu.assertEquals(remap:ranges(),
        { { from = P, to = 10, count = 2 }, { from = P + 2, count = 1 } })
    lu.assertNil(remap:id(nil))
    remap:close()
    remap:close()
    support.raises("the remap is closed", remap.id, remap, 1)
    support.refused("argument", "overlap",
        lockstep.new_remap({ { from = 1, to = 5, count = 2 }, { from = 2, to = 9, count = 1 } }))
    support.raises("count must be", lockstep.new_remap, { { from = 1, to = 5 } })
end

return T
