extends "case.gd"


func test_godot_enet_runs_beside_a_match() -> void:
	var server: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	var client: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	same(server.create_server(0), OK)
	same(client.create_client("127.0.0.1", server.host.get_local_port()), OK)
	var host: Peer = await hosting(settings())
	host.about_to_poll.connect(server.poll)
	host.about_to_poll.connect(client.poll)
	var guest: Peer = await joining(host, settings())
	await until(func() -> bool:
		return client.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED)
	await play_a_command(host, guest)
	same(client.put_packet([1, 2, 3]), OK)
	await until(func() -> bool: return server.get_available_packet_count() > 0)
	same(server.get_packet(), PackedByteArray([1, 2, 3]))

	# Each goes on when the other has closed.
	guest.close()
	same(server.put_packet([4]), OK)
	await until(func() -> bool: return client.get_available_packet_count() > 0)
	host.about_to_poll.disconnect(server.poll)
	host.about_to_poll.disconnect(client.poll)
	client.close()
	server.close()
	var late: Peer = await joining(host, settings())
	await hear(late, "turn_verified")
