extends "case.gd"


func test_ids_are_swapped_and_details_outlive_the_session() -> void:
	var peer: Peer = await alone(Lockstep.MODE_WAIT)
	var made: LockstepReceipt = peer.submit(128, [1, 0, 2], 2)
	var ids: PackedInt64Array = [made.first_id, made.first_id + 1]
	same(Lockstep.get_id_kind(made.first_id), Lockstep.KIND_PROVISIONAL)
	peer.submit(128, [], 0, [ids[1]])
	var withdrawn: LockstepReceipt = peer.submit(128, [3])
	same(peer.get_pending().size(), 3)
	ok(peer.cancel(withdrawn.ticket))
	ok(peer.bind_id(ids[0], -5))
	ok(peer.set_input(128, [4, 5]))
	peer.ids_remapped.connect(func(table: LockstepRemap) -> void: table.apply(ids))
	peer.turn_verified.connect(func(_turn: LockstepTurn) -> void: ids.append(peer.derive_id()))
	ok(peer.end_turn(128, 0))
	var turn: LockstepTurn = await hear(peer, "turn_verified")
	same(ids, PackedInt64Array([1, 2, Lockstep.ID_DERIVED_MIN]))
	same([peer.resolve(made.first_id), peer.find_id(1), peer.find_id(2, 77)], [1, -5, 77])
	ok(peer.unbind_id(1))
	same(peer.find_id(1), 0)
	var start: LockstepStartInfo = await hear(peer, "started")
	var dropped: LockstepCommand = await hear(peer, "command_dropped")
	var kept: LockstepRemap = peer.heard["ids_remapped"].back()
	peer.free()

	same([start.seed, start.void_from, start.sides[1].player], [-2, Lockstep.TURN_NONE, 129])
	same(dropped.ticket, withdrawn.ticket)
	same(kept.map(made.first_id + 1), 2)
	same([turn.number, turn.commands.size(), turn.commands[0].first_id], [0, 2, 1])
	same(turn.commands[0].payload, PackedByteArray([1, 0, 2]))
	same(turn.commands[1].refs, PackedInt64Array([2]))
	same(turn.get_input(128).slice(0, 3), PackedByteArray([4, 5, 0]))
	same(turn.get_input(129).count(0), Lockstep.INPUT_BYTES_MAX)


func test_prediction_names_guessed_entities() -> void:
	var host: Peer = await hosting(settings())
	var guest: Peer = await joining(host, settings())
	ok(guest.simulate_network(80, 0, 0))
	ok(guest.predict(LockstepPrediction.new()))
	await begin([host, guest], Lockstep.MODE_CLOCK)
	await until(func() -> bool: return guest.get_shown_world() == Lockstep.WORLD_PREDICTED)
	var seen: Array[int] = []
	guest.turn_predicted.connect(func(turn: LockstepTurn) -> void:
		for command: LockstepCommand in turn.commands:
			var lasting: int = guest.get_lasting_id(command.first_id)
			seen.assign([lasting, guest.get_guessed_id(lasting), turn.flags & 1]))
	var receipt: LockstepReceipt = guest.submit(129, [1], 1)
	await until(func() -> bool: return guest.commands().size() == 1)
	same(seen, [receipt.first_id, 1, Lockstep.TURN_PREDICTED])
	same([guest.first_time(1, 2), guest.first_time(1, 2)], [true, false])
	var copy: LockstepWorldCopy = await hear(guest, "copy_wanted")
	same([copy.from, copy.to], [Lockstep.WORLD_VERIFIED, Lockstep.WORLD_PREDICTED])
	ok(guest.predict(null))
	await until(func() -> bool: return guest.get_shown_world() == Lockstep.WORLD_VERIFIED)


func test_a_desync_names_its_section() -> void:
	var host: Peer = await hosting(settings())
	var guest: Peer = await joining(host, settings())
	for peer: Peer in [host, guest]:
		peer.turn_verified.connect(func(turn: LockstepTurn) -> void:
			peer.report_state(turn.number, "units", -1 if peer == host else 1 << 62))
	await begin([host, guest], Lockstep.MODE_CLOCK)
	var desync: LockstepDesync = await hear(host, "desynced")
	same([desync.section, desync.right_hash, desync.wrong_hash], ["units", -1, 1 << 62])
	same(desync.peers, PackedInt32Array([guest.get_self()]))


func test_files_and_a_snapshot_in_pieces() -> void:
	var peer: Peer = await alone(Lockstep.MODE_WAIT, Lockstep.SNAPSHOTS)
	DirAccess.remove_absolute("user://match.replay")
	ok(peer.record("user://match.replay"))
	peer.turn_verified.connect(func(turn: LockstepTurn) -> void:
		peer.report_state(turn.number, "world", -7))
	ok(peer.end_turn(128, 0))
	await hear(peer, "turn_verified")
	ok(peer.reserve_snapshot(4))
	ok(peer.append_snapshot([1, 2]))
	same(peer.append_snapshot([3, 4, 5]), Lockstep.ERR_TOO_BIG)
	pushed("3 more bytes do not fit")
	ok(peer.append_snapshot([3]))
	ok(peer.commit_snapshot(1))
	same(peer.append_snapshot([4]), Lockstep.ERR_STATE)
	pushed("reserve_snapshot")
	ok(peer.save_in_background("user://match.save"))
	var notice: LockstepNotice = await hear(peer, "saved")
	ok(notice.result)
	ok(peer.record(""))
	var info: LockstepFileInfo = peer.get_replay_info("user://match.save")
	same([info.game, info.end_turn, info.kind], ["tests", 1, Lockstep.FILE_SAVE])
	same(peer.get_replay_info("user://missing"), null)
	same(peer.get_error_code(), Lockstep.ERR_FILE)
	peer.close()

	var resumed: Peer = opened(settings(Lockstep.OFFLINE | Lockstep.SNAPSHOTS))
	ok(resumed.resume("user://match.save"))
	await hear(resumed, "joined")
	await begin([resumed], Lockstep.MODE_WAIT)
	var snapshot: LockstepSnapshot = await hear(resumed, "snapshot_received")
	same([snapshot.bytes.hex_encode(), snapshot.next_turn], ["010203", 1])

	var viewer: Peer = opened(settings())
	var sections: Dictionary = {}
	viewer.turn_verified.connect(func(_turn: LockstepTurn) -> void:
		sections.merge(viewer.get_recorded_sections()))
	ok(viewer.play("user://match.replay"))
	await hear(viewer, "ended")
	same(sections, {"world": -7})
	ok(viewer.seek(0))
	await hear(viewer, "turn_verified", 2)


func test_turns_go_on_while_the_tree_is_paused() -> void:
	get_tree().paused = true
	var peer: Peer = await alone(Lockstep.MODE_CLOCK)
	await hear(peer, "turn_verified", 3)
	get_tree().paused = false
	ok(peer.pause(true))
	var change: LockstepPauseInfo = await hear(peer, "pause_changed")
	same([change.paused, change.speed_percent], [true, 100])


func test_polling_by_hand_and_outside_the_tree() -> void:
	var peer: Peer = await alone(Lockstep.MODE_WAIT)
	for turn: int in 5:
		ok(peer.end_turn(128, turn))
	peer.auto_poll = false
	await get_tree().process_frame
	await get_tree().process_frame
	remove_child(peer)
	peer.auto_poll = true
	await get_tree().process_frame
	await get_tree().process_frame
	same(peer.heard["turn_verified"].size(), 0)
	peer.turns_per_poll_max = 2
	while peer.heard["turn_verified"].is_empty() and peer.wait(PATIENCE_MS):
		ok(peer.poll())
	same(peer.heard["turn_verified"].size(), 2)
	add_child(peer)
	await hear(peer, "turn_verified", 5)
