-- Owns the library's objects. Whether one is freed is kept here and not in the table that wraps it,
-- as a game may copy that table, or use it from a finaliser that runs after the object's own.
local ffi = require("ffi")
local jit = require("jit")
local C = require((...):match("^(.*%.)") .. "library")

local handles = {}

---@type table<ffi.cdata*, true>
local freed = setmetatable({}, { __mode = "k" })

---Has the garbage collector free an object.
---@param handle ffi.cdata*
---@param free_name string The C function that does so.
---@return ffi.cdata* handle
function handles.own(handle, free_name)
    return ffi.gc(handle, function(garbage)
        -- While Lua is closing, ffi.gc() cannot take a finaliser away.
        if not freed[garbage] then
            C[free_name](handles.disown(garbage))
        end
    end)
end

jit.off(handles.own, true) -- Closing a session may call its transport.

---Marks an object as freed, and takes its finaliser away.
---@param handle ffi.cdata*
---@return ffi.cdata* handle
function handles.disown(handle)
    freed[handle] = true
    return ffi.gc(handle, nil)
end

---@param handle ffi.cdata*
---@return ffi.cdata*? handle Nil once it is freed.
function handles.live(handle)
    return not freed[handle] and handle or nil
end

return handles
