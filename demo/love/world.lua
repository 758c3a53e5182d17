-- The game's state, and how it is copied and turned into bytes. It holds only whole numbers.
local world = {
    COLUMNS = 32,
    ROWS = 18,
    TILE = 256, -- A tile's width, in the units of positions.
    PAINTERS = 4,
    TURNS_A_SECOND = 60,
    PLAY_TURNS = 60 * 60,
    ROUND_TURNS = 65 * 60, -- The last five seconds show the winner.
    FUSE_TURNS = 180,
    RELOAD_TURNS = 90,
    SPEED = 30,
    RANDOM_MODULUS = 2147483647,
}

---@class Painter
---@field x integer
---@field y integer
---@field dx integer
---@field dy integer
---@field is_human integer 1 or 0.
---@field buttons integer What its bot holds.
---@field bomb lockstep.Id 0 if it has none on the floor.
---@field bomb_x integer
---@field bomb_y integer
---@field bomb_count integer
---@field timer integer Turns until its bomb bursts, or until it may drop another.

---@class World
---@field turn integer
---@field random integer
---@field painters Painter[]
---@field tiles integer[] Row by row: the painter whose colour each has, or 0.

local TILES = world.COLUMNS * world.ROWS
local WIDTH, HEIGHT = world.COLUMNS * world.TILE, world.ROWS * world.TILE

-- Each field with its least and greatest value. A list, as pairs() has no fixed order.
local WORLD_FIELDS = { { "turn", 0, 2 ^ 53 }, { "random", 1, world.RANDOM_MODULUS - 1 } }
local PAINTER_FIELDS = {
    { "x", 0, WIDTH - 1 },
    { "y", 0, HEIGHT - 1 },
    { "dx", -world.SPEED, world.SPEED },
    { "dy", -world.SPEED, world.SPEED },
    { "is_human", 0, 1 },
    { "buttons", 0, 15 },
    { "bomb", 0, 2 ^ 52 - 1 },
    { "bomb_x", 0, WIDTH - 1 },
    { "bomb_y", 0, HEIGHT - 1 },
    { "bomb_count", 0, 2 ^ 40 },
    { "timer", 0, world.FUSE_TURNS },
}
local NUMBER, NUMBER_BYTES = "<i8", 8
local BYTES = (#WORLD_FIELDS + world.PAINTERS * #PAINTER_FIELDS) * NUMBER_BYTES + TILES

---Calls `visit` for each number in the world, always in the same order.
---@param w World
---@param visit fun(holder: table, name: string, least: integer, most: integer)
local function each_number(w, visit)
    for _, field in ipairs(WORLD_FIELDS) do
        visit(w, unpack(field))
    end
    for _, painter in ipairs(w.painters) do
        for _, field in ipairs(PAINTER_FIELDS) do
            visit(painter, unpack(field))
        end
    end
end

---@param seed lockstep.Uint64|integer
---@return World
function world.new(seed)
    local w = { painters = {}, tiles = {} }
    for i = 1, world.PAINTERS do
        w.painters[i] = {}
    end
    each_number(w, function(holder, name) holder[name] = 0 end)
    for i = 1, TILES do
        w.tiles[i] = 0
    end
    w.random = tonumber(seed % (world.RANDOM_MODULUS - 1)) + 1
    return w
end

---@generic T
---@param value T
---@return T
function world.copy(value)
    local copy = {}
    for key, part in pairs(value) do
        copy[key] = type(part) == "table" and world.copy(part) or part
    end
    return copy
end

---@param w World
---@return string
function world.save(w)
    local parts = { string.char(unpack(w.tiles)) }
    each_number(w, function(holder, name)
        parts[#parts + 1] = love.data.pack("string", NUMBER, holder[name])
    end)
    return table.concat(parts)
end

---The bytes come from another peer, so every number is checked.
---@param bytes string
---@return World?
function world.load(bytes)
    if #bytes ~= BYTES then
        return nil
    end
    local w, at, is_sound = world.new(0), TILES + 1, true
    for i = 1, TILES do
        w.tiles[i] = bytes:byte(i)
        is_sound = is_sound and w.tiles[i] <= world.PAINTERS
    end
    each_number(w, function(holder, name, least, most)
        holder[name], at = love.data.unpack(NUMBER, bytes, at)
        is_sound = is_sound and holder[name] >= least and holder[name] <= most
    end)
    return is_sound and w or nil
end

return world
