local lockstep = require("lockstep")
local lu = require("luaunit")
local support = require("support")

local raises = support.raises
local EXPIRED = "only until the next poll"

local function creating_turn(session)
    assert(session:set_input(128, "in"))
    assert(session:submit({ player = 128, create_count = 1, payload = "kept" }))
    return support.play_turn(session)
end

local T = {}

function T.test_every_method_of_a_closed_session_raises()
    local session = support.solo()
    session:close()
    local content = lockstep.name_content("x")
    local attempts = {
        {}, { 1, 1, 1 }, { "x" }, { true }, { {} }, { 1, "x" }, { 1, true }, { 1, "x", 1 },
        { { player = 128 } }, { content, "x" },
    }
    for name, method in pairs(getmetatable(session)) do
        if name ~= "__index" and name ~= "close" and name ~= "is_closed" then
            local said_closed = false
            for _, arguments in ipairs(attempts) do
                local ok, failure = pcall(method, session, unpack(arguments))
                lu.assertFalse(ok, name)
                said_closed = said_closed or failure:find("the session is closed") ~= nil
            end
            lu.assertTrue(said_closed, name)
        end
    end
end

function T.test_an_event_expires_and_its_copies_stay()
    for _, ending in ipairs({ "poll", "close" }) do
        local session = support.solo()
        local event = creating_turn(session)
        local turn, remap, commands = event.turn, event.remap, event.turn.commands
        local input, translate = turn.input, remap.id
        raises("belongs to its session", remap.close, remap)
        event.turn, event.remap = nil, nil
        session[ending](session)
        raises(EXPIRED, function() return event.type end)
        raises(EXPIRED, function() return turn.number end)
        raises(EXPIRED, function() remap:apply({ 1 }) end)
        raises(EXPIRED, input, turn, 128)
        raises(EXPIRED, translate, remap, 1)
        lu.assertEquals(commands[1].payload, "kept")
    end
end

function T.test_a_turn_or_a_remap_keeps_its_session_alive()
    local alive = setmetatable({}, { __mode = "v" })
    local function orphan(part)
        local session = support.begin(lockstep.open({ offline = true }))
        alive[part] = session._handle
        return creating_turn(session)[part]
    end
    local turn, remap = orphan("turn"), orphan("remap")
    collectgarbage()
    collectgarbage()
    lu.assertTrue(alive.turn ~= nil and alive.remap ~= nil)
    lu.assertEquals(turn:input(128, 2), "in")
    lu.assertEquals(remap:ranges()[1].to, 1)
end

function T.test_the_collector_closes_a_forgotten_session()
    local port = coroutine.wrap(function()
        local session = lockstep.open({ bind_address = "127.0.0.1" })
        assert(session:host())
        return session:port()
    end)()
    collectgarbage()
    collectgarbage()
    lu.assertTrue(support.open({ port = port }):host())
end

function T.test_a_loop_over_events_may_close_the_session()
    local session, count = support.host({ offline = true }), 0
    for _ in session:events() do
        count = count + 1
        session:close()
    end
    lu.assertEquals(count, 1)
end

function T.test_wrong_arguments_are_named()
    local session = support.solo()
    raises('has no field "snapshot"', lockstep.open, { snapshot = true })
    raises('has no field "peers"', lockstep.open, { limits = { peers = 1 } })
    raises("offline must be a boolean", lockstep.open, { offline = 1 })
    raises("name must not hold a NUL", lockstep.open, { name = "a\0b" })
    raises("identity must have 32 bytes", lockstep.open, { identity = "short" })
    raises("path must not hold a NUL", session.save, session, "a\0b")
    raises('"wait" or "clock"', session.start, session, { mode = "fast" })
    raises("seed must be a uint64_t", session.start, session, { seed = 2 ^ 63 })
    raises("player must be", session.submit, session, { payload = "x" })
    raises("each of refs must be an ID", session.submit, session, { player = 128, refs = { -1 } })
    raises("at least 1", session.content_bytes, session, 0)
    raises("call it with a colon", session.host)
    for _, wrong in ipairs({ "128", 128.5, 0 / 0, math.huge, 2 ^ 32 + 128, true, {} }) do
        raises("player must be a whole number", session.claim, session, wrong)
    end
    local turn = support.play_turn(session).turn
    raises("room for only 64", turn.input, turn, 128, 65)
end

function T.test_an_error_names_the_line_of_the_game()
    raises("test_misuse.lua:", function()
        lockstep.open({ limits = { peers_max = -1 } })
    end)
end

-- As the deep copies of Lua's utility libraries do, it keeps metatables and follows cycles.
local function deep_copy(value, seen)
    if type(value) ~= "table" or seen[value] then
        return seen[value] or value
    end
    local copy = {}
    seen[value] = copy
    for key, part in pairs(value) do
        copy[key] = deep_copy(part, seen)
    end
    return setmetatable(copy, getmetatable(value))
end

function T.test_a_copied_turn_or_remap_expires_too()
    for _, ending in ipairs({ "poll", "close" }) do
        local session = support.solo()
        local copy = deep_copy(creating_turn(session), {})
        lu.assertEquals(copy.turn:input(128, 2), "in")
        session[ending](session)
        raises(EXPIRED, copy.turn.input, copy.turn, 128)
        raises(EXPIRED, copy.remap.id, copy.remap, 1)
        lu.assertEquals(copy.turn.commands[1].payload, "kept")
    end
end

function T.test_a_copy_is_closed_with_its_original()
    for method, object in pairs({
        port = support.solo(),
        poll = lockstep.open_browser({ address = "127.0.0.1" }),
        ranges = lockstep.new_remap({}),
    }) do
        local copy = deep_copy(object, {})
        object:close()
        raises("is closed", copy[method], copy)
        copy:close()
    end
    collectgarbage() -- It must not free them again.
    local session = support.solo()
    local buffer = deep_copy(session:reserve_snapshot(8), {})
    assert(session:reserve_snapshot(0))
    raises("committed or replaced", buffer.write, buffer, "x")
end

-- When a Lua state closes, finalisers run in any order, so some of these come after the binding's.
function T.test_the_games_finalisers_may_close_things_at_exit()
    local program = [[
        local ffi, lockstep = require("ffi"), require("lockstep")
        guards = {}
        for _ = 1, 50 do
            for _, object in ipairs({ lockstep.open({ offline = true }),
                lockstep.open_browser({ address = "127.0.0.1" }), (lockstep.new_remap({})) }) do
                table.insert(guards, ffi.gc(ffi.new("int[1]"), function() object:close() end))
            end
        end
    ]]
    lu.assertEquals(os.execute(("timeout 60 luajit -e '%s'"):format(program)), 0)
end

function T.test_no_item_of_a_list_is_skipped()
    local session, remap = support.solo(), lockstep.new_remap({})
    for _, list in ipairs({ { 1, [3] = 3 }, { [0] = 1, 2 }, { 1, [2 ^ 52] = true } }) do
        raises("must be a sequence", remap.apply, remap, list)
        raises("must be a sequence", session.submit, session, { player = 128, refs = list })
        raises("must be a sequence", session.send, session, "x", list)
    end
    lu.assertNotNil(session:submit({ player = 128, refs = { 1, 2, n = 2 } }))
end

function T.test_options_may_be_inherited()
    local defaults = { __index = { name = "Heir", observer = true } }
    local session = support.host(setmetatable({ offline = true }, defaults))
    support.poll_for(session, "joined")
    local peer = session:peer(session:self())
    lu.assertEquals({ peer.name, peer.observer }, { "Heir", true })
end

return T
