-- Entering and leaving a match, the lobby, roles and messages.
local root = (...):match("^(.*%.)session%.")
local ffi = require("ffi")
local check = require(root .. "check")
local core = require(root .. "session.core")
local memory = require(root .. "memory")
local options = require(root .. "options")
local transports = require(root .. "transport")

---@class lockstep.Session
local Session = core.Session

---Binds the port and opens a lobby.
---@return true? ok, string? message, lockstep.Code? code
function Session:host()
    return core.try(self, "lstep_host")
end

---Starts to join by an invite code or "host:port". Then comes "joined", or "refused" and "ended".
---@param address string
---@return true? ok, string? message, lockstep.Code? code
function Session:join(address)
    return core.try(self, "lstep_join", check.text(address, "address"))
end

---As join(), by an address of the session's transport.
---@param address string
---@return true? ok, string? message, lockstep.Code? code
function Session:join_address(address)
    local struct = transports.write_address(ffi.new("lstep_transport_address"), address, "address")
    return core.try(self, "lstep_join_address", struct)
end

---Leaves cleanly. Keep polling until "ended", and then close the session.
---@return true? ok, string? message, lockstep.Code? code
function Session:leave()
    return core.try(self, "lstep_leave")
end

---After "cut_off": goes on without the peers that cannot be reached.
---@return true? ok, string? message, lockstep.Code? code
function Session:continue()
    return core.try(self, "lstep_continue")
end

---Adds delay and loss to this peer's traffic, to try a bad network.
---@param delay_ms integer
---@param jitter_ms integer
---@param loss_percent integer
---@return true? ok, string? message, lockstep.Code? code
function Session:simulate_network(delay_ms, jitter_ms, loss_percent)
    return core.try(self, "lstep_simulate_network", check.uint32(delay_ms, "delay_ms"),
        check.uint32(jitter_ms, "jitter_ms"), check.uint32(loss_percent, "loss_percent"))
end

---Host: declares the map's sides. A side with no flags can be given as its number.
---@param sides (integer|lockstep.Side)[]
---@return true? ok, string? message, lockstep.Code? code
function Session:set_sides(sides)
    return core.try(self, "lstep_set_sides", options.sides(sides, "the sides"))
end

---Takes an open side, or with lockstep.PLAYER_ANY the lowest that is free.
---@param player integer
---@return true? ok, string? message, lockstep.Code? code
function Session:claim(player)
    return core.try(self, "lstep_claim", check.int32(player, "player"))
end

---Gives a side up. The host may also free another peer's.
---@param player integer
---@return true? ok, string? message, lockstep.Code? code
function Session:release(player)
    return core.try(self, "lstep_release", check.int32(player, "player"))
end

---Host, in the lobby: sets the game's own bytes, which "start" gives to everyone.
---@param bytes lockstep.Bytes
---@param size? integer
---@return true? ok, string? message, lockstep.Code? code
function Session:set_settings(bytes, size)
    return core.try(self, "lstep_set_settings", memory.bytes(bytes, size))
end

---In the lobby: sets bytes about this peer, such as its colour.
---@param bytes lockstep.Bytes
---@param size? integer
---@return true? ok, string? message, lockstep.Code? code
function Session:set_peer_data(bytes, size)
    return core.try(self, "lstep_set_peer_data", memory.bytes(bytes, size))
end

---Says whether this peer is ready to start.
---@param ready boolean
---@return true? ok, string? message, lockstep.Code? code
function Session:ready(ready)
    return core.try(self, "lstep_ready", check.boolean(ready, "ready"))
end

---Host, in the lobby: makes every other peer unready.
---@return true? ok, string? message, lockstep.Code? code
function Session:clear_ready()
    return core.try(self, "lstep_clear_ready")
end

---Host: says whether new players may join.
---@param joinable boolean
---@return true? ok, string? message, lockstep.Code? code
function Session:set_joinable(joinable)
    return core.try(self, "lstep_set_joinable", check.boolean(joinable, "joinable"))
end

---Host: starts the match, once every player is ready.
---@param start_options? lockstep.StartOptions
---@return true? ok, string? message, lockstep.Code? code
function Session:start(start_options)
    local struct = start_options ~= nil and options.start(start_options, "the options") or nil
    return core.try(self, "lstep_start", struct)
end

---Answers "start", once the world is made.
---@return true? ok, string? message, lockstep.Code? code
function Session:loaded()
    return core.try(self, "lstep_loaded")
end

---Host: puts a peer out, and keeps it out.
---@param peer integer
---@return true? ok, string? message, lockstep.Code? code
function Session:kick(peer)
    return core.try(self, "lstep_kick", check.uint32(peer, "peer"))
end

---Host: ends the match. Everyone returns to the lobby.
---@return true? ok, string? message, lockstep.Code? code
function Session:finish()
    return core.try(self, "lstep_finish")
end

---Host: makes a peer the coordinator.
---@param peer integer
---@return true? ok, string? message, lockstep.Code? code
function Session:appoint(peer)
    return core.try(self, "lstep_appoint", check.uint32(peer, "peer"))
end

---Host: makes another peer the host.
---@param peer integer
---@return true? ok, string? message, lockstep.Code? code
function Session:transfer_host(peer)
    return core.try(self, "lstep_transfer_host", check.uint32(peer, "peer"))
end

---Host: gives the match a new invite code. The old one stops working.
---@return true? ok, string? message, lockstep.Code? code
function Session:renew_invite()
    return core.try(self, "lstep_renew_invite")
end

---Sends bytes beside the turns, as for chat. Never base the world on them.
---@param bytes string
---@param to? integer[] Default: all other peers. An empty list sends to nobody.
---@return true? ok, string? message, lockstep.Code? code
function Session:send(bytes, to)
    check.string(bytes, "bytes")
    if to == nil then
        return core.try(self, "lstep_send", nil, 0, bytes, #bytes)
    end
    local peers, count = options.peers(to, "the peers")
    -- In C a count of 0 means everyone, and a whisper must not become that.
    if count == 0 then
        core.handle(self)
        return true
    end
    return core.try(self, "lstep_send", peers, count, bytes, #bytes)
end
