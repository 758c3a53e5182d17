-- A port of ../peer.c, which describes the match.
local ffi = require("ffi")
local lockstep = require("lockstep")

local FIRST_SIDE, ENTITIES_MAX, DERIVING_TURNS, MODULUS = 128, 64, 4, 1000003
local CREATE, TOUCH, DONE = "\1", "\2", "\3"
local VERIFIED, PREDICTED = lockstep.WORLD_VERIFIED, lockstep.WORLD_PREDICTED

local World = ffi.typeof([[struct {
    uint64_t sum, done_count, entity_count;
    struct { uint64_t id, owner, touches; } entities[$];
}]], ENTITIES_MAX)

if #arg ~= 3 then
    os.exit(2)
end
io.stdout:setvbuf("line")

local function check(value, message, code)
    if not value then
        print(("failed %s: %s"):format(code, message))
        os.exit(1)
    end
    return value
end

local is_host, side, peer_count = arg[1] == "host", tonumber(arg[2]), tonumber(arg[3])
local has_started, has_lost_host, has_ended = false, false, false
local worlds = { [VERIFIED] = World(), [PREDICTED] = World() }
local own, provisional
local creations, swaps, predictions, copies, turns = 0, 0, 0, 0, 0

local session = check(lockstep.open({
    game = "bindings 1",
    bind_address = "127.0.0.1",
    silence_ms = 2000,
    join_ms = 60000,
    absence_ms = 60000,
    simulated_delay_ms = 50,
    simulated_loss_percent = 2,
}))

local function add_entity(world, id, owner)
    if world.entity_count < ENTITIES_MAX then
        world.entities[world.entity_count] = { id, owner, 0 }
        world.entity_count = world.entity_count + 1
    end
end

local function find_entity(world, id)
    for i = 0, tonumber(world.entity_count) - 1 do
        if world.entities[i].id == id then
            return world.entities[i]
        end
    end
end

local function run_command(world, command)
    if command.payload == CREATE then
        add_entity(world, command.first_id, command.player)
    elseif command.payload == DONE then
        world.done_count = world.done_count + 1
    else
        local entity = find_entity(world, command.refs[1])
        if entity then
            entity.touches = entity.touches + 1
        end
    end
end

local function run_turn(world, turn)
    for player = FIRST_SIDE, FIRST_SIDE + peer_count - 1 do
        world.sum = (world.sum * 31 + turn:input(player):byte()) % MODULUS
    end
    if turn.number < DERIVING_TURNS then
        add_entity(world, check(session:derive_id()), 0)
    end
    for _, command in ipairs(turn.commands) do
        run_command(world, command)
    end
    return lockstep.hash(world, 3 * 8 * (1 + world.entity_count))
end

local function submit(kind)
    return check(session:submit({
        player = side,
        payload = kind,
        create_count = kind == CREATE and 1 or 0,
        refs = kind == TOUCH and { own } or nil,
    })).first_id
end

local function is_settled()
    local entity = find_entity(worlds[VERIFIED], own)
    return entity and entity.owner == side and entity.touches == 1
end

local function act()
    local info = session:side(side)
    if not (info and info.commandable) then
        return
    end
    check(session:set_input(side, string.char((math.floor(turns / 5) + side) % 256)))
    if swaps < creations and is_settled() then
        print(("swapped %s %s"):format(lockstep.format_id(provisional), lockstep.format_id(own)))
        swaps = swaps + 1
        if swaps == 2 then
            submit(DONE)
        end
    end
    if swaps == creations and creations < (has_lost_host and 2 or 1)
        and check(session:peer(session:self())).voter then
        provisional = submit(CREATE)
        own = provisional
        submit(TOUCH)
        creations = creations + 1
    end
end

local on = {}

function on.joined()
    check(session:claim(side))
    check(session:ready(true))
end

function on.lobby()
    local match = session:match()
    if is_host and not has_started and match.peer_count >= peer_count
        and match.unready_count == 0 then
        check(session:start({ mode = "clock", turn_us = 20000, seed = 0xfedcba9876543211ULL }))
        has_started = true
    end
end

function on.start(event)
    print("seed " .. lockstep.to_hex(event.start.seed))
    worlds[VERIFIED] = World()
    check(session:loaded())
end

function on.turn(event)
    local world, number = worlds[VERIFIED], event.turn.number
    local hash = run_turn(world, event.turn)
    check(session:report_state(number, "world", hash))
    turns = number + 1
    if not has_ended and world.done_count == peer_count - 1 then
        has_ended = true
        print(("ended %d %s %d %d"):format(number, lockstep.to_hex(hash), predictions, copies))
    end
end

function on.predict(event)
    run_turn(worlds[PREDICTED], event.turn)
    predictions = predictions + 1
end

function on.copy(event)
    worlds[event.copy.to] = World(worlds[event.copy.from])
    copies = copies + 1
end

function on.coordinator(event)
    if event.roles.coordinator ~= event.roles.previous_coordinator then
        print("failover")
        has_lost_host = true
    end
end

local function fail(event)
    print("failed with event " .. event.type)
    os.exit(1)
end

on.refused, on.dropped, on.desync, on.ended = fail, fail, fail, fail

if is_host then
    check(session:host())
    local sides = {}
    for i = 1, peer_count do
        sides[i] = FIRST_SIDE + i - 1
    end
    check(session:set_sides(sides))
    print("hosting " .. session:port())
else
    check(session:join(arg[1]))
end
check(session:predict())
while true do
    session:wait(10)
    for event in session:events() do
        if event.remap then
            own = event.remap:id(own)
        end
        if on[event.type] then
            on[event.type](event)
        end
    end
    act()
end
