-- Hashes and snapshots of the world.
local root = (...):match("^(.*%.)session%.")
local ffi = require("ffi")
local check = require(root .. "check")
local core = require(root .. "session.core")
local handles = require(root .. "handles")
local memory = require(root .. "memory")

---@class lockstep.Session
local Session = core.Session

---Reports the hash of one named part of the world after a turn. A difference gives "desync".
---@param turn integer
---@param section string
---@param hash lockstep.Uint64|integer
---@return true? ok, string? message, lockstep.Code? code
function Session:report_state(turn, section, hash)
    return core.try(self, "lstep_report_state", check.count(turn, "turn"),
        check.text(section, "section"), check.uint64(hash, "hash"))
end

---Answers "snapshot_wanted" with the whole world, as it is before `next_turn`.
---@param next_turn integer
---@param bytes lockstep.Bytes
---@param size? integer
---@return true? ok, string? message, lockstep.Code? code
function Session:give_snapshot(next_turn, bytes, size)
    next_turn = check.count(next_turn, "next_turn")
    return core.try(self, "lstep_give_snapshot", next_turn, memory.bytes(bytes, size))
end

---The library's own memory, for a large snapshot. It lasts across polls, until it is committed,
---another is reserved or the session is closed.
---@class lockstep.SnapshotBuffer
---@field package _session lockstep.Session
---@field package _bytes ffi.cdata*
---@field package _capacity integer
---@field package _written integer
local Buffer = {}
Buffer.__index = Buffer

---@param self lockstep.SnapshotBuffer
local function check_reserved(self)
    check.receiver(self, Buffer, "snapshot buffer")
    core.handle(self._session)
    if not handles.live(self._bytes) then
        check.fail("the snapshot buffer has been committed or replaced")
    end
end

---Adds bytes after those that were written before.
---@param bytes lockstep.Bytes
---@param size? integer
function Buffer:write(bytes, size)
    check_reserved(self)
    bytes, size = memory.bytes(bytes, size)
    memory.within(size, self._capacity - self._written, "size")
    ffi.copy(self._bytes + self._written, bytes, size)
    self._written = self._written + size
end

---For writing through the FFI, which checks neither the bounds nor the buffer's lifetime.
---@return ffi.cdata* bytes A uint8_t pointer.
---@return integer capacity
function Buffer:pointer()
    check_reserved(self)
    return self._bytes, self._capacity
end

---As Session:give_snapshot(), but the library takes the bytes over without a copy.
---@param next_turn integer
---@param size? integer Default: what write() has written.
---@return true? ok, string? message, lockstep.Code? code
function Buffer:commit(next_turn, size)
    check_reserved(self)
    next_turn = check.count(next_turn, "next_turn")
    size = memory.within(size or self._written, self._capacity, "size")
    local ok, message, code = core.try(self._session, "lstep_commit_snapshot", next_turn, size)
    if not ok then
        return nil, message, code
    end
    handles.disown(self._bytes)
    return true
end

---@param capacity integer In bytes. 0 frees the last buffer.
---@return lockstep.SnapshotBuffer? buffer, string? message, lockstep.Code? code
function Session:reserve_snapshot(capacity)
    capacity = check.count(capacity, "capacity")
    local bytes = ffi.new("void *[1]")
    local ok, message, code = core.try(self, "lstep_reserve_snapshot", capacity, bytes)
    if not ok then
        return nil, message, code
    end
    if self._reserved then
        handles.disown(self._reserved)
    end
    self._reserved = ffi.cast("uint8_t *", bytes[0])
    return setmetatable({
        _session = self,
        _bytes = self._reserved,
        _capacity = capacity,
        _written = 0,
    }, Buffer)
end
