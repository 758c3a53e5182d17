<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepConfig" inherits="Resource">
	<brief_description>The settings for [method LockstepSession.open].</brief_description>
	<description>The settings for [method LockstepSession.open]. A property that is 0 or empty has its default.</description>
	<members>
		<member name="flags" type="int" enum="Lockstep.ConfigFlags" is_bitfield="true">Any of the [enum Lockstep.ConfigFlags].</member>
		<member name="game" type="String">The game's name and version, which must be the same for all peers.</member>
		<member name="player_name" type="String">The player's name. A host's name is also the name of the match.</member>
		<member name="bind_address" type="String">The IP address to listen on. The default is all of them.</member>
		<member name="password" type="String">The match's password. The default is none.</member>
		<member name="identity" type="PackedByteArray">A secret key from [method Lockstep.make_identity]. A player who returns with the same key gets the same sides. The default is a new key.</member>
		<member name="identity_file" type="String">A file that holds the key, such as "user://player.key". It is made if it is missing.</member>
		<member name="limits" type="LockstepLimits">The match's limits, or [code]null[/code] for the defaults.</member>
		<member name="port" type="int">The UDP port. The default is any free one.</member>
		<member name="join_ms" type="int">How long a join tries. The default is 10,000.</member>
		<member name="silence_ms" type="int">How long a peer may go unheard until it counts as lost. The default is 500.</member>
		<member name="absence_ms" type="int">How long a silent peer keeps its sides. The default is 10,000, or 120,000 in turn-based play.</member>
		<member name="snapshot_turns" type="int">The number of turns between snapshots. The default is 1,000.</member>
		<member name="simulated_delay_ms" type="int">Adds this much to this peer's round trips, to try a bad network.</member>
		<member name="simulated_jitter_ms" type="int">Varies the simulated delay by this much.</member>
		<member name="simulated_loss_percent" type="int">Loses this share of this peer's datagrams.</member>
		<member name="reservation_ms" type="int">How long a side stays reserved after its player's absence has run out. The default is 600,000.</member>
		<member name="rendezvous" type="String">The service that gives invite codes, as "KEY@HOST:PORT". The default is none.</member>
		<member name="transport" type="LockstepTransport">The game's own network, in place of UDP. It is not saved, and [code]duplicate()[/code] leaves it out.</member>
	</members>
</class>
