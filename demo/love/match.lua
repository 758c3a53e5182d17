-- All of the network code: it joins the rules to a lockstep session.
local lockstep = require("lockstep")
local rules = require("rules")
local world = require("world")

local VERIFIED, PREDICTED = lockstep.WORLD_VERIFIED, lockstep.WORLD_PREDICTED
local SIDE_BEFORE_FIRST = lockstep.PLAYER_PLAYABLE_MIN - 1
local LEAVING_SECONDS = 2

---@class Match
---@field session? lockstep.Session Nil once it has ended.
---@field failure? string Why it has ended.
---@field worlds table<integer, World>
---@field own? integer This player's painter.
---@field bomb? lockstep.Id This player's bomb: provisional at first, and then swapped.
---@field is_cut_off boolean
---@field on_burst fun(index: integer, x: integer, y: integer, radius: integer)
---@field on_news fun(text: string)
local Match = {}
Match.__index = Match

---Ends the match if a call has failed.
---@return boolean ok
function Match:require(ok, message)
    if not ok and self.session then
        self.session:close()
        self.session, self.failure = nil, message
    end
    return ok
end

---There is no lobby: the host starts at once, and everyone else joins late.
function Match:host()
    local session, sides = self.session, {}
    for index = 1, world.PAINTERS do
        sides[index] = SIDE_BEFORE_FIRST + index
    end
    return self:require(session:host())
        and self:require(session:set_sides(sides))
        and self:require(session:ready(true))
        and self:require(session:start({
            mode = "clock",
            turn_us = math.floor(1e6 / world.TURNS_A_SECOND),
            first_id = world.PAINTERS + 1, -- The painters have the IDs before it.
        }))
end

---@param flags Flags
---@param address string? An address or an invite code; nil to host.
---@param listener { on_burst: function, on_news: function }
---@return Match
function Match.open(flags, address, listener)
    local self = setmetatable({ worlds = {}, is_cut_off = false }, Match)
    self.on_burst, self.on_news = listener.on_burst, listener.on_news
    self.session, self.failure = lockstep.open({
        game = "splash 1",
        name = flags.name,
        port = not address and flags.port or nil,
        bind_address = flags.bind,
        rendezvous = flags.rendezvous,
        admit_by_address = true,
        snapshots = true,
        snapshot_turns = 2 * world.TURNS_A_SECOND,
        reservation_ms = 1, -- A lost player's painter is soon free for anyone.
        silence_ms = flags.silence,
        simulated_delay_ms = flags.delay,
        simulated_loss_percent = flags.loss,
    })
    if self.session and self:require(self.session:predict({ window_ms = 1000 })) then
        if address then
            self:require(self.session:join(address))
        else
            self:host()
        end
    end
    return self
end

---@param w World
---@param turn lockstep.Turn
function Match:run_turn(w, turn)
    local session, hooks, held = self.session, {}, {}
    function hooks.name_bomb(index, count)
        return assert(session:derive_id_for(index, count))
    end
    -- A turn may run many times, and its splash should show once.
    function hooks.on_burst(index, painter, radius)
        if session:first_time(index, painter.bomb_count) then
            self.on_burst(index, painter.bomb_x, painter.bomb_y, radius)
        end
    end
    for _, change in ipairs(turn.changes) do
        local painter = w.painters[change.player - SIDE_BEFORE_FIRST]
        if painter then
            painter.is_human = change.state == "controlled" and 1 or 0
        end
    end
    for _, command in ipairs(turn.commands) do
        rules.command(w, command.player - SIDE_BEFORE_FIRST, command, hooks)
    end
    for index = 1, world.PAINTERS do
        held[index] = turn:input(SIDE_BEFORE_FIRST + index, 1):byte()
    end
    rules.step(w, held, hooks)
end

---What to do for each type of event.
---@type table<string, fun(self: Match, event: lockstep.Event)>
local on = {}

function on:start(event)
    local w = world.new(event.start.seed)
    for index, painter in ipairs(w.painters) do
        local side = self.session:side(SIDE_BEFORE_FIRST + index)
        painter.is_human = side and side.state == "controlled" and 1 or 0
    end
    self.worlds[VERIFIED], self.bomb = w, nil
    self:require(self.session:loaded())
end

function on:turn(event)
    local w = self.worlds[VERIFIED]
    self:run_turn(w, event.turn)
    -- Once its ID is swapped, the verified world says whether the bomb is still there.
    if self.bomb and lockstep.id_kind(self.bomb) == "global"
        and not (self.own and w.painters[self.own].bomb == self.bomb) then
        self.bomb = nil
    end
    local hash = lockstep.hash(world.save(w))
    self:require(self.session:report_state(event.turn.number, "world", hash))
end

function on:predict(event)
    self:run_turn(self.worlds[PREDICTED], event.turn)
end

function on:copy(event)
    self.worlds[event.copy.to] = world.copy(self.worlds[event.copy.from])
end

function on:snapshot_wanted(event)
    local bytes = world.save(self.worlds[VERIFIED])
    self:require(self.session:give_snapshot(event.snapshot.next_turn, bytes))
end

function on:snapshot(event)
    self.worlds[VERIFIED] = world.load(event.snapshot.bytes)
    self:require(self.worlds[VERIFIED], "the match sent a damaged snapshot")
end

function on:coordinator(event)
    self.is_cut_off = self.session:match().cut_off
    if event.roles.coordinator == self.session:self() then
        self.on_news("This machine now coordinates the match.")
    end
end

function on:cut_off()
    self.is_cut_off = true
end

function on:reconnected()
    self.is_cut_off = false
end

function on:desync(event)
    self.on_news(("The worlds differed in turn %d."):format(event.desync.turn))
end

function on:log(event)
    if event.notice.result ~= "ok" then
        self.on_news(event.notice.text)
    end
end

function on:ended(event)
    self:require(false, event.notice.text)
end

---While every painter is taken the claim fails, and this player watches and asks again.
function Match:find_painter()
    local peer = self.session:peer(self.session:self())
    local index = peer and peer.player - SIDE_BEFORE_FIRST
    self.own = self.worlds[VERIFIED].painters[index] and index or nil
    if peer and not self.own then
        self.session:claim(lockstep.PLAYER_ANY)
    end
end

---Call it once in every frame.
---@param buttons integer
function Match:update(buttons)
    if not self.session then
        return
    end
    -- This is refused while the side is not yet ours to command, and the next frame tries again.
    if self.own then
        self.session:set_input(SIDE_BEFORE_FIRST + self.own, string.char(buttons))
    end
    for event in self.session:events() do
        if event.remap then
            self.bomb = event.remap:id(self.bomb)
        end
        if on[event.type] then
            on[event.type](self, event)
        end
    end
    if self.session and self.worlds[VERIFIED] then
        self:find_painter()
    end
end

---@return World? world The one to draw.
function Match:shown()
    return self.worlds[self.session and self.session:shown_world() or VERIFIED]
end

---Drops a bomb, or bursts the one that was dropped. That works even before its ID is swapped.
function Match:use_bomb()
    if not (self.session and self.own) then
        return
    end
    local session, player = self.session, SIDE_BEFORE_FIRST + self.own
    if self.bomb then
        if session:submit({ player = player, payload = rules.BURST, refs = { self.bomb } }) then
            self.bomb = nil
        end
    elseif rules.may_drop(self:shown().painters[self.own]) then
        local receipt = session:submit({ player = player, payload = rules.DROP, create_count = 1 })
        self.bomb = receipt and receipt.first_id
    end
end

---@param index integer
---@return string? name Of the player who has that painter.
function Match:name_of(index)
    local side = self.session and self.session:side(SIDE_BEFORE_FIRST + index)
    local peer = side and side.state == "controlled" and self.session:peer(side.peer)
    return peer and peer.name or nil
end

function Match:continue()
    if self.session and self.is_cut_off and self.session:continue() then
        self.is_cut_off = false
    end
end

---Says goodbye, so that the others need not wait to find this player gone.
function Match:leave()
    local session, deadline = self.session, love.timer.getTime() + LEAVING_SECONDS
    local is_leaving = session and session:leave()
    while is_leaving and love.timer.getTime() < deadline do
        session:wait(10)
        for event in session:events() do
            is_leaving = is_leaving and event.type ~= "ended"
        end
    end
    self:require(false, "you have left")
end

return Match
