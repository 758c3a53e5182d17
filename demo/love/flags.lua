-- The command line, as a table.
local USAGE = [[
Usage: love GAME [FLAGS]
Splash: paint more of the floor than the others. With no flags it hosts a match.

  --join ADDRESS|CODE         join a match, as 192.168.1.5:7777 or by its invite code
  --rendezvous KEY@HOST:PORT  the service that gives and finds invite codes
  --port N                    host on this UDP port (any free one)
  --bind ADDRESS              listen on this IP address alone
  --name NAME                 what the others call you
  --delay MS                  add this much to the round trip
  --loss PERCENT              lose this share of the datagrams
  --silence MS                host: how long a player may go unheard until counted as lost (500)
  --headless                  play by itself with no window, and print what happens
]]

---@param text string
---@return integer?
local function whole(text)
    return text:find("^%d+$") and #text < 6 and tonumber(text) or nil
end

local READERS = {
    join = tostring,
    rendezvous = tostring,
    port = whole,
    bind = tostring,
    name = tostring,
    delay = whole,
    loss = whole,
    silence = whole,
}

---@class Flags
---@field join? string
---@field rendezvous? string
---@field port? integer
---@field bind? string
---@field name? string
---@field delay? integer
---@field loss? integer
---@field silence? integer
---@field headless? boolean
local flags = {}

local words = love.arg.parseGameArguments(arg) -- luacheck: ignore 143
while #words > 0 do
    local word = table.remove(words, 1)
    local name = word:match("^%-%-(.*)")
    if name == "help" then
        io.write(USAGE)
        os.exit(0)
    elseif name == "headless" then
        flags.headless = true
    else
        local value = READERS[name] and words[1] and READERS[name](table.remove(words, 1))
        if not value then
            local fault = READERS[name] and "needs a valid value" or "is not a flag"
            io.stderr:write(("%q %s\n\n%s"):format(word, fault, USAGE))
            os.exit(2)
        end
        flags[name] = value
    end
end

return flags
