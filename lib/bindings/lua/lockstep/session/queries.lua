-- Questions about the match. They answer as of the last event polled.
local root = (...):match("^(.*%.)session%.")
local check = require(root .. "check")
local core = require(root .. "session.core")
local read = require(root .. "read")

---@class lockstep.Session
local Session = core.Session

local match = core.query("lstep_get_match", "lstep_match_info", read.match_info)
local side = core.query("lstep_get_side", "lstep_side_info", read.side_info)
local peer = core.query("lstep_get_peer", "lstep_peer_info", read.peer_info)
local stats = core.query("lstep_get_stats", "lstep_stats", read.stats)
local invite = core.query("lstep_get_invite", "lstep_invite_info", read.invite_info)
local path = core.query("lstep_get_path", "lstep_path_info", read.path_info)

---@param self lockstep.Session
---@param next_name string
---@param describe function
---@return table[]
local function list(self, next_name, describe)
    local items = {}
    local number = core.call(self, next_name, 0)
    while number ~= 0 do
        items[#items + 1] = describe(self, number)
        number = core.call(self, next_name, number)
    end
    return items
end

---@return lockstep.MatchInfo
function Session:match()
    return match(self)
end

---@param player integer
---@return lockstep.SideInfo? side, string? message, lockstep.Code? code
function Session:side(player)
    return side(self, check.int32(player, "player"))
end

---@return lockstep.SideInfo[]
function Session:sides()
    return list(self, "lstep_next_side", side)
end

---@param number integer
---@return lockstep.PeerInfo? peer, string? message, lockstep.Code? code
function Session:peer(number)
    return peer(self, check.uint32(number, "peer"))
end

---@return lockstep.PeerInfo[]
function Session:peers()
    return list(self, "lstep_next_peer", peer)
end

---This peer's number. It is nil before "joined", and in a replay.
---@return integer?
function Session:self()
    return read.optional(core.call(self, "lstep_self"))
end

---The peer that seals turns and drives the automatic sides.
---@return integer?
function Session:coordinator()
    return read.optional(core.call(self, "lstep_coordinator"))
end

---@return lockstep.Stats
function Session:stats()
    return stats(self)
end

---The match has a code if its host named a rendezvous service.
---@return lockstep.InviteInfo? invite, string? message, lockstep.Code? code
function Session:invite()
    return invite(self)
end

---How this peer's link to another runs.
---@param number integer
---@return lockstep.PathInfo? path, string? message, lockstep.Code? code
function Session:path(number)
    return path(self, check.uint32(number, "peer"))
end

---The bound UDP port, or nil if there is none.
---@return integer?
function Session:port()
    return read.optional(core.call(self, "lstep_port"))
end

---This peer's addresses on its own networks, as join() takes them.
---@return string[]
function Session:own_addresses()
    local addresses = {}
    repeat
        local address = read.text(core.call(self, "lstep_own_address", #addresses))
        addresses[#addresses + 1] = address
    until not address
    return addresses
end
