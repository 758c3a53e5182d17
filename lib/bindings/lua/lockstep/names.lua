-- C's enums as lower-case strings, and its flags as boolean fields.
local root = (...):match("^(.*%.)")
local bit = require("bit")
local check = require(root .. "check")
local raw = require(root .. "raw")

---@alias lockstep.Mode "wait"|"clock"
---@alias lockstep.Code string Such as "not_yours", for LSTEP_ERR_NOT_YOURS.

local names = {}

---@param enum string
---@param prefix string
---@return table<integer, string> names A value from a later library is named "unknown".
local function named(enum, prefix)
    local by_value = {}
    for name, value in pairs(raw.enums[enum]) do
        by_value[value] = name:gsub("^LSTEP_", ""):gsub("^" .. prefix, ""):lower()
    end
    return setmetatable(by_value, { __index = function() return "unknown" end })
end

names.class = named("lstep_class", "CLASS_")
names.content_state = named("lstep_content_state", "CONTENT_")
names.drop_reason = named("lstep_drop_reason", "DROP_")
names.event_type = named("lstep_event_type", "EVENT_")
names.file_kind = named("lstep_file_kind", "FILE_")
names.kind = named("lstep_kind", "KIND_")
names.mode = named("lstep_mode", "MODE_")
names.path_kind = named("lstep_path_kind", "PATH_")
names.phase = named("lstep_phase", "PHASE_")
names.result = named("lstep_result", "ERR_")
names.side_reason = named("lstep_side_reason", "REASON_")
names.side_state = named("lstep_side_state", "SIDE_")

---@param prefix string
---@param list string
---@return table<string, integer> bits
local function flags(prefix, list)
    local bits = {}
    for name in list:gmatch("%S+") do
        bits[name] = assert(raw.constants[prefix .. name:upper()])
    end
    return bits
end

names.flags = {
    config = flags("LSTEP_", [[no_thread observer snapshots announce dedicated offline take_over
        relay_only admit_by_address]]),
    peer = flags("LSTEP_PEER_", [[observer ready loaded silent voter host coordinator desynced
        may_pause]]),
    prediction = flags("LSTEP_PREDICT_", "check partial"),
    side = flags("LSTEP_SIDE_", "locked ai referee stand_in"),
    transport = flags("LSTEP_TRANSPORT_", "ip"),
    turn = flags("LSTEP_TURN_", "predicted again"),
}

---Sets a boolean in `fields` for each flag of the group.
---@generic T
---@param fields T
---@param group table<string, integer>
---@param bits integer
---@return T
function names.with_flags(fields, group, bits)
    for name, flag in pairs(group) do
        fields[name] = bit.band(bits, flag) ~= 0
    end
    return fields
end

---@param value any
---@param name string
---@return integer
function names.mode_value(value, name)
    for number, mode in pairs(names.mode) do
        if mode == value then
            return number
        end
    end
    check.fail('%s must be "wait" or "clock"', name)
end

return names
