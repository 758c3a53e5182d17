-- Two peers on loopback.
local lockstep = require("lockstep")
local lu = require("luaunit")
local support = require("support")

local await, run_until = support.await, support.run_until

local T = {}

function T.test_the_lobby()
    local host, guest = support.lobby({ name = "Host" }, { name = "Gäst" })
    assert(guest:set_peer_data("red\0"))
    assert(guest:claim(lockstep.PLAYER_ANY))
    assert(guest:ready(true))
    run_until(function() return host:peer(guest:self()).ready end)
    local seen = host:peers()[2]
    lu.assertEquals({ seen.name, seen.data, seen.player, seen.host, #seen.key },
        { "Gäst", "red\0", 128, false, 32 })
    lu.assertEquals(host:side(128).peer, guest:self())
    lu.assertNil(host:side(129).peer)
    lu.assertEquals(guest:path(host:self()),
        { kind = "lan", address = "127.0.0.1:" .. host:port() })
    lu.assertTrue(guest:stats().bytes_sent > 0 and guest:stats().packets_dropped.malformed == 0)
    lu.assertIsTable(host:own_addresses())
    support.refused("not_host", "host", guest:start())
    assert(host:clear_ready())
    assert(host:release(128))
    assert(host:allow_pause(nil, false))
    assert(host:set_joinable(false))
    run_until(function() return not guest:match().joinable end)
    local own = guest:peer(guest:self())
    lu.assertEquals({ own.ready, own.may_pause, guest:side(128).state }, { false, false, "open" })
    assert(host:kick(guest:self()))
    lu.assertEquals(await(guest, "ended").notice.result, "kicked")
end

function T.test_messages_go_only_where_they_are_sent()
    local host, guest = support.lobby()
    assert(host:send("nobody", {}))
    assert(host:send("you\0", { guest:self() }))
    assert(host:send("all"))
    lu.assertEquals(await(guest, "message").message, { from = host:self(), bytes = "you\0" })
    lu.assertEquals(await(guest, "message").message.bytes, "all")
end

function T.test_turns_pauses_roles_and_leaving()
    local host, guest = support.lobby()
    assert(guest:simulate_network(5, 1, 0))
    support.start(host, guest)
    assert(host:end_turn(128, 0))
    run_until(function()
        local waiting = await(guest, "waiting").waiting
        return not waiting.loading and #waiting.players == 1 and waiting.players[1] == 129
    end)
    assert(host:reopen_turn(128, 0))
    lu.assertEquals(host:side(128).open_turn, 0)
    assert(host:end_turn(128, 0))
    assert(guest:submit({ player = 129, payload = "go" }))
    assert(guest:end_turn(129, 0))
    lu.assertEquals(await(host, "turn").turn.commands[1].payload, "go")
    assert(host:set_speed(200))
    lu.assertEquals(await(guest, "pause").pause.speed_percent, 200)
    assert(guest:pause(true))
    lu.assertEquals(await(guest, "pause").pause,
        { by = guest:self(), paused = true, speed_percent = 200 })
    assert(host:finish())
    run_until(function() return guest:match().phase == "lobby" end)
    assert(host:appoint(guest:self()))
    run_until(function() return await(host, "coordinator").roles.coordinator == guest:self() end)
    lu.assertEquals(host:coordinator(), guest:self())
    assert(host:transfer_host(guest:self()))
    run_until(function() return guest:match().host == guest:self() end)
    assert(host:leave())
    lu.assertEquals(await(host, "ended").notice.result, "ok")
end

function T.test_passwords_and_identities()
    local identity = lockstep.make_identity()
    local host, guest = support.lobby({ password = "sesame" },
        { password = "sesame", identity = identity })
    local stranger = support.open()
    local twin = support.open({ password = "sesame", identity = identity })
    assert(stranger:join("127.0.0.1:" .. host:port()))
    lu.assertEquals(await(stranger, "refused").notice.result, "password")
    assert(twin:join("127.0.0.1:" .. host:port()))
    lu.assertEquals(await(twin, "refused").notice.result, "taken")
    lu.assertNotNil(host:peer(guest:self()))
end

function T.test_content_is_given_and_fetched()
    local host, guest = support.lobby()
    local map = ("tile\0"):rep(20000)
    local content = lockstep.name_content(map)
    assert(host:set_content({ content }))
    assert(host:give_content(await(host, "content_wanted").content.content, map))
    lu.assertEquals(await(guest, "content_wanted").content,
        { index = 1, content = content, state = "wanted", done_bytes = 0 })
    lu.assertNil(guest:content_bytes(1))
    assert(guest:fetch_content(content))
    lu.assertTrue(await(guest, "content").content.bytes == map)
    lu.assertEquals(guest:content()[1].state, "ready")
    lu.assertTrue(guest:content_bytes(1) == map)
    support.refused("not_found", "1 items", guest:content_bytes(2))
end

function T.test_a_browser_lists_a_match()
    local game = "lua " .. lockstep.to_hex(lockstep.hash(support.scratch))
    local host = support.host({ game = game, name = "Den", announce = true })
    local browser = assert(lockstep.open_browser({ game = game, address = "127.0.0.1" }))
    local listing = run_until(function() return browser:poll()[1] end)
    lu.assertEquals({ listing.name, listing.address, listing.compatible, listing.needs_password },
        { "Den", "127.0.0.1:" .. host:port(), true, false })
    lu.assertTrue(listing.match_id == host:match().match_id)
    browser:close()
    browser:close()
    support.raises("the browser is closed", browser.poll, browser)
    support.refused("argument", "IP address", lockstep.open_browser({ address = "no address" }))
end

function T.test_a_guest_joins_by_invite_code()
    local service = assert(os.getenv("RENDEZVOUS"))
    local host = support.host({ rendezvous = service })
    local guest = support.open({ rendezvous = service })
    run_until(function() return host:invite().listed end)
    local code = host:invite().code
    lu.assertTrue(lockstep.check_invite(code:lower()))
    support.refused("damaged", "mistyped",
        lockstep.check_invite(code:sub(1, -2) .. (code:sub(-1) == "7" and "8" or "7")))
    support.refused("argument", "not an invite code", lockstep.check_invite("127.0.0.1:7777"))
    assert(guest:join(code))
    await(guest, "joined")
    lu.assertEquals(guest:invite().code, code)
    assert(host:renew_invite())
    run_until(function() return guest:invite().code ~= code end)
end

return T
