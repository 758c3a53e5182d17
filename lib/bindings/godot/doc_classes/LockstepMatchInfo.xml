<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepMatchInfo" inherits="RefCounted">
	<brief_description>The state of a match.</brief_description>
	<description>The state of a match.</description>
	<members>
		<member name="phase" type="int" enum="Lockstep.Phase">How far the match has got.</member>
		<member name="match_id" type="int">The number that names this match. It may be negative.</member>
		<member name="next_turn" type="int">The next turn to be verified.</member>
		<member name="settings" type="PackedByteArray">The bytes that the host gave to [method LockstepSession.set_settings].</member>
		<member name="host" type="int">The peer that is the host.</member>
		<member name="resumed" type="bool">Whether the match goes on from a save.</member>
		<member name="paused" type="bool">Whether the match is paused.</member>
		<member name="speed_percent" type="int">The rate of turns, where 100 is normal.</member>
		<member name="cut_off" type="bool">Whether this peer can find no coordinator.</member>
		<member name="peer_count" type="int">The number of peers.</member>
		<member name="unready_count" type="int">The number of peers that [method LockstepSession.start] waits for.</member>
		<member name="joinable" type="bool">Whether new players may join.</member>
		<member name="guests_may_pause" type="bool">Whether a peer that joins now may pause.</member>
	</members>
</class>
