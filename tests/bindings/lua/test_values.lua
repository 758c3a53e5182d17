-- The calls that need no session.
local ffi = require("ffi")
local lockstep = require("lockstep")
local lu = require("luaunit")
local support = require("support")

local T = {}

function T.test_ids_print_with_every_digit()
    lu.assertEquals(lockstep.format_id(lockstep.ID_END - 1), "9007199254740991")
    lu.assertEquals(lockstep.format_id(7ULL), "7")
    support.raises("must be an ID", lockstep.format_id, lockstep.ID_END)
end

function T.test_kinds_and_classes()
    lu.assertEquals(lockstep.id_kind(0), "none")
    lu.assertEquals(lockstep.id_kind(lockstep.ID_DERIVED_MIN - 1), "global")
    lu.assertEquals(lockstep.id_kind(lockstep.ID_PROVISIONAL_MIN), "provisional")
    lu.assertEquals(lockstep.id_kind(-1ULL), "invalid")
    lu.assertEquals(lockstep.player_class(128), "playable")
    lu.assertEquals(lockstep.player_class(-1), "invalid")
    lu.assertEquals(lockstep.library_version(), lockstep.VERSION)
end

function T.test_hex_keeps_all_64_bits()
    for _, value in ipairs({ 0ULL, 0xffffffffULL, 0xfedcba9876543211ULL, -1ULL }) do
        lu.assertTrue(lockstep.from_hex(lockstep.to_hex(value)) == value)
    end
    lu.assertEquals(lockstep.to_hex(255), "00000000000000ff")
    lu.assertTrue(lockstep.from_hex("A") == 10)
    for _, text in ipairs({ "", "0x1", "-1", ("f"):rep(17) }) do
        support.refused("argument", "hexadecimal", lockstep.from_hex(text))
    end
    support.raises("uint64_t", lockstep.to_hex, 2 ^ 60)
end

function T.test_hash_takes_strings_and_ffi_memory()
    lu.assertEquals(lockstep.to_hex(lockstep.hash("")), "2d06800538d394c2")
    local expected, array = lockstep.hash("a\0c"), ffi.new("uint8_t[3]", 97, 0, 99)
    lu.assertTrue(lockstep.hash(array) == expected)
    lu.assertTrue(lockstep.hash("a\0cd", 3) == expected)
    lu.assertTrue(lockstep.hash(ffi.cast("const void *", array), 3) == expected)
    lu.assertTrue(lockstep.hash(ffi.new("struct { char a, b, c; }", 97, 0, 99)) == expected)
    local grid = ffi.new("uint8_t[?][3][1]", 1, { { { 97 }, { 0 }, { 99 } } })
    lu.assertTrue(lockstep.hash(grid) == expected and lockstep.hash(grid[0]) == expected)
    support.raises("room for only 3", lockstep.hash, array, 4)
    support.raises("room for only 3", lockstep.hash, "abc", 4)
    support.raises("a pointer has no length", lockstep.hash, array + 0)
    support.raises("null pointer", lockstep.hash, ffi.new("void *"), 1)
    for _, wrong in ipairs({ 5, {}, 5ULL, ffi.typeof("char[4]"), lockstep.C.lstep_hash }) do
        support.raises("bytes must be", lockstep.hash, wrong, 1)
    end
end

function T.test_content_is_named_by_blake2b()
    local content = lockstep.name_content("abc")
    lu.assertEquals(content.byte_count, 3)
    lu.assertEquals(#content.hash, 32)
    lu.assertEquals(content.hash:sub(1, 4), "\xbd\xdd\x81\x3c")
end

function T.test_identities_differ()
    lu.assertEquals(#lockstep.make_identity(), 32)
    lu.assertNotEquals(lockstep.make_identity(), lockstep.make_identity())
end

return T
