-- Events as tables. An event, its turn and its remap expire at the next poll.
local root = (...):match("^(.*%.)")
local bit = require("bit")
local ffi = require("ffi")
local C = require(root .. "library")
local check = require(root .. "check")
local handles = require(root .. "handles")
local memory = require(root .. "memory")
local names = require(root .. "names")
local read = require(root .. "read")
local remaps = require(root .. "remap")
local constants = require(root .. "raw").constants

---@alias lockstep.EventType "joined"|"refused"|"lobby"|"start"|"turn"|"waiting"|"dropped"
---| "message"|"pause"|"coordinator"|"cut_off"|"reconnected"|"snapshot_wanted"|"snapshot"
---| "progress"|"desync"|"log"|"ended"|"copy"|"predict"|"missed"|"invite"|"saved"
---| "content_wanted"|"content_progress"|"content"|"unknown"

---Details that do not come with the type are nil.
---@class lockstep.Event
---@field type lockstep.EventType
---@field remap? lockstep.Remap Apply it to every ID that is kept outside the world.
---@field turn? lockstep.Turn
---@field start? lockstep.StartInfo
---@field notice? { result: lockstep.Code, text: string }
---@field waiting? { turn: integer, players: integer[], deadline_ms: number, loading: boolean }
---@field dropped? lockstep.Command
---@field message? { from: integer, bytes: string }
---@field pause? { by: integer?, paused: boolean, speed_percent: number }
---@field roles? lockstep.Roles
---@field snapshot? { next_turn: integer, bytes: string, void_from: integer? }
---@field progress? { from: integer?, done_bytes: integer, total_bytes: integer }
---@field desync? lockstep.Desync
---@field missed? { from: integer, count: integer }
---@field content? lockstep.ContentInfo
---@field copy? { from: integer, to: integer }

---@class lockstep.StartInfo
---@field mode lockstep.Mode
---@field turn_us integer
---@field turn_deadline_ms number
---@field match_id lockstep.Uint64
---@field seed lockstep.Uint64
---@field first_id lockstep.Id
---@field void_from? integer
---@field settings string
---@field sides lockstep.Side[]

---@class lockstep.Roles
---@field coordinator? integer
---@field host? integer
---@field previous_coordinator? integer
---@field match_id lockstep.Uint64

---@class lockstep.Desync
---@field turn integer
---@field peers integer[]
---@field section string
---@field right_hash lockstep.Uint64
---@field wrong_hash lockstep.Uint64

---@class lockstep.SideChange: lockstep.Side
---@field state lockstep.SideState
---@field reason string Such as "claimed" or "left".
---@field peer? integer

---@class lockstep.Turn
---@field number integer From 0.
---@field predicted boolean
---@field again boolean
---@field changes lockstep.SideChange[] These come before the commands.
---@field commands lockstep.Command[]
---@field package _pointer ffi.cdata*
---@field package _check_current fun() It also keeps the session alive.
local Turn = {}
Turn.__index = Turn

---What the side holds in this turn, padded with zeros.
---@param player integer
---@param size? integer Default lockstep.INPUT_BYTES_MAX.
---@return string
function Turn:input(player, size)
    local pointer = type(self) == "table" and self._pointer
    check.receiver(self, Turn, "turn")
    self._check_current()
    size = memory.within(size, constants.LSTEP_INPUT_BYTES_MAX, "size")
    local input = ffi.string(C.lstep_turn_input(pointer, check.int32(player, "player")), size)
    check.keep_alive(self)
    return input
end

local function read_side(c)
    return names.with_flags({ player = c.player }, names.flags.side, c.flags)
end

local function read_change(c)
    local change = read_side(c)
    change.state = names.side_state[c.state]
    change.reason = names.side_reason[c.reason]
    change.peer = read.optional(c.peer)
    return change
end

local function optional_turn(number)
    return number ~= constants.LSTEP_TURN_NONE and tonumber(number) or nil
end

---For each detail of lstep_event, what makes its table.
---@type table<string, fun(c: ffi.cdata*, check_current: fun(), type: string): table?>
local details = { dropped = read.command, remap = remaps.borrow }

function details.turn(c, check_current)
    local commands = {}
    for i = 1, c.command_count do
        commands[i] = read.command(C.lstep_turn_command(c, i - 1))
    end
    return setmetatable({
        number = tonumber(c.number),
        predicted = bit.band(c.flags, names.flags.turn.predicted) ~= 0,
        again = bit.band(c.flags, names.flags.turn.again) ~= 0,
        changes = read.list(c.changes, c.change_count, read_change),
        commands = commands,
        _pointer = c,
        _check_current = check_current,
    }, Turn)
end

function details.start(c)
    return {
        mode = names.mode[c.mode],
        turn_us = c.turn_us,
        turn_deadline_ms = read.limit(c.turn_deadline_ms),
        match_id = c.match_id,
        seed = c.seed,
        first_id = tonumber(c.first_id),
        void_from = optional_turn(c.void_from),
        settings = read.bytes(c.settings, c.settings_size),
        sides = read.list(c.sides, c.side_count, read_side),
    }
end

function details.notice(c)
    return { result = names.result[c.result], text = read.text(c.text) }
end

function details.waiting(c)
    return {
        turn = tonumber(c.turn),
        players = read.list(c.players, c.player_count, tonumber),
        deadline_ms = read.limit(c.deadline_ms),
        loading = c.loading ~= 0,
    }
end

function details.message(c)
    return { from = c.from, bytes = read.bytes(c.bytes, c.byte_count) }
end

function details.pause(c)
    return {
        by = read.optional(c.by),
        paused = c.paused ~= 0,
        speed_percent = read.limit(c.speed_percent),
    }
end

function details.roles(c)
    return {
        coordinator = read.optional(c.coordinator),
        host = read.optional(c.host),
        previous_coordinator = read.optional(c.previous_coordinator),
        match_id = c.match_id,
    }
end

function details.snapshot(c)
    return {
        next_turn = tonumber(c.next_turn),
        bytes = read.bytes(c.bytes, c.byte_count),
        void_from = optional_turn(c.void_from),
    }
end

function details.progress(c)
    return {
        from = read.optional(c.from),
        done_bytes = tonumber(c.done_bytes),
        total_bytes = tonumber(c.total_bytes),
    }
end

function details.desync(c)
    return {
        turn = tonumber(c.turn),
        peers = read.list(c.peers, c.peer_count, tonumber),
        section = read.text(c.section),
        right_hash = c.right_hash,
        wrong_hash = c.wrong_hash,
    }
end

function details.missed(c)
    return { from = c.from, count = tonumber(c.count) }
end

function details.content(c, _, type)
    local info = read.content_info(c)
    info.bytes = type == "content" and read.content_bytes(c) or nil
    return info
end

function details.copy(c)
    return { from = c.from, to = c.to }
end

local function refuse_expired()
    check.fail("an event, its turn and its remap last only until the next poll or the close")
end

local Expired = { __index = refuse_expired }

local events = {}

---@param c ffi.cdata*
---@param session_handle ffi.cdata*
---@return lockstep.Event event
---@return fun() expire It works whatever the game does to the event.
function events.read(c, session_handle)
    local is_current = true
    -- A copy of the turn or the remap shares this function, and so expires with it.
    local function check_current()
        if not (is_current and handles.live(session_handle)) then
            refuse_expired()
        end
    end
    local event = { type = names.event_type[c.type] }
    for name, convert in pairs(details) do
        local detail = c[name]
        if detail ~= nil then
            event[name] = convert(detail, check_current, event.type)
        end
    end
    local expiring = { event = event, turn = event.turn, remap = event.remap }
    return event, function()
        is_current = false
        for _, object in pairs(expiring) do
            for key in pairs(object) do
                object[key] = nil
            end
            setmetatable(object, Expired)
        end
    end
end

return events
