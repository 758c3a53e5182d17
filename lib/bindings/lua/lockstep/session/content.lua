-- Maps, mods and other files that every peer needs.
local root = (...):match("^(.*%.)session%.")
local check = require(root .. "check")
local core = require(root .. "session.core")
local memory = require(root .. "memory")
local options = require(root .. "options")
local read = require(root .. "read")

---@class lockstep.Session
local Session = core.Session

local content_info = core.query("lstep_get_content", "lstep_content_info", read.content_info)
local content_bytes = core.query("lstep_get_content", "lstep_content_info", read.content_bytes)

---Host, in the lobby: replaces the list.
---@param items lockstep.Content[] From lockstep.name_content().
---@return true? ok, string? message, lockstep.Code? code
function Session:set_content(items)
    return core.try(self, "lstep_set_content", options.contents(items, "the items"))
end

---The host's list, and how far this peer has got with each item.
---@return lockstep.ContentInfo[]
function Session:content()
    local items = {}
    repeat
        local item = content_info(self, #items)
        items[#items + 1] = item
    until not item
    return items
end

---A copy of an item's bytes, or nil until it is ready.
---@param index integer From 1.
---@return string? bytes, string? message, lockstep.Code? code
function Session:content_bytes(index)
    if check.uint32(index, "index") == 0 then
        check.refuse(index, "index", "at least 1")
    end
    return content_bytes(self, index - 1)
end

---Answers "content_wanted" with the game's own copy.
---@param content lockstep.Content
---@param bytes lockstep.Bytes
---@param size? integer
---@return true? ok, string? message, lockstep.Code? code
function Session:give_content(content, bytes, size)
    local struct = options.content(content, "content")
    return core.try(self, "lstep_give_content", struct, memory.bytes(bytes, size))
end

---Answers "content_wanted" by fetching the item from other peers.
---@param content lockstep.Content
---@return true? ok, string? message, lockstep.Code? code
function Session:fetch_content(content)
    return core.try(self, "lstep_fetch_content", options.content(content, "content"))
end
