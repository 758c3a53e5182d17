-- Copies the answers of queries, and commands, into plain tables that the game may keep.
local root = (...):match("^(.*%.)")
local ffi = require("ffi")
local names = require(root .. "names")
local constants = require(root .. "raw").constants

local read = {}

---@param pointer ffi.cdata*
---@param size integer|lockstep.Uint64
---@return string
function read.bytes(pointer, size)
    return size > 0 and ffi.string(pointer, size) or ""
end

---@param pointer ffi.cdata*
---@return string?
function read.text(pointer)
    return pointer ~= nil and ffi.string(pointer) or nil
end

---An ID, a peer, a side or a ticket. C's 0 for none would be true in Lua.
---@param value integer|lockstep.Uint64
---@return integer?
function read.optional(value)
    return value ~= 0 and tonumber(value) or nil
end

---@generic T
---@param array ffi.cdata*
---@param count integer
---@param convert fun(item: any): T
---@return T[]
function read.list(array, count, convert)
    local list = {}
    for i = 1, count do
        list[i] = convert(array[i - 1])
    end
    return list
end

---@class lockstep.Command
---@field player integer
---@field payload string
---@field refs lockstep.Id[] With 0 for an entity that does not exist.
---@field create_count integer
---@field first_id? lockstep.Id The first entity that it creates; the others follow.
---@field ticket? integer On its sender alone.

---@return lockstep.Command
function read.command(c)
    return {
        player = c.player,
        payload = read.bytes(c.payload, c.payload_size),
        refs = read.list(c.refs, c.ref_count, tonumber),
        create_count = c.create_count,
        first_id = read.optional(c.first_id),
        ticket = read.optional(c.ticket),
    }
end

---@class lockstep.Receipt
---@field ticket integer
---@field first_id? lockstep.Id Provisional.

---@return lockstep.Receipt
function read.receipt(c)
    return { ticket = tonumber(c.ticket), first_id = read.optional(c.first_id) }
end

---@class lockstep.MatchInfo
---@field phase "none"|"lobby"|"loading"|"running"
---@field match_id lockstep.Uint64
---@field next_turn integer
---@field settings string
---@field host? integer
---@field resumed boolean
---@field paused boolean
---@field speed_percent number
---@field cut_off boolean
---@field peer_count integer
---@field unready_count integer
---@field joinable boolean
---@field guests_may_pause boolean

---@param value integer
---@return number
function read.limit(value)
    return value == constants.LSTEP_FOREVER and math.huge or value
end

---@return lockstep.MatchInfo
function read.match_info(c)
    return {
        phase = names.phase[c.phase],
        match_id = c.match_id,
        next_turn = tonumber(c.next_turn),
        settings = read.bytes(c.settings, c.settings_size),
        host = read.optional(c.host),
        resumed = c.resumed ~= 0,
        paused = c.paused ~= 0,
        speed_percent = read.limit(c.speed_percent),
        cut_off = c.cut_off ~= 0,
        peer_count = c.peer_count,
        unready_count = c.unready_count,
        joinable = c.joinable ~= 0,
        guests_may_pause = c.guests_may_pause ~= 0,
    }
end

---@alias lockstep.SideState "open"|"controlled"|"absent"|"automatic"

---@class lockstep.SideInfo: lockstep.Side
---@field state lockstep.SideState
---@field peer? integer
---@field commandable boolean
---@field open_turn integer
---@field reserved_for? string
---@field reserved_key? string

---@return lockstep.SideInfo
function read.side_info(c)
    local reserved_for = read.text(c.reserved_for)
    return names.with_flags({
        player = c.player,
        state = names.side_state[c.state],
        peer = read.optional(c.peer),
        commandable = c.commandable ~= 0,
        open_turn = tonumber(c.open_turn),
        reserved_for = reserved_for,
        reserved_key = reserved_for and ffi.string(c.reserved_key, constants.LSTEP_KEY_BYTES),
    }, names.flags.side, c.flags)
end

---@class lockstep.PeerInfo
---@field peer integer
---@field player integer Its lowest side, or lockstep.PLAYER_OBSERVER.
---@field name string
---@field data string
---@field key string
---@field round_trip_us integer
---@field lag_turns integer
---@field content_bytes_missing integer
---@field observer boolean
---@field ready boolean
---@field loaded boolean
---@field silent boolean
---@field voter boolean
---@field host boolean
---@field coordinator boolean
---@field desynced boolean
---@field may_pause boolean

---@return lockstep.PeerInfo
function read.peer_info(c)
    return names.with_flags({
        peer = c.peer,
        player = c.player,
        name = read.text(c.name),
        data = read.bytes(c.data, c.data_size),
        key = ffi.string(c.key, constants.LSTEP_KEY_BYTES),
        round_trip_us = c.round_trip_us,
        lag_turns = c.lag_turns,
        content_bytes_missing = c.content_bytes_missing,
    }, names.flags.peer, c.flags)
end

---@class lockstep.Stats
---@field round_trip_us integer
---@field loss_ppm integer
---@field turns_ready integer
---@field lead_us integer
---@field buffer_us integer
---@field bytes_sent integer
---@field packets_sent integer
---@field bytes_received integer
---@field packets_received integer
---@field packets_rejected integer
---@field packets_dropped table<string, integer> By reason, such as "old_epoch".
---@field turns_ahead integer
---@field delay_turns integer
---@field rewinds integer
---@field turns_rerun integer
---@field late_inputs integer

---@return lockstep.Stats
function read.stats(c)
    local dropped = {}
    for reason, name in ipairs(names.drop_reason) do
        dropped[name] = tonumber(c.packets_dropped[reason])
    end
    return {
        round_trip_us = c.round_trip_us,
        loss_ppm = c.loss_ppm,
        turns_ready = c.turns_ready,
        lead_us = c.lead_us,
        buffer_us = c.buffer_us,
        bytes_sent = tonumber(c.bytes_sent),
        packets_sent = tonumber(c.packets_sent),
        bytes_received = tonumber(c.bytes_received),
        packets_received = tonumber(c.packets_received),
        packets_rejected = tonumber(c.packets_rejected),
        packets_dropped = dropped,
        turns_ahead = c.turns_ahead,
        delay_turns = c.delay_turns,
        rewinds = tonumber(c.rewinds),
        turns_rerun = tonumber(c.turns_rerun),
        late_inputs = tonumber(c.late_inputs),
    }
end

---@class lockstep.InviteInfo
---@field code string
---@field listed boolean Show a host's code once this is true.

---@return lockstep.InviteInfo
function read.invite_info(c)
    return { code = ffi.string(c.code), listed = c.listed ~= 0 }
end

---@class lockstep.PathInfo
---@field kind "none"|"lan"|"ipv6"|"ipv4"|"relayed"|"transport"
---@field address string

---@return lockstep.PathInfo
function read.path_info(c)
    return { kind = names.path_kind[c.kind], address = ffi.string(c.address) }
end

---@return lockstep.Content
function read.content(c)
    return {
        hash = ffi.string(c.hash, constants.LSTEP_CONTENT_HASH_BYTES),
        byte_count = tonumber(c.byte_count),
    }
end

---@class lockstep.ContentInfo
---@field index integer In the host's list, from 1.
---@field content lockstep.Content
---@field state "wanted"|"checking"|"fetching"|"ready"
---@field from? integer
---@field done_bytes integer
---@field bytes? string Only in a "content" event.

---It leaves the bytes out, as a game may ask in every frame.
---@return lockstep.ContentInfo
function read.content_info(c)
    return {
        index = c.index + 1,
        content = read.content(c.content),
        state = names.content_state[c.state],
        from = read.optional(c.from),
        done_bytes = tonumber(c.done_bytes),
    }
end

---@return string?
function read.content_bytes(c)
    return c.bytes ~= nil and read.bytes(c.bytes, c.content.byte_count) or nil
end

---@class lockstep.FileInfo
---@field kind "unmarked"|"recording"|"save"
---@field format integer
---@field game string
---@field match_id lockstep.Uint64
---@field mode lockstep.Mode
---@field turn_us integer
---@field first_turn integer
---@field end_turn integer
---@field command_count integer
---@field snapshot_count integer
---@field side_count integer
---@field cut_bytes integer

---@return lockstep.FileInfo
function read.file_info(c)
    return {
        kind = names.file_kind[c.kind],
        format = c.format,
        game = ffi.string(c.game),
        match_id = c.match_id,
        mode = names.mode[c.mode],
        turn_us = c.turn_us,
        first_turn = tonumber(c.first_turn),
        end_turn = tonumber(c.end_turn),
        command_count = tonumber(c.command_count),
        snapshot_count = c.snapshot_count,
        side_count = c.side_count,
        cut_bytes = tonumber(c.cut_bytes),
    }
end

---@class lockstep.Listing
---@field name string
---@field game string
---@field address string For Session:join().
---@field match_id lockstep.Uint64
---@field peer_count integer
---@field free_sides integer
---@field started boolean
---@field needs_password boolean
---@field needs_invite boolean
---@field compatible boolean

---@return lockstep.Listing
function read.listing(c)
    return {
        name = ffi.string(c.name),
        game = ffi.string(c.game),
        address = ffi.string(c.address),
        match_id = c.match_id,
        peer_count = c.peer_count,
        free_sides = c.free_sides,
        started = c.started ~= 0,
        needs_password = c.needs_password ~= 0,
        needs_invite = c.needs_invite ~= 0,
        compatible = c.compatible ~= 0,
    }
end

return read
