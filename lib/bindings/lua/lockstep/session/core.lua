-- A session's life: opening, polling and closing, and the one way in which its methods reach C.
local root = (...):match("^(.*%.)session%.")
local bit = require("bit")
local ffi = require("ffi")
local jit = require("jit")
local C = require(root .. "library")
local check = require(root .. "check")
local events = require(root .. "events")
local handles = require(root .. "handles")
local names = require(root .. "names")
local options = require(root .. "options")
local transports = require(root .. "transport")

local TRANSPORT_WAIT_MS = 50

---One peer's part in one match. A call that the library refuses returns nil, a sentence and a code.
---@class lockstep.Session
---@field _handle ffi.cdata*
---@field _carrier? lockstep.Carrier
---@field _expire? fun() Ends the life of the last event.
---@field _reserved? ffi.cdata* The bytes of the last snapshot buffer.
local Session = {}
Session.__index = Session

local core = { Session = Session }

---@param self lockstep.Session
---@return ffi.cdata*
function core.handle(self)
    check.receiver(self, Session, "session")
    if self._carrier and self._carrier.is_busy then
        check.fail("a transport must not call its own session")
    end
    return handles.live(self._handle) or check.fail("the session is closed")
end

---@param self lockstep.Session
---@param name string A C function whose first parameter is the session.
---@return any
function core.call(self, name, ...)
    local handle = core.handle(self)
    if self._carrier then
        return transports.call(self._carrier, name, handle, ...)
    end
    return C[name](handle, ...)
end

---As core.call(), for a function that returns lstep_result.
---@param self lockstep.Session
---@param name string
---@return true? ok, string? message, lockstep.Code? code
function core.try(self, name, ...)
    local result = core.call(self, name, ...)
    if result == 0 then
        return true
    end
    local message = ffi.string(C.lstep_error(self._handle))
    check.keep_alive(self)
    return nil, message, names.result[result]
end

---Makes a function that passes a struct as the last argument, and returns what C wrote there.
---@param name string
---@param struct string
---@param convert fun(c: ffi.cdata*): any
---@return fun(self: lockstep.Session, argument: any?): any, string?, lockstep.Code?
function core.query(name, struct, convert)
    local ctype, size = ffi.typeof(struct), ffi.sizeof(struct)
    return function(self, argument)
        local answer = ctype(size)
        local ok, message, code
        if argument then
            ok, message, code = core.try(self, name, argument, answer)
        else
            ok, message, code = core.try(self, name, answer)
        end
        if not ok then
            return nil, message, code
        end
        local value = convert(answer)
        check.keep_alive(self, answer)
        return value
    end
end

---@param config? lockstep.Config
---@return lockstep.Session? session, string? message, lockstep.Code? code
function core.open(config)
    config = config or {}
    local struct, owned = options.config(config, "the config")
    local self = setmetatable({}, Session)
    if config.transport ~= nil then
        if config.no_thread == false then
            check.fail("a transport needs no_thread, as LuaJIT takes no calls from another thread")
        end
        self._carrier = transports.attach(config.transport)
        struct.transport = self._carrier.struct
        struct.flags = bit.bor(struct.flags, names.flags.config.no_thread)
    end
    local made = ffi.new("lstep_session *[1]")
    local result = C.lstep_open(struct, made)
    check.keep_alive(owned)
    if result ~= 0 then
        local message = ffi.string(C.lstep_error(made[0]))
        C.lstep_close(made[0])
        return nil, message, names.result[result]
    end
    self._handle = handles.own(made[0], "lstep_close")
    return self
end

jit.off(core.open) -- Closing may call the transport.

---@param self lockstep.Session
local function expire(self)
    if self._expire then
        self._expire()
        self._expire = nil
    end
end

---The next event, or nil if none is due. It never blocks.
---@return lockstep.Event?
function Session:poll()
    core.handle(self)
    expire(self)
    transports.rethrow(self._carrier)
    local c = core.call(self, "lstep_poll")
    if c == nil then
        transports.rethrow(self._carrier)
        return nil
    end
    -- If the transport has failed meanwhile, the next poll says so, and this event is not lost.
    local event
    event, self._expire = events.read(c, self._handle)
    return event
end

local function poll_while_open(self)
    return handles.live(self._handle) and self:poll()
end

---For `for event in session:events() do`, in every frame. The loop may close the session.
---@return fun(self: lockstep.Session): lockstep.Event? iterator, lockstep.Session self
function Session:events()
    core.handle(self)
    return poll_while_open, self
end

---Sleeps until there is something to poll, and returns true, or until the time is up.
---@param timeout_ms number It may be math.huge.
---@return boolean
function Session:wait(timeout_ms)
    local whole_ms = check.limit(timeout_ms, "timeout_ms")
    core.handle(self)
    local carrier = self._carrier
    if not carrier then
        return core.call(self, "lstep_wait", whole_ms) ~= 0
    end
    -- The library would sleep on after a transport's error, so it sleeps a little at a time.
    repeat
        local step_ms = math.min(tonumber(timeout_ms), TRANSPORT_WAIT_MS)
        if core.call(self, "lstep_wait", step_ms) ~= 0 or carrier.failure then
            return true
        end
        timeout_ms = timeout_ms - step_ms
    until timeout_ms == 0
    return false
end

---Frees the session at once. Without leave() first, the others see a crash. It may be called twice.
function Session:close()
    check.receiver(self, Session, "session")
    if handles.live(self._handle) then
        core.call(self, "lstep_close")
        handles.disown(self._handle)
        expire(self)
        transports.rethrow(self._carrier)
    end
end

---@return boolean
function Session:is_closed()
    check.receiver(self, Session, "session")
    return not handles.live(self._handle)
end

return core
