extends "case.gd"


func test_a_guest_joins_by_invite_code() -> void:
	var config: LockstepConfig = settings()
	config.rendezvous = OS.get_environment("LOCKSTEP_RENDEZVOUS")
	var host: Peer = await hosting(config)
	await hear(host, "invite_changed")
	await until(func() -> bool: return host.get_invite().listed)
	var code: String = host.get_invite().code
	ok(Lockstep.check_invite(code))
	var guest: Peer = opened(config)
	ok(guest.join(code.to_lower()))
	await hear(guest, "joined")
	await play_a_command(host, guest)
	ok(host.renew_invite())
	await until(func() -> bool: return guest.get_invite().code != code)


func test_a_browser_lists_a_match() -> void:
	var config: LockstepConfig = settings(Lockstep.ANNOUNCE)
	config.game = "browsed by %d" % OS.get_process_id()
	config.player_name = "Meadow"
	# Discovery has fixed ports, so an address of its own keeps this test apart from others.
	config.bind_address = "127.71.0.1"
	var host: Peer = await hosting(config)
	var browser: LockstepBrowser = LockstepBrowser.new()
	ok(browser.open(config.game, config.bind_address))
	await until(func() -> bool: return not browser.poll().is_empty())
	var listing: LockstepListing = browser.poll()[0]
	browser.close()
	check(not browser.is_open())
	same([listing.name, listing.compatible, listing.started], ["Meadow", true, false])
	same(listing.address, "127.71.0.1:%d" % host.get_port())
