extends "case.gd"


func test_the_lobby_shows_peers_and_sides() -> void:
	var host: Peer = await hosting(settings())
	var config: LockstepConfig = settings()
	config.player_name = "Zoë 蛍"
	config.identity = Lockstep.make_identity()
	var guest: Peer = await joining(host, config)
	var number: int = guest.get_self()
	ok(host.set_settings([1, 0, 2]))
	ok(guest.set_peer_data([9, 8]))
	ok(guest.claim(Lockstep.PLAYER_ANY))
	await until(func() -> bool: return host.get_side(129).peer == number)
	await until(func() -> bool: return guest.get_match().settings == PackedByteArray([1, 0, 2]))
	var seen: LockstepPeerInfo = host.get_peer(number)
	same([seen.name, seen.player, seen.data.hex_encode()], ["Zoë 蛍", 129, "0908"])
	same(seen.key.size(), Lockstep.KEY_BYTES)
	same(host.get_peers(), PackedInt32Array([host.get_self(), number]))
	same(guest.get_sides(), PackedInt32Array([128, 129]))
	same(guest.get_coordinator(), host.get_self())
	same(guest.get_peer_path(host.get_self()).kind, Lockstep.PATH_LAN)
	same(guest.get_stats().packets_dropped.size(), Lockstep.DROP_REASONS_MAX)
	check(guest.get_stats().bytes_sent > 0)
	same(host.start(), Lockstep.ERR_NOT_READY)
	check("Zoë" in host.get_error())
	same(host.get_side(130), null)
	same(host.get_error_code(), Lockstep.ERR_NOT_FOUND)
	same(guest.kick(host.get_self()), Lockstep.ERR_NOT_HOST)
	pushed("LSTEP_ERR_NOT_HOST")

	ok(guest.send([5, 0, 6], [host.get_self()]))
	var message: LockstepMessage = await hear(host, "message_received")
	same([message.from, message.bytes.hex_encode()], [number, "050006"])
	ok(host.transfer_host(number))
	await until(func() -> bool: return guest.get_match().host == number)
	ok(guest.kick(host.get_self()))
	var notice: LockstepNotice = await hear(host, "ended")
	same(notice.result, Lockstep.ERR_KICKED)


func test_an_empty_list_reaches_nobody_and_no_list_reaches_all() -> void:
	var host: Peer = await hosting(settings())
	var guests: Array[Peer] = [await joining(host, settings()), await joining(host, settings())]
	ok(host.send([1], []))
	ok(host.send(PackedByteArray([2]), PackedInt32Array()))
	ok(host.send([3]))
	ok(host.send(PackedByteArray([4])))
	# Messages keep their order, so the first two would have come before these.
	for guest: Peer in guests:
		for count: int in [1, 2]:
			var message: LockstepMessage = await hear(guest, "message_received", count)
			same(message.bytes, PackedByteArray([2 + count]))
	same(host.heard["message_received"], [])


func test_a_closed_match_refuses_a_joiner() -> void:
	var host: Peer = await hosting(settings())
	ok(host.set_joinable(false))
	await until(func() -> bool: return not host.get_match().joinable)
	var guest: Peer = opened(settings())
	ok(guest.join("127.0.0.1:%d" % host.get_port()))
	var notice: LockstepNotice = await hear(guest, "refused")
	same(notice.result, Lockstep.ERR_CLOSED)
	check(not notice.text.is_empty())


func test_content_is_fetched() -> void:
	var map: PackedByteArray = "a map ".repeat(5000).to_utf8_buffer()
	var host: Peer = await hosting(settings())
	var guest: Peer = await joining(host, settings())
	ok(host.set_content([Lockstep.name_content(map)]))
	var wanted: LockstepContentInfo = await hear(host, "content_wanted")
	same([wanted.content.byte_count, wanted.bytes.size()], [map.size(), 0])
	ok(host.give_content(wanted.content, map))
	wanted = await hear(guest, "content_wanted")
	ok(guest.fetch_content(wanted.content))
	var fetched: LockstepContentInfo = await hear(guest, "content_received")
	check(fetched.bytes == map and not guest.heard["content_progressed"].is_empty())
	same(guest.get_content(0).state, Lockstep.CONTENT_READY)
	same(guest.get_content(1), null)


func test_the_functions_without_a_session() -> void:
	same(Lockstep.get_version(), OS.get_environment("LOCKSTEP_VERSION"))
	same(Lockstep.get_id_kind(Lockstep.ID_DERIVED_MIN), Lockstep.KIND_DERIVED)
	same(Lockstep.get_id_kind(-1), Lockstep.KIND_INVALID)
	same(Lockstep.get_player_class(256), Lockstep.CLASS_UNPLAYABLE)
	same(Lockstep.get_path_kind_name(Lockstep.PATH_RELAYED), "LSTEP_PATH_RELAYED")
	same(Lockstep.get_drop_reason_name(Lockstep.DROP_OLD_EPOCH), "LSTEP_DROP_OLD_EPOCH")
	same(Lockstep.hash_bytes([]), 0x2d06800538d394c2)
	same(Lockstep.check_invite("127.0.0.1:7777"), Lockstep.ERR_ARGUMENT)
	check(Lockstep.make_identity() != Lockstep.make_identity())


func test_a_config_is_saved_as_a_resource() -> void:
	var config: LockstepConfig = settings(Lockstep.OFFLINE)
	config.limits = LockstepLimits.new()
	config.limits.command_bytes_max = 100
	same(ResourceSaver.save(config, "user://config.tres"), OK)
	var restored: LockstepConfig = load("user://config.tres")
	var peer: Peer = await hosting(restored)
	await begin([peer], Lockstep.MODE_WAIT)
	same(peer.submit(128, "x".repeat(101).to_utf8_buffer()), null)
	pushed("LSTEP_ERR_TOO_BIG")
