-- Sessions for the tests, and ways to wait for their events.
local lockstep = require("lockstep")
local lu = require("luaunit")

local support = { scratch = os.getenv("SCRATCH") }

local PATIENCE_S = 60
local sessions, logs = {}, {}

function support.open(config)
    config = config or {}
    config.game = config.game or "lua tests"
    if not (config.offline or config.transport) then
        config.bind_address = "127.0.0.1"
    end
    config.silence_ms, config.join_ms = config.silence_ms or 10000, PATIENCE_S * 1000
    local session = assert(lockstep.open(config))
    sessions[#sessions + 1], logs[session] = session, {}
    return session
end

function support.close_all()
    for _, session in ipairs(sessions) do
        session:close()
    end
    sessions, logs = {}, {}
end

-- An event expires, so the log has a copy.
local function log(session, event)
    local copy = {}
    for key, value in pairs(event) do
        copy[key] = value
    end
    local turn = event.turn
    copy.turn = turn and { number = turn.number, commands = turn.commands, changes = turn.changes }
    copy.remap = event.remap and event.remap:ranges()
    table.insert(logs[session], copy)
    if event.type == "start" then
        session:loaded()
    end
end

-- Polls every open session until the condition gives a value.
function support.run_until(condition)
    local deadline = os.time() + PATIENCE_S
    while true do
        local value = condition()
        if value then
            return value
        end
        assert(os.time() < deadline, "it never happened")
        for _, session in ipairs(sessions) do
            if not session:is_closed() then
                session:wait(1)
                for event in session:events() do
                    log(session, event)
                end
            end
        end
    end
end

-- Takes the session's first event of a type from its log.
function support.await(session, type)
    return support.run_until(function()
        for i, event in ipairs(logs[session]) do
            if event.type == type then
                return table.remove(logs[session], i)
            end
        end
    end)
end

-- Polls one session up to an event, which has not expired on return.
function support.poll_for(session, type)
    local deadline = os.time() + PATIENCE_S
    while os.time() < deadline do
        for event in session:events() do
            if event.type == type then
                return event
            elseif event.type == "start" then
                session:loaded()
            end
        end
        session:wait(1)
    end
    error("no " .. type .. " came")
end

-- Plays side 128 alone, up to the start.
function support.begin(session, options)
    assert(session:host())
    assert(session:set_sides({ 128 }))
    assert(session:ready(true))
    assert(session:start(options))
    support.poll_for(session, "start")
    assert(session:loaded())
    return session
end

function support.solo(options)
    return support.begin(support.open({ offline = true, snapshots = true }), options)
end

function support.play_turn(session)
    assert(session:end_turn(128, session:side(128).open_turn))
    return support.poll_for(session, "turn")
end

function support.host(config)
    local host = support.open(config)
    assert(host:host())
    assert(host:set_sides({ 128, 129 }))
    return host
end

function support.lobby(host_config, guest_config)
    local host, guest = support.host(host_config), support.open(guest_config)
    assert(guest:join("127.0.0.1:" .. host:port()))
    support.await(guest, "joined")
    support.run_until(function() return host:match().peer_count == 2 end)
    return host, guest
end

function support.start(host, guest, options)
    assert(host:claim(128))
    assert(guest:claim(129))
    assert(host:ready(true))
    assert(guest:ready(true))
    support.run_until(function() return host:match().unready_count == 0 end)
    assert(host:start(options))
    support.await(host, "start")
    return support.await(guest, "start").start
end

function support.raises(text, ...)
    lu.assertErrorMsgContains(text, ...)
end

function support.refused(code, text, value, found_text, found_code)
    lu.assertNil(value)
    lu.assertEquals(found_code, code)
    lu.assertStrContains(found_text, text)
end

function support.read_file(path)
    local file = assert(io.open(path, "rb"))
    local bytes = file:read("*a")
    file:close()
    return bytes
end

return support
