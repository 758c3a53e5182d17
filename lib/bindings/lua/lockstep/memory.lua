-- What the FFI can tell about a game's memory: its type and, unless it is a pointer, its size.
local ffi = require("ffi")
local check = require((...):match("^(.*%.)") .. "check")

---@alias lockstep.Bytes string|ffi.cdata* A string, or an FFI array, struct or pointer.

---@class lockstep.Shape
---@field element string Such as "uint64_t" or "struct unit".
---@field is_const boolean
---@field is_array boolean Whether it is an array or a pointer, and not one struct.
---@field is_sized boolean

local memory = {}

---@type table<integer, lockstep.Shape|false>
local shapes = {}

---The FFI tells a type's parts only through its name.
---@param ctype ffi.ctype*
---@return lockstep.Shape|false
local function parse(ctype)
    local element, rest = tostring(ctype):match("^ctype<([%w_ ]*[%w_]) ?(.*)>$")
    if not element then
        return false
    end
    local plain, consts = element:gsub("^const ", "")
    rest = rest:gsub("%]%[[%d%[%]]*$", "]") -- Only an array's first length can be unknown.
    local is_fixed = rest == "[?]" or rest:find("^%[%d+%]$") or rest:find("^%(&%)%[%d+%]$")
    local is_open = rest == "*" or rest == "*const" or rest:find("^%(&%)%[%??%]$")
    local is_struct = (plain:find("^struct ") or plain:find("^union ")) and rest:find("^&?$")
    return (is_fixed or is_open or is_struct) and {
        element = plain,
        is_const = consts > 0,
        is_array = not is_struct,
        is_sized = not is_open,
    } or false
end

---@param value any
---@param name string
---@param wanted string
---@return lockstep.Shape shape, integer? size In bytes.
function memory.inspect(value, name, wanted)
    if type(value) ~= "cdata" then
        check.refuse(value, name, wanted)
    end
    local ctype = ffi.typeof(value)
    local key = tonumber(ctype)
    if shapes[key] == nil then
        shapes[key] = parse(ctype)
    end
    local shape = shapes[key]
    -- A type is cdata too, and has no memory.
    if not shape or tonumber(value) then
        check.refuse(value, name, wanted)
    end
    if shape.is_sized then
        return shape, ffi.sizeof(value)
    end
    if value == nil then
        check.fail("%s is a null pointer", name)
    end
    return shape, nil
end

---@param count any What the game asked for, or nil for all.
---@param room integer? Unknown behind a pointer.
---@param name string
---@return integer
function memory.within(count, room, name)
    if count == nil then
        return room or check.fail("a pointer has no length, so give the %s", name)
    end
    count = check.count(count, name)
    if room and count > room then
        check.fail("the %s is %.0f, and there is room for only %.0f", name, count, room)
    end
    return count
end

---@param bytes lockstep.Bytes
---@param size integer?
---@return lockstep.Bytes bytes, integer size
function memory.bytes(bytes, size)
    if type(bytes) == "string" then
        return bytes, memory.within(size, #bytes, "size")
    end
    local _, room = memory.inspect(bytes, "bytes", "a string, or an FFI array, struct or pointer")
    return bytes, memory.within(size, room, "size")
end

return memory
