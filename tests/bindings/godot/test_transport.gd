extends "case.gd"

class Mailbox extends LockstepTransport:
	var address: PackedByteArray
	var other: WeakRef = weakref(null)
	var inbox: Array[LockstepDatagram] = []
	var on_receive: Callable

	func _send(datagram: LockstepDatagram) -> bool:
		var target: Mailbox = other.get_ref()
		if target and datagram.remote == target.address:
			datagram.remote = address
			target.inbox.append(datagram)
		return true

	func _receive() -> LockstepDatagram:
		var once: Callable = on_receive
		on_receive = Callable()
		if once:
			once.call()
		return inbox.pop_front()

	func _list_addresses() -> Array:
		return [address]

## It calls back when the extension lets go of it.
class Parting extends LockstepDatagram:
	var on_free: Callable

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			on_free.call()


func with_mailbox(address: PackedByteArray) -> LockstepConfig:
	var mailbox: Mailbox = Mailbox.new()
	mailbox.address = address
	var config: LockstepConfig = settings()
	config.bind_address = ""
	config.transport = mailbox
	return config


func test_a_match_runs_over_a_script() -> void:
	var configs: Array[LockstepConfig] = [with_mailbox([1]), with_mailbox([2, 2])]
	for index: int in 2:
		configs[index].transport.set("other", weakref(configs[1 - index].transport))
	var host: Peer = await hosting(configs[0])
	var guest: Peer = opened(configs[1])
	configs.clear()
	ok(guest.join_address([1]))
	await hear(guest, "joined")
	same(guest.get_peer_path(host.get_self()).kind, Lockstep.PATH_TRANSPORT)
	await play_a_command(host, guest)


func test_an_ip_transport_lists_its_addresses() -> void:
	var config: LockstepConfig = with_mailbox("00000000000000000000ffff0a0000071e61".hex_decode())
	config.transport.flags = Lockstep.TRANSPORT_IP
	var host: Peer = await hosting(config)
	same(host.get_own_addresses(), PackedStringArray(["10.0.0.7:7777"]))


func test_a_transport_cannot_harm_its_session() -> void:
	var config: LockstepConfig = with_mailbox([1])
	var mailbox: Mailbox = config.transport
	var host: Peer = await hosting(config)
	for misdeed: Callable in [host.close, host.poll, host.get_match, host.open.bind(config)]:
		mailbox.on_receive = misdeed
		await until(func() -> bool: return not mailbox.on_receive)
		pushed("a transport may not call its own session")
	mailbox.on_receive = func() -> void: print(mailbox.address[9])
	await until(func() -> bool: return not mailbox.on_receive)
	pushed("Out of bounds")

	var huge: LockstepDatagram = LockstepDatagram.new()
	huge.remote = [2]
	huge.bytes = "x".repeat(100000).to_utf8_buffer()
	var misaddressed: LockstepDatagram = LockstepDatagram.new()
	misaddressed.remote = "x".repeat(33).to_utf8_buffer()
	mailbox.inbox = [huge, LockstepDatagram.new(), misaddressed]
	await until(func() -> bool: return mailbox.inbox.is_empty())
	pushed("remote has 33 bytes")
	await begin([host], Lockstep.MODE_CLOCK)
	await hear(host, "turn_verified")


func test_a_transport_may_free_the_node() -> void:
	var config: LockstepConfig = with_mailbox([1])
	var mailbox: Mailbox = config.transport
	var host: Peer = await hosting(config)
	var parent: Node = Node.new()
	add_child(parent)
	host.reparent(parent)
	mailbox.on_receive = func() -> void: parent.free()
	await until(func() -> bool: return not mailbox.on_receive)
	check(not is_instance_valid(host))


func test_a_datagram_cannot_harm_the_session_as_it_is_freed() -> void:
	var config: LockstepConfig = with_mailbox([1])
	var mailbox: Mailbox = config.transport
	var host: Peer = await hosting(config)
	mailbox.inbox = [Parting.new()]
	mailbox.inbox[0].set("on_free", host.close)
	await until(func() -> bool: return mailbox.inbox.is_empty())
	pushed("a transport may not call its own session")
	check(host.is_open())


func with_source(source: String) -> LockstepConfig:
	var script: GDScript = GDScript.new()
	script.source_code = "extends LockstepTransport\n" + source
	same(script.reload(), OK)
	var config: LockstepConfig = with_mailbox([])
	config.transport = script.new()
	return config


func test_a_transport_needs_both_methods() -> void:
	var peer: Peer = Peer.new()
	add_child(peer)
	same(peer.open(with_source("func _send(_datagram): return true")), Lockstep.ERR_ARGUMENT)
	pushed("has no _receive()")
	same(peer.open(with_source("func _receive(): return null")), Lockstep.ERR_ARGUMENT)
	pushed("has no _send()")
	check(not peer.is_open())


func test_a_send_that_returns_nothing_has_sent() -> void:
	var source: String = """
var inbox = []
var outbox
func _send(datagram):
	datagram.remote = [3 - datagram.remote[0]]
	outbox.append(datagram)
func _receive():
	return inbox.pop_front()
"""
	var configs: Array[LockstepConfig] = [with_source(source), with_source(source)]
	for index: int in 2:
		configs[index].transport.set("outbox", configs[1 - index].transport.get("inbox"))
	var host: Peer = await hosting(configs[0])
	var guest: Peer = opened(configs[1])
	ok(guest.join_address([1]))
	await hear(guest, "joined")
	await play_a_command(host, guest)
