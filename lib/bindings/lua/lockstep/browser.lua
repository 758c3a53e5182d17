-- Finding matches on the local network.
local root = (...):match("^(.*%.)")
local ffi = require("ffi")
local C = require(root .. "library")
local check = require(root .. "check")
local handles = require(root .. "handles")
local names = require(root .. "names")
local options = require(root .. "options")
local read = require(root .. "read")

---@class lockstep.Browser
---@field package _handle ffi.cdata*
local Browser = {}
Browser.__index = Browser

---Asks and listens without blocking. Call it in every frame.
---@return lockstep.Listing[] matches
function Browser:poll()
    check.receiver(self, Browser, "browser")
    local handle = handles.live(self._handle) or check.fail("the browser is closed")
    local matches = {}
    for i = 1, tonumber(C.lstep_browser_poll(handle)) do
        matches[i] = read.listing(C.lstep_browser_match(handle, i - 1))
    end
    check.keep_alive(self)
    return matches
end

function Browser:close()
    check.receiver(self, Browser, "browser")
    if handles.live(self._handle) then
        C.lstep_browser_close(handles.disown(self._handle))
    end
end

local MESSAGES = {
    argument = "the game's name is too long, or the address is not an IP address",
    net = "the browser cannot open a socket",
}

local browsers = {}

---@param config? lockstep.BrowserConfig
---@return lockstep.Browser? browser, string? message, lockstep.Code? code
function browsers.open(config)
    local struct, owned = options.browser(config or {}, "the config")
    local made = ffi.new("lstep_browser *[1]")
    local code = names.result[C.lstep_browser_open(struct, made)]
    check.keep_alive(owned)
    if code ~= "ok" then
        return nil, MESSAGES[code] or "the browser cannot start", code
    end
    return setmetatable({ _handle = handles.own(made[0], "lstep_browser_close") }, Browser)
end

return browsers
