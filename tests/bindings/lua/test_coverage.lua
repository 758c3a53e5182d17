-- The friendly layer must keep up with the C API.
local ffi = require("ffi")
local lockstep = require("lockstep")
local lu = require("luaunit")
local names = require("lockstep.names")
local raw = require("lockstep.raw")
local support = require("support")

local FOLDER = "lib/bindings/lua/"

local LEFT_OUT = {
    lstep_result_name = "results are strings already",
    lstep_drop_reason_name = "reasons are strings already",
    lstep_path_kind_name = "kinds are strings already",
    allocator = "the library calls it from its own threads, which LuaJIT cannot take",
    reallocate = "it belongs to the allocator",
    reserved = "it must be zero",
    inputs = "Turn:input() reads it",
    input_count = "Turn:input() reads it",
}

local rockspec = {}
setfenv(assert(loadfile(FOLDER .. "lockstep-dev-1.rockspec")), rockspec)()

local declarations = support.read_file(FOLDER .. "lockstep/raw.lua"):match("%[%[(.-)%]%]")
local code = ""
for name, path in pairs(rockspec.build.modules) do
    if name ~= "lockstep.raw" then
        code = code .. support.read_file(FOLDER .. path):gsub("%-%-[^\n]*", "")
    end
end

local function assert_all_used(pattern, least)
    local missing, count = {}, 0
    for name in declarations:gmatch(pattern) do
        count = count + 1
        if not LEFT_OUT[name] and not code:find("%f[%w_]" .. name .. "%f[^%w_]") then
            missing[#missing + 1] = name
        end
    end
    lu.assertEquals(missing, {})
    lu.assertTrue(count >= least, "the declarations were not understood")
end

local T = {}

function T.test_every_function_is_reachable()
    assert_all_used("(lstep_[%w_]+)%(", 90)
end

function T.test_every_field_is_reachable()
    assert_all_used("\n    [^\n()]-([%w_]+)[%[%]%d]*;", 250)
    assert_all_used("%(%*([%w_]+)%)", 6)
end

function T.test_every_flag_has_a_field()
    local prefixes = { config = "", prediction = "PREDICT_" }
    local known = {}
    for group, flags in pairs(names.flags) do
        for flag in pairs(flags) do
            known[("LSTEP_" .. (prefixes[group] or group .. "_") .. flag):upper()] = true
        end
    end
    for name in pairs(raw.constants) do
        local is_number = name:find("_M[AI][XN]$") or name:find("_NONE$") or name:find("_BYTES$")
            or name:find("^LSTEP_PLAYER_") or name:find("^LSTEP_WORLD_") or name:find("_END$")
            or lockstep[name:sub(7)] == math.huge
        lu.assertTrue(known[name] or not not is_number, name)
    end
end

function T.test_names_agree_with_the_library()
    local C = lockstep.C
    lu.assertEquals(ffi.string(C.lstep_result_name(7)), "LSTEP_ERR_" .. names.result[7]:upper())
    lu.assertEquals(ffi.string(C.lstep_drop_reason_name(6)),
        "LSTEP_DROP_" .. names.drop_reason[6]:upper())
    lu.assertEquals(ffi.string(C.lstep_path_kind_name(4)),
        "LSTEP_PATH_" .. names.path_kind[4]:upper())
    lu.assertEquals(names.event_type[1000], "unknown")
end

return T
