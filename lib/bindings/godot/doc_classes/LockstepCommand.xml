<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepCommand" inherits="RefCounted">
	<brief_description>What a side does in a turn.</brief_description>
	<description>What a side does in a turn. Any peer can send any payload and references, so check them before use.</description>
	<members>
		<member name="player" type="int">The side that gave the command.</member>
		<member name="create_count" type="int">The number of entities that it creates.</member>
		<member name="first_id" type="int">The ID of the first of those, which the others follow. It is provisional in a pending or dropped command.</member>
		<member name="refs" type="PackedInt64Array">The entities that it refers to. One that never came to exist is 0.</member>
		<member name="payload" type="PackedByteArray">The game's own bytes.</member>
		<member name="ticket" type="int">The command's ticket on the peer that sent it, and 0 on others.</member>
	</members>
</class>
