-- Commands, held input, the pace of turns, and prediction.
local root = (...):match("^(.*%.)session%.")
local check = require(root .. "check")
local core = require(root .. "session.core")
local memory = require(root .. "memory")
local options = require(root .. "options")
local read = require(root .. "read")

---@class lockstep.Session
local Session = core.Session

local submit = core.query("lstep_submit", "lstep_receipt", read.receipt)

---Queues a command for a future turn. The receipt names what it creates at once.
---@param command lockstep.NewCommand
---@return lockstep.Receipt? receipt, string? message, lockstep.Code? code
function Session:submit(command)
    local struct, owned = options.command(command)
    local receipt, message, code = submit(self, struct)
    check.keep_alive(owned)
    if not receipt then
        return nil, message, code
    end
    return receipt
end

---This peer's commands that have not run, oldest first.
---@return lockstep.Command[]
function Session:pending()
    local commands, ticket = {}, 0
    while true do
        local c = core.call(self, "lstep_pending", ticket)
        if c == nil then
            return commands
        end
        ticket = c.ticket
        commands[#commands + 1] = read.command(c)
    end
end

---Sets what the side holds from now on, such as its buttons. Call it before polling.
---@param player integer
---@param bytes lockstep.Bytes
---@param size? integer
---@return true? ok, string? message, lockstep.Code? code
function Session:set_input(player, bytes, size)
    player = check.int32(player, "player")
    return core.try(self, "lstep_set_input", player, memory.bytes(bytes, size))
end

---Wait mode: withdraws a command whose turn has not been ended.
---@param ticket integer
---@return true? ok, string? message, lockstep.Code? code
function Session:cancel(ticket)
    return core.try(self, "lstep_cancel", check.count(ticket, "ticket"))
end

---Wait mode: sends the side's commands and ends its open turn.
---@param player integer
---@param turn integer
---@return true? ok, string? message, lockstep.Code? code
function Session:end_turn(player, turn)
    return core.try(self, "lstep_end_turn", check.int32(player, "player"),
        check.count(turn, "turn"))
end

---Wait mode: takes back the side's last end_turn(), unless the turn is sealed first.
---@param player integer
---@param turn integer
---@return true? ok, string? message, lockstep.Code? code
function Session:reopen_turn(player, turn)
    return core.try(self, "lstep_reopen_turn", check.int32(player, "player"),
        check.count(turn, "turn"))
end

---While `hold` is true, polling keeps turns back and still gives other events.
---@param hold boolean
---@return true? ok, string? message, lockstep.Code? code
function Session:hold_turns(hold)
    return core.try(self, "lstep_hold_turns", check.boolean(hold, "hold"))
end

---Stops or restarts the turns, for everyone.
---@param paused boolean
---@return true? ok, string? message, lockstep.Code? code
function Session:pause(paused)
    return core.try(self, "lstep_pause", check.boolean(paused, "paused"))
end

---Host: says whether a peer may pause.
---@param peer integer? Nil means every peer, and those that join later.
---@param allowed boolean
---@return true? ok, string? message, lockstep.Code? code
function Session:allow_pause(peer, allowed)
    peer = peer == nil and 0 or check.uint32(peer, "peer")
    return core.try(self, "lstep_allow_pause", peer, check.boolean(allowed, "allowed"))
end

---Host, or in a replay: scales the turn rate. 100 is normal, and a replay takes math.huge.
---@param percent number
---@return true? ok, string? message, lockstep.Code? code
function Session:set_speed(percent)
    return core.try(self, "lstep_set_speed", check.limit(percent, "percent"))
end

---How far the present is from the shown world's last turn to its next, from 0 to 1.
---@return number
function Session:turn_fraction()
    return core.call(self, "lstep_turn_fraction")
end

---Starts prediction, or changes its settings.
---@param prediction? lockstep.Prediction
---@return true? ok, string? message, lockstep.Code? code
function Session:predict(prediction)
    local struct = options.prediction(prediction == nil and {} or prediction, "the prediction")
    return core.try(self, "lstep_predict", struct)
end

---@return true? ok, string? message, lockstep.Code? code
function Session:stop_predicting()
    return core.try(self, "lstep_predict", nil)
end

---The number of the world to draw, once polling has given nil.
---@return integer
function Session:shown_world()
    return core.call(self, "lstep_shown_world")
end

---Whether a sound or a spark is new, as a turn can run many times. Never base the world on it.
---@param cause lockstep.Id
---@param tag lockstep.Uint64|integer
---@return boolean
function Session:first_time(cause, tag)
    cause, tag = check.id(cause, "cause"), check.uint64(tag, "tag")
    return core.call(self, "lstep_first_time", cause, tag) ~= 0
end
