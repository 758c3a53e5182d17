-- Checks of arguments. Each takes a value and its name, and gives the value for C or raises.
local ffi = require("ffi")
local constants = require((...):match("^(.*%.)") .. "raw").constants

---@alias lockstep.Id integer An entity: a plain number below 2^53.
---@alias lockstep.Uint64 ffi.cdata* A uint64_t, such as 1ULL.

local check = {}

local FOLDER = debug.getinfo(1, "S").source:match("^.*[/\\]") or "@"
local EXACT_END = 2 ^ 53
local uint64, int64 = ffi.typeof("uint64_t"), ffi.typeof("int64_t")

---Raises an error at the line of the game that called the binding.
---@param format string
function check.fail(format, ...)
    local level = 2
    local frame = debug.getinfo(level, "S")
    while frame and frame.source:sub(1, #FOLDER) == FOLDER do
        level = level + 1
        frame = debug.getinfo(level, "S")
    end
    error("lockstep: " .. format:format(...), level)
end

---@param value any
---@param name string
---@param wanted string
function check.refuse(value, name, wanted)
    local kind = type(value)
    local shown = (kind == "number" or kind == "cdata" or kind == "nil") and tostring(value)
    check.fail("%s must be %s, not %s", name, wanted, shown or "a " .. kind)
end

---The collector cannot see what C points to, so pass its owners here after the last use.
function check.keep_alive(_, _) end

---@param kind type
---@return fun(value: any, name: string): any
local function of_type(kind)
    return function(value, name)
        if type(value) ~= kind then
            check.refuse(value, name, "a " .. kind)
        end
        return value
    end
end

check.boolean = of_type("boolean")
check.string = of_type("string")
check.table = of_type("table")
check.callback = of_type("function")

---@param least integer
---@param most integer
---@param wanted string
---@return fun(value: any, name: string): integer
local function between(least, most, wanted)
    return function(value, name)
        local number = value
        if type(value) == "cdata" and (ffi.istype(uint64, value) or ffi.istype(int64, value)) then
            number = tonumber(value)
        end
        if type(number) ~= "number" or number < least or number > most or number % 1 ~= 0 then
            check.refuse(value, name, wanted)
        end
        return number
    end
end

check.int32 = between(-2 ^ 31, 2 ^ 31 - 1, "a whole number of 32 bits")
check.uint32 = between(0, 2 ^ 32 - 1, "a whole number from 0 to 2^32 - 1")
check.count = between(0, EXACT_END - 1, "a whole number from 0 to 2^53 - 1")
check.id = between(0, EXACT_END - 1, "an ID")
local exact = between(0, EXACT_END - 1, "a uint64_t, or a whole number from 0 to 2^53 - 1")

---A larger number is refused, as it may have lost bits already.
---@param value any
---@param name string
---@return lockstep.Uint64|integer
function check.uint64(value, name)
    return type(value) == "cdata" and ffi.istype(uint64, value) and value or exact(value, name)
end

---As uint32, with math.huge for no limit.
---@param value any
---@param name string
---@return integer
function check.limit(value, name)
    return rawequal(value, math.huge) and constants.LSTEP_FOREVER or check.uint32(value, name)
end

---A string that C reads up to its first NUL.
---@param value any
---@param name string
---@return string
function check.text(value, name)
    if check.string(value, name):find("\0", 1, true) then
        check.fail("%s must not hold a NUL byte", name)
    end
    return value
end

---@param value any
---@param name string
---@param least integer
---@param most integer
---@return string
function check.sized(value, name, least, most)
    if #check.string(value, name) < least or #value > most then
        local wanted = least == most and most or least .. " to " .. most
        check.fail("%s must have %s bytes, not %d", name, wanted, #value)
    end
    return value
end

---Refuses a set, a map, or a list that has holes or starts at 0, as `#` would skip their items.
---@param value any
---@param name string
---@return integer length
function check.sequence(value, name)
    local length = #check.table(value, name)
    for key in pairs(value) do
        if length == 0 or type(key) == "number" and (key < 1 or key > length) then
            check.fail("%s must be a sequence, with keys from 1 and no holes", name)
        end
    end
    return length
end

---@param self any
---@param class table
---@param name string
function check.receiver(self, class, name)
    if getmetatable(self) ~= class then
        check.fail("this is a method of a %s: call it with a colon", name)
    end
end

return check
