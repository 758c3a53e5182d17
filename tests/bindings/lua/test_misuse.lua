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
        alive[part] = session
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

return T
