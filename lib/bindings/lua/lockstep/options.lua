-- Makes C structs from the game's tables. An unknown key is an error, as it is usually a typo.
local root = (...):match("^(.*%.)")
local bit = require("bit")
local ffi = require("ffi")
local check = require(root .. "check")
local names = require(root .. "names")
local constants = require(root .. "raw").constants

local options = {}

local text, uint32, limit = check.text, check.uint32, check.limit

---The function that it makes gives the struct, and a table that owns what the struct points to.
---@param struct string
---@param fields table<string, fun(value: any, name: string): any>
---@param flags table<string, integer>?
---@return fun(given: any, name: string): ffi.cdata*, table
local function builder(struct, fields, flags)
    local ctype = ffi.typeof(struct)
    local size = ffi.offsetof(ctype, "size") and ffi.sizeof(ctype)
    flags = flags or {}
    return function(given, name)
        local made, owned = ctype(), {}
        if size then
            made.size = size
        end
        for key in pairs(check.table(given, name)) do
            if not (fields[key] or flags[key]) then
                check.fail("%s has no field %q", name, tostring(key))
            end
        end
        -- Each is looked up, as pairs() misses what a table inherits through its metatable.
        for key, convert in pairs(fields) do
            if given[key] ~= nil then
                owned[key] = convert(given[key], key)
                made[key] = owned[key]
            end
        end
        for key, flag in pairs(flags) do
            if given[key] ~= nil and check.boolean(given[key], key) then
                made.flags = bit.bor(made.flags, flag)
            end
        end
        return made, owned
    end
end

---@param element string
---@param convert fun(value: any, name: string): any
---@return fun(list: any, name: string): ffi.cdata*, integer
local function array_of(element, convert)
    local ctype = ffi.typeof(element .. "[?]")
    return function(list, name)
        local count, each = check.sequence(list, name), "each of " .. name
        local array = ctype(count)
        for i = 1, count do
            array[i - 1] = convert(list[i], each)
        end
        return array, count
    end
end

options.ids = array_of("lstep_id", check.id)
options.peers = array_of("lstep_peer", uint32)

---@class lockstep.Limits
---@field peers_max? integer
---@field command_bytes_max? integer
---@field command_refs_max? integer
---@field command_creates_max? integer
---@field turn_commands_max? integer
---@field turn_bytes_max? integer
---@field pending_commands_max? integer
---@field pending_bytes_max? integer
---@field message_bytes_max? integer
---@field settings_bytes_max? integer
---@field snapshot_bytes_max? integer
---@field handshakes_max? integer
---@field handshakes_per_address_max? integer
---@field content_bytes_max? integer
---@field lag_turns_max? number

local limits = builder("lstep_limits", {
    peers_max = uint32,
    command_bytes_max = uint32,
    command_refs_max = uint32,
    command_creates_max = uint32,
    turn_commands_max = uint32,
    turn_bytes_max = uint32,
    pending_commands_max = uint32,
    pending_bytes_max = uint32,
    message_bytes_max = uint32,
    settings_bytes_max = uint32,
    snapshot_bytes_max = uint32,
    handshakes_max = uint32,
    handshakes_per_address_max = uint32,
    content_bytes_max = uint32,
    lag_turns_max = limit,
})

local function identity(secret, name)
    local made, size = ffi.new("lstep_identity"), constants.LSTEP_KEY_BYTES
    ffi.copy(made.secret, check.sized(secret, name, size, size), size)
    return made
end

---@class lockstep.Config
---@field game? string Its name and version, which all peers must share.
---@field name? string The player's name.
---@field bind_address? string
---@field port? integer
---@field password? string
---@field identity? string From lockstep.make_identity().
---@field identity_file? string
---@field limits? lockstep.Limits
---@field join_ms? integer
---@field silence_ms? integer
---@field absence_ms? number
---@field reservation_ms? number
---@field snapshot_turns? integer
---@field simulated_delay_ms? integer
---@field simulated_jitter_ms? integer
---@field simulated_loss_percent? integer
---@field rendezvous? string "KEY@HOST:PORT", for invite codes.
---@field transport? lockstep.Transport
---@field no_thread? boolean Always true with a transport.
---@field observer? boolean
---@field snapshots? boolean
---@field announce? boolean
---@field dedicated? boolean
---@field offline? boolean
---@field take_over? boolean
---@field relay_only? boolean
---@field admit_by_address? boolean

options.config = builder("lstep_config", {
    game = text,
    name = text,
    bind_address = text,
    port = uint32,
    password = text,
    identity = identity,
    identity_file = text,
    limits = limits,
    join_ms = limit,
    silence_ms = uint32,
    absence_ms = limit,
    reservation_ms = limit,
    snapshot_turns = limit,
    simulated_delay_ms = uint32,
    simulated_jitter_ms = uint32,
    simulated_loss_percent = uint32,
    rendezvous = text,
    transport = function() end, -- The session sets it, as it must own the callbacks.
}, names.flags.config)

---@class lockstep.StartOptions
---@field mode? lockstep.Mode Default "wait".
---@field turn_us? integer
---@field turn_deadline_ms? number
---@field first_id? lockstep.Id
---@field seed? lockstep.Uint64|integer
---@field load_deadline_ms? number
---@field hint_peers_max? integer

options.start = builder("lstep_start_options", {
    mode = names.mode_value,
    turn_us = uint32,
    turn_deadline_ms = limit,
    first_id = check.id,
    seed = check.uint64,
    load_deadline_ms = limit,
    hint_peers_max = uint32,
})

---@class lockstep.Prediction
---@field window_ms? integer
---@field delay_turns? integer
---@field spare_worlds? integer
---@field rewind_turns? integer
---@field check? boolean
---@field partial? boolean

options.prediction = builder("lstep_prediction", {
    window_ms = uint32,
    delay_turns = uint32,
    spare_worlds = uint32,
    rewind_turns = uint32,
}, names.flags.prediction)

---@class lockstep.NewCommand
---@field player integer
---@field payload? string Never put an ID in it.
---@field refs? lockstep.Id[] The entities that it refers to.
---@field create_count? integer How many entities it creates.

local command = builder("lstep_command", {
    player = check.int32,
    payload = check.string,
    refs = options.ids,
    create_count = uint32,
})

---@param given lockstep.NewCommand
---@return ffi.cdata* command, table owned
function options.command(given)
    local made, owned = command(given, "the command")
    check.int32(owned.player, "player")
    made.payload_size = owned.payload and #owned.payload or 0
    made.ref_count = owned.refs and ffi.sizeof(owned.refs) / ffi.sizeof("lstep_id") or 0
    return made, owned
end

---@class lockstep.Side
---@field player integer
---@field locked? boolean
---@field ai? boolean
---@field referee? boolean
---@field stand_in? boolean

local side = builder("lstep_side", { player = check.int32 }, names.flags.side)

options.sides = array_of("lstep_side", function(given, name)
    return side(type(given) == "number" and { player = given } or given, name)
end)

---@class lockstep.Range
---@field from lockstep.Id
---@field to? lockstep.Id Nil maps the range to none.
---@field count integer

local range = builder("lstep_range", { from = check.id, to = check.id, count = check.count })

options.ranges = array_of("lstep_range", function(given, name)
    local made = range(given, name)
    check.count(given.count, "count")
    return made
end)

---@class lockstep.Content
---@field hash string 32 bytes.
---@field byte_count integer

---@param given lockstep.Content
---@param name string
---@return ffi.cdata*
function options.content(given, name)
    local made, size = ffi.new("lstep_content"), constants.LSTEP_CONTENT_HASH_BYTES
    ffi.copy(made.hash, check.sized(check.table(given, name).hash, "hash", size, size), size)
    made.byte_count = check.count(given.byte_count, "byte_count")
    return made
end

options.contents = array_of("lstep_content", options.content)

---@class lockstep.BrowserConfig
---@field game? string List only this game.
---@field address? string Ask this IP address alone.

options.browser = builder("lstep_browser_config", { game = text, address = text })

return options
