-- Replays and saves. Their paths are the system's, and not those of love.filesystem.
local root = (...):match("^(.*%.)session%.")
local ffi = require("ffi")
local check = require(root .. "check")
local core = require(root .. "session.core")
local read = require(root .. "read")

---@class lockstep.Session
local Session = core.Session

---Writes the match to a file as it is played.
---@param path string
---@return true? ok, string? message, lockstep.Code? code
function Session:record(path)
    return core.try(self, "lstep_record", check.text(path, "path"))
end

---@return true? ok, string? message, lockstep.Code? code
function Session:stop_recording()
    return core.try(self, "lstep_record", nil)
end

---Saves the match up to the last turn polled.
---@param path string
---@return true? ok, string? message, lockstep.Code? code
function Session:save(path)
    return core.try(self, "lstep_save", check.text(path, "path"))
end

---As save(), but it returns at once, and a "saved" event follows.
---@param path string
---@return true? ok, string? message, lockstep.Code? code
function Session:save_in_background(path)
    return core.try(self, "lstep_save_in_background", check.text(path, "path"))
end

---As host(), but the match goes on from a file.
---@param path string
---@return true? ok, string? message, lockstep.Code? code
function Session:resume(path)
    return core.try(self, "lstep_resume", check.text(path, "path"))
end

---Plays a file as a replay.
---@param path string
---@return true? ok, string? message, lockstep.Code? code
function Session:play(path)
    return core.try(self, "lstep_play", check.text(path, "path"))
end

---In a replay: starts again, and runs up to a turn at once.
---@param turn integer
---@return true? ok, string? message, lockstep.Code? code
function Session:seek(turn)
    return core.try(self, "lstep_seek", check.count(turn, "turn"))
end

local replay_info = core.query("lstep_replay_info", "lstep_file_info", read.file_info)

---Describes a file without playing it.
---@param path string
---@return lockstep.FileInfo? info, string? message, lockstep.Code? code
function Session:replay_info(path)
    return replay_info(self, check.text(path, "path"))
end

---In a replay: the hashes that were recorded for the last turn polled.
---@return { section: string, hash: lockstep.Uint64 }[]
function Session:recorded_sections()
    local sections, hash = {}, ffi.new("uint64_t[1]")
    while true do
        local section = read.text(core.call(self, "lstep_recorded_section", #sections, hash))
        if not section then
            return sections
        end
        sections[#sections + 1] = { section = section, hash = hash[0] }
    end
end
