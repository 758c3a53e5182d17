-- Plays by itself with no window, and prints what happens.
local Match = require("match")
local flags = require("flags")
local lockstep = require("lockstep")
local world = require("world")

io.stdout:setvbuf("line")

local match = Match.open(flags, flags.join, { on_burst = function() end, on_news = print })
local has_shown_code, provisional = false, nil

if match.session and not flags.join then
    print("hosting on port " .. match.session:port())
end

-- Once a second, it prints what must be the same on every peer.
function match:run_turn(w, turn)
    Match.run_turn(self, w, turn)
    if not turn.predicted and w.turn % world.TURNS_A_SECOND == 0 then
        local people = 0
        for _, painter in ipairs(w.painters) do
            people = people + painter.is_human
        end
        local hash = lockstep.to_hex(lockstep.hash(world.save(w)))
        print(("turn %d: %d playing, hash %s"):format(w.turn, people, hash))
    end
    if provisional and self.bomb and self.bomb ~= provisional then
        print(("bomb %s is now %d"):format(lockstep.format_id(provisional), self.bomb))
        provisional = nil
    end
end

function love.update()
    local shown = match:shown()
    match:update(shown and math.floor(shown.turn / 20) * 7 % 16 or 0)
    if not match.session then
        print("ended: " .. match.failure)
        return love.event.quit(1)
    end
    local invite = not has_shown_code and not flags.join and match.session:invite()
    if invite and invite.listed then
        print("invite code " .. invite.code)
        has_shown_code = true
    end
    if not provisional or not match.bomb then
        match:use_bomb()
        provisional = match.bomb
    end
    match:continue()
    match.session:wait(15)
end

function love.quit()
    match:leave()
end
