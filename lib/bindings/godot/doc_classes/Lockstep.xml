<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="Lockstep" inherits="Object">
	<brief_description>The constants of lockstep, and its functions that need no session.</brief_description>
	<description>The constants of lockstep, and its functions that need no session. Start with [LockstepSession], the node that plays a match.</description>
	<methods>
		<method name="get_version" qualifiers="static">
			<return type="String" />
			<description>Returns the library's version, such as "1.1.0".</description>
		</method>
		<method name="get_result_name" qualifiers="static">
			<return type="String" />
			<param index="0" name="result" type="int" enum="Lockstep.Result" />
			<description>Returns the C name of a result, for a log.</description>
		</method>
		<method name="get_drop_reason_name" qualifiers="static">
			<return type="String" />
			<param index="0" name="reason" type="int" enum="Lockstep.DropReason" />
			<description>Returns the C name of a drop reason.</description>
		</method>
		<method name="get_path_kind_name" qualifiers="static">
			<return type="String" />
			<param index="0" name="kind" type="int" enum="Lockstep.PathKind" />
			<description>Returns the C name of a kind of path.</description>
		</method>
		<method name="get_id_kind" qualifiers="static">
			<return type="int" enum="Lockstep.Kind" />
			<param index="0" name="id" type="int" />
			<description>Returns which kind of entity ID a number is.</description>
		</method>
		<method name="get_player_class" qualifiers="static">
			<return type="int" enum="Lockstep.Class" />
			<param index="0" name="player" type="int" />
			<description>Returns the class of a side's number.</description>
		</method>
		<method name="hash_bytes" qualifiers="static">
			<return type="int" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<description>Returns a 64-bit hash that is the same on every machine, for [method LockstepSession.report_state]. It may be negative, and is not cryptographic.</description>
		</method>
		<method name="check_invite" qualifiers="static">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="text" type="String" />
			<description>Checks an invite code that a player has typed, without using the network. Returns [constant ERR_DAMAGED] for a mistyped code, and [constant ERR_ARGUMENT] for text that is no code, such as an address.</description>
		</method>
		<method name="make_identity" qualifiers="static">
			<return type="PackedByteArray" />
			<description>Returns a new secret key for [member LockstepConfig.identity].</description>
		</method>
		<method name="name_content" qualifiers="static">
			<return type="LockstepContent" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<description>Hashes a map or a mod, for [method LockstepSession.set_content].</description>
		</method>
	</methods>
	<constants>
		<constant name="OK" value="0" enum="Result">The call succeeded.</constant>
		<constant name="ERR_ARGUMENT" value="1" enum="Result">An argument is null, out of range or malformed.</constant>
		<constant name="ERR_STATE" value="2" enum="Result">The call does not suit the session's present state, or the session is closed.</constant>
		<constant name="ERR_MEMORY" value="3" enum="Result">Memory ran out.</constant>
		<constant name="ERR_TOO_BIG" value="4" enum="Result">Something is past one of the [LockstepLimits].</constant>
		<constant name="ERR_FULL" value="5" enum="Result">A queue is full. Try again after the next poll.</constant>
		<constant name="ERR_NOT_FOUND" value="6" enum="Result">There is no such side, peer, ticket or entity.</constant>
		<constant name="ERR_NOT_YOURS" value="7" enum="Result">This peer may not command that side.</constant>
		<constant name="ERR_NOT_HOST" value="8" enum="Result">Only the host may do that.</constant>
		<constant name="ERR_TAKEN" value="9" enum="Result">The side is not free, or the identity is in use.</constant>
		<constant name="ERR_NOT_READY" value="10" enum="Result">Some peer is not ready.</constant>
		<constant name="ERR_TOO_LATE" value="11" enum="Result">The turn is closed, or the command has already been sent.</constant>
		<constant name="ERR_NET" value="12" enum="Result">The port is busy, the host name is unknown, or a socket failed.</constant>
		<constant name="ERR_TIMEOUT" value="13" enum="Result">Nobody answered, or this peer was silent for too long.</constant>
		<constant name="ERR_PASSWORD" value="14" enum="Result">The password is wrong.</constant>
		<constant name="ERR_MATCH_FULL" value="15" enum="Result">The match has as many peers as it allows.</constant>
		<constant name="ERR_GAME" value="16" enum="Result">The match or the file belongs to another game.</constant>
		<constant name="ERR_VERSION" value="17" enum="Result">The protocol version differs, or the file's format is newer.</constant>
		<constant name="ERR_KICKED" value="18" enum="Result">The host has removed this player.</constant>
		<constant name="ERR_REPLACED" value="19" enum="Result">A later run with the same identity has joined.</constant>
		<constant name="ERR_CLOSED" value="20" enum="Result">The match has ended, or takes no new players.</constant>
		<constant name="ERR_PROTOCOL" value="21" enum="Result">A peer broke the protocol.</constant>
		<constant name="ERR_FILE" value="22" enum="Result">A file cannot be opened, read or written.</constant>
		<constant name="ERR_DAMAGED" value="23" enum="Result">A file or an invite code is damaged.</constant>
		<constant name="ERR_NO_MATCH" value="24" enum="Result">No running match has that invite code.</constant>
		<constant name="ERR_NO_SERVICE" value="25" enum="Result">The rendezvous service or its relay does not answer.</constant>
		<constant name="ERR_NOT_INVITED" value="26" enum="Result">The match admits new players only by its invite code.</constant>
		<constant name="ERR_DESYNC" value="27" enum="Result">This peer's state kept differing from the majority's.</constant>
		<constant name="MODE_WAIT" value="0" enum="Mode">A turn runs when every side has ended it.</constant>
		<constant name="MODE_CLOCK" value="1" enum="Mode">Turns run at a fixed rate, with whatever has arrived.</constant>
		<constant name="PHASE_NONE" value="0" enum="Phase">This peer has not joined yet.</constant>
		<constant name="PHASE_LOBBY" value="1" enum="Phase">The match has not started.</constant>
		<constant name="PHASE_LOADING" value="2" enum="Phase">The match has started, and waits for its peers to load.</constant>
		<constant name="PHASE_RUNNING" value="3" enum="Phase">Turns are running.</constant>
		<constant name="KIND_NONE" value="0" enum="Kind">The ID is 0, which names nothing.</constant>
		<constant name="KIND_GLOBAL" value="1" enum="Kind">The ID comes from the map or a command, and is the same for every peer.</constant>
		<constant name="KIND_DERIVED" value="2" enum="Kind">The ID comes from the simulation, and is the same for every peer.</constant>
		<constant name="KIND_PROVISIONAL" value="3" enum="Kind">Only the peer that made the ID knows it, until it is swapped.</constant>
		<constant name="KIND_INVALID" value="4" enum="Kind">The number is not an ID.</constant>
		<constant name="CLASS_INVALID" value="0" enum="Class">The number is negative.</constant>
		<constant name="CLASS_NONE" value="1" enum="Class">The number is 0, which names no side.</constant>
		<constant name="CLASS_OBSERVER" value="2" enum="Class">The numbers 1 to 127 are for observers.</constant>
		<constant name="CLASS_PLAYABLE" value="3" enum="Class">The numbers 128 to 255 are sides that a peer can claim.</constant>
		<constant name="CLASS_UNPLAYABLE" value="4" enum="Class">The numbers 256 to 511 are sides that are always automatic.</constant>
		<constant name="CLASS_RESERVED" value="5" enum="Class">The numbers from 512 are not used.</constant>
		<constant name="SIDE_OPEN" value="0" enum="SideState">Nobody holds the side.</constant>
		<constant name="SIDE_CONTROLLED" value="1" enum="SideState">A peer plays the side.</constant>
		<constant name="SIDE_ABSENT" value="2" enum="SideState">The side's peer is silent, and its seat is being kept.</constant>
		<constant name="SIDE_AUTOMATIC" value="3" enum="SideState">The coordinator's game plays the side.</constant>
		<constant name="REASON_NONE" value="0" enum="SideReason">No reason applies.</constant>
		<constant name="REASON_CLAIMED" value="1" enum="SideReason">A peer claimed the side.</constant>
		<constant name="REASON_RELEASED" value="2" enum="SideReason">The side was given up.</constant>
		<constant name="REASON_LEFT" value="3" enum="SideReason">The side's peer left.</constant>
		<constant name="REASON_KICKED" value="4" enum="SideReason">The side's peer was removed from the match.</constant>
		<constant name="REASON_SILENT" value="5" enum="SideReason">The side's peer stopped answering.</constant>
		<constant name="REASON_RETURNED" value="6" enum="SideReason">The side's peer is back.</constant>
		<constant name="REASON_TIMED_OUT" value="7" enum="SideReason">The side's peer was absent for too long.</constant>
		<constant name="REASON_DECLARED" value="8" enum="SideReason">The host added the side, or changed its flags.</constant>
		<constant name="REASON_RESUMED" value="9" enum="SideReason">The match was resumed from a save.</constant>
		<constant name="DROP_NONE" value="0" enum="DropReason">The packet was not dropped.</constant>
		<constant name="DROP_MALFORMED" value="1" enum="DropReason">The packet could not be decoded.</constant>
		<constant name="DROP_LINK_CLOSED" value="2" enum="DropReason">This end had closed the link.</constant>
		<constant name="DROP_OTHER_MATCH" value="3" enum="DropReason">The packet was for another match or peer.</constant>
		<constant name="DROP_NOT_MEMBER" value="4" enum="DropReason">The sender is not the member that it claims to be.</constant>
		<constant name="DROP_NOT_ALLOWED" value="5" enum="DropReason">The sender's role does not allow the packet.</constant>
		<constant name="DROP_OLD_EPOCH" value="6" enum="DropReason">The packet is about an earlier coordinator.</constant>
		<constant name="DROP_OLD_STREAM" value="7" enum="DropReason">The packet belongs to a transfer that has ended.</constant>
		<constant name="DROP_UNEXPECTED" value="8" enum="DropReason">The packet answers nothing that this peer asked.</constant>
		<constant name="CONTENT_WANTED" value="0" enum="ContentState">The game has yet to give or fetch the item.</constant>
		<constant name="CONTENT_CHECKING" value="1" enum="ContentState">What the game gave is being hashed.</constant>
		<constant name="CONTENT_FETCHING" value="2" enum="ContentState">The item is arriving from other peers.</constant>
		<constant name="CONTENT_READY" value="3" enum="ContentState">The item is here and verified.</constant>
		<constant name="FILE_UNMARKED" value="0" enum="FileKind">Version 1.0.0 wrote the file. It counts as a recording.</constant>
		<constant name="FILE_RECORDING" value="1" enum="FileKind">The file is a recording.</constant>
		<constant name="FILE_SAVE" value="2" enum="FileKind">The file is a save.</constant>
		<constant name="PATH_NONE" value="0" enum="PathKind">There is no working link.</constant>
		<constant name="PATH_LAN" value="1" enum="PathKind">The link goes to a private address, or stays in this machine.</constant>
		<constant name="PATH_IPV6" value="2" enum="PathKind">The link goes straight to a public IPv6 address.</constant>
		<constant name="PATH_IPV4" value="3" enum="PathKind">The link goes straight to a public IPv4 address.</constant>
		<constant name="PATH_RELAYED" value="4" enum="PathKind">The link goes through a relay.</constant>
		<constant name="PATH_TRANSPORT" value="5" enum="PathKind">The link uses the game's own [LockstepTransport].</constant>
		<constant name="NO_THREAD" value="1" enum="ConfigFlags">The network is served only while the session polls or waits.</constant>
		<constant name="OBSERVER" value="2" enum="ConfigFlags">This peer only watches.</constant>
		<constant name="SNAPSHOTS" value="4" enum="ConfigFlags">The game gives and loads snapshots. The host's choice holds for the match.</constant>
		<constant name="ANNOUNCE" value="8" enum="ConfigFlags">A [LockstepBrowser] can find the match.</constant>
		<constant name="DEDICATED" value="16" enum="ConfigFlags">The host always coordinates, and the match ends with it.</constant>
		<constant name="OFFLINE" value="32" enum="ConfigFlags">The match has one player, and uses no socket.</constant>
		<constant name="TAKE_OVER" value="64" enum="ConfigFlags">Joining replaces a run with the same identity, even if that one still answers.</constant>
		<constant name="RELAY_ONLY" value="128" enum="ConfigFlags">All traffic is relayed, so that no player learns this peer's address.</constant>
		<constant name="ADMIT_BY_ADDRESS" value="256" enum="ConfigFlags">A match with an invite code also admits players who know only an address.</constant>
		<constant name="SIDE_LOCKED" value="1" enum="SideFlags">The side is automatic, and no turn waits for it.</constant>
		<constant name="SIDE_AI" value="2" enum="SideFlags">The side is automatic, and ends turns like a player.</constant>
		<constant name="SIDE_REFEREE" value="4" enum="SideFlags">The side is automatic. In wait mode it ends the odd turns, and others the even.</constant>
		<constant name="SIDE_STAND_IN" value="8" enum="SideFlags">A peer may claim the side. It is automatic while nobody holds it.</constant>
		<constant name="PEER_OBSERVER" value="1" enum="PeerFlags">The peer only watches.</constant>
		<constant name="PEER_READY" value="2" enum="PeerFlags">The peer is ready to start.</constant>
		<constant name="PEER_LOADED" value="4" enum="PeerFlags">The peer has loaded the match.</constant>
		<constant name="PEER_SILENT" value="8" enum="PeerFlags">The peer has stopped answering.</constant>
		<constant name="PEER_VOTER" value="16" enum="PeerFlags">The peer takes part in electing a new coordinator.</constant>
		<constant name="PEER_HOST" value="32" enum="PeerFlags">The peer is the host.</constant>
		<constant name="PEER_COORDINATOR" value="64" enum="PeerFlags">The peer puts the commands into turns.</constant>
		<constant name="PEER_DESYNCED" value="128" enum="PeerFlags">The peer's state differs from the majority's.</constant>
		<constant name="PEER_MAY_PAUSE" value="256" enum="PeerFlags">The peer may pause the match.</constant>
		<constant name="TURN_PREDICTED" value="1" enum="TurnFlags">The turn is a guess.</constant>
		<constant name="TURN_AGAIN" value="2" enum="TurnFlags">A turn of this number has been given before.</constant>
		<constant name="PREDICT_CHECK" value="1" enum="PredictFlags">Offline or in a replay, turns are run again to find nondeterminism.</constant>
		<constant name="PREDICT_PARTIAL" value="2" enum="PredictFlags">The predicted world holds only part of the game, so every turn rewinds it.</constant>
		<constant name="TRANSPORT_IP" value="1" enum="TransportFlags">The transport carries UDP. An address is then 16 bytes of IPv6 address and 2 of port, with the highest byte first.</constant>
		<constant name="FOREVER" value="4294967295">As a duration in milliseconds, it means no limit.</constant>
		<constant name="TURN_NONE" value="-1">As a turn number, it means no turn.</constant>
		<constant name="ID_NONE" value="0">The ID that names nothing.</constant>
		<constant name="ID_GLOBAL_MIN" value="1">The first global ID.</constant>
		<constant name="ID_DERIVED_MIN" value="2251799813685248">The first derived ID.</constant>
		<constant name="ID_PROVISIONAL_MIN" value="4503599627370496">The first provisional ID.</constant>
		<constant name="ID_END" value="9007199254740992">The first number that is too large to be an ID.</constant>
		<constant name="PLAYER_NONE" value="0">The number that names no side.</constant>
		<constant name="PLAYER_OBSERVER" value="1">The side number of a peer that has no side.</constant>
		<constant name="PLAYER_PLAYABLE_MIN" value="128">The first side that a peer can claim.</constant>
		<constant name="PLAYER_NEUTRAL" value="256">The first side that is always automatic.</constant>
		<constant name="PLAYER_END" value="512">The first number that is too large to be a side.</constant>
		<constant name="PLAYER_ANY" value="2147483647">Makes [method LockstepSession.claim] take the lowest free side.</constant>
		<constant name="PEER_NONE" value="0">The number that names no peer.</constant>
		<constant name="WORLD_VERIFIED" value="0">The world that runs verified turns.</constant>
		<constant name="WORLD_PREDICTED" value="1">The world that runs predicted turns.</constant>
		<constant name="SPEED_FLAT_OUT" value="4294967295">Makes [method LockstepSession.set_speed] play a replay without waiting.</constant>
		<constant name="NAME_MAX" value="63">The most bytes of UTF-8 in the name of a player, a game or a section.</constant>
		<constant name="ADDRESS_MAX" value="71">The most bytes in an address that the library writes.</constant>
		<constant name="INVITE_MAX" value="35">The length of an invite code.</constant>
		<constant name="KEY_BYTES" value="32">The size of a secret or public key.</constant>
		<constant name="INPUT_BYTES_MAX" value="64">The most bytes that a side can hold as input.</constant>
		<constant name="PEER_DATA_MAX" value="1024">The most bytes for [method LockstepSession.set_peer_data].</constant>
		<constant name="SECTIONS_MAX" value="32">The most sections that can be reported for one turn.</constant>
		<constant name="SPARE_WORLDS_MAX" value="32">The most for [member LockstepPrediction.spare_worlds].</constant>
		<constant name="CONTENT_MAX" value="256">The most items of content in a match.</constant>
		<constant name="CONTENT_HASH_BYTES" value="32">The size of [member LockstepContent.hash].</constant>
		<constant name="DROP_REASONS_MAX" value="16">The size of [member LockstepStats.packets_dropped].</constant>
		<constant name="TRANSPORT_ADDRESS_MAX" value="32">The most bytes in an address of a [LockstepTransport].</constant>
	</constants>
</class>
