-- What one offline peer can show.
local ffi = require("ffi")
local lockstep = require("lockstep")
local lu = require("luaunit")
local support = require("support")

local T = {}

function T.test_the_start_carries_what_the_host_chose()
    local session = support.open({ offline = true })
    assert(session:host())
    assert(session:set_sides({ 128, { player = 129, ai = true } }))
    assert(session:set_settings("map\0one"))
    assert(session:ready(true))
    assert(session:start({ mode = "clock", turn_us = 12345, first_id = 2 ^ 40, seed = -2ULL }))
    local start = support.poll_for(session, "start").start
    lu.assertTrue(start.seed == -2ULL and start.match_id == session:match().match_id)
    lu.assertEquals({ start.mode, start.turn_us, start.first_id, start.settings },
        { "clock", 12345, 2 ^ 40, "map\0one" })
    lu.assertNil(start.void_from)
    lu.assertEquals(start.sides[2],
        { player = 129, ai = true, locked = false, referee = false, stand_in = false })
    lu.assertEquals(session:sides()[2].state, "automatic")
    lu.assertNil(session:port())
end

function T.test_a_provisional_id_is_swapped_everywhere()
    local session = support.solo({ first_id = 100 })
    local id = session:submit({ player = 128, create_count = 2, payload = "a\0b" }).first_id
    assert(session:submit({ player = 128, refs = { id + 1, 7 } }))
    assert(session:bind(id, -1ULL))
    assert(session:bind(id + 1, 42))
    assert(session:set_input(128, "\1\0\2"))
    lu.assertEquals(lockstep.id_kind(id), "provisional")
    lu.assertEquals(session:pending()[2].refs, { id + 1, 7 })
    local sprites, event = { [id] = "tank" }, support.play_turn(session)
    event.remap:apply_keys(sprites)
    lu.assertEquals(sprites, { [100] = "tank" })
    lu.assertEquals(event.turn.commands, {
        { player = 128, payload = "a\0b", refs = {}, create_count = 2, first_id = 100, ticket = 1 },
        { player = 128, payload = "", refs = { 101, 7 }, create_count = 0, ticket = 2 },
    })
    lu.assertEquals(event.turn:input(128, 4), "\1\0\2\0")
    lu.assertEquals(event.turn:input(129), ("\0"):rep(64))
    lu.assertEquals(session:derive_id(), lockstep.ID_DERIVED_MIN)
    lu.assertEquals({ session:resolve(id), session:find(101) }, { 100, 42 })
    lu.assertTrue(session:find(100) == -1ULL)
    assert(session:unbind(100))
    lu.assertNil(session:find(100))
    lu.assertEquals(session:pending(), {})
    lu.assertNil(support.play_turn(session).remap)
end

function T.test_a_cancelled_command_comes_back()
    local session = support.solo()
    local receipt = session:submit({ player = 128, create_count = 1, payload = "undo" })
    assert(session:cancel(receipt.ticket))
    local event = support.poll_for(session, "dropped")
    lu.assertEquals(event.dropped.payload, "undo")
    lu.assertNil(event.remap:id(receipt.first_id))
    lu.assertNil(session:resolve(receipt.first_id))
end

function T.test_refusals_carry_a_sentence_and_a_code()
    local limits = { command_bytes_max = 4, lag_turns_max = math.huge }
    local session = support.begin(support.open({ offline = true, limits = limits }))
    support.refused("too_big", "command_bytes_max",
        session:submit({ player = 128, payload = "12345" }))
    support.refused("not_found", "no side 130", session:side(130))
    support.refused("not_found", "invite code", session:invite())
    support.refused("state", "TURN or PREDICT", session:derive_id())
    support.refused("state", "cut off", session:continue())
    support.refused("argument", "port", lockstep.open({ port = 70000 }))
end

function T.test_held_turns_wait()
    local session = support.solo()
    assert(session:hold_turns(true))
    assert(session:end_turn(128, 0))
    for event in session:events() do
        lu.assertNotEquals(event.type, "turn")
    end
    assert(session:hold_turns(false))
    lu.assertEquals(support.poll_for(session, "turn").turn.number, 0)
    lu.assertEquals(session:turn_fraction(), 1)
end

function T.test_a_recording_plays_seeks_and_finds_a_desync()
    local path, session = support.scratch .. "/récord.lstep", support.solo()
    assert(session:record(path))
    for turn = 0, 2 do
        support.play_turn(session)
        assert(session:report_state(turn, "units", -1ULL - turn))
    end
    assert(session:stop_recording())
    session:close()
    local replay = support.open()
    local info = assert(replay:replay_info(path))
    lu.assertEquals({ info.kind, info.game, info.mode, info.end_turn },
        { "recording", "lua tests", "wait", 3 })
    assert(replay:play(path))
    lu.assertEquals(replay:match().speed_percent, math.huge)
    support.poll_for(replay, "turn")
    local recorded = replay:recorded_sections()
    lu.assertTrue(#recorded == 1 and recorded[1].section == "units" and recorded[1].hash == -1ULL)
    assert(replay:report_state(0, "units", 5))
    local desync = support.poll_for(replay, "desync").desync
    lu.assertEquals({ desync.turn, desync.section, desync.peers }, { 0, "units", {} })
    lu.assertTrue(desync.right_hash == -1ULL and desync.wrong_hash == 5)
    lu.assertEquals(support.poll_for(replay, "ended").notice.result, "ok")
    assert(replay:seek(1))
    lu.assertEquals(support.poll_for(replay, "turn").turn.number, 0)
    support.refused("file", "missing", replay:replay_info(support.scratch .. "/missing"))
end

local function resumed_snapshot(path)
    local session = support.open({ offline = true, snapshots = true })
    assert(session:resume(path))
    assert(session:ready(true))
    assert(session:start())
    return support.poll_for(session, "snapshot").snapshot
end

function T.test_a_save_resumes_from_its_snapshot()
    local path, session = support.scratch .. "/save.lstep", support.solo()
    support.play_turn(session)
    assert(session:give_snapshot(1, "wor\0ld"))
    assert(session:save(path))
    lu.assertEquals(resumed_snapshot(path), { next_turn = 1, bytes = "wor\0ld" })
end

function T.test_a_reserved_snapshot_is_written_in_parts()
    local path, session = support.scratch .. "/reserved.lstep", support.solo()
    support.play_turn(session)
    local replaced, buffer = session:reserve_snapshot(8), session:reserve_snapshot(8)
    support.raises("committed or replaced", replaced.write, replaced, "x")
    buffer:write("abc")
    buffer:write(ffi.new("char[2]", 100, 101))
    support.raises("room for only 3", buffer.write, buffer, "1234")
    buffer:pointer()[0] = 65
    support.refused("argument", "turn 9", buffer:commit(9))
    assert(buffer:commit(1))
    support.raises("committed or replaced", buffer.pointer, buffer)
    assert(session:save_in_background(path))
    lu.assertEquals(support.poll_for(session, "saved").notice.result, "ok")
    lu.assertEquals(resumed_snapshot(path).bytes, "Abcde")
    buffer = session:reserve_snapshot(8)
    session:close()
    support.raises("the session is closed", buffer.write, buffer, "x")
end

function T.test_prediction_guesses_ids_and_plays_effects_once()
    local session = support.solo({ mode = "clock", turn_us = 2000 })
    assert(session:predict({ check = true }))
    lu.assertEquals(support.poll_for(session, "copy").copy, { from = 0, to = 1 })
    lu.assertTrue(support.poll_for(session, "predict").turn.predicted)
    local guess = session:derive_id_for(1, -1ULL)
    local lasting = session:lasting_id(guess)
    lu.assertEquals(lockstep.id_kind(lasting), "provisional")
    lu.assertEquals(session:guessed_id(lasting), guess)
    lu.assertEquals(session:shown_world(), lockstep.WORLD_PREDICTED)
    support.poll_for(session, "turn")
    lu.assertEquals({ session:first_time(1, 2), session:first_time(1, 2) }, { true, false })
    assert(session:stop_predicting())
    lu.assertEquals(session:shown_world(), lockstep.WORLD_VERIFIED)
end

return T
