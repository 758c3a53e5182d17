-- A port of ../remap.c. It prints the least time of one pass in nanoseconds, and a checksum.
local ffi = require("ffi")
local lockstep = require("lockstep")

local IDS, RANGES, RANGE_IDS, PASSES = 1000000, 16, 100, 300
local CLOCK_MONOTONIC = 1

ffi.cdef([[
struct timespec { long seconds, nanoseconds; };
int clock_gettime(int clock, struct timespec *now);
]])

local now = ffi.new("struct timespec")

---@return number
local function now_ns()
    ffi.C.clock_gettime(CLOCK_MONOTONIC, now)
    return tonumber(now.seconds) * 1e9 + tonumber(now.nanoseconds)
end

---One ID in a hundred is provisional.
---@param ids ffi.cdata*
local function fill(ids)
    for i = 0, IDS - 1 do
        ids[i] = i
    end
    for i = 0, IDS - 1, 100 do
        ids[i] = lockstep.ID_PROVISIONAL_MIN + i / 100 % (RANGES * RANGE_IDS)
    end
end

local ranges = {}
for i = 0, RANGES - 1 do
    ranges[i + 1] = {
        from = lockstep.ID_PROVISIONAL_MIN + i * RANGE_IDS,
        to = IDS + i * 2 * RANGE_IDS,
        count = RANGE_IDS,
    }
end
local remap = assert(lockstep.new_remap(ranges))
local ids = ffi.new("uint64_t[?]", IDS)
local least_ns = math.huge
for _ = 1, PASSES do
    fill(ids)
    local start_ns = now_ns()
    remap:apply(ids)
    least_ns = math.min(least_ns, now_ns() - start_ns)
end
local sum = 0ULL
for i = 0, IDS - 1 do
    sum = sum + ids[i]
end
print(("luajit %.0f %s"):format(least_ns, tostring(sum):match("%d+")))
