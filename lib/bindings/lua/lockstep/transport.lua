-- Lets the library call a transport that is written in Lua.
local root = (...):match("^(.*%.)")
local ffi = require("ffi")
local jit = require("jit")
local C = require(root .. "library")
local check = require(root .. "check")
local names = require(root .. "names")
local read = require(root .. "read")
local constants = require(root .. "raw").constants

---The game's own network. An address is a string of 1 to 32 bytes.
---@class lockstep.Transport
---@field send fun(self, bytes: string, remote: string, own: string?, hop_limit: integer?): boolean?
---@field receive fun(self): bytes: string?, remote: string?, own: string?
---@field wait? fun(self, timeout_us: number)
---@field wake? fun(self)
---@field list_addresses? fun(self): string[]
---@field datagram_bytes_max? integer
---@field ip? boolean

---One session's use of a transport.
---@class lockstep.Carrier
---@field transport lockstep.Transport
---@field struct ffi.cdata*
---@field is_busy boolean Whether the session is inside the library.
---@field failure? { [1]: any } The first error that the game has yet to see.

local transports = {}

-- By the number in lstep_transport.user. It is weak, as a transport may refer to its session.
---@type table<integer, lockstep.Carrier>
local carriers = setmetatable({}, { __mode = "v" })
local last_number = 0

---@param c ffi.cdata*
---@param address any
---@param name string
---@return ffi.cdata* c
function transports.write_address(c, address, name)
    check.sized(address, name, 1, constants.LSTEP_TRANSPORT_ADDRESS_MAX)
    ffi.copy(c.bytes, address, #address)
    c.byte_count = #address
    return c
end

local function read_address(c)
    return c.byte_count > 0 and ffi.string(c.bytes, c.byte_count) or nil
end

local function send(transport, datagram)
    local had_room = transport:send(read.bytes(datagram.bytes, datagram.byte_count),
        read_address(datagram.remote), read_address(datagram["local"]),
        read.optional(datagram.hop_limit))
    return had_room == false and 0 or 1
end

local function receive(transport, datagram)
    local bytes, remote, own = transport:receive()
    if not bytes then
        return 0
    end
    check.string(bytes, "the datagram that receive returns")
    transports.write_address(datagram.remote, remote, "the address that receive returns")
    if own then
        transports.write_address(datagram["local"], own, "the own address that receive returns")
    end
    datagram.byte_count = #bytes <= datagram.byte_count and #bytes or 0
    ffi.copy(datagram.bytes, bytes, datagram.byte_count)
    return 1
end

local function wait(transport, timeout_us)
    transport:wait(tonumber(timeout_us))
end

local function wake(transport)
    transport:wake()
end

local function list_addresses(transport, addresses, capacity)
    local list = transport:list_addresses()
    local count = math.min(check.sequence(list, "what list_addresses returns"), capacity)
    for i = 1, count do
        transports.write_address(addresses[i - 1], list[i], "each address in list_addresses")
    end
    return count
end

---An error must not unwind through the library, so it is kept for the next poll.
---@param run fun(transport: lockstep.Transport, ...): integer?
---@param otherwise integer? What the library is told after an error.
---@return function
local function protected(run, otherwise)
    return function(user, first, second)
        local carrier = carriers[tonumber(ffi.cast("uintptr_t", user))]
        -- The collector is closing the session, and the transport may be gone already.
        if not (carrier and carrier.is_busy) then
            return otherwise
        end
        local ran, result = pcall(run, carrier.transport, first, second)
        if ran then
            return result
        end
        carrier.failure = carrier.failure or { result }
        return otherwise
    end
end

-- LuaJIT has few callbacks to give, so all sessions share these five. They are made on first use,
-- as a system that forbids new machine code can still run sessions that have no transport.
local shared

local function callbacks()
    if not shared then
        shared = ffi.new("lstep_transport")
        shared.send = protected(send, 1)
        shared.receive = protected(receive, 0)
        shared.wait = protected(wait)
        shared.wake = protected(wake)
        shared.list_addresses = protected(list_addresses, 0)
    end
    return shared
end

---@param transport lockstep.Transport
---@return lockstep.Carrier
function transports.attach(transport)
    check.table(transport, "transport")
    local struct = ffi.new("lstep_transport", { size = ffi.sizeof("lstep_transport") })
    for _, name in ipairs({ "send", "receive", "wait", "wake", "list_addresses" }) do
        if transport[name] ~= nil or name == "send" or name == "receive" then
            check.callback(transport[name], "the transport's " .. name)
            struct[name] = callbacks()[name]
        end
    end
    struct.flags = check.boolean(transport.ip or false, "ip") and names.flags.transport.ip or 0
    struct.datagram_bytes_max =
        check.uint32(transport.datagram_bytes_max or 0, "datagram_bytes_max")
    last_number = last_number + 1
    struct.user = ffi.cast("void *", last_number)
    local carrier = { transport = transport, struct = struct, is_busy = false }
    carriers[last_number] = carrier
    return carrier
end

---Makes a call from which the library may call the transport.
---@param carrier lockstep.Carrier
---@param name string
---@return any
function transports.call(carrier, name, ...)
    carrier.is_busy = true
    local returned, result = pcall(C[name], ...)
    carrier.is_busy = false
    if not returned then
        error(result, 0)
    end
    return result
end

-- A callback from compiled code ends the process with "bad callback".
jit.off(transports.call)

---Raises what the transport has raised, if anything, and forgets it.
---@param carrier lockstep.Carrier?
function transports.rethrow(carrier)
    local failure = carrier and carrier.failure
    if failure then
        carrier.failure = nil
        error(failure[1], 0)
    end
end

return transports
