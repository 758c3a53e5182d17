-- Runs the program of docs/lua.md on loopback, with the right arrow held, and prints what it draws.
local lockstep = require("lockstep")

io.stdout:setvbuf("line")

local open = lockstep.open
function lockstep.open(config)
    config.bind_address, config.port, config.silence_ms = "127.0.0.1", 0, 10000
    return open(config)
end

local drawn = {}

local function show(line)
    if not drawn[line] then
        drawn[line] = true
        print(line)
    end
end

love.keyboard = { isDown = function(key) return key == "right" end }
love.graphics = {
    isActive = function() return true end,
    origin = function() end,
    clear = function() end,
    getBackgroundColor = function() end,
    present = function() love.timer.sleep(0.01) end,
    print = show,
    circle = function(_, x, y) show(("circle %d %d"):format(x, y)) end,
}

local page = assert(io.open("docs/lua.md")):read("*a")
assert(loadstring(page:match("```lua\n(.-)```"), "@docs/lua.md"))()
