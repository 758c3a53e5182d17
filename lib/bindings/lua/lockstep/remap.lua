-- Remap tables, and the ways to apply one to the places where a game keeps IDs.
local root = (...):match("^(.*%.)")
local ffi = require("ffi")
local C = require(root .. "library")
local check = require(root .. "check")
local handles = require(root .. "handles")
local memory = require(root .. "memory")
local names = require(root .. "names")
local options = require(root .. "options")
local read = require(root .. "read")
local constants = require(root .. "raw").constants

local ID_BYTES = ffi.sizeof("lstep_id")
local ID_TYPES = { uint64_t = true, int64_t = true }
local one_id = ffi.typeof("lstep_id[1]")

---A method that raises an error has changed nothing.
---@class lockstep.Remap
---@field package _handle ffi.cdata*
---@field package _check_current? fun() For an event's remap. It also keeps the session alive.
local Remap = {}
Remap.__index = Remap

---@param self lockstep.Remap
---@return ffi.cdata*
local function handle_of(self)
    local handle = type(self) == "table" and self._handle -- An expired one raises here.
    check.receiver(self, Remap, "remap")
    if self._check_current then
        self._check_current()
    end
    return handles.live(handle) or check.fail("the remap is closed")
end

---@param self lockstep.Remap
---@param list lockstep.Id[]
---@return ffi.cdata* ids, integer count
local function translated(self, list)
    local ids, count = options.ids(list, "the IDs")
    C.lstep_remap_apply(handle_of(self), ids, count)
    return ids, count
end

---@param value any
---@param wanted string
---@return lockstep.Shape shape, integer? size
local function writable(value, wanted)
    local shape, size = memory.inspect(value, "the array", wanted)
    if shape.is_const then
        check.fail("the array is const")
    end
    return shape, size
end

---Translates one ID. None is nil, so that `target = remap:id(target)` always works.
---@param id lockstep.Id?
---@return lockstep.Id?
function Remap:id(id)
    local ids = one_id(id == nil and 0 or check.id(id, "id"))
    C.lstep_remap_apply(handle_of(self), ids, 1)
    return read.optional(ids[0])
end

---Rewrites a sequence of IDs, or an FFI array of uint64_t, in place. None becomes 0.
---@param ids lockstep.Id[]|ffi.cdata*
---@param count? integer Default: all. A pointer needs it.
function Remap:apply(ids, count)
    if type(ids) == "table" then
        local changed, length = translated(self, ids)
        for i = 1, memory.within(count, length, "count") do
            ids[i] = tonumber(changed[i - 1])
        end
        return
    end
    local wanted = "a sequence, or an FFI array of uint64_t"
    local shape, size = writable(ids, wanted)
    if not ID_TYPES[shape.element] then
        check.refuse(ids, "the array", wanted)
    end
    count = memory.within(count, size and size / ID_BYTES, "count")
    C.lstep_remap_apply(handle_of(self), ffi.cast("lstep_id *", ids), count)
    check.keep_alive(self, ids)
end

---Rewrites the IDs that lie `stride` bytes apart in FFI memory, from `offset` on.
---@param array ffi.cdata*
---@param offset integer
---@param stride integer At least 8.
---@param count? integer Default: as many as fit. A pointer needs it.
function Remap:apply_strided(array, offset, stride, count)
    local _, size = writable(array, "an FFI array, struct or pointer")
    offset, stride = check.count(offset, "offset"), check.count(stride, "stride")
    if stride < ID_BYTES then
        check.refuse(stride, "stride", "at least 8")
    end
    local room = size and math.max(0, math.floor((size - offset - ID_BYTES) / stride) + 1)
    count = memory.within(count, room, "count")
    local first = ffi.cast("uint8_t *", ffi.cast("void *", array)) + offset
    C.lstep_remap_apply_strided(handle_of(self), first, stride, count)
    check.keep_alive(self, array)
end

---@param self lockstep.Remap
---@param array ffi.cdata*
---@param field string
---@param count integer?
local function apply_to_structs(self, array, field, count)
    local wanted = "a table of tables, or an FFI array of structs"
    local shape, size = writable(array, wanted)
    if not (shape.is_array and shape.element:find("^struct ")) then
        check.refuse(array, "the array", wanted)
    end
    local stride, offset = ffi.sizeof(array[0]), ffi.offsetof(array[0], check.text(field, "field"))
    if not offset then
        check.fail("%s has no field %q", shape.element, field)
    end
    count = memory.within(count, size and size / stride, "count")
    local id = count > 0 and array[0][field]
    if count > 0 and not (ffi.istype("uint64_t", id) or ffi.istype("int64_t", id)) then
        check.fail("the field %q must be a uint64_t to hold an ID", field)
    end
    self:apply_strided(array, offset, stride, count)
end

---Rewrites one field of each table in a table, or of each struct in an FFI array.
---In a table none is nil, and in a struct it is 0.
---@param items table<any, table>|ffi.cdata*
---@param field any
---@param count? integer For FFI memory. Default: all. A pointer needs it.
function Remap:apply_field(items, field, count)
    if type(items) ~= "table" then
        return apply_to_structs(self, items, field, count)
    elseif field == nil or count ~= nil then
        check.fail("with a table, apply_field takes a field and no count")
    end
    local holders, ids = {}, {}
    for _, item in pairs(items) do
        local id = check.table(item, "each item")[field]
        if id ~= nil then
            holders[#holders + 1], ids[#ids + 1] = item, id
        end
    end
    local changed = translated(self, ids)
    for i, item in ipairs(holders) do
        if changed[i - 1] ~= ids[i] then
            item[field] = read.optional(changed[i - 1])
        end
    end
end

---Moves the entries of a table that is keyed by ID. Keys that are not IDs stay.
---It raises an error if two different values would get the same key.
---@generic T
---@param map table<lockstep.Id, T>
---@return table<lockstep.Id, T> removed The entries whose ID became none, by their old ID.
function Remap:apply_keys(map)
    local keys = {}
    for key in pairs(check.table(map, "the table")) do
        if type(key) == "number" and key >= 1 and key < constants.LSTEP_ID_END and key % 1 == 0 then
            keys[#keys + 1] = key
        end
    end
    local changed = translated(self, keys)
    local leaving, arriving, removed = {}, {}, {}
    for i, key in ipairs(keys) do
        if changed[i - 1] ~= key then
            leaving[key] = tonumber(changed[i - 1])
        end
    end
    for key, new in pairs(leaving) do
        local present = arriving[new]
        if present == nil and not leaving[new] then
            present = rawget(map, new)
        end
        if new == 0 then
            removed[key] = map[key]
        elseif present == nil or rawequal(present, map[key]) then
            arriving[new] = map[key]
        else
            check.fail("two different entries would have the key %.0f", new)
        end
    end
    for key in pairs(leaving) do
        map[key] = nil
    end
    for key, value in pairs(arriving) do
        map[key] = value
    end
    return removed
end

---@return lockstep.Range[] ranges Sorted by `from`, with neighbours merged.
function Remap:ranges()
    local ranges = {}
    while true do
        local c = C.lstep_remap_range(handle_of(self), #ranges)
        if c == nil then
            return ranges
        end
        ranges[#ranges + 1] =
            { from = tonumber(c.from), to = read.optional(c.to), count = tonumber(c.count) }
    end
end

---Frees a remap from lockstep.new_remap() without waiting for the garbage collector.
function Remap:close()
    check.receiver(self, Remap, "remap")
    if self._check_current then
        check.fail("an event's remap belongs to its session, and cannot be closed")
    elseif handles.live(self._handle) then
        C.lstep_remap_destroy(handles.disown(self._handle))
    end
end

local remaps = {}

---@param handle ffi.cdata*
---@param check_current fun()
---@return lockstep.Remap? remap Nil if it is empty, so that a game can skip the work.
function remaps.borrow(handle, check_current)
    if C.lstep_remap_range(handle, 0) ~= nil then
        return setmetatable({ _handle = handle, _check_current = check_current }, Remap)
    end
end

---@param ranges lockstep.Range[]
---@return lockstep.Remap? remap, string? message, lockstep.Code? code
function remaps.new(ranges)
    local array, count = options.ranges(ranges, "the ranges")
    local made = ffi.new("lstep_remap *[1]")
    local code = names.result[C.lstep_remap_create(array, count, made)]
    if code == "memory" then
        return nil, "there is no memory for the remap", code
    elseif code ~= "ok" then
        return nil, "the ranges overlap, start at none, or pass the last ID", code
    end
    return setmetatable({ _handle = handles.own(made[0], "lstep_remap_destroy") }, Remap)
end

return remaps
