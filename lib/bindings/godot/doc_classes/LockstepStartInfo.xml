<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepStartInfo" inherits="RefCounted">
	<brief_description>What a game makes its world from.</brief_description>
	<description>What a game makes its world from.</description>
	<members>
		<member name="mode" type="int" enum="Lockstep.Mode">Whether turns wait for the players or follow a clock.</member>
		<member name="turn_us" type="int">The length of a turn in microseconds.</member>
		<member name="turn_deadline_ms" type="int">In wait mode, the longest that a turn waits.</member>
		<member name="match_id" type="int">The number that names this match. It may be negative.</member>
		<member name="seed" type="int">The seed for the world's random numbers. It may be negative.</member>
		<member name="first_id" type="int">The first ID that a command creates.</member>
		<member name="void_from" type="int">The first turn that this peer ran and that no longer counts, or [constant Lockstep.TURN_NONE].</member>
		<member name="settings" type="PackedByteArray">The bytes that the host gave to [method LockstepSession.set_settings].</member>
		<member name="sides" type="LockstepSide[]">The map's sides, in ascending order.</member>
	</members>
</class>
