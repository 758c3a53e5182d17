-- One turn of the game. It reads nothing but its arguments, so every peer gets the same result.
local bit = require("bit")
local world = require("world")

local rules = { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, DROP = "D", BURST = "B" }

local TILE, COLUMNS, ROWS = world.TILE, world.COLUMNS, world.ROWS
local ACCELERATION, BOT_TURNS = 3, 25

---@class Hooks
---@field name_bomb fun(painter: integer, count: integer): lockstep.Id Names a bot's bomb.
---@field on_burst fun(index: integer, painter: Painter, radius: integer)

---The products stay below 2^53, so a Lua number holds them exactly.
---@param w World
---@param count integer
---@return integer number From 0 to count - 1.
local function random(w, count)
    w.random = w.random * 48271 % world.RANDOM_MODULUS
    return w.random % count
end

---@param w World
local function start_round(w)
    for i in ipairs(w.tiles) do
        w.tiles[i] = 0
    end
    for i, painter in ipairs(w.painters) do
        painter.x = (i % 2 == 1 and 4.5 or COLUMNS - 4.5) * TILE
        painter.y = (i <= 2 and 3.5 or ROWS - 3.5) * TILE
        painter.dx, painter.dy, painter.bomb, painter.timer = 0, 0, 0, 0
    end
end

---A bomb's reach grows for as long as it lies on the floor.
---@param painter Painter
---@return integer
function rules.radius(painter)
    return TILE + (world.FUSE_TURNS - painter.timer) * 4
end

---@param w World
---@return boolean
function rules.is_playing(w)
    return w.turn % world.ROUND_TURNS < world.PLAY_TURNS
end

---@param painter Painter
---@return boolean
function rules.may_drop(painter)
    return painter.bomb == 0 and painter.timer == 0
end

---@param painter Painter
---@param id lockstep.Id
local function drop(painter, id)
    painter.bomb, painter.bomb_x, painter.bomb_y = id, painter.x, painter.y
    painter.bomb_count, painter.timer = painter.bomb_count + 1, world.FUSE_TURNS
end

---@param w World
---@param index integer
---@param hooks Hooks
local function burst(w, index, hooks)
    local painter = w.painters[index]
    local radius = rules.radius(painter)
    for row = 0, ROWS - 1 do
        for column = 0, COLUMNS - 1 do
            local x, y = (column + 0.5) * TILE - painter.bomb_x, (row + 0.5) * TILE - painter.bomb_y
            if x * x + y * y <= radius * radius then
                w.tiles[row * COLUMNS + column + 1] = index
            end
        end
    end
    hooks.on_burst(index, painter, radius)
    painter.bomb, painter.timer = 0, world.RELOAD_TURNS
end

---Any peer can send any command for its own side, so each is checked as it runs.
---@param w World
---@param index integer
---@param command lockstep.Command
---@param hooks Hooks
function rules.command(w, index, command, hooks)
    local painter = w.painters[index]
    if not (painter and rules.is_playing(w)) then
        return
    end
    if command.payload == rules.DROP and command.first_id and rules.may_drop(painter) then
        drop(painter, command.first_id)
    elseif command.payload == rules.BURST and painter.bomb ~= 0
        and command.refs[1] == painter.bomb then
        burst(w, index, hooks)
    end
end

---Moves along one axis, and bounces off the walls.
---@return integer position, integer speed
local function move(position, speed, buttons, less, more, tiles)
    local push = (bit.band(buttons, more) > 0 and 1 or 0) - (bit.band(buttons, less) > 0 and 1 or 0)
    speed = speed + math.max(-ACCELERATION, math.min(ACCELERATION, push * world.SPEED - speed))
    if position + speed < TILE / 2 or position + speed > (tiles - 0.5) * TILE then
        return position, -speed
    end
    return position + speed, speed
end

---A bot is part of the world, so it needs no traffic and is never predicted wrongly.
---@param w World
---@param index integer
---@param hooks Hooks
local function run_bot(w, index, hooks)
    local painter = w.painters[index]
    if (w.turn + index) % BOT_TURNS == 0 then
        local across = random(w, COLUMNS) * TILE < painter.x and rules.LEFT or rules.RIGHT
        local along = random(w, ROWS) * TILE < painter.y and rules.UP or rules.DOWN
        painter.buttons = ({ across, along, across + along })[random(w, 3) + 1]
    end
    if rules.may_drop(painter) and random(w, 120) == 0 then
        drop(painter, hooks.name_bomb(index, painter.bomb_count))
    end
end

---@param w World
---@param held integer[] Each painter's buttons.
---@param hooks Hooks
function rules.step(w, held, hooks)
    if w.turn % world.ROUND_TURNS == 0 then
        start_round(w)
    end
    for index, p in ipairs(w.painters) do
        if rules.is_playing(w) then
            if p.is_human == 0 then
                run_bot(w, index, hooks)
            end
            local buttons = p.is_human == 1 and held[index] or p.buttons
            p.x, p.dx = move(p.x, p.dx, buttons, rules.LEFT, rules.RIGHT, COLUMNS)
            p.y, p.dy = move(p.y, p.dy, buttons, rules.UP, rules.DOWN, ROWS)
            w.tiles[math.floor(p.y / TILE) * COLUMNS + math.floor(p.x / TILE) + 1] = index
            p.timer = math.max(0, p.timer - 1)
            if p.bomb ~= 0 and p.timer == 0 then
                burst(w, index, hooks)
            end
        else
            p.dx, p.dy, p.bomb = 0, 0, 0
        end
    end
    w.turn = w.turn + 1
end

---@param w World
---@return integer[] scores How many tiles each painter has.
function rules.scores(w)
    local scores = { [0] = 0, 0, 0, 0, 0 }
    for _, owner in ipairs(w.tiles) do
        scores[owner] = scores[owner] + 1
    end
    return scores
end

return rules
