-- Splash: paint more of the floor than the others. match.lua has all of the network code.
local flags = require("flags")

if flags.headless then
    return require("headless")
end

local Match = require("match")
local floor = require("floor")
local hud = require("hud")
local rules = require("rules")

local KEYS = {
    [rules.LEFT] = { "left", "a" },
    [rules.RIGHT] = { "right", "d" },
    [rules.UP] = { "up", "w" },
    [rules.DOWN] = { "down", "s" },
}
local BAD_DELAY_MS, BAD_LOSS_PERCENT, TYPED_MAX = 150, 5, 80

---@type Match
local match
---@type string? What the player has typed, while the box for joining is open.
local typed

---@param address string?
local function enter(address)
    if match then
        match:leave()
    end
    match = Match.open(flags, address, { on_burst = floor.splash, on_news = hud.tell })
end

local function switch_bad_network()
    local was_bad = (flags.delay or 0) + (flags.loss or 0) > 0
    flags.delay, flags.loss = was_bad and 0 or BAD_DELAY_MS, was_bad and 0 or BAD_LOSS_PERCENT
    match.session:simulate_network(flags.delay, 0, flags.loss)
end

function love.load()
    enter(flags.join)
end

function love.update(seconds)
    local buttons = 0
    for button, keys in pairs(KEYS) do
        buttons = buttons + (not typed and love.keyboard.isDown(keys) and button or 0)
    end
    match:update(buttons)
    floor.update(match:shown(), seconds)
    hud.update(seconds)
end

function love.draw()
    local width, height = love.graphics.getDimensions()
    local scale = math.min(width / hud.WIDTH, height / hud.HEIGHT)
    love.graphics.clear(hud.BACKGROUND)
    love.graphics.translate((width - hud.WIDTH * scale) / 2, (height - hud.HEIGHT * scale) / 2)
    love.graphics.scale(scale)
    love.graphics.push()
    love.graphics.translate(0, hud.TOP)
    floor.draw(match:shown(), match.session and match.session:turn_fraction() or 1, match.own)
    love.graphics.pop()
    hud.draw(match, flags, typed)
end

function love.textinput(text)
    if typed then
        typed = (typed .. text:gsub("[^!-~]", "")):sub(1, TYPED_MAX)
    end
end

---@param key string
local function edit(key)
    if key == "backspace" then
        typed = typed:sub(1, -2)
    elseif key == "v" and love.keyboard.isDown("lctrl", "rctrl", "lgui", "rgui") then
        love.textinput(love.system.getClipboardText())
    elseif key == "return" and typed ~= "" then
        enter(typed)
        typed = nil
    elseif key == "escape" or key == "tab" then
        typed = nil
    end
end

function love.keypressed(key)
    if typed then
        edit(key)
    elseif key == "escape" then
        love.event.quit()
    elseif key == "tab" then
        typed = ""
    elseif not match.session then
        if key == "return" then
            enter(nil)
        end
    elseif key == "space" then
        match:use_bomb()
    elseif key == "return" then
        match:continue()
    elseif key == "l" then
        switch_bad_network()
    elseif key == "c" and hud.invitation(match.session) then
        love.system.setClipboardText(hud.invitation(match.session))
        hud.tell("Copied. Send it to a friend.")
    end
end

function love.quit()
    match:leave()
end
