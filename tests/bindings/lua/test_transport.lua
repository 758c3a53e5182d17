local lockstep = require("lockstep")
local lu = require("luaunit")
local support = require("support")

local Mailbox = {}
Mailbox.__index = Mailbox

function Mailbox:send(bytes, remote)
    if self.network[remote] then
        table.insert(self.network[remote].letters, { bytes, self.address })
    end
end

function Mailbox:receive()
    return unpack(table.remove(self.letters, 1) or {})
end

local function mailbox(network, address)
    network[address] = setmetatable({ network = network, address = address, letters = {} }, Mailbox)
    return network[address]
end

local function lobby()
    local network = {}
    local host = support.host({ transport = mailbox(network, "h\0st") })
    local guest = support.open({ transport = mailbox(network, "guest") })
    assert(guest:join_address("h\0st"))
    support.await(guest, "joined")
    return host, guest, network
end

-- Polls until the session raises an error, and returns that.
local function error_of(session)
    for _ = 1, 60000 do
        session:wait(1)
        local ok, failure = pcall(session.poll, session)
        if not ok then
            return failure
        end
    end
end

local T = {}

function T.test_a_match_runs_on_mailboxes()
    local host, guest = lobby()
    support.start(host, guest, { mode = "clock", turn_us = 5000 })
    assert(guest:submit({ player = 129, payload = "hello" }))
    local command = support.run_until(function()
        return support.await(host, "turn").turn.commands[1]
    end)
    lu.assertEquals(command.payload, "hello")
    lu.assertEquals(guest:path(host:self()), { kind = "transport", address = "68007374" })
end

-- LuaJIT compiles the loop while the library makes no callback, and then it makes one.
function T.test_a_hot_loop_survives_its_first_callback()
    local program = [[
        local calls = 0
        local transport = { send = function() end, receive = function() calls = calls + 1 end }
        local session = assert(require("lockstep").open({ transport = transport }))
        local function spin()
            for _ = 1, 1000 do session:wait(0) session:poll() end
        end
        for _ = 1, 10 do spin() end
        assert(session:host())
        repeat spin() until calls > 50
    ]]
    lu.assertEquals(os.execute(("timeout 60 luajit -e '%s'"):format(program)), 0)
end

function T.test_an_error_reaches_the_game_and_the_match_goes_on()
    local host, guest, network = lobby()
    local thrown = {}
    network.guest.receive = function() error(thrown) end
    lu.assertTrue(guest:wait(math.huge))
    lu.assertIs(error_of(guest), thrown)
    network.guest.receive = nil
    assert(host:send("still here"))
    lu.assertEquals(support.await(guest, "message").message.bytes, "still here")
end

function T.test_misbehaviour_in_a_callback_is_an_error()
    local _, guest, network = lobby()
    local cases = {
        ["must not call its own session"] = function() guest:poll() end,
        ["must not call its own"] = function() guest:close() end,
        ["must be a string"] = function() return 5, "host" end,
        ["1 to 32 bytes"] = function() return "bytes", ("a"):rep(33) end,
        ["yield"] = function() coroutine.yield() end,
    }
    for text, receive in pairs(cases) do
        network.guest.receive = receive
        lu.assertStrContains(coroutine.wrap(error_of)(guest), text)
    end
    network.guest.receive = nil
end

function T.test_an_oversized_datagram_is_dropped()
    local host, guest, network = lobby()
    table.insert(network.guest.letters, { ("x"):rep(2 ^ 20), "h\0st" })
    assert(host:send("after"))
    lu.assertEquals(support.await(guest, "message").message.bytes, "after")
end

function T.test_an_ip_transport_waits_and_lists_its_addresses()
    local address = ("\0"):rep(10) .. "\255\255\192\168\0\9\30\97"
    local transport, waited = mailbox({}, address), nil
    transport.ip = true
    function transport.list_addresses() return { address } end
    function transport.wait(_, timeout_us) waited = timeout_us end
    function transport.wake() end
    local host = support.host({ transport = transport })
    support.run_until(function() return waited and host:own_addresses()[1] end)
    lu.assertIsNumber(waited)
    lu.assertEquals(host:own_addresses(), { "192.168.0.9:7777" })
end

function T.test_a_transport_is_checked()
    support.raises("needs no_thread", lockstep.open,
        { transport = mailbox({}, "a"), no_thread = false })
    support.raises("receive must be a function", lockstep.open, { transport = { send = print } })
    support.raises("transport must be a table", lockstep.open, { transport = false })
end

-- LuaJIT has about a thousand callbacks.
function T.test_sessions_use_no_callbacks_up_and_are_collected()
    local alive = setmetatable({}, { __mode = "v" })
    for i = 1, 1200 do
        local transport = mailbox({}, "a")
        transport.session = assert(lockstep.open({ transport = transport }))
        alive[i] = transport.session
        if i % 400 == 0 then
            assert(transport.session:join_address("b"))
        end
    end
    require("jit").flush()
    collectgarbage()
    collectgarbage()
    lu.assertNil(next(alive))
end

return T
