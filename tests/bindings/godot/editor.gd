@tool
extends SceneTree
## Runs in the editor, where nothing may open a socket.


func _init() -> void:
	var session: LockstepSession = LockstepSession.new()
	var config: LockstepConfig = LockstepConfig.new()
	var results: Array[int] = [session.open(config), LockstepBrowser.new().open("", "127.0.0.1")]
	config.flags = Lockstep.OFFLINE
	results.append(session.open(config))
	session.free()
	if Engine.is_editor_hint() and results == [Lockstep.ERR_STATE, Lockstep.ERR_STATE, Lockstep.OK]:
		print("only an offline session opened")
	quit()
