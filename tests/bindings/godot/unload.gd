extends SceneTree
## Godot unloads the extension as it exits, while the thread of a session that was never freed is
## still running. Here it does so early, which leaves the thread time to crash.

const EXTENSION: String = "res://addons/lockstep/lockstep.gdextension"


func _initialize() -> void:
	var config: LockstepConfig = LockstepConfig.new()
	config.bind_address = "127.0.0.1"
	var session: LockstepSession = LockstepSession.new()
	if session.open(config) != Lockstep.OK or session.host() != Lockstep.OK:
		quit(1)
		return
	var socket: PacketPeerUDP = PacketPeerUDP.new()
	socket.bind(0, "127.0.0.1")
	socket.set_dest_address("127.0.0.1", session.get_port())
	config = null
	if GDExtensionManager.unload_extension(EXTENSION) == GDExtensionManager.LOAD_STATUS_OK:
		socket.put_packet([0])
		OS.delay_msec(300)
		print("the thread outlived the extension")
	quit()
