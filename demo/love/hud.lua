-- Draws the scores, the state of the network, and boxes that ask or tell the player something.
local floor = require("floor")
local lockstep = require("lockstep")
local rules = require("rules")
local world = require("world")

local graphics = love.graphics

local hud = { WIDTH = 1024, HEIGHT = 704, TOP = 64, BACKGROUND = { 0.07, 0.07, 0.12 } }

local BOTTOM, MARGIN, NEWS_SECONDS = 640, 16, 4
local BRIGHT, DIM, PANEL = { 0.95, 0.95, 1 }, { 0.6, 0.62, 0.74 }, { 0.17, 0.18, 0.27 }
local SMALL, MEDIUM, LARGE = graphics.newFont(13), graphics.newFont(16), graphics.newFont(28)
local COLOUR_NAMES = { "Red", "Blue", "Yellow", "Green" }
local HELP = "Arrows  move      Space  drop or burst a bomb      Tab  join      L  bad network"

local news, news_seconds = "", 0

---@param text string
function hud.tell(text)
    news, news_seconds = text, NEWS_SECONDS
end

---@param seconds number
function hud.update(seconds)
    news_seconds = news_seconds - seconds
end

---What a friend types to join: the invite code if there is one, and otherwise an address.
---@param session lockstep.Session
---@return string?
function hud.invitation(session)
    local invite, port = session:invite(), session:port()
    if invite and (invite.listed or session:coordinator() ~= session:self()) then
        return invite.code
    end
    return session:own_addresses()[1] or port and "127.0.0.1:" .. port
end

local function write(text, font, colour, x, y, width, align)
    graphics.setFont(font)
    graphics.setColor(colour)
    graphics.printf(text, x, y, width, align)
end

---@param match Match
---@param index integer
---@return string
local function name_of(match, index)
    local name = match:name_of(index)
    if not name then
        return "Bot"
    end
    -- It cuts between characters, as LÖVE refuses to draw broken UTF-8.
    name = name == "" and COLOUR_NAMES[index] or name:match((".?[\128-\191]*"):rep(10))
    return index == match.own and name .. " (you)" or name
end

---@param match Match
---@param w World
---@param scores integer[]
local function draw_scores(match, w, scores)
    local width = 196
    for index, x in ipairs({ MARGIN, MARGIN + 220, 592, 812 }) do
        local colour, share = floor.COLOURS[index], scores[index] / #w.tiles
        write(name_of(match, index), MEDIUM, index == match.own and BRIGHT or DIM, x, 13, width)
        write(("%d%%"):format(share * 100), MEDIUM, colour, x, 13, width, "right")
        graphics.setColor(PANEL)
        graphics.rectangle("fill", x, 40, width, 8, 4)
        graphics.setColor(colour)
        graphics.rectangle("fill", x, 40, 8 + (width - 8) * math.min(1, share * 2), 8, 4)
    end
    local turns_left = math.max(0, world.PLAY_TURNS - w.turn % world.ROUND_TURNS)
    write(math.ceil(turns_left / world.TURNS_A_SECOND), LARGE, BRIGHT, 0, 15, hud.WIDTH, "center")
end

---@param match Match
---@param flags Flags
local function draw_network(match, flags)
    local session, width = match.session, hud.WIDTH - 2 * MARGIN
    local stats, invitation = session:stats(), hud.invitation(session)
    local line = ("Round trip %d ms,  %d turns predicted")
        :format(stats.round_trip_us / 1000, stats.turns_ahead)
    if (flags.delay or 0) + (flags.loss or 0) > 0 then
        line = line .. (",  adding %d ms and %d%% loss"):format(flags.delay or 0, flags.loss or 0)
    end
    write(line, SMALL, DIM, MARGIN, BOTTOM + 37, width)
    if invitation then
        write({ DIM, "C  copy  ", BRIGHT, invitation }, SMALL, BRIGHT, MARGIN, BOTTOM + 13, width,
            "right")
    end
    if match.bomb then
        local text = ("Your bomb has the %s ID %s")
            :format(lockstep.id_kind(match.bomb), lockstep.format_id(match.bomb))
        write(text, SMALL, DIM, MARGIN, BOTTOM + 37, width, "right")
    end
end

---@param title string
---@param text string
---@param keys string
local function draw_box(title, text, keys)
    local x, width = 212, 600
    local _, lines = MEDIUM:getWrap(text, width - 48)
    local height = 140 + math.max(1, #lines) * MEDIUM:getHeight()
    local y = math.floor((hud.HEIGHT - height) / 2)
    graphics.setColor(0.04, 0.04, 0.08, 0.6)
    graphics.rectangle("fill", 0, hud.TOP, hud.WIDTH, BOTTOM - hud.TOP)
    graphics.setColor(PANEL)
    graphics.rectangle("fill", x, y, width, height, 14)
    write(title, LARGE, BRIGHT, x, y + 24, width, "center")
    write(text, MEDIUM, BRIGHT, x + 24, y + 76, width - 48, "center")
    write(keys, SMALL, DIM, x, y + height - 40, width, "center")
end

---@param scores integer[]
local function draw_winner(scores)
    local best, winners = math.max(unpack(scores)), {}
    for index, score in ipairs(scores) do
        winners[#winners + 1] = score == best and COLOUR_NAMES[index] or nil
    end
    draw_box(table.concat(winners, " and ") .. (#winners > 1 and " win" or " wins"),
        ("%d tiles painted"):format(best), "The next round starts in a moment.")
end

---@param match Match
---@param flags Flags
---@param typed string?
function hud.draw(match, flags, typed)
    local w, verified = match:shown(), match.worlds[lockstep.WORLD_VERIFIED]
    graphics.setColor(hud.BACKGROUND)
    graphics.rectangle("fill", 0, -hud.HEIGHT, hud.WIDTH, hud.HEIGHT + hud.TOP)
    graphics.rectangle("fill", 0, BOTTOM, hud.WIDTH, hud.HEIGHT)
    if w then
        draw_scores(match, w, rules.scores(w))
    end
    write(news_seconds > 0 and news or HELP, SMALL, BRIGHT, MARGIN, BOTTOM + 13, 620)
    if match.session then
        draw_network(match, flags)
    end
    if typed then
        draw_box("Join a match", typed .. "_",
            "Type or paste an address or an invite code.      Enter  join      Esc  back")
    elseif not match.session then
        draw_box("No match", (match.failure:gsub("^%l", string.upper)),
            "Enter  host a match      Tab  join one      Esc  quit")
    elseif match.is_cut_off then
        draw_box("Reconnecting", "The other players cannot be reached.",
            "Enter  go on without them      Esc  quit")
    elseif not w then
        draw_box("Joining", "Waiting for the match to answer.", "Esc  quit")
    elseif not rules.is_playing(verified) then
        -- A guess may be wrong, so the winner comes from the verified world.
        draw_winner(rules.scores(verified))
    end
end

return hud
