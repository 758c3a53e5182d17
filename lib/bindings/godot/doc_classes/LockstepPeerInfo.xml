<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepPeerInfo" inherits="RefCounted">
	<brief_description>The state of a peer.</brief_description>
	<description>The state of a peer.</description>
	<members>
		<member name="peer" type="int">The peer's number.</member>
		<member name="flags" type="int" enum="Lockstep.PeerFlags" is_bitfield="true">Any of the [enum Lockstep.PeerFlags].</member>
		<member name="player" type="int">Its lowest side, or [constant Lockstep.PLAYER_OBSERVER] if it has none.</member>
		<member name="round_trip_us" type="int">Its round trip to the coordinator, in microseconds.</member>
		<member name="data" type="PackedByteArray">What it gave to [method LockstepSession.set_peer_data].</member>
		<member name="name" type="String">The name that its player chose. Do not show it as BBCode.</member>
		<member name="key" type="PackedByteArray">Its public key.</member>
		<member name="lag_turns" type="int">How many turns its game is behind the coordinator.</member>
		<member name="content_bytes_missing" type="int">How much of the match's content it lacks.</member>
	</members>
</class>
