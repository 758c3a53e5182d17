<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepSession" inherits="Node">
	<brief_description>One peer's part in a lockstep match.</brief_description>
	<description>One peer's part in a lockstep match. Call [method open], and then [method host] or [method join]. While the node is in the scene tree it polls once in each frame, even if the tree is paused, and emits a signal for each event. What a signal gives is a copy that you may keep. A method that fails returns a [enum Lockstep.Result] or [code]null[/code], and [method get_error] says why. Use a session from one thread at a time.</description>
	<methods>
		<method name="open">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="config" type="LockstepConfig" />
			<description>Prepares the node for one use of [method host], [method join], [method resume] or [method play]. After [method close] it can be opened again. In the editor only a session with [constant Lockstep.OFFLINE] opens.</description>
		</method>
		<method name="close">
			<return type="void" />
			<description>Ends the session at once, as freeing the node does. To the other peers this looks like a crash, unless [method leave] has finished. It may be called from a signal's handler.</description>
		</method>
		<method name="is_open">
			<return type="bool" />
			<description>Returns [code]true[/code] between [method open] and [method close].</description>
		</method>
		<method name="get_error">
			<return type="String" />
			<description>Returns a sentence about the last call that failed.</description>
		</method>
		<method name="get_error_code">
			<return type="int" enum="Lockstep.Result" />
			<description>Returns the result of the last call that failed.</description>
		</method>
		<method name="poll">
			<return type="int" enum="Lockstep.Result" />
			<description>Emits the signals of all events that are due. It never blocks. A signal's handler may not call it.</description>
		</method>
		<method name="wait">
			<return type="bool" />
			<param index="0" name="timeout_ms" type="int" />
			<description>Sleeps until there is something to poll, and returns [code]false[/code] if the time ran out first. It is meant for programs that draw nothing.</description>
		</method>
		<method name="host">
			<return type="int" enum="Lockstep.Result" />
			<description>Binds the port and opens a lobby.</description>
		</method>
		<method name="join">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="address" type="String" />
			<description>Starts to join a match by its invite code, or by the "host:port" of any of its peers. Then comes [signal joined], or [signal refused] and [signal ended].</description>
		</method>
		<method name="join_address">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="address" type="PackedByteArray" />
			<description>As [method join], with an address of the session's [LockstepTransport].</description>
		</method>
		<method name="leave">
			<return type="int" enum="Lockstep.Result" />
			<description>Starts to leave cleanly. Keep the node until [signal ended].</description>
		</method>
		<method name="simulate_network">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="delay_ms" type="int" />
			<param index="1" name="jitter_ms" type="int" />
			<param index="2" name="loss_percent" type="int" />
			<description>Adds delay and loss to this peer's traffic.</description>
		</method>
		<method name="get_port">
			<return type="int" />
			<description>Returns the bound UDP port, or 0 if there is none.</description>
		</method>
		<method name="get_own_addresses">
			<return type="PackedStringArray" />
			<description>Returns this peer's addresses, as [method join] takes them.</description>
		</method>
		<method name="get_invite">
			<return type="LockstepInviteInfo" />
			<description>Returns the invite code, or [code]null[/code] if the host did not set [member LockstepConfig.rendezvous].</description>
		</method>
		<method name="renew_invite">
			<return type="int" enum="Lockstep.Result" />
			<description>Replaces the invite code. Only the host may.</description>
		</method>
		<method name="get_peer_path">
			<return type="LockstepPathInfo" />
			<param index="0" name="peer" type="int" />
			<description>Returns how this peer is linked to another.</description>
		</method>
		<method name="get_stats">
			<return type="LockstepStats" />
			<description>Returns figures about the link and the prediction.</description>
		</method>
		<method name="get_match">
			<return type="LockstepMatchInfo" />
			<description>Returns the state of the match, as of the last event.</description>
		</method>
		<method name="get_sides">
			<return type="PackedInt32Array" />
			<description>Returns the numbers of all sides, in ascending order.</description>
		</method>
		<method name="get_side">
			<return type="LockstepSideInfo" />
			<param index="0" name="player" type="int" />
			<description>Returns a side's state, or [code]null[/code] for no such side.</description>
		</method>
		<method name="get_peers">
			<return type="PackedInt32Array" />
			<description>Returns the numbers of all peers, in ascending order.</description>
		</method>
		<method name="get_peer">
			<return type="LockstepPeerInfo" />
			<param index="0" name="peer" type="int" />
			<description>Returns a peer's state, or [code]null[/code] for no such peer.</description>
		</method>
		<method name="get_self">
			<return type="int" />
			<description>Returns this peer's number, or 0 before joining and in a replay.</description>
		</method>
		<method name="get_coordinator">
			<return type="int" />
			<description>Returns the peer that puts commands into turns, and whose game plays the automatic sides.</description>
		</method>
		<method name="set_sides">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="sides" type="LockstepSide[]" />
			<description>Declares the map's sides. Only the host may. In the lobby the list replaces the last one, and during a match it adds to it.</description>
		</method>
		<method name="claim">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="player" type="int" />
			<description>Asks for a side, or with [constant Lockstep.PLAYER_ANY] for any free one.</description>
		</method>
		<method name="release">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="player" type="int" />
			<description>Gives up a side. The host may also free another peer's.</description>
		</method>
		<method name="set_settings">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<description>Sets the bytes that [signal started] gives to everyone. Only the host may, in the lobby.</description>
		</method>
		<method name="set_peer_data">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<description>Tells the lobby about this peer, such as its colour.</description>
		</method>
		<method name="set_ready">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="ready" type="bool" />
			<description>Says whether this peer is ready to start.</description>
		</method>
		<method name="clear_ready">
			<return type="int" enum="Lockstep.Result" />
			<description>Makes every guest confirm again. Only the host may.</description>
		</method>
		<method name="set_joinable">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="joinable" type="bool" />
			<description>Lets new players in or keeps them out. Only the host may.</description>
		</method>
		<method name="start">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="options" type="LockstepStartOptions" />
			<description>Starts the match. Only the host may, once all players are ready.</description>
		</method>
		<method name="loaded">
			<return type="int" enum="Lockstep.Result" />
			<description>Answers [signal started]. The first turn waits for every player's call.</description>
		</method>
		<method name="kick">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="peer" type="int" />
			<description>Removes a peer and keeps it out. Only the host may.</description>
		</method>
		<method name="finish">
			<return type="int" enum="Lockstep.Result" />
			<description>Ends the match and returns everyone to the lobby. Only the host may.</description>
		</method>
		<method name="send">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<param index="1" name="to" type="PackedInt32Array" />
			<description>Sends a message to the peers in [param to]. An empty list reaches nobody. The default, [code][-1][/code], reaches all other peers. Messages arrive outside the turns, so never base the game's state on them.</description>
		</method>
		<method name="appoint">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="peer" type="int" />
			<description>Makes a peer the coordinator. Only the host may.</description>
		</method>
		<method name="transfer_host">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="peer" type="int" />
			<description>Makes another peer the host. Only the host may.</description>
		</method>
		<method name="continue_alone">
			<return type="int" enum="Lockstep.Result" />
			<description>After [signal cut_off], goes on without the peers that cannot be reached. They can never merge with this match again.</description>
		</method>
		<method name="submit">
			<return type="LockstepReceipt" />
			<param index="0" name="player" type="int" />
			<param index="1" name="payload" type="PackedByteArray" />
			<param index="2" name="create_count" type="int" />
			<param index="3" name="refs" type="PackedInt64Array" />
			<description>Queues a command that every peer will run in the same turn. The receipt has provisional IDs for the [param create_count] entities that it creates. Put the IDs that it refers to in [param refs], and never in [param payload]. Returns [code]null[/code] on failure.</description>
		</method>
		<method name="cancel">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="ticket" type="int" />
			<description>In wait mode, withdraws a command whose turn the side has not ended.</description>
		</method>
		<method name="get_pending">
			<return type="LockstepCommand[]" />
			<description>Returns this peer's commands that have not run.</description>
		</method>
		<method name="set_input">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="player" type="int" />
			<param index="1" name="bytes" type="PackedByteArray" />
			<description>Sets what a side holds from now on, such as its buttons. Only changes are sent. Never put an ID in it.</description>
		</method>
		<method name="end_turn">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="player" type="int" />
			<param index="1" name="turn" type="int" />
			<description>In wait mode, sends a side's commands and ends its [member LockstepSideInfo.open_turn].</description>
		</method>
		<method name="reopen_turn">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="player" type="int" />
			<param index="1" name="turn" type="int" />
			<description>Takes back [method end_turn], unless it is too late.</description>
		</method>
		<method name="hold_turns">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="hold" type="bool" />
			<description>Keeps turns back on this peer, while messages still arrive.</description>
		</method>
		<method name="pause">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="paused" type="bool" />
			<description>Stops or restarts the turns for everyone.</description>
		</method>
		<method name="allow_pause">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="peer" type="int" />
			<param index="1" name="allowed" type="bool" />
			<description>Says whether a peer may pause, or with [constant Lockstep.PEER_NONE] whether all may. Only the host may.</description>
		</method>
		<method name="set_speed">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="percent" type="int" />
			<description>Scales the rate of turns, where 100 is normal. Only the host may, or anyone in a replay.</description>
		</method>
		<method name="get_turn_fraction">
			<return type="float" />
			<description>Returns how far the present is between the shown world's last turn and its next, from 0 to 1.</description>
		</method>
		<method name="predict">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="prediction" type="LockstepPrediction" />
			<description>Starts or changes prediction in clock mode. [code]null[/code] stops it.</description>
		</method>
		<method name="get_shown_world">
			<return type="int" />
			<description>Returns the number of the world to draw.</description>
		</method>
		<method name="first_time">
			<return type="bool" />
			<param index="0" name="cause" type="int" />
			<param index="1" name="tag" type="int" />
			<description>Returns [code]true[/code] unless the same was asked lately. Ask it before a sound or a spark, as a turn can run many times. Never base state on it.</description>
		</method>
		<method name="resolve">
			<return type="int" />
			<param index="0" name="id" type="int" />
			<description>Returns the global ID of a provisional one. That is the ID itself while its command is pending, and 0 if the command was dropped.</description>
		</method>
		<method name="derive_id">
			<return type="int" />
			<description>While a turn runs, returns a new ID for something that the simulation makes. Every peer must make the same calls in the same order. Outside a turn it pushes an error and returns 0.</description>
		</method>
		<method name="derive_id_for">
			<return type="int" />
			<param index="0" name="cause" type="int" />
			<param index="1" name="tag" type="int" />
			<description>As [method derive_id], but the entity is recognised when the turn runs again. [param tag] tells the creations of one [param cause] apart.</description>
		</method>
		<method name="get_lasting_id">
			<return type="int" />
			<param index="0" name="id" type="int" />
			<description>Returns the ID to keep outside the worlds for an entity of the predicted world. It survives rewinds, and [signal ids_remapped] swaps it.</description>
		</method>
		<method name="get_guessed_id">
			<return type="int" />
			<param index="0" name="id" type="int" />
			<description>Returns what the predicted world calls an entity now, or 0.</description>
		</method>
		<method name="bind_id">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="id" type="int" />
			<param index="1" name="handle" type="int" />
			<description>Ties a number, such as a node's instance ID, to an entity. The tie follows the swap of a provisional ID. A start or a snapshot removes all ties.</description>
		</method>
		<method name="find_id">
			<return type="int" />
			<param index="0" name="id" type="int" />
			<param index="1" name="default" type="int" />
			<description>Returns the number that [method bind_id] tied to an entity, or else [param default].</description>
		</method>
		<method name="unbind_id">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="id" type="int" />
			<description>Removes what [method bind_id] tied to an entity.</description>
		</method>
		<method name="report_state">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="turn" type="int" />
			<param index="1" name="section" type="String" />
			<param index="2" name="hash" type="int" />
			<description>Reports the hash of a named part of the world after a turn. If peers differ, [signal desynced] follows.</description>
		</method>
		<method name="give_snapshot">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="next_turn" type="int" />
			<param index="1" name="bytes" type="PackedByteArray" />
			<description>Gives the whole verified world, as it is before [param next_turn]. It needs [constant Lockstep.SNAPSHOTS].</description>
		</method>
		<method name="reserve_snapshot">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="capacity" type="int" />
			<description>Makes room for a snapshot that is written in pieces with [method append_snapshot], over several frames if need be. A capacity of 0 frees the room.</description>
		</method>
		<method name="append_snapshot">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<description>Adds bytes to the reserved snapshot.</description>
		</method>
		<method name="commit_snapshot">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="next_turn" type="int" />
			<description>As [method give_snapshot], for what was appended.</description>
		</method>
		<method name="set_content">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="items" type="LockstepContent[]" />
			<description>Lists the maps and mods that every peer needs. Only the host may, in the lobby. See [method Lockstep.name_content].</description>
		</method>
		<method name="get_content">
			<return type="LockstepContentInfo" />
			<param index="0" name="index" type="int" />
			<description>Returns the state of one listed item, or [code]null[/code] past the last. It copies the bytes of an item that is ready.</description>
		</method>
		<method name="give_content">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="content" type="LockstepContent" />
			<param index="1" name="bytes" type="PackedByteArray" />
			<description>Answers [signal content_wanted] with the game's own copy.</description>
		</method>
		<method name="fetch_content">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="content" type="LockstepContent" />
			<description>Answers [signal content_wanted] by asking other peers.</description>
		</method>
		<method name="record">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="path" type="String" />
			<description>Writes the match to a file as it is played. An empty path stops it.</description>
		</method>
		<method name="save">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="path" type="String" />
			<description>Saves the match up to the last turn that was polled.</description>
		</method>
		<method name="save_in_background">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="path" type="String" />
			<description>As [method save], but it returns at once, and [signal saved] follows.</description>
		</method>
		<method name="resume">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="path" type="String" />
			<description>As [method host], but the match goes on from a save.</description>
		</method>
		<method name="play">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="path" type="String" />
			<description>Plays a recording or a save, with the same signals as a live match.</description>
		</method>
		<method name="seek">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="turn" type="int" />
			<description>Moves a replay to a turn.</description>
		</method>
		<method name="get_replay_info">
			<return type="LockstepFileInfo" />
			<param index="0" name="path" type="String" />
			<description>Describes a file without playing it.</description>
		</method>
		<method name="get_recorded_sections">
			<return type="Dictionary" />
			<description>In a replay, returns the hashes that were recorded for the last turn, by the names of their sections.</description>
		</method>
	</methods>
	<signals>
		<signal name="about_to_poll">
			<description>Comes before each automatic poll. It is the best time for [method set_input].</description>
		</signal>
		<signal name="ids_remapped">
			<param index="0" name="table" type="LockstepRemap" />
			<description>Comes just before the signal of an event that swaps IDs. Apply [param table] to every ID that the game keeps outside its worlds.</description>
		</signal>
		<signal name="joined">
			<description>This peer is in the match. The host gets it too.</description>
		</signal>
		<signal name="refused">
			<param index="0" name="notice" type="LockstepNotice" />
			<description>A join or a request was turned down.</description>
		</signal>
		<signal name="lobby_changed">
			<description>The peers, sides or settings changed, or the match was finished.</description>
		</signal>
		<signal name="started">
			<param index="0" name="start" type="LockstepStartInfo" />
			<description>Make the verified world anew, and then call [method loaded].</description>
		</signal>
		<signal name="turn_verified">
			<param index="0" name="turn" type="LockstepTurn" />
			<description>Run this turn in the verified world.</description>
		</signal>
		<signal name="turn_predicted">
			<param index="0" name="turn" type="LockstepTurn" />
			<description>Run this turn in the predicted world.</description>
		</signal>
		<signal name="copy_wanted">
			<param index="0" name="copy" type="LockstepWorldCopy" />
			<description>Make one world the same as another, sharing nothing that changes.</description>
		</signal>
		<signal name="waiting_changed">
			<param index="0" name="waiting" type="LockstepWaiting" />
			<description>Tells which sides hold up the next turn.</description>
		</signal>
		<signal name="command_dropped">
			<param index="0" name="dropped" type="LockstepCommand" />
			<description>One of this peer's commands will never run.</description>
		</signal>
		<signal name="message_received">
			<param index="0" name="message" type="LockstepMessage" />
			<description>Another peer has called [method send].</description>
		</signal>
		<signal name="messages_missed">
			<param index="0" name="missed" type="LockstepMissed" />
			<description>Messages were lost because this peer polled too slowly.</description>
		</signal>
		<signal name="pause_changed">
			<param index="0" name="pause" type="LockstepPauseInfo" />
			<description>The match's pause or speed changed.</description>
		</signal>
		<signal name="coordinator_changed">
			<param index="0" name="roles" type="LockstepRoles" />
			<description>The coordinator or the host changed.</description>
		</signal>
		<signal name="cut_off">
			<description>No coordinator can be found. The library keeps trying, and the game may offer [method continue_alone].</description>
		</signal>
		<signal name="reconnected">
			<description>The match goes on after [signal cut_off].</description>
		</signal>
		<signal name="snapshot_wanted">
			<param index="0" name="snapshot" type="LockstepSnapshot" />
			<description>Call [method give_snapshot].</description>
		</signal>
		<signal name="snapshot_received">
			<param index="0" name="snapshot" type="LockstepSnapshot" />
			<description>Check the bytes, and replace the verified world.</description>
		</signal>
		<signal name="snapshot_progressed">
			<param index="0" name="progress" type="LockstepProgress" />
			<description>More of a snapshot has arrived.</description>
		</signal>
		<signal name="desynced">
			<param index="0" name="desync" type="LockstepDesync" />
			<description>Peers reported different hashes for one turn.</description>
		</signal>
		<signal name="logged">
			<param index="0" name="notice" type="LockstepNotice" />
			<description>Gives a line for the game's log.</description>
		</signal>
		<signal name="ended">
			<param index="0" name="notice" type="LockstepNotice" />
			<description>The session is over. Call [method close].</description>
		</signal>
		<signal name="invite_changed">
			<description>What [method get_invite] returns has changed.</description>
		</signal>
		<signal name="saved">
			<param index="0" name="notice" type="LockstepNotice" />
			<description>[method save_in_background] has finished or failed.</description>
		</signal>
		<signal name="content_wanted">
			<param index="0" name="content" type="LockstepContentInfo" />
			<description>Call [method give_content] if the game has the item, and [method fetch_content] if not.</description>
		</signal>
		<signal name="content_progressed">
			<param index="0" name="content" type="LockstepContentInfo" />
			<description>More of an item has arrived.</description>
		</signal>
		<signal name="content_received">
			<param index="0" name="content" type="LockstepContentInfo" />
			<description>An item has been fetched and verified. Store its bytes.</description>
		</signal>
	</signals>
	<members>
		<member name="auto_poll" type="bool">Polls at the start of each frame, before any [method Node._process]. Turn it off to call [method poll] yourself.</member>
		<member name="turns_per_poll_max" type="int">Ends a poll after this many verified turns, so that the game keeps drawing while it catches up. Prediction stops while polls are cut short, so set it well above the usual number of turns in a frame. With 0 there is no limit.</member>
	</members>
</class>
