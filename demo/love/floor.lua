-- Draws the floor and what is on it. Its fades and splashes are no part of the world.
local rules = require("rules")
local world = require("world")

local graphics = love.graphics

local floor = {}

floor.COLOURS = {
    [0] = { 0.13, 0.14, 0.21 },
    { 1.00, 0.42, 0.47 },
    { 0.25, 0.78, 0.95 },
    { 1.00, 0.79, 0.30 },
    { 0.55, 0.88, 0.50 },
}

local TILE_PIXELS = 32
local SCALE = TILE_PIXELS / world.TILE
local FADE_SECONDS, SPLASH_SECONDS, DROPLETS = 0.25, 0.6, 18

local tiles, splashes = {}, {}
for i = 1, world.COLUMNS * world.ROWS do
    tiles[i] = { owner = 0, freshness = 0 }
end

---@param index integer
---@param brightness number
---@param alpha? number
local function use_colour(index, brightness, alpha)
    local red, green, blue = unpack(floor.COLOURS[index])
    graphics.setColor(red * brightness, green * brightness, blue * brightness, alpha)
end

---@param index integer
---@param x integer
---@param y integer
---@param radius integer
function floor.splash(index, x, y, radius)
    splashes[{ index = index, x = x * SCALE, y = y * SCALE, radius = radius * SCALE }] = 0
end

---@param w World?
---@param seconds number
function floor.update(w, seconds)
    for i, tile in ipairs(tiles) do
        local owner = w and w.tiles[i] or 0
        tile.freshness = owner ~= tile.owner and 1
            or math.max(0, tile.freshness - seconds / FADE_SECONDS)
        tile.owner = owner
    end
    for splash, age in pairs(splashes) do
        splashes[splash] = age + seconds < SPLASH_SECONDS and age + seconds or nil
    end
end

local function draw_tiles()
    for i, tile in ipairs(tiles) do
        local column, row = (i - 1) % world.COLUMNS, math.floor((i - 1) / world.COLUMNS)
        local shade = (column + row) % 2 * 0.04
        local gap = 1.5 - tile.freshness * 1.5
        use_colour(tile.owner, shade + (tile.owner == 0 and 1 or 0.7 + tile.freshness * 0.3))
        graphics.rectangle("fill", column * TILE_PIXELS + gap, row * TILE_PIXELS + gap,
            TILE_PIXELS - 2 * gap, TILE_PIXELS - 2 * gap, 6, 6, 4)
    end
end

---@param index integer
---@param painter Painter
local function draw_bomb(index, painter)
    local x, y = painter.bomb_x * SCALE, painter.bomb_y * SCALE
    local radius = rules.radius(painter) * SCALE
    use_colour(index, 1, 0.16)
    graphics.circle("fill", x, y, radius)
    use_colour(index, 1, 0.8)
    graphics.circle("line", x, y, radius)
    graphics.setColor(0.06, 0.06, 0.1)
    graphics.circle("fill", x, y, 12)
    use_colour(index, 1)
    graphics.arc("fill", x, y, 8, -math.pi / 2,
        math.pi * (2 * painter.timer / world.FUSE_TURNS - 0.5))
end

---@param index integer
---@param painter Painter
---@param fraction number
---@param is_own boolean
local function draw_painter(index, painter, fraction, is_own)
    local x = (painter.x - painter.dx * (1 - fraction)) * SCALE
    local y = (painter.y - painter.dy * (1 - fraction)) * SCALE
    local look_x, look_y = painter.dx / world.SPEED * 2, painter.dy / world.SPEED * 2
    graphics.setColor(0.04, 0.04, 0.08, 0.75)
    graphics.circle("fill", x, y + 1.5, 18)
    use_colour(index, 1)
    graphics.circle("fill", x, y, 14)
    graphics.circle("line", x, y, 14)
    for side = -5.5, 5.5, 11 do
        graphics.setColor(1, 1, 1)
        graphics.circle("fill", x + side + look_x, y - 2 + look_y, 5, 16)
        graphics.setColor(0.06, 0.06, 0.1)
        graphics.circle("fill", x + side + look_x * 2, y - 2 + look_y * 2, 2.5, 12)
    end
    if is_own then
        graphics.setColor(1, 1, 1)
        graphics.circle("line", x, y, 19)
    end
end

local function draw_splash(splash, age)
    local left = 1 - age / SPLASH_SECONDS
    local reach = splash.radius * (1 - left ^ 3)
    use_colour(splash.index, 1, left / 2)
    graphics.circle("fill", splash.x, splash.y, reach)
    use_colour(splash.index, 1)
    for i = 1, DROPLETS do
        local angle, distance = i * 2.4, reach * (0.9 + i % 4 * 0.13)
        graphics.circle("fill", splash.x + math.cos(angle) * distance,
            splash.y + math.sin(angle) * distance, left * (5 + i % 3 * 3))
    end
end

---@param w World?
---@param fraction number How far the present is from the last turn to the next.
---@param own integer?
function floor.draw(w, fraction, own)
    local painters = w and w.painters or {}
    graphics.setLineWidth(2)
    draw_tiles()
    for index, painter in ipairs(painters) do
        if painter.bomb ~= 0 then
            draw_bomb(index, painter)
        end
    end
    for splash, age in pairs(splashes) do
        draw_splash(splash, age)
    end
    for index, painter in ipairs(painters) do
        draw_painter(index, painter, fraction, index == own)
    end
end

return floor
