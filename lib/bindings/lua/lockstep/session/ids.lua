-- Entity IDs and the registry.
local root = (...):match("^(.*%.)session%.")
local ffi = require("ffi")
local check = require(root .. "check")
local core = require(root .. "session.core")
local read = require(root .. "read")

---@class lockstep.Session
local Session = core.Session

---A provisional ID's global one: itself while its command is pending, and nil if that is lost.
---@param id lockstep.Id
---@return lockstep.Id?
function Session:resolve(id)
    return read.optional(core.call(self, "lstep_resolve", check.id(id, "id")))
end

---@param self lockstep.Session
---@param id lockstep.Uint64
---@return lockstep.Id? id, string? message, lockstep.Code? code
local function derived(self, id)
    if id ~= 0 then
        return tonumber(id)
    end
    local message = ffi.string(core.call(self, "lstep_error"))
    check.keep_alive(self)
    return nil, message, "state"
end

---A new ID for something that the simulation makes by itself. Call it while a turn is handled.
---@return lockstep.Id? id, string? message, lockstep.Code? code
function Session:derive_id()
    return derived(self, core.call(self, "lstep_derive_id"))
end

---As derive_id(), but prediction knows the entity in every run of the turn.
---@param cause lockstep.Id
---@param tag lockstep.Uint64|integer Tells one cause's creations apart, and comes from the world.
---@return lockstep.Id? id, string? message, lockstep.Code? code
function Session:derive_id_for(cause, tag)
    cause, tag = check.id(cause, "cause"), check.uint64(tag, "tag")
    return derived(self, core.call(self, "lstep_derive_id_for", cause, tag))
end

---The ID to keep outside the worlds, for an ID from the predicted world.
---@param id lockstep.Id
---@return lockstep.Id?
function Session:lasting_id(id)
    return read.optional(core.call(self, "lstep_lasting_id", check.id(id, "id")))
end

---What the predicted world calls the entity now, or nil if it has not made it.
---@param id lockstep.Id
---@return lockstep.Id?
function Session:guessed_id(id)
    return read.optional(core.call(self, "lstep_guessed_id", check.id(id, "id")))
end

---Ties a number of the game's, such as an index, to an entity. It follows the swap.
---@param id lockstep.Id
---@param handle lockstep.Uint64|integer
---@return true? ok, string? message, lockstep.Code? code
function Session:bind(id, handle)
    return core.try(self, "lstep_bind", check.id(id, "id"), check.uint64(handle, "handle"))
end

local one_handle = ffi.typeof("uint64_t[1]")

---What is bound to an entity, or nil. It is a plain number whenever one holds it exactly.
---@param id lockstep.Id
---@return integer|lockstep.Uint64|nil
function Session:find(id)
    local handle = one_handle()
    if core.call(self, "lstep_find", check.id(id, "id"), handle) ~= 0 then
        return nil
    end
    return handle[0] < 2 ^ 53 and tonumber(handle[0]) or handle[0]
end

---Removes what is bound to an entity.
---@param id lockstep.Id
---@return true? ok, string? message, lockstep.Code? code
function Session:unbind(id)
    return core.try(self, "lstep_unbind", check.id(id, "id"))
end
