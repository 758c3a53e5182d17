-- lockstep for LuaJIT and LÖVE: peer-to-peer lockstep networking. docs/lua.md is its manual.
if not pcall(require, "ffi") then
    error("lockstep: it needs LuaJIT, and this is " .. _VERSION .. " with no FFI", 0)
end

-- The folder may lie anywhere in a game, so its modules find each other from their own names.
local root = (...):gsub("[./]init$", "") .. "."
local bit = require("bit")
local ffi = require("ffi")
local C = require(root .. "library")
local check = require(root .. "check")
local memory = require(root .. "memory")
local names = require(root .. "names")
local raw = require(root .. "raw")
local read = require(root .. "read")

for part in ("content files ids lobby queries state turns"):gmatch("%S+") do
    require(root .. "session." .. part)
end

---It also has C's other numeric constants, without their LSTEP_.
---@class lockstep
---@field PLAYER_ANY integer
---@field PLAYER_OBSERVER integer
---@field PLAYER_PLAYABLE_MIN integer
---@field PLAYER_NEUTRAL integer
---@field WORLD_VERIFIED integer
---@field WORLD_PREDICTED integer
---@field INPUT_BYTES_MAX integer
---@field ID_DERIVED_MIN lockstep.Id
---@field ID_PROVISIONAL_MIN lockstep.Id
---@field ID_END integer
local lockstep = {
    ---The binding's version.
    VERSION = raw.version,
    ---The C functions themselves, with no checks.
    C = C,
}

for name, value in pairs(raw.constants) do
    lockstep[name:sub(#"LSTEP_" + 1)] = value
end
lockstep.FOREVER, lockstep.SPEED_FLAT_OUT = math.huge, math.huge

---Makes a session, for one use of host(), join(), resume() or play().
---@type fun(config?: lockstep.Config): lockstep.Session?, string?, lockstep.Code?
lockstep.open = require(root .. "session.core").open

---Starts looking for matches on the local network that are hosted with `announce`.
---@type fun(config?: lockstep.BrowserConfig): lockstep.Browser?, string?, lockstep.Code?
lockstep.open_browser = require(root .. "browser").open

---Makes a remap that belongs to no session.
---@type fun(ranges: lockstep.Range[]): lockstep.Remap?, string?, lockstep.Code?
lockstep.new_remap = require(root .. "remap").new

---@return string version The native library's.
function lockstep.library_version()
    return ffi.string(C.lstep_version())
end

---XXH3, which is the same on every CPU. It is not cryptographic.
---@param bytes lockstep.Bytes
---@param size? integer
---@return lockstep.Uint64
function lockstep.hash(bytes, size)
    return C.lstep_hash(memory.bytes(bytes, size))
end

---A hash, a seed or a match ID as 16 hexadecimal digits, which also serve as a table key.
---@param value lockstep.Uint64|integer
---@return string
function lockstep.to_hex(value)
    return bit.tohex(ffi.cast("uint64_t", check.uint64(value, "value")), 16)
end

---@param text string
---@return lockstep.Uint64? value, string? message, lockstep.Code? code
function lockstep.from_hex(text)
    if #check.string(text, "text") > 16 or not text:find("^%x+$") then
        return nil, "the text is not 1 to 16 hexadecimal digits", "argument"
    end
    local high = ffi.cast("uint64_t", tonumber("0" .. text:sub(1, -9), 16))
    return bit.lshift(high, 32) + tonumber(text:sub(-8), 16)
end

---All of an ID's digits. tostring() and `..` keep only 14.
---@param id lockstep.Id
---@return string
function lockstep.format_id(id)
    return ("%.0f"):format(check.id(id, "id"))
end

---@param id lockstep.Id|lockstep.Uint64
---@return "none"|"global"|"derived"|"provisional"|"invalid"
function lockstep.id_kind(id)
    return names.kind[C.lstep_id_kind(check.uint64(id, "id"))]
end

---@param player integer
---@return "invalid"|"none"|"observer"|"playable"|"unplayable"|"reserved"
function lockstep.player_class(player)
    return names.class[C.lstep_player_class(check.int32(player, "player"))]
end

---Makes a secret key of 32 bytes, for the config's `identity`.
---@return string? identity, string? message, lockstep.Code? code
function lockstep.make_identity()
    local identity = ffi.new("lstep_identity")
    local result = C.lstep_make_identity(identity)
    if result ~= 0 then
        return nil, "the system gives no random numbers", names.result[result]
    end
    local secret = ffi.string(identity.secret, ffi.sizeof(identity))
    ffi.fill(identity, ffi.sizeof(identity))
    return secret
end

local INVITE_MESSAGES = {
    argument = "that is not an invite code",
    damaged = "the invite code is mistyped",
    version = "the invite code is from a later version",
}

---Checks a code that a player has typed, with no network.
---@param text string
---@return true? ok, string? message, lockstep.Code? code
function lockstep.check_invite(text)
    local code = names.result[C.lstep_check_invite(check.text(text, "text"))]
    if code ~= "ok" then
        return nil, INVITE_MESSAGES[code], code
    end
    return true
end

---Hashes a map or a mod, for Session:set_content().
---@param bytes lockstep.Bytes
---@param size? integer
---@return lockstep.Content
function lockstep.name_content(bytes, size)
    local content = ffi.new("lstep_content")
    bytes, size = memory.bytes(bytes, size)
    C.lstep_name_content(bytes, size, content) -- It fails only for a null pointer.
    local named = read.content(content)
    check.keep_alive(content)
    return named
end

return lockstep
